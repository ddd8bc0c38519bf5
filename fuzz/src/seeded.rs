//! Runs a target without a fuzzer: on what fuzzing has found, and on mutations of the fixtures.

use std::path::Path;

use crate::targets::mutate;

pub type Target = fn(&[u8]) -> bool;

/// Mutates each seed, and then some of the mutations that still read.
pub fn run(target: Target, seeds: &[Vec<u8>], rounds: u32) {
    let mut random = fastrand::Rng::with_seed(6);
    let mut outcomes = [0; 2];
    for seed in seeds {
        let mut parent = seed.clone();
        for _ in 0..rounds {
            let input = mutate(&parent, &mut random);
            let was_read = target(&input);
            outcomes[usize::from(was_read)] += 1;
            if was_read && random.u8(..8) == 0 {
                parent = input;
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50), "refused and read: {outcomes:?}");
}

/// Passes each input with this ending that once failed, reduced to its cause, through `target`.
pub fn run_findings(target: Target, ending: &str) {
    let findings = files("findings", ending);
    assert!(!findings.is_empty() && findings.iter().all(|finding| target(finding)));
}

pub fn spirv() -> Vec<Vec<u8>> {
    files("../tests/fixtures/spirv", ".spv")
}

pub fn dxil() -> Vec<Vec<u8>> {
    files("../tests/fixtures/dxil", ".dxil")
}

/// The fixtures that have blocks in unusual layouts.
pub fn layouts() -> Vec<Vec<u8>> {
    let folders = ["layouts", "matrices", "portable", "gpu"];
    folders.iter().flat_map(|it| files(&format!("../tests/fixtures/{it}"), ".spv")).collect()
}

/// The texts in a folder of `seeds`.
pub fn texts(target: &str) -> Vec<Vec<u8>> {
    files(&format!("seeds/{target}"), "")
}

/// Each fixture alone, twice in a row, and followed by the next one.
pub fn rows() -> Vec<Vec<u8>> {
    let mut single = spirv();
    single.extend(dxil().into_iter().step_by(6));
    let rows =
        single.windows(2).flat_map(|pair| [pair[0].clone(), pair[0].repeat(2), pair.concat()]);
    rows.collect()
}

/// The small files under `folder`, by name.
fn files(folder: &str, ending: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    entries
        .filter(|entry| entry.file_type().is_file())
        .filter(|entry| entry.file_name().to_string_lossy().ends_with(ending))
        .map(|entry| std::fs::read(entry.path()).unwrap())
        .filter(|code| code.len() < 16 << 10)
        .collect()
}
