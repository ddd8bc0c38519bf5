//! What the tests share.

pub mod files;
pub mod listing;
pub mod scratch;
pub mod tools;
