//! The new form of a storage buffer: scalars and arrays of scalars, with explicit padding.
//!
//! A scalar keeps its type wherever it can, so that an atomic stays one and a 16-bit store touches
//! no neighbour. `{ mat2 m; uint n; }` with a matrix stride of 16 becomes
//! `{ array<f32, 6>, array<f32, 2>, u32 }`, of which the second is padding.

use super::PortableFault;
use super::bits::unsigned;
use super::builder::Builder;
use super::layout::{Kind, Layout, Repeat};
use super::place::{Place, known_bytes, position};
use crate::spirv::{Id, Op, StorageClass};
use crate::vocabulary::{Scalar, limits};

/// A struct that stands for a block, or for an element of an array in it.
pub(super) struct Cells {
    pub ty: Id,
    /// Sorted by offset.
    regions: Vec<Region>,
}

struct Region {
    offset: u32,
    /// Its index in the struct.
    member: u32,
    content: Content,
}

enum Content {
    Single(Cell),
    /// An array that covers a vector, a matrix or an array, with the padding inside it.
    Run(Cell),
    /// An array that has the old length and stride.
    Elements(Cells),
}

#[derive(Clone, Copy)]
struct Cell {
    scalar: Scalar,
    pointer: Id,
}

impl Cell {
    fn new(builder: &mut Builder<'_>, scalar: Scalar) -> Self {
        let ty = builder.scalar(scalar);
        Self { scalar, pointer: builder.pointer(StorageClass::STORAGE_BUFFER, ty) }
    }
}

impl Cells {
    /// `size` is the stride that an element has to fill.
    pub fn declare(
        builder: &mut Builder<'_>,
        layout: &Layout,
        size: Option<u32>,
    ) -> Result<Self, PortableFault> {
        let mut parts = Vec::new();
        flatten(layout, 0, &mut parts)?;
        parts.sort_by_key(|&(offset, _)| offset);

        let filler = layout.scalars.smallest;
        let (mut members, mut regions, mut end) = (Vec::new(), Vec::new(), 0);
        for (index, &(offset, part)) in parts.iter().enumerate() {
            members.extend(padding(builder, filler, end, offset)?);
            let next = parts.get(index + 1).map(|&(next, _)| next).or(size);
            let room = next.map(|next| next.saturating_sub(offset));
            let (content, ty, bytes) = Content::declare(builder, part, room)?;
            regions.push(Region { offset, member: members.len() as u32, content });
            members.push((offset, ty));
            end = offset.checked_add(bytes).ok_or(PortableFault::TooLarge)?;
        }
        members.extend(padding(builder, filler, end, size.unwrap_or(end))?);
        Ok(Self { ty: builder.structure(&members)?, regions })
    }

    /// The index of the member that is the runtime array, if there is one.
    pub fn last_member(&self) -> u32 {
        self.regions.last().map_or(0, |region| region.member)
    }

    /// Whether some cell is a `u16` that the old block may not have had.
    pub fn has_u16(&self) -> bool {
        self.regions.iter().any(|region| match &region.content {
            Content::Single(cell) | Content::Run(cell) => cell.scalar == Scalar::U16,
            Content::Elements(element) => element.has_u16(),
        })
    }

    pub fn load(&self, builder: &mut Builder<'_>, variable: Id, at: &Place<'_>, ty: Scalar) -> Id {
        let (cell, mut parts) = self.pointers(builder, variable, at, ty);
        for part in &mut parts {
            *part = builder.scalar_value(Op::LOAD, cell, &[*part]).0;
        }
        builder.join(&parts, cell, ty)
    }

    pub fn store(
        &self,
        builder: &mut Builder<'_>,
        variable: Id,
        at: &Place<'_>,
        ty: Scalar,
        value: Id,
    ) {
        let (cell, pointers) = self.pointers(builder, variable, at, ty);
        if let [pointer] = pointers[..] {
            let bits = builder.cast(value, ty, cell);
            return builder.editor.push(Op::STORE, &[pointer, bits.0]);
        }
        let bits = builder.split(value, ty, cell);
        for (lane, pointer) in (0..).zip(pointers) {
            let part = builder.scalar_value(Op::COMPOSITE_EXTRACT, cell, &[bits.0, lane]);
            builder.editor.push(Op::STORE, &[pointer, part.0]);
        }
    }

