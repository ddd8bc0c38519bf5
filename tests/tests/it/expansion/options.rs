//! The options `math`, `types`, `rename`, `specialize` and `entry_points`.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use glam::{Mat3A, Mat4, Vec2, Vec3, Vec4};
use spirv_reflect::{Module, Strided, include_shader, init};

use crate::expansion::float_at;

#[test]
fn math_types_are_used_where_they_fit() {
    include_shader!(mod fog = "fixtures/spirv/vec3-packing.spv", math = glam);
    include_shader!(mod matrices = "fixtures/spirv/matrix-stride.spv", math = glam);
    include_shader!(mod cull = "fixtures/macro/cull.comp.spv", math = glam);

    let fog = init!(fog::Fog { tint: Vec3::X, wind: Vec3::Z, density: 0.5, scroll: Vec2::Y });
    assert_eq!(
        [24, 28, 36].map(|offset| float_at(fog::bindings::FOG.bytes(&fog), offset)),
        [1.0, 0.5, 1.0]
    );
    let _: (Mat3A, Strided<[f32; 2], 2>) = (matrices::Wide::ZERO.basis, matrices::Wide::ZERO.spin);
    // At offset 36 there is no room for `Mat2`'s alignment.
    let _: (glam::Mat3, [[f32; 2]; 2]) = (matrices::Tight::ZERO.basis, matrices::Tight::ZERO.spin);

    let material = init!(cull::Material { albedo: Vec4::ONE, uses: 1 });
    assert_eq!((size_of_val(&material), cull::bindings::MATERIAL.bytes(&material).len()), (32, 20));
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Range {
    near: f32,
    far: f32,
}

/// Neither `Debug` nor `PartialEq`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lamp {
    position: Vec3,
    kind: u32,
    color: Vec4,
    falloff: Range,
    unused: [u32; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Object {
    normal_matrix: Mat3A,
    offset: [f32; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Camera {
    view_projection: Mat4,
}

include_shader!(mod own = "fixtures/macro/cull.comp.spv", types(Light = Lamp));
include_shader!(mod own_matrices = "fixtures/macro/mesh.vert.spv", types(Object = self::Object, Camera = crate::expansion::options::Camera));
include_shader!(mod first = "fixtures/spirv/same-struct-two-layouts.spv");
include_shader!(mod second = "fixtures/spirv/same-struct-two-layouts.spv", types(Source = first::Source, SpanStd430 = first::SpanStd430));

#[test]
fn a_hand_written_type_stands_in() {
    let lamp = Lamp { falloff: Range { near: 1.0, far: 9.0 }, ..Lamp::zeroed() };
    assert_eq!(float_at(&own::bindings::LIGHTS.element_bytes(&[lamp]), 36), 9.0);
    let object = Object { normal_matrix: Mat3A::IDENTITY, offset: [0.0; 4] };
    assert_eq!(float_at(own_matrices::bindings::OBJECT.bytes(&object), 20), 1.0);
}

#[test]
fn another_shaders_type_stands_in() {
    assert_eq!(second::bindings::SRC.bytes(&first::Source::ZERO).len(), 80);
    let target =
        second::Target { spans: [first::SpanStd430 { lo: 1.0, hi: 2.0 }; 2], ..Default::default() };
    assert_eq!(float_at(second::bindings::DST.bytes(&target), 24), 2.0);
}

include_shader!(mod plain = "fixtures/macro/cull.comp.spv");
include_shader!(mod simd = "fixtures/macro/cull.comp.spv", math = glam);
include_shader!(mod takes_simd = "fixtures/macro/cull.comp.spv", types(Material = simd::Material));
include_shader!(mod takes_plain = "fixtures/macro/cull.comp.spv", math = glam, types(Material = plain::Material));

#[test]
fn a_block_on_its_own_may_have_the_tail_of_its_alignment() {
    assert_eq!((size_of::<plain::Material>(), size_of::<simd::Material>()), (20, 32));
    assert_eq!(takes_simd::bindings::MATERIAL.bytes(&simd::Material::ZERO).len(), 20);
    assert_eq!(takes_plain::bindings::MATERIAL.bytes(&plain::Material::ZERO).len(), 20);
}

#[deny(unused_qualifications)]
mod short_names {
    use super::*;

    type T0 = Camera;
    type T1 = Object;

    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    struct V {
        position: Vec3,
        color: [u8; 4],
    }

    include_shader!(
        mod mesh = "fixtures/macro/mesh.vert.spv",
        vertex(V = 0..4, Instance = 4..), formats(color = Unorm8x4),
        types(Object = T1, Camera = T0, V = crate::expansion::options::short_names::V)
    );

    #[test]
    fn the_users_names_clash_with_nothing() {
        assert_eq!(mesh::bindings::CAMERA.bytes(&Camera::zeroed()).len(), 64);
        assert_eq!((mesh::vertex::V::STRIDE, mesh::vertex::V_BUFFER.stride), (16, 16));
    }
}

#[test]
fn rename_names_a_stripped_block() {
    include_shader!(mod brush = "fixtures/spirv/stripped-names.spv", rename(1:2 = Brush));
    assert_eq!(brush::bindings::BRUSH.bytes(&brush::Brush::ZERO).len(), 32);
}

#[test]
fn a_constant_that_sizes_an_array_is_always_fixed() {
    include_shader!(mod default = "fixtures/spirv/spec-sized-array.spv");
    include_shader!(mod named = "fixtures/spirv/spec-sized-array.spv", specialize(BANDS = 8));
    include_shader!(mod numbered = "fixtures/spirv/spec-sized-array.spv", specialize(5 = 0x8));

    assert_eq!((default::Bands::ZERO.edges.len(), default::Bins::ZERO.bins.len()), (3, 7));
    assert_eq!((named::Bands::ZERO.edges.len(), named::Bins::ZERO.bins.len()), (8, 17));
    assert_eq!(named::SPIRV, numbered::SPIRV);
    for code in [default::SPIRV, named::SPIRV] {
        assert_eq!(Module::from_words(code).unwrap().spec_constants().len(), 0);
    }
}

#[test]
fn open_constants_have_the_shaders_defaults() {
    include_shader!(mod mesh = "fixtures/macro/mesh.frag.spv");
    let values = mesh::Specialization::default();
    assert_eq!((values.lit, values.gamma, values.bias), (1, 2.2, -3));
    let gamma = mesh::Specialization::MAP_ENTRIES.iter().find(|entry| entry.id == 3).unwrap();
    assert_eq!((float_at(values.bytes(), gamma.offset as usize), gamma.size), (2.2, 4));

    include_shader!(mod fixed = "fixtures/macro/mesh.frag.spv", specialize(LIT = false, BIAS = -1));
    assert_eq!(
        (fixed::Specialization::MAP_ENTRIES.len(), offset_of!(fixed::Specialization, gamma)),
        (1, 0)
    );
}

#[test]
fn a_fixed_float_is_fixed_again_by_reload() {
    include_shader!(mod open = "fixtures/macro/mesh.frag.spv");
    include_shader!(mod fixed = "fixtures/macro/mesh.frag.spv", specialize(GAMMA = -1.5e1));

    assert!(fixed::SPIRV.contains(&(-15.0_f32).to_bits()));
    assert_eq!(fixed::reload([bytemuck::cast_slice(open::SPIRV)]).unwrap(), [fixed::SPIRV]);
}

#[test]
fn the_workgroup_size_follows_its_constants() {
    include_shader!(mod open = "fixtures/spirv/workgroup-size-id.spv");
    include_shader!(mod fixed = "fixtures/spirv/workgroup-size-id.spv", specialize(9 = 64));
    include_shader!(mod computed = "fixtures/macro/computed-size.spv");

    assert_eq!(open::entry_points::COMPUTE.workgroup_size, None);
    assert_eq!(open::Specialization::DEFAULT.workgroup_size(), [24, 2, 1]);
    assert_eq!(open::Specialization { workgroup_size_x: 8 }.workgroup_size(), [8, 2, 1]);
    assert_eq!(fixed::entry_points::COMPUTE.workgroup_size, Some([64, 2, 1]));
    assert_eq!(computed::Specialization { waves: 16 }.workgroup_size(), [32, 1, 1]);
}

#[test]
fn clashing_entry_points_have_their_own_layouts() {
    use spirv_reflect::DescriptorKind::{StorageBuffer, UniformBuffer};
    include_shader!(mod both = "fixtures/spirv/two-entry-points.spv");
    include_shader!(mod one = "fixtures/spirv/two-entry-points.spv", entry_points("scatter"));

    let (gather, scatter) = (both::entry_points::GATHER, both::entry_points::SCATTER);
    assert_eq!(
        (gather.layout.sets[0][0].kind, gather.layout.push_constant_ranges[0].size),
        (UniformBuffer, 4)
    );
    assert_eq!(
        (scatter.layout.sets[0][0].kind, scatter.layout.push_constant_ranges[0].size),
        (StorageBuffer, 8)
    );
    assert_eq!((gather.c_name, gather.workgroup_size), (c"gather", Some([8, 1, 1])));
    assert_eq!(one::LAYOUT.sets[0][0].kind, StorageBuffer);
}
