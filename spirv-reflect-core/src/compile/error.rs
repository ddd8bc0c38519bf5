//! Why a source gave no shader.

use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;
use std::{fmt, io};

use super::compiler::{TIMEOUT_VARIABLE, Tool};
use crate::vocabulary::{Inert, Language, limits};

/// A source that did not compile: its path and the cause.
#[derive(Debug)]
pub struct CompileError {
    /// The source file.
    pub path: PathBuf,
    /// The cause.
    pub kind: CompileErrorKind,
}

/// The cause of a [`CompileError`].
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum CompileErrorKind {
    /// The compiler found faults. Its messages name the file and the line.
    Refused { tool: Tool, messages: String },
    /// A file could not be read or written, or the compiler could not be started.
    Io { path: PathBuf, error: io::Error },
    /// Neither the file's name nor its text tells the stage.
    NoStage(Language),
    /// No compiler for the language is installed in any of these places.
    NoCompiler { tool: Tool, searched: Vec<PathBuf> },
    /// The compiler's own variable names no program.
    WrongVariable { tool: Tool, value: PathBuf },
    /// The compiler died, or failed without a message.
    Crashed { program: PathBuf, status: ExitStatus, messages: String },
    /// The compiler was stopped after this time.
    Hung { program: PathBuf, after: Duration },
    /// The compiler reported success, but wrote no shader or no list of the files that it read.
    NoOutput { program: PathBuf, missing: &'static str },
    /// The language has no compiler that writes DXIL.
    NoDxil(Language),
    /// An include folder was passed as a flag, where it cannot be watched.
    IncludeFlag(String),
    /// WGSL was given flags, which naga does not take.
    WgslFlags,
    /// WGSL needs the `wgsl` feature.
    NeedsWgslFeature,
    /// naga panicked with this message.
    NagaPanicked(String),
    /// WGSL holds the character U+0000 on this line.
    NullCharacter { line: usize },
    /// A WGSL override sizes something, and has no default.
    OverrideWithoutValue(String),
    /// The source and its includes pass [`limits::SOURCE_FILES`] or [`limits::SOURCE_BYTES`].
    TooLarge,
    /// The search for its includes would pass [`limits::INCLUDE_PLACES`].
    TooManyPlaces,
}

impl CompileErrorKind {
    /// Whether the compiler found no function by the name of [`Recipe::entry`](super::Recipe::entry).
    pub fn lacks_entry_point(&self) -> bool {
        let phrases = ["missing entry point definition", "no function found matching entry point"];
        matches!(self, Self::Refused { messages, .. } if phrases.iter().any(|it| messages.contains(it)))
    }

    /// For `map_err`.
    pub(super) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |error| Self::Io { path: path.into(), error }
    }
}

struct Shown<'a>(&'a std::path::Path);

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Inert(&self.0.to_string_lossy()).fmt(f)
    }
}

/// A compiler quotes the source, so its lines are shown as text too.
fn write_messages(f: &mut fmt::Formatter<'_>, messages: &str) -> fmt::Result {
    let mut lines = messages.trim_end().lines();
    for line in lines.by_ref().take(limits::COMPILER_MESSAGE_LINES) {
        write!(f, "\n{}", Inert(&line.trim_end().replace('\t', " ")))?;
    }
    match lines.count() {
        0 => Ok(()),
        more => write!(f, "\n… and {more} more lines"),
    }
}

impl fmt::Display for CompileErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused { tool, messages } => {
                write!(f, "{tool} says:")?;
                write_messages(f, messages)
            }
            Self::Io { path, error } => write!(f, "{}: {error}", Shown(path)),
            Self::NoStage(Language::Glsl) => f.write_str(
                "nothing tells its stage; name it like `a.vert` or `a.vert.glsl`, or write \
                 `#pragma shader_stage(vertex)` in it. If it is a header, name a shader that \
                 includes it",
            ),
            Self::NoStage(_) => f.write_str(
                "nothing tells its stage; put `[shader(\"vertex\")]` or the like on each entry \
                 point, or name the file like `a.vs.hlsl`. If it is a header, name a shader that \
                 includes it",
            ),
            Self::NoCompiler { tool, searched } => {
                let names = if *tool == Tool::Glslc { "glslc or glslang" } else { tool.name() };
                write!(
                    f,
                    "{names} is not installed. {}; or set `{}` to its path. Looked in `VULKAN_SDK` \
                     and on `PATH`:",
                    tool.how_to_get(),
                    tool.variable()
                )?;
                searched.iter().try_for_each(|folder| write!(f, "\n{}", Shown(folder)))
            }
            Self::WrongVariable { tool, value } => write!(
                f,
                "`{}` is `{}`, which is no program; set it to the path of {tool}, or unset it",
                tool.variable(),
                Shown(value)
            ),
            Self::Crashed { program, status, messages } => {
                write!(f, "{} crashed ({status})", Shown(program))?;
                write_messages(f, messages)
            }
            Self::Hung { program, after } => write!(
                f,
                "{} did not finish in {after:?} and was stopped; if it needs longer, set \
                 `{TIMEOUT_VARIABLE}` to a number of seconds",
                Shown(program)
            ),
            Self::NoOutput { program, missing } => write!(
                f,
                "{} reported success, but wrote no {missing}; see that no flag redirects its output",
                Shown(program)
            ),
            Self::NoDxil(language) => write!(
                f,
                "only HLSL and Slang compile to DXIL, and this is {}; give it a Vulkan `target`",
                format!("{language:?}").to_uppercase()
            ),
            Self::IncludeFlag(flag) => write!(
                f,
                "the flag `{}` names an include folder; use `include_dirs(…)`, whose files are watched",
                Inert(flag)
            ),
            Self::WgslFlags => {
                f.write_str("WGSL takes no `flags`; give them to the members that need them")
            }
            Self::NeedsWgslFeature => f.write_str(
                "WGSL needs the `wgsl` feature of spirv-reflect; turn it on in Cargo.toml",
            ),
            Self::NagaPanicked(message) => {
                f.write_str("naga crashed on it; write what was changed last in another way")?;
                write_messages(f, message)
            }
            Self::NullCharacter { line } => write!(
                f,
                "line {line} has a null character, which WGSL forbids; remove it, or save the file \
                 as UTF-8"
            ),
            Self::OverrideWithoutValue(name) => write!(
                f,
                "the override `{0}` is needed at build time, and has no default; give it one, or \
                 write `specialize({0} = …)`",
                Inert(name)
            ),
            Self::TooLarge => write!(
                f,
                "with its includes it is past the limit of {} files or {} MiB",
                limits::SOURCE_FILES,
                limits::SOURCE_BYTES >> 20
            ),
            Self::TooManyPlaces => write!(
                f,
                "its includes would be looked for in more than the limit of {} places; keep them \
                 in fewer folders",
                limits::INCLUDE_PLACES
            ),
        }
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot compile {}: {}", Shown(&self.path), self.kind)
    }
}

impl std::error::Error for CompileError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match &self.kind {
            CompileErrorKind::Io { error, .. } => Some(error),
            _ => None,
        }
    }
}
