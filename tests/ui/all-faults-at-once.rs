use spirv_reflect::{include_shader, init};

include_shader! {
    mod scene {
        mod mesh = ["../fixtures/macro/mesh.vert.spv", mesh_frag], formats(color = Unorm8x5, position = 3);
        mod type = "../fixtures/macro/cull.comp.spv";
        mod cull = "$NO_SUCH_VARIABLE", bindings(LIGHTS(dinamic, count = "many"));
    },
    math = cgmath, shared(sets 0)
}
include_shader!("../fixtures/macro/mesh.frag.spv", maths = glam);

// None of these adds an error.
use mesh_frag::bindings::ALBEDO;
use scene::mesh::vertex::Vertex;

fn main() {
    let _: scene::Light = init!(scene::cull::Light { kind: 1 });
    let _ = (Vertex::STRIDE, ALBEDO.set, scene::bindings::CAMERA, mesh_frag::SPIRV);
}
