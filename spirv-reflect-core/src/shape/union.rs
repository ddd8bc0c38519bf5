//! Joins declarations of one block into the shape that holds them all.

use std::collections::HashMap;

use super::overlay::{Layer, Mismatch, Overlay, Site, Stack, TooManyMembers};
use super::{Draft, Field, Shape, ShapeId, Step, Struct, names};

/// One declaration of a block.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub shape: ShapeId,
    /// The member of the group that declares it.
    pub unit: usize,
}

/// Why declarations have no union.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Clash {
    /// One name has two offsets.
    TwoOffsets([Site; 2]),
    /// The same bytes have two types.
    TwoTypes([Site; 2]),
    /// Two units call the same bytes differently.
    TwoNames([Site; 2]),
    /// See [`TooManyMembers`].
    TooManyMembers,
}

impl Draft {
    /// The shape that holds all that `parts` do. There must be at least one.
    ///
    /// Within a unit, the names of the earlier part win. The order of the units does not matter.
    pub fn union(&mut self, parts: &[Part]) -> Result<ShapeId, Clash> {
        if let [only] = parts {
            return Ok(only.shape);
        }
        let shapes = &self.shapes;
        let layer = |part: &Part| Layer { shapes, block: part.shape, base: 0, unit: part.unit };
        let overlay = Overlay::of(&Vec::from_iter(parts.iter().map(layer)), &mut self.compared)
            .map_err(|TooManyMembers| Clash::TooManyMembers)?;
        // A moved member or another type says more than the other name that comes with it.
        let clashes = overlay.mismatches.iter().filter_map(|&mismatch| clash(mismatch));
        if let Some(clash) = clashes.min_by_key(|clash| matches!(clash, Clash::TwoNames(_))) {
            return Err(clash);
        }
        for mismatch in &overlay.mismatches {
            if let Mismatch::Synonym(sites) = mismatch
                && let [Some(kept), Some(lost)] = sites.map(|site| site.source_name(shapes))
            {
                self.synonyms.push((kept.to_owned(), lost.to_owned()));
            }
        }

        let stacks = &overlay.stacks;
        let (joined, addresses) = (vec![None; stacks.len()], Vec::new());
        let mut union = Union { draft: self, parts, stacks, joined, addresses };
        let whole = union.join(0);
        while let Some((address, stack, step)) = union.addresses.pop() {
            let pointee = union.join(stack);
            union.draft.shapes.set_pointee(address, pointee, step);
        }
        Ok(whole)
    }
}

fn clash(mismatch: Mismatch) -> Option<Clash> {
    match mismatch {
        Mismatch::TwoOffsets(sites) => Some(Clash::TwoOffsets(sites)),
        Mismatch::TwoTypes(sites) | Mismatch::Overlap(sites) => Some(Clash::TwoTypes(sites)),
        Mismatch::TwoNames(sites) => Some(Clash::TwoNames(sites)),
        Mismatch::Synonym(_)
        | Mismatch::Lone(_)
        | Mismatch::Nameless(_)
        | Mismatch::Stripped(_)
        | Mismatch::OpenOrder(_)
        | Mismatch::OpenAddress(_) => None,
    }
}

/// Makes one shape of each stack of an overlay that has no clash.
struct Union<'a> {
    draft: &'a mut Draft,
    parts: &'a [Part],
    stacks: &'a [Stack],
    /// By stack.
    joined: Vec<Option<ShapeId>>,
    /// Addresses form cycles, so each waits here with the stack of its pointee.
    addresses: Vec<(ShapeId, usize, Step)>,
}

impl Union<'_> {
    fn join(&mut self, index: usize) -> ShapeId {
        let stack = &self.stacks[index];
        let id = match (self.joined[index], &stack.pieces[..]) {
            (Some(id), _) => id,
            (None, [only]) => only.shape,
            (None, _) => self.add(stack),
        };
        *self.joined[index].insert(id)
    }

    fn add(&mut self, stack: &Stack) -> ShapeId {
        let all = stack.pieces.iter().map(|piece| &self.draft.shapes[piece.shape]);
        let fullest = all.cloned().reduce(|a, b| match (a, b) {
            (
                Shape::Matrix { scalar, vectors, len, stride, order },
                Shape::Matrix { order: b, .. },
            ) => Shape::Matrix {
                scalar,
                vectors,
                len,
                stride,
                order: order.merged(b).unwrap_or(order),
            },
            (block @ Shape::Struct(_), _) => block,
            (_, fuller @ (Shape::Struct(_) | Shape::Matrix { .. })) => fuller,
            (Shape::Address { step, .. }, Shape::Address { pointee, step: other }) => {
                Shape::Address { pointee, step: step.merged(other).unwrap_or(step) }
            }
            (first, _) => first,
        });
        let shape = match fullest.expect("a stack has pieces") {
            Shape::Struct(_) => Shape::Struct(self.structure(stack)),
            Shape::Array { len, stride, .. } => {
                Shape::Array { element: self.join(stack.inner[0]), len, stride }
            }
            Shape::RuntimeArray { stride, .. } => {
                Shape::RuntimeArray { element: self.join(stack.inner[0]), stride }
            }
            Shape::Address { step, .. } => {
                let address = self.draft.add(Shape::Address { pointee: None, step });
                self.addresses.extend(stack.inner.first().map(|&pointee| (address, pointee, step)));
                return address;
            }
            leaf => leaf,
        };
        self.draft.add(shape)
    }

    fn structure(&mut self, stack: &Stack) -> Struct {
        let mut fields = Vec::with_capacity(stack.members.len());
        for (index, (sites, &inner)) in stack.members.iter().zip(&stack.inner).enumerate() {
            let name = sites.iter().find_map(|site| site.source_name(&self.draft.shapes));
            let name = name.map_or_else(|| names::of_member(index), str::to_owned);
            fields.push(Field { name, offset: sites[0].offset as u32, shape: self.join(inner) });
        }
        let sizes = stack.pieces.iter().map(|piece| self.draft.shapes.declared_size(piece.shape));
        let declared_size = sizes.max().unwrap_or(0);
        Struct { name: self.struct_name(stack).to_owned(), fields, declared_size }
    }

    /// Each unit offers its first name, or the first from a source if it has one. The least wins.
    fn struct_name(&self, stack: &Stack) -> &str {
        let mut offers: HashMap<usize, (bool, &str)> = HashMap::new();
        for piece in &stack.pieces {
            let Shape::Struct(block) = &self.draft.shapes[piece.shape] else { continue };
            let is_made = block.fields.iter().all(|field| names::is_positional(&field.name));
            let offer = (is_made, block.name.as_str());
            let best = offers.entry(self.parts[piece.site.part].unit).or_insert(offer);
            if best.0 && !is_made {
                *best = offer;
            }
        }
        offers.into_values().min().map_or("", |(_, name)| name)
    }
}
