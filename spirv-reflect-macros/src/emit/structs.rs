//! Writes structs, with the assertions that make them `Pod`.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::tokens::{assertion, doc, ident};
use super::values::ToExpr;
use super::{derives, fields, impls, types, user};
use crate::args::Syntax;
use crate::host::{HostStruct, Role, StructId};

/// The `structs` that `order` lists. `root` leads from their module to the outermost one.
pub fn table(
    structs: &[HostStruct],
    order: &[StructId],
    root: &TokenStream,
    syntax: &Syntax,
) -> TokenStream {
    let hosts = || order.iter().map(|id| &structs[id.0]);
    let items = hosts().map(|host| match host.role {
        Role::Hidden => TokenStream::new(),
        Role::Replaced { ty, .. } => {
            let (doc, name, ty) = (doc(&host.doc), ident(&host.name), user::path(ty));
            quote!(#doc pub type #name = #ty;)
        }
        Role::Generated | Role::Specialization => {
            let definition = definition(host, structs, root, syntax);
            let constants = impls::constants(host, structs, root);
            let comparisons = impls::comparisons(host, structs, HostStruct::is_foreign);
            quote!(#definition #constants #comparisons)
        }
    });
    let (declared, math_types) = (declared(structs, order, syntax), math_types(hosts()));
    quote!(#(#items)* #declared #math_types)
}

/// The replaced structs as the shader declares them. A user's type need only be `Pod`, so a
/// generated struct that holds one compares and prints its bytes through these.
fn declared(structs: &[HostStruct], order: &[StructId], syntax: &Syntax) -> Option<TokenStream> {
    let (foreign, generated): (Vec<_>, Vec<_>) =
        order.iter().map(|id| &structs[id.0]).partition(|host| host.is_foreign());
    let mut fields = generated.iter().flat_map(|host| &host.fields);
    fields.find(|field| impls::held_struct(field, structs).is_some_and(HostStruct::is_foreign))?;
    let definitions =
        foreign.iter().map(|host| definition(host, structs, &quote!(super::), syntax));
    let comparisons = foreign.iter().map(|host| impls::comparisons(host, structs, |_| false));
    Some(quote! {
        mod __declared {
            pub use super::*;
            use super::__;
            #(#definitions #comparisons)*
        }
    })
}

/// A member or a gap.
struct Field {
    doc: TokenStream,
    attribute: Option<TokenStream>,
    name: Ident,
    ty: TokenStream,
    offset: u64,
}

fn fields(host: &HostStruct, structs: &[HostStruct], root: &TokenStream) -> Vec<Field> {
    let (mut fields, mut end, mut gaps) = (Vec::new(), 0, 0usize..);
    let mut padding = |offset: u64, end: u64| {
        let number = (end > offset).then(|| gaps.next())??;
        let (name, size) = (format_ident!("_pad{number}"), (end - offset).expr());
        let (attribute, ty) = (derives::on_padding(host), quote!(__::Padding<#size>));
        Some(Field { doc: doc("Padding."), attribute, name, ty, offset })
    };
    for (index, member) in host.fields.iter().enumerate() {
        fields.extend(padding(end, member.offset));
        let ty = fields::ty(host, index, structs, &TokenStream::new(), root);
        let attribute = derives::on_member(host, index);
        let (name, offset) = (ident(&member.name), member.offset);
        fields.push(Field { doc: doc(&member.doc), attribute, name, ty, offset });
        end = member.offset + member.size;
    }
    fields.extend(padding(end, host.size));
    fields
}

/// The struct, as `Pod`.
fn definition(
    host: &HostStruct,
    structs: &[HostStruct],
    root: &TokenStream,
    syntax: &Syntax,
) -> TokenStream {
    let (doc, name, fields) = (doc(&host.doc), ident(&host.name), fields(host, structs, root));
    let packed = host.packed.iter().map(ToExpr::expr);
    let declarations = fields
        .iter()
        .map(|Field { doc, attribute, name, ty, .. }| quote!(#doc #attribute pub #name: #ty,));
    let derives = derives::on_struct(host, root);
    let own_types = fields::assertions(host, root, syntax);
    let layout = layout_assertion(host, &fields);
    // `Pod` is sound, as the assertion rules out implicit padding and each field is `Pod`: the
    // facade's types are by their own impls, and other assertions cover those of other crates.
    quote! {
        #doc
        #derives
        #[repr(C #(, packed(#packed))*)]
        pub struct #name { #(#declarations)* }

        const _: () = { #own_types #layout };
        unsafe impl __::Zeroable for #name {}
        unsafe impl __::Pod for #name {}
        impl __::Copy for #name {}
        impl __::Clone for #name {
            #[inline]
            fn clone(&self) -> Self { *self }
        }
    }
}

fn layout_assertion(host: &HostStruct, fields: &[Field]) -> TokenStream {
    // The plan knows the alignment of each of glam's types, but for that feature.
    let mut math = host.fields.iter().filter_map(|member| types::math(&member.ty));
    let remedy = if math.any(|(path, _)| path.starts_with("::glam")) {
        "; glam's `cuda` feature aligns its types further, so turn that off, or remove `math = glam`"
    } else {
        ""
    };
    let (name, size) = (ident(&host.name), host.size.expr());
    let types = fields.iter().map(|field| &field.ty);
    let offsets = fields.iter().map(|field| field.offset.expr());
    assertion(
        quote! {
            __::size_of::<#name>() == #size
                && __::fills(#size, &[#(#offsets),*], &[#(__::size_of::<#types>()),*])
        },
        &format!(
            "`{}` does not have the shader's layout of {} bytes{remedy}",
            host.name, host.size
        ),
    )
}

/// Statements that fail the build, with `message`, unless a type of another crate is `Pod`.
pub fn pod_assertion(ty: &TokenStream, message: &str) -> TokenStream {
    let holds = assertion(quote!(__::PodProbe::<#ty>::IS_POD), message);
    quote!({ use __::NotPod as _; #holds })
}

fn math_types<'a>(hosts: impl Iterator<Item = &'a HostStruct>) -> Option<TokenStream> {
    let fields = hosts.flat_map(|host| &host.fields);
    let used: BTreeSet<_> = fields.filter_map(|field| types::math(&field.ty)).collect();
    let assertions = used.iter().map(|&(path, size)| {
        let (ty, name, bytes) =
            (types::math_type(path), path.trim_start_matches("::"), size.expr());
        let remedy = if name.starts_with("glam") {
            "turn on glam's `bytemuck` feature in Cargo.toml"
        } else {
            "turn on nalgebra's `convert-bytemuck` feature in Cargo.toml"
        };
        let pod = pod_assertion(&ty, &format!("`{name}` must be `Pod`; {remedy}"));
        let message = format!("`{name}` must have {size} bytes, as in the shader");
        let sized = assertion(quote!(__::size_of::<#ty>() == #bytes), &message);
        quote!(#pod #sized)
    });
    (!used.is_empty()).then(|| quote!(const _: () = { #(#assertions)* };))
}
