//! Runs `shader-inspect` as a user does.

mod byte_maps;
mod calls;
mod check_and_diff;
mod corpus;
mod hostile;
mod json;
mod manual;

use std::ffi::OsStr;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value as Json;
use spirv_reflect::bytemuck::cast_slice;
use spirv_reflect_tests::files;

/// The command belongs to another package, so Cargo does not build it for these tests.
static BINARY: LazyLock<String> = LazyLock::new(|| {
    // With every feature on, as in CI, it is built from what is there already.
    let features =
        if cfg!(feature = "wgpu") { "--all-features" } else { "--features=spirv-reflect/cli" };
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(files::workspace()).args([
        "build",
        "--bin=shader-inspect",
        "--message-format=json",
        features,
    ]);
    let messages = Run::of(&mut cargo).exits(0).stdout;
    let executable =
        |line| Some(serde_json::from_str::<Json>(line).ok()?["executable"].as_str()?.to_owned());
    messages.lines().find_map(executable).expect("Cargo names the program")
});

#[derive(Debug)]
struct Run {
    /// `None` if a signal ended it.
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code();
        Self { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no `{text}` in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no `{text}` in:\n{}", self.stderr);
        self
    }

    /// The entries of `--json`, which must have the shape that the manual gives.
    #[track_caller]
    fn json(&self) -> Vec<Json> {
        let files: Vec<Json> = serde_json::from_str(&self.stdout).unwrap();
        files.iter().for_each(|file| manual::assert_shape(file, "File"));
        files
    }
}

/// A program in the folder of the command line's fixtures, with no say on colours.
fn program(name: &str) -> Command {
    let mut command = Command::new(name);
    command.current_dir(files::fixture("command-line")).env("TERM", "xterm");
    command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
    command
}

fn command(args: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
    let mut command = program(&BINARY);
    command.args(args);
    command
}

fn run(line: &str) -> Run {
    Run::of(&mut command(line.split_whitespace()))
}

fn run_on(line: &str, paths: &[PathBuf]) -> Run {
    Run::of(command(line.split_whitespace()).args(paths))
}

fn with_stdin(line: &str, bytes: &[u8]) -> Command {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).and_then(|()| file.rewind()).unwrap();
    let mut command = command(line.split_whitespace());
    command.stdin(file);
    command
}

fn run_words(line: &str, words: &[u32]) -> Run {
    Run::of(&mut with_stdin(line, cast_slice(words)))
}

fn fixture(name: &str) -> Vec<u8> {
    files::read(&files::fixture("command-line").join(name))
}

/// The shaders that other tests hold against reference answers.
fn all_cases() -> Vec<PathBuf> {
    [("spirv", ".spv"), ("dxil", ".dxil")]
        .map(|(folder, ending)| files::find(&files::fixture(folder), ending))
        .concat()
}

fn items(array: &Json) -> &[Json] {
    array.as_array().map_or(&[], Vec::as_slice)
}

/// The entry of one of a module's tables.
fn look_up<'a>(module: &'a Json, table: &str, index: &Json) -> &'a Json {
    &module[table][index.as_u64().unwrap() as usize]
}
