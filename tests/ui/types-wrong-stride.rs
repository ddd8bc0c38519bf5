use bytemuck::{Pod, Zeroable};
use spirv_reflect::include_shader;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Blur {
    weights: [f32; 3],
    gap: [u32; 9],
    taps: [[f32; 4]; 2],
    grid: [[[f32; 2]; 3]; 2],
    passes: u32,
}

include_shader!(mod blur = "../fixtures/spirv/array-stride.spv", types(Blur = crate::Blur));

fn main() {}
