//! Shaders that each try one thing.

use std::borrow::Cow;

use spirv_reflect::wgpu::shader_module;
use spirv_reflect::{Module, bytemuck, include_shader, init};
use spirv_reflect_tests::{files, tools};

use super::translations::Translated;
use super::{Devices, Memory, Road, assert_faithful, assert_faithful_by, refusals, spirv, words};

include_shader!(mod strides = "fixtures/portable/wgpu-strides.spv");
include_shader!(mod majorness = "fixtures/portable/wgpu-majorness.spv");

const PRELUDE: &str = "#version 460
#extension GL_EXT_buffer_reference : enable
#extension GL_EXT_scalar_block_layout : enable
#extension GL_EXT_shader_atomic_float : enable
#extension GL_EXT_shader_atomic_int64 : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#define AT(n) layout(binding = n)
AT(0) buffer Out { uint pick; vec4 seen[8]; };
#define ANY(n) (pick % n)
";

pub(super) fn glsl(declarations: &str, statements: &str, environment: &str) -> Vec<u8> {
    let source = format!("{PRELUDE}{declarations}\nvoid main() {{ {statements} }}");
    tools::glslang("comp", &source, &["--target-env", environment])
}

/// Declarations and statements that need rewriting.
const REWRITTEN: &[(&str, &str)] = &[
    // Atomics of each type, in padded arrays and beside a row-major matrix.
    (
        "struct S { int low; uint high; float sum; uint64_t wide; mat2 m; };
         layout(std140, row_major) AT(1) buffer B { uint counts[3]; int least; S some[2]; S all[]; } b;",
        "seen[0].x = atomicAdd(b.counts[ANY(3)], 5); atomicMin(b.least, -7);
         atomicMin(b.some[1].low, -1); atomicMax(b.some[ANY(2)].high, 0xf0000000u);
         atomicAdd(b.all[2].sum, 1.0); atomicMax(b.all[ANY(3)].wide, 1ul << 62);
         atomicCompSwap(b.all[1].high, b.all[1].high, 9); atomicExchange(b.all[0].low, 4);
         seen[1].xy = b.all[1].m[1]; seen[2].x = b.all.length();",
    ),
    // Layouts that WGSL can say, with atomics that naga cannot follow.
    ("AT(1) buffer B { uvec4 lanes; } b;", "atomicAdd(b.lanes.y, 3);"),
    (
        "struct S { uint n; float x; }; AT(1) buffer B { S a; S c; } b;",
        "atomicAdd(b.a.n, 1); b.c = b.a;",
    ),
    // Values large enough for loops, between blocks, locals and parameters.
    (
        "struct S { mat3 m; float f[9]; };
         layout(row_major) AT(1) uniform U { S all[20]; float grid[9][40]; } u;
         layout(std140) AT(2) buffer B { S all[20]; float grid[2][9][40]; } b;
         float at(float grid[9][40]) { return grid[ANY(9)][ANY(40)]; }",
        "S all[20] = u.all; all[3].f[ANY(9)] = 1; b.all = all;
         b.grid[ANY(2)] = u.grid; seen[0].x = at(u.grid); seen[0].y = at(b.grid[1]);",
    ),
    // One struct in a block that stays, in one that is rewritten, and in a local.
    (
        "struct S { vec4 a; vec4 c[20]; }; AT(1) buffer K { S s; } kept;
         AT(2) buffer B { layout(offset = 32) S s; } b;",
        "S local = kept.s; local.c[ANY(20)].x = 2; b.s = local; kept.s.a = b.s.c[1];",
    ),
    // Blocks whose size is no multiple of 16, indexed up to their last word.
    (
        "layout(scalar) AT(1) uniform U { float a[7]; } u; AT(2) uniform V { float a[2]; float c; } v;",
        "for (int i = 0; i < 7; i++) seen[i].x = u.a[i]; seen[7].xy = vec2(v.a[ANY(2)], v.c);",
    ),
    (
        "layout(scalar) AT(1) uniform U { float16_t a[3]; } u;",
        "for (int i = 0; i < 3; i++) seen[i].x = float(u.a[i]);",
    ),
    (
        "layout(push_constant) uniform P { layout(offset = 8) vec2 a[3]; layout(row_major) mat3 m; } p;",
        "seen[0].xy = p.a[ANY(3)]; seen[1].xyz = p.m[ANY(3)]; seen[2].x = p.m[1][ANY(3)];",
    ),
    // A member in the last padding of an array of mixed scalars.
    (
        "struct S { double d; int64_t n; float f; float16_t h; };
         layout(scalar) AT(1) buffer B { S all[3]; float16_t after; } b;",
        "b.all[ANY(3)] = b.all[0]; b.all[2].h = b.after; b.after = b.all[1].h; b.all[1].d = 2;",
    ),
];

