//! Spells types for people: in errors, in generated documentation and in `shader-inspect`.
//!
//! Names of structs and members are the shader's, so show what holds them as `Inert`.

use std::fmt;

use super::{Measure, Shape, ShapeId, Shapes, Struct};
use crate::model::{Axis, Module, Type, TypeKind, WorkgroupSize};
use crate::spirv::ImageFormat;
use crate::vocabulary::{
    Access, Count, Dimension, ImageInfo, Language, MatrixOrder, Scalar, Stages, VertexInput,
};

/// Whose words are used for vectors and matrices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// `vec3`, and `mat4x3` for four columns.
    #[default]
    Glsl,
    /// `float3`, and `float3x4` for four columns.
    Hlsl,
}

impl Spelling {
    /// HLSL's words if all of the modules were written in HLSL or Slang, and else GLSL's.
    pub fn of<'m>(modules: impl IntoIterator<Item = &'m Module>) -> Self {
        let is_hlsl = |it: &Module| it.language().is_some_and(Language::swaps_rows_and_columns);
        if modules.into_iter().all(is_hlsl) { Self::Hlsl } else { Self::Glsl }
    }

    /// A vector, or the scalar if `len` is 1.
    pub fn vector(self, scalar: Scalar, len: u32) -> String {
        match self {
            Self::Hlsl if len > 1 => format!("{scalar}{len}"),
            _ => scalar.glsl_vector(len),
        }
    }

    /// A matrix that is stored as `vectors` vectors of `len` scalars.
    pub fn matrix(self, scalar: Scalar, vectors: u32, len: u32, order: MatrixOrder) -> String {
        let (qualifier, columns, rows) = match order {
            MatrixOrder::Columns | MatrixOrder::Unknown { row_major: false } => ("", vectors, len),
            MatrixOrder::Rows => ("row_major ", len, vectors),
            MatrixOrder::Unknown { row_major: true } => ("RowMajor ", len, vectors),
        };
        match self {
            Self::Glsl => format!("{qualifier}{}", scalar.glsl_matrix(columns, rows)),
            Self::Hlsl => format!("{qualifier}{scalar}{rows}x{columns}"),
        }
    }

    /// A shape's type, as in `float[3]` and `Node*`.
    pub fn shape(self, shapes: &Shapes, id: ShapeId) -> String {
        let mut text = String::new();
        for id in spelled_parts(shapes, id).rev() {
            match shapes[shapes.innermost(id)] {
                Shape::Scalar(scalar) => text += &self.vector(scalar, 1),
                Shape::Vector { scalar, len } => text += &self.vector(scalar, len),
                Shape::Matrix { scalar, vectors, len, order, .. } => {
                    text += &self.matrix(scalar, vectors, len, order);
                }
                Shape::Struct(ref block) => text += &block.name,
                Shape::Bytes(size) => text += &format!("{size} bytes"),
                _ if text.is_empty() => text += "address",
                _ => text += "*",
            }
            for level in shapes.levels(id) {
                match shapes[level] {
                    Shape::Array { len, .. } => text += &format!("[{len}]"),
                    Shape::RuntimeArray { .. } => text += "[]",
                    _ => {}
                }
            }
        }
        text
    }

    /// A shape's type with the strides that it does not imply, as in `float[3] with stride 16`.
    pub fn layout(self, shapes: &Shapes, id: ShapeId) -> String {
        let levels = spelled_parts(shapes, id).flat_map(|id| shapes.levels(id));
        let loose = levels.filter_map(|id| shapes.stride(id)).filter(|stride| !stride.is_tight);
        let mut text = self.shape(shapes, id);
        for (index, stride) in loose.enumerate() {
            text += &format!(" {} {stride}", if index == 0 { "with" } else { "and" });
        }
        text
    }

    /// The type of a vertex input, as in `vec4[2]`.
    pub fn input(self, input: &VertexInput) -> String {
        let (innermost, lengths) = match (input.matrix, &input.dims[..]) {
            (Some(order), &[ref lengths @ .., vectors]) => {
                (self.matrix(input.scalar, vectors, input.len, order), lengths)
            }
            (_, lengths) => (self.vector(input.scalar, input.len), lengths),
        };
        lengths.iter().fold(innermost, |text, len| format!("{text}[{len}]"))
    }

    /// A type that has no shape, since it lacks a layout.
    pub fn declared(self, mut ty: Type) -> String {
        let mut lengths = String::new();
        let innermost = loop {
            ty = ty.module.ty(match ty.kind() {
                TypeKind::Array { element, len, .. } => {
                    lengths += &format!("[{len}]");
                    element
                }
                TypeKind::RuntimeArray { element, .. } => {
                    lengths += "[]";
                    element
                }
                TypeKind::Scalar(scalar) => break self.vector(scalar, 1),
                TypeKind::Vector { scalar, len } => break self.vector(scalar, len),
                TypeKind::Matrix { scalar, columns, rows } => {
                    // SPIR-V's columns are HLSL's rows.
                    let (vectors, len) =
                        if self == Self::Hlsl { (rows, columns) } else { (columns, rows) };
                    break self.matrix(scalar, vectors, len, MatrixOrder::Columns);
                }
                TypeKind::Struct => break ty.name().unwrap_or("struct").to_owned(),
                TypeKind::Pointer { .. } => break "address".to_owned(),
                TypeKind::Bytes(size) => break format!("{size} bytes"),
                _ => break "opaque".to_owned(),
            });
        };
        innermost + &lengths
    }
}

