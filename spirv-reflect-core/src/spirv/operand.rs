//! Decodes the operands of an instruction by the grammar.

use std::borrow::Cow;
use std::fmt;

use super::forms::OperandForm as Form;
use super::instruction::split_string;
use super::{Enumerant, Id, Instruction, Op};

/// One operand of an [`Instruction`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operand<'m> {
    /// The type of the result.
    ResultType(Id),
    /// The id that the instruction defines.
    Result(Id),
    /// An id that it refers to.
    Id(Id),
    /// A literal of one word.
    Literal(u32),
    /// A constant's value or a switch's case, low word first. Its type tells how to read it.
    Number(&'m [u32]),
    /// A literal string.
    String(Cow<'m, str>),
    /// A value of an enumeration, or the opcode of an `OpSpecConstantOp`. Its parameters follow.
    Enumerant(Enumerant),
    /// A word that the grammar does not explain, as after an unknown opcode or enumerant.
    Unknown(u32),
}

impl fmt::Display for Operand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ResultType(id) | Self::Result(id) | Self::Id(id) => write!(f, "{id}"),
            Self::Literal(word) | Self::Number([word]) => write!(f, "{word}"),
            Self::Number(words) => {
                f.write_str("0x")?;
                words.iter().rev().try_for_each(|word| write!(f, "{word:08x}"))
            }
            Self::String(text) => write!(f, "{text:?}"),
            Self::Enumerant(enumerant) => write!(f, "{enumerant}"),
            Self::Unknown(word) => write!(f, "!{word}"),
        }
    }
}

/// The operands of an [`Instruction`], in order.
#[derive(Clone, Debug)]
pub struct Operands<'m> {
    words: &'m [u32],
    wide_cases: bool,
    /// What the instruction has yet to give.
    expected: &'static [Form],
    /// What the last enumerant or pair has yet to give, which comes first.
    parameters: &'static [Form],
    /// The bits of the last mask whose parameters are yet to come.
    mask: Enumerant,
}

impl<'m> Operands<'m> {
    pub(super) fn new(instruction: Instruction<'m>) -> Self {
        Self {
            words: &instruction.words[1..],
            wide_cases: instruction.wide_cases,
            expected: instruction.grammar().unwrap_or_default(),
            parameters: &[],
            mask: Enumerant { kind: Op::KIND, value: 0 },
        }
    }

    fn next_form(&mut self) -> Option<Form> {
        while self.parameters.is_empty() && self.mask.value != 0 {
            let bit = 1 << self.mask.value.trailing_zeros();
            self.mask.value ^= bit;
            self.expect_parameters(Enumerant { value: bit, ..self.mask });
        }
        let forms = match self.parameters {
            [] => &mut self.expected,
            _ => &mut self.parameters,
        };
        match forms.split_first()? {
            (&Form::Many(&form), _) => Some(form),
            (&form, rest) => {
                *forms = rest;
                Some(form)
            }
        }
    }

    fn expect_parameters(&mut self, enumerant: Enumerant) {
        match enumerant.operands() {
            Some([]) => {}
            Some(parameters) => self.parameters = parameters,
            // It may have any number of parameters, so nothing after it can be placed.
            None => (self.expected, self.parameters, self.mask.value) = (&[], &[], 0),
        }
    }
}

impl<'m> Iterator for Operands<'m> {
    type Item = Operand<'m>;

    fn next(&mut self) -> Option<Operand<'m>> {
        let words = self.words;
        let (&word, rest) = words.split_first()?;
        self.words = rest;
        Some(match self.next_form() {
            None | Some(Form::Many(_)) => Operand::Unknown(word),
            Some(Form::ResultType) => Operand::ResultType(Id(word)),
            Some(Form::ResultId) => Operand::Result(Id(word)),
            Some(Form::Id) => Operand::Id(Id(word)),
            Some(Form::Literal) => Operand::Literal(word),
            Some(Form::IdAndLiteral) => {
                self.parameters = &[Form::Literal];
                Operand::Id(Id(word))
            }
            Some(Form::Text) => {
                let text;
                (text, self.words) = split_string(words);
                Operand::String(text)
            }
            Some(Form::Number) => {
                self.words = &[];
                Operand::Number(words)
            }
            Some(Form::Case) => {
                let case;
                (case, self.words) = words.split_at(words.len().min(1 + self.wide_cases as usize));
                self.parameters = &[Form::Id];
                Operand::Number(case)
            }
            Some(Form::Opcode) => {
                let opcode = Enumerant { kind: Op::KIND, value: word };
                self.expected = match opcode.operands() {
                    Some([Form::ResultType, Form::ResultId, operands @ ..]) => operands,
                    _ => &[],
                };
                Operand::Enumerant(opcode)
            }
            Some(Form::Enumerant(kind)) => {
                let enumerant = Enumerant { kind, value: word };
                if enumerant.kind.is_mask() {
                    self.mask = enumerant;
                } else {
                    self.expect_parameters(enumerant);
                }
                Operand::Enumerant(enumerant)
            }
        })
    }
}
