use spirv_reflect::include_shader;

include_shader!(mod mesh = ["../fixtures/macro/mesh.vert.spv", "../fixtures/macro/mesh.frag.spv", "../fixtures/macro/fog-dropped.frag.spv"]);

fn main() {}
