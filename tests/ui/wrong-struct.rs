use spirv_reflect::include_shader;

include_shader!(mod mesh = "../fixtures/macro/mesh.vert.spv");

fn main() {
    let _ = mesh::bindings::CAMERA.write(&mut [0; 64], &mesh::Object::ZERO);
}
