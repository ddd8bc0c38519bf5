//! Reads SPIR-V into the model.
//!
//! A quick survey finds the sections. Declarations are read first, so that the names and
//! decorations before them go straight into their records; function bodies come last.

mod arithmetic;
mod bodies;
mod constants;
mod declarations;
mod decorations;
mod descriptors;
mod entry_points;
mod flow;
mod header;
mod ids;
mod preamble;
mod sizes;
mod survey;

pub(crate) use header::words_from_bytes;

pub(super) use self::constants::{Lane, Outcome};

use self::constants::{Folded, OpenConstant};
use self::decorations::{ByConstant, Group};
use self::descriptors::VariableState;
use self::flow::Flow;
use self::ids::{Def, Ids};
use self::survey::Survey;
use super::{HEADER_WORDS, Id, Instruction};
use crate::{Error, ErrorKind, Module};

/// The model as it is being filled, and what is needed only until then.
pub(super) struct Reader<'w> {
    words: &'w [u32],
    module: Module,
    ids: Ids,
    /// One for each of the module's variables.
    variables: Vec<VariableState>,
    open_constants: Vec<OpenConstant>,
    folded: Vec<Folded>,
    groups: Vec<Group<'w>>,
    by_constant: Vec<ByConstant>,
    /// The constant that is decorated `WorkgroupSize`.
    workgroup_size: Option<u32>,
    flow: Flow,
}

/// Reads a module in the host's byte order, whose header has been checked.
pub(crate) fn read(words: Vec<u32>) -> Result<Module, Error> {
    let mut survey = Survey::of_sections(&words)?;
    loop {
        let mut reader = Reader::new(&words, &survey);
        let declared = reader.read_globals(&survey);
        match declared.and_then(|()| reader.read_code(&survey)) {
            Ok(()) => {
                let mut module = reader.module;
                module.words = words;
                return Ok(module);
            }
            // Something global stands among the functions, or may: look everywhere.
            Err(error) if !survey.is_whole && !matches!(error.kind(), ErrorKind::Limit { .. }) => {
                survey = Survey::of_whole(&words)?;
            }
            Err(error) => return Err(error),
        }
    }
}

impl<'w> Reader<'w> {
    fn new(words: &'w [u32], survey: &Survey) -> Self {
        let module = Module {
            version: ((words[1] >> 16) as u8, (words[1] >> 8) as u8),
            generator: words[2],
            preamble_end: survey.preamble_end,
            types: Vec::with_capacity(survey.types),
            members: Vec::with_capacity(survey.members),
            variables: Vec::with_capacity(survey.variables),
            entry_points: Vec::with_capacity(survey.entry_points),
            ..Module::default()
        };
        Self {
            words,
            module,
            ids: Ids::new(words.len().min(words[3] as usize)),
            variables: Vec::with_capacity(survey.variables),
            open_constants: Vec::new(),
            folded: Vec::new(),
            groups: Vec::new(),
            by_constant: Vec::new(),
            workgroup_size: None,
            flow: Flow::default(),
        }
    }

    /// A reader that knows everything outside the functions.
    pub(super) fn of_globals(words: &'w [u32]) -> Result<Self, Error> {
        let survey = Survey::of_whole(words)?;
        let mut reader = Self::new(words, &survey);
        reader.read_globals(&survey)?;
        Ok(reader)
    }

    /// An id above all that are declared, whatever the header says.
    pub(super) fn least_bound(&self) -> u32 {
        self.ids.len()
    }

    fn read_globals(&mut self, survey: &Survey) -> Result<(), Error> {
        self.read_declarations(survey.declarations_start, survey.declarations_end)?;
        self.read_preamble(HEADER_WORDS as u32, survey.preamble_end)?;
        self.fold_constants();
        self.apply_layout_constants();
        self.measure_types()?;
        self.describe_variables()
    }

    fn read_code(&mut self, survey: &Survey) -> Result<(), Error> {
        self.read_bodies(survey.functions_start, survey.is_whole)?;
        self.finish_entry_points()?;
        self.list_spec_constants();
        Ok(())
    }
}

/// The instruction at word `at`, which must be whole.
#[inline(always)]
fn fetch(words: &[u32], at: u32) -> Result<Instruction<'_>, Error> {
    match Instruction::at(words, at) {
        Some(instruction) => Ok(instruction),
        None => Err(broken(words, at)),
    }
}

#[cold]
fn broken(words: &[u32], at: u32) -> Error {
    let first = words[at as usize];
    let kind = match first >> 16 {
        0 => ErrorKind::EmptyInstruction,
        needed => {
            let left = words.len() as u32 - at;
            ErrorKind::CutInstruction { op: super::Op(first & 0xffff), needed, left }
        }
    };
    Error::new(kind, at as usize * 4)
}

impl Instruction<'_> {
    #[cold]
    fn fault(self, kind: ErrorKind) -> Error {
        Error::new(kind, self.offset())
    }

    #[cold]
    fn too_short(self) -> Error {
        self.fault(ErrorKind::MissingOperand { op: self.op() })
    }

    #[cold]
    fn undefined(self, id: u32, expected: &'static str) -> Error {
        self.fault(ErrorKind::Undefined { op: self.op(), id: Id(id), expected })
    }

    #[cold]
    fn past_limit(self, what: &'static str, found: u64, limit: u64) -> Error {
        self.fault(ErrorKind::Limit { what, found, limit })
    }

    /// The word at `index`, counting the opcode's.
    #[inline(always)]
    fn word(self, index: usize) -> Result<u32, Error> {
        if index < self.words.len() { Ok(self.words[index]) } else { Err(self.too_short()) }
    }
}
