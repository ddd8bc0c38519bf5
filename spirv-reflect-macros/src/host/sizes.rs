//! Decides how large each struct would like to be.
//!
//! A module gives offsets and strides but no sizes. Some uses of a struct demand a size: an array's
//! stride, an address's step, a uniform block, a header. The others follow along, so that one type
//! serves them all.

use std::collections::BTreeSet;

use spirv_reflect_core::shape::{Shape, ShapeId, Shapes, Struct};

use super::math::math_type;
use super::steps::Steps;
use crate::request::Math;

/// No Rust type that the macro uses is aligned to more.
pub const MAX_ALIGNMENT: u64 = 16;

/// The alignment that an offset, a stride or a size allows.
pub fn alignment_of(offset: u64) -> u64 {
    1 << (offset | MAX_ALIGNMENT).trailing_zeros()
}

#[derive(Clone, Default)]
pub struct Sizing {
    /// The sizes that some use of this struct demands.
    pub demanded: BTreeSet<u64>,
    /// The least space that it has as a member of another struct.
    least_room: Option<u64>,
    /// Its size where there is room.
    pub size: u64,
    /// Its alignment where math types, and the user's own, may have theirs.
    pub alignment: u64,
}

impl Sizing {
    /// Whether no stride, neighbour or rule depends on its size.
    pub fn stands_alone(&self) -> bool {
        self.demanded.is_empty() && self.least_room.is_none()
    }
}

/// A [`Sizing`] for each shape. `replaced` tells the structs that a user's type may stand in for,
/// and `retyped` those in which a field may have such a type.
pub fn plan(
    shapes: &Shapes,
    uniform_blocks: impl Iterator<Item = ShapeId>,
    steps: &Steps,
    math: Option<Math>,
    replaced: impl Fn(&Struct) -> bool,
    retyped: impl Fn(&Struct) -> bool,
) -> Vec<Sizing> {
    let mut all = vec![Sizing::default(); shapes.iter().len()];
    gather_demands(shapes, uniform_blocks, steps, &mut all);
    gather_rooms(shapes, &mut all);
    for (id, shape) in shapes.iter() {
        let mut alignment = alignment(shapes, id, &all, math);
        let mut size = shapes.size(id);
        if let Shape::Struct(block) = shape {
            if retyped(block) && all[id.index()].stands_alone() {
                // A vector type may be aligned as the shader's vector is, which adds a tail.
                alignment = alignment.max(alignment_of(shapes.measure(id).base_alignment.into()));
            }
            size = struct_size(shapes, id, &all, alignment);
            if replaced(block) {
                alignment = alignment.max(alignment_of(size));
            }
        }
        (all[id.index()].size, all[id.index()].alignment) = (size, alignment);
    }
    all
}

fn gather_demands(
    shapes: &Shapes,
    uniform_blocks: impl Iterator<Item = ShapeId>,
    steps: &Steps,
    all: &mut [Sizing],
) {
    let strides = shapes.iter().filter_map(|(id, shape)| {
        let (inner, stride) =
            shape.element().or_else(|| Some((shape.inner()?, *steps.get(&id)?)))?;
        Some((inner, u64::from(stride)))
    });
    let rounded = uniform_blocks.map(|id| (id, shapes.size(id).next_multiple_of(16)));
    for (id, size) in strides.chain(rounded).filter(|&(id, size)| size >= shapes.extent(id)) {
        all[id.index()].demanded.insert(size);
    }
    for (id, _) in shapes.iter() {
        if let Some(array) = shapes.runtime_array(id) {
            all[id.index()].demanded = BTreeSet::from([array.offset.into()]);
        }
    }
}

fn gather_rooms(shapes: &Shapes, all: &mut [Sizing]) {
    for (id, _) in shapes.iter() {
        let mut end = all[id.index()].demanded.first().copied().unwrap_or(shapes.size(id));
        for field in shapes.fields(id).iter().rev() {
            let room = end.saturating_sub(field.offset.into());
            let least = &mut all[field.shape.index()].least_room;
            *least = Some(least.map_or(room, |least| least.min(room)));
            end = field.offset.into();
        }
    }
}

/// That of its most aligned part whose place allows it, and at least that of its widest scalar.
fn alignment(shapes: &Shapes, id: ShapeId, all: &[Sizing], math: Option<Math>) -> u64 {
    let fields = shapes.fields(id).iter().map(|field| (field.shape, field.offset));
    let parts = fields.chain(shapes[id].element()).filter_map(|(part, place)| {
        Some(all[part.index()].alignment).filter(|&it| it <= alignment_of(place.into()))
    });
    let own = math_type(math, &shapes[id]).map(|math| math.alignment);
    parts.chain(own).fold(shapes.measure(id).scalar_alignment.into(), u64::max)
}

fn struct_size(shapes: &Shapes, id: ShapeId, all: &[Sizing], alignment: u64) -> u64 {
    let (sizing, last) = (&all[id.index()], shapes.fields(id).last());
    let end = last.map_or(0, |last| u64::from(last.offset) + all[last.shape.index()].size);
    let as_in_std430 = end.next_multiple_of(shapes.measure(id).base_alignment.into());
    match (sizing.demanded.first(), sizing.least_room) {
        (Some(&demanded), _) => demanded,
        (None, Some(room)) if as_in_std430 <= room => as_in_std430.next_multiple_of(alignment),
        (None, _) => end.next_multiple_of(alignment),
    }
}
