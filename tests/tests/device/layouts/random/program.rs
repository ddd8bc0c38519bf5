//! Builds and runs a crate that puts shaders before the device.

use std::path::Path;

use spirv_reflect_tests::files;
use spirv_reflect_tests::scratch::{GLAM, NALGEBRA, Scratch};

use crate::layouts::probe::Verdict;

/// One Rust module of the crate: its shaders, and the runs that the device judges.
#[derive(Default)]
pub struct Case {
    /// A Rust identifier.
    name: String,
    files: Vec<(String, Vec<u8>)>,
    items: String,
    /// Statements, each of which reports one run.
    runs: Vec<(String, String)>,
}

/// How a run went.
pub struct Run {
    /// Starts with the name of its case.
    pub name: String,
    /// Empty if the run was refused.
    pub verdict: Verdict,
    /// What `reload` had against the code.
    pub refusal: Option<String>,
}

impl Case {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds a file to the crate, and gives its path. Sources are kept for whoever looks into a failure.
    pub fn file(&mut self, suffix: &str, contents: impl AsRef<[u8]>) -> String {
        let path = format!("src/{}.{suffix}", self.name);
        self.files.push((path.clone(), contents.as_ref().into()));
        path
    }

    pub fn item(&mut self, rust: &str) {
        self.items += &format!("{rust}\n");
    }

    /// Has the macro make `module` of `code`. Each of `options` comes after a comma.
    pub fn include(&mut self, module: &str, code: &[u8], options: &str) {
        let path = self.file(&format!("{module}.spv"), code);
        self.item(&format!(
            "spirv_reflect::include_shader!(pub mod {module} = {path:?}{options});"
        ));
    }

    /// Both are Rust expressions: a `ShaderEntry`, and a function that takes the probe.
    pub fn run(&mut self, entry: &str, walk: &str) {
        let statement = format!("report(probe::judge(gpu, &{entry}, {walk}), None);");
        self.runs.push((self.name.clone(), statement));
    }

    /// Runs `code` in place of the compute shader of `shader`, if its `reload` accepts that.
    pub fn run_reloaded(&mut self, label: &str, code: &[u8], walk: &str) {
        let path = self.file(&format!("{}.spv", self.runs.len()), code);
        let statement = format!(
            "match shader::reload([&std::fs::read({path:?}).unwrap()]) {{
                Ok([code]) => {{
                    let mut entry = shader::entry_points::COMPUTE;
                    entry.code = code.leak();
                    report(probe::judge(gpu, &entry, {walk}), None);
                }}
                Err(error) => report(Default::default(), Some(error.to_string())),
            }}"
        );
        self.runs.push((format!("{}, {label} ({path})", self.name), statement));
    }

    fn module(&self) -> String {
        let runs: String = self.runs.iter().map(|(_, run)| format!("{run}\n")).collect();
        format!(
            "#[allow(unused_imports)]\n\
             use {{crate::probe::{{self, Probe, Reach}}, crate::report, spirv_reflect::{{DeviceAddress, F16}}}};\n\
             {}pub fn judge(gpu: &spirv_reflect_examples::Gpu) {{\n{runs}}}\n",
            self.items
        )
    }
}

/// Every run of every case, in order. The crate stays in `target/scratch/NAME`.
pub fn judge(name: &str, cases: &[Case]) -> Vec<Run> {
    let scratch = Scratch::new(name)
        .feature("ash")
        .member("spirv-reflect-examples", "examples")
        .dependency(r#"ash = { version = "0.38", default-features = false }"#)
        .dependency(GLAM)
        .dependency(NALGEBRA);
    let probe = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/device/layouts/probe");
    for file in files::find(&probe, ".rs") {
        scratch.write(Path::new("src/probe").join(file.file_name().unwrap()), files::read(&file));
    }
    let (mut modules, mut calls) = (String::new(), String::new());
    for case in cases {
        for (path, contents) in &case.files {
            scratch.write(path, contents);
        }
        scratch.write(format!("src/{}.rs", case.name), case.module());
        modules += &format!("mod {};\n", case.name);
        calls += &format!("    {}::judge(&gpu);\n", case.name);
    }
    let main = format!(
        r#"#[allow(dead_code, unused_imports)]
mod probe;
{modules}
fn report(verdict: probe::Verdict, refusal: Option<String>) {{
    let probe::Verdict {{ uploaded, downloaded, math_members, faults }} = verdict;
    let refusal = refusal.map_or("null".to_owned(), |text| format!("{{text:?}}"));
    println!("[{{uploaded}}, {{downloaded}}, {{math_members}}, {{faults:?}}, {{refusal}}]");
}}

fn main() {{
    let gpu = spirv_reflect_examples::Gpu::validated().unwrap();
{calls}}}
"#
    );
    let output = scratch.write("src/main.rs", main).cargo(&["run"]).clean();
    let names: Vec<_> = cases.iter().flat_map(|case| &case.runs).map(|(name, _)| name).collect();
    assert_eq!(output.lines().count(), names.len());
    let run = |(line, name): (&str, &String)| {
        let (uploaded, downloaded, math_members, faults, refusal) =
            serde_json::from_str(line).unwrap();
        let verdict = Verdict { uploaded, downloaded, math_members, faults };
        Run { name: name.clone(), verdict, refusal }
    };
    output.lines().zip(names).map(run).collect()
}
