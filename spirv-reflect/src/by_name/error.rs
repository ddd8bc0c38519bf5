//! Why a path did not resolve.

use std::fmt;

use spirv_reflect_core::vocabulary::Inert;

/// A path that names no member, or one of another type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathError {
    /// The path as it was given.
    pub path: String,
    /// How many of its bytes did resolve.
    pub resolved: usize,
    /// What is wrong from there on.
    pub kind: PathErrorKind,
}

/// The cause of a [`PathError`]. Each `found` is a type as the shader's language writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PathErrorKind {
    /// Neither `.name` nor `[index]`.
    Syntax,
    /// No block or member has the name. `names` are those that there are.
    UnknownName { names: Vec<String> },
    /// Several blocks or members have the name.
    AmbiguousName,
    /// A name after something that has no members.
    NotAStruct { found: String },
    /// An index after something that is no array.
    NotAnArray { found: String },
    /// An index past the end of an array.
    OutOfRange { index: u64, len: u32 },
    /// An index whose element ends past what 64 bits can count.
    TooFar,
    /// The handle's type is not the member's. `fits` is the Rust type that is, if any.
    WrongType { found: String, asked: String, fits: Option<String> },
    /// A matrix of a module that does not tell its language.
    UnknownMatrixOrder,
}

impl fmt::Display for PathError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", Inert(&self.path))?;
        match self.path.split_at_checked(self.resolved) {
            None | Some(("", _) | (_, "")) => {}
            Some((resolved, _)) => write!(f, ", after `{}`", Inert(resolved))?,
        }
        write!(f, ": {}", self.kind)
    }
}

impl fmt::Display for PathErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax => write!(f, "expected a name or a decimal index, as in `a[2].b`"),
            Self::UnknownName { names } if names.is_empty() => {
                write!(f, "no such name; there are none")
            }
            Self::UnknownName { names } => {
                write!(f, "no such name; there are `{}`", Inert(&names.join("`, `")))
            }
            Self::AmbiguousName => write!(f, "several have this name; rename one in the shader"),
            Self::NotAStruct { found } => write!(
                f,
                "`{}` has no members; an array takes `[index]`, and any other value ends the path",
                Inert(found)
            ),
            Self::NotAnArray { found } => write!(f, "`{}` is no array", Inert(found)),
            Self::OutOfRange { index, len } => {
                write!(f, "index {index} is past the end of an array of {len}")
            }
            Self::TooFar => write!(f, "the index is past the end of any buffer"),
            Self::WrongType { found, asked, fits } => {
                write!(f, "`{asked}` does not fit `{}`; ", Inert(found))?;
                match fits {
                    Some(fits) => write!(f, "use `{fits}`"),
                    None => write!(f, "name one of its members or elements"),
                }
            }
            Self::UnknownMatrixOrder => write!(
                f,
                "the module does not tell whether this matrix holds rows or columns; link it \
                 with `Setting::Language`"
            ),
        }
    }
}

impl std::error::Error for PathError {}
