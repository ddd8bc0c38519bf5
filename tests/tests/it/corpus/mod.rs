//! Compares the model with the reference answers in the folder that `SHADER_CORPUS` names.

mod dxil;
mod spirv;

use std::io::Write;
use std::path::Path;

use spirv_reflect_tests::files;

/// Whether a folder holds a module of either format with its answer.
fn has_modules(folder: &Path) -> bool {
    [".spv.json", ".dxil.txt"].iter().any(|ending| !files::find(folder, ending).is_empty())
}

/// Prints past the test harness, which hides the output of tests that pass.
fn report(line: &str) {
    std::io::stderr().write_all(format!("{line}\n").as_bytes()).expect("a writable stderr");
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_has_modules() {
    let folder = files::corpus();
    assert!(has_modules(&folder), "no NAME.spv.json or NAME.dxil.txt in {}", folder.display());
}

#[test]
fn an_empty_folder_is_no_corpus() {
    assert!(!has_modules(tempfile::tempdir().unwrap().path()));
}
