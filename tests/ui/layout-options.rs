use spirv_reflect::include_shader;

include_shader!(mod a = "../fixtures/engine/engine.spv", bindings(SKY(variable_count)));
include_shader!(mod b = "../fixtures/engine/engine.spv", bindings(SKY(update_after_bind), RESULTS(dynamic)));
include_shader!(mod c = "../fixtures/engine/engine.spv", bindings(SKY(count = crate::COUNT)));
include_shader!(mod d = "../fixtures/engine/engine.spv", stages = pixel);
include_shader!(mod e = "../fixtures/engine/pass.spv", stages = all, layout = crate::LAYOUT);
include_shader!(mod f { mod g = "../fixtures/engine/pass.spv", layout = crate::LAYOUT; }, shared(set 0));

fn main() {}
