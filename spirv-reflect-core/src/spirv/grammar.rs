//! Looks up names and operands in the generated tables.

use std::fmt;

use super::Op;
use super::forms::{Kind, OperandForm};
use super::generated::tables::KINDS;

/// A value, its name and the operands that follow it.
type Row = (u32, &'static str, &'static [OperandForm]);

/// Above the opcodes of the core specification, which nearly all instructions have.
const COMMON: usize = 512;

/// By opcode.
static COMMON_OPS: [Option<&Row>; COMMON] = {
    let (mut table, mut rows) = ([None; COMMON], KINDS[Op::KIND.0 as usize].values);
    while let [row, rest @ ..] = rows
        && (row.0 as usize) < table.len()
    {
        (table[row.0 as usize], rows) = (Some(row), rest);
    }
    table
};

/// By opcode, the [`result_word`] of each of those.
static COMMON_RESULTS: [u8; COMMON] = {
    let (mut table, mut op) = ([0; COMMON], 0);
    while op < table.len() {
        if let Some((.., operands)) = COMMON_OPS[op] {
            table[op] = result_word(operands);
        }
        op += 1;
    }
    table
};

/// Which word of an instruction holds the id that it defines, or 0.
const fn result_word(operands: &[OperandForm]) -> u8 {
    match operands {
        [OperandForm::ResultId, ..] => 1,
        [_, OperandForm::ResultId, ..] => 2,
        _ => 0,
    }
}

impl Op {
    /// Which word of the instruction holds the id that it defines, if any does.
    pub(super) fn result_word(self) -> Option<usize> {
        let word = match COMMON_RESULTS.get(self.0 as usize) {
            Some(&word) => word,
            None => result_word(Enumerant { kind: Self::KIND, value: self.0 }.operands()?),
        };
        (word != 0).then_some(word.into())
    }
}

impl Kind {
    /// Its name in the specification.
    pub fn name(self) -> &'static str {
        KINDS[usize::from(self.0)].name
    }

    /// Whether its values are sets of bits.
    pub fn is_mask(self) -> bool {
        KINDS[usize::from(self.0)].is_mask
    }
}

/// A value of any enumeration. It displays by name, and a mask as `Bias|Offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enumerant {
    /// The enumeration.
    pub kind: Kind,
    /// The value.
    pub value: u32,
}

impl Enumerant {
    /// Its name in the specification. `None` for a newer value, and for a mask of several bits.
    pub fn name(self) -> Option<&'static str> {
        self.row().map(|&(_, name, _)| name)
    }

    /// The forms of the operands that follow it, if it is known.
    pub(super) fn operands(self) -> Option<&'static [OperandForm]> {
        self.row().map(|&(.., operands)| operands)
    }

    fn row(self) -> Option<&'static Row> {
        match COMMON_OPS.get(self.value as usize) {
            Some(&row) if self.kind == Op::KIND => row,
            _ => self.search(),
        }
    }

    fn search(self) -> Option<&'static Row> {
        let values = KINDS[usize::from(self.kind.0)].values;
        Some(&values[values.binary_search_by_key(&self.value, |row| row.0).ok()?])
    }
}

impl fmt::Display for Enumerant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, value } = *self;
        let higher_bits = value & value.wrapping_sub(1);
        match self.name() {
            Some(name) => f.pad(name),
            None if kind.is_mask() && higher_bits != 0 => {
                let lowest = Self { kind, value: value ^ higher_bits };
                write!(f, "{lowest}|{}", Self { kind, value: higher_bits })
            }
            None => write!(f, "{}({value})", kind.name()),
        }
    }
}
