//! Mistakes that must not compile, and what the compiler says about each.
//!
//! `TRYBUILD=overwrite cargo test --test ui -- --include-ignored` writes the `.stderr` files anew.

use spirv_reflect_tests::files;

#[test]
fn the_macro_explains_each_mistake() {
    run(false);
}

#[test]
#[ignore = "the expected messages are those of the Rust version that CI uses"]
fn rustc_explains_each_mistake() {
    run(true);
}

#[test]
#[cfg(feature = "wgpu")]
#[ignore = "the expected messages are those of the Rust version that CI uses"]
fn rustc_explains_each_mistake_with_wgpu() {
    trybuild::TestCases::new().compile_fail("ui-wgpu/sets.rs");
}

/// An error with a code, such as `E0308`, is in rustc's words, and those change between versions.
fn run(in_rustcs_words: bool) {
    let cases = trybuild::TestCases::new();
    for path in files::find(&files::workspace().join("tests/ui"), ".rs") {
        let expected = std::fs::read_to_string(path.with_extension("stderr")).unwrap_or_default();
        if expected.contains("error[E") == in_rustcs_words {
            cases.compile_fail(std::path::Path::new("ui").join(path.file_name().unwrap()));
        }
    }
}
