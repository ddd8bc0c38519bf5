//! Counts allocations, apart from `runtime` because counting slows those who allocate most.
//!
//! `RUST_BACKTRACE=0 SHADER_CORPUS=... cargo run --release --bin allocations`

use spirv_reflect::Module;
use spirv_reflect_bench::corpus;
use spirv_reflect_bench::readers::{self, PEERS, Reader};
use spirv_reflect_tests::allocations::{Counting, measure};
use spirv_reflect_tests::costly;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn main() {
    let shaders = corpus::ordinary();
    println!("| Reader | Median allocations | Most |\n| --- | --- | --- |");
    // SPIRV-Cross allocates in C++, out of this counter's sight.
    let counted = PEERS.into_iter().filter(|(name, _)| *name != "spirv-cross2");
    for (name, reader) in [("spirv-reflect", readers::ours as Reader)].into_iter().chain(counted) {
        let readable = readers::readable_by((name, reader), &shaders);
        let mut counts =
            Vec::from_iter(readable.iter().map(|shader| measure(|| reader(shader)).1.calls));
        counts.sort_unstable();
        println!("| {name} | {} | {} |", counts[counts.len() / 2], counts[counts.len() - 1]);
    }

    println!("\n| Module | Size | Peak memory |\n| --- | --- | --- |");
    for (name, generate) in costly::ALL {
        let words = generate();
        let peak = measure(|| Module::from_words(&words)).1.peak;
        println!(
            "| {name} | {:.2} MB | {:.2} MB |",
            size_of_val(&words[..]) as f64 / 1e6,
            peak as f64 / 1e6
        );
    }
}
