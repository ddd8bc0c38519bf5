//! The types that math crates have for vectors and matrices.

use spirv_reflect_core::shape::{MatrixOrder, Shape};
use spirv_reflect_core::vocabulary::{Scalar, ScalarClass};

use crate::request::Math;

/// Why `math` refuses a matrix of unknown order.
pub const NEEDS_LANGUAGE: &str = "is a matrix whose rows and columns depend on the source's language, \
    which the module does not tell; `math` needs `language = glsl`, `hlsl`, `slang` or `wgsl`";

pub struct MathType {
    pub path: String,
    pub alignment: u64,
}

/// The type that is laid out exactly like `shape`.
pub fn math_type(math: Option<Math>, shape: &Shape) -> Option<MathType> {
    let (library, (name, alignment)) = match math? {
        Math::Glam => ("glam", glam(shape)?),
        Math::Nalgebra => ("nalgebra", nalgebra(shape)?),
    };
    Some(MathType { path: format!("::{library}::{name}"), alignment: alignment.into() })
}

fn glam(shape: &Shape) -> Option<(String, u32)> {
    match *shape {
        Shape::Vector { scalar: Scalar::F32, len: 4 } => Some(("Vec4".to_owned(), 16)),
        Shape::Vector { scalar, len: len @ 2..=4 } => {
            Some((format!("{}Vec{len}", glam_prefix(scalar)?), scalar.size()))
        }
        Shape::Matrix { scalar, vectors, len, stride, order: MatrixOrder::Columns } => {
            let (name, alignment) = match (scalar, vectors, len, stride) {
                (Scalar::F32, 2, 2, 8) => ("Mat2", 16),
                (Scalar::F32, 3, 3, 12) => ("Mat3", 4),
                (Scalar::F32, 3, 3, 16) => ("Mat3A", 16),
                (Scalar::F32, 4, 4, 16) => ("Mat4", 16),
                (Scalar::F64, 2, 2, 16) => ("DMat2", 8),
                (Scalar::F64, 3, 3, 24) => ("DMat3", 8),
                (Scalar::F64, 4, 4, 32) => ("DMat4", 8),
                _ => return None,
            };
            Some((name.to_owned(), alignment))
        }
        _ => None,
    }
}

fn nalgebra(shape: &Shape) -> Option<(String, u32)> {
    match *shape {
        Shape::Vector { scalar, len: len @ 2..=4 } => {
            Some((format!("Vector{len}<{}>", primitive(scalar)?), scalar.size()))
        }
        Shape::Matrix { scalar, vectors, len, stride, order: MatrixOrder::Columns }
            if stride == len * scalar.size() =>
        {
            Some((format!("SMatrix<{}, {len}, {vectors}>", primitive(scalar)?), scalar.size()))
        }
        _ => None,
    }
}

/// Rust's own type for a scalar, where it has one.
fn primitive(scalar: Scalar) -> Option<String> {
    let letter = match scalar.class() {
        ScalarClass::Signed => 'i',
        ScalarClass::Unsigned | ScalarClass::Bool => 'u',
        ScalarClass::Float if scalar.size() >= 4 => 'f',
        ScalarClass::Float => return None,
    };
    Some(format!("{letter}{}", scalar.size() * 8))
}

fn glam_prefix(scalar: Scalar) -> Option<String> {
    Some(match scalar {
        Scalar::F32 => String::new(),
        Scalar::F64 => "D".to_owned(),
        Scalar::I32 => "I".to_owned(),
        Scalar::U32 => "U".to_owned(),
        _ => primitive(scalar)?.to_uppercase(),
    })
}
