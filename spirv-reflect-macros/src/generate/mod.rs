//! From a request and its shaders to Rust source. Nothing here knows tokens, so the fuzzer can
//! include this module too.

mod emit;
pub mod plan;
mod request;

pub use emit::Output;
pub use plan::module_name;
pub use request::*;

/// The source for `request`, or every fault in it. `files` holds the files of each member.
pub fn generate(request: &Request, files: &[Vec<ShaderFile>]) -> Result<Output, Vec<Problem>> {
    Ok(emit::emit(&plan::plan(request, files)?))
}
