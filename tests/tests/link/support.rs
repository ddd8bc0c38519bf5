//! Builds shaders, links them, and prints the outcome.

use std::path::Path;

use spirv_reflect::interface::{Shape, ShapeId};
use spirv_reflect::{Group, LinkErrors, Module, Setting, Source, Unit};
use spirv_reflect_tests::{files, tools};

/// A module and its file name.
pub struct Shader {
    pub name: String,
    pub module: Module,
}

impl Shader {
    pub fn new(name: &str, code: &[u8]) -> Self {
        let module = Module::from_bytes(code).unwrap_or_else(|error| panic!("{name}: {error}"));
        Self { name: name.to_owned(), module }
    }

    pub fn source(&self) -> Source<'_> {
        Source { name: &self.name, module: &self.module }
    }

    /// The same code without its debug names.
    pub fn stripped(&self) -> Self {
        let code = spirv_reflect::bytemuck::cast_slice(self.module.words());
        let args = ["--strip-debug", "--skip-validation"];
        Self::new(&self.name, &tools::optimize(code, &args).unwrap())
    }
}

pub fn file(path: &Path) -> Shader {
    Shader::new(&path.file_name().unwrap().to_string_lossy(), &files::read(path))
}

pub fn fixture(name: &str) -> Shader {
    file(&files::fixture(name))
}

pub fn sources<'a>(shaders: &[&'a Shader]) -> Vec<Source<'a>> {
    shaders.iter().map(|shader| shader.source()).collect()
}

pub fn pipeline(shaders: &[&Shader], settings: &[Setting]) -> Result<Group, LinkErrors> {
    Group::link(&[Unit { sources: &sources(shaders), pipeline: true, settings }], &[])
}

/// Links one module's independent entry points.
pub fn alone(shader: &Shader, settings: &[Setting]) -> Result<Group, LinkErrors> {
    Group::link(&[Unit { sources: &[shader.source()], pipeline: false, settings }], &[])
}

/// Links each shader as a member of its own.
pub fn group(shaders: &[&Shader], settings: &[Setting]) -> Result<Group, LinkErrors> {
    let sources = sources(shaders);
    let units = sources.chunks(1).map(|sources| Unit { sources, pipeline: false, settings: &[] });
    Group::link(&Vec::from_iter(units), settings)
}

/// A shape's type, or a struct's name and fields.
pub fn spell(group: &Group, shape: ShapeId) -> String {
    let Shape::Struct(block) = &group.shapes[shape] else { return group.shapes.type_name(shape) };
    let fields = block.fields.iter().map(|field| {
        format!("{}@{}: {}", field.name, field.offset, group.shapes.type_name(field.shape))
    });
    format!("{} {{ {} }}", block.name, Vec::from_iter(fields).join(", "))
}

/// Every struct of the group, sorted.
pub fn structs(group: &Group) -> Vec<String> {
    let structs = group.shapes.iter().filter(|(_, shape)| matches!(shape, Shape::Struct(_)));
    let mut spelled = Vec::from_iter(structs.map(|(id, _)| spell(group, id)));
    spelled.sort();
    spelled
}

/// The resources of the first member, each with its block's type or its kind.
pub fn resources(group: &Group) -> Vec<String> {
    let spelled = group.members[0].resources.iter().map(|resource| match resource.block {
        Some(block) => format!("{}: {}", resource.name, group.shapes.type_name(block)),
        None => format!("{}: {}", resource.name, resource.descriptor.kind),
    });
    spelled.collect()
}
