//! The scalar operations that `OpSpecConstantOp` allows in a shader.

use super::constants::Lane;
use crate::spirv::Op;
use crate::vocabulary::{Scalar, ScalarClass};

/// The bits of the result, before they are cut to its width. `None` where it is undefined.
pub(super) fn evaluate(op: Op, result: Scalar, operands: &[Lane]) -> Option<u64> {
    match (op, operands) {
        (_, &[a]) => unary(op, result, a),
        (_, &[a, b]) => binary(op, a, b),
        (Op::SELECT, [condition, a, b]) => Some(if condition.bits != 0 { a.bits } else { b.bits }),
        _ => None,
    }
}

fn unary(op: Op, result: Scalar, a: Lane) -> Option<u64> {
    let is_float = result.class() == ScalarClass::Float && a.scalar.class() == ScalarClass::Float;
    Some(match op {
        Op::S_CONVERT => a.scalar.sign_extend(a.bits) as u64,
        Op::U_CONVERT => a.bits,
        Op::S_NEGATE => a.bits.wrapping_neg(),
        Op::NOT => !a.bits,
        Op::LOGICAL_NOT => (a.bits == 0).into(),
        Op::F_CONVERT if is_float => result.round(a.scalar.float(a.bits)),
        Op::QUANTIZE_TO_F16 if is_float => {
            const LEAST_NORMAL: f64 = 1.0 / 16384.0;
            let half = Scalar::F16.float(Scalar::F16.round(a.scalar.float(a.bits)));
            result.round(if half.abs() < LEAST_NORMAL { 0.0_f64.copysign(half) } else { half })
        }
        _ => return None,
    })
}

fn binary(op: Op, left: Lane, right: Lane) -> Option<u64> {
    let (a, b) = (left.bits, right.bits);
    let (signed_a, signed_b) = (left.scalar.sign_extend(a), right.scalar.sign_extend(b));
    let shift = (b < u64::from(left.scalar.size()) * 8).then_some(b);
    Some(match op {
        Op::I_ADD => a.wrapping_add(b),
        Op::I_SUB => a.wrapping_sub(b),
        Op::I_MUL => a.wrapping_mul(b),
        Op::U_DIV => a.checked_div(b)?,
        Op::S_DIV => signed_a.checked_div(signed_b)? as u64,
        Op::U_MOD => a.checked_rem(b)?,
        Op::S_REM => signed_a.checked_rem(signed_b)? as u64,
        Op::S_MOD => match signed_a.checked_rem(signed_b)? {
            rest if rest != 0 && (rest < 0) != (signed_b < 0) => (rest + signed_b) as u64,
            rest => rest as u64,
        },
        Op::SHIFT_RIGHT_LOGICAL => a >> shift?,
        Op::SHIFT_RIGHT_ARITHMETIC => (signed_a >> shift?) as u64,
        Op::SHIFT_LEFT_LOGICAL => a << shift?,
        Op::BITWISE_OR | Op::LOGICAL_OR => a | b,
        Op::BITWISE_XOR => a ^ b,
        Op::BITWISE_AND | Op::LOGICAL_AND => a & b,
        Op::I_EQUAL | Op::LOGICAL_EQUAL => (a == b).into(),
        Op::I_NOT_EQUAL | Op::LOGICAL_NOT_EQUAL => (a != b).into(),
        Op::U_LESS_THAN => (a < b).into(),
        Op::U_LESS_THAN_EQUAL => (a <= b).into(),
        Op::U_GREATER_THAN => (a > b).into(),
        Op::U_GREATER_THAN_EQUAL => (a >= b).into(),
        Op::S_LESS_THAN => (signed_a < signed_b).into(),
        Op::S_LESS_THAN_EQUAL => (signed_a <= signed_b).into(),
        Op::S_GREATER_THAN => (signed_a > signed_b).into(),
        Op::S_GREATER_THAN_EQUAL => (signed_a >= signed_b).into(),
        _ => return None,
    })
}
