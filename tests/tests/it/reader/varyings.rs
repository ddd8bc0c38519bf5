//! Inputs and outputs, flattened. Locations follow "Location Assignment" in the Vulkan spec.

use spirv_reflect::model::Feedback;
use spirv_reflect::{Error, Varying};

use crate::reader::{load, main_of, variable};

fn lines(varyings: Result<Vec<Varying<'_>>, Error>) -> Vec<String> {
    let mut lines = Vec::from_iter(varyings.unwrap().iter().map(|each| {
        let place = match each.built_in {
            Some(built_in) => built_in.to_string(),
            None => format!(
                "{}.{} {}{}",
                each.location.unwrap(),
                each.component,
                each.variable.name().unwrap(),
                each.path
            ),
        };
        let mut words = vec![place, format!("{}{}", each.scalar, each.len)];
        words.extend(each.qualifiers.iter_names().map(|(name, _)| name.into()));
        words.extend(each.semantic.clone());
        words.join(" ")
    }));
    lines.sort();
    lines
}

#[test]
fn matrices_doubles_components_and_blocks() {
    let module = load("spirv/interface-block");
    assert_eq!(
        lines(main_of(&module).input_varyings()),
        [
            "0.0 placement[0] float4",
            "1.0 placement[1] float4",
            "2.0 placement[2] float4",
            "3.0 placement[3] float4",
            "4.0 precise_pos double3",
            "6.0 shade float2",
            "6.2 tile float2",
            "VertexIndex int1",
        ]
    );
    assert_eq!(
        lines(main_of(&module).output_varyings()),
        [
            "1.0 vary.uv float2",
            "4.0 vary.frame[0] float3",
            "5.0 vary.frame[1] float3",
            "6.0 vary.frame[2] float3",
            "ClipDistance float1",
            "CullDistance float1",
            "PointSize float1",
            "Position float4",
        ]
    );
}

#[test]
fn tessellation_drops_the_vertex_level_except_for_patches() {
    let module = load("reader/patches");
    assert_eq!(
        lines(main_of(&module).input_varyings()),
        [
            "0.0 uvs[0] float2",
            "1.0 uvs[1] float2",
            "2.1 fades[0] float1",
            "3.1 fades[1] float1",
            "ClipDistance float2",
            "CullDistance float1",
            "InvocationId int1",
            "PointSize float1",
            "Position float4",
        ]
    );
    assert_eq!(
        lines(main_of(&module).output_varyings()),
        [
            "1.0 corners.frame[0] float2",
            "10.0 shared_[0].lod float1 PATCH",
            "11.0 shared_[1].lod float1 PATCH",
            "2.0 corners.frame[1] float2",
            "3.0 corners.rim.wide double3",
            "5.0 corners.rim.after float1",
            "8.0 centres[0] float3 PATCH",
            "9.0 centres[1] float3 PATCH",
            "TessLevelOuter float4 PATCH",
        ]
    );
}

#[test]
fn mesh_outputs_drop_the_vertex_or_primitive_level() {
    assert_eq!(
        lines(main_of(&load("reader/meshlet")).output_varyings()),
        [
            "0.0 normals float3",
            "1.0 materials uint1 FLAT PER_PRIMITIVE",
            "PrimitiveTriangleIndicesEXT uint3"
        ]
    );
}

#[test]
fn each_row_takes_the_next_semantic_index() {
    assert_eq!(
        lines(main_of(&load("reader/semantics")).input_varyings()),
        [
            "0.0 in.var.TEXCOORD3[0] float2 TEXCOORD3",
            "1.0 in.var.TEXCOORD3[1] float2 TEXCOORD4",
            "2.0 in.var.FRAME[0] float4 FRAME",
            "3.0 in.var.FRAME[1] float4 FRAME1",
        ]
    );
}

#[test]
fn transform_feedback_is_reported() {
    let expected = Feedback { buffer: Some(1), stride: Some(32), offset: Some(16), stream: 0 };
    assert_eq!(variable(&load("reader/captured"), "velocity").feedback(), expected);
}
