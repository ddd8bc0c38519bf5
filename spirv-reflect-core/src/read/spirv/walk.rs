//! Steps through instructions, and makes the errors that point at one.

use crate::model::{Error, ErrorKind};
use crate::spirv::{Id, Instruction, Op};

/// The instructions in a range of words, up to the first broken one.
pub(super) struct Walk<'w> {
    rest: &'w [u32],
    at: u32,
}

impl<'w> Walk<'w> {
    pub fn new(words: &'w [u32], start: u32, end: u32) -> Self {
        Self { rest: words.get(start as usize..end as usize).unwrap_or_default(), at: start }
    }

    #[inline(always)]
    pub fn step(&mut self) -> Option<Instruction<'w>> {
        let [first, ..] = *self.rest else { return None };
        let len = (first >> 16) as usize;
        if len == 0 || len > self.rest.len() {
            return None;
        }
        let (words, rest) = self.rest.split_at(len);
        let at = self.at;
        (self.rest, self.at) = (rest, at + len as u32);
        Some(Instruction { words, at, wide_cases: false })
    }

    /// Once the steps have ended: whether that was at the end of the range.
    #[inline(always)]
    pub fn finish(self) -> Result<(), Error> {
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
