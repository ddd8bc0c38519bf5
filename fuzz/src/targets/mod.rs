//! What the fuzzer and the mutation test run. A target panics on a finding, and otherwise tells
//! whether the input got past reading.

mod check;
mod inputs;
mod link;
mod mutate;
mod read;

pub use check::check;
pub use inputs::{modules, settings_of, value_for};
pub use link::{compare, link};
pub use mutate::mutate;
pub use read::{read, read as dxil};

/// A message must not let a shader's names steer a terminal.
pub fn assert_inert(message: &str) {
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}
