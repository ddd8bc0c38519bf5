//! `Sdl3`. Expected numbers follow from the fixtures' registers and from `SDL_gpu.h`.

use spirv_reflect::include_shader;
use spirv_reflect::sdl3::{VertexAttribute, VertexBufferDescription};

include_shader!(mod spirv = "fixtures/sdl3/scene.spv");
include_shader!(mod dxil = ["fixtures/sdl3/scene.vs.dxil", "fixtures/sdl3/scene.ps.dxil"]);
include_shader!(mod dxil_compute = "fixtures/sdl3/scene.cs.dxil");

macro_rules! counts {
    ($it:expr) => {
        [
            $it.num_samplers,
            $it.num_storage_textures,
            $it.num_storage_buffers,
            $it.num_uniform_buffers,
        ]
    };
}

#[test]
fn each_kind_counts_its_slots_from_zero() {
    macro_rules! check {
        ($shader:expr, $format:expr) => {
            let (shader, slots) = ($shader, $shader.slots);
            assert_eq!((shader.format, shader.stage, shader.entrypoint), ($format, 1, c"ps"));
            assert_eq!(counts!(shader), [2, 1, 2, 3]);
            assert_eq!([slots.albedo, slots.albedo_sampler, slots.noise, slots.lights], [0; 4]);
            assert_eq!(
                [slots.normals, slots.normals_sampler, slots.tiles, slots.tone],
                [1, 1, 1, 2]
            );
            assert!(shader.vertex_attributes.is_empty());
        };
    }
    check!(spirv::Sdl3::PS, 2);
    check!(dxil::Sdl3::PS, 8);
    assert_eq!(spirv::Sdl3::PS.code, include_bytes!("../../../fixtures/sdl3/scene.spv"));
    assert_eq!(dxil::Sdl3::PS.code, include_bytes!("../../../fixtures/sdl3/scene.ps.dxil"));
}

#[test]
fn compute_counts_what_is_written_apart() {
    macro_rules! check {
        ($shader:expr) => {
            let (it, slots) = ($shader, $shader.slots);
            assert_eq!([it.num_samplers, it.num_uniform_buffers], [1, 1]);
            assert_eq!([it.num_readonly_storage_textures, it.num_readonly_storage_buffers], [1, 1]);
            assert_eq!(
                [it.num_readwrite_storage_textures, it.num_readwrite_storage_buffers],
                [1, 2]
            );
            assert_eq!([it.threadcount_x, it.threadcount_y, it.threadcount_z], [8, 4, 2]);
            assert_eq!([slots.source, slots.mask, slots.weights, slots.kernel], [0; 4]);
            assert_eq!([slots.blurred, slots.sums, slots.hits], [0, 0, 1]);
        };
    }
    check!(spirv::Sdl3::CS);
    check!(dxil_compute::Sdl3::CS);
}

#[test]
fn a_dxil_attribute_is_at_the_index_of_its_semantic() {
    const FLOAT3: u32 = 11;
    const UINT2: u32 = 6;
    let attributes = [
        VertexAttribute { location: 3, buffer_slot: 0, format: FLOAT3, offset: 0 },
        VertexAttribute { location: 5, buffer_slot: 0, format: UINT2, offset: 12 },
    ];
    let buffers =
        [VertexBufferDescription { slot: 0, pitch: 20, input_rate: 0, instance_step_rate: 0 }];
    let (spirv, dxil) = (spirv::Sdl3::VS, dxil::Sdl3::VS);
    assert_eq!([spirv.vertex_attributes, dxil.vertex_attributes], [attributes; 2]);
    assert_eq!([spirv.vertex_buffer_descriptions, dxil.vertex_buffer_descriptions], [buffers; 2]);
    assert_eq!([counts!(spirv), counts!(dxil)], [[0, 0, 1, 1]; 2]);
    assert_eq!([spirv.stage, dxil.stage], [0; 2]);
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Skinned {
    other: u32,
    texcoord5: [u16; 2],
    texcoord3: [f32; 3],
}

include_shader!(
    mod own = "fixtures/sdl3/scene.vs.dxil",
    vertex(Instance = 0..), formats(texcoord5 = Uint16x2), types(Instance = Skinned)
);

#[test]
fn attributes_follow_the_hosts_own_type() {
    const USHORT2: u32 = 23;
    let shader = own::Sdl3::VS;
    let [position, joints] = shader.vertex_attributes else { panic!("{shader:?}") };
    assert_eq!((position.offset, joints.offset, joints.format), (8, 4, USHORT2));
    let buffer = shader.vertex_buffer_descriptions[0];
    assert_eq!((buffer.pitch, buffer.input_rate), (20, 1));
}

include_shader!(mod unused = "fixtures/sdl3/unused.frag.spv");
include_shader!(mod stray = "fixtures/sdl3/stray.frag.spv");

#[test]
fn an_unused_binding_counts_where_it_is_in_order() {
    let shader = unused::Sdl3::FRAGMENT;
    assert_eq!(counts!(shader), [2, 0, 1, 0]);
    assert_eq!([shader.slots.skipped, shader.slots.albedo, shader.slots.spare], [0, 1, 0]);
    assert_eq!(counts!(stray::Sdl3::FRAGMENT), [1, 0, 0, 0]);
}

include_shader!(mod faults = "fixtures/sdl3/faults.spv");

#[test]
fn a_shader_that_sdl_cannot_run_hinders_no_other_use() {
    assert_eq!(faults::entry_points::WRONG_SET.name, "wrong_set");
    assert_eq!(faults::Sdl3::SEMANTIC.vertex_attributes.len(), 1);
}
