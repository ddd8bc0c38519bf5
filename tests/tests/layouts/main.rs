//! A device judges the generated layouts: what the host writes by name, a shader reads by name.

mod compilers;
mod probe;
mod random;
