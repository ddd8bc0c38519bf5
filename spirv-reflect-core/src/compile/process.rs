//! Runs a compiler in a folder of its own, for a limited time.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use super::compiler::Compiler;
use super::error::CompileErrorKind;

/// A name that no other process or thread picks.
pub(super) fn unique_name() -> String {
    format!("spirv-reflect-{:016x}", RandomState::new().hash_one(std::process::id()))
}

/// A new, empty folder that is removed when it is dropped.
#[derive(Debug)]
pub(super) struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Self, CompileErrorKind> {
        let folder = Self::reserved();
        fs::create_dir(folder.path()).map_err(CompileErrorKind::io(folder.path()))?;
        Ok(folder)
    }

    /// A place for such a folder, which its user creates if it needs one.
    pub fn reserved() -> Self {
        Self(env::temp_dir().join(unique_name()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

/// Runs `compiler` in `folder` until it succeeds or fails.
pub(super) fn run(
    compiler: &Compiler,
    arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    folder: &Scratch,
    timeout: Duration,
) -> Result<(), CompileErrorKind> {
    // A file never fills up as a pipe does, and a child that outlives the compiler cannot hold it open.
    let log = folder.path().join("messages");
    let program = compiler.program.clone();
    let status = File::create(&log)
        .and_then(|log| {
            let mut command = Command::new(&program);
            command.args(arguments).current_dir(folder.path());
            command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log).spawn()
        })
        .and_then(|child| wait(child, timeout))
        .map_err(CompileErrorKind::io(&program))?;
    let Some(status) = status else {
        return Err(CompileErrorKind::Hung { program, after: timeout });
    };
    if status.success() {
        return Ok(());
    }
    let messages = String::from_utf8_lossy_owned(fs::read(&log).unwrap_or_default());
    Err(if is_crash(status) || messages.trim().is_empty() {
        CompileErrorKind::Crashed { program, status, messages }
    } else {
        CompileErrorKind::Refused { tool: compiler.tool, messages }
    })
}

/// `None` if the child had to be stopped.
fn wait(mut child: Child, timeout: Duration) -> io::Result<Option<ExitStatus>> {
    let start = Instant::now();
    while start.elapsed() < timeout {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(Duration::from_millis(2));
    }
    child.kill()?;
    child.wait().map(|_| None)
}

fn is_crash(status: ExitStatus) -> bool {
    // A signal, also as a wrapping shell reports it, or an exception on Windows.
    matches!(status.code().map(i32::cast_unsigned), None | Some(129..=159 | 0xc000_0000..=0xcfff_ffff))
}
