//! What the fuzzer and the mutation test run. A target panics on a finding, and otherwise tells
//! whether the input got past reading.

mod check;
mod inputs;
mod link;
mod make_rule;
#[cfg(feature = "by-name")]
mod member_path;
mod mutate;
mod mutate_text;
mod portable;
mod read;
#[cfg(feature = "wgsl")]
mod wgsl;

pub use check::check;
pub use inputs::{modules, settings_of, value_for};
pub use link::{compare, link};
pub use make_rule::make_rule;
#[cfg(feature = "by-name")]
pub use member_path::{fixture_paths, member_path};
pub use mutate::mutate;
pub use mutate_text::as_text;
pub use portable::portable;
pub use read::{read, read as dxil};
#[cfg(feature = "wgsl")]
pub use wgsl::wgsl;

/// A message must not let a shader's names steer a terminal.
pub fn assert_inert(message: &str) {
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}
