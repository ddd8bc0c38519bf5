use spirv_reflect::include_shader;

include_shader!("../fixtures/macro/truncated.spv");
include_shader!("../fixtures/macro/source.txt");
include_shader!("../fixtures/macro/with space");
include_shader!("$NO_SUCH_VARIABLE/a.spv");

fn main() {}
