use spirv_reflect::include_shader;

// The compiler pads this after `tint`, and those bytes are not initialized.
#[derive(Clone, Copy)]
#[repr(C)]
struct Fog {
    tint: [f32; 3],
    wind: glam::Vec3A,
    density: f32,
    scroll: [f32; 2],
}

include_shader!(mod fog = "../fixtures/spirv/vec3-packing.spv", types(Fog = crate::Fog));

fn main() {}
