//! Stages, entry points and targets.

use spirv_reflect::compile::{
    FileName, Options, Reader, Recipe, Target, Tool, builds_of, has_entry_point,
};
use spirv_reflect::model::Format;
use spirv_reflect::{Language, Stage};
use spirv_reflect_tests::tools;

use crate::sources::folder::{Folder, assert_has, module};

const DXIL: Options = Options { target: Some(Target::ShaderModel6(6)), ..Options::DEFAULT };

const MARKED: &str = r#"
// [shader("compute")] void commented_out() {}
float4 helper(float x) { return x; }
[shader("vertex")] float4 vs(float x : POSITION) : SV_Position { return helper(x); }
[shader("pixel")]
float4 ps() : SV_Target { return 1; }
"#;

fn ask<T>(name: &str, text: &str, target: Option<Target>, question: impl Fn(&Recipe) -> T) -> T {
    let folder = Folder::new(&[(name, text), ("marked.hlsli", MARKED)]);
    let (path, language) = (&*folder.text_path(name), FileName::of(name).language.unwrap());
    question(&Recipe {
        path,
        language,
        entry: None,
        options: Options { target, ..Options::DEFAULT },
    })
}

fn is_shader(name: &str, text: &str) -> bool {
    ask(name, text, None, |recipe| has_entry_point(recipe, &mut Reader::default()))
}

/// A build of the whole file is an empty name.
fn builds(text: &str, name: &str, target: Option<Target>, wanted: &[&str]) -> Vec<String> {
    ask(name, text, target, |recipe| builds_of(recipe, wanted, &mut Reader::default()))
        .into_iter()
        .map(Option::unwrap_or_default)
        .collect()
}

#[test]
fn entry_points_are_found_in_headers_and_after_conditional_braces() {
    let wrapper = "#define A 1\r#include \"marked.hlsli\"";
    assert!(is_shader("a.hlsl", wrapper) && is_shader("a.slang", wrapper));
    assert_eq!(builds(wrapper, "a.hlsl", None, &[]), ["vs", "ps"]);
    let braces =
        format!("void f() {{\n#ifdef A\nif (x) {{\n#else\nif (y) {{\n#endif\n}} }}{MARKED}");
    assert_eq!(builds(&braces, "a.hlsl", None, &[]), ["vs", "ps"]);
}

#[test]
fn file_names_tell_the_stem_the_stage_and_the_language() {
    for (path, stem, stage, language) in [
        ("dir.frag/a.vert", "a", Some(Stage::Vertex), Some(Language::Glsl)),
        ("a.b.rchit.glsl", "a.b", Some(Stage::ClosestHit), Some(Language::Glsl)),
        ("a.PS.HLSL", "a", Some(Stage::Fragment), Some(Language::Hlsl)),
        ("blur_cs.hlsl", "blur", Some(Stage::Compute), Some(Language::Hlsl)),
        ("skin_mesh.hlsl", "skin_mesh", None, Some(Language::Hlsl)),
        ("mesh.slang", "mesh", None, Some(Language::Slang)),
        ("common.h", "common.h", None, None),
    ] {
        assert_eq!(FileName::of(path), FileName { stem, stage, language });
    }
}

#[test]
fn headers_are_told_from_shaders() {
    assert!(is_shader("a.hlsl", MARKED));
    assert!(is_shader("a.glsl", "#pragma shader_stage(compute)"));
    assert!(is_shader("a.wgsl", "@ fragment fn f() {}"));
    assert!(!is_shader("a.slang", "/* [shader(\"pixel\")] */ float f() { return 1; }"));
    assert!(!is_shader("a.glsl", "float f() { return 1.0; }"));
    assert!(!is_shader("a.wgsl", "/* /* */ @vertex */ fn f() {}"));
}

#[test]
fn only_slangs_spirv_holds_several_stages() {
    let builds = |text, target, wanted| builds(text, "a.hlsl", target, wanted);
    assert_eq!(self::builds(MARKED, "a.slang", None, &[]), [""]);
    assert_eq!(builds(MARKED, None, &[]), ["vs", "ps"]);
    assert_eq!(builds(MARKED, DXIL.target, &[]), ["vs", "ps"]);
    assert_eq!(builds(MARKED, DXIL.target, &["ps", "elsewhere"]), ["ps"]);
    let kernels = "[numthreads(1, 1, 1)] void clear() {}\n[numthreads(8, 1, 1)] void sum() {}";
    assert_eq!(builds(kernels, None, &[]), ["clear", "sum"]);
    let by_macro =
        "#define THREADS(x) [numthreads(x, 1, 1)]\nvoid helper() {}\nTHREADS(8) void run() {}";
    assert_eq!(builds(by_macro, None, &[]), ["run"]);
}

