//! Lays declarations of one block over each other, and tells where they differ.
//!
//! This is the only walk that compares blocks. It takes all declarations at once, so what it finds
//! does not depend on their order. Which mismatches matter is for the caller to say.

use std::collections::{HashMap, HashSet};
use std::iter::successors;

use super::{Field, Shape, ShapeId, Shapes, Step, names};
use crate::vocabulary::limits;

/// One declaration of a block.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'a> {
    pub shapes: &'a Shapes,
    pub block: ShapeId,
    /// The offset from which its members count.
    pub base: u32,
    /// Layers of one unit, as the stages of a pipeline are, may call the same bytes differently.
    pub unit: usize,
}

/// A member, or a whole block, in one of the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Site {
    /// The index of the layer.
    pub part: usize,
    /// The struct that holds it, and its index there. `None` for a whole block.
    pub member: Option<(ShapeId, usize)>,
    pub offset: u64,
    pub shape: ShapeId,
}

/// How two layers differ at one place. The earlier layer's site comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mismatch {
    /// One name has two offsets.
    TwoOffsets([Site; 2]),
    /// Members that start together have two types.
    TwoTypes([Site; 2]),
    /// One member starts inside another.
    Overlap([Site; 2]),
    /// Two units call the same bytes differently.
    TwoNames([Site; 2]),
    /// Two layers of one unit call the same bytes differently.
    Synonym([Site; 2]),
    /// Some layer declares this member's struct, but not the member.
    Lone(Site),
    /// Only one of two members has a name, so nothing but their offset ties them.
    Nameless([Site; 2]),
    /// The members of one or both were stripped, so nothing but their size ties them.
    Stripped([Site; 2]),
    /// Matrices are stored alike, but only one layer tells whether as rows or as columns.
    OpenOrder([Site; 2]),
    /// The second address has a pointee or a step that the first lacks.
    OpenAddress([Site; 2]),
}

/// A value within a site: the member itself, an element, or a pointee.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub site: Site,
    pub shape: ShapeId,
    /// Whether a wrapper struct was taken off it.
    unwrapped: bool,
}

/// The values that the layers have on the same bytes.
pub(super) struct Stack {
    pub pieces: Vec<Piece>,
    /// The indices of the stacks inside: one for each member by offset, or the element or pointee.
    pub inner: Vec<usize>,
    /// For a struct, the sites of each member.
    pub members: Vec<Vec<Site>>,
}

/// The layers, matched member by member. The first stack holds the whole blocks.
pub(crate) struct Overlay {
    pub(super) stacks: Vec<Stack>,
    pub mismatches: Vec<Mismatch>,
}

/// The walks have met more than [`limits::COMPARED_MEMBERS`].
///
/// Each combination of structs is met once, but types that hold each other in different patterns
/// have far more combinations than members.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooManyMembers;

impl Overlay {
    /// `compared` counts the members that this and earlier walks have met.
    pub fn of(layers: &[Layer], compared: &mut usize) -> Result<Self, TooManyMembers> {
        let mut walk =
            Walk { layers, stacks: Vec::new(), known: HashMap::new(), mismatches: Vec::new() };
        let whole = |(part, layer): (usize, &Layer)| {
            Piece::from(Site { part, member: None, offset: 0, shape: layer.block })
        };
        walk.stack(layers.iter().enumerate().map(whole).collect());
        let mut next = 0;
        while next < walk.stacks.len() {
            *compared += walk.open(next);
            if *compared > limits::COMPARED_MEMBERS {
                return Err(TooManyMembers);
            }
            next += 1;
        }
        Ok(Self { stacks: walk.stacks, mismatches: walk.mismatches })
    }
}

impl From<Site> for Piece {
    fn from(site: Site) -> Self {
        Self { site, shape: site.shape, unwrapped: false }
    }
}

impl Site {
    /// The member, unless this is a whole block.
    pub fn field(self, shapes: &Shapes) -> Option<&Field> {
        self.member.map(|(owner, index)| &shapes.fields(owner)[index])
    }

    /// The member with its struct, as in `Fog.density`.
    pub fn path(self, shapes: &Shapes) -> Option<String> {
        let (owner, index) = self.member?;
        let Shape::Struct(block) = &shapes[owner] else { return None };
        Some(block.path(index))
    }

    /// The name that the source gives the member.
    pub fn source_name(self, shapes: &Shapes) -> Option<&str> {
        Some(self.field(shapes)?.name.as_str()).filter(|name| !names::is_positional(name))
    }
}

