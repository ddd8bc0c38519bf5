//! What no peer does.

use std::hint::black_box;
use std::time::Duration;

use spirv_reflect::{BlockLayout, Module, Program, Source, bytemuck};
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

pub fn growth() {
    println!("| Size | Read | Check |\n| --- | --- | --- |");
    for kilobytes in [200, 2_000, 20_000] {
        let words = costly::ordinary(kilobytes);
        let module = Module::from_words(&words).unwrap();
        let (read, check) = (time(|| Module::from_words(&words)), time(|| module.check()));
        println!("| {:.1} MB | {read:.2?} | {check:.2?} |", size_of_val(&words[..]) as f64 / 1e6);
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

/// What can follow reading.
pub fn steps() {
    let (ordinary, large) = (corpus::ordinary(), corpus::large());
    println!("| Modules | Read | Check | Requirements | Layout | Link |\n|{}", " --- |".repeat(6));
    let row = |label: String, shaders: &[Shader]| {
        let modules = Vec::from_iter(shaders.iter().map(read));
        let times = [
            mean(shaders, read),
            mean(&modules, Module::check),
            mean(&modules, Module::requirements),
            mean(&modules, Module::layout),
            mean(&modules, |module| link(std::slice::from_ref(module))),
        ];
        println!("| {label} | {} |", times.map(|time| format!("{time:.2?}")).join(" | "));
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

pub fn writes() {
    const REPEATS: u32 = 1_000;
    let repeat = |work: &mut dyn FnMut()| (0..REPEATS).for_each(|_| work());
    let row = |name: &str, [ours, copy]: [Duration; 2]| {
        let [ours, copy] = [ours, copy].map(|all| all.as_secs_f64() * 1e9 / f64::from(REPEATS));
        println!("| {name} | {ours:.1} ns | {copy:.1} ns |");
    };
    println!("| Data | Typed write | `copy_from_slice` |\n| --- | --- | --- |");

    // Both write the same buffer, since its alignment matters more than either.
    let target = std::cell::RefCell::new(vec![0_u8; 1 << 17]);
    let (block, value) = (BlockLayout::<[f32; 64]>::new(256, 0), [1.0_f32; 64]);
    let typed =
        &mut || block.write(black_box(&mut target.borrow_mut()[..]), black_box(&value)).unwrap();
    let copy = &mut || {
        black_box(&mut target.borrow_mut()[..])[..256]
            .copy_from_slice(bytemuck::bytes_of(black_box(&value)))
    };
    row(
        "A struct of 256 bytes",
        race_over(&[()], [&mut |()| repeat(typed), &mut |()| repeat(copy)]),
    );

    let (buffer, elements) =
        (BlockLayout::<[u32; 4], [f32; 4]>::new(16, 16), vec![[1.0_f32; 4]; 4096]);
    let typed = &mut || {
        buffer
            .write_elements(black_box(&mut target.borrow_mut()[..]), 0, black_box(&elements))
            .unwrap()
    };
    let copy = &mut || {
        let bytes: &[u8] = bytemuck::cast_slice(black_box(&elements));
        black_box(&mut target.borrow_mut()[..])[16..][..bytes.len()].copy_from_slice(bytes);
    };
    row("A slice of 64 KB", race_over(&[()], [&mut |()| repeat(typed), &mut |()| repeat(copy)]));
}
