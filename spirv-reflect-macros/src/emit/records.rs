//! Writes `shader_records::`.

use proc_macro2::TokenStream;
use quote::quote;

use super::tokens::{doc, ident};
use super::{bindings, impls, types};
use crate::host::{HostStruct, MemberPlan};

/// `root` leads from the member's module to the one that holds `structs`.
pub fn module(
    member: &MemberPlan<'_>,
    structs: &[HostStruct],
    root: &TokenStream,
) -> Option<TokenStream> {
    let path = quote!(super::#root);
    let constants = member.constants.records.iter().map(|(entry, block)| {
        let name = &member.entry_names[*entry];
        let doc = doc(&format!("What `entry_points::{name}` reads from its record."));
        let (name, types) = (ident(name), block.types().map(|ty| types::rust(ty, structs, &path)));
        let sizes = impls::block_sizes(block.header_size, block.elements.as_ref());
        quote! {
            #doc
            pub const #name: __::ShaderRecord<#(#types),*> =
                __::ShaderRecord::new(super::entry_points::#name, #sizes);
        }
    });
    let summary = "The data of each ray-tracing shader in the shader binding table.";
    bindings::submodule("shader_records", summary, constants.collect())
}
