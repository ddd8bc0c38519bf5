//! Sources at and past the limits. They are refused before any compiler is looked for.

use std::fs::File;

use spirv_reflect::compile::{CompileErrorKind, Options};
use spirv_reflect::limits::{INCLUDE_PLACES, SOURCE_BYTES, SOURCE_FILES};

use crate::sources::folder::{Folder, assert_has};

fn without_compilers() -> Folder {
    let mut folder = Folder::new(&[]);
    (folder.compilers.named, folder.compilers.folders) = (Vec::new(), Vec::new());
    folder
}

fn write_includes(folder: &Folder, names: impl Iterator<Item = String>) {
    folder.write("a.comp", &String::from_iter(names.map(|it| format!("#include \"{it}\"\n"))));
}

#[track_caller]
fn assert_admitted(folder: &Folder) {
    let error = folder.compile_all(&["a.comp"], Options::DEFAULT).remove(0).unwrap_err();
    assert!(matches!(error.kind, CompileErrorKind::NoCompiler { .. }), "{error}");
}

#[test]
fn too_many_files() {
    let folder = without_compilers();
    (1..=SOURCE_FILES).for_each(|index| folder.write(&index.to_string(), ""));
    write_includes(&folder, (1..SOURCE_FILES).map(|index| index.to_string()));
    assert_admitted(&folder);
    write_includes(&folder, (1..=SOURCE_FILES).map(|index| index.to_string()));
    assert_has(&folder.refusal("a.comp", Options::DEFAULT), &["limit of 10000 files"]);
}

#[test]
fn too_many_bytes_in_one_file_or_in_all() {
    let folder = without_compilers();
    let zeros = |name: &str, len: usize| File::create(folder.path(name))?.set_len(len as u64);
    zeros("huge.wgsl", SOURCE_BYTES + 1).unwrap();
    assert_has(&folder.refusal("huge.wgsl", Options::DEFAULT), &["64 MiB"]);

    // Reading stops at the limit: these are 8 GiB.
    (0..1024).for_each(|index| zeros(&index.to_string(), SOURCE_BYTES / 8).unwrap());
    write_includes(&folder, (0..1024).map(|index| index.to_string()));
    assert_has(&folder.refusal("a.comp", Options::DEFAULT), &["64 MiB"]);
}

#[test]
fn too_many_places_for_many_names_or_for_a_long_one() {
    let folder = without_compilers();
    let dirs = Vec::from_iter((0..128).map(|index| folder.text_path(&index.to_string())));
    dirs.iter().for_each(|dir| std::fs::create_dir(dir).unwrap());
    let include_dirs = &Vec::from_iter(dirs.iter().map(String::as_str));
    let options = Options { include_dirs, ..Options::DEFAULT };

    write_includes(&folder, (0..INCLUDE_PLACES / 128).map(|index| index.to_string()));
    assert_has(&folder.refusal("a.comp", options), &["1048576 places"]);
    write_includes(&folder, ["a".repeat(INCLUDE_PLACES)].into_iter());
    assert_has(&folder.refusal("a.comp", options), &["1048576 places"]);
    assert_admitted(&folder);
}
