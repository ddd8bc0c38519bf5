use spirv_reflect::include_shader;

include_shader! {
    mod scene {
        mod bindings = "../fixtures/macro/mesh.vert.spv";
        mod push_constants = "../fixtures/macro/mesh.vert.spv";
        mod Camera = "../fixtures/macro/mesh.vert.spv";
        mod __user = "../fixtures/macro/mesh.vert.spv";
        mod mesh = "../fixtures/macro/mesh.vert.spv";
        mod r#mesh = "../fixtures/macro/mesh.vert.spv";
    },
    shared(set 0, push_constants)
}
include_shader!(mod self = "../fixtures/macro/mesh.vert.spv");

fn main() {}
