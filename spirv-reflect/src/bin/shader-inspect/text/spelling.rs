//! Spells types as the shader's language does.

use spirv_reflect::shape::{MatrixOrder, Shape, ShapeId, Shapes};
use spirv_reflect::spirv::ImageFormat;
use spirv_reflect::{ImageInfo, Language, Module, Scalar, Type, TypeKind};

use super::table::shown;
use crate::words::{dimension, listed};

/// The words for scalars, vectors and matrices.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    Glsl,
    Hlsl,
}

impl Spelling {
    pub fn of(module: &Module) -> Self {
        match module.language() {
            Some(Language::Hlsl | Language::Slang) => Self::Hlsl,
            _ => Self::Glsl,
        }
    }

    pub fn vector(self, scalar: Scalar, len: u32) -> String {
        match (self, len) {
            (_, 1) => scalar.to_string(),
            (Self::Glsl, _) => scalar.glsl_vector(len),
            (Self::Hlsl, _) => format!("{scalar}{len}"),
        }
    }

    /// By the columns and rows that the source sees.
    fn matrix(self, scalar: Scalar, columns: u32, rows: u32) -> String {
        match self {
            Self::Glsl => scalar.glsl_matrix(columns, rows),
            Self::Hlsl => format!("{scalar}{rows}x{columns}"),
        }
    }

    pub fn shape(self, shapes: &Shapes, id: ShapeId) -> String {
        match shapes[innermost(shapes, id)] {
            Shape::Address { pointee: Some(pointee), .. } => {
                format!("{}*{}", self.direct_shape(shapes, pointee), lengths(shapes, id))
            }
            _ => self.direct_shape(shapes, id),
        }
    }

    /// Follows no address, since those form cycles.
    fn direct_shape(self, shapes: &Shapes, id: ShapeId) -> String {
        let base = match shapes[innermost(shapes, id)] {
            Shape::Scalar(scalar) => self.vector(scalar, 1),
            Shape::Vector { scalar, len } => self.vector(scalar, len),
            Shape::Matrix { scalar, vectors, len, order, .. } => match order {
                MatrixOrder::Columns | MatrixOrder::Unknown { row_major: false } => {
                    self.matrix(scalar, vectors, len)
                }
                MatrixOrder::Rows => format!("row_major {}", self.matrix(scalar, len, vectors)),
                MatrixOrder::Unknown { .. } => {
                    format!("RowMajor {}", self.matrix(scalar, len, vectors))
                }
            },
            Shape::Struct(ref block) => shown(&block.name),
            Shape::Bytes(_) => "bytes".into(),
            _ => "address".into(),
        };
        base + &lengths(shapes, id)
    }

    /// For a type that has no shape, since it lacks a layout.
    pub fn declared<'m>(self, module: &'m Module, mut ty: Type<'m>) -> String {
        let mut lengths = String::new();
        let base = loop {
            ty = module.ty(match ty.kind() {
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
                // SPIR-V's columns are HLSL's rows.
                TypeKind::Matrix { scalar, columns, rows } => match self {
                    Self::Glsl => break self.matrix(scalar, columns, rows),
                    Self::Hlsl => break self.matrix(scalar, rows, columns),
                },
                TypeKind::Struct => break shown(ty.name().unwrap_or("struct")),
                TypeKind::Pointer { .. } => break "address".into(),
                _ => break "opaque".into(),
            });
        };
        base + &lengths
    }
}

/// The element of an array of any kind, and the stride.
pub fn element(shape: &Shape) -> Option<(ShapeId, u32)> {
    match *shape {
        Shape::Array { element, stride, .. } | Shape::RuntimeArray { element, stride } => {
            Some((element, stride))
        }
        _ => None,
    }
}

/// A shape, its element, that one's element, and so on.
pub fn levels(shapes: &Shapes, id: ShapeId) -> impl Iterator<Item = ShapeId> {
    std::iter::successors(Some(id), |&id| Some(element(&shapes[id])?.0))
}

/// A shape without its arrays.
pub fn innermost(shapes: &Shapes, id: ShapeId) -> ShapeId {
    levels(shapes, id).last().unwrap_or(id)
}

fn lengths(shapes: &Shapes, id: ShapeId) -> String {
    let length = |id| match shapes[id] {
        Shape::Array { len, .. } => Some(format!("[{len}]")),
        Shape::RuntimeArray { .. } => Some("[]".into()),
        _ => None,
    };
    levels(shapes, id).filter_map(length).collect()
}

/// As in `2D array, depth, float`.
pub fn image(image: ImageInfo) -> String {
    let texel = match image.format {
        ImageFormat::UNKNOWN => image.sample_type.to_string(),
        format => format.to_string().to_lowercase(),
    };
    let parts = [
        Some(dimension(image.dimension) + if image.arrayed { " array" } else { "" }),
        image.multisampled.then(|| "multisampled".into()),
        image.depth.then(|| "depth".into()),
        Some(texel),
    ];
    listed(parts.into_iter().flatten())
}
