//! `shader-inspect check`: the faults of each shader, then those between the stages of a pipeline.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use spirv_reflect::link::{LinkErrorKind, LinkErrors, Setting};
use spirv_reflect::model::Format;
use spirv_reflect::{Inert, Program};

use crate::args::CheckArgs;
use crate::input::Shader;
use crate::output::{Output, Status};
use crate::style::{BAD, FAINT, GOOD, TITLE};
use crate::words::{counted, listed, needs};

pub fn run(args: &CheckArgs, out: &mut Output) -> io::Result<()> {
    let mut shaders = Vec::new();
    for path in &args.files {
        if let Ok(shader) = Shader::read(path, out) {
            check(&shader, out)?;
            shaders.extend((!args.each).then_some(shader));
        }
    }
    let is_pipeline = args.pipeline || !args.entry_points.is_empty();
    if args.each || args.files.len() == 1 && !is_pipeline {
        return Ok(());
    }

    let all = Vec::from_iter(&shaders);
    let settings = Vec::from_iter(args.entry_points.iter().map(|name| Setting::EntryPoint(name)));
    let linked = link(&all, &settings);
    if !is_pipeline && is_not_one_pipeline(&linked) {
        link_by_name(&all, out)
    } else if shaders.len() < args.files.len() {
        // Without the missing stage, a link would report faults that are not there.
        writeln!(out, "{FAINT}not linked, since a file could not be read{FAINT:#}")
    } else {
        report_link(&all, &linked, out)
    }
}

fn check(shader: &Shader, out: &mut Output) -> io::Result<()> {
    let Shader { name, module } = shader;
    let requirements = (module.format() == Format::SpirV).then(|| module.requirements());
    let faults = Vec::from_iter(module.check().iter().map(ToString::to_string));
    report(&Inert(name).to_string(), &faults, requirements.as_ref().map(needs), out)
}

fn link(shaders: &[&Shader], settings: &[Setting]) -> Result<Program, LinkErrors> {
    Program::link(&Vec::from_iter(shaders.iter().map(|shader| shader.source())), settings)
}

fn is_not_one_pipeline(linked: &Result<Program, LinkErrors>) -> bool {
    use LinkErrorKind::{DuplicateStage, IncompatibleStages};
    linked.as_ref().is_err_and(|LinkErrors(errors)| {
        errors.iter().any(|error| matches!(error.kind, DuplicateStage(_) | IncompatibleStages(_)))
    })
}

/// Links the files that have one folder, one format and one name up to the first dot.
fn link_by_name(shaders: &[&Shader], out: &mut Output) -> io::Result<()> {
    let mut groups = BTreeMap::<_, Vec<&Shader>>::new();
    for shader in shaders {
        let key = (stem(&shader.name), shader.module.format() == Format::Dxil);
        groups.entry(key).or_default().push(shader);
    }
    let mut unlinked = shaders.len();
    for group in groups.values().filter(|group| group.len() > 1) {
        let linked = link(group, &[]);
        if !is_not_one_pipeline(&linked) {
            report_link(group, &linked, out)?;
            unlinked -= group.len();
        }
    }
    writeln!(
        out,
        "{FAINT}These are not one pipeline (--pipeline tells why), so only files of one name were \
         linked. That left out {unlinked} of {}.{FAINT:#}",
        shaders.len()
    )
}

fn stem(file: &str) -> PathBuf {
    let path = Path::new(file);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(name.split('.').next().unwrap_or_default())
}

fn report_link(
    shaders: &[&Shader],
    linked: &Result<Program, LinkErrors>,
    out: &mut Output,
) -> io::Result<()> {
    let title = format!("pipeline of {}", listed(shaders.iter().map(|shader| Inert(&shader.name))));
    match linked {
        Ok(program) => report(&title, &[], program.requirements.as_ref().map(needs), out),
        Err(LinkErrors(errors)) => {
            report(&title, &Vec::from_iter(errors.iter().map(ToString::to_string)), None, out)
        }
    }
}

fn report(
    title: &str,
    faults: &[String],
    needs: Option<String>,
    out: &mut Output,
) -> io::Result<()> {
    write!(out, "{TITLE}{title}{TITLE:#}: ")?;
    if faults.is_empty() {
        let needs = needs.map(|needs| format!(", needs {needs}")).unwrap_or_default();
        return writeln!(out, "{GOOD}ok{GOOD:#}{needs}");
    }
    out.fail(Status::Fault);
    writeln!(out, "{BAD}{}{BAD:#}", counted(faults.len() as u64, "fault"))?;
    faults.iter().try_for_each(|fault| writeln!(out, "  {fault}"))
}
