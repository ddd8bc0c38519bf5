//! Data flows one way through the core: a folder imports only from those before it.

use std::collections::BTreeSet;

use spirv_reflect_tests::files;

const FOLDERS: [&str; 10] = [
    "spirv",
    "vocabulary",
    "model",
    "read",
    "shape",
    "validate",
    "rewrite",
    "link",
    "reload",
    "compile",
];

/// The folders that `folder` may name. Compiling knows nothing of the model.
fn allowed(folder: &str) -> Vec<&'static str> {
    match FOLDERS.iter().position(|&it| it == folder) {
        Some(_) if folder == "compile" => vec!["spirv", "vocabulary", "compile"],
        Some(position) => FOLDERS[..=position].to_vec(),
        None => panic!("give `{folder}` its place in FOLDERS"),
    }
}

/// What follows each `crate::` outside comments. A name from the root, or a list in braces, is no
/// folder, so neither can hide an import.
fn named_folders(source: &str) -> BTreeSet<&str> {
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    code.flat_map(|line| line.split("crate::").skip(1))
        .filter_map(|path| path.split(|it: char| !it.is_alphanumeric() && it != '_').next())
        .collect()
}

#[test]
fn no_folder_imports_from_a_later_one() {
    let root = files::workspace().join("spirv-reflect-core/src");
    let (mut wrong, mut seen) = (Vec::new(), BTreeSet::new());
    for path in files::find(&root, ".rs").into_iter().filter(|it| *it != root.join("lib.rs")) {
        let file = path.strip_prefix(&root).unwrap();
        let folder = file.iter().next().unwrap().to_string_lossy().into_owned();
        let source = String::from_utf8(files::read(&path)).unwrap();
        let later = named_folders(&source).into_iter().filter(|it| !allowed(&folder).contains(it));
        wrong.extend(later.map(|it| format!("{} uses crate::{it}", file.display())));
        seen.insert(folder);
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(seen.len(), FOLDERS.len(), "{seen:?}");
}

#[test]
fn imports_are_found_wherever_they_stand() {
    let source = "use crate::link::Group;\n/// [`crate::reload`]\nfn f(_: crate::Module) {}\nuse crate::{a, b};";
    assert_eq!(Vec::from_iter(named_folders(source)), ["", "Module", "link"]);
}
