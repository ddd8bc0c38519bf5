//! Includes every pipeline of the corpus's `vulkan-examples` in a crate, which then creates them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use spirv_reflect::{Module, Program, Source};
use spirv_reflect_tests::files;
use spirv_reflect_tests::scratch::Scratch;

use super::create::INVALID_CODE;

/// A pair, the middle stages of another name that it runs with, and whether it also runs alone.
const BORROWED_STAGES: &[(&str, &str, bool)] = &[
    ("displacement/base", "displacement", false),
    ("viewportarray/scene", "multiview", false),
    ("geometryshader/base", "normaldebug", true),
    ("tessellation/base", "passthrough", true),
    ("tessellation/base", "pntriangles", true),
];

/// The files `STEM.STAGE.spv` that exist.
fn stages(stem: &Path, stages: &[&str]) -> Vec<PathBuf> {
    let path = |stage| PathBuf::from(format!("{}.{stage}.spv", stem.display()));
    stages.iter().map(path).filter(|path| path.exists()).collect()
}

/// The files of each pipeline.
fn pipelines(root: &Path) -> Vec<Vec<PathBuf>> {
    let mut found: Vec<_> = files::find(root, ".comp.spv").into_iter().map(|it| vec![it]).collect();
    for fragment in files::find(root, ".frag.spv") {
        let stem = fragment.with_extension("").with_extension("");
        let first = stages(&stem, &["vert", "task", "mesh"]);
        if first.is_empty() {
            continue;
        }
        let borrowed: Vec<_> = BORROWED_STAGES.iter().filter(|it| stem.ends_with(it.0)).collect();
        let mut middles: Vec<_> = borrowed.iter().map(|it| stem.with_file_name(it.1)).collect();
        if borrowed.iter().all(|it| it.2) {
            middles.push(stem);
        }
        for middle in middles {
            let middle = stages(&middle, &["tesc", "tese", "geom"]);
            found.push([first.clone(), middle, vec![fragment.clone()]].concat());
        }
    }
    // A folder holds one ray-tracing pipeline.
    for start in files::find(root, ".rgen.spv") {
        let stages =
            [".rgen.spv", ".rmiss.spv", ".rint.spv", ".rahit.spv", ".rchit.spv", ".rcall.spv"];
        found.push(stages.map(|stage| files::find(start.parent().unwrap(), stage)).concat());
    }
    found
}

/// The statement that includes and creates one pipeline. Linking here tells only which items the
/// macro will emit.
fn statement(root: &Path, paths: &[PathBuf]) -> String {
    let names: Vec<_> =
        paths.iter().map(|it| it.strip_prefix(root).unwrap().to_str().unwrap()).collect();
    let modules: Vec<_> =
        paths.iter().map(|it| Module::from_bytes(&files::read(it)).unwrap()).collect();
    let sources: Vec<_> =
        names.iter().zip(&modules).map(|(name, module)| Source { name, module }).collect();
    let program = Program::link(&sources, &[]).unwrap_or_else(|error| panic!("{names:?}: {error}"));

    let entries = program.entries.iter().map(|entry| {
        let mut name =
            if entry.name == "main" { entry.stage.to_string() } else { entry.name.clone() };
        if program.entries.iter().filter(|other| other.stage == entry.stage).count() > 1 {
            let file = paths[entry.source].file_name().unwrap().to_str().unwrap();
            name = format!("{name} {}", file.split('.').next().unwrap());
        }
        format!("shaders::entry_points::{}", name.to_uppercase().replace(' ', "_"))
    });
    let entries = entries.collect::<Vec<_>>().join(", ");
    let has_inputs = program.entries.iter().any(|entry| !entry.vertex_inputs.is_empty());
    let buffers = if has_inputs { "shaders::vertex::BUFFERS" } else { "&[]" };
    let constants = match program.open_constants.len() {
        0 => "Default::default()",
        _ => "spirv_reflect::ash::SpecializationInfo::new(&shaders::Specialization::default())",
    };
    format!(
        r#"    report({:?}, || {{
        spirv_reflect::include_shader!(mod shaders = {paths:?});
        create::Case {{
            entries: vec![{entries}],
            layout: shaders::LAYOUT,
            buffers: {buffers},
            constants: {constants},
            requirements: shaders::REQUIREMENTS,
        }}
    }});
"#,
        names.join(" ")
    )
}

/// The corpus's own verdict on a module.
fn is_valid(module: &Path) -> bool {
    let answer = files::read(&module.with_extension("spv.json"));
    serde_json::from_slice::<serde_json::Value>(&answer).unwrap()["valid"] != false
}

#[test]
#[ignore = "needs a Vulkan device and the corpus"]
fn every_supported_pipeline_of_the_corpus_is_created_without_a_message() {
    let root = files::corpus().join("spirv/vulkan-examples");
    let pipelines = pipelines(&root);
    let statements: String = pipelines.iter().map(|paths| statement(&root, paths)).collect();
    let main = format!(
        r#"mod create;

fn main() {{
    let gpu = spirv_reflect_examples::Gpu::validated().unwrap();
    let report = |name: &str, case: fn() -> create::Case| println!("{{name}}\t{{}}", case().verdict(&gpu));
{statements}}}
"#
    );
    let scratch = Scratch::new("pipelines")
        .feature("ash")
        .dependency(r#"ash = { version = "0.38", default-features = false }"#)
        .member("spirv-reflect-examples", "examples");
    scratch.write("src/create.rs", include_str!("create.rs")).write("src/main.rs", main);
    let output = scratch.cargo(&["run"]).clean();

    let (mut counts, mut failures) = (BTreeMap::<_, usize>::new(), Vec::new());
    for line in output.lines() {
        match line.split_once('\t') {
            Some((names, INVALID_CODE)) if names.split(' ').all(|it| is_valid(&root.join(it))) => {
                failures.push(line)
            }
            Some((_, verdict)) if !verdict.starts_with("failed") => {
                *counts.entry(verdict).or_default() += 1
            }
            _ => failures.push(line),
        }
    }
    println!("{} pipelines: {counts:#?}", pipelines.len());
    let traced = Vec::from_iter(output.lines().filter(|line| line.contains(".rgen.spv")));
    let created = traced.iter().filter(|line| line.ends_with("\tcreated")).count();
    println!("{} of them trace rays, of which {created} were created", traced.len());
    assert!(created * 10 > traced.len() * 8, "{traced:#?}");
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
    assert_eq!(counts.values().sum::<usize>(), pipelines.len());
    let created = counts.get("created").copied().unwrap_or(0);
    assert!(created * 10 > pipelines.len() * 9, "only {created} pipelines were created");
}
