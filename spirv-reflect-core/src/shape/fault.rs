//! Why a block cannot become a host struct.

use std::fmt;

use crate::vocabulary::{Inert, limits};

/// What is wrong with a member of a block.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MemberFault {
    /// It lacks this decoration: `Offset`, `ArrayStride` or `MatrixStride`.
    Missing(&'static str),
    /// It runs into the next member.
    Overlap {
        /// Where it ends.
        end: u64,
        /// The next member.
        next: String,
        /// Where that starts.
        next_offset: u32,
    },
    /// The elements of an array, or the vectors of a matrix, run into each other.
    ShortStride {
        /// The distance between them.
        stride: u32,
        /// The bytes that each needs.
        extent: u64,
    },
    /// It ends at this offset, past [`limits::HOST_STRUCT_BYTES`].
    TooLarge(u64),
    /// It is an array of no elements.
    EmptyArray,
    /// It holds a runtime array that is not the end of a buffer.
    MisplacedRuntimeArray,
    /// Its type has no representation in memory.
    Opaque,
}

impl fmt::Display for MemberFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(decoration) => write!(
                f,
                "has no {decoration} decoration, so its layout is unknown; compile the shader \
                 for Vulkan, which requires one"
            ),
            Self::Overlap { end, next, next_offset } => write!(
                f,
                "ends at byte {end} and overruns `{}`, which starts at {next_offset}; give each \
                 member bytes of its own",
                Inert(next)
            ),
            Self::ShortStride { stride, extent } => {
                write!(
                    f,
                    "has elements of {extent} bytes, which overrun its stride of {stride}; \
                 make the stride at least that"
                )
            }
            Self::TooLarge(end) => write!(
                f,
                "ends at byte {end}, past the limit of {} for a struct; use a runtime array",
                limits::HOST_STRUCT_BYTES
            ),
            Self::EmptyArray => f.write_str("is an array of no elements; give it at least one"),
            Self::MisplacedRuntimeArray => {
                f.write_str("holds a runtime array, which may only be the last member of a buffer")
            }
            Self::Opaque => f.write_str(
                "has a type with no layout in memory, such as a logical `bool` or an image; \
                 store an integer instead",
            ),
        }
    }
}
