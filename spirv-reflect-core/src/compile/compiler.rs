//! Finds the installed compilers.

use std::env::consts::EXE_SUFFIX;
use std::hash::{Hash, Hasher};
use std::path::{self, Path, PathBuf};
use std::time::Duration;
use std::{env, fmt};

use super::error::CompileErrorKind;
use crate::vocabulary::Language;

pub(super) const TIMEOUT_VARIABLE: &str = "SHADER_COMPILER_TIMEOUT";

/// A shader compiler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Tool {
    Glslc,
    Glslang,
    Dxc,
    Slangc,
    /// The only one that is a library, and so needs no installing.
    Naga,
}

impl Tool {
    /// Those that compile a language, the preferred one first.
    pub fn for_language(language: Language) -> &'static [Self] {
        match language {
            Language::Glsl => &[Self::Glslc, Self::Glslang],
            Language::Hlsl => &[Self::Dxc],
            Language::Slang => &[Self::Slangc],
            Language::Wgsl => &[Self::Naga],
        }
    }

    /// The environment variable that gives its path.
    pub fn variable(self) -> String {
        self.name().to_uppercase()
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Glslc => "glslc",
            Self::Glslang => "glslang",
            Self::Dxc => "dxc",
            Self::Slangc => "slangc",
            Self::Naga => "naga",
        }
    }

    pub(super) fn how_to_get(self) -> &'static str {
        match self {
            Self::Dxc => "Install the Vulkan SDK, or a release of microsoft/DirectXShaderCompiler",
            Self::Slangc => "Install the Vulkan SDK, or a release of shader-slang/slang",
            _ => "Install the Vulkan SDK, or your system's package of shaderc or glslang",
        }
    }

    fn file_names(self) -> impl Iterator<Item = String> {
        let before_2023 = (self == Self::Glslang).then_some("glslangValidator");
        [self.name()].into_iter().chain(before_2023).map(|name| format!("{name}{EXE_SUFFIX}"))
    }
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Where the compilers are, and how they are run.
#[derive(Clone, Debug)]
pub struct Compilers {
    /// Programs that were named outright. They win over those in `folders`.
    pub named: Vec<(Tool, PathBuf)>,
    /// The folders to search, in order.
    pub folders: Vec<PathBuf>,
    /// How long one run of a compiler may take.
    pub timeout: Duration,
    /// A folder in which to keep results. Anything in it may be deleted at any time.
    pub cache: Option<PathBuf>,
}

impl Compilers {
    /// Reads each compiler's own variable, then `VULKAN_SDK`, then `PATH`. It keeps no results.
    pub fn from_environment() -> Self {
        let read = |name: &str| env::var_os(name).filter(|value| !value.is_empty());
        let named = [Tool::Glslc, Tool::Glslang, Tool::Dxc, Tool::Slangc]
            .into_iter()
            .filter_map(|tool| Some((tool, read(&tool.variable())?.into())));
        let sdk = read("VULKAN_SDK").map(|sdk| Path::new(&sdk).join("bin"));
        let path = read("PATH").unwrap_or_default();
        let seconds = read(TIMEOUT_VARIABLE).and_then(|text| text.to_str()?.parse().ok());
        Self {
            named: named.collect(),
            folders: sdk.into_iter().chain(env::split_paths(&path)).collect(),
            timeout: Duration::from_secs(seconds.unwrap_or(120)),
            cache: None,
        }
    }

    pub(super) fn find(&self, language: Language) -> Result<Compiler, CompileErrorKind> {
        let tools = Tool::for_language(language);
        let in_folders =
            |name: &Path| self.folders.iter().map(|it| it.join(name)).find(|it| it.is_file());
        let named = tools.iter().find_map(|tool| self.named.iter().find(|named| named.0 == *tool));
        let (tool, program) = match named {
            Some((tool, value)) => {
                let program = value.is_file().then(|| value.clone());
                let command = || in_folders(Path::new(&format!("{}{EXE_SUFFIX}", value.display())));
                let wrong =
                    || CompileErrorKind::WrongVariable { tool: *tool, value: value.clone() };
                (*tool, program.or_else(command).ok_or_else(wrong)?)
            }
            None => tools
                .iter()
                .find_map(|&tool| {
                    Some((tool, tool.file_names().find_map(|it| in_folders(it.as_ref()))?))
                })
                .ok_or_else(|| CompileErrorKind::NoCompiler {
                    tool: tools[0],
                    searched: self.folders.clone(),
                })?,
        };
        // It is started in another folder.
        let program = path::absolute(&program).map_err(CompileErrorKind::io(&program))?;
        Ok(Compiler { tool, program })
    }
}

/// An installed compiler.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Compiler {
    pub tool: Tool,
    pub program: PathBuf,
}

impl Compiler {
    /// Hashes what changes when the program is replaced, without starting it.
    pub fn hash_identity(&self, state: &mut impl Hasher) {
        self.hash(state);
        if let Ok(file) = self.program.metadata() {
            (file.len(), file.modified().ok()).hash(state);
            // Package managers give every file one fixed time, but cannot set this one.
            #[cfg(unix)]
            {
                use std::os::unix::fs::MetadataExt;
                (file.ino(), file.ctime(), file.ctime_nsec()).hash(state);
            }
        }
    }
}
