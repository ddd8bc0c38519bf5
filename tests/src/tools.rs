//! Runs the shader compilers and SPIRV-Tools. Tests that call these are `#[ignore]`d, and CI runs them.

use std::process::Command;

/// Runs `tool ARGS NAME [OUTPUT_FLAG FILE]` on `input` in a scratch folder. Gives that file, which
/// is empty without the flag, or the tool's complaint.
fn run(
    tool: &str,
    args: &[&str],
    name: &str,
    input: &[u8],
    output_flag: Option<&str>,
) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().expect("a scratch folder");
    std::fs::write(folder.path().join(name), input).expect("a writable scratch folder");
    let mut command = Command::new(tool);
    command.current_dir(&folder).args(args).arg(name);
    if let Some(flag) = output_flag {
        command.args([flag, "out"]);
    }
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {tool}: {error}"));
    if !output.status.success() {
        return Err(String::from_utf8_lossy_owned([output.stdout, output.stderr].concat()));
    }
    Ok(output_flag.map(|_| crate::files::read(&folder.path().join("out"))).unwrap_or_default())
}

/// Panics, and shows the source, if the tool refuses it.
fn compile(tool: &str, args: &[&str], name: &str, source: &str, output_flag: &str) -> Vec<u8> {
    run(tool, args, name, source.as_bytes(), Some(output_flag))
        .unwrap_or_else(|error| panic!("{error}\n{source}"))
}

/// Compiles GLSL for the stage with the given file extension, such as `comp`.
pub fn glslang(stage: &str, source: &str, args: &[&str]) -> Vec<u8> {
    compile("glslang", &[&["-V"], args].concat(), &format!("shader.{stage}"), source, "-o")
}

/// Compiles GLSL to SPIR-V for OpenGL.
pub fn opengl(stage: &str, source: &str) -> Vec<u8> {
    compile("glslang", &["-G"], &format!("shader.{stage}"), source, "-o")
}

/// Compiles GLSL, or HLSL with `-xhlsl`, for the stage with the given file extension.
pub fn glslc(stage: &str, source: &str, args: &[&str]) -> Vec<u8> {
    compile("glslc", args, &format!("shader.{stage}"), source, "-o")
}

/// Compiles HLSL for a profile such as `cs_6_0`: to DXIL, or with `-spirv` to SPIR-V.
pub fn dxc(profile: &str, source: &str, args: &[&str]) -> Vec<u8> {
    compile("dxc", &[&["-T", profile], args].concat(), "shader.hlsl", source, "-Fo")
}

/// Compiles Slang for a target such as `spirv` or `glsl`.
pub fn slangc(target: &str, source: &str, args: &[&str]) -> Vec<u8> {
    compile("slangc", &[&["-target", target], args].concat(), "shader.slang", source, "-o")
}

/// Assembles SPIR-V text.
pub fn assemble(source: &str, args: &[&str]) -> Vec<u8> {
    compile("spirv-as", args, "shader.spvasm", source, "-o")
}

/// Passes a module through `spirv-opt`.
pub fn optimize(code: &[u8], args: &[&str]) -> Result<Vec<u8>, String> {
    run("spirv-opt", args, "shader.spv", code, Some("-o"))
}

/// The verdict of `spirv-val`.
pub fn validate(code: &[u8], args: &[&str]) -> Result<(), String> {
    run("spirv-val", args, "shader.spv", code, None).map(drop)
}
