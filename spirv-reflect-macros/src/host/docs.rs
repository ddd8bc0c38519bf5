//! The text of generated documentation.

use spirv_reflect_core::shape::MatrixOrder;
use spirv_reflect_core::{Access, Count, DescriptorKind, Inert, LayoutBinding, Stages};

use super::structs::{HostField, HostStruct, HostType};

/// Text from a shader or a path as a code span that nothing in it can end.
pub fn code(text: &str) -> String {
    format!("`{}`", Inert(text).to_string().replace('`', "\\u{60}"))
}

/// The type as GLSL would write it.
pub fn shader_type(ty: &HostType, structs: &[HostStruct]) -> String {
    let mut text = match *ty.innermost() {
        HostType::Scalar(scalar) => scalar.to_string(),
        HostType::Vector { scalar, len, .. } => scalar.glsl_vector(len),
        HostType::Matrix { scalar, vectors, len, order, .. } => {
            let (columns, rows) = if matches!(
                order,
                MatrixOrder::Columns | MatrixOrder::Unknown { row_major: false }
            ) {
                (vectors, len)
            } else {
                (len, vectors)
            };
            scalar.glsl_matrix(columns, rows)
        }
        HostType::Address(ref pointee) => shader_type(pointee, structs) + "*",
        HostType::Struct(id) => structs[id.0].name.clone(),
        _ => "void".to_owned(),
    };
    let mut ty = ty;
    while let HostType::Array { element, len, .. } = ty {
        text += &format!("[{len}]");
        ty = element;
    }
    text
}

pub fn field(field: &HostField, structs: &[HostStruct]) -> String {
    let declaration = code(&format!("{} {}", shader_type(&field.ty, structs), field.source_name));
    let mut text = format!("{declaration} at offset {}", field.offset);
    if let HostType::Array { stride, .. } = field.ty {
        text += &format!(", with elements {stride} bytes apart");
    }
    if let HostType::Matrix { stride, order, .. } = *field.ty.innermost() {
        text += &match order {
            MatrixOrder::Columns => format!(". Its columns are {stride} bytes apart"),
            MatrixOrder::Rows => {
                format!(". It is row-major, and its rows are {stride} bytes apart")
            }
            MatrixOrder::Unknown { row_major } => {
                let (glsl, hlsl) =
                    if row_major { ("rows", "columns") } else { ("columns", "rows") };
                format!(
                    ". Its vectors, {stride} bytes apart, are {glsl} if the source was GLSL, and \
                     {hlsl} if it was HLSL or Slang. The `language` option says which"
                )
            }
        };
    }
    text + "."
}

pub fn host_struct(source_name: &str, host: &HostStruct, structs: &[HostStruct]) -> String {
    let mut text = format!("The shader's {}: {} bytes", code(source_name), host.size);
    if let Some(elements) = &host.elements {
        text += &format!(
            ", and then a {} every {} bytes",
            code(&shader_type(&elements.ty, structs)),
            elements.stride
        );
    }
    text + "."
}

pub fn stages(stages: Stages) -> String {
    let names: Vec<_> =
        stages.iter_names().map(|(name, _)| name.to_lowercase().replace('_', " ")).collect();
    if names.is_empty() { "no stage".to_owned() } else { names.join(", ") }
}

/// What is in a slot, as in "read-only storage buffer".
pub fn descriptor(descriptor: &LayoutBinding) -> String {
    use DescriptorKind::{StorageBuffer, StorageBufferDynamic, StorageImage, StorageTexelBuffer};
    let storage = matches!(
        descriptor.kind,
        StorageBuffer | StorageBufferDynamic | StorageImage | StorageTexelBuffer
    );
    let access = match descriptor.access {
        Access::ReadOnly if storage => "read-only ",
        Access::WriteOnly if storage => "write-only ",
        _ => "",
    };
    let count = match descriptor.count {
        Count::Fixed(1) => String::new(),
        Count::Fixed(count) => format!(", {count} of them"),
        Count::Unbounded => ", any number of them".to_owned(),
    };
    format!("{access}{}{count}", descriptor.kind)
}
