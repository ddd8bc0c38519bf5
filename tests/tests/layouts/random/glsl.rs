//! The shader's side of the check.

use super::blocks::{Block, Kind, Shader, Type};

pub fn source(shader: &Shader) -> String {
    let mut text = include_str!("prelude.glsl").to_owned();
    for shape in &shader.structs {
        let members = shape.members.iter().enumerate();
        let members: String =
            members.map(|(index, ty)| format!("    {};\n", declaration(ty, index, ""))).collect();
        text += &format!("struct {} {{\n{members}}};\n", shape.name);
    }
    let mut body = String::new();
    for (binding, block) in (1..).zip(&shader.blocks) {
        text += &block_declaration(block, binding);
        body += &visit_block(block, &block.name.to_lowercase(), 0);
    }
    format!("{text}void main() {{\n{body}    leaves[visited] = visited;\n}}\n")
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
        let declaration = declaration(&member.ty, index, outer);
        members += &format!("    layout({order}{offset}) {declaration};\n");
    }
    let (name, rules) = (&block.name, block.rules);
    let (head, variable) = match block.kind {
        Kind::Uniform => (format!("binding = {binding}) uniform"), name.to_lowercase()),
        Kind::Storage => (format!("binding = {binding}) buffer"), name.to_lowercase()),
        Kind::Push => ("push_constant) uniform".to_owned(), name.to_lowercase()),
        Kind::Pointee => ("buffer_reference) buffer".to_owned(), String::new()),
    };
    format!("{pointees}layout({rules}, {head} {name} {{\n{members}}} {variable};\n")
}

fn declaration(ty: &Type, index: usize, dimensions: &str) -> String {
    let name = match ty {
        Type::Array(element, len) => {
            return declaration(element, index, &format!("{dimensions}[{len}]"));
        }
        Type::Scalar(scalar) => scalar.glsl.to_owned(),
        Type::Vector(scalar, len) => format!("{}vec{len}", scalar.prefix),
        Type::Matrix { scalar, rows, columns } => format!("{}mat{columns}x{rows}", scalar.prefix),
        Type::Struct(shape) => shape.name.clone(),
        Type::Link => "Node".to_owned(),
        Type::Address(pointee) => pointee.name.clone(),
    };
    format!("{name} m{index}{dimensions}")
}

/// `depth` loops are open around it.
fn visit_block(block: &Block, path: &str, depth: u32) -> String {
    let verb = if matches!(block.kind, Kind::Uniform | Kind::Push) { "COPY" } else { "EXCHANGE" };
    let (header, array) = block.split();
    let mut text = visit_members(header.iter().map(|member| &member.ty), path, verb, depth);
    if let Some((element, len)) = array {
        let path = format!("{path}.m{}", header.len());
        if block.kind == Kind::Storage {
            text.insert_str(0, &format!("    COPY({path}.length())\n"));
        }
        text += &visit_elements(&element.ty, len, &path, verb, depth);
    }
    text
}

fn visit_members<'a>(
    members: impl Iterator<Item = &'a Type>,
    path: &str,
    verb: &str,
    depth: u32,
) -> String {
    let visit = |(index, ty)| visit(ty, &format!("{path}.m{index}"), verb, depth);
    members.enumerate().map(visit).collect()
}

fn visit_elements(element: &Type, len: u32, path: &str, verb: &str, depth: u32) -> String {
    let body = visit(element, &format!("{path}[i{depth}]"), verb, depth + 1);
    format!("    EACH(i{depth}, {len}) {{\n{body}    }}\n")
}

fn visit(ty: &Type, path: &str, verb: &str, depth: u32) -> String {
    match ty {
        Type::Scalar(_) | Type::Link => format!("    {verb}({path})\n"),
        &Type::Vector(scalar, len) => visit_elements(&Type::Scalar(scalar), len, path, verb, depth),
        &Type::Matrix { scalar, rows, columns } => {
            visit_elements(&Type::Vector(scalar, rows), columns, path, verb, depth)
        }
        Type::Array(element, len) => visit_elements(element, *len, path, verb, depth),
        Type::Struct(shape) => visit_members(shape.members.iter(), path, verb, depth),
        Type::Address(pointee) => visit_block(pointee, path, depth),
    }
}
