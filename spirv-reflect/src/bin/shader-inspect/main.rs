//! Shows, checks and compares compiled shaders. `docs/command-line.md` is the manual.

#![forbid(unsafe_code)]

mod args;
mod check;
mod diff;
mod input;
mod json;
mod output;
mod style;
mod text;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

use args::{Args, Command};
use output::{Output, Status};

fn main() -> ExitCode {
    let args = Args::from_env();
    let mut out = if args.json { Output::raw() } else { Output::styled() };
    if let Err(error) = run(args, &mut out) {
        out.error(Status::WrongCall, format_args!("cannot write the output: {error}"));
    }
    ExitCode::from(out.status() as u8)
}

fn run(args: Args, out: &mut Output) -> io::Result<()> {
    match args.command {
        Some(Command::Check(args)) => check::run(&args, out),
        Some(Command::Diff(args)) => diff::run(&args, out),
        None if args.json => json::run(&args.files, out),
        None => text::run(&args.files, out),
    }?;
    out.flush()
}
