//! What no peer does.

use std::hint::black_box;

use spirv_reflect::link::Unit;
use spirv_reflect::{Module, Program, Source, relink};
use spirv_reflect_bench::corpus::{self, Shader};
use spirv_reflect_bench::timing::{mean, race_over, time};
use spirv_reflect_tests::costly;

pub fn costly() {
    println!("| Module | Size | Outcome | Time |\n| --- | --- | --- | --- |");
    for (name, generate) in costly::ALL {
        let words = generate();
        let outcome = if Module::from_words(&words).is_ok() { "read" } else { "refused" };
        let (megabytes, time) =
            (size_of_val(&words[..]) as f64 / 1e6, time(|| Module::from_words(&words)));
        println!("| {name} | {megabytes:.2} MB | {outcome} | {time:.2?} |");
    }
}

fn read(shader: &Shader) -> Module {
    Module::from_bytes(shader.bytes()).unwrap()
}

pub fn dxil() {
    let shaders = corpus::load(&["dxil"], "dxil");
    let largest = shaders.iter().max_by_key(|shader| shader.words.len()).unwrap();
    println!("| DXIL | Read |\n| --- | --- |");
    println!("| Mean of {} files | {:.2?} |", shaders.len(), mean(&shaders, read));
    println!("| {} | {:.2?} |", largest.label(), time(|| read(largest)));
}

fn link(stages: &[Module]) -> bool {
    Program::link(&Vec::from_iter(stages.iter().map(|module| Source { name: "", module })), &[])
        .is_ok()
}

/// Judges a module as a new build of itself.
fn reload(module: &Module) -> bool {
    let sources = &[Source { name: "", module }];
    relink(&[Unit { sources, pipeline: false, settings: &[] }], &[], 0, sources).is_ok()
}

/// What can follow reading, each also in reads of the same modules.
pub fn steps() {
    let (ordinary, large) = (corpus::ordinary(), corpus::large());
    println!("| Modules | Read | Check | Requirements | Layout | Link | Reload |");
    println!("|{}", " --- |".repeat(7));
    let row = |label: String, shaders: &[Shader]| {
        let items = Vec::from_iter(shaders.iter().map(|shader| (shader, read(shader))));
        let [once, steps @ ..] = race_over(
            &items,
            [
                &mut |(shader, _)| drop(black_box(read(shader))),
                &mut |(_, module)| drop(black_box(module.check())),
                &mut |(_, module)| drop(black_box(module.requirements())),
                &mut |(_, module)| drop(black_box(module.layout())),
                &mut |(_, module)| _ = black_box(link(std::slice::from_ref(module))),
                &mut |(_, module)| _ = black_box(reload(module)),
            ],
        )
        .map(|sum| sum / items.len() as u32);
        let steps = steps.map(|time| format!("{time:.2?} ({:.1})", time.div_duration_f64(once)));
        println!("| {label} | {once:.2?} | {} |", steps.join(" | "));
    };
    row(format!("Mean of {}", ordinary.len()), &ordinary);
    large.chunks(1).for_each(|shader| row(shader[0].label(), shader));

    let pairs = ordinary.iter().filter_map(|vertex| {
        let fragment = format!("{}.frag.spv", vertex.path.to_str()?.strip_suffix(".vert.spv")?);
        Some([read(vertex), Module::from_path(fragment).ok()?]).filter(|pair| link(pair))
    });
    let pairs = Vec::from_iter(pairs);
    let time = mean(&pairs, |pair| link(pair));
    println!("\nLinking a vertex and a fragment shader, mean of {} pairs: {time:.2?}", pairs.len());
}
