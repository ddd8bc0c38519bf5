//! What the benchmarks share. The corpus is the folder that `SHADER_CORPUS` names.

pub mod corpus;
pub mod readers;
pub mod timing;
