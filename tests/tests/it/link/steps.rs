//! The step of a device address, against what each source means.

use spirv_reflect::shape::{Shape, Step};
use spirv_reflect_tests::tools;

use crate::link::support::*;

/// The step of the only address in a shader's blocks.
fn step(shader: &Shader) -> Step {
    let shapes = shader.module.blocks().unwrap().shapes;
    let mut steps = shapes.iter().filter_map(|(_, shape)| match *shape {
        Shape::Address { step, .. } => Some(step),
        _ => None,
    });
    let step = steps.next().expect("an address");
    assert_eq!(steps.next(), None);
    step
}

/// A shader in which `p` is a reference to a `Spark`, `i` is a `uint` and `wide` a `uint64_t`.
fn sparks(name: &str, layout: &str, members: &str, code: &str) -> Shader {
    let source = format!(
        "#extension GL_EXT_buffer_reference2 : require
        #extension GL_EXT_buffer_reference_uvec2 : require
        #extension GL_EXT_scalar_block_layout : require
        #extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
        struct Inner {{ vec4 place; float heat; }};
        layout(buffer_reference, {layout}) buffer Spark {{ {members} }};
        layout(push_constant) uniform Job {{ Spark p; uint64_t wide; uint i; }};
        layout(constant_id = 0) const uint K = 3;
        Spark at(uint64_t base, uint index) {{ return Spark(base + index * 32); }}
        void main() {{ {code} }}"
    );
    glsl(name, &source)
}

/// The steps of a plain, an optimised, a strength-reduced and a stripped build.
fn steps_of_builds(shader: &Shader) -> [Step; 4] {
    let code = spirv_reflect::bytemuck::cast_slice(shader.module.words());
    [&[][..], &["-O"], &["-O", "--strength-reduction"], &["-Os", "--strip-debug"]].map(|passes| {
        let args = [passes, &["--skip-validation"]].concat();
        step(&Shader::new(&shader.name, &tools::optimize(code, &args).unwrap()))
    })
}

const TWENTY: &str = "vec4 place; float heat;";

#[test]
fn an_indexed_reference_steps_by_its_aligned_size() {
    assert_eq!(step(&fixture("macro/reference-index.spv")), Step::Bytes(32));
}

/// GL_EXT_buffer_reference2 defines the step as the size, rounded up to `buffer_reference_align`,
/// whose default is 16.
#[test]
#[ignore = "needs glslang and spirv-opt"]
fn every_build_of_glsl_gives_the_sources_step() {
    let cases = [
        ("std430", TWENTY, "p[i].heat = 1;", 32),
        ("std430", TWENTY, "p[int(i) - 2].heat = 1;", 32),
        ("std430", TWENTY, "p[i * 2].heat = 1;", 32),
        ("std430", TWENTY, "(p + wide * 2).place.x = 1; p.place = vec4(0);", 32),
        ("std430", TWENTY, "(p - i).heat = p[-1].heat;", 32),
        ("std430", TWENTY, "p[K].heat = 1;", 32),
        ("std430", TWENTY, "p[4].place = vec4(1);", 32),
        ("std430", TWENTY, "p[1].heat = 1;", 32),
        (
            "std430",
            "float heat;",
            "Spark q = p; for (uint k = 0; k < i; k++) { q.heat = 1; q += 1; }",
            16,
        ),
        ("scalar, buffer_reference_align = 4", TWENTY, "p[i].heat = 1;", 20),
        ("scalar, buffer_reference_align = 4", TWENTY, "p[8].heat = 1;", 20),
        ("std430, buffer_reference_align = 8", TWENTY, "p[4].heat = 1;", 24),
        ("std430, buffer_reference_align = 64", TWENTY, "p[i].place = vec4(1);", 64),
        ("std430, buffer_reference_align = 64", TWENTY, "p[3].place = vec4(1);", 64),
        ("std430, buffer_reference_align = 4", "Inner inner;", "p[i].inner.heat = 1;", 32),
        // By hand.
        ("std430", TWENTY, "Spark(wide + 4 + uint64_t(i) * 80).heat = p.heat;", 80),
        ("std430", TWENTY, "Spark(uint64_t(p) + uint64_t(i) * 80).heat = 1;", 80),
        ("std430", "vec3 place;", "uint64_t a = uint64_t(p); Spark(a + i * 12).place.x = 1;", 12),
    ];
    for (layout, members, code, bytes) in cases {
        let shader = sparks("a.comp", layout, members, code);
        assert_eq!(steps_of_builds(&shader), [Step::Bytes(bytes); 4], "{layout}: {code}");
    }
    // Optimised, this is also a step of 96 by hand.
    let third = sparks("a.comp", "std430", TWENTY, "(p + uint64_t(i) * 3).heat = 1;");
    let [plain, optimised, ..] = steps_of_builds(&third);
    assert_eq!((plain, optimised), (Step::Bytes(32), Step::Open { multiple_of: 96 }));
    // Optimised, these two are the same code: `heat` does not show the alignment.
    for (layout, code, bytes) in [
        ("std430", "(p + uint64_t(i) * 2).heat = 1;", 32),
        ("std430, buffer_reference_align = 64", "p[i].heat = 1;", 64),
    ] {
        let open = Step::Open { multiple_of: 64 };
        let steps = steps_of_builds(&sparks("a.comp", layout, TWENTY, code));
        assert_eq!(steps, [Step::Bytes(bytes), open, open, open], "{code}");
    }
    let still = sparks("a.comp", "std430", TWENTY, "if (uint64_t(p) != 0) p.heat = 1;");
    assert_eq!(steps_of_builds(&still), [Step::Unused; 4]);
}

