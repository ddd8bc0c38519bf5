//! Gives the macro an `OUT_DIR`, where it keeps compiled sources beside the build's other output.

use std::path::Path;

fn main() {
    let out = std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    // Results of another version of the macro.
    _ = std::fs::remove_dir_all(Path::new(&out).join("shaders"));
}
