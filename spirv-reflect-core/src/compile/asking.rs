//! Runs the probes that tell the values of constants.

use std::collections::HashMap;
use std::fs;
use std::rc::Rc;
use std::time::Duration;

use super::arguments::{Keep, arguments, is_optimizing};
use super::batch::{Build, Outcome, build_all};
use super::constants::{Candidate, candidates};
use super::error::CompileErrorKind;
use super::external::{Job, Results};
use super::inputs::{File, Reader};
use super::mirror::Mirror;
use super::probe::{self, PROBE};
use super::recipe::Options;
use crate::vocabulary::{Language, Stage};

/// The constants of one job that are still to be asked for.
pub(super) struct Question {
    job: usize,
    files: Vec<Rc<File>>,
    candidates: Vec<Candidate>,
}

impl Question {
    /// `None` if `files` hold no constant, or if a probe would see other text than the build does.
    fn new(jobs: &[Job], job: usize, files: Vec<Rc<File>>) -> Option<Self> {
        let recipe = jobs[job].recipe;
        let texts: Vec<_> = files.iter().map(|file| file.text()).collect();
        let mentions = |word: &str| texts.iter().any(|text| text.contains(word));
        let asks_for_format = mentions("__spirv__") || mentions("__TARGET_");
        if mentions("__SHADER_TARGET") || (recipe.options.is_dxil() && asks_for_format) {
            return None;
        }
        let candidates = candidates(&texts, recipe.language, &recipe.options);
        (!candidates.is_empty()).then_some(Self { job, files, candidates })
    }

    fn build(&self, jobs: &[Job], mirror: &mut Mirror) -> Result<Build, CompileErrorKind> {
        let job = &jobs[self.job];
        let (language, source) = (job.recipe.language, job.inputs.source());
        let mut selection = job.selection()?;
        if language != Language::Glsl {
            selection.entry = Some((PROBE, Stage::Compute));
        }
        let own = &job.recipe.options;
        let mut flags = own.flags.to_vec();
        flags.retain(|flag| !is_optimizing(flag, &Options::DEFAULT));
        let options =
            Options { target: own.target.filter(|_| !own.is_dxil()), flags: &flags, ..*own };
        mirror.add(&self.files, &[])?;
        let folders = mirror.add(&job.inputs.files, &job.inputs.include_dirs)?;
        let extension = format!("{language:?}").to_lowercase();
        let path =
            mirror.place(&source.path).with_file_name(format!("{PROBE}{}.{extension}", self.job));
        let text = [source.content(), probe::code(&self.candidates, language).as_bytes()].concat();
        fs::write(&path, text).map_err(CompileErrorKind::io(&path))?;
        Ok(Build {
            compiler: job.compiler.clone(),
            arguments: arguments(job.compiler.tool, selection, &options, &folders, Keep::Used),
            source: path,
            lists_files: false,
        })
    }
}

/// Questions about the files that each job might read. Compilers are slow to start, so these are
/// asked beside the builds, before those tell which files they do read.
pub(super) struct Guesses(Vec<Question>);

impl Guesses {
    /// Adds a build for each guess.
    pub fn plan(jobs: &[Job], mirror: &mut Mirror, builds: &mut Vec<Build>) -> Self {
        let guess = |job: usize| {
            let question = Question::new(jobs, job, jobs[job].inputs.files.clone())?;
            builds.push(question.build(jobs, mirror).ok()?);
            Some(question)
        };
        Self((0..jobs.len()).filter_map(guess).collect())
    }

    /// Adds the constants to each result for which the guess was right. Gives the other questions.
    pub fn answer(
        self,
        outcomes: impl Iterator<Item = Outcome>,
        jobs: &[Job],
        results: &mut Results,
        reader: &mut Reader,
    ) -> Vec<Question> {
        let answers = self.0.into_iter().zip(outcomes);
        let answers: HashMap<_, _> = answers
            .filter_map(|(guess, outcome)| Some((guess.job, (guess.candidates, outcome.ok()?))))
            .collect();
        let mut unanswered = Vec::new();
        for (job, result) in results.iter_mut().enumerate() {
            let Ok(compiled) = result else { continue };
            let files = compiled.files.iter().filter_map(|path| reader.file(path).ok().flatten());
            let Some(question) = Question::new(jobs, job, files.collect()) else { continue };
            match answers.get(&job) {
                Some((asked, built)) if *asked == question.candidates => {
                    compiled.constants = probe::values(&built.code, asked);
                }
                _ => unanswered.push(question),
            }
        }
        unanswered
    }
}

/// Adds the constants to each result, asking again without those that the compiler refuses.
pub(super) fn ask(
    mut questions: Vec<Question>,
    jobs: &[Job],
    results: &mut Results,
    mirror: &mut Mirror,
    timeout: Duration,
) {
    while !questions.is_empty() {
        let (mut builds, mut asked) = (Vec::new(), Vec::new());
        for question in questions.drain(..) {
            match question.build(jobs, mirror) {
                Ok(build) => {
                    builds.push(build);
                    asked.push(question);
                }
                Err(error) => results[question.job] = Err(error),
            }
        }
        for (mut question, outcome) in asked.into_iter().zip(build_all(&builds, timeout)) {
            match (outcome, &mut results[question.job]) {
                (Ok(built), Ok(compiled)) => {
                    compiled.constants = probe::values(&built.code, &question.candidates)
                }
                (Err(CompileErrorKind::Refused { messages, .. }), _) => {
                    if probe::drop_refused(&mut question.candidates, &messages) {
                        questions.push(question);
                    }
                }
                // The shader itself compiled, so a compiler that cannot tell is no fault of it.
                (Err(CompileErrorKind::Crashed { .. }), _) | (Ok(_), Err(_)) => {}
                (Err(error), result) => *result = Err(error),
            }
        }
    }
}
