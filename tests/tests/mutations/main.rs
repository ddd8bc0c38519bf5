//! The fuzz targets on seeded mutations of the fixtures.

#[allow(dead_code, missing_debug_implementations, reason = "as above")]
#[path = "../../../spirv-reflect-macros/src/args/mod.rs"]
mod args;
#[allow(dead_code, missing_debug_implementations, reason = "as above")]
#[path = "../../../spirv-reflect-macros/src/emit/mod.rs"]
mod emit;
mod findings;
#[allow(
    dead_code,
    unused_imports,
    missing_debug_implementations,
    reason = "only the macro's own crate uses all of it"
)]
#[path = "../../../spirv-reflect-macros/src/host/mod.rs"]
mod host;
#[path = "../../fuzz/src/targets/mod.rs"]
mod targets;

use spirv_reflect_tests::files;

type Target = fn(&[u8]) -> bool;

/// Mutates each seed, and then some of the mutations that still read.
fn run(target: Target, seeds: &[Vec<u8>], rounds: u32) {
    let mut random = fastrand::Rng::with_seed(6);
    let mut outcomes = [0; 2];
    for seed in seeds {
        let mut parent = seed.clone();
        for _ in 0..rounds {
            let input = targets::mutate(&parent, &mut random);
            let was_read = target(&input);
            outcomes[usize::from(was_read)] += 1;
            if was_read && random.u8(..8) == 0 {
                parent = input;
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50), "refused and read: {outcomes:?}");
}

fn fixtures(folder: &str, ending: &str) -> Vec<Vec<u8>> {
    let all =
        files::find(&files::fixture(folder), ending).into_iter().map(|path| files::read(&path));
    all.filter(|code| code.len() < 16 << 10).collect()
}

#[test]
fn read() {
    run(targets::read, &fixtures("spirv", ".spv"), 100);
}

#[test]
fn dxil() {
    run(targets::dxil, &fixtures("dxil", ".dxil"), 20);
}

#[test]
fn check() {
    run(targets::check, &fixtures("spirv", ".spv"), 100);
}

/// Each fixture alone, twice in a row, and followed by the next one.
fn rows() -> Vec<Vec<u8>> {
    let mut single = fixtures("spirv", ".spv");
    single.extend(fixtures("dxil", ".dxil").into_iter().step_by(6));
    let rows =
        single.windows(2).flat_map(|pair| [pair[0].clone(), pair[0].repeat(2), pair.concat()]);
    rows.collect()
}

#[test]
fn link() {
    run(targets::link, &rows(), 12);
}

#[test]
fn compare() {
    run(targets::compare, &rows(), 8);
}

#[test]
fn plan() {
    run(targets::plan, &rows(), 12);
}
