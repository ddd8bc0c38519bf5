//! Builds and runs a crate that puts shaders before the device.

use std::path::Path;

use spirv_reflect_tests::files;
use spirv_reflect_tests::scratch::{GLAM, NALGEBRA, Scratch};

use crate::probe::Verdict;

pub struct Case {
    /// A Rust identifier.
    pub name: String,
    /// Kept beside the rest, for whoever looks into a failure.
    pub glsl: String,
    /// The module that the macro reads.
    pub code: Vec<u8>,
    /// The macro's options, each after a comma.
    pub options: String,
    /// The source of `walk`.
    pub walk: String,
    /// The module that the device runs, if that is another.
    pub executed: Option<Vec<u8>>,
}

/// A verdict for each case. The crate stays in `target/scratch/NAME`.
pub fn judge(name: &str, cases: &[Case]) -> Vec<Verdict> {
    let scratch = Scratch::new(name)
        .feature("ash")
        .member("spirv-reflect-examples", "examples")
        .dependency(r#"ash = { version = "0.38", default-features = false }"#)
        .dependency(GLAM)
        .dependency(NALGEBRA);
    let probe = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/layouts/probe");
    for file in files::find(&probe, ".rs") {
        scratch.write(Path::new("src/probe").join(file.file_name().unwrap()), files::read(&file));
    }
    let (mut modules, mut calls) = (String::new(), String::new());
    for Case { name, glsl, code, options, walk, executed } in cases {
        let executed = match executed {
            None => "pub use shader as executed;".to_owned(),
            Some(code) => {
                let path = format!("src/{name}.executed.spv");
                scratch.write(&path, code);
                format!("spirv_reflect::include_shader!(pub mod executed = {path:?});")
            }
        };
        let host = format!(
            "#[allow(unused_imports)]\n\
             use {{crate::probe::{{Probe, Reach}}, spirv_reflect::{{DeviceAddress, F16}}}};\n\
             spirv_reflect::include_shader!(pub mod shader = \"src/{name}.spv\"{options});\n\
             {executed}\n{walk}"
        );
        scratch.write(format!("src/{name}.comp"), glsl).write(format!("src/{name}.spv"), code);
        scratch.write(format!("src/{name}.rs"), host);
        modules += &format!("mod {name};\n");
        calls += &format!("    judge(&{name}::executed::entry_points::COMPUTE, {name}::walk);\n");
    }
    let main = format!(
        r#"#[allow(dead_code)]
mod probe;
{modules}
fn main() {{
    let gpu = spirv_reflect_examples::Gpu::validated().unwrap();
    let judge = |entry, walk| {{
        let probe::Verdict {{ uploaded, downloaded, math_members, faults }} = probe::judge(&gpu, entry, walk);
        println!("[{{uploaded}}, {{downloaded}}, {{math_members}}, {{faults:?}}]");
    }};
{calls}}}
"#
    );
    let output = scratch.write("src/main.rs", main).cargo(&["run"]).clean();
    let verdict = |line| {
        let (uploaded, downloaded, math_members, faults) = serde_json::from_str(line).unwrap();
        Verdict { uploaded, downloaded, math_members, faults }
    };
    let verdicts: Vec<_> = output.lines().map(verdict).collect();
    assert_eq!(verdicts.len(), cases.len());
    verdicts
}
