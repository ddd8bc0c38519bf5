//! A device judges the generated layouts: what the host writes by name, a shader reads by name.

mod compilers;
#[cfg(feature = "wgpu")]
mod portable;
// Some of it serves only the scratch crates.
#[allow(dead_code)]
mod probe;
mod random;
