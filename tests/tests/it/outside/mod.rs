//! Crates outside the workspace include real shaders, as users' crates do.

mod compiles;
mod corpus;
mod languages;
mod messages;
mod offsets;
mod rebuild;
mod reference;
