//! Runs the Khronos tools. Tests that call these are `#[ignore]`d, and CI runs them.

use std::process::Command;

/// Runs `tool ARGS INPUT [-o OUTPUT]` in a scratch folder; gives the output or the tool's complaint.
fn run(
    tool: &str,
    args: &[&str],
    name: &str,
    input: &[u8],
    writes: bool,
) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().expect("a scratch folder");
    std::fs::write(folder.path().join(name), input).expect("a writable scratch folder");
    let mut command = Command::new(tool);
    command.current_dir(&folder).args(args).arg(name);
    if writes {
        command.args(["-o", "out.spv"]);
    }
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {tool}: {error}"));
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned());
    }
    Ok(if writes { crate::files::read(&folder.path().join("out.spv")) } else { output.stdout })
}

/// Compiles GLSL for the stage with the given file extension, such as `comp`.
pub fn glslang(stage: &str, source: &str, args: &[&str]) -> Vec<u8> {
    let args = [&["-V"], args].concat();
    run("glslang", &args, &format!("shader.{stage}"), source.as_bytes(), true)
        .unwrap_or_else(|error| panic!("{error}\n{source}"))
}

/// Assembles SPIR-V text.
pub fn assemble(source: &str, args: &[&str]) -> Vec<u8> {
    run("spirv-as", args, "shader.spvasm", source.as_bytes(), true)
        .unwrap_or_else(|error| panic!("{error}\n{source}"))
}

/// Passes a module through `spirv-opt`.
pub fn optimize(code: &[u8], args: &[&str]) -> Result<Vec<u8>, String> {
    run("spirv-opt", args, "shader.spv", code, true)
}

/// The verdict of `spirv-val`.
pub fn validate(code: &[u8], args: &[&str]) -> Result<(), String> {
    run("spirv-val", args, "shader.spv", code, false).map(drop)
}
