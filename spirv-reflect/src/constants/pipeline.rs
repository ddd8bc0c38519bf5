//! `PIPELINE`, and the code to create one from.

use std::ffi::CStr;

use bytemuck::Pod;

use crate::model::Axis;
use crate::private::{Origin, Origins, Reloaded};
use crate::reload::NewUse;
use crate::validate::OwnedRequirements;
use crate::{
    Layout, Leeway, RebuildError, ReloadError, Requirements, ShaderEntry, Stage, VertexBuffer,
};

/// All that shaders decide about a pipeline, as one value, so that a loop can create many.
#[derive(Clone, Copy, Debug)]
pub struct Pipeline<Unit: 'static = u32> {
    /// The name of its module.
    pub name: &'static str,
    /// Its entry points, in the order of its files.
    pub entry_points: &'static [ShaderEntry<Unit>],
    /// The layout that serves them.
    pub layout: Layout,
    /// The buffers of its vertex shader.
    pub vertex_buffers: &'static [VertexBuffer],
    /// What a Vulkan device needs. Nothing for DXIL.
    pub requirements: Requirements,
    /// The index of the file that holds each entry point.
    entry_files: &'static [usize],
    origins: &'static Origins,
}

impl<Unit: Pod> Pipeline<Unit> {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        entry_points: &'static [ShaderEntry<Unit>],
        entry_files: &'static [usize],
        layout: Layout,
        vertex_buffers: &'static [VertexBuffer],
        requirements: Requirements,
        origins: &'static Origins,
    ) -> Self {
        Self { name, entry_points, layout, vertex_buffers, requirements, entry_files, origins }
    }

    /// The code that the host was built with, in the form that a reload gives.
    pub fn code(&self) -> PipelineCode<Unit> {
        let entries = self.entry_points.iter().copied().zip(self.entry_files.iter().copied());
        PipelineCode {
            requirements: (&self.requirements).into(),
            new_uses: Vec::new(),
            entries: entries.collect(),
            new_files: None,
        }
    }

    /// Every file that [`rebuild`](Self::rebuild) depends on, by its path on the build machine.
    pub fn sources(&self) -> impl Iterator<Item = &'static str> + use<Unit> {
        let Origins { sources, files, .. } = *self.origins;
        // Where there are sources, their list has the compiled files too.
        let compiled = files.iter().filter_map(move |file| match *file {
            Origin::Compiled(path) if sources.is_empty() => Some(path),
            _ => None,
        });
        sources.iter().copied().chain(compiled)
    }

    /// Takes a new build of each of its files.
    ///
    /// # Errors
    /// If they do not fit the host, even with `leeway`.
    pub fn reload(
        &self,
        files: &[&[u8]],
        leeway: &Leeway<'_>,
    ) -> Result<PipelineCode<Unit>, ReloadError> {
        (self.origins.build)().relink(self.origins.member, files, leeway).map(|it| self.with(it))
    }

    /// Compiles its sources again with the same settings, reads its compiled files again, and then
    /// acts as [`reload`](Self::reload).
    ///
    /// # Errors
    /// If a file cannot be compiled or read, or they do not fit the host, even with `leeway`.
    pub fn rebuild(&self, leeway: &Leeway<'_>) -> Result<PipelineCode<Unit>, RebuildError> {
        self.origins.rebuild(leeway).map(|it| self.with(it))
    }

    fn with(&self, Reloaded { relinked, code }: Reloaded<Unit>) -> PipelineCode<Unit> {
        let mut entries = self.code().entries;
        for (entry, file) in entries.iter_mut().filter(|(it, _)| it.workgroup_size.is_some()) {
            let key = (*file, entry.stage, entry.name);
            let new =
                relinked.program.entries.iter().find(|it| (it.source, it.stage, &*it.name) == key);
            let size = new.and_then(|new| new.workgroup_size);
            entry.workgroup_size = size.filter(|it| it.axes == [Axis::Fixed; 3]).map(|it| it.size);
        }
        let requirements = relinked.program.requirements.unwrap_or_default();
        PipelineCode { requirements, new_uses: relinked.new_uses, entries, new_files: Some(code) }
    }
}

/// The shaders of a [`Pipeline`], as built or as reloaded.
#[derive(Clone, Debug)]
pub struct PipelineCode<Unit: 'static = u32> {
    /// What a Vulkan device needs for this code.
    pub requirements: OwnedRequirements,
    /// Where it does more with a binding than the generated constants say.
    pub new_uses: Vec<NewUse>,
    /// Each with the index of its file.
    entries: Vec<(ShaderEntry<Unit>, usize)>,
    new_files: Option<Vec<Vec<Unit>>>,
}

impl<Unit> PipelineCode<Unit> {
    /// One for each of the pipeline's `entry_points`, in order.
    pub fn entry_points(&self) -> impl ExactSizeIterator<Item = EntryCode<'_, Unit>> {
        self.entries.iter().map(
            |&(ShaderEntry { name, c_name, stage, code, workgroup_size, .. }, file)| {
                let code = self.new_files.as_ref().map_or(code, |files| &files[file]);
                EntryCode { name, c_name, stage, code, workgroup_size }
            },
        )
    }
}

/// An entry point of a [`PipelineCode`]. The fields mean what those of [`ShaderEntry`] do.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct EntryCode<'a, Unit = u32> {
    pub name: &'static str,
    pub c_name: &'static CStr,
    pub stage: Stage,
    pub code: &'a [Unit],
    pub workgroup_size: Option<[u32; 3]>,
}
