use spirv_reflect::{include_shader, init};

include_shader!(mod fog = "../fixtures/macro/fog-renamed.frag.spv");

fn main() {
    let _ = init!(fog::Fog { tint: [0.0; 3], wind: [0.0; 3], density: 0.2, scroll: [0.0; 2] });
}