/// Declarations that WGSL would lay out alike.
const BORROWED: &[&str] = &[
    "AT(1) uniform U { mat4 a; mat3 c; vec3 d; float e; vec4 f[3]; } u;",
    "struct S { vec3 a; float c; mat2 d; }; AT(1) buffer B { uint n; S all[]; } b;",
    "layout(push_constant) uniform P { mat2 a; vec2 c; uint d; } p;",
];

#[test]
#[ignore = "needs glslang, SPIRV-Tools and a Vulkan device"]
fn wgpu_leaves_the_bytes_that_vulkan_does() {
    let devices = Devices::new();
    for (declarations, statements) in REWRITTEN {
        // The first has `BufferBlock`, and the second `OpCopyLogical`.
        for (seed, environment) in (0..).zip(["vulkan1.0", "vulkan1.3"]) {
            let code = glsl(declarations, statements, environment);
            let name = format!("{environment}: {declarations}");
            assert!(assert_faithful(&devices, &name, &code, seed) > 0, "{name}");
        }
    }
}

#[test]
#[ignore = "needs SPIRV-Tools and a Vulkan device"]
fn copies_of_memory_and_wide_indices_are_followed() {
    let body = "%local = OpVariable %to_local Function
        %first = OpAccessChain %to_array %b %zero
        %second = OpInBoundsAccessChain %to_array %b %one
        %alias = OpCopyObject %to_array %second
        OpCopyMemory %local %first
        OpCopyMemory %first %alias
        OpCopyMemory %second %local
        %to_noise = OpAccessChain %to_uint %b %zero %one
        %noise = OpLoad %uint %to_noise
        %bit = OpBitwiseAnd %uint %noise %one
        %wide = OpSConvert %long %bit
        %element = OpAccessChain %to_uint %alias %wide
        OpStore %element %three";
    assert!(assert_faithful(&Devices::new(), "swap", &refusals::assemble("", body), 0) > 0);
}

#[test]
#[ignore = "needs SPIRV-Tools and a Vulkan device"]
fn each_packing_of_dxc_is_kept() {
    let devices = Devices::new();
    for path in files::find(&files::fixture("layouts"), ".spv") {
        let name = path.file_name().unwrap().to_string_lossy();
        if name.starts_with("blocks.dxc") {
            // Their own casts of a `double` are none that WGSL has.
            assert!(
                assert_faithful_by(&[Road::Direct], &devices, &name, &files::read(&path), 0) > 0
            );
        }
    }
}

#[test]
#[ignore = "needs glslang"]
fn a_module_that_needs_nothing_is_borrowed() {
    for declarations in BORROWED {
        let code = words(&glsl(declarations, "atomicAdd(pick, 1);", "vulkan1.1"));
        assert!(matches!(spirv(shader_module(&code)), Cow::Borrowed(_)), "{declarations}");
    }
}

#[test]
fn the_other_byte_order_gives_the_same_module() {
    let swapped: Vec<u32> = strides::SPIRV.iter().map(|word| word.swap_bytes()).collect();
    assert_eq!(spirv(shader_module(&swapped)), spirv(shader_module(strides::SPIRV)));
}

#[test]
#[ignore = "needs glslang"]
fn the_code_does_not_grow_with_an_array() {
    let size = |len: u32| {
        let declarations =
            format!("layout(std140) AT(1) buffer B {{ float a[{len}], c[{len}]; }} b;");
        spirv(shader_module(&words(&glsl(&declarations, "b.a = b.c;", "vulkan1.3")))).len()
    };
    assert_eq!(size(1_000), size(1_000_000));
}

/// The floats that `code` leaves at `binding`, given `buffers`.
fn floats(
    devices: &Devices,
    original: &[u32],
    code: &[u32],
    road: Road,
    buffers: &[&[u8]],
    binding: u32,
) -> Vec<f32> {
    let buffers = (0..).zip(buffers.iter().map(|bytes| bytes.to_vec())).collect();
    let memory = Memory { buffers, pushed: Vec::new() };
    let after = devices.wgpu(&Module::from_words(original).unwrap(), code, road, &memory);
    bytemuck::pod_collect_to_vec(&after.buffers[&binding])
}

