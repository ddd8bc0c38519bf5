//! Runs many builds at once: on all cores, and several in one process where the compiler can.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, panic, thread};

use super::compiler::{Compiler, Tool};
use super::error::CompileErrorKind;
use super::make_rule::{Escaping, prerequisites};
use super::process::{Scratch, run};

/// glslc takes about as long to start as to compile 50 small files. More might not fit on a
/// Windows command line.
const FILES_PER_PROCESS: usize = 64;

const CODE: &str = "shader.out";
const RULE: &str = "shader.d";

/// One source for one compiler.
#[derive(Debug)]
pub(super) struct Build {
    pub compiler: Compiler,
    pub arguments: Vec<OsString>,
    pub source: PathBuf,
    /// Whether to ask which files were read.
    pub lists_files: bool,
}

#[derive(Debug)]
pub(super) struct Built {
    pub code: Vec<u8>,
    /// Empty unless it was asked for.
    pub files: Vec<PathBuf>,
}

pub(super) type Outcome = Result<Built, CompileErrorKind>;

/// The outcome of each build, in order.
pub(super) fn build_all(builds: &[Build], timeout: Duration) -> Vec<Outcome> {
    let mut together: Vec<Option<Built>> = builds.iter().map(|_| None).collect();
    let batches = batches(builds);
    let outcomes = in_parallel(batches.iter().collect(), |batch| {
        glslc_together(&batch.iter().map(|&index| &builds[index]).collect::<Vec<_>>(), timeout)
    });
    for (&index, built) in batches.iter().flatten().zip(outcomes.into_iter().flatten()) {
        together[index] = built;
    }
    // What failed in company is built again alone, which gives it messages of its own.
    in_parallel(builds.iter().zip(together).collect(), |(build, built)| {
        built.map_or_else(|| build.alone(timeout), Ok)
    })
}

/// Maps `items` on as many threads as there are cores.
pub(super) fn in_parallel<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    if items.len() < 2 {
        return items.into_iter().map(work).collect();
    }
    let threads = cores().min(items.len());
    let queue = Mutex::new(items.into_iter().enumerate());
    let next = || queue.lock().ok()?.next();
    let worker =
        || std::iter::from_fn(next).map(|(index, item)| (index, work(item))).collect::<Vec<_>>();
    let mut results: Vec<(usize, R)> = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(worker)).collect();
        workers
            .into_iter()
            .flat_map(|it| it.join().unwrap_or_else(|it| panic::resume_unwind(it)))
            .collect()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The indices of glslc's builds that can share a process.
fn batches(builds: &[Build]) -> Vec<Vec<usize>> {
    let mut alike: HashMap<_, (HashSet<String>, Vec<usize>)> = HashMap::new();
    for (index, build) in builds.iter().enumerate().filter(|it| it.1.compiler.tool == Tool::Glslc) {
        let (names, indices) = alike.entry((&build.compiler, &build.arguments)).or_default();
        // The outputs are named after the sources, and lie in one folder.
        let name = file_name(&build.source).to_string_lossy().to_lowercase();
        if names.insert(name.split('.').next().unwrap_or_default().to_owned()) {
            indices.push(index);
        }
    }
    let processes = cores().div_ceil(alike.len().max(1));
    let mut batches = Vec::new();
    for (_, indices) in alike.into_values() {
        let len = indices.len().div_ceil(processes).clamp(1, FILES_PER_PROCESS);
        batches.extend(indices.chunks(len).filter(|batch| batch.len() > 1).map(<[usize]>::to_vec));
    }
    batches
}

fn glslc_together(builds: &[&Build], timeout: Duration) -> Vec<Option<Built>> {
    let finished = Scratch::new().ok().filter(|folder| {
        let options = builds[0]
            .arguments
            .iter()
            .map(OsString::as_os_str)
            .chain(["-c", "-MD"].map(OsStr::new));
        let sources = builds.iter().map(|build| build.source.as_os_str());
        // After a crash, an output might be half written.
        let outcome = run(&builds[0].compiler, options.chain(sources), folder, timeout);
        matches!(outcome, Ok(()) | Err(CompileErrorKind::Refused { .. }))
    });
    let built = |build: &&Build| {
        // glslc keeps the extensions that it knows as stages, and replaces others.
        let (folder, name) = (finished.as_ref()?.path(), file_name(&build.source).to_str()?);
        let outputs = [folder.join(format!("{name}.spv")), folder.join(name).with_extension("spv")];
        outputs.iter().find_map(|code| build.collect(code, &code.with_extension("spv.d")).ok())
    };
    builds.iter().map(built).collect()
}

fn file_name(path: &Path) -> &OsStr {
    path.file_name().unwrap_or_default()
}

impl Build {
    fn alone(&self, timeout: Duration) -> Outcome {
        let folder = Scratch::new()?;
        let run_with = |outputs: &[&str]| {
            let options = self.arguments.iter().map(OsString::as_os_str);
            let source = [self.source.as_os_str()];
            let outputs = outputs.iter().map(OsStr::new);
            // slangc gives an entry point to the file before it, and the others take any order.
            let arguments: Vec<_> = match self.compiler.tool {
                Tool::Slangc => [OsStr::new("-lang"), OsStr::new("slang")]
                    .into_iter()
                    .chain(source)
                    .chain(options)
                    .chain(outputs)
                    .collect(),
                _ => options.chain(outputs).chain(source).collect(),
            };
            run(&self.compiler, arguments, &folder, timeout)
        };
        match self.compiler.tool {
            Tool::Glslc => run_with(&["-o", CODE, "-MD", "-MF", RULE])?,
            Tool::Glslang => run_with(&["-o", CODE, "--depfile", RULE])?,
            Tool::Slangc => run_with(&["-o", CODE, "-depfile", RULE])?,
            Tool::Dxc | Tool::Naga => run_with(&["-Fo", CODE])?,
        }
        // DXC compiles nothing when it is asked for a rule.
        if self.compiler.tool == Tool::Dxc && self.lists_files {
            run_with(&["-MF", RULE])?;
        }
        self.collect(&folder.path().join(CODE), &folder.path().join(RULE))
    }

    fn collect(&self, code: &Path, rule: &Path) -> Outcome {
        let lacks = |missing| CompileErrorKind::NoOutput {
            program: self.compiler.program.clone(),
            missing,
        };
        let code =
            fs::read(code).ok().filter(|code| !code.is_empty()).ok_or_else(|| lacks("shader"))?;
        if !self.lists_files {
            return Ok(Built { code, files: Vec::new() });
        }
        let escaping = match self.compiler.tool {
            Tool::Glslang | Tool::Slangc => Escaping::Make,
            _ => Escaping::None,
        };
        let files = fs::read_to_string(rule).ok().and_then(|rule| prerequisites(&rule, escaping));
        Ok(Built { code, files: files.ok_or_else(|| lacks("list of the files that it read"))? })
    }
}
