//! The table of what each id stands for.

use std::hint::select_unpredictable;

use crate::model::{Error, ErrorKind, TypeId};
use crate::spirv::{Id, Instruction};
use crate::vocabulary::limits;

/// What an id stands for. Positions are in words.
#[derive(Clone, Copy)]
pub(super) enum Def {
    Nothing,
    /// The first operand of an instruction that the reader skips, which may have declared a type.
    Skipped {
        at: u32,
    },
    /// `is_handle` tells that its values can lead to a variable: pointers, images and samplers.
    Type {
        ty: TypeId,
        depth: u8,
        is_handle: bool,
    },
    /// A constant that its instruction spells out.
    Constant {
        at: u32,
    },
    /// In `Reader::open_constants`.
    Open {
        index: u32,
    },
    /// In `Reader::folded`.
    Folded {
        index: u32,
    },
    /// In `Reader::groups`.
    Group {
        index: u32,
    },
    /// A variable, or a pointer or handle that comes from it. `levels` is the number of array
    /// indices that an access chain needs before it reaches the block.
    Variable {
        index: u32,
        levels: u8,
        part: Touched,
    },
    /// A pointer or handle that may come from several places; in `Flow::nodes`. It `is_local`
    /// if it is a function's variable that holds handles.
    Node {
        index: u32,
        is_local: bool,
    },
    /// In `Flow::functions`.
    Function {
        index: u32,
    },
    /// A set of extended instructions that do not affect what the shader does.
    DebugSet,
    /// The set `GLSL.std.450`.
    GlslSet,
}

/// The top-level member of a block that a pointer leads into.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Touched(pub u16);

impl Touched {
    /// No member, as when only the variable is named.
    pub const NONE: Self = Self(u16::MAX - 2);
    /// Any member.
    pub const ANY: Self = Self(u16::MAX - 1);
    /// All members, until an access chain picks one.
    pub const WHOLE: Self = Self(u16::MAX);
}

pub(super) struct Ids(Vec<Def>);

impl Ids {
    /// The table grows past `expected` on demand, so a false id bound costs nothing.
    pub fn new(expected: usize) -> Self {
        Self(vec![Def::Nothing; expected.max(1)])
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> Def {
        let table: &[Def] = &self.0;
        if (id as usize) < table.len() { table[id as usize] } else { Def::Nothing }
    }

    /// Whether an id is a handle or a handle's type. To spare a branch, an id past the table gets
    /// the answer for id 0.
    #[inline(always)]
    pub fn may_be_handle(&self, id: u32) -> bool {
        let table: &[Def] = &self.0;
        let def = &table[select_unpredictable((id as usize) < table.len(), id as usize, 0)];
        matches!(def, Def::Variable { .. } | Def::Node { .. })
            | matches!(def, Def::Type { is_handle: true, .. })
    }

    pub fn len(&self) -> u32 {
        self.0.len() as u32
    }

    /// Changes what a defined id stands for.
    pub fn replace(&mut self, id: u32, def: Def) {
        self.0[id as usize] = def;
    }

    #[inline(always)]
    pub fn define(&mut self, id: u32, def: Def, by: Instruction<'_>) -> Result<(), Error> {
        if id as usize >= self.0.len() {
            if id >= limits::ID_BOUND {
                return Err(by.past_limit(
                    "the id bound",
                    u64::from(id) + 1,
                    limits::ID_BOUND.into(),
                ));
            }
            self.grow(id);
        }
        match &mut self.0[id as usize] {
            free @ (Def::Nothing | Def::Skipped { .. }) => *free = def,
            _ => return Err(by.fault(ErrorKind::Redefined { id: Id(id) })),
        }
        Ok(())
    }

    /// Notes the first operand of a skipped instruction, unless that cannot be a new id.
    pub fn note_skipped(&mut self, id: u32, by: Instruction<'_>, bound: u32) -> Result<(), Error> {
        match self.get(id) {
            Def::Nothing if id < bound => self.define(id, Def::Skipped { at: by.at }, by),
            _ => Ok(()),
        }
    }

    #[cold]
    fn grow(&mut self, id: u32) {
        self.0.resize(id as usize + 1, Def::Nothing);
    }
}
