use spirv_reflect::include_shader;

include_shader!(mod pose = "../fixtures/spirv/row-major-nonsquare.spv");

fn main() {
    let mut pose = pose::Pose::ZERO;
    pose.by_row = [[0.0; 4]; 3];
}
