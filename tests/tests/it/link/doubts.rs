//! A reload knows what the host was built with, and accepts only what is shown to fit.

use spirv_reflect::link::{ConstantKey, Setting, Unit};
use spirv_reflect::{BindingFact, Language, Value, relink};
use spirv_reflect_tests::{files, tools};

use crate::link::support::*;

#[track_caller]
fn assert_fits(old: &Shader, settings: &[Setting], new: &Shader) {
    if let Err(differences) = reload(&[old], settings, &[new]) {
        panic!("{differences:#?}");
    }
}

/// Checks that there is one difference, and that it starts with `start`.
#[track_caller]
fn assert_differs(old: &[&Shader], settings: &[Setting], new: &[&Shader], start: &str) {
    let differences = reload(old, settings, new).map(drop).expect_err("a difference");
    assert!(matches!(&differences[..], [only] if only.starts_with(start)), "{differences:#?}");
}

/// A shader whose code differs for each `edit`, where `@` is `layout`.
fn edited(name: &str, declarations: &str, edit: u32) -> Shader {
    let declarations = declarations.replace('@', "layout");
    glsl(name, &format!("{declarations}\nvoid main() {{ int edit = {edit}; }}"))
}

fn hlsl(profile: &str, source: &str, args: &[&str]) -> Shader {
    Shader::new("a.hlsl", &tools::dxc(profile, source, args))
}

#[test]
#[ignore = "needs glslang"]
fn arrays_are_held_to_the_count_that_the_host_gave() {
    let maps = |len: &str, more: &str| {
        let source = format!(
            "#extension GL_EXT_nonuniform_qualifier : require
             layout(binding = 0) uniform sampler2D maps[{len}]; {more}
             layout(location = 0) flat in int i; layout(location = 0) out vec4 o;
             void main() {{ o = texture(maps[i], vec2(0)); }}"
        );
        glsl("a.frag", &source)
    };
    let (old, four) = (maps("", ""), [Setting::Binding(slot(0, 0), BindingFact::Count(4))]);
    let more = maps("", "layout(binding = 0) uniform sampler2D more[16];");
    assert_fits(&old, &four, &old);
    assert_fits(&old, &four, &maps("2", ""));
    assert_differs(&[&old], &four, &[&maps("5", "")], "maps changed its count from 4 to 5");
    assert_differs(&[&old], &four, &[&more], "`count` must be at least 16");
    assert_differs(&[&old], &[], &[&more], "maps changed its count from at least 0 to at least 16");
}

#[test]
#[ignore = "needs glslang"]
fn a_dynamic_buffer_stays_a_buffer_of_its_kind() {
    let block =
        |kind, edit| edited("a.comp", &format!("@(binding = 0) {kind} B {{ int x; }} b;"), edit);
    let (old, dynamic) =
        (block("uniform", 0), [Setting::Binding(slot(0, 0), BindingFact::Dynamic)]);
    assert_fits(&old, &dynamic, &block("uniform", 1));
    let says = "b changed its kind from dynamic uniform buffer to dynamic storage buffer";
    assert_differs(&[&old], &dynamic, &[&block("buffer", 1)], says);
}

#[test]
#[ignore = "needs glslang and SPIRV-Tools"]
fn another_constant_does_not_get_the_value_of_an_old_one() {
    let sink = "@(binding = 0) buffer Sink { int values[LIGHTS]; };";
    let old = edited("a.comp", &format!("@(constant_id = 0) const int LIGHTS = 4; {sink}"), 0);
    let steps = format!("@(constant_id = 0) const int STEPS = 64; const int LIGHTS = 4; {sink}");
    let new = edited("a.comp", &steps, 0);
    let by_id = [Setting::Specialize(ConstantKey::Id(0), Value::Signed(4))];
    for settings in [&[][..], &by_id] {
        assert_differs(&[&old], settings, &[&new], "constant 0 was LIGHTS and is now STEPS");
        assert_differs(&[&old], settings, &[&new.stripped()], "LIGHTS could not be compared");
    }
    let open = |name| edited("a.comp", &format!("@(constant_id = 0) const int {name} = 4;"), 0);
    assert_differs(&[&open("A")], &[], &[&open("B")], "constant 0 was A and is now B");
}

