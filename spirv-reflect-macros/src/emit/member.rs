//! Writes the module of one shader or pipeline.

use std::ffi::CString;

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use spirv_reflect_core::model::{Axis, Format};

use super::bindings::{self, Layouts};
use super::tokens::{doc, ident, inner_doc};
use super::values::ToExpr;
use super::{code, records, reload, sets, sources, specialization, user, vertex};
use crate::args::Syntax;
use crate::host::{MemberPlan, Plan, Role, docs};

/// The module's documentation.
pub fn overview(member: &MemberPlan<'_>) -> TokenStream {
    let names: Vec<_> = member.files.iter().map(|file| docs::code(&file.name)).collect();
    let mut paragraphs = vec![format!("The interface of {}.", names.join(", "))];
    for file in member.files.iter().filter(|file| file.stripped) {
        paragraphs.push(format!(
            "{} was compiled with `-Qstrip_reflect`, which removes names and members, \
             so its buffers are bytes.",
            docs::code(&file.name)
        ));
    }
    let libraries = member.files.iter().filter(|file| file.module.format() == Format::Dxil);
    let variables = libraries.flat_map(|file| file.module.variables());
    let unbound: Vec<_> = variables
        .filter(|variable| variable.lacks_slot())
        .map(|variable| docs::code(variable.name().unwrap_or("unnamed")))
        .collect();
    if !unbound.is_empty() {
        paragraphs.push(format!(
            "These have no register, and so no constant: {}. \
             Give each one, or compile with `-auto-binding-space`.",
            unbound.join(", ")
        ));
    }
    let (text, table) =
        (inner_doc(&paragraphs.join("\n\n")), bindings::overview(&member.constants));
    quote!(#text #table)
}

/// The body of a group's member. It has the group's types by the names that they would have alone.
pub fn in_group(plan: &Plan<'_>, index: usize, syntax: &Syntax) -> TokenStream {
    let member = &plan.members[index];
    let aliases = member.aliases.iter().map(|alias| (&plan.structs[alias.id.0], &alias.name));
    let aliases = aliases.filter(|(host, _)| host.role != Role::Hidden).map(|(host, alias)| {
        let (name, alias) = (ident(&host.name), ident(alias));
        if name == alias {
            quote!(pub use super::#name;)
        } else {
            quote!(pub use super::#name as #alias;)
        }
    });
    let (overview, items) = (overview(member), items(plan, index, &quote!(super::), syntax));
    quote!(#overview use super::__; #(#aliases)* #items)
}

/// `root` leads from the member's module to the outermost one.
pub fn items(plan: &Plan<'_>, index: usize, root: &TokenStream, syntax: &Syntax) -> TokenStream {
    let member = &plan.members[index];
    let layouts = Layouts::new(&member.constants, &plan.shared, root);
    let bindings = bindings::modules(&member.constants, &plan.structs, root);
    let given = member.constants.given.layout.map(user::value).map(|it| quote!(#root #it));
    let own = || Some(layouts.expr(member.program.layout.as_ref()?, &TokenStream::new()));
    let layout = given.or_else(own).map(|layout| {
        quote! {
            #[doc = " The descriptor sets and push-constant ranges of all stages."]
            pub const LAYOUT: __::Layout = #layout;
        }
    });
    let sets = sets::member(plan, index, root);
    let entry_points = entry_points(member, &layouts);
    #[cfg(feature = "sdl3")]
    let entry_points =
        TokenStream::from_iter(entry_points.into_iter().chain(super::sdl::items(member)));
    let records = records::module(member, &plan.structs, root);
    let vertex = vertex::module(&member.vertex, root, syntax);
    let specialization =
        member.specialization.as_ref().map(|it| specialization::items(it, root, syntax));
    let requirements = member.program.requirements.as_ref().map(|requirements| {
        let requirements = requirements.expr();
        quote! {
            #[doc = " What a Vulkan device needs."]
            pub const REQUIREMENTS: __::Requirements = #requirements;
        }
    });
    let mut sources = sources::origins(member, index, root);
    sources.extend(sources::items(member));
    let (code, reload) = (code::constants(plan, index, root), reload::function(plan, index));
    quote!(#bindings #sets #layout #entry_points #records #vertex #specialization #requirements #code #reload #sources)
}

fn entry_points(member: &MemberPlan<'_>, layouts: &Layouts<'_>) -> Option<TokenStream> {
    let constants = member.program.entries.iter().zip(&member.entry_names).map(|(entry, name)| {
        let file = docs::code(&member.files[entry.source].name);
        let doc =
            doc(&format!("The {} shader {} in {file}.", entry.stage, docs::code(&entry.name)));
        let (name, unit, stage) = (ident(name), code::unit(member), entry.stage.expr());
        let c_name = entry.name.split('\0').next().and_then(|name| CString::new(name).ok());
        let c_name = Literal::c_string(&c_name.unwrap_or_default());
        let code = code::constant(member, entry.source);
        let layout = match &entry.own_layout {
            Some(layout) if !member.has_layout() => layouts.expr(layout, &quote!(super::)),
            _ => quote!(super::LAYOUT),
        };
        let workgroup = entry.workgroup_size.filter(|size| size.axes == [Axis::Fixed; 3]);
        let workgroup = workgroup.map(|workgroup| workgroup.size).expr();
        quote! {
            #doc
            pub const #name: __::ShaderEntry<#unit> =
                __::ShaderEntry::new(#c_name, #stage, super::#code, #layout, #workgroup);
        }
    });
    bindings::submodule("entry_points", "The entry points.", constants.collect())
}
