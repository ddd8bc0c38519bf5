//! What every step of a link shares.

use crate::link::{LinkError, LinkErrorKind, Party};
use crate::shape::{Clash, Draft, Part, ShapeId};
use crate::vocabulary::{Stage, limits};

/// What a link is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Host code is made from the result.
    Host,
    /// A pipeline is made at run time, so blocks need not become structs.
    Pipeline,
    /// New builds are compared with old ones, so a setting may name what is gone.
    Reload,
    /// Only one layout is wanted, perhaps of one stage, and blocks need not even agree.
    Layout(Option<Stage>),
}

/// A source, as errors refer to it.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub unit: usize,
    pub source: usize,
    pub file: &'a str,
}

impl Origin<'_> {
    pub fn is(self, other: Origin) -> bool {
        (self.unit, self.source) == (other.unit, other.source)
    }

    /// Orders the variables of a unit.
    pub fn variable_key(self, variable: usize) -> u128 {
        (self.source as u128) << 64 | variable as u128
    }

    pub fn party(self, name: &str, ty: String) -> Party {
        Party { file: self.file.to_owned(), name: name.to_owned(), ty }
    }
}

/// One declaration of a block that several stages may declare.
#[derive(Clone, Copy)]
pub(super) struct BlockPart<'a> {
    pub origin: Origin<'a>,
    pub variable: &'a str,
    pub shape: ShapeId,
}

pub(super) struct Linker {
    pub purpose: Purpose,
    pub draft: Draft,
    pub errors: Vec<LinkError>,
}

impl Linker {
    /// Whether more than a layout is wanted.
    pub fn wants_interface(&self) -> bool {
        !matches!(self.purpose, Purpose::Layout(_))
    }

    /// Counts `steps` of work, and tells whether more is worth doing.
    pub fn proceed(&mut self, steps: usize) -> bool {
        self.draft.budget.spend(steps) && self.errors.len() < limits::LINK_ERRORS
    }

    pub fn report(&mut self, error: LinkError) {
        if self.errors.len() < limits::LINK_ERRORS && !self.errors.contains(&error) {
            self.errors.push(error);
        }
    }

    pub fn blame(&mut self, origin: Origin, kind: LinkErrorKind) {
        let (unit, source) = (Some(origin.unit), Some(origin.source));
        self.report(LinkError { kind, unit, source, setting: None });
    }

    /// Adds `part` to `whole`, the union of `earlier`. After a clash, `whole` stays as it is.
    pub fn join(&mut self, whole: ShapeId, earlier: &[BlockPart], part: BlockPart) -> ShapeId {
        let mut clash = match self.draft.union(whole, part.shape) {
            Ok(union) => return union,
            Err(clash) => clash,
        };
        let mut other = earlier[0];
        // The union has lost track of which file each member came from.
        for &candidate in earlier {
            if let Err(direct) = self.draft.union(candidate.shape, part.shape) {
                (other, clash) = (candidate, direct);
                break;
            }
        }
        if self.wants_interface() {
            let Clash { moved, parts: [first, second] } = *clash;
            let parties = Box::new([self.party(other, first), self.party(part, second)]);
            let kind = if moved { LinkErrorKind::TwoOffsets } else { LinkErrorKind::TwoTypes };
            self.blame(part.origin, kind(parties));
        }
        whole
    }

    fn party(&self, block: BlockPart, part: Part) -> Party {
        let ty = self.draft.shapes.type_name(part.shape);
        match part.member {
            Some(member) => block.origin.party(&member, format!("{ty} at offset {}", part.offset)),
            None => block.origin.party(block.variable, ty),
        }
    }
}
