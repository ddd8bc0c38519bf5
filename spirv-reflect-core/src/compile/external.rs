//! Compiles GLSL, HLSL and Slang with the installed compilers.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use super::arguments::{Keep, arguments, is_optimizing};
use super::batch::{Build, Outcome, build_all};
use super::compiler::{Compiler, Tool};
use super::constants::{Candidate, candidates};
use super::entry_points::Selection;
use super::error::CompileErrorKind;
use super::inputs::{BYTE_ORDER_MARK, File, Inputs, Reader};
use super::mirror::Mirror;
use super::probe::{self, PROBE};
use super::recipe::{Compiled, Options, Recipe};
use crate::vocabulary::{Language, Stage};

/// A recipe whose files and compiler have been found.
pub(super) struct Job<'a> {
    pub recipe: &'a Recipe<'a>,
    pub inputs: &'a Inputs,
    pub compiler: &'a Compiler,
}

type Results = Vec<Result<Compiled, CompileErrorKind>>;

/// One result for each job. All builds of one step run at once.
pub(super) fn compile(jobs: &[Job], reader: &mut Reader, timeout: Duration) -> Results {
    let for_dxc = jobs.iter().filter(|job| job.compiler.tool == Tool::Dxc);
    let mut mirror = Mirror::new(for_dxc.flat_map(|job| &job.inputs.include_dirs));
    let mut builds = Vec::new();
    let planned: Vec<_> = jobs.iter().map(|job| job.plan(&mut mirror, &mut builds)).collect();
    let mut outcomes = build_all(&builds, timeout).into_iter();
    let mut results: Results = (jobs.iter().zip(planned))
        .map(|(job, count)| job.gather(outcomes.by_ref().take(count?).collect(), &mirror, reader))
        .collect();
    add_constants(jobs, &mut results, &mut mirror, reader, timeout);
    results
}

impl Job<'_> {
    fn selection(&self) -> Result<Selection<'_>, CompileErrorKind> {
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

    /// The constants that the files may hold, unless a probe would see other text than the build did.
    fn candidates(&self, files: &[Rc<File>]) -> Vec<Candidate> {
        let texts: Vec<_> = files.iter().map(|file| file.text()).collect();
        let mentions = |word: &str| texts.iter().any(|text| text.contains(word));
        let asks_for_format = mentions("__spirv__") || mentions("__TARGET_");
        if mentions("__SHADER_TARGET") || (self.recipe.options.is_dxil() && asks_for_format) {
            return Vec::new();
        }
        candidates(&texts, self.recipe.language, &self.recipe.options)
    }

    fn probe(&self, probe: &Probe, mirror: &mut Mirror) -> Result<Build, CompileErrorKind> {
        let (language, source) = (self.recipe.language, self.inputs.source());
        let mut selection = self.selection()?;
        if language != Language::Glsl {
            selection.entry = Some((PROBE, Stage::Compute));
        }
        let own = &self.recipe.options;
        let flags: Vec<_> = own
            .flags
            .iter()
            .copied()
            .filter(|flag| !is_optimizing(flag, &Options::DEFAULT))
            .collect();
        let options =
            Options { target: own.target.filter(|_| !own.is_dxil()), flags: &flags, ..*own };
        mirror.add(&probe.files, &[])?;
        let folders = mirror.add(&self.inputs.files, &self.inputs.include_dirs)?;
        let extension = format!("{language:?}").to_lowercase();
        let path =
            mirror.place(&source.path).with_file_name(format!("{PROBE}{}.{extension}", probe.job));
        let text = [source.content(), probe::code(&probe.candidates, language).as_bytes()].concat();
        fs::write(&path, text).map_err(CompileErrorKind::io(&path))?;
        Ok(Build {
            compiler: self.compiler.clone(),
            arguments: arguments(self.compiler.tool, selection, &options, &folders, Keep::Used),
            source: path,
            lists_files: false,
        })
    }
}

/// The constants of one job that are still to be asked for.
struct Probe {
    job: usize,
    files: Vec<Rc<File>>,
    candidates: Vec<Candidate>,
}

fn add_constants(
    jobs: &[Job],
    results: &mut Results,
    mirror: &mut Mirror,
    reader: &mut Reader,
    timeout: Duration,
) {
    let mut probes = Vec::new();
    for (job, compiled) in
        results.iter().enumerate().filter_map(|(job, it)| Some((job, it.as_ref().ok()?)))
    {
        let read = |path: &PathBuf| reader.file(path).ok().flatten();
        let files: Vec<_> = compiled.files.iter().filter_map(read).collect();
        probes.push(Probe { job, candidates: jobs[job].candidates(&files), files });
    }
    probes.retain(|probe| !probe.candidates.is_empty());
    while !probes.is_empty() {
        let (mut builds, mut started) = (Vec::new(), Vec::new());
        for probe in probes.drain(..) {
            match jobs[probe.job].probe(&probe, mirror) {
                Ok(build) => {
                    builds.push(build);
                    started.push(probe);
                }
                Err(error) => results[probe.job] = Err(error),
            }
        }
        for (mut probe, outcome) in started.into_iter().zip(build_all(&builds, timeout)) {
            match (outcome, &mut results[probe.job]) {
                (Ok(built), Ok(compiled)) => {
                    compiled.constants = probe::values(&built.code, &probe.candidates)
                }
                (Err(CompileErrorKind::Refused { messages, .. }), _) => {
                    if probe::drop_refused(&mut probe.candidates, &messages) {
                        probes.push(probe);
                    }
                }
                // The shader itself compiled, so a compiler that cannot tell is no fault of it.
                (Err(CompileErrorKind::Crashed { .. }), _) | (Ok(_), Err(_)) => {}
                (Err(error), result) => *result = Err(error),
            }
        }
    }
}
