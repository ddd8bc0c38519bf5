//! The types that math crates have for vectors and matrices.

use spirv_reflect_core::shape::{MatrixOrder, Shape};
use spirv_reflect_core::{Scalar, ScalarClass};

use super::request::Math;

/// Why `math` refuses a matrix of unknown order.
pub const NEEDS_LANGUAGE: &str = "is a matrix whose rows and columns depend on the source's language, \
    which the module does not tell; `math` needs `language = glsl`, `hlsl`, `slang` or `wgsl`";

/// The path and the alignment of a type that is laid out exactly like `shape`.
pub fn math_type(math: Option<Math>, shape: &Shape) -> Option<(String, u64)> {
    match (math?, shape) {
        (Math::Glam, &Shape::Vector { scalar, len: len @ 2..=4 }) => {
            let simd = scalar == Scalar::F32 && len == 4;
            Some((
                format!("::glam::{}Vec{len}", glam_prefix(scalar)?),
                if simd { 16 } else { scalar.size().into() },
            ))
        }
        (
            Math::Glam,
            &Shape::Matrix { scalar, vectors, len, stride, order: MatrixOrder::Columns },
        ) if vectors == len => {
            let (name, alignment) = match (scalar, len, stride) {
                (Scalar::F32, 2, 8) => ("Mat2", 16),
                (Scalar::F32, 3, 12) => ("Mat3", 4),
                (Scalar::F32, 3, 16) => ("Mat3A", 16),
                (Scalar::F32, 4, 16) => ("Mat4", 16),
                (Scalar::F64, 2, 16) => ("DMat2", 8),
                (Scalar::F64, 3, 24) => ("DMat3", 8),
                (Scalar::F64, 4, 32) => ("DMat4", 8),
                _ => return None,
            };
            Some((format!("::glam::{name}"), alignment))
        }
        (Math::Nalgebra, &Shape::Vector { scalar, len: len @ 2..=4 }) => {
            Some((format!("::nalgebra::Vector{len}<{}>", primitive(scalar)?), scalar.size().into()))
        }
        (
            Math::Nalgebra,
            &Shape::Matrix { scalar, vectors, len, stride, order: MatrixOrder::Columns },
        ) if stride == len * scalar.size() => Some((
            format!("::nalgebra::SMatrix<{}, {len}, {vectors}>", primitive(scalar)?),
            scalar.size().into(),
        )),
        _ => None,
    }
}

/// Rust's own type for a scalar, where it has one.
pub fn primitive(scalar: Scalar) -> Option<String> {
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
