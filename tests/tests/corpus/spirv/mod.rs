//! `NAME.spv` against `NAME.spv.json`.

mod compare;
mod describe;

use std::path::Path;

use serde_json::Value as Json;
use spirv_reflect::Module;
use spirv_reflect_tests::files;

use self::compare::{Outcome, compare};

fn compare_module(code: &[u8], answer: &Json) -> Outcome {
    let module = Module::from_bytes(code).map_err(|error| format!(": {error}"))?;
    let mut answer = answer.as_object().ok_or(": the answer is no object")?.clone();
    for key in ["valid", "spirv_val", "block_layout"] {
        answer.remove(key);
    }
    compare("", &answer.into(), &describe::module(&module))
}

/// A module's code and its answer.
fn load(answer: &Path) -> (Vec<u8>, Json) {
    let json = serde_json::from_slice(&files::read(answer));
    let json = json.unwrap_or_else(|error| panic!("{}: {error}", answer.display()));
    (files::read(&answer.with_extension("")), json)
}

#[test]
#[ignore = "needs the corpus"]
fn every_fact_agrees() {
    let answers = files::find(&files::corpus(), ".spv.json");
    let (mut facts, mut faults) = (0, Vec::new());
    for path in &answers {
        let (code, answer) = load(path);
        match compare_module(&code, &answer) {
            Ok(count) => facts += count,
            Err(fault) => faults.push(format!("{} {fault}", path.display())),
        }
    }
    assert!(faults.is_empty(), "{}\n{} modules differ", faults.join("\n"), faults.len());
    crate::report(&format!("SPIR-V: compared {facts} facts in {} modules", answers.len()));
}
