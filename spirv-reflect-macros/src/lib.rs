//! The procedural macro behind `spirv_reflect::include_shader!`.
//!
//! Arguments become a request, the request and its files become a plan, and the plan is printed.
//! Only `args` and `splice` touch tokens.

#![forbid(unsafe_code)]

mod args;
mod emit;
mod host;
mod load;
mod splice;

use proc_macro::TokenStream;

use crate::args::Arguments;
use crate::emit::Output;
use crate::host::Problem;

/// Takes `$crate` and then the arguments of `spirv_reflect::include_shader!`.
#[proc_macro]
pub fn include_shader(input: TokenStream) -> TokenStream {
    with_output(input, splice::module)
}

/// Like `include_shader`, but gives the generated source as a string, for snapshots.
#[proc_macro]
pub fn generated_source(input: TokenStream) -> TokenStream {
    with_output(input, splice::source)
}

fn with_output(input: TokenStream, finish: fn(&Arguments, &Output) -> TokenStream) -> TokenStream {
    match Arguments::parse(input) {
        Ok(arguments) => match expand(&arguments) {
            Ok(output) => finish(&arguments, &output),
            Err(problems) => splice::problems(&arguments, &problems),
        },
        Err(error) => splice::error(error.span, &error.message),
    }
}

fn expand(arguments: &Arguments) -> Result<Output, Vec<Problem>> {
    let files = load::files(&arguments.request, &|site| arguments.span(site).local_file())?;
    Ok(emit::emit(&host::plan(&arguments.request, &files)?))
}
