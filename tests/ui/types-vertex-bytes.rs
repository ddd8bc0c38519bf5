use bytemuck::{Pod, Zeroable};
use spirv_reflect::include_shader;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Odd {
    position: [f32; 3],
    color: [u8; 4],
    flag: u8,
}

include_shader!(
    mod odd = "../fixtures/macro/mesh.vert.spv",
    vertex(Vertex = 0..4, Instance = 4..), formats(color = Unorm8x4), types(Vertex = Odd)
);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Integer {
    position: [f32; 3],
    color: u32,
}

include_shader!(
    mod integer = "../fixtures/macro/mesh.vert.spv",
    vertex(Vertex = 0..4, Instance = 4..), formats(color = Float32), types(Vertex = Integer)
);

fn main() {}
