//! The procedural macro behind `spirv_reflect::include_shader!`.
//!
//! `args` turns the arguments into a request, `load` reads and compiles its files, `host` plans the Rust items
//! and finds every fault, and `emit` writes the plan as tokens.

#![cfg_attr(not(fuzzing), forbid(unsafe_code))]
#![cfg_attr(all(test, fuzzing), no_main)]

mod args;
mod emit;
mod host;
mod load;
mod names;
mod request;
#[cfg(test)]
mod tests;

use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;
use spirv_reflect_core::compile::Reader;

use crate::args::Arguments;

/// Takes `$crate` and then the arguments of `spirv_reflect::include_shader!`.
#[proc_macro]
pub fn include_shader(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into(), false).into()
}

/// `include_shader` with `sets::`, which the facade picks if it has a graphics API to write them.
#[proc_macro]
pub fn include_shader_with_sets(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into(), true).into()
}

/// Like `include_shader_with_sets`, but gives the expansion as a string, for tests.
#[proc_macro]
pub fn generated_source(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    Literal::string(&expand(input.into(), true).to_string()).into_token_stream().into()
}

fn expand(input: TokenStream, has_sets: bool) -> TokenStream {
    if let Some(branches) = args::Branches::of(&input) {
        return emit::branches(&branches);
    }
    let Arguments { mut request, mut syntax, mut errors } = match syn::parse2(input) {
        Ok(arguments) => arguments,
        Err(error) => return error.into_compile_error(),
    };
    request.has_sets = has_sets;
    let reader = &mut Reader::default();
    let files = load::files(&mut request, &|site| syntax.span(site).unwrap().local_file(), reader);
    errors.extend(syntax.add_members(&request).err());
    let problems = match files {
        Err(problems) => problems,
        // A plan without the options that did not parse would report faults that are none.
        Ok(_) if !errors.is_empty() => Vec::new(),
        Ok(files) => match host::plan(&request, &files, &load::comments(&files, reader)) {
            Ok(plan) => return emit::module(&plan, &syntax),
            Err(problems) => problems,
        },
    };
    errors.extend(problems.iter().map(|it| syn::Error::new(syntax.span(it.site), &it.message)));
    emit::failure(&errors, &syntax)
}
