use spirv_reflect::include_shader;

include_shader!("../fixtures/spirv/spec-sized-array.spv", specialize(BINS = 8));
include_shader!("../fixtures/spirv/two-entry-points.spv", entry_points("reduce"));

fn main() {}
