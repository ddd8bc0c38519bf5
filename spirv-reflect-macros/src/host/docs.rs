//! The text of generated documentation.

use spirv_reflect_core::shape::{Field, MatrixOrder, Shape, ShapeId, Shapes, Spelling};
use spirv_reflect_core::vocabulary::{Access, Count, DescriptorKind, Inert, LayoutBinding};

/// Text from a shader or a path as a code span that nothing in it can end.
pub fn code(text: &str) -> String {
    format!("`{}`", Inert(text).to_string().replace('`', "\\u{60}"))
}

pub fn field(field: &Field, shapes: &Shapes, spelling: Spelling) -> String {
    let declaration = code(&format!("{} {}", spelling.shape(shapes, field.shape), field.name));
    let mut text = format!("{declaration} at offset {}", field.offset);
    if let Some((_, stride)) = shapes[field.shape].element() {
        text += &format!(", with elements {stride} bytes apart");
    }
    if let Shape::Matrix { stride, order, .. } = shapes[shapes.innermost(field.shape)] {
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

pub fn host_struct(id: ShapeId, size: u64, shapes: &Shapes, spelling: Spelling) -> String {
    let spelled = |id| code(&spelling.shape(shapes, id));
    let elements = shapes.runtime_array(id).map(|array| {
        format!(", and then a {} every {} bytes", spelled(array.element), array.stride)
    });
    format!("The shader's {}: {size} bytes{}.", spelled(id), elements.unwrap_or_default())
}

/// What is in a slot, as in "read-only storage buffer".
pub fn descriptor(descriptor: &LayoutBinding) -> String {
    use DescriptorKind::{StorageBuffer, StorageBufferDynamic, StorageImage, StorageTexelBuffer};
    let storage = matches!(
        descriptor.kind,
        StorageBuffer | StorageBufferDynamic | StorageImage | StorageTexelBuffer
    );
    let access = match descriptor.access {
        access @ (Access::ReadOnly | Access::WriteOnly) if storage => format!("{access} "),
        _ => String::new(),
    };
    let count = match descriptor.count {
        Count::Fixed(1) => String::new(),
        Count::Fixed(count) => format!(", {count} of them"),
        Count::Unbounded => ", any number of them".to_owned(),
    };
    format!("{access}{}{count}", descriptor.kind)
}
