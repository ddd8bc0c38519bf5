use spirv_reflect::include_shader;

include_shader!(pub mod vulkan = "../fixtures/dxil/twin.spv");
include_shader!(mod direct3d = "../fixtures/dxil/twin.dxil", types(Wave = crate::vulkan::Wave));

fn main() {}
