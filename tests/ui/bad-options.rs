use spirv_reflect::include_shader;

include_shader!(mod t = "../fixtures/macro/mesh.vert.spv", maths = glam);
include_shader!(mod u = "../fixtures/macro/mesh.vert.spv", math = cgmath);
include_shader!(mod v = "../fixtures/macro/mesh.vert.spv", math(glam));
include_shader!(mod w = "../fixtures/macro/mesh.vert.spv", "../fixtures/macro/mesh.frag.spv");
include_shader!(mod x = "../fixtures/macro/mesh.vert.spv", shared(set 0));
include_shader!(mod y = "../fixtures/macro/mesh.frag.spv", specialize(GAMMA = SOME_CONST));
include_shader!(mod a = "../fixtures/macro/mesh.vert.spv", types(Light = u32));
include_shader!(mod b = "../fixtures/macro/mesh.vert.spv", bindings(OBJECTS(dynamic), CAMERA(count = 2)));
include_shader!(mod c = "../fixtures/macro/mesh.vert.spv", vertex(Vertex = 0..6, Instance = 6..));
include_shader!(mod d = "../fixtures/macro/mesh.vert.spv", formats(color = Uint8x4));
include_shader!(mod e = "../fixtures/macro/mesh.vert.spv", formats(colour = Unorm8x4));
include_shader!(mod f = "../fixtures/macro/mesh.vert.spv", vertex(Vertex = ..model, Instance = 4..));
include_shader!(mod g { mod cull = "../fixtures/macro/cull.comp.spv"; }, shared(set CAMERA));

fn main() {}
