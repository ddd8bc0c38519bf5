//! What every step of a link shares.

use crate::link::{LinkError, LinkErrorKind, Party};
use crate::shape::{Clash, Draft, Part, ShapeId, Site};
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

    /// The union of `parts`.
    pub fn union(&mut self, parts: &[BlockPart]) -> Result<ShapeId, Clash> {
        let part = |it: &BlockPart| Part { shape: it.shape, unit: it.origin.unit };
        self.draft.budget.spend(parts.len());
        self.draft.union(&Vec::from_iter(parts.iter().map(part)))
    }

    /// Adds `part` to `whole`, the union of `earlier`. After a clash, `whole` stays as it is.
    pub fn join(&mut self, whole: ShapeId, earlier: &[BlockPart], part: BlockPart) -> ShapeId {
        let parts = [earlier, &[part]].concat();
        let clash = match self.union(&parts) {
            Ok(union) => return union,
            Err(clash) => clash,
        };
        let parties = |sites: [Site; 2]| Box::new(sites.map(|it| self.party(parts[it.part], it)));
        let kind = match clash {
            // That one was reported when its later part was added.
            Clash::TwoOffsets([_, later])
            | Clash::TwoTypes([_, later])
            | Clash::TwoNames([_, later])
                if later.part < earlier.len() =>
            {
                return whole;
            }
            Clash::TwoOffsets(sites) => LinkErrorKind::TwoOffsets(parties(sites)),
            Clash::TwoTypes(sites) => LinkErrorKind::TwoTypes(parties(sites)),
            Clash::TwoNames(sites) => LinkErrorKind::TwoNames(parties(sites)),
            Clash::TooManyMembers => LinkErrorKind::Limit {
                what: "the number of members to compare",
                limit: limits::COMPARED_MEMBERS as u64,
            },
        };
        if self.wants_interface() {
            self.blame(part.origin, kind);
        }
        whole
    }

    fn party(&self, block: BlockPart, site: Site) -> Party {
        let ty = self.draft.shapes.type_name(site.shape);
        match site.path(&self.draft.shapes) {
            Some(member) => block.origin.party(&member, format!("{ty} at offset {}", site.offset)),
            None => block.origin.party(block.variable, ty),
        }
    }
}
