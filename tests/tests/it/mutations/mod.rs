//! The core's fuzz targets on seeded mutations of the fixtures. The macro's, and that of the
//! source scanners, are in their own crates.

use spirv_reflect_fuzz::seeded::{self, run};
use spirv_reflect_fuzz::targets;

#[test]
fn read() {
    run(targets::read, &seeded::spirv(), 100);
}

#[test]
fn dxil() {
    run(targets::dxil, &seeded::dxil(), 20);
}

#[test]
fn check() {
    run(targets::check, &seeded::spirv(), 100);
}

#[test]
fn link() {
    run(targets::link, &seeded::rows(), 12);
}

#[test]
fn compare() {
    run(targets::compare, &seeded::rows(), 8);
}

#[test]
fn portable() {
    run(targets::portable, &seeded::layouts(), 50);
}

#[test]
fn member_path() {
    run(targets::member_path, &seeded::layouts(), 30);
    run(targets::member_path, &targets::fixture_paths(), 2);
}

#[test]
fn make_rule() {
    run(targets::make_rule, &seeded::texts("make_rule"), 1000);
}

#[test]
#[cfg(feature = "wgsl")]
fn wgsl() {
    run(targets::wgsl, &seeded::texts("wgsl"), 150);
}

#[test]
fn what_fuzzing_has_found() {
    for target in
        [targets::read, targets::check, targets::link, targets::compare, targets::portable]
    {
        seeded::run_findings(target, ".spv");
    }
}
