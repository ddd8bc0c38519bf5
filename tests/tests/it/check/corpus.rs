//! The corpus against the verdicts in its reference answers.

use std::path::PathBuf;

use serde_json::Value;
use spirv_reflect::Module;
use spirv_reflect_tests::{errata, files};

/// Each SPIR-V module that has a reference answer.
pub fn answered() -> impl Iterator<Item = (PathBuf, Module, Value)> {
    files::find(&files::corpus(), ".spv.json").into_iter().map(|answer| {
        let path = answer.with_extension("");
        let module = Module::from_path(&path).unwrap();
        (path, module, serde_json::from_slice(&files::read(&answer)).unwrap())
    })
}

#[test]
#[ignore = "needs SHADER_CORPUS"]
fn valid_modules_pass_and_have_the_reference_block_layout() {
    let (mut wrong, mut compared) = (Vec::new(), 0);
    for (path, module, reference) in answered() {
        if reference["valid"] == true {
            compared += 1;
            wrong.extend(module.check().iter().map(|fault| format!("{}: {fault}", path.display())));
        }
        if let Some(expected) = errata::block_layout(&module, &reference) {
            let (layout, needs) = (module.block_layout(), module.requirements());
            let is_layout =
                |name: &&str| ["scalarBlockLayout", "uniformBufferStandardLayout"].contains(name);
            let feature = needs.features.into_iter().find(is_layout).unwrap_or("standard");
            if layout.to_string() != expected || feature != expected {
                wrong.push(format!("{}: {layout} and {feature}, not {expected}", path.display()));
            }
        }
    }
    assert!(compared > 0 && wrong.is_empty(), "{}", wrong.join("\n"));
}
