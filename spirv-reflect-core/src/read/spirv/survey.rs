//! Finds the sections, and counts what the tables will hold so that each is allocated once.

use crate::model::{Error, ErrorKind};
use crate::spirv::{HEADER_WORDS, Op, Walk};

/// What the survey tells apart.
#[derive(Clone, Copy)]
enum Class {
    EntryPoint,
    OtherPreamble,
    Struct,
    OtherType,
    Variable,
    Function,
    Other,
}

const fn class(op: Op) -> Class {
    match op {
        Op::ENTRY_POINT => Class::EntryPoint,
        Op::TYPE_STRUCT => Class::Struct,
        _ if op.declares_value_type() => Class::OtherType,
        Op::VARIABLE => Class::Variable,
        Op::FUNCTION => Class::Function,
        _ if op.is_preamble() => Class::OtherPreamble,
        _ => Class::Other,
    }
}

static COMMON_CLASSES: [Class; 76] = tabulate!(class, Class::Other, 76);

/// How much of a module is of one class.
#[derive(Clone, Copy, Default)]
struct Sum {
    instructions: u32,
    words: u32,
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
        let (start, end) = (HEADER_WORDS as u32, words.len() as u32);
        let (mut preamble_end, mut declarations_start, mut functions_start) = (start, end, end);
        let mut sums = [Sum::default(); Class::Other as usize + 1];
        let mut walk = Walk::new(words, start, end);
        loop {
            let Some(this) = walk.next() else { break walk.finish()? };
            let op = this.op();
            let common = (op.0 as usize) < COMMON_CLASSES.len();
            let class = if common { COMMON_CLASSES[op.0 as usize] } else { class(op) };
            sums[class as usize].instructions += 1;
            sums[class as usize].words += this.words.len() as u32;
            if matches!(class, Class::EntryPoint | Class::OtherPreamble) {
                preamble_end = this.end();
            } else if this.at < declarations_start {
                declarations_start = this.at;
            }
            if matches!(class, Class::Function) && functions_start == end {
                functions_start = this.at;
                if !is_whole {
                    break;
                }
            }
        }
        let count = |class| sums[class as usize].instructions as usize;
        if count(Class::EntryPoint) != 0 && functions_start == end {
            let missing = "its first function";
            return Err(Error::new(ErrorKind::CutShort { missing }, end as usize * 4));
        }
        let struct_words = sums[Class::Struct as usize].words as usize;
        Ok(Self {
            preamble_end,
            declarations_start,
            declarations_end: if is_whole { end } else { functions_start },
            functions_start,
            is_whole,
            types: count(Class::Struct) + count(Class::OtherType),
            members: struct_words.saturating_sub(2 * count(Class::Struct)),
            variables: count(Class::Variable),
            entry_points: count(Class::EntryPoint),
        })
    }
}
