use bytemuck::{Pod, Zeroable};
use spirv_reflect::include_shader;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Fog {
    tint: [f32; 3],
    gap: u32,
    wind: [f32; 3],
    density: f32,
    scroll: [f32; 2],
}

include_shader!(mod fog = "../fixtures/spirv/vec3-packing.spv", types(Fog = crate::Fog));

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Material {
    albedo: [f32; 4],
    uses: u32,
    unread: [u32; 3],
}

include_shader!(mod cull = "../fixtures/macro/cull.comp.spv", types(Material = crate::Material));

fn main() {}
