//! Lowering one module's blocks. The expected offsets are those in each fixture's header.

use spirv_reflect::link::{LinkErrorKind, Setting};
use spirv_reflect::shape::{MemberFault, Shape};
use spirv_reflect::spirv::{Decoration, Op};
use spirv_reflect::{Language, Program};
use spirv_reflect_tests::builder::Builder;

use crate::link::support::*;

fn structs_of(name: &str) -> Vec<String> {
    structs(&alone(&fixture(name), &[]).unwrap())
}

#[test]
fn every_compiler_gives_the_names_of_the_source() {
    for build in ["dxc.spv", "glslang.spv", "slang.spv", "dxil"] {
        let group = alone(&fixture(&format!("link/wrappers.{build}")), &[]).unwrap();
        // glslang loses the name of a `ConstantBuffer`'s type.
        let outer = if build == "glslang.spv" { "outer" } else { "Outer" };
        let found = structs(&group);
        for expected in [
            "Globals { loose@0: vec4 }",
            "Light { position@0: vec3, radius@12: float }",
            "Plain { tint@0: vec4 }",
            &format!("{outer} {{ inner@0: Light }}"),
            "Scene { bones@0: mat4x3 with matrix stride 16, rows@64: row_major mat4x3, \
             weights@112: vec4[3], lights@160: Light[2] }",
        ] {
            assert!(found.iter().any(|it| it == expected), "{build}: {expected} in {found:#?}");
        }
        assert_eq!(found.iter().filter(|it| !it.starts_with("Counter ")).count(), 5, "{build}");

        let mut found = resources(&group);
        found.sort();
        let counter = found.pop_if(|last| last.starts_with("trace_counter: "));
        assert_eq!(counter.is_none(), build == "dxil", "{build}");
        let outer = format!("outer: {outer}");
        let expected = [
            "Globals: Globals",
            "Plain: Plain",
            "lamps: Light[]",
            &outer,
            "scene: Scene",
            "trace: vec4[]",
        ];
        assert_eq!(found, expected, "{build}");

        // DXC keeps only the semantics.
        let inputs = &group.members[0].entries[0].vertex_inputs;
        let expected =
            if build.starts_with("dx") { ["POSITION", "TEXCOORD"] } else { ["Pos", "UV"] };
        assert_eq!(Vec::from_iter(inputs.iter().map(|input| &input.name)), expected, "{build}");
    }
}

#[test]
fn slang_kernels_keep_their_own_parameters_and_lose_their_wrappers() {
    let group = alone(&fixture("link/kernels.spv"), &[]).unwrap();
    assert_eq!(
        structs(&group),
        [
            "Node { next@0: Node*, columns@8: mat4x3, rows@56: row_major mat4x3 }",
            "fill_params { value@0: float, index@4: uint, step@8: uint }",
            "walk_params { first@0: Node* }",
        ]
    );
    let blocks = group.members[0].push_blocks.iter().map(|block| (&*block.name, block.range.size));
    assert_eq!(Vec::from_iter(blocks), [("walk_params", 8), ("fill_params", 12)]);
    assert_eq!(layout(&group).push_constant_ranges.len(), 1);
}

