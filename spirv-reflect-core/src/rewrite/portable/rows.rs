//! The new form of a block that is only read: plain words.
//!
//! An array in a uniform buffer must have a stride of 16 bytes, so the words come in rows of four.
//! Those after the last full row are members of their own, as the block may not grow. Push
//! constants can have no array, so there all words are members.

use super::PortableFault;
use super::builder::Builder;
use super::place::{Index, Place, Step, computed_steps, known_bytes, position};
use crate::spirv::{Id, Op, StorageClass};
use crate::vocabulary::{Scalar, limits};

const WORD: u32 = 4;
const LANES: u32 = 4;
const ROW: u32 = LANES * WORD;

pub(super) struct Rows {
    pub ty: Id,
    /// The type of a row, and of a pointer to one.
    row: (Id, Id),
    word_pointer: Id,
    rows: u32,
    words: u32,
}

/// The rows that one load has fetched so far, by number. All its scalars share the computed
/// indices, so each row is fetched once.
#[derive(Default)]
pub(super) struct Fetched(Vec<(u32, Id)>);

impl Rows {
    pub fn declare(
        builder: &mut Builder<'_>,
        class: StorageClass,
        size: u32,
    ) -> Result<Self, PortableFault> {
        let words = size.div_ceil(WORD);
        let rows = if class == StorageClass::UNIFORM { words / LANES } else { 0 };
        if words - rows * LANES > limits::STRUCT_MEMBERS {
            return Err(PortableFault::TooLarge);
        }
        let word = builder.scalar(Scalar::U32);
        let member = |index| (index * WORD, word);
        // A vector's alignment would round the block's size up.
        let row = if rows == 0 || words.is_multiple_of(LANES) {
            builder.vector(Scalar::U32, LANES)
        } else {
            builder.structure(&[0, 1, 2, 3].map(member))?
        };
        let array = (rows > 0).then(|| (0, builder.array(row, Some(rows), ROW)));
        let members: Vec<_> = array.into_iter().chain((rows * LANES..words).map(member)).collect();
        Ok(Self {
            ty: builder.structure(&members)?,
            row: (row, builder.pointer(class, row)),
            word_pointer: builder.pointer(class, word),
            rows,
            words,
        })
    }

    pub fn load(
        &self,
        builder: &mut Builder<'_>,
        variable: Id,
        at: &Place<'_>,
        ty: Scalar,
        fetched: &mut Fetched,
    ) -> Id {
        let address = Address { bytes: at.offset + known_bytes(&at.steps), steps: &at.steps };
        let low = self.word(builder, variable, address, fetched);
        match ty.size() {
            2 => {
                let cell = if ty == Scalar::F16 { ty } else { Scalar::U16 };
                let halves = builder.split(low, Scalar::U32, cell);
                let half = address.lane(builder, halves, cell, WORD);
                builder.cast(half, cell, ty)
            }
            8 => {
                let next = Address { bytes: address.bytes + WORD, ..address };
                let high = self.word(builder, variable, next, fetched);
                builder.join(&[low.0, high.0], Scalar::U32, ty)
            }
            _ => builder.cast(low, Scalar::U32, ty),
        }
    }

    /// The word that holds the byte at an address.
    fn word(
        &self,
        builder: &mut Builder<'_>,
        variable: Id,
        address: Address<'_>,
        fetched: &mut Fetched,
    ) -> Id {
        let (first, loose) = (address.bytes / WORD, self.rows * LANES);
        let mut word = if first < loose {
            self.word_in_row(builder, variable, address, fetched)
        } else {
            self.loose_word(builder, variable, first)
        };
        // A member cannot be indexed, so choose among those that the address can reach.
        let last = (address.last() / WORD).min(self.words - 1);
        let period = (address.alignment() / WORD).max(1);
        let mut wanted = None;
        for other in (loose.max(first + 1)..=last).filter(|other| (other - first) % period == 0) {
            let wanted = *wanted.get_or_insert_with(|| address.index(builder, WORD).id(builder));
            let is_wanted = builder.compare(wanted, Op::I_EQUAL, other);
            let other = self.loose_word(builder, variable, other);
            word = builder.scalar_value(Op::SELECT, Scalar::U32, &[is_wanted.0, other.0, word.0]);
        }
        word
    }

