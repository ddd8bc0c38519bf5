use spirv_reflect::include_shader;

include_shader!(mod a = "../fixtures/macro/mesh.vert.spv", bindings(object(dynamic)));
include_shader!(mod b = "../fixtures/macro/mesh.frag.spv", vertex(Vertex = 0..));
include_shader!(mod c = "../fixtures/macro/mesh.vert.spv", rename(3:0 = Material));
include_shader!(mod d = "../fixtures/spirv/spec-sized-array.spv", specialize(BANDS = 2.5));
include_shader!(mod e = "../fixtures/macro/mesh.vert.spv", formats(color = Rgba8));

fn main() {}
