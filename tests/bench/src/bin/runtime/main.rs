//! Times the run-time API beside its peers, and prints Markdown tables.
//!
//! `RUST_BACKTRACE=0 SHADER_CORPUS=... cargo run --release --bin runtime [SECTION...]`

mod growth;
mod own;
mod peers;
mod portable;

fn main() {
    spirv_reflect_bench::run_sections(&[
        ("ordinary", peers::ordinary),
        ("large", peers::large),
        ("costly", own::costly),
        ("growth", growth::run),
        ("dxil", own::dxil),
        ("steps", own::steps),
        ("portable", portable::run),
    ]);
}
