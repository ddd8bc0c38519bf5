//! The host's side of the check: Rust that reaches every scalar through the generated API.

use super::blocks::{Block, Kind, Shader, Type, numbered};

/// A closure that visits every block, for a generated module called `shader`.
pub fn walk(shader: &Shader, stripped: bool) -> String {
    let names = Names { stripped };
    let blocks = (1..).zip(&shader.blocks).map(|(binding, block)| names.variable(block, binding));
    format!("|p| {{\n{}}}", blocks.collect::<String>())
}

/// Statements that visit a field of `v`.
pub fn field(name: &str, ty: &Type) -> String {
    in_copy(name, &Names { stripped: false }.value(ty, ""))
}

/// Statements that do `visit` to a field of `v`. The field is copied out and back, as a packed
/// struct lends no references.
pub fn in_copy(field: &str, visit: &str) -> String {
    format!("v.{field} = {{ let v = &mut {{ v.{field} }}; {visit} *v }};\n")
}

/// Knows the names that the manual promises, with and without those of the source.
struct Names {
    stripped: bool,
}

impl Names {
    fn choose(&self, source: &str, made: &str) -> String {
        if self.stripped { made } else { source }.to_owned()
    }

    fn variable(&self, block: &Block, binding: u32) -> String {
        let source = block.name.to_uppercase();
        if block.kind == Kind::Push {
            let constant = self.choose(&source, "PUSH_CONSTANTS");
            let walk = closure(&self.members(numbered(&block.members), "PushConstants"));
            return format!("p.push(&shader::push_constants::{constant}, {walk});\n");
        }
        let constant = self.choose(&source, &format!("SET0_BINDING{binding}"));
        let constant = format!("shader::bindings::{constant}");
        let reach = format!("Reach::Binding({constant}.descriptor())");
        self.buffer(block, &reach, &constant, &format!("Set0Binding{binding}"))
    }

    /// `made` is the name of the block's struct in a stripped module.
    fn buffer(&self, block: &Block, reach: &str, layout: &str, made: &str) -> String {
        let (header, array) = block.split();
        let walk = closure(&self.members(numbered(header), made));
        let Some((element, len)) = array else {
            return format!("p.sized({reach}, &{layout}, {walk});\n");
        };
        let element = closure(&self.value(&element.ty, &format!("{made}Member{}", element.number)));
        format!("p.with_array({reach}, &{layout}, {len}, {walk}, {element});\n")
    }

    fn members<'a>(&self, members: impl Iterator<Item = (usize, &'a Type)>, made: &str) -> String {
        let member = |(index, ty)| {
            let field = self.choose(&format!("m{index}"), &format!("member_{index}"));
            in_copy(&field, &self.value(ty, &format!("{made}Member{index}")))
        };
        members.map(member).collect()
    }

    /// Visits `v`, a mutable reference. Naming each scalar type lets rustc check it.
    fn value(&self, ty: &Type, made: &str) -> String {
        match ty {
            Type::Scalar(scalar) => format!("p.scalar::<{}>(v);", scalar.rust),
            Type::Link => "p.scalar::<DeviceAddress<_>>(v);".to_owned(),
            Type::Vector(scalar, len) => format!("p.vector::<{}>(v, {len});", scalar.rust),
            Type::Matrix { scalar, rows, columns } => {
                format!("p.matrix::<{}>(v, {rows}, {columns});", scalar.rust)
            }
            Type::Array(element, _) => {
                format!("for v in v.iter_mut() {{ {} }}", self.value(element, made))
            }
            Type::Struct(shape) => {
                format!("\n{}", self.members(shape.members.iter().enumerate(), made))
            }
            Type::Address(pointee) => {
                if let Some(indexing) = pointee.indexing {
                    let walk = closure(&self.members(numbered(&pointee.members), made));
                    return format!("p.slice(v, {}, {walk});\n", indexing.len);
                }
                let layout = format!("shader::{}::BLOCK", self.choose(&pointee.name, made));
                self.buffer(pointee, "Reach::Address(v)", &layout, made)
            }
        }
    }
}

pub fn closure(body: &str) -> String {
    if body.is_empty() { "|_, _| {}".to_owned() } else { format!("|p, v| {{\n{body}}}") }
}

pub fn capitalized(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}
