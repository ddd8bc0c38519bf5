//! Prints `vertex::`.

use super::{list, option, structs};
use crate::host::{Role, StructId, VertexPlan};

/// `root` leads from the enclosing module to the outermost one.
pub fn module(out: &mut String, plan: &VertexPlan, root: &str) {
    if plan.buffers.is_empty() {
        return;
    }
    line!(out, "/// The vertex buffers.\npub mod vertex {{\nuse super::__;");
    let generated: Vec<_> = (0..plan.structs.len())
        .filter(|&id| plan.structs[id].role == Role::Generated)
        .map(StructId)
        .collect();
    structs::table(out, &plan.structs, &generated, "");
    for (host, buffer) in plan.structs.iter().zip(&plan.buffers) {
        let name = &host.name;
        let user = match host.role {
            Role::Replaced { ty, .. } => Some(format!("super::{root}__user::__T{}", ty.0)),
            _ => None,
        };
        if let Some(user) = &user {
            // Constants cannot be added to the user's own type, which may serve several shaders.
            line!(
                out,
                "/// How the shader reads your own vertex type.\n#[derive(Clone, Copy)]\npub struct {name}(pub {user});"
            );
        }
        let attributes = list(&buffer.attributes, &|attribute| {
            let field = &host.fields[attribute.field];
            let offset = match &user {
                Some(user) => {
                    format!("__::offset_of!({user}, {}) + {}", field.name, attribute.offset)
                }
                None => (field.offset + u64::from(attribute.offset)).to_string(),
            };
            let semantic = option(attribute.semantic.as_ref());
            format!(
                "__::attribute({}, {offset}, __::VertexFormat::{}, {semantic})",
                attribute.location, attribute.format
            )
        });
        let stride =
            user.map_or(host.size.to_string(), |user| format!("__::size_of::<{user}>() as u32"));
        line!(
            out,
            "impl {name} {{
    /// The location, offset and format of each attribute.
    pub const ATTRIBUTES: &'static [__::VertexAttribute] = &[{attributes}];
    /// The size of one element of the buffer.
    pub const STRIDE: u32 = {stride};
}}
/// The buffer that holds `{name}`.
pub const {}: __::VertexBuffer = __::vertex_buffer({}, {name}::STRIDE, __::StepMode::{:?}, {name}::ATTRIBUTES);",
            buffer.constant,
            buffer.binding,
            buffer.step,
        );
    }
    for (index, name) in plan.lists.iter().enumerate() {
        let buffers: Vec<_> = plan
            .buffers
            .iter()
            .filter(|buffer| buffer.list == index)
            .map(|buffer| buffer.constant.as_str())
            .collect();
        line!(
            out,
            "/// All buffers of the vertex shader.\npub const {name}: &[__::VertexBuffer] = &[{}];",
            buffers.join(", ")
        );
    }
    line!(out, "}}");
}
