//! The command line.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use crate::input;

const AFTER_HELP: &str = "\
A FILE of - is standard input. Write ./check or ./diff for a file of that name.

Exit status: 0 on success, 1 for a fault in a shader, 2 for a wrong call or a file that cannot be \
opened.";

/// Shows the entry points, bindings and block layouts of SPIR-V and DXIL shaders.
#[derive(Debug, Parser)]
#[command(name = "shader-inspect", version, after_help = AFTER_HELP)]
#[command(arg_required_else_help = true, disable_help_subcommand = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print the whole model as JSON
    #[arg(long)]
    pub json: bool,
    /// Compiled shaders
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
}

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Check each shader, and that the stages of a pipeline fit together
    ///
    /// Files that cannot all be one pipeline, as with *.spv, are linked by name: tri.vert.spv with
    /// tri.frag.spv.
    #[command(after_help = AFTER_HELP)]
    Check(CheckArgs),
    /// Tell whether host code that was built for OLD can use NEW
    #[command(after_help = AFTER_HELP)]
    Diff(DiffArgs),
}

#[derive(Debug, clap::Args)]
pub struct CheckArgs {
    /// Link nothing
    #[arg(long, conflicts_with_all = ["pipeline", "entry_points"])]
    pub each: bool,
    /// Fail unless all files are one pipeline
    #[arg(long)]
    pub pipeline: bool,
    /// Link only this entry point; repeat for each stage. Implies --pipeline
    #[arg(long = "entry-point", short, value_name = "NAME")]
    pub entry_points: Vec<String>,
    /// Compiled shaders, in any order
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub struct DiffArgs {
    /// The shader that the host was built for
    pub old: PathBuf,
    /// A new build of it
    pub new: PathBuf,
}

impl Args {
    /// Exits with a message if the call is wrong.
    pub fn from_env() -> Self {
        let args = Self::parse();
        let files = match &args.command {
            None => Vec::from_iter(&args.files),
            Some(Command::Check(check)) => Vec::from_iter(&check.files),
            Some(Command::Diff(diff)) => vec![&diff.old, &diff.new],
        };
        if files.iter().filter(|path| input::is_stdin(path)).count() > 1 {
            let message = "standard input can be read only once, so only one file can be -";
            Self::command().error(ErrorKind::ArgumentConflict, message).exit();
        }
        args
    }
}
