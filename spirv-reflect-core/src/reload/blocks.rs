//! Tells what the mismatches between an old and a new block mean for the host.

use std::collections::{HashMap, HashSet};

use super::comparison::Comparison;
use super::{Aspect, Difference, Doubt};
use crate::shape::{Layer, Measure, Mismatch, Overlay, Shape, ShapeId, Shapes, Site};

/// An old and a new block.
#[derive(Clone, Copy)]
pub(super) struct BlockPair<'a> {
    pub name: &'a str,
    pub tables: [&'a Shapes; 2],
    pub blocks: [ShapeId; 2],
    /// Where each starts, for push constants.
    pub bases: [u32; 2],
    /// Whether the old one is a union with parts that the new one is not expected to have.
    pub partial: bool,
}

impl BlockPair<'_> {
    /// What messages call a site.
    fn subject(self, site: Site) -> String {
        site.path(self.tables[site.part]).unwrap_or_else(|| self.name.to_owned())
    }

    fn added(self, new: Site) -> Difference {
        Difference::MemberAdded { member: self.subject(new), offset: new.offset }
    }

    fn removed(self, old: Site) -> Option<Difference> {
        (!self.partial).then(|| Difference::MemberRemoved { member: self.subject(old) })
    }
}

impl<'a> Comparison<'a> {
    /// Two whole blocks of the groups.
    pub(super) fn pair(&self, name: &'a str, blocks: [ShapeId; 2]) -> BlockPair<'a> {
        let tables = self.groups.map(|group| &*group.shapes);
        BlockPair { name, tables, blocks, bases: [0, 0], partial: false }
    }

    pub(super) fn blocks(&mut self, pair: BlockPair) {
        let BlockPair { tables, blocks, bases, .. } = pair;
        let layer =
            |unit| Layer { shapes: tables[unit], block: blocks[unit], base: bases[unit], unit };
        let Ok(overlay) = Overlay::of(&[layer(0), layer(1)], &mut self.compared) else { return };
        let [old_size, new_size] = [0, 1].map(|unit| tables[unit].min_binding_size(blocks[unit]));
        if overlay.mismatches.is_empty() && new_size > old_size {
            self.changed(pair.name, Aspect::Size, old_size, new_size);
        }
        let mut searched = HashSet::new();
        for mismatch in overlay.mismatches {
            match mismatch {
                Mismatch::TwoOffsets([old, new]) => {
                    let (member, from, to) = (pair.subject(old), old.offset, new.offset);
                    self.found.push(Difference::MemberMoved { member, from, to });
                }
                Mismatch::Lone(old @ Site { part: 0, .. }) => self.extend(pair.removed(old)),
                Mismatch::Lone(new) => self.found.push(pair.added(new)),
                Mismatch::TwoNames(sites @ [old, new]) => {
                    let [was, is] = sites.map(|it| it.source_name(tables[it.part]).unwrap_or(""));
                    if !self.synonyms.contains(&(was, is)) {
                        self.found.push(pair.added(new));
                        self.extend(pair.removed(old));
                    }
                }
                Mismatch::TwoTypes(sites) | Mismatch::OpenAddress(sites) => {
                    self.retyped(pair, sites)
                }
                Mismatch::Stripped(sites) => self.stripped(pair, sites),
                Mismatch::OpenOrder([old, _]) => self.doubt(&pair.subject(old), Doubt::MatrixOrder),
                Mismatch::Nameless([old, _]) => {
                    if let Some((owner, _)) = old.member
                        && searched.insert(owner)
                        && let Some([a, b]) = look_alikes(tables[0], owner)
                    {
                        let name =
                            |index| pair.subject(Site { member: Some((owner, index)), ..old });
                        self.doubt(&format!("{} and {}", name(a), name(b)), Doubt::Swapped);
                    }
                }
                // One of two members that overlap is added, moved or retyped, and is told as that.
                Mismatch::Overlap(_) | Mismatch::Synonym(_) => {}
            }
        }
    }

    fn retyped(&mut self, pair: BlockPair, sites: [Site; 2]) {
        let [from, to] = sites.map(|it| self.old.spelling.layout(pair.tables[it.part], it.shape));
        // A step is spelled only where it is not the pointee's size.
        if from == to {
            self.found.push(Difference::StepChanged { member: pair.subject(sites[0]) });
        } else {
            self.changed(&pair.subject(sites[0]), Aspect::Type, from, to);
        }
    }

    fn stripped(&mut self, pair: BlockPair, sites: [Site; 2]) {
        let [old, new] = sites.map(|site| pair.tables[site.part].size(site.shape).div_ceil(16));
        if old == new || pair.partial && new < old {
            self.doubt(&pair.subject(sites[0]), Doubt::Members);
        } else {
            self.retyped(pair, sites);
        }
    }
}

/// What stays the same when names are stripped from a shape.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Look {
    Exact(ShapeId),
    /// Of something with structs, whose names are part of its id.
    Outline(Measure),
}

impl Look {
    pub fn of(shapes: &Shapes, id: ShapeId) -> Self {
        match shapes[shapes.innermost(id)] {
            Shape::Struct(_) | Shape::Address { .. } => Self::Outline(shapes.measure(id)),
            _ => Self::Exact(id),
        }
    }
}

/// The indices of two members of a struct that only their names tell apart.
fn look_alikes(shapes: &Shapes, owner: ShapeId) -> Option<[usize; 2]> {
    let mut seen = HashMap::new();
    let mut fields = shapes.fields(owner).iter().enumerate();
    fields.find_map(|(index, field)| {
        Some([seen.insert(Look::of(shapes, field.shape), index)?, index])
    })
}
