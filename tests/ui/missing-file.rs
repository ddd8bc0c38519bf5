use spirv_reflect::include_shader;

include_shader!("nowhere.vert.spv");

fn main() {
    let _ = nowhere_vert::LAYOUT;
}
