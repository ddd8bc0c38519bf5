//! Every real shader, through every command.

use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use spirv_reflect_tests::files;

use crate::command_line::byte_maps::assert_tiled;
use crate::command_line::{items, look_up, run_on};

/// Few enough paths for any system's command line.
const BATCH: usize = 100;

fn shaders() -> Vec<PathBuf> {
    let all = [".spv", ".dxil"].map(|ending| files::find(&files::corpus(), ending)).concat();
    assert!(!all.is_empty());
    all
}

fn answer(shader: &Path) -> Option<Json> {
    let bytes = std::fs::read(format!("{}.json", shader.display())).ok()?;
    Some(serde_json::from_slice(&bytes).unwrap())
}

/// The slot of each binding, and its members' offsets.
fn summary<'a>(bindings: impl Iterator<Item = (&'a Json, &'a Json)>) -> Vec<String> {
    let mut lines = Vec::from_iter(bindings.map(|(slot, block)| {
        let offsets = items(&block["members"]).iter().filter_map(|it| it["offset"].as_u64());
        format!("{}.{} {:?}", slot["set"], slot["binding"], Vec::from_iter(offsets))
    }));
    lines.sort();
    lines
}

#[test]
#[ignore = "needs the corpus"]
fn json_has_the_documented_shape_and_the_reference_bindings() {
    for batch in shaders().chunks(BATCH) {
        let files = run_on("--json", batch).exits(0).json();
        assert_eq!(files.len(), batch.len());
        for (path, file) in batch.iter().zip(&files) {
            let Some(answer) = answer(path).filter(|it| it["bindings"].is_array()) else {
                continue;
            };
            let module = &file["module"];
            let ours = items(&module["bindings"]).iter();
            let ours = ours.map(|it| (&it["slot"], look_up(module, "types", &it["type"])));
            let theirs = items(&answer["bindings"]).iter().map(|it| (it, it));
            assert_eq!(summary(ours), summary(theirs), "{}", path.display());
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn members_and_gaps_fill_every_block() {
    let maps = |batch| assert_tiled(&run_on("", batch).exits(0).stdout);
    assert!(shaders().chunks(BATCH).map(maps).sum::<usize>() > 0);
}

#[test]
#[ignore = "needs the corpus"]
fn check_passes_what_spirv_val_passes() {
    let mut valid = shaders();
    valid.retain(|path| answer(path).is_none_or(|answer| answer["valid"] == true));
    for batch in valid.chunks(BATCH) {
        let run = run_on("check --each", batch).exits(0);
        assert_eq!(run.stdout.matches(": ok").count(), batch.len());
    }
}
