//! Mistakes that must not compile, and what the compiler says about each.
//!
//! `TRYBUILD=overwrite cargo test --test ui -- --include-ignored` writes the `.stderr` files anew.

#[test]
#[ignore = "the expected messages are those of the Rust version that CI uses"]
fn mistakes_fail_with_a_useful_message() {
    trybuild::TestCases::new().compile_fail("ui/*.rs");
}
