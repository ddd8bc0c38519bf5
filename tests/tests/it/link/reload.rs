//! Which new builds fit the host code of an old one.

use crate::link::constants::set;
use crate::link::support::*;

/// The differences between two shaders that only declare things, where `@` is `layout`.
fn differences(stage: &str, old: &str, new: &str) -> Vec<String> {
    let [old, new] =
        [old, new].map(|it| declares(&format!("a.{stage}"), &it.replace('@', "layout")));
    reload(&[&old], &[], &[&new]).err().unwrap_or_default()
}

#[test]
#[ignore = "needs glslang"]
fn every_change_to_a_member_is_listed() {
    let block = |members| format!("@(binding = 0) buffer Fog {{ {members} }};");
    let cases: [(&str, &str, &[&str]); 9] = [
        (
            "vec4 tint; vec3 wind; float density;",
            "vec4 tint; vec4 wind; float density;",
            &["Fog.density moved from 28 to 32", "Fog.wind changed its type from vec3 to vec4"],
        ),
        (
            "float a; float b;",
            "float b; float a;",
            &["Fog.b moved from 4 to 0", "Fog.a moved from 0 to 4"],
        ),
        ("float a;", "float a; float b;", &["Fog.b was added at 4"]),
        ("float a; float b;", "float a;", &["Fog.b was removed"]),
        ("float a;", "float b;", &["Fog.b was added at 0", "Fog.a was removed"]),
        (
            "mat4 a;",
            "@(row_major) mat4 a;",
            &["Fog.a changed its type from mat4 to row_major mat4"],
        ),
        ("float a[2];", "float a[3];", &["Fog.a changed its type from float[2] to float[3]"]),
        ("float a[];", "int a[];", &["Fog changed its type from float[] to int[]"]),
        ("float a; vec2 b[];", "float a; vec2 b[];", &[]),
    ];
    for (old, new, expected) in cases {
        assert_eq!(differences("comp", &block(old), &block(new)), expected);
    }
    assert_eq!(
        differences(
            "comp",
            &block("float a[2];"),
            "@(binding = 0, std140) buffer Fog { float a[2]; };"
        ),
        ["Fog.a changed its type from float[2] to float[2] with stride 16"]
    );
}

#[test]
#[ignore = "needs glslang"]
fn pointees_are_compared_through_cycles() {
    let list = |ty| {
        format!(
            "@(buffer_reference) buffer Node; @(buffer_reference) buffer Node {{ Node next; {ty} value; }};
             @(push_constant) uniform P {{ Node first; Node second; }};"
        )
    };
    assert_eq!(differences("comp", &list("float"), &list("float")), [""; 0]);
    assert_eq!(
        differences("comp", &list("float"), &list("int")),
        ["Node.value changed its type from float to int"]
    );
}

#[test]
#[ignore = "needs glslang"]
fn bindings_may_go_and_shrink_but_not_come_move_or_grow() {
    let old =
        "@(binding = 0) uniform sampler2D a[2]; @(binding = 1) readonly buffer B { float x; } b;";
    for (new, expected) in [
        ("", None),
        ("@(binding = 0) uniform sampler2D renamed[1];", None),
        ("@(binding = 0) uniform sampler2D a[3];", Some("a changed its count from 2 to 3")),
        ("@(binding = 2) uniform sampler2D c;", Some("c was added at set 0, binding 2")),
        (
            "@(binding = 2) uniform sampler2D a[2];",
            Some("a moved from set 0, binding 0 to set 0, binding 2"),
        ),
        (
            "@(binding = 0) uniform samplerCube a[2];",
            Some("a changed its image type from 2D, float to cube, float"),
        ),
        (
            "@(binding = 1) uniform B { float x; } b;",
            Some("b changed its kind from storage buffer to uniform buffer"),
        ),
        (
            "@(binding = 1) buffer B { float x; } b;",
            Some("b changed its access from read-only to read-write"),
        ),
        ("@(push_constant) uniform P { float x; };", Some("the block P was added")),
    ] {
        assert_eq!(differences("comp", old, new), Vec::from_iter(expected));
    }
    let maps = |a, b| {
        format!(
            "@(binding = {a}) uniform sampler2D albedo; @(binding = {b}) uniform sampler2D normal;"
        )
    };
    assert_eq!(differences("comp", &maps(0, 1), &maps(1, 0)).len(), 2);
}

#[test]
#[ignore = "needs glslang"]
fn a_stage_may_drop_its_part_of_a_block_but_not_gain_a_binding() {
    let vertex =
        declares("a.vert", "layout(binding = 0) uniform U { float time; float scale; } u;");
    let fragment = declares("a.frag", "layout(binding = 0) uniform V { float seconds; } v;");
    let (no_vertex, no_fragment) = (declares("a.vert", ""), declares("a.frag", ""));
    assert!(reload(&[&vertex, &fragment], &[], &[&no_vertex, &fragment]).is_ok());
    assert_eq!(
        reload(&[&vertex, &no_fragment], &[], &[&vertex, &fragment]).unwrap_err(),
        ["u changed its stages from vertex to vertex, fragment"]
    );
    assert!(
        reload(&[&vertex, &fragment], &[], &[&vertex]).unwrap_err()[0].contains("in place of 2")
    );
    let unfed = declares("a.frag", "layout(location = 0) in vec2 uv;");
    assert!(
        reload(&[&vertex, &fragment], &[], &[&vertex, &unfed]).unwrap_err()[0]
            .contains("no output")
    );
}

