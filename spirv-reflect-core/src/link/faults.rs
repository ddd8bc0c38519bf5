//! Collects the errors of a link.

use super::error::{LinkError, LinkErrorKind, LinkErrors, Party};
use crate::vocabulary::limits;

/// A source, as errors refer to it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Origin<'a> {
    pub unit: usize,
    pub source: usize,
    pub file: &'a str,
}

impl Origin<'_> {
    pub fn error(self, kind: LinkErrorKind) -> LinkError {
        LinkError { unit: Some(self.unit), source: Some(self.source), ..kind.into() }
    }

    pub fn party(self, name: &str, ty: String) -> Party {
        Party { file: self.file.to_owned(), name: name.to_owned(), ty }
    }
}

/// The first [`limits::LINK_ERRORS`] distinct errors.
#[derive(Default)]
pub(super) struct Faults(pub Vec<LinkError>);

impl Faults {
    pub fn report(&mut self, error: LinkError) {
        if self.0.len() < limits::LINK_ERRORS && !self.0.contains(&error) {
            self.0.push(error);
        }
    }

    pub fn blame(&mut self, origin: Origin, kind: LinkErrorKind) {
        self.report(origin.error(kind));
    }

    /// Moves the errors of `other` here.
    pub fn append(&mut self, other: &mut Faults) {
        other.0.drain(..).for_each(|error| self.report(error));
    }

    pub fn check(self) -> Result<(), LinkErrors> {
        if self.0.is_empty() { Ok(()) } else { Err(LinkErrors(self.0)) }
    }
}
