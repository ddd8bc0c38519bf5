//! Makes the errors that point at an instruction.

use crate::model::{Error, ErrorKind};
use crate::spirv::{Id, Instruction, Op, Walk};

impl Walk<'_> {
    /// Once the steps have ended: whether that was at the end of the range.
    #[inline(always)]
    pub(super) fn finish(self) -> Result<(), Error> {
        let [first, ..] = *self.rest else { return Ok(()) };
        let (op, left) = (Op(first & 0xffff), self.rest.len() as u32);
        let kind = match first >> 16 {
            0 => ErrorKind::EmptyInstruction,
            needed => ErrorKind::CutInstruction { op, needed, left },
        };
        Err(Error::new(kind, self.at as usize * 4))
    }
}

// These are inlined so that the loops need not keep the instruction in memory for them.
impl Instruction<'_> {
    #[inline(always)]
    pub(super) fn fault(self, kind: ErrorKind) -> Error {
        Error::new(kind, self.at as usize * 4)
    }

    #[inline(always)]
    pub(super) fn too_short(self) -> Error {
        missing_operand(self.op(), self.at)
    }

    #[inline(always)]
    pub(super) fn undefined(self, id: u32, expected: &'static str) -> Error {
        self.fault(ErrorKind::Undefined { op: self.op(), id: Id(id), expected })
    }

    #[inline(always)]
    pub(super) fn past_limit(self, what: &'static str, found: u64, limit: u64) -> Error {
        self.fault(ErrorKind::Limit { what, found, limit })
    }

    /// The word at `index`, counting the opcode's.
    #[inline(always)]
    pub(super) fn word(self, index: usize) -> Result<u32, Error> {
        if index < self.words.len() { Ok(self.words[index]) } else { Err(self.too_short()) }
    }
}

#[cold]
#[inline(never)]
fn missing_operand(op: Op, at: u32) -> Error {
    Error::new(ErrorKind::MissingOperand { op }, at as usize * 4)
}
