//! Each compiler's command line.

use std::ffi::OsString;
use std::path::PathBuf;

use super::compiler::Tool;
use super::entry_points::Selection;
use super::recipe::{Options, Target};
use super::stage_names::{STAGE_FLAG, glsl_word};
use crate::vocabulary::Stage;

/// What DXC is given for SPIR-V, where the model only decides which intrinsics exist. From 6.7 on,
/// it would refuse ray payloads without access qualifiers.
const SPIRV_SHADER_MODEL: u8 = 6;

/// Which declarations a build must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keep {
    /// All, used or not, and their names. The flags that ask for optimisation are left out.
    Interface,
    /// Whatever the flags leave.
    Used,
}

/// Whether a flag asks to optimise or to strip SPIR-V. DXIL's interface is the same either way.
pub(super) fn is_optimizing(flag: &str, options: &Options) -> bool {
    !options.is_dxil() && (flag.starts_with("-O") || flag == "-g0")
}

/// The arguments of a build, but for the source and the outputs.
pub(super) fn arguments(
    tool: Tool,
    selection: Selection,
    options: &Options,
    include_dirs: &[PathBuf],
    keep: Keep,
) -> Vec<OsString> {
    let default = Target::Vulkan1(if selection.needs_vulkan_1_2 { 2 } else { 1 });
    let target = options.target.unwrap_or(default);
    let own = match (tool, target) {
        (Tool::Glslc, Target::Vulkan1(minor)) => glslc(selection, minor),
        (Tool::Glslang, Target::Vulkan1(minor)) => glslang(selection, minor, keep),
        (Tool::Dxc, _) => dxc(selection, target, keep),
        (Tool::Slangc, _) => slangc(selection, target, keep),
        _ => Vec::new(),
    };
    let defines =
        options.defines.iter().map(|(name, value)| format!("-D{name}={}", value.unwrap_or("1")));
    let mut arguments: Vec<OsString> = own.into_iter().chain(defines).map(OsString::from).collect();
    for folder in include_dirs {
        let mut argument = OsString::from("-I");
        argument.push(folder);
        arguments.push(argument);
    }
    let flags =
        options.flags.iter().filter(|flag| keep == Keep::Used || !is_optimizing(flag, options));
    arguments.extend(flags.filter(|flag| !flag.starts_with(STAGE_FLAG)).map(OsString::from));
    arguments
}

fn glslc(selection: Selection, vulkan: u8) -> Vec<String> {
    let mut arguments = vec![format!("--target-env=vulkan1.{vulkan}")];
    arguments
        .extend(selection.entry.map(|(_, stage)| format!("-fshader-stage={}", glsl_word(stage))));
    arguments
}

fn glslang(selection: Selection, vulkan: u8, keep: Keep) -> Vec<String> {
    // glslc has includes on by itself, and a source must mean the same to both.
    let includes = "-P#extension GL_GOOGLE_include_directive : enable";
    let mut arguments =
        words(&["-V", "--quiet", includes, "--target-env", &format!("vulkan1.{vulkan}")]);
    if let Some((_, stage)) = selection.entry {
        arguments.extend(words(&["-S", glsl_word(stage)]));
    }
    if keep == Keep::Used {
        // It would stop at the first fault, and a probe would run once for each absent constant.
        arguments.push("-C".to_owned());
    }
    arguments
}

fn dxc(selection: Selection, target: Target, keep: Keep) -> Vec<String> {
    let entry = selection.entry.filter(|&(_, stage)| !stage.is_ray_tracing());
    let profile = match entry.map(|(_, stage)| stage) {
        Some(Stage::Vertex) => "vs",
        Some(Stage::TessellationControl) => "hs",
        Some(Stage::TessellationEvaluation) => "ds",
        Some(Stage::Geometry) => "gs",
        Some(Stage::Fragment) => "ps",
        Some(Stage::Compute) => "cs",
        Some(Stage::Task) => "as",
        Some(Stage::Mesh) => "ms",
        _ => "lib",
    };
    let mut arguments = entry.map_or_default(|(name, _)| words(&["-E", name]));
    let model = match target {
        Target::ShaderModel6(model) => model,
        Target::Vulkan1(minor) => {
            arguments.extend(words(&["-spirv", &format!("-fspv-target-env=vulkan1.{minor}")]));
            if keep == Keep::Interface {
                arguments.extend(words(&["-fspv-preserve-bindings", "-fspv-preserve-interface"]));
            }
            SPIRV_SHADER_MODEL
        }
    };
    arguments.extend(words(&["-T", &format!("{profile}_6_{model}")]));
    arguments
}

fn slangc(selection: Selection, target: Target, keep: Keep) -> Vec<String> {
    let mut arguments = match target {
        Target::ShaderModel6(model) if selection.entry.is_none() => {
            words(&["-target", "dxil", "-profile", &format!("lib_6_{model}")])
        }
        Target::ShaderModel6(model) => {
            words(&["-target", "dxil", "-profile", &format!("sm_6_{model}")])
        }
        Target::Vulkan1(minor) => {
            let profile = format!("spirv_1_{}", Target::spirv_minor(minor));
            let mut arguments =
                words(&["-target", "spirv", "-profile", &profile, "-fvk-use-entrypoint-name"]);
            if keep == Keep::Interface {
                // The optimiser would drop the parameters again.
                arguments.extend(words(&["-preserve-params", "-O0"]));
            }
            arguments
        }
    };
    if let Some((name, stage)) = selection.entry {
        let stage = match stage {
            Stage::TessellationControl => "hull".to_owned(),
            Stage::TessellationEvaluation => "domain".to_owned(),
            Stage::Task => "amplification".to_owned(),
            _ => stage.to_string().replace(' ', ""),
        };
        arguments.extend(words(&["-entry", name, "-stage", &stage]));
    }
    arguments
}

fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}
