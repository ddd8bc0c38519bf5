//! Builds shaders, links them, and prints the outcome.

use std::path::Path;

use spirv_reflect::link::{LinkError, LinkErrors, Setting, Unit};
use spirv_reflect::shape::{Shape, ShapeId, Spelling};
use spirv_reflect::vocabulary::OwnedLayout;
use spirv_reflect::{Group, Module, ReloadError, Slot, Source, relink};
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

/// Compiles GLSL, which follows `#version` and some common extensions. `name` ends in the stage.
pub fn glsl(name: &str, source: &str) -> Shader {
    let stage = name.rsplit('.').next().unwrap();
    let mut extensions = vec!["buffer_reference", "samplerless_texture_functions"];
    extensions.extend_from_slice(match stage {
        "frag" => &["mesh_shader", "fragment_shader_barycentric"],
        "task" | "mesh" => &["mesh_shader"],
        "rgen" | "rmiss" | "rchit" => &["ray_tracing"],
        _ => &[],
    });
    let header = extensions.iter().map(|name| format!("#extension GL_EXT_{name} : enable\n"));
    let source = format!("#version 460\n{}{source}", String::from_iter(header));
    Shader::new(name, &tools::glslang(stage, &source, &["--target-env", "vulkan1.2"]))
}

/// A shader that only declares things.
pub fn declares(name: &str, declarations: &str) -> Shader {
    glsl(name, &format!("{declarations}\nvoid main() {{}}"))
}

pub fn built(name: &str, words: &[u32]) -> Shader {
    Shader::new(name, spirv_reflect::bytemuck::cast_slice(words))
}

pub fn slot(set: u32, binding: u32) -> Slot {
    Slot { set, binding, class: None }
}

/// The only error of a link.
#[track_caller]
pub fn only_error(outcome: Result<Group, LinkErrors>) -> LinkError {
    let LinkErrors(mut errors) = outcome.expect_err("an error");
    assert_eq!(errors.len(), 1, "{errors:#?}");
    errors.remove(0)
}

/// Checks that a link has one error, whose message holds each of `parts`.
#[track_caller]
pub fn assert_refused(outcome: Result<Group, LinkErrors>, parts: &[&str]) -> LinkError {
    let error = only_error(outcome);
    let message = error.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    error
}

pub fn layout(group: &Group) -> &OwnedLayout {
    group.members[0].layout.as_ref().expect("one layout")
}

pub fn features(group: &Group) -> &[&'static str] {
    &group.members[0].requirements.as_ref().unwrap().features
}

/// Reloads one pipeline, and gives its code or the differences in words.
pub fn reload(
    old: &[&Shader],
    settings: &[Setting],
    new: &[&Shader],
) -> Result<Vec<Option<Vec<u32>>>, Vec<String>> {
    let unit = Unit { sources: &sources(old), pipeline: old.len() > 1, settings };
    relink(&[unit], &[], 0, &sources(new)).map_err(|error| match error {
        ReloadError::Differences(all) => all.iter().map(ToString::to_string).collect(),
        other => vec![other.to_string()],
    })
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

fn type_name(group: &Group, shape: ShapeId) -> String {
    Spelling::Glsl.layout(&group.shapes, shape)
}

/// A shape's type, or a struct's name and fields.
pub fn spell(group: &Group, shape: ShapeId) -> String {
    let Shape::Struct(block) = &group.shapes[shape] else { return type_name(group, shape) };
    let fields = block
        .fields
        .iter()
        .map(|field| format!("{}@{}: {}", field.name, field.offset, type_name(group, field.shape)));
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
        Some(block) => format!("{}: {}", resource.name, type_name(group, block)),
        None => format!("{}: {}", resource.name, resource.descriptor.kind),
    });
    spelled.collect()
}
