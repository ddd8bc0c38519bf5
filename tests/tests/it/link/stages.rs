//! Which stages form a pipeline, what passes between them, and vertex inputs.

use std::assert_matches;

use spirv_reflect::Group;
use spirv_reflect::link::{LinkErrorKind, LinkErrors, Setting};
use spirv_reflect::spirv::{Decoration, ExecutionModel, Op, StorageClass};
use spirv_reflect_tests::builder::Builder;
use spirv_reflect_tests::tools;

use crate::link::support::*;

const TESC: &str = "layout(vertices = 3) out;";
const TESE: &str = "layout(triangles) in;";
const GEOM: &str = "layout(triangles) in; layout(points, max_vertices = 1) out;";
const MESH: &str = "layout(triangles, max_vertices = 3, max_primitives = 1) out;";

fn link(stages: &[(&str, &str)]) -> Result<Group, LinkErrors> {
    let shaders = stages.iter().map(|(stage, source)| {
        let preamble = match *stage {
            "tesc" => TESC,
            "tese" => TESE,
            "geom" => GEOM,
            "mesh" => MESH,
            _ => "",
        };
        declares(&format!("a.{stage}"), &format!("{preamble} {source}").replace('@', "layout"))
    });
    pipeline(&Vec::from_iter(&Vec::from_iter(shaders)), &[])
}

fn pair(outputs: &str, inputs: &str) -> Result<Group, LinkErrors> {
    link(&[("vert", outputs), ("frag", inputs)])
}

#[test]
#[ignore = "needs glslang"]
fn each_input_needs_an_output_of_its_type() {
    let out = "@(location = 1) out vec2 uv;";
    assert_refused(
        pair(out, "@(location = 2) in vec2 st;"),
        &["`st` (vec2) in a.frag", "location 2 in a.vert"],
    );
    assert_refused(pair(out, "@(location = 1, component = 2) in vec2 st;"), &["component 2"]);
    assert_refused(
        pair(out, "@(location = 1) flat in ivec2 st;"),
        &["location 1", "`uv` (vec2) in a.vert", "`st` (ivec2) in a.frag"],
    );
    assert_refused(pair(out, "@(location = 1) in vec3 st;"), &["(vec2)", "(vec3)"]);
    assert_refused(pair(out, "@(location = 1) in vec2 st[2];"), &["`st[1]`", "location 2"]);
    assert_eq!(
        pair(out, "@(location = 2) in vec2 a; @(location = 3) in vec2 b;").unwrap_err().0.len(),
        2
    );
}

#[test]
#[ignore = "needs glslang"]
fn a_wider_output_requires_maintenance4() {
    let needs = |input| {
        features(&pair("@(location = 0) out vec4 a;", input).unwrap()).contains(&"maintenance4")
    };
    assert!(needs("@(location = 0) in vec3 a;"));
    assert!(!needs("@(location = 0) in vec4 a;") && !needs(""));
}

#[test]
#[ignore = "needs glslang"]
fn stages_with_an_array_level_link_in_any_order() {
    link(&[
        ("frag", "@(location = 0) pervertexEXT in vec3 a[];"),
        ("geom", "@(location = 0) in Data { vec2 a; mat2 b; } all[]; @(location = 0) out vec3 c;"),
        ("vert", "@(location = 0) out vec4 a;"),
        (
            "tese",
            "@(location = 0) in float a[]; @(location = 1) patch in vec2 p;
             @(location = 0) out Data { vec2 a; mat2 b; } one;",
        ),
        ("tesc", "@(location = 0) in vec4 a[]; @(location = 0) out float b[]; @(location = 1) patch out vec2 p;"),
    ])
    .unwrap();
}

#[test]
#[ignore = "needs glslang"]
fn rates_must_agree() {
    assert_refused(
        link(&[
            ("tesc", "@(location = 0) out vec2 a[];"),
            ("tese", "@(location = 0) patch in vec2 a;"),
        ]),
        &["(vec2) in a.tesc", "(patch vec2) in a.tese"],
    );
    let mesh = ("mesh", "@(location = 0) perprimitiveEXT out vec2 a[];");
    assert_refused(link(&[mesh, ("frag", "@(location = 0) in vec2 a;")]), &["per-primitive vec2"]);
    link(&[mesh, ("frag", "@(location = 0) perprimitiveEXT in vec2 a;")]).unwrap();
}

#[test]
#[ignore = "needs glslang"]
fn task_and_mesh_link_by_payload() {
    let payload = |ty| format!("struct P {{ uint id; {ty} at[2]; }}; taskPayloadSharedEXT P p;");
    let task = glsl("a.task", &(payload("vec2") + "void main() { EmitMeshTasksEXT(1, 1, 1); }"));
    let mesh = |ty| declares("a.mesh", &(payload(ty) + MESH));
    pipeline(&[&task, &mesh("vec2")], &[]).unwrap();
    assert_refused(
        pipeline(&[&task, &mesh("vec3")], &[]),
        &["`at` (vec2) in a.task", "`at` (vec3) in a.mesh"],
    );
    assert_refused(pipeline(&[&declares("b.task", ""), &mesh("vec2")], &[]), &["no payload"]);
}

