//! The default output: a shader's interface, for people.

mod bindings;
mod blocks;
mod byte_map;
mod dxil;
mod entry_points;
mod picture;
mod table;

use std::io::{self, Write};
use std::path::PathBuf;

use spirv_reflect::shape::SourceNames;
use spirv_reflect::spirv::SourceLanguage;
use spirv_reflect::{Inert, Module, Scalar, Value, Variable};

use self::table::{Cell, Table, shown};
use crate::input::Shader;
use crate::output::{Output, Status};
use crate::style::{PLAIN, TITLE, TYPE, WASTE};
use crate::words::needs;

pub fn run(files: &[PathBuf], out: &mut Output) -> io::Result<()> {
    let mut separator = "";
    for path in files {
        if let Ok(shader) = Shader::read(path, out) {
            write!(out, "{}", std::mem::replace(&mut separator, "\n\n"))?;
            write(&shader, out)?;
        }
    }
    Ok(())
}

fn write(shader: &Shader, out: &mut Output) -> io::Result<()> {
    let (name, module) = (Inert(&shader.name), &shader.module);
    let title = TITLE.underline();
    writeln!(out, "{title}{name}{title:#}: {}", origin(module))?;
    match module.dxil() {
        None => writeln!(out, "Needs {}", needs(&module.requirements()))?,
        Some(dxil) if dxil.is_stripped() => {
            writeln!(
                out,
                "{WASTE}Names and members were stripped, as by -Qstrip_reflect{WASTE:#}"
            )?;
        }
        Some(_) => {}
    }
    entry_points::write(module, &shader.varyings(out), out)?;

    let blocks = module.blocks();
    bindings::table(module, blocks.as_ref().ok()).write_section("Bindings", out)?;
    spec_constants(module).write_section("Specialization constants", out)?;
    if let Some(info) = module.dxil() {
        dxil::write(info, out)?;
    }
    match blocks {
        Ok(blocks) => blocks::write(module, &blocks, out)?,
        Err(error) => out.error(Status::Fault, format_args!("{name}: {error}")),
    }
    Ok(())
}

/// As in `SPIR-V 1.3 from GLSL, by glslang`.
fn origin(module: &Module) -> String {
    let (major, minor) = module.version();
    if let Some(dxil) = module.dxil() {
        let kind = if dxil.stage().is_none() { " library" } else { "" };
        let compiler = dxil.compiler().map(|name| format!(", by {}", shown(name)));
        return format!("DXIL{kind}, shader model {major}.{minor}{}", compiler.unwrap_or_default());
    }
    let language = module.source_language().filter(|&it| it != SourceLanguage::UNKNOWN);
    let language = language.map(|language| format!(" from {language}")).unwrap_or_default();
    let tool = match (module.generator().name(), module.generator().tool) {
        (Some(name), _) => format!(", by {name}"),
        (None, 0) => String::new(),
        (None, number) => format!(", by generator {number}"),
    };
    format!("SPIR-V {major}.{minor}{language}{tool}")
}

fn spec_constants(module: &Module) -> Table {
    let mut table = Table::new(&["id", "name", "type", "default"]);
    for constant in module.spec_constants() {
        let default = match constant.default() {
            Value::Float(value) if constant.scalar() != Scalar::F64 => {
                format!("{:?}", value as f32)
            }
            value => value.to_string(),
        };
        table.push([
            Cell::number(PLAIN, constant.id()),
            Cell::new(PLAIN, shown(constant.name().unwrap_or_default())),
            Cell::new(TYPE, constant.scalar().to_string()),
            Cell::new(PLAIN, default),
        ]);
    }
    table
}

/// Empty for a variable without a name.
fn variable_name<'m>(names: &SourceNames<'m>, variable: Variable<'m>) -> String {
    shown(&names.variable(variable).unwrap_or_default())
}