#[test]
#[ignore = "needs glslang and SPIRV-Tools"]
fn without_names_only_what_cannot_have_swapped_fits() {
    let cases = [
        ("@(binding = 0) uniform U { float near; TYPE far; };", "float", "int", "U.near and U.far"),
        (
            "@(binding = 0) uniform sampler2D color; @(binding = 1) uniform TYPE bump;",
            "sampler2D",
            "sampler3D",
            "color and bump",
        ),
        (
            "@(location = 0) in vec3 at; @(location = 1) in TYPE normal;",
            "vec3",
            "vec4",
            "at and normal",
        ),
        (
            "@(constant_id = 0) const int A = 1; @(constant_id = 1) const TYPE B = 1;",
            "int",
            "uint",
            "A and B",
        ),
    ];
    for (source, alike, unlike, pair) in cases {
        let build = |ty, edit| edited("a.vert", &source.replace("TYPE", ty), edit);
        let (old, new) = (build(alike, 0), build(alike, 1).stripped());
        assert_differs(&[&old], &[], &[&new], &format!("{pair} could not be compared"));
        assert_fits(&old, &[], &old.stripped());
        assert_fits(&build(unlike, 0), &[], &build(unlike, 1).stripped());
        // A host without names goes by position, and that is shown to hold.
        assert_fits(&old.stripped(), &[], &new);
    }
}

#[test]
#[ignore = "needs glslang and SPIRV-Tools"]
fn an_earlier_stage_does_not_hide_what_a_later_one_swaps() {
    let block = |name, members, edit| {
        edited(name, &format!("@(binding = 0) uniform U {{ {members} }} u;"), edit)
    };
    let vertex = block("a.vert", "float a; float b;", 0);
    let old = [&vertex, &block("a.frag", "float x; float y;", 0)];
    assert!(reload(&old, &[], &[&vertex, &block("a.frag", "float x; float y;", 1)]).is_ok());
    let swapped = block("a.frag", "float y; float x;", 1);
    assert_eq!(
        reload(&old, &[], &[&vertex, &swapped]).unwrap_err(),
        ["U.y moved from 4 to 0", "U.x moved from 0 to 4"]
    );
    assert_differs(&old, &[], &[&vertex, &swapped.stripped()], "U.x and U.y could not be compared");
}

#[test]
#[ignore = "needs glslang and SPIRV-Tools"]
fn matrices_need_a_language() {
    for source in ["@(binding = 0) uniform U { mat4 view; };", "@(location = 0) in mat4 model;"] {
        let (old, new) = (edited("a.vert", source, 0), edited("a.vert", source, 1).stripped());
        assert_differs(&[&old], &[], &[&new], "the matrices of a.vert could not be compared");
        assert_fits(&old, &[Setting::Language(Language::Glsl)], &new);
    }
}

#[test]
#[ignore = "needs dxc"]
fn stripped_dxil_fits_only_with_the_same_code() {
    let build = |members, args: &[&str]| {
        let main = "float4 main() : SV_Target { return near / far; }";
        hlsl("ps_6_0", &format!("cbuffer Fog {{ {members} }}; {main}"), args)
    };
    let (kept, swapped) = ("float near; float far;", "float far; float near;");
    let strip = &["-Qstrip_reflect"];
    assert_fits(&build(kept, &[]), &[], &build(kept, strip));
    for old in [build(kept, &[]), build(kept, strip)] {
        let differences = reload(&[&old], &[], &[&build(swapped, strip)]).unwrap_err();
        let is_told = |text: &String| text.contains("compared: a stripped build has only its size");
        assert!(matches!(&differences[..], [only] if is_told(only)), "{differences:?}");
    }
}

#[test]
#[ignore = "needs dxc"]
fn raw_memory_is_no_block_and_a_root_signature_stays() {
    let build = |buffer, load, root| {
        let main = format!("float4 main() : SV_Target {{ return {load}; }}");
        hlsl("ps_6_0", &format!("{buffer} data; [RootSignature(\"{root}\")] {main}"), &[])
    };
    let raw = build("ByteAddressBuffer", "data.Load(0)", "SRV(t0)");
    let structured = build("StructuredBuffer<float4>", "data[0]", "SRV(t0)");
    assert_differs(&[&raw], &[], &[&structured], "data changed its type from ");
    assert_differs(&[&structured], &[], &[&raw], "data changed its type from float4[] to ");
    let table = build("ByteAddressBuffer", "data.Load(0)", "DescriptorTable(SRV(t0))");
    assert_differs(&[&raw], &[], &[&table], "the root signature changed");
}

#[test]
#[ignore = "needs glslang"]
fn each_shader_keeps_its_own_record() {
    let build = |name, ty| {
        let record = format!("layout(shaderRecordEXT) buffer Record {{ {ty} value; }};");
        glsl(name, &format!("{record} void main() {{ {ty} copy = value; }}"))
    };
    let (generation, miss) = (build("a.rgen", "float"), build("a.rmiss", "int"));
    let old = [&generation, &miss];
    assert!(reload(&old, &[], &old).is_ok());
    let differences = reload(&old, &[], &[&generation, &build("a.rmiss", "float")]).unwrap_err();
    let is_told = |text: &String| text.ends_with(".value changed its type from int to float");
    assert!(differences.iter().any(is_told), "{differences:?}");
    let without = [&generation, &declares("a.rmiss", "")];
    assert_differs(&without, &[], &[&generation, &build("a.rmiss", "float")], "the block ");
}

