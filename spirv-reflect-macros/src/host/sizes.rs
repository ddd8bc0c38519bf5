//! Decides how large each struct would like to be.
//!
//! A module gives offsets and strides but no sizes. Some uses of a struct demand a size: an array's
//! stride, a uniform block, a header. The others follow along, so that one type serves them all.

use spirv_reflect_core::shape::{Shape, ShapeId, Shapes, Struct};

use super::math::math_type;
use super::request::Math;

/// No Rust type that the macro uses is aligned to more.
pub const MAX_ALIGNMENT: u64 = 16;

/// The alignment that an offset, a stride or a size allows.
pub fn alignment_of(offset: u64) -> u64 {
    1 << (offset | MAX_ALIGNMENT).trailing_zeros()
}

/// A block that a binding or an address leads to.
#[derive(Clone, Copy)]
pub struct Root {
    pub shape: ShapeId,
    pub uniform: bool,
}

#[derive(Clone, Default)]
pub struct Sizing {
    pub reachable: bool,
    /// The sizes that some use of this struct demands.
    pub demanded: Vec<u64>,
    /// The least space that it has as a member of another struct.
    least_room: Option<u64>,
    /// Its size where there is room.
    pub size: u64,
    /// The alignment of its widest scalar.
    pub scalar_alignment: u64,
    /// Its alignment where math types, and the user's own, may have theirs.
    pub alignment: u64,
    /// Its base alignment under std430.
    pub std430_alignment: u64,
}

impl Sizing {
    /// Whether no stride, neighbour or rule depends on its size.
    pub fn stands_alone(&self) -> bool {
        self.demanded.is_empty() && self.least_room.is_none()
    }
}

/// The runtime array at the end of a struct: its offset, element and stride.
pub fn runtime_array(shapes: &Shapes, shape: &Struct) -> Option<(u32, ShapeId, u32)> {
    let last = shape.fields.last()?;
    match shapes[last.shape] {
        Shape::RuntimeArray { element, stride } => Some((last.offset, element, stride)),
        _ => None,
    }
}

/// A [`Sizing`] for each shape. `replaced` tells the structs that a user's type may stand in for.
pub fn measure(
    shapes: &Shapes,
    roots: &[Root],
    math: Option<Math>,
    replaced: &dyn Fn(&Struct) -> bool,
) -> Vec<Sizing> {
    let mut all = vec![Sizing::default(); shapes.iter().len()];
    gather_demands(shapes, roots, &mut all);
    gather_rooms(shapes, &mut all);
    for (id, shape) in shapes.iter() {
        if all[id.index()].reachable {
            let sizing = size_one(shapes, id, shape, &all, math, replaced);
            all[id.index()] = sizing;
        }
    }
    all
}

fn gather_demands(shapes: &Shapes, roots: &[Root], all: &mut [Sizing]) {
    let uniform_size = |root: &Root| match &shapes[root.shape] {
        Shape::Struct(shape) if root.uniform && runtime_array(shapes, shape).is_none() => {
            Some(shapes.size(root.shape).next_multiple_of(16))
        }
        _ => None,
    };
    let mut pending: Vec<_> = roots.iter().map(|root| (root.shape, uniform_size(root))).collect();
    while let Some((id, demand)) = pending.pop() {
        let sizing = &mut all[id.index()];
        sizing.demanded.extend(
            demand.filter(|size| *size >= shapes.extent(id) && !sizing.demanded.contains(size)),
        );
        if std::mem::replace(&mut sizing.reachable, true) {
            continue;
        }
        match &shapes[id] {
            &Shape::Array { element, stride, .. } | &Shape::RuntimeArray { element, stride } => {
                pending.push((element, Some(stride.into())));
            }
            &Shape::Address { pointee: Some(pointee), step } => {
                pending.push((pointee, step.bytes().map(u64::from)))
            }
            Shape::Struct(shape) => {
                pending.extend(shape.fields.iter().map(|field| (field.shape, None)))
            }
            _ => {}
        }
    }
    for (id, shape) in shapes.iter() {
        if let Shape::Struct(shape) = shape
            && let Some((offset, ..)) = runtime_array(shapes, shape)
        {
            all[id.index()].demanded = vec![offset.into()];
        }
    }
}

fn gather_rooms(shapes: &Shapes, all: &mut [Sizing]) {
    for (id, shape) in shapes.iter() {
        let (Shape::Struct(shape), true) = (shape, all[id.index()].reachable) else { continue };
        let mut end = all[id.index()].demanded.iter().copied().min().unwrap_or(shapes.size(id));
        for field in shape.fields.iter().rev() {
            let room = end.saturating_sub(field.offset.into());
            let least = &mut all[field.shape.index()].least_room;
            *least = Some(least.map_or(room, |least| least.min(room)));
            end = field.offset.into();
        }
    }
}

fn size_one(
    shapes: &Shapes,
    id: ShapeId,
    shape: &Shape,
    all: &[Sizing],
    math: Option<Math>,
    replaced: &dyn Fn(&Struct) -> bool,
) -> Sizing {
    let mut sizing = Sizing { size: shapes.size(id), ..all[id.index()].clone() };
    let mut align = |scalar: u64, best: u64, std430: u64| {
        sizing.scalar_alignment = sizing.scalar_alignment.max(scalar);
        sizing.alignment = sizing.alignment.max(best);
        sizing.std430_alignment = sizing.std430_alignment.max(std430);
    };
    let mut hold = |inner: ShapeId, at: u32| {
        let inner = &all[inner.index()];
        let fits = inner.alignment <= alignment_of(at.into());
        align(
            inner.scalar_alignment,
            if fits { inner.alignment } else { inner.scalar_alignment },
            inner.std430_alignment,
        );
    };
    match shape {
        &Shape::Scalar(scalar) => {
            align(scalar.size().into(), scalar.size().into(), scalar.size().into())
        }
        &Shape::Vector { scalar, len } | &Shape::Matrix { scalar, len, .. } => {
            let size = u64::from(scalar.size());
            let best = math_type(math, shape).map_or(size, |(_, alignment)| alignment);
            align(size, best, size * u64::from(len).next_power_of_two());
        }
        Shape::Address { .. } => align(8, 8, 8),
        Shape::Bytes(_) => align(1, 1, 1),
        &Shape::Array { element, stride, .. } | &Shape::RuntimeArray { element, stride } => {
            hold(element, stride)
        }
        Shape::Struct(fields) => {
            fields.fields.iter().for_each(|field| hold(field.shape, field.offset));
            align(1, 1, 1);
            let end = fields
                .fields
                .last()
                .map_or(0, |last| u64::from(last.offset) + all[last.shape.index()].size);
            let as_in_shader = end.next_multiple_of(sizing.std430_alignment);
            sizing.size = match sizing.demanded.iter().min() {
                Some(&demanded) => demanded,
                None if sizing.least_room.is_some_and(|room| as_in_shader <= room) => {
                    as_in_shader.next_multiple_of(sizing.alignment)
                }
                None => end.next_multiple_of(sizing.alignment),
            };
            if replaced(fields) {
                sizing.alignment = sizing.alignment.max(alignment_of(sizing.size));
            }
        }
    }
    sizing
}