#[test]
#[ignore = "needs the shader compilers"]
fn the_default_target_is_the_lowest_that_the_stage_allows() {
    let mesh = "#version 460\n#extension GL_EXT_mesh_shader : require\nlayout(triangles, max_vertices = 3, max_primitives = 1) out;\nvoid main() {}";
    let miss = "struct P { float x; };\n[shader(\"miss\")] void miss(inout P p) { p.x = 1; }";
    for (tool, name, source, stages, vulkan) in [
        (
            Tool::Glslc,
            "a.glsl",
            "#version 450\n#pragma shader_stage(fragment)\nvoid main() {}",
            &[Stage::Fragment][..],
            "1.1",
        ),
        (
            Tool::Glslang,
            "a.glsl",
            "#version 450\n#pragma shader_stage(fragment)\nvoid main() {}",
            &[Stage::Fragment],
            "1.1",
        ),
        (Tool::Glslc, "a.mesh.glsl", mesh, &[Stage::Mesh], "1.2"),
        (
            Tool::Glslc,
            "a.glsl",
            "#version 450\nlayout(local_size_x = 8) in;\nvoid main() {}",
            &[Stage::Compute],
            "1.1",
        ),
        (Tool::Glslang, "a.mesh", mesh, &[Stage::Mesh], "1.2"),
        (
            Tool::Glslc,
            "a.rgen",
            "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}",
            &[Stage::RayGeneration],
            "1.2",
        ),
        (Tool::Dxc, "a.hlsl", MARKED, &[Stage::Vertex, Stage::Fragment], "1.1"),
        (Tool::Slangc, "a.slang", MARKED, &[Stage::Vertex, Stage::Fragment], "1.1"),
        (
            Tool::Dxc,
            "a.ps.hlsl",
            "float4 main() : SV_Target { return 1; }",
            &[Stage::Fragment],
            "1.1",
        ),
        (
            Tool::Slangc,
            "a.ps.slang",
            "float4 main() : SV_Target { return 1; }",
            &[Stage::Fragment],
            "1.1",
        ),
        (Tool::Dxc, "a.hlsl", miss, &[Stage::Miss], "1.2"),
        (Tool::Slangc, "a.slang", miss, &[Stage::Miss], "1.2"),
    ] {
        let compiled = Folder::new(&[(name, source)]).with(tool).compile(name, Options::DEFAULT);
        let found: Vec<_> = module(&compiled).entry_points().map(|entry| entry.stage()).collect();
        assert_eq!(found, stages, "{tool} {name}");
        let validate = |version: &str| {
            tools::validate(&compiled.code, &["--target-env", &format!("vulkan{version}")])
        };
        assert_eq!(validate(vulkan), Ok(()), "{tool} {name}");
        assert!(validate(if vulkan == "1.2" { "1.1" } else { "1.0" }).is_err(), "{tool} {name}");
    }
}

#[test]
#[ignore = "needs the shader compilers"]
fn a_shader_model_gives_dxil() {
    let folder = Folder::new(&[("a.hlsl", MARKED), ("a.slang", MARKED), ("a.vert", "")]);
    for (name, language) in [("a.hlsl", Language::Hlsl), ("a.slang", Language::Slang)] {
        let recipe =
            Recipe { path: &folder.text_path(name), language, entry: Some("ps"), options: DXIL };
        let module = module(&folder.compilers.compile(&[recipe]).remove(0).unwrap());
        let entry = module.entry_points().next().unwrap();
        assert_eq!(
            (module.format(), entry.name(), entry.stage()),
            (Format::Dxil, "ps", Stage::Fragment)
        );
    }
    assert_has(&folder.refusal("a.vert", DXIL), &["only HLSL and Slang compile to DXIL"]);
}

#[test]
#[ignore = "needs the shader compilers"]
fn a_source_without_a_stage_is_asked_for_one() {
    let folder = Folder::new(&[
        ("a.glsl", "void main() {}"),
        ("a.hlsl", "float4 main() : SV_Target { return 1; }"),
    ]);
    assert_has(&folder.refusal("a.glsl", Options::DEFAULT), &["a.glsl", "#pragma shader_stage"]);
    assert_has(&folder.refusal("a.hlsl", Options::DEFAULT), &["a.hlsl", "[shader("]);
    let told =
        folder.compile("a.hlsl", Options { flags: &["-fshader-stage=frag"], ..Options::DEFAULT });
    assert_eq!(module(&told).entry_points().next().unwrap().stage(), Stage::Fragment);
}