#[test]
fn matrices_keep_the_order_of_the_source() {
    assert_eq!(
        structs_of("spirv/row-major-nonsquare.spv"),
        ["Pose { by_row@0: row_major mat4x3, by_col@48: mat4x3 with matrix stride 16, \
          joints@112: row_major mat4x3[2], last@208: row_major mat2x4 with matrix stride 16 }"]
    );
    assert_eq!(
        structs_of("spirv/hlsl-matrix-flip.spv"),
        [
            "Rig { said_row@0: row_major mat4x3, said_col@48: mat4x3 with matrix stride 16, scale@108: float }"
        ]
    );
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn a_stripped_row_major_matrix_waits_for_its_language() {
    let shader = fixture("spirv/row-major-nonsquare.spv").stripped();
    let first = |settings: &[Setting]| structs(&alone(&shader, settings).unwrap()).remove(0);
    assert!(first(&[]).contains("member_0@0: RowMajor mat4x3,"));
    assert!(first(&[Setting::Language(Language::Glsl)]).contains("member_0@0: row_major mat4x3,"));
    assert!(first(&[Setting::Language(Language::Hlsl)]).contains("member_0@0: mat3x4,"));
}

#[test]
fn equal_structs_are_one_and_others_are_two() {
    assert_eq!(
        structs_of("spirv/same-struct-two-layouts.spv"),
        [
            "Curve { knots@0: float[2] with stride 16, bias@32: float }",
            "Curve { knots@0: float[2], bias@8: float }",
            "Source { curve@0: Curve, spans@48: Span[2] with stride 16 }",
            "Span { lo@0: float, hi@4: float }",
            "Target { curve@0: Curve, spans@12: Span[2] }",
        ]
    );
}

#[test]
fn nameless_things_are_named_after_their_place() {
    let group = alone(&fixture("spirv/stripped-names.spv"), &[]).unwrap();
    assert_eq!(
        structs(&group),
        [
            "push_constants { member_0@0: uint }",
            "set1_binding2 { member_0@0: set1_binding2_member0, member_1@16: vec4 }",
            "set1_binding2_member0 { member_0@0: vec2, member_1@8: float }",
        ]
    );
    assert_eq!(group.members[0].push_blocks[0].name, "push_constants");
    let renamed =
        alone(&fixture("spirv/stripped-names.spv"), &[Setting::Rename(slot(1, 2), "Brush")]);
    assert_eq!(resources(&renamed.unwrap()), ["Brush: Brush"]);
}

#[test]
fn a_member_may_sit_in_the_padding_before_it() {
    let group = alone(&fixture("spirv/member-in-array-tail.spv"), &[]).unwrap();
    assert_eq!(structs(&group), ["Taps { offsets@0: vec2[3] with stride 16, radius@40: float }"]);
    assert_eq!(group.shapes.size(group.members[0].resources[0].block.unwrap()), 44);
}

#[test]
fn cycles_are_interned_across_modules() {
    let shader = fixture("spirv/address-cycle.spv");
    assert_eq!(
        structs(&group(&[&shader, &shader], &[]).unwrap()),
        [
            "Door { leads_to@0: Room*, width@8: float }",
            "Room { visits@0: uint, door@8: Door*, next@16: Room* }",
            "Walk { hops@0: uint, roots@8: Room*[2], exit@24: Door* }",
        ]
    );
}

#[test]
#[ignore = "needs glslang"]
fn pointees_that_differ_far_away_are_not_conflated() {
    let chain = |leaf: &str| {
        declares(
            "a.comp",
            &format!(
                "layout(buffer_reference) buffer A;
             layout(buffer_reference) buffer C {{ A back; {leaf} values[]; }};
             layout(buffer_reference) buffer B {{ C c; }};
             layout(buffer_reference) buffer A {{ B b; }};
             layout(push_constant) uniform P {{ A a; }};"
            ),
        )
    };
    let group = group(&[&chain("float"), &chain("int"), &chain("float")], &[]).unwrap();
    assert_eq!(structs(&group).len(), 8);
    let [a, b, c] = [0, 1, 2].map(|member| group.members[member].push_blocks[0].block);
    assert!(a != b && a == c);
}

#[test]
#[ignore = "needs glslang"]
fn only_compilers_wrappers_go() {
    let shader = declares(
        "a.comp",
        "struct S { float x; };
         layout(binding = 0) uniform One { S s; };
         layout(binding = 1) buffer List { S all[]; };
         layout(buffer_reference) buffer Far { float values[]; };
         layout(binding = 2) buffer Tail_c { Far far; vec4 rest[]; } tail;",
    );
    let group = alone(&shader, &[]).unwrap();
    assert_eq!(resources(&group), ["One: One", "List: S[]", "tail: Tail_c"]);
    assert!(structs(&group).contains(&"Far { values@0: float[] }".to_owned()));
}

#[test]
fn heap_blocks_are_unbound() {
    let group = alone(&fixture("spirv/descriptor-heap.spv"), &[]).unwrap();
    let blocks = group.members[0].unbound_blocks.iter().map(|&block| spell(&group, block));
    assert_eq!(Vec::from_iter(blocks), ["Swatch { hits@0: uint, colour@16: vec4 }"]);
}

#[test]
#[ignore = "needs glslang"]
fn shader_records_are_unbound() {
    let record = "layout(shaderRecordEXT) buffer Hit { vec3 color; };";
    let group =
        pipeline(&[&declares("a.rchit", record), &declares("b.rchit", record)], &[]).unwrap();
    assert_eq!(group.members[0].unbound_blocks.len(), 1);
    assert_eq!(structs(&group), ["Hit { color@0: vec3 }"]);
}

/// Declares a block and gives its id.
type Declare = fn(&mut Builder) -> u32;

fn with_block(declare: Declare) -> Shader {
    let mut module = Builder::new();
    let block = declare(&mut module);
    module.buffer(block, 0);
    built("odd.spv", &module.finish_with_main(|_| {}))
}

fn array(module: &mut Builder, len: u32, stride: u32) -> u32 {
    let len = module.number(len);
    module.array(module.uint, len, stride)
}

fn runtime_array(module: &mut Builder, element: u32, stride: u32) -> u32 {
    let array = module.ty(Op::TYPE_RUNTIME_ARRAY, &[element]);
    module.decorate(array, Decoration::ARRAY_STRIDE, &[stride]);
    array
}

#[test]
fn a_block_without_a_sound_layout_is_refused_by_member_and_still_has_a_layout() {
    fn holding(module: &mut Builder, first: u32) -> u32 {
        module.block(&[(first, 0), (module.uint, 8)])
    }
    let next = "member_1".to_owned();
    let cases: [(Declare, MemberFault); 8] = [
        (|m| m.ty(Op::TYPE_STRUCT, &[m.uint]), MemberFault::Missing("Offset")),
        (
            |m| {
                let len = m.number(2);
                let array = m.ty(Op::TYPE_ARRAY, &[m.uint, len]);
                holding(m, array)
            },
            MemberFault::Missing("ArrayStride"),
        ),
        (
            |m| {
                let float = m.ty(Op::TYPE_FLOAT, &[32]);
                let column = m.ty(Op::TYPE_VECTOR, &[float, 2]);
                let matrix = m.ty(Op::TYPE_MATRIX, &[column, 2]);
                holding(m, matrix)
            },
            MemberFault::Missing("MatrixStride"),
        ),
        (
            |m| {
                let array = array(m, 3, 4);
                holding(m, array)
            },
            MemberFault::Overlap { end: 12, next, next_offset: 8 },
        ),
        (
            |m| {
                let array = array(m, 2, 2);
                holding(m, array)
            },
            MemberFault::ShortStride { stride: 2, extent: 4 },
        ),
        (
            |m| {
                let array = array(m, 1 << 29, 4);
                m.block(&[(array, 0)])
            },
            MemberFault::TooLarge(1 << 31),
        ),
        (
            |m| {
                let array = runtime_array(m, m.uint, 4);
                holding(m, array)
            },
            MemberFault::MisplacedRuntimeArray,
        ),
        (
            |m| {
                let flag = m.ty(Op::TYPE_BOOL, &[]);
                holding(m, flag)
            },
            MemberFault::Opaque,
        ),
    ];
    for (declare, fault) in cases {
        let shader = with_block(declare);
        let (file, member) = ("odd.spv".into(), "set0_binding0.member_0".into());
        let expected = LinkErrorKind::Member { file, member, fault: Box::new(fault) };
        assert_eq!(only_error(alone(&shader, &[])).kind, expected);
        assert_eq!(shader.module.layout().unwrap().sets[0].len(), 1);
        assert!(Program::link(&[shader.source()], &[]).is_ok());
    }
}

#[test]
fn members_are_sorted_and_a_nested_runtime_array_joins_its_block() {
    let shader = with_block(|m| {
        let array = runtime_array(m, m.uint, 4);
        let inner = m.structure(&[(m.uint, 0), (array, 4)]);
        m.block(&[(m.uint, 4), (m.uint, 0), (inner, 16)])
    });
    let group = alone(&shader, &[]).unwrap();
    let Shape::Struct(block) = &group.shapes[group.members[0].resources[0].block.unwrap()] else {
        panic!("a struct")
    };
    assert_eq!(Vec::from_iter(block.fields.iter().map(|field| field.offset)), [0, 4, 16, 20]);
    assert!(matches!(group.shapes[block.fields[3].shape], Shape::RuntimeArray { stride: 4, .. }));
}

#[test]
fn a_runtime_array_inside_an_element_holds_what_the_stride_leaves() {
    let shader = with_block(|m| {
        let array = runtime_array(m, m.uint, 4);
        let element = m.structure(&[(m.uint, 0), (array, 4)]);
        let elements = runtime_array(m, element, 16);
        m.block(&[(elements, 0)])
    });
    assert_eq!(
        structs(&alone(&shader, &[]).unwrap()),
        ["set0_binding0_member0 { member_0@0: uint, member_1@4: uint[3] }"]
    );
}

#[test]
fn slang_shader_records_are_named_after_their_entry_points() {
    let group = pipeline(&[&fixture("link/records.spv")], &[]).unwrap();
    let records = group.members[0].unbound_blocks.iter().map(|&block| spell(&group, block));
    assert_eq!(
        Vec::from_iter(records),
        ["sky_params { tint@0: vec3 }", "shadow_params { level@0: float }"]
    );
}