#[test]
#[ignore = "needs glslang"]
fn only_some_stages_form_a_pipeline() {
    let link = |stages: &str| link(&Vec::from_iter(stages.split(' ').map(|stage| (stage, ""))));
    for stages in ["vert", "vert geom frag", "task mesh frag", "rgen rmiss rmiss rchit", "comp"] {
        assert!(link(stages).is_ok(), "{stages}");
    }
    for (stages, message) in [
        ("vert frag frag", "one shader for each stage"),
        ("comp comp", "one shader for each stage"),
        ("vert comp", "no pipeline has"),
        ("vert mesh", "no pipeline has"),
        ("frag rgen", "no pipeline has"),
        ("comp rgen", "no pipeline has"),
        ("vert tesc frag", "a tessellation evaluation shader must"),
        ("vert tese frag", "a tessellation control shader must"),
        ("task frag", "a mesh shader must"),
    ] {
        assert_refused(link(stages), &[message]);
    }
}

#[test]
fn picking_an_entry_point_for_each_stage_makes_a_pipeline() {
    let mut module = Builder::new();
    let input = module.variable(StorageClass::INPUT, module.uint);
    module.decorate(input, Decoration::LOCATION, &[0]);
    let function = module.function(|_| {});
    module.entry_point(ExecutionModel::VERTEX, function, "vs", &[]);
    module.entry_point(ExecutionModel::FRAGMENT, function, "fs", &[input]);
    let shader = built("both.spv", &module.finish());
    assert!(alone(&shader, &[]).is_ok() && alone(&shader, &[Setting::EntryPoint("fs")]).is_ok());
    let error = only_error(alone(&shader, &[Setting::EntryPoint("vs"), Setting::EntryPoint("fs")]));
    assert!(matches!(error.kind, LinkErrorKind::MissingOutput { .. }));
}

fn vertex_inputs(group: &Group) -> Vec<String> {
    let inputs = group.members[0].entries[0].vertex_inputs.iter();
    inputs
        .map(|it| format!("{}@{}: {} x{} {:?}", it.name, it.location, it.scalar, it.len, it.dims))
        .collect()
}

#[test]
fn vertex_inputs_that_share_a_location_are_one() {
    assert_eq!(
        vertex_inputs(&alone(&fixture("spirv/interface-block.spv"), &[]).unwrap()),
        ["placement@0: float x4 [4]", "precise_pos@4: double x3 []", "shade_tile@6: float x4 []"]
    );
}

#[test]
#[ignore = "needs glslang"]
fn an_array_input_is_split_only_where_it_shares_a_location() {
    let inputs = "@(location = 0) in vec2 a[2]; @(location = 1, component = 3) in float b;
                  @(location = 2) in mat2x3 c[2]; @(location = 6, component = 1) in int d;";
    assert_eq!(
        vertex_inputs(&link(&[("vert", inputs)]).unwrap()),
        ["a[0]@0: float x2 []", "a[1]_b@1: float x4 []", "c@2: float x3 [2, 2]", "d@6: int x2 []"]
    );
}

#[test]
fn one_attribute_cannot_have_two_scalar_types() {
    let mut module = Builder::new();
    let types = [module.uint, module.ty(Op::TYPE_FLOAT, &[32])];
    let inputs = [0, 1].map(|component| {
        let input = module.variable(StorageClass::INPUT, types[component as usize]);
        module.decorate(input, Decoration::LOCATION, &[3]);
        module.decorate(input, Decoration::COMPONENT, &[component]);
        input
    });
    let function = module.function(|_| {});
    module.entry_point(ExecutionModel::VERTEX, function, "main", &inputs);
    assert_refused(
        alone(&built("a.spv", &module.finish()), &[]),
        &["location 3", "(uint)", "(float)"],
    );
}

#[test]
#[ignore = "needs dxc and slangc"]
fn an_input_may_not_read_another_output_than_the_one_of_its_semantic() {
    const VERTEX: &str = r#"
        struct Out { float4 place : SV_Position; float2 uv : TEXCOORD; float2 wind : TEXCOORD1; };
        [shader("vertex")] Out main() { return (Out)1; }"#;
    type Compile = fn(&str, &str) -> Vec<u8>;
    let compilers: [Compile; 3] = [
        |profile, source| tools::dxc(profile, source, &["-spirv"]),
        |profile, source| tools::dxc(profile, source, &["-spirv", "-fspv-reflect"]),
        |_, source| tools::slangc("spirv", source, &[]),
    ];
    for compile in compilers {
        let vertex = Shader::new("a.vs", &compile("vs_6_0", VERTEX));
        let link = |inputs: &str| {
            let source = format!(
                r#"struct In {{ {inputs} }};
                [shader("pixel")] float4 main(In given) : SV_Target {{ return given.wind.x; }}"#
            );
            pipeline(&[&vertex, &Shader::new("a.ps", &compile("ps_6_0", &source))], &[])
        };
        link("float2 uv : TEXCOORD0; float2 wind : TEXCOORD1;").unwrap();
        link("[[vk::location(1)]] float2 wind : TEXCOORD1;").unwrap();
        let error = assert_refused(link("float2 wind : TEXCOORD1;"), &["a.vs", "vk::location"]);
        assert_matches!(error.kind, LinkErrorKind::MisplacedInput { .. });
    }
}
