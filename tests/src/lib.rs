//! What the tests share.

pub mod files;
pub mod scratch;
pub mod tools;
