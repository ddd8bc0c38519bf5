//! The corpus as input to the macro.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::Value;
use spirv_reflect_tests::files;
use spirv_reflect_tests::scratch::Scratch;

use crate::outside::reference;

pub struct Shader {
    pub path: PathBuf,
    /// Null for DXIL.
    pub answer: Value,
    /// The macro's options, each after a comma.
    pub options: String,
}

impl Shader {
    /// The macro's arguments, for a module called `m{index}`.
    pub fn arguments(&self, index: usize) -> String {
        format!("pub mod m{index} = {:?}{}", self.path, self.options)
    }
}

/// The SPIR-V modules that the macro must accept, and those that it must refuse.
pub fn spirv() -> (Vec<Shader>, Vec<Shader>) {
    let shader = |path: PathBuf| {
        let answer = serde_json::from_slice(&files::read(&path.with_extension("spv.json")));
        Shader { answer: answer.unwrap(), path, options: String::new() }
    };
    let shaders = files::find(&files::corpus().join("spirv"), ".spv").into_iter().map(shader);
    let (accepted, refused): (Vec<_>, _) =
        shaders.partition(|shader| reference::cause_of_refusal(&shader.answer).is_none());
    assert!(!accepted.is_empty());
    (accepted, refused)
}

pub fn dxil() -> Vec<Shader> {
    let paths = files::find(&files::corpus(), ".dxil");
    assert!(!paths.is_empty());
    let shader = |path| Shader { path, answer: Value::Null, options: String::new() };
    paths.into_iter().map(shader).collect()
}

/// A line for each shader, which includes it through the crate `facade`.
pub fn includes(facade: &str, shaders: &[Shader]) -> String {
    let include = |(index, shader): (usize, &Shader)| {
        format!("::{facade}::include_shader!({});\n", shader.arguments(index))
    };
    shaders.iter().enumerate().map(include).collect()
}

/// What the macro says of each shader that it refuses, by index.
pub fn refusals(scratch: &Scratch, shaders: &[Shader]) -> BTreeMap<usize, String> {
    scratch.write("src/lib.rs", includes("spirv_reflect", shaders));
    let outcome = scratch.cargo(&["check", "--message-format=json"]);
    let mut refusals = BTreeMap::<usize, String>::new();
    for line in outcome.stdout.lines() {
        let message = &serde_json::from_str::<Value>(line).unwrap()["message"];
        let span = &message["spans"][0];
        if message["level"] == "error" && span["file_name"] == "src/lib.rs" {
            let index = span["line_start"].as_u64().unwrap() as usize - 1;
            *refusals.entry(index).or_default() += message["message"].as_str().unwrap();
        }
    }
    assert_eq!(outcome.success, refusals.is_empty(), "{}", outcome.stderr);
    refusals
}
