use spirv_reflect::include_shader;

include_shader!(mod header = "../fixtures/macro/light.h");
include_shader!(mod glsl_header = "../fixtures/macro/light.glsl");
include_shader!("../fixtures/macro/no-stage.hlsl");
include_shader!("../fixtures/macro/utf-16.frag");
include_shader!("../fixtures/macro/not-compiled.frag.spv");
include_shader!("../fixtures/macro/cull.comp.spv", defines(MASKED));

fn main() {}
