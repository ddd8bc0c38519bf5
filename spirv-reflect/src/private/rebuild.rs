//! Compiles a module's sources again while the program runs.

use std::fmt;

use bytemuck::{Pod, pod_collect_to_vec};
use spirv_reflect_core::compile::{CompileError, Compiled, Compilers, Recipe};
use spirv_reflect_core::model::Module;
use spirv_reflect_core::read::{FileError, read_file};
use spirv_reflect_core::reload::{Leeway, ReloadError};
use spirv_reflect_core::rewrite::SpecializeError;
use spirv_reflect_core::vocabulary::{Inert, Value};

use super::{Build, Reloaded};

/// Where one file of a member came from.
#[derive(Clone, Copy, Debug)]
pub enum Origin {
    Source(Recipe<'static>),
    /// The path of a compiled file.
    Compiled(&'static str),
}

/// Where the code of one member came from.
#[derive(Clone, Copy, Debug)]
pub struct Origins {
    pub build: fn() -> Build,
    pub member: usize,
    pub files: &'static [Origin],
    /// The constants of the sources that the host may count on.
    pub held: &'static [(&'static str, Value)],
    /// The generated `SOURCES`, if there is one.
    pub sources: &'static [&'static str],
}

/// Why a generated `rebuild` gave no code. The old pipeline can go on running.
#[derive(Debug)]
#[non_exhaustive]
pub enum RebuildError {
    /// These sources do not compile.
    Compile(Vec<CompileError>),
    /// A compiled file that is linked with them cannot be read.
    Read(FileError),
    /// They compile, but no longer fit the host.
    Reload(ReloadError),
    /// An integer or a `bool` of `constants` has another value than the host was built with.
    #[allow(missing_docs)]
    Constant { name: &'static str, old: Value, new: Value },
    /// A constant could not be fixed in the optimised code.
    Specialize(SpecializeError),
}

impl Origins {
    pub fn rebuild<Code: Pod>(&self, leeway: &Leeway<'_>) -> Result<Reloaded<Code>, RebuildError> {
        let builds = compile(self.files)?;
        let files = Vec::from_iter(builds.iter().map(|build| &build.code[..]));
        let mut reloaded =
            (self.build)().relink(self.member, &files, leeway).map_err(RebuildError::Reload)?;
        let held = Vec::from_iter(self.held.iter().filter(|it| !(leeway.free_constants)(it.0)));
        for constant in builds.iter().flat_map(|build| &build.constants) {
            let new = constant.scalar.decode(constant.bits);
            if let Some(&&(name, old)) = held
                .iter()
                .find(|(name, old)| *name == constant.name && old.to_string() != new.to_string())
            {
                return Err(RebuildError::Constant { name, old, new });
            }
        }
        for (code, build) in reloaded.code.iter_mut().zip(&builds) {
            if let Some(optimized) = &build.optimized {
                let words = Module::from_bytes(optimized)
                    .map_err(SpecializeError::from)
                    .and_then(|module| reloaded.relinked.program.fix_constants(&module));
                *code = pod_collect_to_vec(&words.map_err(RebuildError::Specialize)?);
            }
        }
        Ok(reloaded)
    }
}

fn compile(origins: &[Origin]) -> Result<Vec<Compiled>, RebuildError> {
    let (mut recipes, mut builds, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    for origin in origins {
        if let Origin::Source(recipe) = origin {
            recipes.push(*recipe);
        }
    }
    let mut results = Compilers::from_environment().compile(&recipes).into_iter();
    for origin in origins {
        match origin {
            Origin::Compiled(path) => {
                builds.push(Compiled {
                    code: read_file(path).map_err(RebuildError::Read)?,
                    ..Compiled::default()
                });
            }
            Origin::Source(_) => builds.extend(
                results.next().and_then(|result| result.map_err(|error| errors.push(error)).ok()),
            ),
        }
    }
    if errors.is_empty() { Ok(builds) } else { Err(RebuildError::Compile(errors)) }
}

impl fmt::Display for RebuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Compile(errors) => {
                f.write_str(&Vec::from_iter(errors.iter().map(ToString::to_string)).join("\n"))
            }
            Self::Read(error) => error.fmt(f),
            Self::Reload(error) => error.fmt(f),
            Self::Constant { name, old, new } => {
                write!(
                    f,
                    "the constant `{}` is now {new}, but the host was built with {old}; build the host again",
                    Inert(name)
                )
            }
            Self::Specialize(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for RebuildError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Compile(errors) => errors.first()?.source(),
            Self::Read(error) => error.source(),
            Self::Reload(error) => error.source(),
            Self::Constant { .. } => None,
            Self::Specialize(error) => error.source(),
        }
    }
}