#[test]
#[ignore = "needs a Vulkan device"]
fn the_shader_reads_the_hosts_struct() {
    use strides::{Fog, SPIRV, bindings::FOG};
    let mut fog = init!(Fog { bands: [1.0, 2.0, 3.0].into(), turns: Fog::ZERO.turns, late: 5.0 });
    fog.turns[1][1][0] = 4.0;
    let mut bytes = FOG.bytes(&fog).to_vec();
    bytes.resize(FOG.wgpu_size() as usize, 0);
    let (devices, code) = (Devices::new(), spirv(shader_module(SPIRV)));
    for road in [Road::Direct, Road::Wgsl] {
        let seen = floats(&devices, SPIRV, &code, road, &[&bytes, &[0; 20]], 1);
        assert_eq!(seen, [1.0, 2.0, 3.0, 4.0, 5.0], "{road:?}");
    }
}

/// The check must be able to fail: naga alone misreads these.
#[test]
#[ignore = "needs glslang, SPIRV-Tools and a Vulkan device"]
fn without_the_rewrite_the_bytes_differ() {
    let devices = Devices::new();
    let cases = [
        ("layout(std140) AT(1) buffer B { float a[3]; } b;", "b.a[1] = b.a[2];", Road::Wgsl),
        ("AT(1) buffer B { float a; layout(offset = 32) float c; } b;", "b.c = b.a;", Road::Wgsl),
        ("layout(row_major) AT(1) buffer B { mat4 m; } b;", "b.m[1] = seen[0];", Road::Direct),
    ];
    for (declarations, statements, road) in cases {
        let code = glsl(declarations, statements, "vulkan1.1");
        let module = Module::from_bytes(&code).unwrap();
        let before = Memory::noise(&module, 0);
        let unchanged = devices.wgpu(&module, module.words(), road, &before);
        assert_ne!(unchanged.differences(&devices.vulkan(&module, &before)), [], "{declarations}");
        assert_faithful(&devices, declarations, &code, 0);
    }
    assert!(assert_faithful(&devices, "majorness", bytemuck::cast_slice(majorness::SPIRV), 0) > 0);
}

fn translated(code: &[u32]) -> Translated {
    Translated::new(&spirv(shader_module(code))).unwrap()
}

/// Each `{}` in `pattern` stands for a name that naga made up.
fn assert_has_line(text: &str, pattern: &str) {
    let fits = |line: &str| {
        pattern.split("{}").try_fold(line, |rest, part| Some(rest.split_once(part)?.1)).is_some()
    };
    assert!(text.lines().any(fits), "no `{pattern}` in\n{text}");
}

/// By the source, `bands[k]` is at byte 16 k, `turns[1][1][0]` at 48 + 32 + 16, and `late` at 160.
#[test]
fn metal_and_direct3d_read_the_strided_case_at_its_offsets() {
    let translated = translated(strides::SPIRV);
    let (msl, hlsl) = (translated.msl(), translated.hlsl());
    // Ten rows of four words and nothing between them, and then `late`.
    assert_has_line(&msl, "{} inner[10];");
    assert_has_line(&hlsl, "{} member[10];");
    for text in [&msl, &hlsl] {
        let row = ["member", "member_1", "member_2", "member_3"]
            .map(|name| format!("    uint {name};\n"));
        assert!(text.contains(&format!("{{\n{}}};", row.concat())), "{text}");
        assert_has_line(text, "= fog.member_1;");
    }
    assert_has_line(&msl, "= fog.member.inner[as_type<uint>({})];");
    assert_has_line(&msl, "= fog.member.inner[6u];");
    assert_has_line(&hlsl, "= fog.member[asuint({})];");
    assert_has_line(&hlsl, "= fog.member[6u];");
}

/// A joint takes 80 bytes. `pose` is stored by columns, so row 0, column 1 is its fifth float.
#[test]
fn metal_and_direct3d_read_the_row_major_case_at_its_offsets() {
    let translated = translated(majorness::SPIRV);
    let name_of = |text: &str, load: &str| {
        let line = text.lines().find(|line| line.contains(load)).expect(load);
        line.split_whitespace().nth(1).unwrap().to_owned()
    };
    // It is second in the matrix's first vector, which is a row to HLSL.
    let (msl, hlsl) = (translated.msl(), translated.hlsl());
    let [first, second] =
        [0, 4].map(|at| name_of(&msl, &format!("joints.member[0u].member.inner[{at}u]")));
    assert_has_line(&msl, &format!("float4({first}, {second}, "));
    let [first, second] =
        [0, 4].map(|at| name_of(&hlsl, &format!("joints.Load({at}u*4+0+0u*80+0)")));
    assert_has_line(&hlsl, &format!("float4({first}, {second}, "));
    assert_has_line(&msl, "moved.member[0u].member.inner[4u] = {}.y;");
    assert_has_line(&hlsl, "moved.Store(4u*4+0+0u*80+0, asuint({}.y));");
    assert!(!msl.contains("transpose") && !hlsl.contains("transpose"));
}
