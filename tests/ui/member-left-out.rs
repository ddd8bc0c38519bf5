use spirv_reflect::{include_shader, init};

include_shader!(mod fog = "../fixtures/spirv/vec3-packing.spv");
include_shader!(mod mesh = "../fixtures/macro/mesh.vert.spv");

fn main() {
    let _ = init!(fog::Fog { tint: [0.0; 3], wind: [0.0; 3], scroll: [0.0; 2] });
    let _ = init!(mesh::Object { offset: [0.0; 4] });
}
