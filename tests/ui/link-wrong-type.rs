use spirv_reflect::include_shader;

include_shader!(mod mesh = ["../fixtures/macro/mesh.vert.spv", "../fixtures/macro/wrong-type.frag.spv"]);

fn main() {}
