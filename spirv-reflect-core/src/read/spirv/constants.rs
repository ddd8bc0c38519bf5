//! Evaluates constants, with specialization constants at their defaults.

use super::{Def, Reader, arithmetic};
use crate::model::records::{Span, SpecConstantRecord};
use crate::model::{Axis, TypeKind};
use crate::spirv::instruction::literal_bits;
use crate::spirv::{Instruction, Op};
use crate::vocabulary::{Scalar, ScalarClass};

/// The longest vector that is folded.
const MOST_LANES: u32 = 16;

/// An `OpSpecConstant`, `OpSpecConstantTrue` or `OpSpecConstantFalse`.
pub(super) struct OpenConstant {
    at: u32,
    pub name: Span,
    pub spec_id: Option<u32>,
}

impl OpenConstant {
    pub fn new(at: u32) -> Self {
        Self { at, name: Span::default(), spec_id: None }
    }
}

/// The value of a scalar constant, and what can change it.
#[derive(Clone, Copy)]
pub(crate) struct Lane {
    pub scalar: Scalar,
    /// Zero above the scalar's width.
    pub bits: u64,
    pub source: Axis,
}

/// An `OpSpecConstantOp`.
pub(super) struct Folded {
    at: u32,
    outcome: Outcome,
}

#[derive(Clone)]
pub(crate) enum Outcome {
    Unknown,
    /// A scalar or a vector.
    Lanes(Vec<Lane>),
    /// The value of the composite constant with this id, which is no `OpSpecConstantOp`.
    Composite {
        id: u32,
        is_specialized: bool,
    },
}

impl Folded {
    pub fn new(at: u32) -> Self {
        Self { at, outcome: Outcome::Unknown }
    }
}

impl<'w> Reader<'w> {
    /// The value of an `OpConstant` that fits one word: the quick way to a member's index.
    #[inline(always)]
    pub(super) fn plain_index(&self, id: u32) -> Option<u32> {
        const OF_ONE_WORD: u32 = 4 << 16 | Op::CONSTANT.0;
        match self.ids.get(id) {
            Def::Constant { at } if self.words[at as usize] == OF_ONE_WORD => {
                Some(self.words[at as usize + 3])
            }
            Def::Constant { .. } => self.count(id).map(|(index, _)| index),
            _ => None,
        }
    }

    /// The value of an integer constant that is a length or a size.
    pub(super) fn count(&self, id: u32) -> Option<(u32, Axis)> {
        self.scalar(id)?.count()
    }

    pub(crate) fn scalar(&self, id: u32) -> Option<Lane> {
        match self.ids.get(id) {
            Def::Constant { at } => self.spelled_scalar(self.instruction(at), Axis::Fixed),
            Def::Open { index } => self.open_scalar(&self.open_constants[index as usize]),
            Def::Folded { index } => match &self.folded[index as usize].outcome {
                Outcome::Lanes(lanes) if lanes.len() == 1 => Some(lanes[0]),
                _ => None,
            },
            _ => None,
        }
    }

    fn open_scalar(&self, open: &OpenConstant) -> Option<Lane> {
        let source = open.spec_id.map_or(Axis::Fixed, Axis::Constant);
        self.spelled_scalar(self.instruction(open.at), source)
    }

    fn spelled_scalar(&self, this: Instruction<'_>, source: Axis) -> Option<Lane> {
        let TypeKind::Scalar(scalar) = self.result_kind(this)? else { return None };
        let bits = match (this.op(), &this.words[3..], scalar.size()) {
            (Op::CONSTANT_TRUE | Op::SPEC_CONSTANT_TRUE, ..) => 1,
            (Op::CONSTANT_FALSE | Op::SPEC_CONSTANT_FALSE | Op::CONSTANT_NULL, ..) => 0,
            (Op::CONSTANT | Op::SPEC_CONSTANT, words, size)
                if words.len() == size.div_ceil(4) as usize =>
            {
                literal_bits(words)
            }
            _ => return None,
        };
        Some(Lane { scalar, bits: bits & scalar.mask(), source })
    }

