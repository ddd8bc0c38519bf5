//! What the host was built with, against which a generated `reload` judges new builds.

use bytemuck::{Pod, pod_collect_to_vec};

use crate::link::{Setting, Unit};
use crate::reload::{Relinked, relink_program};
use crate::{Leeway, Module, ReloadError, Source};

/// The files and options of one `include_shader!`.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    /// One for each member of a group, or the only one.
    pub members: &'static [BuildMember],
    /// The settings of the group.
    pub settings: &'static [Setting<'static>],
}

/// One shader or pipeline of a [`Build`].
#[derive(Clone, Copy, Debug)]
pub struct BuildMember {
    pub files: &'static [BuildFile],
    /// Whether the files were given as a list, and so must form one pipeline.
    pub pipeline: bool,
    pub settings: &'static [Setting<'static>],
}

/// A compiled shader as the macro read it.
#[derive(Clone, Copy, Debug)]
pub struct BuildFile {
    pub name: &'static str,
    pub bytes: &'static [u8],
}

impl Build {
    /// Judges `files`, which are new builds of those of `member`.
    pub(crate) fn relink<Code: Pod>(
        &self,
        member: usize,
        files: &[&[u8]],
        leeway: &Leeway<'_>,
    ) -> Result<Reloaded<Code>, ReloadError> {
        let replaced = &self.members[member];
        if files.len() != replaced.files.len() {
            let (expected, found) = (replaced.files.len(), files.len());
            return Err(ReloadError::SourceCount { expected, found });
        }
        let new = replaced.read(files.iter().copied())?;
        let old = self.members.iter().map(|it| it.read(it.files.iter().map(|file| file.bytes)));
        let old = old.collect::<Result<Vec<_>, _>>()?;
        let sources =
            Vec::from_iter(self.members.iter().zip(&old).map(|(it, old)| it.sources(old)));
        let units = Vec::from_iter(self.members.iter().zip(&sources).map(|(member, sources)| {
            Unit { sources, pipeline: member.pipeline, settings: member.settings }
        }));
        let relinked =
            relink_program(&units, self.settings, member, &replaced.sources(&new), leeway)?;
        let code = |index: usize| match relinked.program.rewritten[index]
            .as_deref()
            .unwrap_or(new[index].words())
        {
            // DXIL has no words.
            [] => pod_collect_to_vec(files[index]),
            words => pod_collect_to_vec(words),
        };
        let code = (0..files.len()).map(code).collect();
        Ok(Reloaded { relinked, code })
    }

    /// A generated `reload`.
    pub fn reload_array<Code: Pod, const N: usize>(
        &self,
        member: usize,
        files: [&[u8]; N],
    ) -> Result<[Vec<Code>; N], ReloadError> {
        self.relink(member, &files, &Leeway::NONE).map(Reloaded::into_array)
    }
}

/// New builds that fit. `Code` is `u32` for SPIR-V and `u8` for DXIL.
#[derive(Debug)]
pub struct Reloaded<Code> {
    pub relinked: Relinked,
    /// The code to use for each file.
    pub code: Vec<Vec<Code>>,
}

impl<Code> Reloaded<Code> {
    pub fn into_array<const N: usize>(mut self) -> [Vec<Code>; N] {
        std::array::from_fn(|index| std::mem::take(&mut self.code[index]))
    }
}

impl BuildMember {
    /// Reads one build of each file.
    fn read<'a>(&self, builds: impl Iterator<Item = &'a [u8]>) -> Result<Vec<Module>, ReloadError> {
        let read = |(file, bytes): (&BuildFile, &[u8])| {
            let unreadable = |error| ReloadError::Unreadable { name: file.name.to_owned(), error };
            Module::from_bytes(bytes).map_err(unreadable)
        };
        self.files.iter().zip(builds).map(read).collect()
    }

    fn sources<'a>(&self, modules: &'a [Module]) -> Vec<Source<'a>> {
        self.files
            .iter()
            .zip(modules)
            .map(|(file, module)| Source { name: file.name, module })
            .collect()
    }
}
