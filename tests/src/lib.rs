//! What the tests share.

pub mod allocations;
pub mod builder;
pub mod costly;
pub mod errata;
pub mod files;
pub mod listing;
pub mod null_driver;
pub mod scratch;
pub mod tools;

/// Compiles and runs the examples in the manual's pages that use the fixtures.
#[cfg(doctest)]
mod manual {
    #[cfg(feature = "sources")]
    #[doc = include_str!("../../docs/compiling.md")]
    mod compiling {}
    #[doc = include_str!("../../docs/dxil.md")]
    mod dxil {}
    #[doc = include_str!("../../docs/engines.md")]
    mod engines {}
    #[doc = include_str!("../../docs/host-types.md")]
    mod host_types {}
    #[doc = include_str!("../../docs/layout.md")]
    mod layout {}
    #[doc = include_str!("../../docs/macro.md")]
    mod the_macro {}
    #[doc = include_str!("../../docs/runtime.md")]
    mod runtime {}
}

/// An expansion from `generated_source!`, laid out as a person would.
pub fn pretty(source: &str) -> String {
    prettyplease::unparse(&syn::parse_file(source).unwrap())
}