    fn loose_word(&self, builder: &mut Builder<'_>, variable: Id, word: u32) -> Id {
        let member = builder.constant(word - self.rows * LANES + u32::from(self.rows > 0));
        let pointer = builder.value(Op::ACCESS_CHAIN, self.word_pointer, &[variable.0, member.0]);
        builder.scalar_value(Op::LOAD, Scalar::U32, &[pointer.0])
    }

    fn word_in_row(
        &self,
        builder: &mut Builder<'_>,
        variable: Id,
        address: Address<'_>,
        fetched: &mut Fetched,
    ) -> Id {
        let number = address.bytes / ROW;
        if address.alignment() >= ROW {
            let known = fetched.0.iter().find(|known| known.0 == number).map(|known| known.1);
            let row = known.unwrap_or_else(|| self.row(builder, variable, address));
            fetched.0.extend(known.is_none().then_some((number, row)));
            return address.lane(builder, row, Scalar::U32, ROW);
        }
        let mut row = self.row(builder, variable, address);
        let vector = builder.vector(Scalar::U32, LANES);
        if self.row.0 != vector {
            let lanes = [0, 1, 2, 3].map(|lane| {
                builder.scalar_value(Op::COMPOSITE_EXTRACT, Scalar::U32, &[row.0, lane]).0
            });
            row = builder.value(Op::COMPOSITE_CONSTRUCT, vector, &lanes);
        }
        address.lane(builder, row, Scalar::U32, ROW)
    }

    fn row(&self, builder: &mut Builder<'_>, variable: Id, address: Address<'_>) -> Id {
        let (zero, mut index) = (builder.constant(0), address.index(builder, ROW).id(builder));
        if address.last() / ROW >= self.rows {
            let exists = builder.compare(index, Op::U_LESS_THAN, self.rows);
            index = builder.scalar_value(Op::SELECT, Scalar::U32, &[exists.0, index.0, zero.0]);
        }
        let pointer = builder.value(Op::ACCESS_CHAIN, self.row.1, &[variable.0, zero.0, index.0]);
        builder.value(Op::LOAD, self.row.0, &[pointer.0])
    }
}

/// `bytes`, plus what the computed indices among `steps` add.
#[derive(Clone, Copy)]
struct Address<'p> {
    bytes: u32,
    steps: &'p [Step],
}

impl Address<'_> {
    /// The greatest power of two, up to a row, that divides whatever the indices add.
    fn alignment(self) -> u32 {
        let strides = computed_steps(self.steps).fold(ROW, |bits, (_, step)| bits | step.stride);
        1 << strides.trailing_zeros()
    }

    /// Its greatest value while the indices are within bounds.
    fn last(self) -> u32 {
        let reach = |(_, step): (Id, Step)| (step.len.unwrap_or(1) - 1) * step.stride;
        self.bytes + computed_steps(self.steps).map(reach).sum::<u32>()
    }

    /// Divided by `unit`, a power of two, and rounded down.
    fn index(self, builder: &mut Builder<'_>, unit: u32) -> Index {
        let fine = self.alignment().min(unit);
        match position(builder, self.bytes, self.steps, fine) {
            Index::Computed(id) if fine < unit => {
                let shift = (unit / fine).ilog2();
                Index::Computed(builder.arithmetic(id, Op::SHIFT_RIGHT_LOGICAL, shift))
            }
            index => index,
        }
    }

    /// The `ty` at this address, out of a `vector` that holds the `unit` bytes around it.
    fn lane(self, builder: &mut Builder<'_>, vector: Id, ty: Scalar, unit: u32) -> Id {
        if self.alignment() >= unit {
            let lane = self.bytes % unit / ty.size();
            return builder.scalar_value(Op::COMPOSITE_EXTRACT, ty, &[vector.0, lane]);
        }
        let index = self.index(builder, ty.size()).id(builder);
        let lane = builder.arithmetic(index, Op::BITWISE_AND, unit / ty.size() - 1);
        builder.scalar_value(Op::VECTOR_EXTRACT_DYNAMIC, ty, &[vector.0, lane.0])
    }
}
