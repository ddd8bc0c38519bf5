//! Instructions, for tools that need more than the model.

use std::borrow::Cow;
use std::fmt;

use super::forms::OperandForm::{self, ResultType};
use super::{Enumerant, HEADER_WORDS, IdMap, Op, Operands, Walk};

/// Names the result of an instruction within one module. It displays as `%7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(pub u32);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%{}", self.0)
    }
}

/// One instruction. It displays as a line of assembly with numeric ids.
#[derive(Clone, Copy, Debug)]
pub struct Instruction<'m> {
    /// Never empty.
    pub(crate) words: &'m [u32],
    /// The index of its first word in the module.
    pub(crate) at: u32,
    /// Whether this is an `OpSwitch` on a 64-bit integer, whose cases take two words.
    pub(crate) wide_cases: bool,
}

impl<'m> Instruction<'m> {
    /// The instruction that starts at word `at`, if a whole one does.
    #[inline(always)]
    pub(crate) fn at(module: &'m [u32], at: u32) -> Option<Self> {
        let start = at as usize;
        if start >= module.len() {
            return None;
        }
        let len = (module[start] >> 16) as usize;
        if len == 0 || start + len > module.len() {
            return None;
        }
        Some(Self { words: &module[start..start + len], at, wide_cases: false })
    }

    /// Where the next instruction starts.
    #[inline(always)]
    pub(crate) fn end(self) -> u32 {
        self.at + self.words.len() as u32
    }

    /// The opcode.
    #[inline(always)]
    pub fn op(self) -> Op {
        Op(self.words[0] & 0xffff)
    }

    /// Where it starts in the file, in bytes.
    pub fn offset(self) -> usize {
        self.at as usize * 4
    }

    /// All its words, the first of which holds the length and the opcode.
    pub fn words(self) -> &'m [u32] {
        self.words
    }

    /// The type of its result. `None` too if the opcode is unknown.
    pub fn result_type(self) -> Option<Id> {
        match (self.grammar()?, self.words) {
            ([ResultType, ..], &[_, id, ..]) => Some(Id(id)),
            _ => None,
        }
    }

    /// The id that it defines. `None` too if the opcode is unknown.
    pub fn result_id(self) -> Option<Id> {
        self.words.get(self.op().result_word()?).copied().map(Id)
    }

    /// Its operands, the result and its type among them.
    pub fn operands(self) -> Operands<'m> {
        Operands::new(self)
    }

    pub(super) fn grammar(self) -> Option<&'static [OperandForm]> {
        Enumerant { kind: Op::KIND, value: self.op().0 }.operands()
    }
}

impl fmt::Display for Instruction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(id) = self.result_id() {
            write!(f, "{id} = ")?;
        }
        write!(f, "{}", self.op())?;
        for operand in self.operands() {
            if !matches!(operand, super::Operand::Result(_)) {
                write!(f, " {operand}")?;
            }
        }
        Ok(())
    }
}

/// The instructions of a module, in order.
#[derive(Clone, Debug)]
pub struct Instructions<'m> {
    walk: Walk<'m>,
    /// The 64-bit integer types and their values, without which `OpSwitch` cannot be decoded.
    wide: IdMap<()>,
}

impl<'m> Instructions<'m> {
    /// Walks a whole module in the host's byte order, up to the first broken instruction.
    pub fn new(module: &'m [u32]) -> Self {
        Self {
            walk: Walk::new(module, HEADER_WORDS as u32, module.len() as u32),
            wide: IdMap::new(),
        }
    }

    /// Notes the result if it is wide, and tells whether this is a switch on a wide value.
    fn follow_width(&mut self, instruction: Instruction<'_>) -> bool {
        let id = match (instruction.op(), instruction.words) {
            (Op::TYPE_INT, &[_, id, 64, ..]) => id,
            (Op::SWITCH, &[_, selector, ..]) => return self.wide.contains(selector),
            (_, &[_, ty, id, ..])
                if self.wide.contains(ty) && instruction.result_type().is_some() =>
            {
                id
            }
            _ => return false,
        };
        self.wide.insert(id, ());
        false
    }
}

impl<'m> Iterator for Instructions<'m> {
    type Item = Instruction<'m>;

    #[inline]
    fn next(&mut self) -> Option<Instruction<'m>> {
        let instruction = self.walk.next()?;
        let may_be_wide = instruction.op() == Op::TYPE_INT || !self.wide.is_empty();
        let wide_cases = may_be_wide && self.follow_width(instruction);
        Some(Instruction { wide_cases, ..instruction })
    }
}

/// The bits of a literal number, whose low word comes first.
pub(crate) fn literal_bits(words: &[u32]) -> u64 {
    words.iter().rfold(0, |high, &word| high << 32 | u64::from(word))
}

/// The literal string at the start of `words`, and the words after it. Bytes that are not UTF-8
/// are replaced, and a string without a terminator takes all the words.
pub(crate) fn split_string(words: &[u32]) -> (Cow<'_, str>, &[u32]) {
    let rest = after_string(words);
    let string = &words[..words.len() - rest.len()];
    let text = if cfg!(target_endian = "little") {
        until_nul(bytemuck::cast_slice(string))
    } else {
        let bytes: Vec<u8> = string.iter().flat_map(|word| word.to_le_bytes()).collect();
        Cow::Owned(until_nul(&bytes).into_owned())
    };
    (text, rest)
}

/// The words after the literal string at the start of `words`.
pub(crate) fn after_string(mut words: &[u32]) -> &[u32] {
    while let [word, rest @ ..] = words {
        words = rest;
        if word.to_le_bytes().contains(&0) {
            break;
        }
    }
    words
}

fn until_nul(bytes: &[u8]) -> Cow<'_, str> {
    let len = bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len());
    String::from_utf8_lossy(&bytes[..len])
}
