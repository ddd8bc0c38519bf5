//! Unions of blocks, and push-constant ranges.

use spirv_reflect::link::LinkErrors;
use spirv_reflect::{Group, Stages};

use crate::link::support::*;

fn stages(vertex: &str, fragment: &str) -> Result<Group, LinkErrors> {
    pipeline(&[&declares("a.frag", fragment), &declares("a.vert", vertex)], &[])
}

fn uniform(members: &str) -> String {
    format!("layout(binding = 0) uniform Fog {{ {members} }} fog;")
}

fn push(name: &str, members: &str) -> String {
    format!("layout(push_constant) uniform {name} {{ {members} }};")
}

fn ranges(group: &Group) -> Vec<(Stages, u32, u32)> {
    let ranges = layout(group).push_constant_ranges.iter();
    ranges.map(|range| (range.stages, range.offset, range.size)).collect()
}

#[test]
#[ignore = "needs glslang"]
fn stages_declare_parts_of_one_block_and_the_first_stage_names_it() {
    let group = stages(
        "struct Light { vec3 at; };
         layout(binding = 0) uniform Scene { Light lights[2]; layout(offset = 48) float time; } scene;",
        "struct Lamp { vec3 position; float radius; };
         layout(binding = 0) uniform Other { Lamp lamps[2]; vec4 tint; } other;",
    )
    .unwrap();
    assert_eq!(resources(&group), ["scene: Scene"]);
    assert_eq!(
        structs(&group),
        [
            "Light { at@0: vec3, radius@12: float }",
            "Scene { lights@0: Light[2], tint@32: vec4, time@48: float }"
        ]
    );
    let binding = layout(&group).sets[0][0];
    assert_eq!((binding.stages, binding.min_size), (Stages::VERTEX | Stages::FRAGMENT, 64));
}

#[test]
#[ignore = "needs glslang"]
fn one_name_at_two_offsets_clashes() {
    let error = assert_refused(
        stages(&uniform("float near; float far;"), &uniform("float far; float near;")),
        &[
            "two offsets",
            "`Fog.far` (float at offset 4) in a.vert",
            "(float at offset 0) in a.frag",
        ],
    );
    assert_eq!((error.unit, error.source, error.setting), (Some(0), Some(0), None));
}

#[test]
#[ignore = "needs glslang"]
fn bytes_with_two_types_clash() {
    for (vertex, fragment, first, second) in [
        ("float a;", "int a;", "(float at offset 0) in a.vert", "(int at offset 0) in a.frag"),
        ("vec4 a;", "vec3 a;", "(vec4 at", "(vec3 at"),
        ("vec4 a[2];", "vec4 a[3];", "vec4[2]", "vec4[3]"),
        ("vec4 a;", "layout(offset = 8) float b;", "`Fog.a`", "`Fog.b` (float at offset 8)"),
        ("layout(offset = 8) float b;", "vec4 a;", "`Fog.b`", "`Fog.a`"),
        ("mat4 a;", "layout(row_major) mat4 a;", "(mat4 at", "(row_major mat4 at"),
    ] {
        assert_refused(stages(&uniform(vertex), &uniform(fragment)), &["two types", first, second]);
    }
    let buffer = |members| format!("layout(binding = 0) buffer B {{ uint count; {members} }};");
    let late = buffer("layout(offset = 64) float late;");
    assert_refused(stages(&buffer("float all[];"), &late), &["`B.all`", "`B.late`"]);
}

#[test]
#[ignore = "needs glslang"]
fn a_clash_names_the_file_that_declares_the_member() {
    let shaders = [
        &declares("a.rgen", &uniform("float a;")),
        &declares("b.rmiss", &uniform("float a; float b;")),
        &declares("c.rchit", &uniform("float a; int b;")),
    ];
    assert_refused(pipeline(&shaders, &[]), &["in b.rmiss and", "in c.rchit"]);
}

#[test]
#[ignore = "needs glslang and SPIRV-Tools"]
fn stripped_stages_merge_by_offset() {
    let vertex = declares("a.vert", &uniform("layout(offset = 16) vec4 b;"));
    let fragment = declares("a.frag", &uniform("float a;"));
    let group = pipeline(&[&vertex.stripped(), &fragment.stripped()], &[]).unwrap();
    assert_eq!(structs(&group), ["set0_binding0 { member_0@0: float, member_1@16: vec4 }"]);
    let group = pipeline(&[&vertex.stripped(), &fragment], &[]).unwrap();
    assert_eq!(structs(&group), ["Fog { a@0: float, member_1@16: vec4 }"]);
    assert_eq!(resources(&group), ["fog: Fog"]);
}

#[test]
fn a_push_block_counts_from_its_range() {
    let group = alone(&fixture("spirv/push-constant-offset.spv"), &[]).unwrap();
    assert_eq!(ranges(&group), [(Stages::FRAGMENT, 68, 24)]);
    assert_eq!(structs(&group), ["Overlay { opacity@0: float, tint@12: vec3 }"]);
}

#[test]
#[ignore = "needs glslang"]
fn push_ranges_that_only_touch_stay_apart() {
    let group = stages(&push("V", "vec3 a;"), &push("F", "layout(offset = 12) float b;")).unwrap();
    assert_eq!(ranges(&group), [(Stages::VERTEX, 0, 12), (Stages::FRAGMENT, 12, 4)]);
    assert_eq!(structs(&group), ["F { b@0: float }", "V { a@0: vec3 }"]);
}

#[test]
#[ignore = "needs glslang"]
fn push_ranges_merge_through_a_third() {
    let shaders = [
        &declares("a.rgen", &push("A", "layout(offset = 4) float a;")),
        &declares("a.rmiss", &push("C", "layout(offset = 12) float c;")),
        &declares("a.rchit", &push("B", "layout(offset = 4) float a; float b; float c;")),
    ];
    let group = pipeline(&shaders, &[]).unwrap();
    assert_eq!(
        ranges(&group),
        [(Stages::RAY_GENERATION | Stages::MISS | Stages::CLOSEST_HIT, 4, 12)]
    );
    assert_eq!(structs(&group), ["A { a@0: float, b@4: float, c@8: float }"]);
}

#[test]
#[ignore = "needs glslang"]
fn a_stage_is_in_one_push_range() {
    let shaders = [
        &declares("a.rmiss", &push("A", "float a;")),
        &declares("b.rmiss", &push("B", "layout(offset = 32) float b;")),
        &declares("c.rgen", &push("C", "layout(offset = 16) float c;")),
    ];
    let group = pipeline(&shaders, &[]).unwrap();
    assert_eq!(ranges(&group), [(Stages::RAY_GENERATION | Stages::MISS, 0, 36)]);
}

#[test]
#[ignore = "needs glslang"]
fn overlapping_push_constants_must_agree() {
    assert_refused(
        stages(&push("V", "mat4 mvp;"), &push("F", "vec4 tint;")),
        &["`V.mvp`", "`F.tint`"],
    );
}
