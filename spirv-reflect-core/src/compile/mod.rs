//! Compiles GLSL, HLSL, Slang and WGSL, for `include_shader!` and the generated `rebuild`.
//!
//! ```no_run
//! use spirv_reflect_core::compile::{Compilers, Options, Recipe};
//! use spirv_reflect_core::model::Module;
//! use spirv_reflect_core::vocabulary::Language;
//!
//! let options = Options { defines: &[("LIGHTS", Some("8"))], ..Options::DEFAULT };
//! let recipe = Recipe { path: "lit.frag", language: Language::Glsl, entry: None, options };
//! for compiled in Compilers::from_environment().compile(&[recipe]) {
//!     let module = Module::from_bytes(&compiled?.code)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arguments;
mod asking;
mod batch;
mod cache;
mod comments;
mod compiler;
mod constants;
mod entry_points;
mod error;
mod external;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod inputs;
mod make_rule;
mod mirror;
mod probe;
mod process;
mod recipe;
mod session;
mod stage_names;
mod tokens;
#[cfg(feature = "wgsl")]
pub mod wgsl;

pub use comments::MemberComments;
pub use compiler::{Compilers, Tool};
pub use entry_points::{builds_of, has_entry_point};
pub use error::{CompileError, CompileErrorKind};
pub use inputs::Reader;
pub use make_rule::{Escaping, prerequisites};
pub use recipe::{Compiled, NamedConstant, Options, Recipe, Target, UnknownTarget};
pub use stage_names::FileName;
