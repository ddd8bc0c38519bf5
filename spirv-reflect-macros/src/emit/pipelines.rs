//! Writes `PIPELINE`, and a group's `PIPELINES` and `REQUIREMENTS`.

use proc_macro2::TokenStream;
use quote::quote;
use spirv_reflect_core::link::LinkedEntry;
use spirv_reflect_core::validate::OwnedRequirements;
use syn::ext::IdentExt;

use super::code;
use super::tokens::ident;
use super::values::ToExpr;
use crate::args::{Branches, Header, Syntax};
use crate::host::{MemberPlan, Plan};

/// Entry points that share no layout, or no vertex buffers, are no pipeline. Each is a value then.
fn is_one_pipeline(member: &MemberPlan<'_>) -> bool {
    member.has_layout() && member.vertex.lists.len() <= 1
}

pub fn of_member(member: &MemberPlan<'_>, header: &Header) -> TokenStream {
    let (name, unit) = (header.name.unraw().to_string(), code::unit(member));
    let requirements = match member.program.requirements {
        Some(_) => quote!(REQUIREMENTS),
        None => OwnedRequirements::default().expr(),
    };
    let value = |name: &str, entries: &[(&LinkedEntry, &String)], layout, list: Option<&String>| {
        let constants = entries.iter().map(|(_, name)| ident(name));
        let files = Vec::from_iter(entries.iter().map(|(entry, _)| entry.source)).expr();
        let buffers =
            list.map(|list| ident(list)).map_or(quote!(&[]), |list| quote!(vertex::#list));
        let layout: TokenStream = layout;
        quote! {
            __::Pipeline::new(#name, &[#(entry_points::#constants),*], #files, #layout, #buffers, #requirements, &__ORIGINS)
        }
    };
    let entries = Vec::from_iter(member.program.entries.iter().zip(&member.entry_names));
    let mut lists = member.vertex.lists.iter();
    if is_one_pipeline(member) {
        let value = value(&name, &entries, quote!(LAYOUT), lists.next());
        return quote! {
            #[doc = " The entry points, layout, vertex buffers and requirements as one value, which can be reloaded."]
            pub const PIPELINE: __::Pipeline<#unit> = #value;
        };
    }
    let values = entries.iter().map(|&(entry, constant)| {
        let list = if entry.vertex_inputs.is_empty() { None } else { lists.next() };
        let (name, path) = (format!("{name}::{constant}"), ident(constant));
        value(&name, &[(entry, constant)], quote!(entry_points::#path.layout), list)
    });
    quote! {
        #[doc = " A value for each entry point, since together they form no pipeline."]
        pub const PIPELINES: &[__::Pipeline<#unit>] = &[#(#values),*];
    }
}

pub fn of_group(plan: &Plan<'_>, syntax: &Syntax) -> TokenStream {
    let (mut spirv, mut dxil, mut requirements) =
        (Vec::new(), Vec::new(), OwnedRequirements::default());
    for (member, Header { name, .. }) in plan.members.iter().zip(&syntax.members) {
        member.program.requirements.iter().for_each(|own| requirements.merge(own));
        let list = if member.program.requirements.is_some() { &mut spirv } else { &mut dxil };
        if is_one_pipeline(member) {
            list.push(quote!(#name::PIPELINE));
        } else {
            let indices = (0..member.program.entries.len()).map(|index| index.expr());
            list.extend(indices.map(|index| quote!(#name::PIPELINES[#index])));
        }
    }
    let dxil_name = ident(if spirv.is_empty() { "PIPELINES" } else { "DXIL_PIPELINES" });
    let spirv = (!spirv.is_empty() || dxil.is_empty()).then(|| of_spirv(&spirv, &requirements));
    let dxil = (!dxil.is_empty()).then(|| {
        quote! {
            #[doc = " The `PIPELINE` of each DXIL member, in order."]
            pub const #dxil_name: &[__::Pipeline<u8>] = &[#(#dxil),*];
        }
    });
    quote!(#spirv #dxil)
}

fn of_spirv(pipelines: &[TokenStream], requirements: &OwnedRequirements) -> TokenStream {
    let requirements = requirements.expr();
    quote! {
        #[doc = " The `PIPELINE` of each member, in order."]
        pub const PIPELINES: &[__::Pipeline] = &[#(#pipelines),*];
        #[doc = " What a Vulkan device needs for all members."]
        pub const REQUIREMENTS: __::Requirements = #requirements;
    }
}

/// The macro's call, once for each outcome of a member's condition.
pub fn branches(
    Branches { facade, header, condition, when_true, when_false }: &Branches,
) -> TokenStream {
    let call = |arguments| quote!(#facade::__private::include_shader! { #arguments });
    let when_false = when_false.as_ref().map_or_else(
        || {
            let items = of_spirv(&[], &OwnedRequirements::default());
            quote!(#header { #![doc = " A group whose members are all turned off."] use #facade::__private as __; #items })
        },
        call,
    );
    let when_true = call(when_true);
    quote!(#[cfg(#condition)] #when_true #[cfg(not(#condition))] #when_false)
}
