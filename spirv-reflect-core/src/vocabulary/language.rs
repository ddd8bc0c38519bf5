//! Shading languages, and what each means by a matrix.

use std::fmt;

/// Stands between the name and the size of a WGSL struct that is longer than its members need.
pub(crate) const SIZE_MARK: &str = "@size";

/// A shading language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Language {
    Glsl,
    Hlsl,
    Slang,
    Wgsl,
}

impl Language {
    /// Whether what SPIR-V calls the columns of a matrix are its rows in the source.
    pub fn swaps_rows_and_columns(self) -> bool {
        matches!(self, Self::Hlsl | Self::Slang)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Glsl => "GLSL",
            Self::Hlsl => "HLSL",
            Self::Slang => "Slang",
            Self::Wgsl => "WGSL",
        })
    }
}

/// What the stored vectors of a matrix are in the shader's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatrixOrder {
    /// Columns.
    Columns,
    /// Rows.
    Rows,
    /// That depends on the language, which the module does not tell.
    Unknown {
        /// Whether it is decorated `RowMajor`.
        row_major: bool,
    },
}

impl MatrixOrder {
    /// The order of a matrix that is or is not decorated `RowMajor`. A vertex input never is.
    pub(crate) fn of(language: Option<Language>, row_major: bool) -> Self {
        match language {
            None => Self::Unknown { row_major },
            Some(language) if language.swaps_rows_and_columns() == row_major => Self::Columns,
            Some(_) => Self::Rows,
        }
    }

    /// The order of one matrix that two modules declare, unless they disagree. A stripped GLSL
    /// module fits its unstripped twin, but does not learn its language from it.
    pub fn merged(self, other: Self) -> Option<Self> {
        const UNDECORATED: MatrixOrder = MatrixOrder::Unknown { row_major: false };
        match (self, other) {
            (Self::Columns, UNDECORATED) | (UNDECORATED, Self::Columns) => Some(UNDECORATED),
            _ => (self == other).then_some(self),
        }
    }
}
