//! Writes the new code.

use std::collections::HashSet;

use super::SpecializeError;
use crate::model::error::within;
use crate::model::{Axis, Error, Module, TypeKind};
use crate::read::spirv::{Lane, Outcome, Reader};
use crate::spirv::{Decoration, Editor, ExecutionMode, Id, Instruction, Instructions, Op, Operand};
use crate::vocabulary::{Scalar, ScalarClass, Value, limits};

/// Makes plain constants of those with a value in `chosen`, and drops their `SpecId`.
pub(super) fn fix(module: &Module, chosen: &[Option<Value>]) -> Result<Vec<u32>, SpecializeError> {
    let value_of = |spec_id| chosen[module.spec_constant_index(spec_id)?];
    let reader = Reader::of_globals(&module.words)?;
    let mut out = Editor::new(&module.words, 0);
    for this in module.instructions() {
        if let (Op::DECORATE, &[_, _, decoration, spec_id]) = (this.op(), this.words)
            && decoration == Decoration::SPEC_ID.0
            && value_of(spec_id).is_some()
        {
            continue;
        }
        if let Op::SPEC_CONSTANT | Op::SPEC_CONSTANT_TRUE | Op::SPEC_CONSTANT_FALSE = this.op()
            && let Some(Lane { scalar, source: Axis::Constant(id), .. }) =
                reader.scalar(this.words[2])
            && let Some(value) = value_of(id)
        {
            let bits = encode(module, id, scalar, value)?;
            push_scalar(&mut out, this.words[1], this.words[2], scalar, bits);
        } else {
            out.keep(this);
        }
    }
    Ok(out.finish())
}

/// Constants of different types may share an id. Vulkan gives them all the same bytes.
fn encode(module: &Module, id: u32, own: Scalar, value: Value) -> Result<u64, SpecializeError> {
    let listed = module.spec_constant_index(id).map(|index| module.spec_constants[index].scalar);
    let scalar = listed.filter(|listed| listed.size() == own.size()).unwrap_or(own);
    scalar.encode(value).ok_or(SpecializeError::WrongValue { id, scalar, value })
}

/// Makes plain constants of the composites and operations whose operands are all plain.
pub(super) fn fold(words: &[u32]) -> Result<Vec<u32>, Error> {
    let reader = Reader::of_globals(words)?;
    let mut out = Editor::new(words, reader.least_bound());
    let mut plain = HashSet::new();
    for this in Instructions::new(words) {
        let start = out.size();
        let is_plain = match this.op() {
            Op::CONSTANT
            | Op::CONSTANT_TRUE
            | Op::CONSTANT_FALSE
            | Op::CONSTANT_NULL
            | Op::CONSTANT_COMPOSITE
            | Op::CONSTANT_COMPOSITE_REPLICATE_EXT => true,
            Op::SPEC_CONSTANT_COMPOSITE | Op::SPEC_CONSTANT_COMPOSITE_REPLICATE_EXT
                if takes_only(this, &plain) =>
            {
                out.push(plain_op(this.op()), &this.words[1..]);
                true
            }
            Op::SPEC_CONSTANT_OP if takes_only(this, &plain) => {
                push_folded(&mut out, &reader, this)
            }
            _ => false,
        };
        if is_plain {
            plain.insert(this.words[2]);
        }
        if out.size() == start {
            out.keep(this);
        }
        let size = out.size() as u64;
        within("the size in bytes", size, limits::MODULE_BYTES as u64, this.offset())?;
    }
    Ok(out.finish())
}

fn takes_only(this: Instruction<'_>, plain: &HashSet<u32>) -> bool {
    this.operands().all(|operand| match operand {
        Operand::Id(Id(id)) => plain.contains(&id),
        other => !matches!(other, Operand::Unknown(_)),
    })
}

fn plain_op(op: Op) -> Op {
    match op {
        Op::SPEC_CONSTANT_COMPOSITE => Op::CONSTANT_COMPOSITE,
        Op::SPEC_CONSTANT_COMPOSITE_REPLICATE_EXT => Op::CONSTANT_COMPOSITE_REPLICATE_EXT,
        other => other,
    }
}

/// False if the value is unknown, and nothing was written.
fn push_folded(out: &mut Editor, reader: &Reader<'_>, this: Instruction<'_>) -> bool {
    let (ty, id) = (this.words[1], this.words[2]);
    match (reader.outcome(id), reader.result_kind(this)) {
        (Outcome::Lanes(lanes), Some(TypeKind::Scalar(scalar))) => {
            push_scalar(out, ty, id, scalar, lanes[0].bits);
        }
        (Outcome::Lanes(lanes), Some(TypeKind::Vector { scalar, .. })) => {
            let Some(component) = reader.spelling(ty).map(|vector| vector.words[2]) else {
                return false;
            };
            let mut operands = vec![ty, id];
            for lane in lanes {
                let Id(fresh) = out.fresh_id();
                push_scalar(out, component, fresh, scalar, lane.bits);
                operands.push(fresh);
            }
            out.push(Op::CONSTANT_COMPOSITE, &operands);
        }
        (Outcome::Composite { id: source, .. }, _) => {
            let Some(source) = reader.spelling(source) else { return false };
            out.push(plain_op(source.op()), &[&[ty, id], &source.words[3..]].concat());
        }
        _ => return false,
    }
    true
}

fn push_scalar(out: &mut Editor, ty: u32, id: u32, scalar: Scalar, bits: u64) {
    // A narrow signed literal fills its word with the sign.
    let wide = match scalar.class() {
        ScalarClass::Signed => scalar.sign_extend(bits) as u64,
        _ => bits & scalar.mask(),
    };
    match (scalar, scalar.size()) {
        (Scalar::Bool, _) if bits == 0 => out.push(Op::CONSTANT_FALSE, &[ty, id]),
        (Scalar::Bool, _) => out.push(Op::CONSTANT_TRUE, &[ty, id]),
        (_, 8) => out.push(Op::CONSTANT, &[ty, id, wide as u32, (wide >> 32) as u32]),
        _ => out.push(Op::CONSTANT, &[ty, id, wide as u32]),
    }
}

/// The `WorkgroupSize` built-in overrides `LocalSize`, but some consumers read only the latter.
pub(super) fn update_local_size(module: &mut Module) {
    for entry in &module.entry_points {
        let Some(group) = entry.workgroup_size else { continue };
        for mode in &module.modes[entry.modes.range()] {
            if mode.mode == ExecutionMode::LOCAL_SIZE && mode.operands.len == 3 && !mode.by_id {
                for (axis, word) in module.words[mode.operands.range()].iter_mut().enumerate() {
                    if group.axes[axis] == Axis::Fixed {
                        *word = group.size[axis];
                    }
                }
            }
        }
    }
}
