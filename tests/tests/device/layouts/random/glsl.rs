//! A compute shader in GLSL that visits random blocks.

use spirv_reflect_tests::tools;

use super::blocks::{Block, Kind, Shader, Type};
use super::language::Language::Glsl;
use super::language::Stage;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    Plain,
    Optimized,
    Stripped,
    Debug,
}

pub fn compile(source: &str, build: Build) -> Vec<u8> {
    let compile = |args: &[&str]| {
        Glsl.compile(Stage::Compute, source, &[&["--target-env", "vulkan1.3"], args].concat())
    };
    match build {
        Build::Plain => compile(&[]),
        Build::Optimized => optimize(&compile(&[]), "-O"),
        Build::Stripped => optimize(&compile(&[]), "--strip-debug"),
        Build::Debug => compile(&["-gVS"]),
    }
}

pub fn optimize(code: &[u8], pass: &str) -> Vec<u8> {
    tools::optimize(code, &["--scalar-block-layout", pass]).unwrap()
}

pub fn source(shader: &Shader) -> String {
    source_visiting(shader, &shader.blocks)
}

/// Declares `shader`, and visits the members that `visited` has, in that order.
pub fn source_visiting(shader: &Shader, visited: &[Block]) -> String {
    let mut text = Glsl.prelude().to_owned();
    text.extend(shader.structs.iter().map(|shape| Glsl.struct_declaration(shape)));
    text.extend(shader.blocks.iter().zip(1..).map(|(block, at)| block_declaration(block, at)));
    format!("{text}void main() {{\n{}}}\n", Glsl.visit_blocks(visited))
}

/// With its pointees before it.
fn block_declaration(block: &Block, binding: u32) -> String {
    let (mut pointees, mut members) = (String::new(), String::new());
    for (index, member) in block.members.iter().enumerate() {
        if let Type::Address(pointee) = member.ty.innermost() {
            pointees += &block_declaration(pointee, 0);
        }
        let order = if member.row_major { "row_major" } else { "column_major" };
        let offset = member.offset.map_or(String::new(), |offset| format!(", offset = {offset}"));
        let outer = if index == block.split().0.len() { "[]" } else { "" };
        let declaration = Glsl.declaration(&member.ty, &format!("m{}{outer}", member.number));
        members += &format!("    layout({order}{offset}) {declaration};\n");
    }
    let (name, rules) = (&block.name, block.rules);
    let (head, variable) = match block.kind {
        Kind::Uniform => (format!("binding = {binding}) uniform"), name.to_lowercase()),
        Kind::Storage => (format!("binding = {binding}) buffer"), name.to_lowercase()),
        Kind::Push => ("push_constant) uniform".to_owned(), name.to_lowercase()),
        Kind::Pointee => {
            let alignment = block.indexing.and_then(|indexing| indexing.alignment);
            let alignment =
                alignment.map_or(String::new(), |it| format!(", buffer_reference_align = {it}"));
            (format!("buffer_reference{alignment}) buffer"), String::new())
        }
    };
    format!("{pointees}layout({rules}, {head} {name} {{\n{members}}} {variable};\n")
}