#[test]
#[ignore = "needs glslang"]
fn push_constants_are_compared_by_their_place_in_the_range() {
    let push = |offset| format!("@(push_constant) uniform P {{ @(offset = {offset}) float x; }};");
    assert_eq!(
        differences("frag", &push(16), &push(32)),
        ["P.x moved from 16 to 32", "P changed its range from 16..20 to 32..36"]
    );
}

#[test]
#[ignore = "needs glslang"]
fn vertex_inputs_may_only_go() {
    let old = "@(location = 0) in vec3 at; @(location = 1) in vec3 normal;";
    for (new, expected) in [
        ("@(location = 0) in vec3 at;", None),
        ("@(location = 0) in vec4 at;", Some("at changed its type from vec3 to vec4")),
        ("@(location = 0) in vec3 normal;", Some("normal changed its location from 1 to 0")),
        (
            "@(location = 1) in vec3 tangent;",
            Some("the vertex input tangent was added at location 1"),
        ),
        ("@(location = 2) in vec2 uv;", Some("the vertex input uv was added at location 2")),
    ] {
        assert_eq!(differences("vert", old, new), Vec::from_iter(expected));
    }
}

#[test]
#[ignore = "needs glslang"]
fn what_a_pipeline_is_created_with_must_hold() {
    let old = "@(constant_id = 0) const int N = 2;";
    for (new, expected) in [
        ("@(constant_id = 0) const int N = 2; @(constant_id = 1) const int M = 1;", None),
        ("@(constant_id = 0) const int N = 3;", Some("N changed its default from 2 to 3")),
        ("", None),
        ("@(constant_id = 0) const float N = 2;", Some("N changed its type from int to float")),
        ("@(constant_id = 1) const int N = 2;", Some("N changed its id from 0 to 1")),
        (
            "@(local_size_x = 8) in;",
            Some("main changed its workgroup size from 1 × 1 × 1 to 8 × 1 × 1"),
        ),
        ("double d = 1.0lf;", Some("the device now needs shaderFloat64")),
    ] {
        assert_eq!(differences("comp", old, new), Vec::from_iter(expected));
    }
    let maps = |len| format!("{old} @(binding = 0) uniform sampler2D maps[{len}];");
    assert_eq!(
        differences("comp", &maps("2"), &maps("N")),
        ["the constant N now sizes an array, so it cannot be set"]
    );
    let (vertex, fragment) = (declares("a.vert", ""), declares("a.frag", ""));
    assert_eq!(
        reload(&[&vertex], &[], &[&fragment]).unwrap_err(),
        ["the vertex entry point main was removed"]
    );
}

#[test]
#[ignore = "needs glslang and SPIRV-Tools"]
fn constants_are_fixed_as_before() {
    let build = |id, default| {
        let block = "layout(binding = 0) buffer B { float a[N]; };";
        declares("a.comp", &format!("layout(constant_id = {id}) const int N = {default}; {block}"))
    };
    for (settings, len) in [(&[][..], 2), (&[set("N", 5)], 5)] {
        for new in [build(0, 9), build(1, 9), build(0, 9).stripped()] {
            let code = reload(&[&build(0, 2)], settings, &[&new]).unwrap().remove(0).unwrap();
            assert_eq!(built("new", &code).module.layout().unwrap().sets[0][0].min_size, len * 4);
        }
    }
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn a_stripped_build_fits_both_ways() {
    for name in ["wrappers.dxc", "wrappers.slang", "wrappers.glslang", "kernels"] {
        let named = fixture(&format!("link/{name}.spv"));
        assert_eq!(reload(&[&named], &[], &[&named.stripped()]), Ok(vec![None]), "{name}");
        // Without a name, a source or a generator, nothing tells that the old matrices were HLSL's.
        if name != "wrappers.glslang" {
            assert_eq!(reload(&[&named.stripped()], &[], &[&named]), Ok(vec![None]), "{name}");
        }
    }
}

#[test]
fn an_entry_point_with_its_own_layout_is_held_to_it() {
    let old = fixture("spirv/two-entry-points.spv");
    assert_eq!(reload(&[&old], &[], &[&old]), Ok(vec![None]));
    let (old, mut new) = (alone(&old, &[]).unwrap(), alone(&old, &[]).unwrap());
    new.members[0].entries[0].own_layout = old.members[0].entries[1].own_layout.clone();
    assert_eq!(
        Vec::from_iter(old.differences(0, &new).iter().map(ToString::to_string)),
        ["set0_binding0 of gather changed its kind from uniform buffer to storage buffer"]
    );
}

#[test]
#[ignore = "needs glslang"]
fn a_constant_that_is_fixed_by_id_leaves_its_namesake_open() {
    use spirv_reflect::link::{ConstantKey, Setting};
    let [vertex, fragment] = [("a.vert", 0), ("a.frag", 1)].map(|(name, id)| {
        declares(name, &format!("layout(constant_id = {id}) const int WIDTH = 8;"))
    });
    let fixed = Setting::Specialize(ConstantKey::Id(1), spirv_reflect::Value::Signed(3));
    let code = reload(&[&vertex, &fragment], &[fixed], &[&vertex, &fragment]).unwrap();
    assert!(code[0].is_none() && code[1].is_some());
}