/// A shape and, if it holds addresses, their pointee. No further one is followed: they form cycles.
fn spelled_parts(shapes: &Shapes, id: ShapeId) -> impl DoubleEndedIterator<Item = ShapeId> {
    std::iter::once(id).chain(shapes[shapes.innermost(id)].inner())
}

/// The distance between the elements of an array, the vectors of a matrix, or the pointees of an
/// address. Displays as in `matrix stride 16`.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    name: &'static str,
    bytes: u32,
    /// Whether it is just the size of what it steps over.
    pub is_tight: bool,
}

impl Shapes {
    /// The stride of the shape itself, if it has one.
    pub fn stride(&self, id: ShapeId) -> Option<Stride> {
        let (name, bytes, size) = match self[id] {
            Shape::Array { element, stride, .. } | Shape::RuntimeArray { element, stride } => {
                ("stride", stride, self.size(element))
            }
            Shape::Matrix { scalar, len, stride, .. } => {
                ("matrix stride", stride, Measure::vector(scalar, len).size)
            }
            Shape::Address { pointee, step } => {
                ("pointer stride", step.bytes()?, self.size(pointee?))
            }
            _ => return None,
        };
        Some(Stride { name, bytes, is_tight: u64::from(bytes) == size })
    }
}

impl fmt::Display for Stride {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.bytes)
    }
}

impl Struct {
    /// A member with its struct, as in `Fog.density`.
    pub fn path(&self, index: usize) -> String {
        format!("{}.{}", self.name, self.fields[index].name)
    }
}

/// As in `2D array, depth, float`.
impl fmt::Display for ImageInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let only_if = |is_so: bool, text| if is_so { text } else { "" };
        let (arrayed, depth) = (only_if(self.arrayed, " array"), only_if(self.depth, ", depth"));
        let multisampled = only_if(self.multisampled, ", multisampled");
        write!(f, "{}{arrayed}{multisampled}{depth}, ", self.dimension)?;
        match self.format {
            ImageFormat::UNKNOWN => self.sample_type.fmt(f),
            format => f.write_str(&format.to_string().to_lowercase()),
        }
    }
}

impl fmt::Display for Dimension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::D1 => "1D",
            Self::D2 => "2D",
            Self::D3 => "3D",
            Self::Cube => "cube",
            Self::Rect => "rect",
            Self::Buffer => "buffer",
            Self::SubpassData => "subpass data",
            Self::Other(number) => return write!(f, "dimension {number}"),
        })
    }
}

impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ReadOnly => "read-only",
            Self::WriteOnly => "write-only",
            Self::ReadWrite => "read-write",
            Self::QueryOnly => "query-only",
        })
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(count) => count.fmt(f),
            Self::Unbounded => f.write_str("unbounded"),
        }
    }
}

/// As in `vertex, fragment`.
impl fmt::Display for Stages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.iter_names().map(|(name, _)| name.to_lowercase().replace('_', " "));
        match Vec::from_iter(names).join(", ") {
            names if names.is_empty() => f.write_str("no stage"),
            names => f.write_str(&names),
        }
    }
}

/// As in `64 (constant 0) × 1 × 1`.
impl fmt::Display for WorkgroupSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (size, axis)) in self.size.iter().zip(self.axes).enumerate() {
            write!(f, "{}{size}", if index == 0 { "" } else { " × " })?;
            match axis {
                Axis::Fixed => {}
                Axis::Constant(id) => write!(f, " (constant {id})")?,
                Axis::Computed => f.write_str(" (from constants)")?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shape::Step;

    #[test]
    fn an_address_of_an_array_differs_from_an_array_of_addresses() {
        let mut shapes = Shapes::default();
        let address = |pointee| Shape::Address { pointee: Some(pointee), step: Step::Unused };
        let float = shapes.push(Shape::Scalar(Scalar::F32));
        let floats = shapes.push(Shape::Array { element: float, len: 3, stride: 4 });
        let (to_float, to_floats) = (shapes.push(address(float)), shapes.push(address(floats)));
        let addresses = shapes.push(Shape::Array { element: to_float, len: 3, stride: 8 });
        assert_eq!(Spelling::Glsl.layout(&shapes, addresses), "float*[3]");
        assert_eq!(Spelling::Glsl.layout(&shapes, to_floats), "float[3]*");
    }
}
