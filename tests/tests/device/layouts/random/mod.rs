//! Random shaders, from a generator through a compiler and the macro to the device.
//!
//! Each seed makes one shader. `LAYOUT_SEED` sets the first seed, `LAYOUT_BLOCKS` the number of
//! random blocks, and `LAYOUT_SHADERS` the number of seeds on each of the other roads.

mod blocks;
mod glsl;
mod host;
mod language;
mod program;
mod roads;
mod sabotage;

use blocks::Shader;
use glsl::Build;
use program::{Case, Run};

/// Every build with every math option, twice.
const SHADERS_PER_CRATE: usize = 24;

const BUILDS: [Build; 4] = [Build::Plain, Build::Optimized, Build::Stripped, Build::Debug];
const MATHS: [&str; 3] = ["", ", math = glam", ", math = nalgebra"];

const COMPUTE: &str = "shader::entry_points::COMPUTE";

/// Each of `choices` in turn, as `seed` counts up.
fn nth<T: Copy>(choices: &[T], seed: u64) -> T {
    choices[seed as usize % choices.len()]
}

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

/// Has `fill` make a case of each of `count` seeds, and fails unless the device agrees with all.
fn judge_seeds(road: &str, count: usize, fill: impl Fn(&mut Case, u64)) -> Vec<Run> {
    let seeds: Vec<u64> = (setting("LAYOUT_SEED", 0) as u64..).take(count).collect();
    let mut runs = Vec::new();
    for seeds in seeds.chunks(SHADERS_PER_CRATE) {
        let cases = seeds.iter().map(|&seed| {
            let mut case = Case::new(&format!("seed_{seed}"));
            fill(&mut case, seed);
            case
        });
        let judged = program::judge(&format!("random-{road}"), &cases.collect::<Vec<_>>());
        let failed = judged.iter().filter(|run| !run.verdict.faults.is_empty());
        let failures: Vec<_> = failed.map(describe_faults).collect();
        assert!(failures.is_empty(), "{}\nrepeat one with LAYOUT_SEED", failures.join("\n"));
        runs.extend(judged);
    }
    let total = |count: fn(&Run) -> usize| runs.iter().map(count).sum::<usize>();
    let uploaded = total(|run| run.verdict.uploaded);
    println!(
        "{road}: {count} seeds; the shaders read {uploaded} scalars and the host read {}",
        total(|run| run.verdict.downloaded)
    );
    assert!(uploaded > 0);
    runs
}

fn describe_faults(Run { name, verdict, .. }: &Run) -> String {
    let first: Vec<_> = verdict.faults.iter().take(8).collect();
    format!("{name}: {} faults, starting with {first:#?}", verdict.faults.len())
}

/// Compiles `shader` as GLSL and has the device run it against the generated module.
fn add_blocks(case: &mut Case, shader: &Shader, build: Build, options: &str) {
    let source = glsl::source(shader);
    case.file("glsl", &source);
    let stripped = build == Build::Stripped;
    let language = if stripped { ", language = glsl" } else { "" };
    case.include("shader", &glsl::compile(&source, build), &format!("{options}{language}"));
    let walk = host::walk(shader, stripped);
    // glslang's debug info for a cycle of pointers is invalid, so no device may be given it.
    if build == Build::Debug {
        case.include("executed", &glsl::compile(&source, Build::Plain), options);
        case.run("executed::entry_points::COMPUTE", &walk);
    } else {
        case.run(COMPUTE, &walk);
    }
}
