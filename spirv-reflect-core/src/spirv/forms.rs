//! The types of the generated grammar.

/// One of SPIR-V's enumerations, such as `Dim` or `MemoryAccess`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind(pub(super) u8);

/// What the grammar says of a [`Kind`].
pub(super) struct Enumeration {
    pub name: &'static str,
    pub is_mask: bool,
    /// Each value, in ascending order, with its name and the operands that follow it.
    pub values: &'static [(u32, &'static str, &'static [OperandForm])],
}

/// How an operand is encoded.
#[derive(Clone, Copy, Debug)]
pub(super) enum OperandForm {
    ResultType,
    ResultId,
    Id,
    Literal,
    Text,
    /// A constant's value, which takes the rest of the instruction.
    Number,
    /// The opcode of an `OpSpecConstantOp`.
    Opcode,
    /// A case of an `OpSwitch` and its label.
    Case,
    IdAndLiteral,
    Enumerant(Kind),
    /// Any number of these, up to the instruction's end.
    Many(&'static Self),
}
