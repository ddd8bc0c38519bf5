//! What the tests share.

pub mod allocations;
pub mod builder;
pub mod costly;
pub mod errata;
pub mod files;
pub mod listing;
pub mod scratch;
pub mod tools;
