//! Finds the sections, and counts what the tables will hold so that each is allocated once.

use super::fetch;
use crate::spirv::{HEADER_WORDS, Op};
use crate::{Error, ErrorKind};

/// The part of a module to which an instruction belongs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    /// Capabilities, entry points, names and decorations.
    Preamble,
    /// Types, constants and variables.
    Declarations,
    /// Code, or an instruction that may stand anywhere.
    Other,
}

pub(super) const fn section(op: Op) -> Section {
    match op {
        Op(2..=7 | 10 | 11 | 14..=17 | 71 | 72 | 74 | 75)
        | Op::MODULE_PROCESSED
        | Op::EXECUTION_MODE_ID
        | Op::DECORATE_ID
        | Op::MEMBER_DECORATE_ID_EXT
        | Op::DECORATE_STRING
        | Op::MEMBER_DECORATE_STRING => Section::Preamble,
        // A group counts as declared, because its decorations come before it.
        Op(19..=52) | Op::DECORATION_GROUP => Section::Declarations,
        _ => Section::Other,
    }
}

/// Positions are in words.
pub(super) struct Survey {
    pub preamble_end: u32,
    pub declarations_start: u32,
    pub declarations_end: u32,
    pub functions_start: u32,
    /// Whether the functions were searched for global instructions too.
    pub is_whole: bool,
    pub types: usize,
    pub members: usize,
    pub variables: usize,
    pub entry_points: usize,
}

impl Survey {
    /// Looks at what precedes the first function.
    pub fn of_sections(words: &[u32]) -> Result<Self, Error> {
        Self::new(words, false)
    }

    pub fn of_whole(words: &[u32]) -> Result<Self, Error> {
        Self::new(words, true)
    }

    fn new(words: &[u32], is_whole: bool) -> Result<Self, Error> {
        let end = words.len() as u32;
        let mut at = HEADER_WORDS as u32;
        let mut survey = Self {
            preamble_end: at,
            declarations_start: end,
            declarations_end: end,
            functions_start: end,
            is_whole,
            types: 0,
            members: 0,
            variables: 0,
            entry_points: 0,
        };
        while at < end {
            let instruction = fetch(words, at)?;
            let op = instruction.op();
            if op.0 == Op::FUNCTION.0 {
                survey.functions_start = survey.functions_start.min(at);
                if !is_whole {
                    survey.declarations_end = at;
                    break;
                }
            }
            if matches!(section(op), Section::Preamble) {
                survey.preamble_end = instruction.end();
                survey.entry_points += (op.0 == Op::ENTRY_POINT.0) as usize;
            } else {
                survey.declarations_start = survey.declarations_start.min(at);
                survey.types += (op.0 >= Op::TYPE_VOID.0 && op.0 <= Op::TYPE_POINTER.0) as usize;
                survey.variables += (op.0 == Op::VARIABLE.0) as usize;
                if op.0 == Op::TYPE_STRUCT.0 {
                    survey.members += instruction.words.len().saturating_sub(2);
                }
            }
            at = instruction.end();
        }
        if survey.entry_points != 0 && survey.functions_start == end {
            let missing = "its first function";
            return Err(Error::new(ErrorKind::CutShort { missing }, end as usize * 4));
        }
        Ok(survey)
    }
}
