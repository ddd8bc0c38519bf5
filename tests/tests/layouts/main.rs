//! A device judges the generated layouts: what the host writes by name, a shader reads by name.

mod compilers;
// Some of it serves only the scratch crates.
#[allow(dead_code)]
mod probe;
#[allow(dead_code)]
mod random;
