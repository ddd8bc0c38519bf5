//! A math crate's matrix stands only for columns. The fixtures' headers give the answers.

use spirv_reflect::{F16, RowMajor, Strided, include_shader};

include_shader!(mod hlsl = "fixtures/matrices/instance-matrix.spv", math = glam);
include_shader!(mod packed = "fixtures/matrices/instance-matrix.spv", formats(model = Float16x4));
include_shader!(mod slang = "fixtures/matrices/instance-matrix-slang.spv", math = glam);
include_shader!(mod via_glsl = "fixtures/matrices/slang-via-glsl.spv", language = slang);
include_shader!(
    mod stripped = "fixtures/matrices/stripped-row-major.spv", math = glam, language = hlsl
);

#[test]
fn a_vertex_matrix_says_whether_it_holds_rows() {
    let _: RowMajor<[[f32; 4]; 4]> = hlsl::vertex::Vertex::ZERO.model;
    let _: RowMajor<[[F16; 4]; 4]> = packed::vertex::Vertex::ZERO.model;
    // It follows a `float3`, where `Mat4` would be misaligned.
    let _: [[f32; 4]; 4] = slang::vertex::Vertex::ZERO.model;
    let attributes = slang::vertex::Vertex::ATTRIBUTES.iter().map(|it| (it.location, it.offset));
    assert_eq!(Vec::from_iter(attributes), [(0, 0), (1, 12), (2, 28), (3, 44), (4, 60)]);
}

#[test]
fn the_given_language_decides() {
    let _: RowMajor<[[f32; 4]; 4]> = stripped::Set0Binding0::ZERO.member_0;
    let pose = via_glsl::Pose::ZERO;
    let _: (RowMajor<Strided<[f32; 3], 2>>, Strided<[f32; 2], 3>) = (pose.by_rows, pose.by_columns);
}
