//! The core's fuzz targets on seeded mutations of the fixtures. The macro's are in its own crate.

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
fn what_fuzzing_has_found() {
    for target in [targets::read, targets::check, targets::link, targets::compare] {
        seeded::run_findings(target);
    }
}
