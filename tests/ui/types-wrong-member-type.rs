use bytemuck::{Pod, Zeroable};
use spirv_reflect::include_shader;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Fog {
    tint: [f32; 3],
    gap: u32,
    wind: [f32; 3],
    density: u32,
    scroll: [f32; 2],
    tail: [u32; 2],
}

include_shader!(mod fog = "../fixtures/spirv/vec3-packing.spv", types(Fog = crate::Fog));

fn main() {}
