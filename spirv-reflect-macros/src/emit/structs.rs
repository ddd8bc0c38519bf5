//! Prints structs, their traits and their layout assertions.

use super::types;
use crate::host::{HostStruct, Role, StructId};

/// Past this size, generated code does not name `ZERO`: rustc would validate every element of the
/// constant, and store all of its bytes in the object file.
const LARGE: u64 = 4096;

/// Prints the `structs` in `order`. `tag` keeps apart the helpers of two tables in one module.
pub fn table(out: &mut String, structs: &[HostStruct], order: &[StructId], tag: &str) {
    let (mut twins, mut found, mut wanted) = (String::new(), String::new(), String::new());
    let mut math_types = Vec::new();
    for &id in order {
        let host = &structs[id.0];
        match host.role {
            Role::Hidden => continue,
            Role::Replaced { ty, .. } => {
                line!(out, "/// {}\npub type {} = __user::__T{};", host.doc, host.name, ty.0);
                continue;
            }
            Role::Generated | Role::Specialization => {}
        }
        let members = if definition(out, host, structs) {
            let fields = super::list(&host.fields, &|field| format!("pub {}: ()", field.name));
            line!(&mut twins, "    pub struct {} {{ {fields} }}", host.name);
            format!("__members{tag}::{}", host.name)
        } else {
            "Self".to_owned()
        };
        impls(out, id, structs, &members, tag);

        found += &format!("\n    __::size_of::<{}>(),", host.name);
        wanted += &format!("\n    {},", host.size);
        for field in &host.fields {
            // `repr(C)` itself puts the first field at 0.
            if field.offset > 0 {
                found += &format!(" __::offset_of!({}, {}),", host.name, field.name);
                wanted += &format!(" {},", field.offset);
            }
            math_types.extend(types::math(&field.ty).filter(|math| !math_types.contains(math)));
        }
    }
    if found.is_empty() {
        return;
    }
    for (path, size) in math_types {
        found += &format!("\n    __::pod_size::<{path}>(),");
        wanted += &format!("\n    {size},");
    }
    // A static is always evaluated, so this one item is the layout assertion too.
    line!(
        out,
        "static __FIELDS{tag}: __::Fields = __::Fields::checked([{found}\n], [{wanted}\n], \"\\\n{}\");",
        described(structs),
    );
    if !twins.is_empty() {
        line!(out, "mod __members{} {{\n{twins}}}", tag);
    }
}

/// Prints the struct itself, and tells whether it has padding.
fn definition(out: &mut String, host: &HostStruct, structs: &[HostStruct]) -> bool {
    let packed = host.packed.map_or(String::new(), |alignment| format!(", packed({alignment})"));
    line!(out, "/// {}\n#[repr(C{packed})]\npub struct {} {{", host.doc, host.name);
    let (mut end, mut gaps) = (0, 0);
    let mut pad = |out: &mut String, size: u64| {
        if size > 0 {
            line!(out, "    /// Padding.\n    pub _pad{gaps}: __::Padding<{size}>,");
            gaps += 1;
        }
    };
    for field in &host.fields {
        pad(out, field.offset - end);
        line!(
            out,
            "    /// {}\n    pub {}: {},",
            field.doc,
            field.name,
            types::rust(&field.ty, structs, "")
        );
        end = field.offset + field.size;
    }
    pad(out, host.size - end);
    line!(out, "}}");
    gaps > 0
}

fn impls(out: &mut String, id: StructId, structs: &[HostStruct], members: &str, tag: &str) {
    let (host, line) = (&structs[id.0], id.0);
    let name = &host.name;
    line!(out, "impl {name} {{\n    /// All zeros.\n    pub const ZERO: Self = __::zeroed();");
    if let Some(size) = host.unbound_size {
        let (element, stride) = match &host.elements {
            Some(elements) => {
                (format!(", {}", types::rust(&elements.ty, structs, "")), elements.stride)
            }
            None => (String::new(), 0),
        };
        line!(out, "    /// Typed reads and writes of a buffer that holds this block.");
        line!(
            out,
            "    pub const BLOCK: __::BlockLayout<Self{element}> = __::BlockLayout::new({size}, {stride});"
        );
    }
    let default = match host.role {
        Role::Specialization => "Self::DEFAULT",
        _ if host.size > LARGE => "__::zeroed()",
        _ => "Self::ZERO",
    };
    line!(
        out,
        "}}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for {name} {{}}
unsafe impl __::Pod for {name} {{}}
impl __::Copy for {name} {{}}
impl __::Clone for {name} {{ fn clone(&self) -> Self {{ *self }} }}
impl __::Default for {name} {{ fn default() -> Self {{ {default} }} }}
impl __::PartialEq for {name} {{ fn eq(&self, other: &Self) -> bool {{ __FIELDS{tag}.equal({line}, self, other) }} }}
impl __::Debug for {name} {{ fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted {{ __FIELDS{tag}.debug({line}, self, f) }} }}
impl __::Generated for {name} {{ type Members = {members}; }}"
    );
}

/// A line for each struct, in the notation of the facade's `Fields`.
fn described(structs: &[HostStruct]) -> String {
    let mut text = String::new();
    for host in structs {
        text += &host.name;
        for field in &host.fields {
            text += &format!(
                " {}@{}:{}",
                field.name.trim_start_matches("r#"),
                field.offset,
                types::described(&field.ty)
            );
        }
        text.push('\n');
    }
    text
}
