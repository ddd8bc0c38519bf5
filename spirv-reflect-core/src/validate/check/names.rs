//! Shows ids and instructions with friendly names, as a disassembler would.

use std::fmt::Write;

use super::Checker;
use crate::spirv::instruction::split_string;
use crate::spirv::{Instruction, Op, Operand, StorageClass};
use crate::vocabulary::Inert;

/// Past these, a name or an instruction ends in an ellipsis.
const NAME_CHARS: usize = 64;
const OPERANDS: usize = 24;

/// How far a type's name goes into the types that it is made of.
const NAME_DEPTH: u32 = 3;

/// A literal string, shortened and made inert.
pub(super) fn shortened(words: &[u32]) -> String {
    shorten(&split_string(&words[..words.len().min(NAME_CHARS + 1)]).0)
}

pub(super) fn shorten(text: &str) -> String {
    match text.char_indices().nth(NAME_CHARS) {
        Some((end, _)) => format!("{}...", Inert(&text[..end])),
        None => Inert(text).to_string(),
    }
}

impl Checker<'_> {
    /// An id, as in `%Light`, `%v3float` or `%12`.
    pub(super) fn name(&self, id: u32) -> String {
        format!("%{}", self.bare_name(id, NAME_DEPTH))
    }

    fn bare_name(&self, id: u32, depth: u32) -> String {
        if let Some(name) =
            self.annotations.name(id, None).map(shortened).filter(|name| !name.is_empty())
        {
            return name;
        }
        let definition = self.definitions.get(id).filter(|_| depth > 0);
        let inner = |id| self.bare_name(id, depth - 1);
        match definition.map(|it| (it.op(), it.words)) {
            Some((Op::TYPE_VOID, _)) => "void".into(),
            Some((Op::TYPE_BOOL, _)) => "bool".into(),
            Some((Op::TYPE_FLOAT, &[_, _, 32])) => "float".into(),
            Some((Op::TYPE_FLOAT, &[_, _, width])) => format!("float{width}"),
            Some((Op::TYPE_INT, &[_, _, width, signed])) => {
                let name = if signed == 0 { "uint" } else { "int" };
                if width == 32 { name.into() } else { format!("{name}{width}") }
            }
            Some((Op::TYPE_VECTOR, &[_, _, scalar, len])) => format!("v{len}{}", inner(scalar)),
            Some((Op::TYPE_MATRIX, &[_, _, column, len])) => format!("mat{len}{}", inner(column)),
            Some((Op::TYPE_ARRAY, &[_, _, element, len])) => {
                format!("_arr_{}_{}", inner(element), inner(len))
            }
            Some((Op::TYPE_RUNTIME_ARRAY, &[_, _, element])) => {
                format!("_runtimearr_{}", inner(element))
            }
            Some((Op::TYPE_POINTER, &[_, _, class, pointee])) => {
                format!("_ptr_{}_{}", StorageClass(class), inner(pointee))
            }
            Some((Op::TYPE_STRUCT, _)) => format!("_struct_{id}"),
            Some((Op::CONSTANT, &[_, ty, _, value]))
                if self.definitions.op(ty) == Some(Op::TYPE_INT) =>
            {
                format!("{}_{value}", inner(ty))
            }
            _ => id.to_string(),
        }
    }

    /// A member, as in "member 2 (`color`)".
    pub(super) fn member_name(&self, id: u32, member: u32) -> String {
        match self.annotations.name(id, Some(member)).map(shortened) {
            Some(name) if !name.is_empty() => format!("member {member} (`{name}`)"),
            _ => format!("member {member}"),
        }
    }

    pub(super) fn assembly(&self, instruction: Instruction<'_>) -> String {
        let mut text = instruction.op().to_string();
        for (index, operand) in instruction.operands().enumerate() {
            if index == OPERANDS {
                text += " ...";
                break;
            }
            match operand {
                Operand::Result(id) => text = format!("{} = {text}", self.name(id.0)),
                Operand::ResultType(id) | Operand::Id(id) => {
                    _ = write!(text, " {}", self.name(id.0))
                }
                Operand::String(string) => _ = write!(text, " \"{}\"", shorten(&string)),
                Operand::Number([_, _, _, ..]) => text += " ...",
                other => _ = write!(text, " {other}"),
            }
        }
        text
    }
}