    pub(crate) fn result_kind(&self, this: Instruction<'_>) -> Option<TypeKind> {
        match self.ids.get(this.words[1]) {
            Def::Type { ty, .. } => Some(self.module.types[ty.index()].kind),
            _ => None,
        }
    }

    /// The scalar type and the length of a scalar or vector result.
    fn result_lanes(&self, this: Instruction<'_>) -> Option<(Scalar, usize)> {
        match self.result_kind(this)? {
            TypeKind::Scalar(scalar) => Some((scalar, 1)),
            TypeKind::Vector { scalar, len: len @ 2..=MOST_LANES } => Some((scalar, len as usize)),
            _ => None,
        }
    }

    /// The value of a scalar or vector constant.
    pub(super) fn lanes(&self, id: u32) -> Option<Vec<Lane>> {
        if let Some(lane) = self.scalar(id) {
            return Some(vec![lane]);
        }
        let this = match self.ids.get(id) {
            Def::Constant { at } => self.instruction(at),
            Def::Folded { index } => match &self.folded[index as usize].outcome {
                Outcome::Lanes(lanes) => return Some(lanes.clone()),
                _ => return None,
            },
            _ => return None,
        };
        let (scalar, len) = self.result_lanes(this)?;
        let mut lanes = Vec::with_capacity(len);
        for index in 0..len {
            lanes.push(match this.op() {
                Op::CONSTANT_NULL => Lane { scalar, bits: 0, source: Axis::Fixed },
                _ => self.scalar(constituent(this, index as u32)?)?,
            });
        }
        Some(lanes)
    }

    /// Evaluates each `OpSpecConstantOp`, in order: operands come before their users.
    pub(super) fn fold_constants(&mut self) {
        for index in 0..self.folded.len() {
            if let Some(outcome) = self.fold(self.instruction(self.folded[index].at)) {
                self.folded[index].outcome = outcome;
            }
        }
    }

    /// What the constant with this id evaluates to.
    pub(crate) fn outcome(&self, id: u32) -> Outcome {
        match (self.lanes(id), self.ids.get(id)) {
            (Some(lanes), _) => Outcome::Lanes(lanes),
            (None, Def::Folded { index }) => self.folded[index as usize].outcome.clone(),
            (None, Def::Constant { .. }) => Outcome::Composite { id, is_specialized: false },
            _ => Outcome::Unknown,
        }
    }

