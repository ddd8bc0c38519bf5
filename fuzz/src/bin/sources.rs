#![no_main]

// The scanners are private, so their target lives beside them.
#[cfg(fuzzing)]
spirv_reflect_fuzz::target!(spirv_reflect_core::compile::fuzzing::sources);
