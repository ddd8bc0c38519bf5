//! Looks up names and operands in the generated tables.

use std::fmt;

use super::generated::tables::{
    KIND_NAMES, KIND_STARTS, MASK_KINDS, NAME_STARTS, NAMES, OPERAND_STARTS, OPERANDS, VALUES,
};

/// One of SPIR-V's enumerations, such as `Dim` or `MemoryAccess`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind(pub(super) u8);

impl Kind {
    /// Its name in the specification.
    pub fn name(self) -> &'static str {
        KIND_NAMES.split(',').nth(self.0 as usize).unwrap_or_default()
    }

    /// Whether its values are sets of bits.
    pub fn is_mask(self) -> bool {
        MASK_KINDS >> self.0 & 1 != 0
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
        self.row().map(|row| &NAMES[span(&NAME_STARTS, row)])
    }

    /// The codes of the operands that follow it, if it is known.
    pub(super) fn operands(self) -> Option<&'static [u8]> {
        self.row().map(|row| &OPERANDS[span(&OPERAND_STARTS, row)])
    }

    fn row(self) -> Option<usize> {
        let rows = span(&KIND_STARTS, self.kind.0 as usize);
        VALUES[rows.clone()].binary_search(&self.value).ok().map(|index| rows.start + index)
    }
}

fn span(starts: &[u16], index: usize) -> std::ops::Range<usize> {
    starts[index] as usize..starts[index + 1] as usize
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
