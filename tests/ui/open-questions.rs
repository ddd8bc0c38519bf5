use spirv_reflect::include_shader;

include_shader!(mod open = "../fixtures/macro/open-step.spv");
include_shader!(mod short = "../fixtures/macro/open-step.spv", steps(Spark = 16));
include_shader!(mod known = "../fixtures/macro/reference-index.spv", steps(Spark = 64, Ember = 8));

include_shader!(mod doubt = "../fixtures/macro/mesh.vert.spv", vertex(NonInstanced = 0..4, Instance = 4..));

include_shader!(mod generated = "../fixtures/macro/own-types.spv", types(Tone.colour = u32));

fn main() {}
