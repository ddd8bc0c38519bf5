use bytemuck::{Pod, Zeroable};
use spirv_reflect::include_shader;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    placement: glam::Mat4,
    color: [f32; 4],
    position: [f32; 2],
    gap: [u32; 2],
}

include_shader!(mod mesh = "../fixtures/macro/mesh.vert.spv", types(Vertex = crate::Vertex));

fn main() {}
