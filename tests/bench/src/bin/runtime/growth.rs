//! Whether time follows size: each kind of input at one size, and at ten times that.

use std::fs;
use std::hint::black_box;
use std::time::Duration;

use spirv_reflect::by_name::Place;
use spirv_reflect::compile::{
    Compilers, Escaping, FileName, MemberComments, Options, Reader, Recipe, builds_of,
    prerequisites,
};
use spirv_reflect::link::{Setting, Unit};
use spirv_reflect::{Group, Language, Module, Program, Source, limits};
use spirv_reflect_bench::timing::time;
use spirv_reflect_tests::builder::Builder;
use spirv_reflect_tests::costly;

type Work = fn(usize) -> Duration;

const WORKS: [(&str, usize, Work); 12] = [
    ("Reading kilobytes of SPIR-V", 2_000, read),
    ("Checking them", 2_000, check),
    ("Linking a block's members", 1_500, link),
    ("Rewriting them for wgpu", 800, rewrite),
    ("Linking a group's members", 200, |count| group(count, 16, true)),
    ("WGSL constants", 100, |count| wgsl(count, "const N# = # + 1;")),
    ("WGSL overrides", 100, |count| wgsl(count, "override n# = #u;")),
    ("WGSL structs", 100, |count| wgsl(count, "struct S# { @size(32) a: f32 }")),
    ("HLSL entry points", 1_000, entry_points),
    ("Comments on members", 1_000, comments),
    ("Paths in a make rule", 1_000, make_rule),
    ("Digits in a member path", 10_000, member_path),
];

pub fn run() {
    println!("| Input | Count | Time | Ten times as many | Factor |\n|{}", " --- |".repeat(5));
    for (name, count, work) in WORKS {
        let (once, tenfold) = (work(count), work(10 * count));
        let factor = tenfold.div_duration_f64(once);
        println!("| {name} | {count} | {once:.2?} | {tenfold:.2?} | {factor:.1} |");
    }
    let width = limits::STRUCT_MEMBERS as usize;
    let refusal = group(limits::COMPARED_MEMBERS / width + 2, width, false);
    println!("\nRefusing a group that is past `COMPARED_MEMBERS`: {refusal:.2?}");
}

fn read(kilobytes: usize) -> Duration {
    let words = costly::ordinary(kilobytes as u32);
    time(|| Module::from_words(&words).unwrap())
}

fn check(kilobytes: usize) -> Duration {
    let module = Module::from_words(&costly::ordinary(kilobytes as u32)).unwrap();
    time(|| module.check())
}

/// A buffer whose members lie further apart than WGSL would put them.
fn wide_block(members: usize) -> Module {
    let mut module = Builder::new();
    let members = Vec::from_iter((0..members as u32).map(|index| (module.uint, 8 * index)));
    let block = module.block(&members);
    module.buffer(block, 0);
    Module::from_words(&module.finish_with_main(|_| {})).unwrap()
}

fn linked(module: &Module) -> Program {
    Program::link(&[Source { name: "", module }], &[]).unwrap()
}

fn link(members: usize) -> Duration {
    let module = wide_block(members);
    time(|| linked(&module))
}

fn rewrite(members: usize) -> Duration {
    let module = wide_block(members);
    time(|| assert_ne!(module.portable_words().unwrap(), module.words()))
}

fn group(members: usize, width: usize, fits: bool) -> Duration {
    let sources = &[Source { name: "", module: &wide_block(width) }];
    let units = vec![Unit { sources, pipeline: false, settings: &[] }; members];
    let link = || assert_eq!(Group::link(&units, &[Setting::SharedSet(0)]).is_ok(), fits);
    if fits {
        return time(link);
    }
    let start = std::time::Instant::now();
    link();
    start.elapsed()
}

/// `count` lines, each with its number in the place of `#`.
fn lines(count: usize, line: &str) -> String {
    (0..count).map(|index| line.replace('#', &index.to_string()) + "\n").collect()
}

fn with_source<T>(name: &str, text: &str, work: impl Fn(&Recipe) -> T) -> Duration {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    let (path, language) = (path.to_str().unwrap(), FileName::of(name).language.unwrap());
    time(|| work(&Recipe { path, language, entry: None, options: Options::DEFAULT }))
}

fn wgsl(count: usize, line: &str) -> Duration {
    let text = lines(count, line) + "@compute @workgroup_size(1) fn main() {}";
    let compilers = Compilers::from_environment();
    with_source("a.wgsl", &text, |&recipe| compilers.compile(&[recipe]).remove(0).unwrap())
}

fn entry_points(count: usize) -> Duration {
    with_source("a.hlsl", &lines(count, "[numthreads(1, 1, 1)] void run#() {}"), |recipe| {
        assert_eq!(builds_of(recipe, &[], &mut Reader::default()).len(), count)
    })
}

fn comments(count: usize) -> Duration {
    let text = format!("struct Wide {{\n{}}};", lines(count, "float member#; // Number #."));
    time(|| black_box(MemberComments::default()).add_source(&text, Language::Glsl))
}

fn make_rule(count: usize) -> Duration {
    let rule = format!("a.spv: {}", lines(count, r"/my\ shaders/#.glsl \"));
    time(|| assert_eq!(prerequisites(&rule, Escaping::Make).unwrap().len(), count))
}

fn member_path(digits: usize) -> Duration {
    let (program, path) = (linked(&wide_block(1)), format!("[{}]", "1".repeat(digits)));
    let block = Place::new(&program, program.resources[0].block.unwrap());
    time(|| block.at(&path).unwrap_err())
}
