//! Fuzz targets, and two ways to run them: under libFuzzer, and on seeded mutations.

pub mod seeded;
pub mod targets;

pub use spirv_reflect_core::spirv::MAGIC;

/// Defines the fuzzer's entry points for a target.
#[macro_export]
macro_rules! target {
    ($target:path) => {
        libfuzzer_sys::fuzz_target!(|input: &[u8]| {
            $target(input);
        });

        // Nearly every change of length by bytes ruins a module, so most changes go by instructions.
        // Other inputs gain more from libFuzzer's own changes, which learn the words to try.
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            let mut random = fastrand::Rng::with_seed(seed.into());
            let is_spirv = data.starts_with(&$crate::MAGIC.to_le_bytes());
            if random.u8(..if is_spirv { 4 } else { 2 }) == 0 {
                return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
            }
            let mutated = $crate::targets::mutate(&data[..size], &mut random);
            let size = mutated.len().min(max_size);
            data[..size].copy_from_slice(&mutated[..size]);
            size
        });
    };
}