    /// The type of the cells that hold the scalar `ty` at a place, and a pointer to each.
    pub fn pointers(
        &self,
        builder: &mut Builder<'_>,
        variable: Id,
        at: &Place<'_>,
        ty: Scalar,
    ) -> (Scalar, Vec<u32>) {
        let mut chain = vec![variable.0];
        let (mut cells, mut offset, mut steps) = (self, at.offset, &at.steps[..]);
        loop {
            let after = cells.regions.partition_point(|region| region.offset <= offset);
            let region = &cells.regions[after - 1];
            chain.push(builder.constant(region.member).0);
            offset -= region.offset;
            match &region.content {
                Content::Elements(element) => {
                    chain.push(steps[0].index.id(builder).0);
                    (cells, steps) = (element, &steps[1..]);
                }
                Content::Single(cell) => {
                    let pointer = builder.value(Op::ACCESS_CHAIN, cell.pointer, &chain);
                    return (cell.scalar, vec![pointer.0]);
                }
                Content::Run(cell) => {
                    let (start, size) = (offset + known_bytes(steps), cell.scalar.size());
                    let pointer = |bytes| {
                        let index = position(builder, bytes, steps, size).id(builder);
                        chain.push(index.0);
                        let pointer = builder.value(Op::ACCESS_CHAIN, cell.pointer, &chain);
                        chain.pop();
                        pointer.0
                    };
                    let cells = (start..start + ty.size()).step_by(size as usize);
                    return (cell.scalar, cells.map(pointer).collect());
                }
            }
        }
    }
}

impl Content {
    /// With its type and its size. `room` is the distance to whatever follows.
    fn declare(
        builder: &mut Builder<'_>,
        part: &Layout,
        room: Option<u32>,
    ) -> Result<(Self, Id, u32), PortableFault> {
        let (scalars, smallest) = (part.scalars, part.scalars.smallest);
        let Kind::Repeat(Repeat { ref element, len, stride, .. }) = part.kind else {
            let cell = Cell::new(builder, smallest);
            return Ok((Self::Single(cell), builder.scalar(smallest), part.extent));
        };
        if len.is_none() && room.is_some() {
            return Err(PortableFault::Layout);
        }
        let size = len.unwrap_or(1).saturating_mul(stride);
        if len.is_none() || scalars.mixed && room.is_none_or(|room| size <= room) {
            let element = Cells::declare(builder, element, Some(stride))?;
            let ty = builder.array(element.ty, len, stride);
            return Ok((Self::Elements(element), ty, size));
        }
        // Mixed scalars are kept as integers, whose bits no device changes.
        let scalar = if scalars.mixed { unsigned(smallest.size()) } else { smallest };
        let ty = run(builder, scalar, part.extent);
        Ok((Self::Run(Cell::new(builder, scalar)), ty, part.extent))
    }
}

/// Lists what is left of a type when its structs are opened, with offsets.
fn flatten<'l>(
    layout: &'l Layout,
    offset: u32,
    parts: &mut Vec<(u32, &'l Layout)>,
) -> Result<(), PortableFault> {
    match &layout.kind {
        Kind::Struct(_, members) => {
            members.iter().try_for_each(|it| flatten(&it.layout, offset + it.offset, parts))
        }
        _ if parts.len() == limits::STRUCT_MEMBERS as usize => Err(PortableFault::TooLarge),
        _ => {
            parts.push((offset, layout));
            Ok(())
        }
    }
}

fn run(builder: &mut Builder<'_>, scalar: Scalar, bytes: u32) -> Id {
    let cell = builder.scalar(scalar);
    builder.array(cell, Some(bytes / scalar.size()), scalar.size())
}

/// A member that fills the bytes from `start` to `end`, if there are any.
fn padding(
    builder: &mut Builder<'_>,
    filler: Scalar,
    start: u32,
    end: u32,
) -> Result<Option<(u32, Id)>, PortableFault> {
    let bytes = end.checked_sub(start).ok_or(PortableFault::Layout)?;
    Ok((bytes > 0).then(|| (start, run(builder, filler, bytes))))
}
