//! Prints the compile-time checks of the types in `types(...)`.

use spirv_reflect_core::shape::MatrixOrder;

use super::types;
use crate::host::At;
use crate::host::{Fit, HostStruct, HostType, Plan, Role, docs};

pub fn all(plan: &Plan<'_>) -> Vec<At<String>> {
    let mut checks = Vec::new();
    let vertices = plan.members.iter().map(|member| &member.vertex.structs);
    for structs in std::iter::once(&plan.structs).chain(vertices) {
        for host in structs {
            let Role::Replaced { ty, site, fit } = host.role else { continue };
            let mut check = Check { out: String::new(), structs, offsets: fit != Fit::Vertex };
            let out = &mut check.out;
            line!(
                out,
                "const _: () = {{\n    use __::Otherwise as _;\n    let size = __::pod_size::<__user::__T{}>();",
                ty.0
            );
            line!(
                out,
                "    let value = __::MaybeUninit::<__user::__T{}>::uninit();\n    let at = value.as_ptr();",
                ty.0
            );
            line!(
                out,
                "    // SAFETY: each pointer is a field or a first element within `value`, and none is read."
            );
            check.fields(host, &host.name);
            check.size(host, fit);
            checks.push(At { site, value: check.out + "};\n" });
        }
    }
    checks
}

/// Walks a type. In the printed code, `at` always points at the part that is being checked.
struct Check<'a> {
    out: String,
    structs: &'a [HostStruct],
    /// A vertex may have its fields anywhere.
    offsets: bool,
}

impl Check<'_> {
    fn assert(&mut self, condition: &str, message: &str) {
        line!(&mut self.out, "    ::core::assert!({condition}, {message:?});");
    }

    fn size(&mut self, host: &HostStruct, fit: Fit) {
        let (name, size) = (&host.name, host.size);
        match fit {
            Fit::Exact { max_alignment } => {
                self.assert(
                    &format!("size == {size}"),
                    &format!("`{name}` must have {size} bytes, as in the shader"),
                );
                let message = format!(
                    "`{name}` may be aligned to at most {max_alignment} bytes, to lie where the shader has it"
                );
                self.assert(&format!("__::alignment(at) <= {max_alignment}"), &message);
            }
            Fit::Alone { uploaded } => self.assert(
                &format!("size == {size} || size == {uploaded}_usize.next_multiple_of(__::alignment(at))"),
                &format!("`{name}` must have {uploaded} bytes, as in the shader, rounded up to its own alignment"),
            ),
            Fit::Vertex => self.assert("size > 0", &format!("`{name}` is empty")),
        }
    }

    fn fields(&mut self, host: &HostStruct, path: &str) {
        for field in &host.fields {
            let (path, offset) =
                (format!("{path}.{}", field.name.trim_start_matches("r#")), field.offset);
            line!(
                &mut self.out,
                "    {{\n    let (_parent, at) = (at, unsafe {{ &raw const (*at).{} }});",
                field.name
            );
            if self.offsets {
                let condition = format!("unsafe {{ at.byte_offset_from(_parent) }} == {offset}");
                self.assert(
                    &condition,
                    &format!("`{path}` must be at offset {offset}, as in the shader"),
                );
            }
            self.value(&field.ty, &path);
            line!(&mut self.out, "    }}");
        }
    }

    fn value(&mut self, ty: &HostType, path: &str) {
        let mut wanted = format!("the shader's `{}`", docs::shader_type(ty, self.structs));
        let condition = match *ty {
            HostType::Unit => return,
            HostType::Struct(id) => return self.fields(&self.structs[id.0], path),
            HostType::Array { ref element, len, stride, .. } => {
                line!(
                    &mut self.out,
                    "    let (at, fits) = __::fits!(array at, {len}, {stride}, false);"
                );
                self.assert("fits", &format!("`{path}` must be an array of {len}, with elements {stride} bytes apart, as in the shader"));
                return self.value(element, &format!("{path}[]"));
            }
            HostType::Scalar(scalar) => format!("__::fits!(exactly at, {})", types::scalar(scalar)),
            HostType::Address(_) => "__::fits!(exactly at, u64)".to_owned(),
            HostType::Vector { scalar, len, .. } => {
                format!("__::fits!(vector at, {}, {len})", types::scalar(scalar))
            }
            HostType::Matrix { scalar, vectors, len, stride, order, .. } => {
                let shape = format!("at, {}, {vectors}, {len}, {stride}", types::scalar(scalar));
                match order {
                    MatrixOrder::Columns => {
                        format!("__::fits!(vectors {shape}, false) || __::fits!(math {shape})")
                    }
                    MatrixOrder::Rows | MatrixOrder::Unknown { .. } => {
                        format!("__::fits!(vectors {shape}, true)")
                    }
                }
            }
            HostType::Packed(format) => {
                wanted = format!("the format `{format}`");
                let as_stored =
                    format!("__::fits!(exactly at, {})", types::rust(ty, self.structs, ""));
                if format.size() == 4 {
                    as_stored + " || __::fits!(exactly at, u32)"
                } else {
                    as_stored
                }
            }
        };
        let example = types::rust(ty, self.structs, "").replace("__::", "");
        self.assert(
            &condition,
            &format!("the type of `{path}` does not fit {wanted}; `{example}` would"),
        );
    }
}
