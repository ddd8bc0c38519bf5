//! Tells whether a layout is the one that WGSL gives a type with no attributes, and one that all
//! of naga's writers keep.

use super::layout::{Form, Kind, Member, Repeat, Scalars};

/// What arrays and structs are aligned to in a uniform buffer.
const UNIFORM_ALIGN: u64 = 16;

/// WGSL's `SizeOf` and `AlignOf`, and where the type may stand besides a storage buffer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Natural {
    size: u64,
    align: u64,
    pub suits_uniform: bool,
    pub suits_immediates: bool,
}

impl Natural {
    pub fn of(kind: &Kind, scalars: Scalars) -> Option<Self> {
        match kind {
            Kind::Scalar(scalar) => {
                let size = scalar.size().into();
                // naga reads no module that declares 16-bit push constants.
                Some(Self { size, align: size, suits_uniform: true, suits_immediates: size > 2 })
            }
            Kind::Repeat(repeat) => Self::of_repeat(repeat, scalars),
            Kind::Struct(_, members) => Self::of_struct(members),
        }
    }

    fn of_repeat(repeat: &Repeat, scalars: Scalars) -> Option<Self> {
        let element = repeat.element.natural?;
        let (len, stride) = (u64::from(repeat.len.unwrap_or(1)), u64::from(repeat.stride));
        if stride != element.size.next_multiple_of(element.align) {
            return None;
        }
        let size = len * stride;
        Some(if repeat.form == Form::Vector {
            // The HLSL writer pads by whole words, which misplaces a vector of 16-bit scalars.
            let suits_uniform = scalars.smallest.size() > 2;
            // More alignment would round a block up past the layout's `immediate_size`.
            let suits_immediates = element.suits_immediates && size <= 16;
            Self { size, align: size.next_power_of_two(), suits_uniform, suits_immediates }
        } else {
            Self {
                size,
                align: element.align,
                // WGSL allows closer columns, but each writer emulates them in its own way.
                suits_uniform: element.suits_uniform && stride % UNIFORM_ALIGN == 0,
                suits_immediates: element.suits_immediates && repeat.form == Form::Matrix,
            }
        })
    }

    fn of_struct(members: &[Member]) -> Option<Self> {
        let mut whole = Self { size: 0, align: 1, suits_uniform: true, suits_immediates: true };
        let (mut metal_end, mut uniform_end) = (0, 0);
        for member in members {
            let (own, offset) = (member.layout.natural?, u64::from(member.offset));
            if member.row_major
                || offset != whole.size.next_multiple_of(own.align)
                || offset < metal_end
            {
                return None;
            }
            let is_aggregate = match &member.layout.kind {
                Kind::Scalar(_) => false,
                Kind::Repeat(repeat) => repeat.form != Form::Vector,
                Kind::Struct(..) => true,
            };
            whole.suits_uniform &= own.suits_uniform
                && offset >= uniform_end
                && (!is_aggregate || offset % UNIFORM_ALIGN == 0);
            whole.suits_immediates &= own.suits_immediates;
            whole.size = offset + own.size;
            whole.align = whole.align.max(own.align);
            if is_aggregate {
                uniform_end = whole.size.next_multiple_of(UNIFORM_ALIGN);
            } else if member.layout.scalars.smallest.size() == 8 {
                // The Metal writer packs no vector of three 64-bit scalars.
                metal_end = whole.size.next_multiple_of(own.align);
            }
        }
        Some(Self { size: whole.size.next_multiple_of(whole.align), ..whole })
    }
}
