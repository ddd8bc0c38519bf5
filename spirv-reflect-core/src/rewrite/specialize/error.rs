//! Why constants could not be fixed.

use std::fmt;

use crate::model::Error;
use crate::vocabulary::{Inert, Scalar, Value};

/// Why [`Module::specialize`](crate::model::Module::specialize) refused its values.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum SpecializeError {
    /// No constant has this id.
    NoSuchConstant { id: u32 },
    /// The value is of another class than the constant, or out of its range.
    WrongValue { id: u32, scalar: Scalar, value: Value },
    /// The length of an array would be below 1, past 32 bits, or undefined.
    ArrayLength,
    /// An axis of this entry point's workgroup would be below 1, or undefined.
    WorkgroupSize { entry_point: String },
    /// A member would end at byte `end` of its struct, past the start of the next one.
    OverrunsMember { member: String, end: u64, next: String, next_offset: u32 },
    /// An element would be larger than the stride of its array.
    OverrunsStride { element: String, size: u64, stride: u32 },
    /// The new code is past a limit.
    Unreadable(Error),
}

impl From<Error> for SpecializeError {
    fn from(error: Error) -> Self {
        Self::Unreadable(error)
    }
}

impl fmt::Display for SpecializeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ADVICE: &str = "offsets and strides do not follow a specialization constant, so \
                              compile the shader with a default that is large enough";
        match self {
            Self::NoSuchConstant { id } => write!(f, "no specialization constant has the id {id}"),
            Self::WrongValue { id, scalar, value } => {
                write!(
                    f,
                    "specialization constant {id} has the type {scalar}, which cannot hold "
                )?;
                match value {
                    Value::Bool(value) => write!(f, "the boolean {value}"),
                    Value::Signed(value) => write!(f, "the integer {value}"),
                    Value::Unsigned(value) => write!(f, "the integer {value}"),
                    Value::Float(value) => write!(f, "the float {value:?}"),
                }
            }
            Self::ArrayLength => {
                f.write_str("an array's length would not be a number from 1 to 4294967295")
            }
            Self::WorkgroupSize { entry_point } => {
                write!(f, "the workgroup of `{}` would not be at least 1 wide", Inert(entry_point))
            }
            Self::OverrunsMember { member, end, next, next_offset } => write!(
                f,
                "`{}` would end at byte {end}, but `{}` starts at {next_offset}; {ADVICE}",
                Inert(member),
                Inert(next)
            ),
            Self::OverrunsStride { element, size, stride } => write!(
                f,
                "`{}` would take {size} bytes in an array whose stride is {stride}; {ADVICE}",
                Inert(element)
            ),
            Self::Unreadable(error) => write!(f, "with these values, {error}"),
        }
    }
}

impl std::error::Error for SpecializeError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Unreadable(error) => Some(error),
            _ => None,
        }
    }
}
