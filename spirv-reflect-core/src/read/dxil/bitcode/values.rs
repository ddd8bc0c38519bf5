//! Globals, functions and constants, which share one numbering with instruction results.

use super::codes::constant::*;
use super::stream::{Stream, StreamBlock};
use super::types::{LlvmType, LlvmTypeId, Types};
use crate::model::Error;

/// A position in the list of values, not yet checked against its length.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::read::dxil) struct ValueId(pub u32);

impl ValueId {
    pub(super) fn new(number: u64) -> Self {
        Self(number.try_into().unwrap_or(u32::MAX))
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub(in crate::read::dxil) enum LlvmValue {
    Global,
    Function {
        ty: LlvmTypeId,
        /// Its position among the module's bodies, unless it is only declared.
        body: Option<u32>,
        /// Whether it is one of the `dx.op` functions, whose first argument is an opcode.
        is_operation: bool,
    },
    /// Zero, of any type.
    Null,
    /// Without sign: the bits above the type's width are clear.
    Integer(u64),
    Aggregate(Box<[ValueId]>),
    /// A constant cast of this value, or a constant address inside it.
    Derived(ValueId),
    /// Another constant, an argument or the result of an instruction.
    Other,
}

impl LlvmValue {
    pub fn integer(&self) -> Option<u64> {
        match *self {
            Self::Null => Some(0),
            Self::Integer(value) => Some(value),
            _ => None,
        }
    }
}

/// Undoes the encoding that keeps the sign in the lowest bit.
pub(super) fn unrotate(operand: u64) -> u64 {
    match operand {
        1 => 1 << 63,
        _ if operand & 1 == 0 => operand >> 1,
        _ => (operand >> 1).wrapping_neg(),
    }
}

/// Appends the values of a constants block.
pub(super) fn read_constants(
    stream: &Stream<'_>,
    block: StreamBlock,
    types: &Types,
    values: &mut Vec<LlvmValue>,
) -> Result<(), Error> {
    let mut cursor = stream.enter(block);
    let mut width = 32;
    values.reserve(block.expected_records());
    while let Some(code) = cursor.next_record(stream)? {
        values.push(match (code, cursor.operands()) {
            (SET_TYPE, &[ty]) => {
                let ty = types.id(ty).ok_or_else(|| cursor.malformed("the type of a constant"))?;
                width = if let LlvmType::Integer(bits @ 1..=64) = types[ty] { bits } else { 64 };
                continue;
            }
            (NULL, _) => LlvmValue::Null,
            (INTEGER, &[value]) => LlvmValue::Integer(unrotate(value) & u64::MAX >> (64 - width)),
            (AGGREGATE, members) => {
                LlvmValue::Aggregate(members.iter().map(|&id| ValueId::new(id)).collect())
            }
            (CAST, &[_, _, source]) => LlvmValue::Derived(ValueId::new(source)),
            // Pairs of type and value, after the pointee's type if the count is odd.
            (ADDRESS | IN_BOUNDS_ADDRESS, operands @ [_, _, ..]) => {
                LlvmValue::Derived(ValueId::new(operands[1 + operands.len() % 2]))
            }
            (SET_TYPE | INTEGER | CAST | ADDRESS | IN_BOUNDS_ADDRESS, _) => {
                return Err(cursor.malformed("a constant"));
            }
            _ => LlvmValue::Other,
        });
    }
    Ok(())
}
