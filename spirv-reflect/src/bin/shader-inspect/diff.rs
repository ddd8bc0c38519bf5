//! `shader-inspect diff`: the verdict that a generated `reload` would give.

use std::io::{self, Write};

use spirv_reflect::link::Unit;
use spirv_reflect::{Inert, ReloadError, relink};

use crate::args::DiffArgs;
use crate::input::Shader;
use crate::output::{Output, Status};
use crate::style::{BAD, GOOD};
use crate::words::counted;

pub fn run(args: &DiffArgs, out: &mut Output) -> io::Result<()> {
    let (Ok(old), Ok(new)) = (Shader::read(&args.old, out), Shader::read(&args.new, out)) else {
        return Ok(());
    };
    let (old_name, new_name) = (Inert(&old.name), Inert(&new.name));
    let unit = Unit { sources: &[old.source()], pipeline: false, settings: &[] };
    match relink(&[unit], &[], 0, &[new.source()]) {
        Ok(_) => writeln!(out, "{new_name} {GOOD}fits{GOOD:#} code built for {old_name}"),
        Err(ReloadError::Differences(differences)) => {
            out.fail(Status::Fault);
            let count = counted(differences.len() as u64, "difference");
            writeln!(
                out,
                "{new_name} {BAD}does not fit{BAD:#} code built for {old_name}: {count}"
            )?;
            differences.iter().try_for_each(|difference| writeln!(out, "  {difference}"))
        }
        Err(error) => {
            for line in error.to_string().lines() {
                out.error(Status::Fault, format_args!("{line}"));
            }
            Ok(())
        }
    }
}
