//! Holds the shapes and the errors of a link, and joins the declarations of one block.

use std::collections::HashSet;
use std::sync::Arc;

use super::error::{LinkError, LinkErrorKind, LinkErrors, Parties};
use super::faults::{Faults, Origin};
use super::linked::{Group, Program, PushBlock, Resource};
use crate::model::Module;
use crate::shape::names::Naming;
use crate::shape::{Clash, Draft, Part, ShapeId, Site, Spelling};
use crate::vocabulary::limits;

/// A variable that other shaders may declare too.
pub(super) struct Declared<'a> {
    pub origin: Origin<'a>,
    /// The rank of its shader's stage.
    pub rank: usize,
    /// Its index in the module.
    pub variable: usize,
    pub module: &'a Module,
    pub name: String,
    pub naming: Naming,
    pub block: Option<ShapeId>,
}

impl Declared<'_> {
    /// Tells the variables of a unit apart.
    pub fn key(&self) -> (usize, usize) {
        (self.origin.source, self.variable)
    }

    /// Of several declarations of one variable, the least gives it its name.
    pub fn precedence(&self) -> (bool, usize, &str) {
        (self.naming == Naming::Made, self.rank, &self.name)
    }
}

#[derive(Default)]
pub(super) struct Merger {
    pub draft: Draft,
    pub faults: Faults,
    /// For each member that cannot become a field of a host struct.
    pub unfit_members: Faults,
}

impl Merger {
    /// The union of the declarations' blocks, which come in the order of their units and stages.
    /// After a clash, which is reported, the first block stands in for it.
    pub fn join<'a>(&mut self, all: impl Iterator<Item = &'a Declared<'a>>) -> Option<ShapeId> {
        let mut all = all.filter(|declared| declared.block.is_some());
        let first = all.next()?;
        if let Some(second) = all.next() {
            match self.union(&Vec::from_iter([first, second].into_iter().chain(all))) {
                Ok(union) => return Some(union),
                Err(error) => self.faults.report(error),
            }
        }
        first.block
    }

    /// Whether the declarations' blocks have a union.
    pub fn agree<'a>(&mut self, all: impl Iterator<Item = &'a Declared<'a>>) -> bool {
        let all = Vec::from_iter(all.filter(|declared| declared.block.is_some()));
        all.is_empty() || self.union(&all).is_ok()
    }

    fn union(&mut self, all: &[&Declared]) -> Result<ShapeId, LinkError> {
        // An earlier stage's names win. Among shaders of one stage none is earlier, so they must agree.
        for same_stage in all.chunk_by(|a, b| (a.origin.unit, a.rank) == (b.origin.unit, b.rank)) {
            self.union_of(same_stage, |origin| origin.source)?;
        }
        self.union_of(all, |origin| origin.unit)
    }

    /// Declarations to which `unit` gives different numbers must agree in their names too.
    fn union_of(
        &mut self,
        all: &[&Declared],
        unit: fn(Origin) -> usize,
    ) -> Result<ShapeId, LinkError> {
        let part = |it: &&Declared| Some(Part { shape: it.block?, unit: unit(it.origin) });
        let clash = match self.draft.union(&Vec::from_iter(all.iter().filter_map(part))) {
            Ok(union) => return Ok(union),
            Err(clash) => clash,
        };
        let party = |site: Site| {
            let (Declared { origin, name, module, .. }, shapes) =
                (all[site.part], &self.draft.shapes);
            let ty = Spelling::of([*module]).layout(shapes, site.shape);
            match site.path(shapes) {
                Some(member) => origin.party(&member, format!("{ty} at offset {}", site.offset)),
                None => origin.party(name, ty),
            }
        };
        let parties = |sites: [Site; 2]| Parties::from(sites.map(party));
        let (blamed, kind) = match clash {
            Clash::TwoOffsets(sites) => (sites[1].part, LinkErrorKind::TwoOffsets(parties(sites))),
            Clash::TwoTypes(sites) => (sites[1].part, LinkErrorKind::TwoTypes(parties(sites))),
            Clash::TwoNames(sites) => (sites[1].part, LinkErrorKind::TwoNames(parties(sites))),
            Clash::TooManyMembers => {
                let limit = limits::COMPARED_MEMBERS as u64;
                (0, LinkErrorKind::Limit { what: "the number of members to compare", limit })
            }
        };
        Err(all[blamed].origin.error(kind))
    }

    /// Gives the group a table in which equal shapes have one id, and drops blocks that prove equal.
    pub fn intern(self, mut group: Group) -> Result<Group, LinkErrors> {
        self.faults.check()?;
        let mut roots = Vec::from_iter(bound_blocks(
            &mut group.shared_resources,
            &mut group.shared_push_blocks,
        ));
        let mut unbound = Vec::new();
        for Program { resources, push_blocks, unbound_blocks, entries, .. } in &mut group.members {
            roots.extend(bound_blocks(resources, push_blocks));
            unbound.extend(unbound_blocks);
            unbound.extend(entries.iter_mut().filter_map(|entry| entry.shader_record.as_mut()));
        }
        roots.append(&mut unbound);
        let Some(shapes) = self.draft.intern(&mut roots) else {
            let (what, limit) = ("a chain of like pointees", limits::POINTEE_CHAIN.into());
            return Err(LinkErrors(vec![LinkError::from(LinkErrorKind::Limit { what, limit })]));
        };
        (group.shapes, group.synonyms) = (Arc::new(shapes), self.draft.synonyms);
        for member in &mut group.members {
            let mut seen = HashSet::new();
            member.unbound_blocks.retain(|&block| seen.insert(block));
            member.push_blocks.dedup();
            member.shapes = group.shapes.clone();
        }
        Ok(group)
    }
}

fn bound_blocks<'a>(
    resources: &'a mut [Resource],
    pushes: &'a mut [PushBlock],
) -> impl Iterator<Item = &'a mut ShapeId> {
    let buffers = resources.iter_mut().filter_map(|resource| resource.block.as_mut());
    buffers.chain(pushes.iter_mut().map(|push| &mut push.block))
}