#[test]
#[ignore = "needs glslang"]
fn code_that_does_not_settle_the_step_leaves_it_open() {
    let cases = [
        // Steps of 32 and of 64 compile alike.
        "p[2].heat = 1;",
        "Spark(uint64_t(p) + wide).heat = 1;",
        "Spark(uvec2(p) + uvec2(i * 32, 0)).heat = 1;",
        "at(uint64_t(p), i).heat = 1;",
        "p[i].heat = Spark(uint64_t(p) + uint64_t(i) * 48).heat;",
        "Spark(uint64_t(p) + uint64_t(i) * 16).heat = 1;",
    ];
    for code in cases {
        let step = step(&sparks("a.comp", "std430", TWENTY, code));
        assert!(matches!(step, Step::Open { .. }), "{code}: {step:?}");
    }
    // The size of `Inner` counts its padding, so this is five steps of 32, not eight of 20.
    let layout = "std430, buffer_reference_align = 4";
    let nested = sparks("a.comp", layout, "Inner inner;", "Inner x = p[5].inner; p.inner = x;");
    assert!(matches!(step(&nested), Step::Open { .. }));
}

#[test]
#[ignore = "needs slangc"]
fn slang_steps_by_its_stride_unless_the_code_says_otherwise() {
    let slang = |code: &str| {
        let source = format!(
            "struct Spark {{ float4 place; float heat; }}; struct Job {{ Spark* p; uint i; }};
            [vk::push_constant] ConstantBuffer<Job> job;
            [shader(\"compute\")] [numthreads(1, 1, 1)] void main() {{ {code} }}"
        );
        step(&Shader::new("a.spv", &tools::slangc("spirv", &source, &[])))
    };
    let by_hand = "((Spark*)((uint64_t)job.p + (uint64_t)job.i * 32))->heat = 1;";
    assert_eq!(slang("job.p[job.i].heat = 1;"), Step::Bytes(20));
    assert_eq!(slang(by_hand), Step::Bytes(32));
    assert!(matches!(slang(&format!("job.p[job.i].heat = 2; {by_hand}")), Step::Open { .. }));
}

#[test]
#[ignore = "needs glslang"]
fn reload_refuses_a_step_that_the_host_was_not_built_for() {
    let build = |align: u32, code: &str| {
        sparks("a.comp", &format!("std430, buffer_reference_align = {align}"), TWENTY, code)
    };
    let (still, narrow, wide) =
        (build(16, "p.heat = 1;"), build(16, "p[i].heat = 1;"), build(64, "p[i].heat = 1;"));
    let open = build(16, "p[2].heat = 1;");
    for (old, new) in [(&narrow, &wide), (&still, &narrow), (&still, &open), (&narrow, &open)] {
        let differences = reload(&[old], &[], &[new]).unwrap_err();
        assert!(differences[0].contains("Job.p"), "{differences:?}");
    }
    assert!(reload(&[&narrow], &[], &[&still]).is_ok());
    // The host's word for an open step holds for as long as the distance is the same.
    assert!(reload(&[&open], &[], &[&build(16, "p[2].heat = 2;")]).is_ok());
    assert!(reload(&[&open], &[], &[&build(64, "p[2].heat = 2;")]).is_err());
    assert!(reload(&[&open], &[], &[&build(64, "p[1].place = vec4(2);")]).is_err());
    assert!(reload(&[&narrow], &[], &[&build(16, "p[i + 1].heat = 2;")]).is_ok());
}

/// glslang loads a member that is an address with an alignment of 8, whatever its block declares.
#[test]
#[ignore = "needs glslang"]
fn the_load_of_an_address_tells_nothing_of_the_step() {
    let source = "#extension GL_EXT_buffer_reference2 : require
        layout(buffer_reference) buffer Leaf { float heat; };
        layout(buffer_reference) buffer Twig { Leaf leaf; };
        layout(push_constant) uniform Job { Twig twigs; };
        void main() { twigs[1].leaf.heat = 1; }";
    let shapes = glsl("a.comp", source).module.blocks().unwrap().shapes;
    let steps = shapes.iter().filter_map(|(_, shape)| match *shape {
        Shape::Address { step, .. } if step != Step::Unused => Some(step),
        _ => None,
    });
    assert_eq!(steps.collect::<Vec<_>>(), [Step::Open { multiple_of: 16 }]);
}

/// Each address that only a cast leads to: its pointee, and its step.
fn casts(shader: &Shader) -> Vec<(String, Step)> {
    let group = alone(shader, &[]).unwrap();
    let address = |&block| match group.shapes[block] {
        Shape::Address { pointee, step } => (spell(&group, pointee.unwrap()), step),
        ref other => panic!("{other:?}"),
    };
    group.members[0].unbound_blocks.iter().map(address).collect()
}

/// A shader whose blocks hold only integers.
fn casting(members: &str, code: &str) -> Shader {
    let source = format!(
        "#extension GL_EXT_buffer_reference2 : require
        #extension GL_EXT_buffer_reference_uvec2 : require
        #extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
        layout(buffer_reference) buffer Spark {{ {members} }};
        layout(push_constant) uniform Job {{ uint64_t base; uvec2 halves; uint i; }};
        void main() {{ {code} }}"
    );
    glsl("a.comp", &source)
}

const SPARK: &str = "Spark { place@0: vec4, heat@16: float }";

#[test]
#[ignore = "needs glslang"]
fn a_pointee_that_only_a_cast_leads_to_has_a_shape_and_a_step() {
    for (code, step) in [
        ("Spark(base).heat = 1;", Step::Unused),
        ("Spark(halves).heat = 1;", Step::Unused),
        ("Spark(base + 64 + i * 4).heat = 1;", Step::Unused),
        ("Spark(base)[i].heat = 1;", Step::Bytes(32)),
        ("Spark(base + 16 + uint64_t(i) * 48).heat = 1;", Step::Bytes(48)),
        ("Spark(base + i * 64).heat = 1;", Step::Open { multiple_of: 64 }),
    ] {
        assert_eq!(casts(&casting(TWENTY, code)), [(SPARK.to_owned(), step)], "{code}");
    }
    // A block leads to this one already.
    assert_eq!(casts(&sparks("a.comp", "std430", TWENTY, "Spark(wide).heat = p.heat;")), []);
}

#[test]
#[ignore = "needs DXC and slangc"]
fn slang_has_such_pointees_too_and_one_without_a_layout_is_left_out() {
    let source = |code: &str| {
        format!(
            "struct Spark {{ float4 place; float heat; }}; struct Job {{ uint64_t base; uint i; }};
            [[vk::push_constant]] ConstantBuffer<Job> job; RWStructuredBuffer<float> heats;
            [shader(\"compute\")] [numthreads(1, 1, 1)]
            void main() {{ Spark spark = {code}; heats[0] = spark.heat; }}"
        )
    };
    let hlsl = source("vk::RawBufferLoad<Spark>(job.base + job.i * 32)");
    let hlsl = Shader::new("a.spv", &tools::dxc("cs_6_0", &hlsl, &["-spirv", "-Vd"]));
    // This DXC writes no offsets for the struct, which its own validator refuses.
    assert_eq!(casts(&hlsl), []);
    let slang = tools::slangc("spirv", &source("((Spark*)job.base)[job.i]"), &[]);
    assert_eq!(casts(&Shader::new("a.spv", &slang)), [(SPARK.to_owned(), Step::Bytes(20))]);
}

#[test]
#[ignore = "needs glslang"]
fn reload_compares_what_a_cast_leads_to() {
    let old = casting(TWENTY, "Spark(base).heat = 1;");
    assert!(reload(&[&old], &[], &[&casting(TWENTY, "Spark(base).heat = 2;")]).is_ok());
    let moved = casting("float heat; vec4 place;", "Spark(base).heat = 1;");
    let differences = reload(&[&old], &[], &[&moved]).unwrap_err();
    assert!(differences.concat().contains("Spark.heat moved from 16 to 0"), "{differences:?}");
    assert!(reload(&[&old], &[], &[&casting(TWENTY, "Spark(base)[i].heat = 1;")]).is_err());
    assert!(reload(&[&casting(TWENTY, "")], &[], &[&old]).is_err());
}
