//! A pointer into a block, as arithmetic.

use super::builder::Builder;
use super::layout::{Kind, Layout, Repeat};
use crate::spirv::{Id, Op};
use crate::vocabulary::Scalar;

/// A part of a block. It lies at `offset`, plus each step's index times its stride.
#[derive(Clone, Debug)]
pub(super) struct Place<'l> {
    pub layout: &'l Layout,
    /// The sum of the offsets of the members on the way.
    pub offset: u32,
    /// One for each array, matrix and vector on the way, from the outside in.
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub index: Index,
    pub stride: u32,
    pub len: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Index {
    /// Less than the length.
    Known(u32),
    /// A `u32`.
    Computed(Id),
}

impl<'l> Place<'l> {
    pub fn whole(layout: &'l Layout) -> Self {
        Self { layout, offset: 0, steps: Vec::new() }
    }

    /// Moves to a member or an element. `None` if there is no such part.
    pub fn enter(&mut self, index: Index) -> Option<()> {
        match (&self.layout.kind, index) {
            (Kind::Repeat(Repeat { element, len, stride, .. }), _) => {
                self.steps.push(Step { index, stride: *stride, len: *len });
                self.layout = element;
            }
            (Kind::Struct(_, members), Index::Known(index)) => {
                let member = members.get(index as usize)?;
                self.offset += member.offset;
                self.layout = &member.layout;
            }
            _ => return None,
        }
        Some(())
    }

    /// Calls `visit` with this place moved to one of its parts, and moves it back.
    pub fn with_part<T>(&mut self, index: Index, visit: impl FnOnce(&mut Self) -> T) -> T {
        let (layout, offset, depth) = (self.layout, self.offset, self.steps.len());
        self.enter(index).expect("a part that the layout has");
        let result = visit(self);
        (self.layout, self.offset) = (layout, offset);
        self.steps.truncate(depth);
        result
    }

    /// The indices that are computed at run time.
    pub fn computed(&mut self) -> impl Iterator<Item = &mut Id> {
        self.steps.iter_mut().filter_map(|step| match &mut step.index {
            Index::Known(_) => None,
            Index::Computed(id) => Some(id),
        })
    }
}

impl Index {
    pub fn id(self, builder: &mut Builder<'_>) -> Id {
        match self {
            Self::Known(index) => builder.constant(index),
            Self::Computed(id) => id,
        }
    }
}

/// The bytes that the known indices among `steps` add.
pub(super) fn known_bytes(steps: &[Step]) -> u32 {
    let bytes = |step: &Step| match step.index {
        Index::Known(index) => index * step.stride,
        Index::Computed(_) => 0,
    };
    steps.iter().map(bytes).sum()
}

/// Each computed index among `steps`, with its step.
pub(super) fn computed_steps(steps: &[Step]) -> impl Iterator<Item = (Id, Step)> {
    steps.iter().filter_map(|&step| match step.index {
        Index::Known(_) => None,
        Index::Computed(id) => Some((id, step)),
    })
}

/// `bytes` plus what the computed indices add, in units that divide all the strides.
pub(super) fn position(builder: &mut Builder<'_>, bytes: u32, steps: &[Step], unit: u32) -> Index {
    let mut sum: Option<Id> = None;
    for (index, step) in computed_steps(steps) {
        let term = builder.arithmetic(index, Op::I_MUL, step.stride / unit);
        sum = Some(match sum {
            Some(sum) => builder.scalar_value(Op::I_ADD, Scalar::U32, &[sum.0, term.0]),
            None => term,
        });
    }
    match sum {
        Some(sum) => Index::Computed(builder.arithmetic(sum, Op::I_ADD, bytes / unit)),
        None => Index::Known(bytes / unit),
    }
}
