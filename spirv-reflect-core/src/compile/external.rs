//! Compiles GLSL, HLSL and Slang with the installed compilers.

use std::collections::HashSet;

use std::time::Duration;

use super::arguments::{Keep, arguments, is_optimizing};
use super::asking::{Guesses, ask};
use super::batch::{Build, Outcome, build_all};
use super::compiler::{Compiler, Tool};

use super::entry_points::Selection;
use super::error::CompileErrorKind;
use super::inputs::{BYTE_ORDER_MARK, Inputs, Reader};
use super::mirror::Mirror;

use super::recipe::{Compiled, Recipe};
use crate::vocabulary::Language;

/// A recipe whose files and compiler have been found.
pub(super) struct Job<'a> {
    pub recipe: &'a Recipe<'a>,
    pub inputs: &'a Inputs,
    pub compiler: &'a Compiler,
}

pub(super) type Results = Vec<Result<Compiled, CompileErrorKind>>;

/// One result for each job. All builds of one step run at once.
pub(super) fn compile(jobs: &[Job], reader: &mut Reader, timeout: Duration) -> Results {
    if jobs.is_empty() {
        return Vec::new();
    }
    let for_dxc = jobs.iter().filter(|job| job.compiler.tool == Tool::Dxc);
    let mut mirror = Mirror::new(for_dxc.flat_map(|job| &job.inputs.include_dirs));
    let mut builds = Vec::new();
    let planned: Vec<_> = jobs.iter().map(|job| job.plan(&mut mirror, &mut builds)).collect();
    let guesses = Guesses::plan(jobs, &mut mirror, &mut builds);
    let mut outcomes = build_all(&builds, timeout).into_iter();
    let mut results: Results = (jobs.iter().zip(planned))
        .map(|(job, count)| job.gather(outcomes.by_ref().take(count?).collect(), &mirror, reader))
        .collect();
    let unanswered = guesses.answer(outcomes, jobs, &mut results, reader);
    ask(unanswered, jobs, &mut results, &mut mirror, timeout);
    results
}

impl Job<'_> {
    pub fn selection(&self) -> Result<Selection<'_>, CompileErrorKind> {
        Selection::of(self.recipe, self.inputs)
    }

    fn needs_mirror(&self) -> bool {
        let Inputs { files, include_dirs } = self.inputs;
        match self.recipe.language {
            Language::Glsl => files.iter().any(|file| file.bytes.starts_with(BYTE_ORDER_MARK)),
            Language::Hlsl => include_dirs.iter().any(|folder| !folder.as_os_str().is_ascii()),
            Language::Slang | Language::Wgsl => false,
        }
    }

    /// Adds the build that tells the interface and, if the flags ask for it, the optimised one.
    /// Gives their number.
    fn plan(
        &self,
        mirror: &mut Mirror,
        builds: &mut Vec<Build>,
    ) -> Result<usize, CompileErrorKind> {
        let (Self { inputs, compiler, .. }, options) = (self, &self.recipe.options);
        if let Some(&flag) = options.flags.iter().find(|flag| flag.starts_with("-I")) {
            return Err(CompileErrorKind::IncludeFlag(flag.to_owned()));
        }
        let selection = self.selection()?;

        let (source, folders) = if self.needs_mirror() {
            (mirror.place(&inputs.source().path), mirror.add(&inputs.files, &inputs.include_dirs)?)
        } else {
            (inputs.source().path.clone(), inputs.include_dirs.clone())
        };
        let optimizes = options.flags.iter().any(|flag| is_optimizing(flag, options));
        let keeps = if optimizes { &[Keep::Interface, Keep::Used][..] } else { &[Keep::Interface] };
        builds.extend(keeps.iter().map(|&keep| Build {
            compiler: (*compiler).clone(),
            arguments: arguments(compiler.tool, selection, options, &folders, keep),
            source: source.clone(),
            lists_files: keep == Keep::Interface && inputs.has_includes(),
        }));
        Ok(keeps.len())
    }

    fn gather(
        &self,
        outcomes: Vec<Outcome>,
        mirror: &Mirror,
        reader: &mut Reader,
    ) -> Result<Compiled, CompileErrorKind> {
        let mut built =
            outcomes.into_iter().collect::<Result<Vec<_>, _>>().map_err(|mut error| {
                if let CompileErrorKind::Refused { messages, .. } = &mut error {
                    *messages = mirror.restore_paths(messages);
                }
                error
            })?;
        let interface = built.remove(0);
        let source = self.inputs.source();
        let (mut files, mut seen) =
            (vec![source.path.clone()], HashSet::from([source.canonical.clone()]));
        for path in interface.files {
            // Slang also lists modules that are built into it.
            let file = reader.file(&mirror.original(path))?;
            files.extend(
                file.filter(|it| seen.insert(it.canonical.clone())).map(|it| it.path.clone()),
            );
        }
        let optimized = built.pop().map(|built| built.code);
        Ok(Compiled { code: interface.code, optimized, files, constants: Vec::new() })
    }
}
