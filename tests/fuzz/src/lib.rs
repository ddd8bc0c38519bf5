//! Hands the targets to libFuzzer.

#[allow(dead_code, missing_debug_implementations, reason = "as above")]
#[path = "../../../spirv-reflect-macros/src/emit/mod.rs"]
mod emit;
#[allow(dead_code, missing_debug_implementations, reason = "as above")]
#[path = "../../../spirv-reflect-macros/src/args/mod.rs"]
mod args;
#[allow(
    dead_code,
    unused_imports,
    missing_debug_implementations,
    reason = "only the macro's own crate uses all of it"
)]
#[path = "../../../spirv-reflect-macros/src/host/mod.rs"]
mod host;
pub mod targets;

/// Defines the fuzzer's entry points for one of the [`targets`].
#[macro_export]
macro_rules! target {
    ($name:ident) => {
        libfuzzer_sys::fuzz_target!(|input: &[u8]| {
            $crate::targets::$name(input);
        });

        // Nearly every change of length by bytes ruins a module, so most changes go by instructions.
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            let mut random = fastrand::Rng::with_seed(seed.into());
            if random.u8(..4) == 0 {
                return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
            }
            let mutated = $crate::targets::mutate(&data[..size], &mut random);
            let size = mutated.len().min(max_size);
            data[..size].copy_from_slice(&mutated[..size]);
            size
        });
    };
}
