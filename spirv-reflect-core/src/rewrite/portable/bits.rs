//! Puts scalars together from narrower cells, and takes them apart.
//!
//! WGSL's `bitcast` changes the width only between a word and two `f16`, so the rest is shifts.

use super::builder::Builder;
use crate::spirv::{Id, Op};
use crate::vocabulary::Scalar;

pub(super) fn unsigned(size: u32) -> Scalar {
    match size {
        2 => Scalar::U16,
        4 => Scalar::U32,
        _ => Scalar::U64,
    }
}

impl Builder<'_> {
    /// The same bits as another scalar of the same size.
    pub fn cast(&mut self, value: Id, from: Scalar, to: Scalar) -> Id {
        if from == to { value } else { self.scalar_value(Op::BITCAST, to, &[value.0]) }
    }

    /// The `to` that has the bits of `parts`, lowest first. If there are several, `cell` is unsigned.
    pub fn join(&mut self, parts: &[u32], cell: Scalar, to: Scalar) -> Id {
        if let [only] = *parts {
            return self.cast(Id(only), cell, to);
        }
        if !self.can_shift(to) {
            let vector = self.vector(cell, parts.len() as u32);
            let vector = self.value(Op::COMPOSITE_CONSTRUCT, vector, parts);
            return self.scalar_value(Op::BITCAST, to, &[vector.0]);
        }
        let wide = unsigned(to.size());
        let mut bits = self.scalar_value(Op::U_CONVERT, wide, &parts[..1]);
        for (index, &part) in (1..).zip(&parts[1..]) {
            let part = self.scalar_value(Op::U_CONVERT, wide, &[part]);
            let shift = self.constant(index * cell.size() * 8);
            let part = self.scalar_value(Op::SHIFT_LEFT_LOGICAL, wide, &[part.0, shift.0]);
            bits = self.scalar_value(Op::BITWISE_OR, wide, &[bits.0, part.0]);
        }
        self.cast(bits, wide, to)
    }

    /// The bits of `value` as a vector of `cell`s, which are narrower, and unsigned or `f16`.
    pub fn split(&mut self, value: Id, from: Scalar, cell: Scalar) -> Id {
        let len = from.size() / cell.size();
        let vector = self.vector(cell, len);
        if cell == Scalar::F16 || !self.can_shift(from) {
            return self.value(Op::BITCAST, vector, &[value.0]);
        }
        let wide = unsigned(from.size());
        let bits = self.cast(value, from, wide);
        let part = |index| {
            let shift = self.constant(index * cell.size() * 8);
            let part = self.scalar_value(Op::SHIFT_RIGHT_LOGICAL, wide, &[bits.0, shift.0]);
            self.scalar_value(Op::U_CONVERT, cell, &[part.0]).0
        };
        let parts: Vec<u32> = (0..len).map(part).collect();
        self.value(Op::COMPOSITE_CONSTRUCT, vector, &parts)
    }

    /// An `f64` must not make a module need 64-bit integers. wgpu has it only on Vulkan, which
    /// casts between any widths.
    fn can_shift(&self, scalar: Scalar) -> bool {
        scalar != Scalar::F64 || self.has_int64
    }
}
