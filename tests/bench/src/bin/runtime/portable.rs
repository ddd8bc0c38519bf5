//! The rewrite for wgpu, with our reading of the module, against naga's parse of the same module.

use std::borrow::Cow;
use std::hint::black_box;

use spirv_reflect_bench::corpus::{self, Shader};
use spirv_reflect_bench::timing::race_over;
use spirv_reflect_core::model::Module;

/// Whether the module had to change. `None` if it is refused.
fn rewrite(shader: &Shader) -> Option<bool> {
    let module = Module::from_words(&shader.words).ok()?;
    Some(matches!(black_box(module.portable_words().ok()?), Cow::Owned(_)))
}

fn parse(shader: &Shader) -> bool {
    let options =
        naga::front::spv::Options { adjust_coordinate_space: false, ..Default::default() };
    let frontend = || naga::front::spv::Frontend::new(shader.words.iter().copied(), &options);
    std::panic::catch_unwind(|| black_box(frontend().parse()).is_ok()).unwrap_or(false)
}

pub fn run() {
    let mut shaders = corpus::load(&["spirv"], "spv");
    shaders.retain(parse);
    println!("| Modules that naga parses | Files | naga | Ours | Ratio |");
    println!("|{}", " --- |".repeat(5));
    for (name, changed) in [("Borrowed", false), ("Rewritten", true)] {
        let chosen: Vec<_> = shaders.iter().filter(|it| rewrite(it) == Some(changed)).collect();
        let [theirs, ours] =
            race_over(&chosen, [&mut |it| _ = parse(it), &mut |it| _ = rewrite(it)]);
        let (files, ratio) = (chosen.len(), theirs.div_duration_f64(ours));
        println!("| {name} | {files} | {theirs:.2?} | {ours:.2?} | {ratio:.1}x |");
    }
}
