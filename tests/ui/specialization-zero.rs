#![deny(deprecated)]

spirv_reflect::include_shader!(mod keys = "../fixtures/macro/keys.spv");

fn main() {
    let _ = spirv_reflect::init!(keys::Specialization { steps: 2 });
    let _ = keys::Specialization::ZERO;
}
