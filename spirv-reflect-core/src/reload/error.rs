//! Why a reload is refused.

use std::collections::BTreeSet;
use std::fmt;

use super::Difference;
use crate::link::LinkErrors;
use crate::model::Error;
use crate::vocabulary::Inert;

/// Why new builds cannot replace the old ones.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ReloadError {
    /// There is not one new source for each old one.
    SourceCount {
        /// How many old ones there are.
        expected: usize,
        /// How many new ones.
        found: usize,
    },
    /// A new file is not a readable module.
    Unreadable {
        /// The name of the file that it should replace.
        name: String,
        /// What is wrong with it.
        error: Error,
    },
    /// The shaders do not link. For the new ones, `unit` is 0 and no `setting` is given.
    Link(LinkErrors),
    /// They link, but do not fit the host or cannot be shown to. Never empty.
    Differences(Vec<Difference>),
}

impl fmt::Display for ReloadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SourceCount { expected, found } => {
                write!(f, "{found} shaders were given in place of {expected}; give one for each")
            }
            Self::Unreadable { name, error } => {
                write!(f, "cannot read the new `{}`: {error}", Inert(name))
            }
            Self::Link(errors) => errors.fmt(f),
            Self::Differences(differences) => {
                f.write_str(if differences.iter().all(Difference::is_doubt) {
                    "the new shaders cannot be shown to fit the host code:"
                } else {
                    "the new shaders do not fit the host code, which must be rebuilt:"
                })?;
                differences.iter().try_for_each(|difference| write!(f, "\n  {difference}"))?;
                match differences.iter().map(Difference::leeway).collect::<Option<BTreeSet<_>>>() {
                    Some(fields) => {
                        let fields = Vec::from_iter(fields).join("`, `");
                        write!(
                            f,
                            "\na host that can follow this says so with a `Leeway`: `{fields}`"
                        )
                    }
                    None => Ok(()),
                }
            }
        }
    }
}

impl std::error::Error for ReloadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Unreadable { error, .. } => Some(error),
            Self::Link(errors) => Some(errors),
            Self::SourceCount { .. } | Self::Differences(_) => None,
        }
    }
}
