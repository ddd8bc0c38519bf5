//! Why a module could not be read.

use std::fmt;

/// A module that could not be read: the cause and the place.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<(ErrorKind, usize)>);

/// The cause of an [`Error`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is past one of the [`limits`](crate::limits).
    Limit {
        /// What there is too much of.
        what: &'static str,
        /// How much there is.
        found: u64,
        /// The most that is accepted.
        limit: u64,
    },
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, byte_offset: usize) -> Self {
        Self(Box::new((kind, byte_offset)))
    }

    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.0
    }

    /// Where in the file the fault is, in bytes.
    pub fn offset(&self) -> usize {
        self.0.1
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            ErrorKind::Limit { what, found, limit } => {
                write!(f, "{what} is {found}, past the limit of {limit}")
            }
        }?;
        write!(f, " (at byte {:#x})", self.offset())
    }
}

impl std::error::Error for Error {}