    /// The instruction that spells out a constant or a type.
    pub(crate) fn spelling(&self, id: u32) -> Option<Instruction<'w>> {
        match self.ids.get(id) {
            Def::Constant { at } => Some(self.instruction(at)),
            Def::Type { ty, .. } => Some(self.instruction(self.module.types[ty.index()].origin)),
            _ => None,
        }
    }

    fn fold(&self, this: Instruction<'_>) -> Option<Outcome> {
        let (&op, operands) = this.words[3..].split_first()?;
        let lanes = match (Op(op), operands) {
            (Op::COMPOSITE_EXTRACT, [composite, path @ ..]) => {
                return self.extract(*composite, path, this);
            }
            (Op::SELECT, &[condition, a, b]) if self.result_lanes(this).is_none() => {
                let condition = self.scalar(condition)?;
                let chosen = self.outcome(if condition.bits != 0 { a } else { b });
                return Some(chosen.following(condition.source != Axis::Fixed));
            }
            (Op::COMPOSITE_INSERT, &[object, vector, index]) => {
                let mut lanes = self.lanes(vector)?;
                *lanes.get_mut(index as usize)? = self.scalar(object)?;
                lanes
            }
            (Op::VECTOR_SHUFFLE, [a, b, picks @ ..]) => {
                let both = [self.lanes(*a)?, self.lanes(*b)?].concat();
                let mut lanes = Vec::new();
                for &pick in picks {
                    lanes.push(*both.get(pick as usize)?);
                }
                lanes
            }
            (op, [_] | [_, _] | [_, _, _]) => self.fold_by_lane(op, operands, this)?,
            _ => return None,
        };
        (self.result_lanes(this)?.1 == lanes.len()).then_some(Outcome::Lanes(lanes))
    }

    fn fold_by_lane(&self, op: Op, operands: &[u32], this: Instruction<'_>) -> Option<Vec<Lane>> {
        let (scalar, len) = self.result_lanes(this)?;
        let mut inputs = Vec::new();
        for &operand in operands {
            inputs.push(self.lanes(operand)?);
        }
        let mut lanes = Vec::with_capacity(len);
        for index in 0..len {
            let mut arguments = Vec::new();
            for input in &inputs {
                // A scalar condition selects between whole vectors.
                arguments.push(*input.get(if input.len() == 1 { 0 } else { index })?);
            }
            let bits = arithmetic::evaluate(op, scalar, &arguments)? & scalar.mask();
            let is_fixed = arguments.iter().all(|lane| lane.source == Axis::Fixed);
            let source = if is_fixed { Axis::Fixed } else { Axis::Computed };
            lanes.push(Lane { scalar, bits, source });
        }
        Some(lanes)
    }

    fn extract(&self, composite: u32, path: &[u32], this: Instruction<'_>) -> Option<Outcome> {
        let mut outcome = self.outcome(composite);
        for &index in path {
            outcome = match outcome {
                Outcome::Unknown => return None,
                Outcome::Lanes(lanes) => Outcome::Lanes(vec![*lanes.get(index as usize)?]),
                Outcome::Composite { id, is_specialized } => {
                    let spelling = self.spelling(id)?;
                    if spelling.op() == Op::CONSTANT_NULL {
                        let (scalar, len) = self.result_lanes(this)?;
                        let zero = Lane { scalar, bits: 0, source: Axis::Fixed };
                        return Some(Outcome::Lanes(vec![zero; len]).following(is_specialized));
                    }
                    self.outcome(constituent(spelling, index)?).following(is_specialized)
                }
            };
        }
        Some(outcome)
    }

    /// Lists each `SpecId` once: by the first constant with it that has a name, or else the first.
    pub(super) fn list_spec_constants(&mut self) {
        if self.open_constants.is_empty() {
            return;
        }
        let mut listed = Vec::with_capacity(self.open_constants.len());
        for open in &self.open_constants {
            if let (Some(id), Some(Lane { scalar, bits, .. })) =
                (open.spec_id, self.open_scalar(open))
            {
                listed.push(SpecConstantRecord { id, name: open.name, scalar, bits });
            }
        }
        if !listed.is_sorted_by(|a, b| a.id < b.id) {
            listed.sort_by_key(|each| (each.id, each.name.len == 0));
            listed.dedup_by(|later, first| {
                if later.id == first.id {
                    self.module.spec_twins.push(*later);
                }
                later.id == first.id
            });
        }
        self.module.spec_constants = listed;
    }
}

impl Lane {
    /// Its value as a length or a size, with what can change it.
    pub(super) fn count(self) -> Option<(u32, Axis)> {
        let value = match self.scalar.class() {
            ScalarClass::Unsigned => u32::try_from(self.bits).ok(),
            ScalarClass::Signed => u32::try_from(self.scalar.sign_extend(self.bits)).ok(),
            _ => None,
        };
        Some((value?, self.source))
    }
}

impl Outcome {
    /// This value, as chosen by a condition that may be specialized.
    fn following(mut self, is_condition_specialized: bool) -> Self {
        match &mut self {
            Self::Lanes(lanes) if is_condition_specialized => {
                for lane in lanes {
                    lane.source = Axis::Computed;
                }
            }
            Self::Composite { is_specialized, .. } => *is_specialized |= is_condition_specialized,
            _ => {}
        }
        self
    }
}

/// The id of a part of a composite constant.
fn constituent(this: Instruction<'_>, index: u32) -> Option<u32> {
    let index = match this.op() {
        Op::CONSTANT_COMPOSITE | Op::SPEC_CONSTANT_COMPOSITE => index as usize,
        Op::CONSTANT_COMPOSITE_REPLICATE_EXT | Op::SPEC_CONSTANT_COMPOSITE_REPLICATE_EXT => 0,
        _ => return None,
    };
    this.words[3..].get(index).copied()
}
