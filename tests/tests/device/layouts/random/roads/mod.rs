//! The roads from host to shader. Each has a random test, and a sabotage that it must notice.

mod blocks;
mod constants;
mod groups;
mod pointers;
mod reload;
mod vertices;
#[cfg(feature = "wgpu")]
mod wgpu;

/// How many seeds to try.
fn shaders(default: usize) -> usize {
    super::setting("LAYOUT_SHADERS", default)
}
