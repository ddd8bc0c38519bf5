//! The default output: a shader's interface, for people.

mod bindings;
mod blocks;
mod byte_map;
mod coverage;
mod dxil;
mod entry_points;
mod picture;
mod spelling;
mod table;

use std::io::{self, Write};
use std::path::PathBuf;

use spirv_reflect::spirv::SourceLanguage;
use spirv_reflect::{Generator, Inert, Module, Scalar, Value, Variable};

use self::table::{Cell, Table, shown};
use crate::input::Shader;
use crate::output::{Output, Status};
use crate::style::{PLAIN, TITLE, TYPE, WASTE};
use crate::varyings;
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
    entry_points::write(module, &varyings::of(shader, out), out)?;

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
    format!("SPIR-V {major}.{minor}{language}{}", by_tool(module.generator()))
}

/// The numbers are from the Khronos registry, `spir-v.xml`.
fn by_tool(generator: Generator) -> String {
    let name = match generator.tool {
        0 => return String::new(),
        7 => "spirv-as",
        8 => "glslang",
        13 => "shaderc",
        14 => "DXC",
        17 => "spirv-link",
        21 => "clspv",
        23 => "Tint",
        24 => "ANGLE",
        27 => "Rust GPU",
        28 => "naga",
        40 => "Slang",
        number => return format!(", by generator {number}"),
    };
    format!(", by {name}")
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
fn variable_name(variable: Variable<'_>) -> String {
    shown(&variable.source_name().unwrap_or_default())
}