struct Walk<'a> {
    layers: &'a [Layer<'a>],
    stacks: Vec<Stack>,
    /// The stacks with structs or addresses, which can be met again, by their layers and shapes.
    known: HashMap<Vec<(usize, ShapeId)>, usize>,
    mismatches: Vec<Mismatch>,
}

impl<'a> Walk<'a> {
    fn shapes(&self, site: Site) -> &'a Shapes {
        self.layers[site.part].shapes
    }

    fn shape(&self, piece: Piece) -> &'a Shape {
        &self.shapes(piece.site)[piece.shape]
    }

    fn name(&self, site: Site) -> Option<&'a str> {
        site.source_name(self.shapes(site))
    }

    fn report(&mut self, mismatch: fn([Site; 2]) -> Mismatch, a: Site, b: Site) {
        self.mismatches.push(mismatch(if a.part <= b.part { [a, b] } else { [b, a] }));
    }

    /// The index of the stack of `pieces`. A new one is opened later.
    fn stack(&mut self, pieces: Vec<Piece>) -> usize {
        let new = self.stacks.len();
        let recurs =
            |&it: &Piece| matches!(self.shape(it), Shape::Struct(_) | Shape::Address { .. });
        // The whole blocks count from their bases, so they are not the same structs behind an address.
        if new > 0 && pieces.iter().any(recurs) {
            let key = pieces.iter().map(|piece| (piece.site.part, piece.shape)).collect();
            let index = *self.known.entry(key).or_insert(new);
            if index != new {
                return index;
            }
        }
        self.stacks.push(Stack { pieces, inner: Vec::new(), members: Vec::new() });
        new
    }

    /// Compares the pieces of a stack and stacks what they hold. Gives the number of values met.
    fn open(&mut self, index: usize) -> usize {
        let all = std::mem::take(&mut self.stacks[index].pieces);
        let pieces = self.without_stripped(self.without_wrappers(&all));
        let find =
            |is_wanted: fn(&Shape) -> bool| pieces.iter().find(|&&it| is_wanted(self.shape(it)));
        // A block that is one bare value stands for a struct with that member.
        let block = find(|shape| matches!(shape, Shape::Struct(_))).filter(|_| index == 0);
        let first =
            *block.or(find(|shape| matches!(shape, Shape::Matrix { .. }))).unwrap_or(&pieces[0]);
        let (mut inner, mut members) = (Vec::new(), Vec::new());
        let unlike = pieces.iter().find(|&&piece| block.is_none() && !self.is_alike(first, piece));
        match (unlike, self.shape(first)) {
            _ if pieces.len() == 1 => {}
            (Some(unlike), _) => self.report(Mismatch::TwoTypes, first.site, unlike.site),
            (_, Shape::Matrix { .. }) => self.matrices(&pieces),
            (_, Shape::Struct(_)) => {
                members = self.members(&pieces, index == 0);
                for sites in &members {
                    inner.push(self.stack(sites.iter().map(|&site| site.into()).collect()));
                }
            }
            (_, shape) => {
                if matches!(shape, Shape::Address { .. }) {
                    self.addresses(&pieces);
                }
                let held = |&piece: &Piece| {
                    Some(Piece { shape: self.shape(piece).inner()?, ..piece.site.into() })
                };
                let held = Vec::from_iter(pieces.iter().filter_map(held));
                inner.extend((!held.is_empty()).then(|| self.stack(held)));
            }
        }
        let fields = pieces.iter().map(|piece| self.shapes(piece.site).fields(piece.shape).len());
        let met = if pieces.len() > 1 { all.len() + fields.sum::<usize>() } else { 0 };
        self.stacks[index] = Stack { pieces, inner, members };
        met
    }

    /// A stripped build keeps the compiler's wrapper structs, which only their names give away.
    /// Takes off as many as make a piece line up with one that is no wrapper.
    fn without_wrappers(&self, pieces: &[Piece]) -> Vec<Piece> {
        let contents = |piece: &Piece| match self.shapes(piece.site).fields(piece.shape) {
            [Field { name, offset: 0, shape, .. }] if names::is_positional(name) => {
                Some(Piece { shape: *shape, unwrapped: true, ..*piece })
            }
            _ => None,
        };
        if pieces.iter().all(|piece| contents(piece).is_none()) {
            return pieces.to_vec();
        }
        let offsets = |piece: &Piece| {
            Vec::from_iter(self.shapes(piece.site).fields(piece.shape).iter().map(|it| it.offset))
        };
        let is_plain =
            |it: &&Piece| contents(it).is_none() && !matches!(self.shape(**it), Shape::Bytes(_));
        let plain: HashSet<_> = pieces.iter().filter(is_plain).map(offsets).collect();
        let unwrapped = |&piece: &Piece| {
            successors(Some(piece), contents)
                .find(|it| plain.contains(&offsets(it)))
                .unwrap_or(piece)
        };
        pieces.iter().map(unwrapped).collect()
    }

    /// Holds stripped memory against the largest piece with members, and leaves it out. If no piece
    /// has any, the largest stays. Direct3D counts sizes in rows of 16 bytes.
    fn without_stripped(&mut self, pieces: Vec<Piece>) -> Vec<Piece> {
        let layers = self.layers;
        let size = |piece: &Piece| layers[piece.site.part].shapes.size(piece.shape);
        let (mut known, mut stripped): (Vec<_>, Vec<_>) =
            pieces.into_iter().partition(|&piece| !matches!(self.shape(piece), Shape::Bytes(_)));
        if known.is_empty() {
            stripped.sort_by_key(size);
            known.extend(stripped.pop());
        }
        let Some(largest) = known.iter().max_by_key(|piece| size(piece)) else { return known };
        for piece in &stripped {
            let is_covered = size(piece).div_ceil(16) <= size(largest).div_ceil(16);
            let mismatch = if is_covered { Mismatch::Stripped } else { Mismatch::TwoTypes };
            self.report(mismatch, piece.site, largest.site);
        }
        known
    }

    /// Whether two pieces agree in all but what they hold, their majorness and their steps.
    fn is_alike(&self, a: Piece, b: Piece) -> bool {
        match (self.shape(a), self.shape(b)) {
            (Shape::Struct(_), Shape::Struct(_))
            | (Shape::Address { .. }, Shape::Address { .. }) => true,
            (Shape::Array { len, stride, .. }, Shape::Array { len: other, stride: step, .. }) => {
                (len, stride) == (other, step)
            }
            (Shape::RuntimeArray { stride, .. }, Shape::RuntimeArray { stride: step, .. }) => {
                stride == step
            }
            (Shape::Matrix { .. }, _) | (_, Shape::Matrix { .. }) => {
                self.stored_vectors(a) == self.stored_vectors(b)
            }
            (a, b) => a == b,
        }
    }

    /// The vector, the count and the stride of a matrix. In a stripped build, Slang's matrices are
    /// wrappers around arrays of vectors.
    fn stored_vectors(&self, piece: Piece) -> Option<(Shape, u32, u32)> {
        match *self.shape(piece) {
            Shape::Matrix { scalar, vectors, len, stride, .. } => {
                Some((Shape::Vector { scalar, len }, vectors, stride))
            }
            Shape::Array { element, len, stride } if piece.unwrapped => {
                Some((self.shapes(piece.site)[element].clone(), len, stride))
            }
            _ => None,
        }
    }

    fn matrices(&mut self, pieces: &[Piece]) {
        let order = |walk: &Self, piece| match *walk.shape(piece) {
            Shape::Matrix { order, .. } => Some(order),
            _ => None,
        };
        // There are few orders, and each must agree with each other.
        let mut distinct: Vec<Piece> = Vec::new();
        for &piece in pieces {
            if distinct.iter().any(|&other| order(self, other) == order(self, piece)) {
                continue;
            }
            for &other in &distinct {
                let both = order(self, other).zip(order(self, piece));
                let agrees = both.is_none_or(|(a, b)| a.merged(b).is_some());
                let mismatch = if agrees { Mismatch::OpenOrder } else { Mismatch::TwoTypes };
                self.report(mismatch, other.site, piece.site);
            }
            distinct.push(piece);
        }
    }

    fn addresses(&mut self, pieces: &[Piece]) {
        let (mut first_step, mut typed) = (None, false);
        // The steps so far, merged, and the last site that told more about them.
        let (mut known, mut known_at) = (Step::Unused, pieces[0].site);
        for (index, &piece) in pieces.iter().enumerate() {
            let Shape::Address { pointee, step } = *self.shape(piece) else { continue };
            let is_served = first_step.get_or_insert(step).serves(step);
            let Some(merged) = known.merged(step) else {
                self.report(Mismatch::TwoTypes, known_at, piece.site);
                continue;
            };
            if index > 0 && (pointee.is_some() && !typed || !is_served) {
                self.report(Mismatch::OpenAddress, pieces[0].site, piece.site);
            }
            typed |= pointee.is_some();
            if merged != known {
                (known, known_at) = (merged, piece.site);
            }
        }
    }

    /// Matches the members of structs: by name where that has moved, and else by offset.
    fn members(&mut self, structs: &[Piece], is_whole: bool) -> Vec<Vec<Site>> {
        let mut sites = Vec::new();
        for &Piece { site: Site { part, .. }, shape: owner, .. } in structs {
            let Layer { shapes, base, .. } = self.layers[part];
            let base = if is_whole { u64::from(base) } else { 0 };
            if !matches!(shapes[owner], Shape::Struct(_)) {
                sites.push(Site { part, member: None, offset: base, shape: owner });
            }
            sites.extend(shapes.fields(owner).iter().enumerate().map(|(index, field)| {
                let offset = base + u64::from(field.offset);
                Site { part, member: Some((owner, index)), offset, shape: field.shape }
            }));
        }
        let moved = self.take_moved(&mut sites);
        sites.sort_by_key(|site| site.offset);
        // Two members of one struct at one offset are a fault of that struct.
        sites.dedup_by_key(|site| (site.offset, site.part));
        self.overlaps(&sites);

        let mut members =
            Vec::from_iter(sites.chunk_by(|a, b| a.offset == b.offset).map(Vec::from));
        for member in &members {
            self.names(member);
            if member.len() < structs.len() {
                self.mismatches.push(Mismatch::Lone(member[0]));
            }
        }
        members.extend(moved.into_iter().map(Vec::from));
        members
    }

    /// Takes out the members whose name another layer has at another offset.
    fn take_moved(&mut self, sites: &mut Vec<Site>) -> Vec<[Site; 2]> {
        let named = Vec::from_iter(sites.iter().filter_map(|&site| Some((self.name(site)?, site))));
        // A name tells nothing if one struct has it twice, as where a class hides its base's member.
        let mut seen = HashSet::new();
        let twice = named.iter().filter(|(name, site)| !seen.insert((*name, site.part)));
        let twice: HashSet<&str> = twice.map(|(name, _)| *name).collect();
        let (mut by_name, mut moved) = (HashMap::new(), Vec::new());
        for (name, site) in named {
            let first = *by_name.entry(name).or_insert(site);
            if first.offset != site.offset && !twice.contains(name) {
                self.report(Mismatch::TwoOffsets, first, site);
                moved.push([first, site]);
            }
        }
        let taken: HashSet<_> = moved.iter().flatten().map(|it| (it.part, it.member)).collect();
        sites.retain(|site| !taken.contains(&(site.part, site.member)));
        moved
    }

    /// `sites` are sorted by offset.
    fn overlaps(&mut self, sites: &[Site]) {
        let mut furthest: Option<(Site, u64)> = None;
        for member in sites.chunk_by(|a, b| a.offset == b.offset) {
            if let Some((earlier, end)) = furthest
                && let Some(&site) = member.iter().find(|site| site.part != earlier.part)
                && site.offset < end
            {
                self.report(Mismatch::Overlap, earlier, site);
            }
            for &site in member {
                let shapes = self.shapes(site);
                let end = match shapes.runtime_array(site.shape) {
                    Some(_) => u64::MAX,
                    None => shapes.extent(site.shape).saturating_add(site.offset),
                };
                if furthest.is_none_or(|(_, furthest)| furthest < end) {
                    furthest = Some((site, end));
                }
            }
        }
    }

    /// Compares the names of one member. The first name in each unit stands for that unit.
    fn names(&mut self, member: &[Site]) {
        let Some(&first) = member.iter().find(|&&site| self.name(site).is_some()) else { return };
        let mut by_unit = HashMap::new();
        for &site in member {
            if self.name(site).is_none() {
                self.report(Mismatch::Nameless, first, site);
                continue;
            }
            let leader = *by_unit.entry(self.layers[site.part].unit).or_insert(site);
            if self.name(site) != self.name(leader) {
                self.report(Mismatch::Synonym, leader, site);
            } else if site == leader && self.name(site) != self.name(first) {
                self.report(Mismatch::TwoNames, first, site);
            }
        }
    }
}
