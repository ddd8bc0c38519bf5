//! Writes `reload`, and the description of what the host was built with.

use proc_macro2::TokenStream;
use quote::quote;

use super::values::ToExpr;
use super::{code, given};
use crate::host::Plan;

pub fn function(plan: &Plan<'_>, index: usize) -> TokenStream {
    let member = &plan.members[index];
    let (unit, count) = (code::unit(member), member.files.len().expr());
    let build = if plan.is_group() { quote!(super::__build) } else { quote!(__build) };
    let index = index.expr();
    quote! {
        #[doc = " Takes new builds of the same files. Gives the code to use, or how they no longer fit this module."]
        #[inline]
        pub fn reload(files: [&[u8]; #count]) -> __::Result<[__::Vec<#unit>; #count], __::ReloadError> {
            #build().reload_array(#index, files)
        }
    }
}

/// The files and settings, in the outermost module. It is a function because rustc checks all of a
/// constant or a static again for each constant that refers to it, as every member has one.
pub fn build(plan: &Plan<'_>) -> TokenStream {
    let members = plan.members.iter().enumerate().map(|(index, member)| {
        let names = member.files.iter().map(|file| &file.name);
        let files = (0..member.files.len()).map(|source| code::file(index, source));
        let pipeline = member.request.pipeline;
        let settings = plan.settings.members[index].iter().map(ToExpr::expr);
        let settings = settings.chain(given::settings(&member.constants.given));
        quote!(__::BuildMember {
            files: &[#(__::BuildFile { name: #names, bytes: #files }),*],
            pipeline: #pipeline,
            settings: &[#(#settings),*]
        })
    });
    let settings = plan.settings.group.as_deref().unwrap_or_default().expr();
    quote! {
        #[inline]
        fn __build() -> __::Build {
            const { __::Build { members: &[#(#members),*], settings: #settings } }
        }
    }
}
