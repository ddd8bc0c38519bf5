//! The numbers that a shader computes with.

use std::fmt;

/// A scalar type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Scalar {
    /// A logical value. It has no size in memory: compilers store a `bool` as an integer.
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
    /// The upper half of an `f32`.
    BF16,
    /// An 8-bit float with four exponent bits.
    F8E4M3,
    /// An 8-bit float with five exponent bits.
    F8E5M2,
}

/// How a scalar's bits are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum ScalarClass {
    Bool,
    Signed,
    Unsigned,
    Float,
}

impl Scalar {
    /// The size in bytes. `Bool` counts as the `VkBool32` that sets a specialization constant.
    pub const fn size(self) -> u32 {
        match self {
            Self::I8 | Self::U8 | Self::F8E4M3 | Self::F8E5M2 => 1,
            Self::I16 | Self::U16 | Self::F16 | Self::BF16 => 2,
            Self::Bool | Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    /// How the bits are read.
    pub const fn class(self) -> ScalarClass {
        match self {
            Self::Bool => ScalarClass::Bool,
            Self::I8 | Self::I16 | Self::I32 | Self::I64 => ScalarClass::Signed,
            Self::U8 | Self::U16 | Self::U32 | Self::U64 => ScalarClass::Unsigned,
            _ => ScalarClass::Float,
        }
    }

    /// GLSL's name for `len` of this scalar, as in `float` and `ivec3`.
    pub(crate) fn glsl_vector(self, len: u32) -> String {
        let (name, prefix) = self.glsl_names();
        if len == 1 { name.to_owned() } else { format!("{prefix}vec{len}") }
    }

    /// GLSL's name for a matrix of this scalar, as in `mat4` and `dmat2x3`.
    pub(crate) fn glsl_matrix(self, columns: u32, rows: u32) -> String {
        let prefix = self.glsl_names().1;
        if columns == rows {
            format!("{prefix}mat{columns}")
        } else {
            format!("{prefix}mat{columns}x{rows}")
        }
    }

    /// GLSL's name for the scalar, and the prefix of its vectors and matrices.
    const fn glsl_names(self) -> (&'static str, &'static str) {
        match self {
            Self::Bool => ("bool", "b"),
            Self::I8 => ("int8_t", "i8"),
            Self::U8 => ("uint8_t", "u8"),
            Self::I16 => ("int16_t", "i16"),
            Self::U16 => ("uint16_t", "u16"),
            Self::I32 => ("int", "i"),
            Self::U32 => ("uint", "u"),
            Self::I64 => ("int64_t", "i64"),
            Self::U64 => ("uint64_t", "u64"),
            Self::F16 => ("float16_t", "f16"),
            Self::F32 => ("float", ""),
            Self::F64 => ("double", "d"),
            Self::BF16 => ("bfloat16_t", "bf16"),
            Self::F8E4M3 => ("floate4m3_t", "fe4m3"),
            Self::F8E5M2 => ("floate5m2_t", "fe5m2"),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.glsl_names().0)
    }
}
