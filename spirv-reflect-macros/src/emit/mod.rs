//! Writes a plan as tokens. It decides nothing and cannot fail.
//!
//! The expansion knows the facade's private module as `__`, and reaches even `Option` through it,
//! because a shader's struct may have any name. Behaviour belongs in the facade and not here.

mod bindings;
mod checks;
mod code;
mod derives;
mod fields;
mod given;
mod impls;
mod member;
mod pipelines;
mod records;
mod reload;
#[cfg(feature = "sdl3")]
mod sdl;
mod sets;
mod sources;
mod specialization;
mod structs;
mod tokens;
mod types;
mod user;
mod values;
mod vertex;
mod watch;

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;

pub use self::pipelines::branches;
use self::tokens::inner_doc;
use crate::args::{Header, Syntax};
use crate::host::Plan;

pub fn module(plan: &Plan<'_>, syntax: &Syntax) -> TokenStream {
    let here = TokenStream::new();
    let (overview, items) = if plan.is_group() {
        let summary = inner_doc("Pipelines that share types and bindings.");
        let table = bindings::overview(&plan.shared);
        let shared = bindings::modules(&plan.shared, &plan.structs, &here);
        let sets = sets::shared(plan);
        let members = syntax.members.iter().enumerate();
        let members = members.map(|(index, header)| {
            let items = member::in_group(plan, index, syntax);
            let pipeline = pipelines::of_member(&plan.members[index], header);
            declare(header, quote!(#items #pipeline))
        });
        let (pipelines, sources) = (pipelines::of_group(plan, syntax), sources::of_group(plan));
        (quote!(#summary #table), quote!(#shared #sets #(#members)* #pipelines #sources))
    } else {
        let items = member::items(plan, 0, &here, syntax);
        let pipeline = pipelines::of_member(&plan.members[0], &syntax.root);
        (member::overview(&plan.members[0]), quote!(#items #pipeline))
    };
    let facade = &syntax.facade;
    let structs = structs::table(&plan.structs, &plan.order, &here, syntax);
    let (files, build) = (code::files(plan), reload::build(plan));
    let inputs = watch::inputs(plan);
    let user_types = user::aliases(syntax);
    let checks = checks::all(plan, syntax);
    let conditions = given::conditions(plan, syntax);
    let body = quote! {
        #overview
        // Names come from the shader and the code from here, so a user could act on none of these.
        #![allow(clippy::all, clippy::pedantic, clippy::nursery)]
        use #facade::__private as __;
        #structs
        #items
        #files
        #build
        #inputs
        #user_types
        #checks
        #conditions
    };
    declare(&syntax.root, body)
}

/// rustc keeps quiet about the missing items of a module that holds an error. So the errors stand
/// in the module, and each member repeats the first, which rustc shows only once.
pub fn failure(errors: &[syn::Error], syntax: &Syntax) -> TokenStream {
    let errors: Vec<_> = errors.iter().map(syn::Error::to_compile_error).collect();
    let first = errors.first();
    let mut names = HashSet::new();
    let members = syntax.members.iter().filter(|member| names.insert(member.name.unraw()));
    let members = members.map(|member| declare(member, quote!(#first)));
    declare(&syntax.root, quote!(#(#errors)* #(#members)*))
}

fn declare(Header { attributes, visibility, name }: &Header, body: TokenStream) -> TokenStream {
    quote!(#(#attributes)* #visibility mod #name { #body })
}