#[test]
#[ignore = "needs glslang"]
fn an_address_that_the_shader_starts_to_index_does_not_fit() {
    let build = |align, read| {
        let source = format!(
            "#extension GL_EXT_buffer_reference2 : require
             #extension GL_ARB_gpu_shader_int64 : require
             layout(buffer_reference, buffer_reference_align = {align}) buffer Spark {{ vec4 at; float age; }};
             layout(push_constant) uniform P {{ Spark sparks; }};
             void main() {{ uint64_t wide = uint64_t(sparks); {read}.age = 0.0; }}"
        );
        glsl("a.comp", &source)
    };
    let indexed = "sparks[gl_GlobalInvocationID.x]";
    assert_fits(&build(16, indexed), &[], &build(16, "sparks"));
    let says = "P.sparks changed its type from Spark*";
    assert_differs(&[&build(16, "sparks")], &[], &[&build(16, indexed)], says);
    assert_differs(&[&build(16, indexed)], &[], &[&build(64, indexed)], says);
    let says = "the shader now steps differently through P.sparks";
    assert_differs(&[&build(4, "sparks")], &[], &[&build(4, indexed)], says);
}

#[test]
#[ignore = "needs glslang"]
fn samplers_and_attachments_keep_their_use() {
    let sampled = |kind, coordinates| {
        let source = format!(
            "layout(binding = 0) uniform texture2D map; layout(binding = 1) uniform sampler{kind} s;
             layout(location = 0) out vec4 o;
             void main() {{ o = vec4(texture(sampler2D{kind}(map, s), {coordinates}(0))); }}"
        );
        glsl("a.frag", &source)
    };
    let differences = reload(&[&sampled("Shadow", "vec3")], &[], &[&sampled("", "vec2")]);
    let says = "s changed its use from depth comparison to sampling".to_owned();
    assert!(differences.unwrap_err().contains(&says));

    let input = |index| {
        let source =
            format!("@(input_attachment_index = {index}, binding = 0) uniform subpassInput a;");
        edited("a.frag", &source, 0)
    };
    let says = "a changed its input attachment index from 0 to 1";
    assert_differs(&[&input(0)], &[], &[&input(1)], says);
}

#[test]
#[ignore = "needs glslang"]
fn a_shared_set_is_as_any_member_describes_it() {
    let maps = |name, len: &str| {
        let source = format!(
            "#extension GL_EXT_nonuniform_qualifier : require
             layout(binding = 0) uniform sampler2D maps[{len}];
             layout(push_constant) uniform P {{ int i; }};
             void main() {{ textureLod(maps[i], vec2(0), 0); }}"
        );
        glsl(name, &source)
    };
    let (first, second) = (maps("a.comp", ""), maps("b.comp", ""));
    let four = [Setting::Binding(slot(0, 0), BindingFact::Count(4))];
    let units = [
        Unit { sources: &[first.source()], pipeline: false, settings: &four },
        Unit { sources: &[second.source()], pipeline: false, settings: &[] },
    ];
    let reload = |len| relink(&units, &[Setting::SharedSet(0)], 1, &[maps("b.comp", len).source()]);
    assert!(reload("").is_ok() && reload("4").is_ok());
    assert!(reload("5").unwrap_err().to_string().ends_with("maps changed its count from 4 to 5"));
}

#[test]
#[ignore = "needs the corpus"]
fn real_shaders_and_pipelines_take_an_edit_of_their_code() {
    // Repeating the first capability changes the instructions, and nothing that the host sees.
    let edited = |shader: &Shader| {
        let words = shader.module.words();
        built(&shader.name, &[&words[..7], &words[5..]].concat())
    };
    let paths = files::find(&files::corpus(), ".spv");
    let stem = |path: &std::path::Path| path.with_extension("").with_extension("");
    let (mut pipelines, mut refused) = (0, Vec::new());
    for paths in paths.chunk_by(|a, b| stem(a) == stem(b)) {
        let old = Vec::from_iter(paths.iter().map(|path| file(path)));
        let new = Vec::from_iter(old.iter().map(edited));
        let (old, new) = (Vec::from_iter(&old), Vec::from_iter(&new));
        let alone = old.iter().zip(&new).filter(|(old, _)| alone(old, &[]).is_ok());
        let mut outcomes = Vec::from_iter(alone.map(|(old, new)| reload(&[old], &[], &[new])));
        if old.len() > 1 && pipeline(&old, &[]).is_ok() {
            pipelines += 1;
            outcomes.push(reload(&old, &[], &new));
        }
        let errors = outcomes.into_iter().filter_map(Result::err);
        refused.extend(errors.map(|error| format!("{}: {error:?}", paths[0].display())));
    }
    assert!(refused.is_empty() && pipelines > 100, "{pipelines} pipelines: {refused:#?}");
}
