//! What the fuzzer and the mutation test run. A target panics on a finding, and otherwise tells
//! whether the input got past reading.

mod check;
mod link;
mod mutate;
mod plan;
mod read;
mod request;

pub use check::check;
pub use link::{compare, link};
pub use mutate::mutate;
pub use plan::plan;
pub use read::{read, read as dxil};

/// A message must not let a shader's names steer a terminal.
fn assert_inert(message: &str) {
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}

/// The source of a target's choices, seeded by the reserved word of the header.
fn settings_of(module: &spirv_reflect_core::Module) -> fastrand::Rng {
    fastrand::Rng::with_seed(module.words().get(4).map_or(0, |&word| word.into()))
}
