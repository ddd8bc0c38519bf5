//! Makes Cargo build again when anything changes that the macro read.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;
use spirv_reflect_core::compile::Tool;

use crate::host::Plan;
use crate::request::PathPart;

/// Includes each file and reads each variable, but for the files that are included as code.
pub fn inputs(plan: &Plan<'_>) -> Option<TokenStream> {
    let files = || plan.members.iter().flat_map(|member| member.files);
    let recipes = || files().filter_map(|file| file.built.as_ref()).map(|built| &built.recipe);

    let mut paths = plan.source_files();
    paths.extend(files().flat_map(|file| &file.paths[1..]).map(String::as_str));

    let written = plan.members.iter().flat_map(|member| &member.request.paths);
    let parts =
        written.flat_map(|path| &path.value.0).chain(recipes().flat_map(|it| &it.variables));
    let mut variables = BTreeSet::from_iter(parts.filter_map(|part| match part {
        PathPart::Variable(name) => Some(name.clone()),
        PathPart::Text(_) => None,
    }));
    let tools = recipes().flat_map(|recipe| Tool::for_language(recipe.language));
    for tool in tools.filter(|tool| **tool != Tool::Naga) {
        variables.extend([tool.variable(), "VULKAN_SDK".to_owned()]);
    }

    (!paths.is_empty() || !variables.is_empty()).then(|| {
        quote! {
            const _: () = {
                #(_ = ::core::include_bytes!(#paths);)*
                #(_ = ::core::option_env!(#variables);)*
            };
        }
    })
}
