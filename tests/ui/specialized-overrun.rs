use spirv_reflect::include_shader;

include_shader!("../fixtures/macro/overrun.comp.spv", specialize(TAPS = 3));

fn main() {}
