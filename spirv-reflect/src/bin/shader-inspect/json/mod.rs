//! `--json`: the whole model, for programs. `docs/command-line.md` describes the shape.

#![allow(non_camel_case_types, reason = "`object!` names a type parameter after each key")]

mod dxil;
mod entry_points;
mod functions;
mod stream;
mod types;
mod variables;

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;
use spirv_reflect::model::{CallGraph, Format, Varyings};
use spirv_reflect::read::FileErrorKind;
use spirv_reflect::{Module, SpecConstant, Value};

use self::stream::{Ascii, List, Text, float, object};
use crate::input::{self, Shader};
use crate::output::Output;

/// Writes an array with one line for each file.
pub fn run(files: &[PathBuf], out: &mut Output) -> io::Result<()> {
    for (index, path) in files.iter().enumerate() {
        let shader = Shader::read(path, out);
        let parts = shader
            .as_ref()
            .ok()
            .map(|shader| (&shader.module, shader.varyings(out), shader.module.call_graph()));
        let file = object! {
            file: input::name(path),
            error: shader.as_ref().err().map(error),
            module: parts.as_ref().map(|(model, varyings, graph)| module(model, varyings, graph)),
        };
        write!(out, "{}", if index == 0 { "[" } else { "," })?;
        file.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Ascii))?;
        writeln!(out)?;
    }
    writeln!(out, "]")
}

fn error(error: &FileErrorKind) -> impl Serialize {
    let offset = match error {
        FileErrorKind::Module(error) => Some(error.offset()),
        _ => None,
    };
    object! { message: Text(error), offset: offset }
}

fn module(module: &Module, varyings: &[Varyings], graph: &CallGraph) -> impl Serialize {
    let (generator, is_spirv) = (module.generator(), module.format() == Format::SpirV);
    let entries = module.entry_points().enumerate();
    object! {
        format: if is_spirv { "spirv" } else { "dxil" },
        version: module.version(),
        generator: is_spirv.then_some(object! { tool: generator.tool, version: generator.version }),
        source_language: module.source_language().map(Text),
        capabilities: List(module.capabilities().map(Text)),
        extensions: List(module.extensions()),
        requirements: is_spirv.then(|| requirements(module)),
        entry_points: List(entries.map(move |(index, entry)| {
            let info = module.dxil().and_then(|info| info.entry_points().get(index));
            entry_points::entry_point(entry, graph, varyings.get(index), info)
        })),
        bindings: List(module.bindings().map(variables::binding)),
        push_constants: List(module.push_constants().map(|variable| variable.index())),
        spec_constants: List(module.spec_constants().map(spec_constant)),
        heap_blocks: List(module.heap_blocks().map(|ty| ty.id().index())),
        variables: List(module.variables().map(|variable| variables::variable(module, variable))),
        types: List(module.types().map(types::ty)),
        functions: List(graph.functions().iter().map(functions::function)),
        dxil: module.dxil().map(dxil::module),
    }
}

fn requirements(module: &Module) -> impl Serialize {
    let requirements = module.requirements();
    object! {
        vulkan_version: requirements.vulkan_version,
        extensions: requirements.extensions,
        features: requirements.features,
        properties: requirements.properties,
        unknown: requirements.unknown,
        compute_shared_memory: requirements.shared_memory.compute,
        task_shared_memory: requirements.shared_memory.task,
        mesh_shared_memory: requirements.shared_memory.mesh,
    }
}

fn spec_constant(constant: SpecConstant<'_>) -> impl Serialize {
    object! {
        id: constant.id(),
        name: constant.name(),
        scalar: Text(constant.scalar()),
        default: value(constant.default()),
        bits: format!("{:#x}", constant.bits()),
        other_defaults: List(constant.twins().map(|twin| value(twin.default()))),
    }
}

fn value(value: Value) -> serde_json::Value {
    match value {
        Value::Bool(value) => value.into(),
        Value::Signed(value) => value.into(),
        Value::Unsigned(value) => value.into(),
        Value::Float(value) => float(value),
    }
}
