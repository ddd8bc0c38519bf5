//! Reads SPIR-V into the model.
//!
//! A quick survey finds the sections. Declarations are read first, so that the names and
//! decorations before them go straight into their records; function bodies come last.
//!
//! A call costs as much as reading most instructions, so in the loops the common work is forced
//! inline, and what is rare is kept out of line.

/// An array of what the `const fn` gives for each of the first opcodes.
macro_rules! tabulate {
    ($function:ident, $blank:expr, $len:literal) => {{
        let (mut table, mut opcode) = ([$blank; $len], 0);
        while opcode < $len {
            table[opcode] = $function(Op(opcode as u32));
            opcode += 1;
        }
        table
    }};
}

mod actions;
mod arithmetic;
mod bodies;
mod constants;
mod declarations;
mod decorations;
mod descriptors;
mod entry_points;
mod flow;
mod handles;
mod header;
mod ids;
mod modes;
mod preamble;
mod sizes;
mod survey;
mod walk;

pub(crate) use header::words_from_bytes;

pub(crate) use self::constants::{Lane, Outcome};

use self::constants::{Folded, OpenConstant};
use self::decorations::{ByConstant, DecorationGroup};
use self::descriptors::VariableState;
use self::flow::Flow;
use self::ids::{Def, Ids};
use self::survey::Survey;
use crate::model::{Error, ErrorKind, Module};
use crate::spirv::{HEADER_WORDS, Instruction};

/// The model as it is being filled, and what is needed only until then.
pub(crate) struct Reader<'w> {
    words: &'w [u32],
    module: Module,
    ids: Ids,
    /// One for each of the module's variables.
    variables: Vec<VariableState>,
    open_constants: Vec<OpenConstant>,
    folded: Vec<Folded>,
    groups: Vec<DecorationGroup<'w>>,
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
        match reader.read_all(&survey) {
            Ok(true) => {
                let mut module = reader.module;
                module.words = words;
                return Ok(module);
            }
            Err(error) if survey.is_whole || matches!(error.kind(), ErrorKind::Limit { .. }) => {
                return Err(error);
            }
            // A declaration among the functions would explain the error too, so look everywhere.
            _ => survey = Survey::of_whole(&words)?,
        }
    }
}

impl<'w> Reader<'w> {
    #[inline(always)]
    fn new(words: &'w [u32], survey: &Survey) -> Self {
        let module = Module {
            version: ((words[1] >> 16) as u8, (words[1] >> 8) as u8),
            generator: words[2],
            preamble_end: survey.preamble_end,
            functions_start: survey.functions_start,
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
    pub(crate) fn of_globals(words: &'w [u32]) -> Result<Self, Error> {
        let survey = Survey::of_whole(words)?;
        let mut reader = Self::new(words, &survey);
        reader.read_globals(&survey)?;
        Ok(reader)
    }

    /// An id above all that are declared, whatever the header says.
    pub(crate) fn least_bound(&self) -> u32 {
        self.ids.len()
    }

    /// The instruction at a position that has been read before.
    fn instruction(&self, at: u32) -> Instruction<'w> {
        Instruction::at(self.words, at).expect("the reader has been here")
    }

    /// False if a global instruction stands among the functions, where the survey did not look.
    fn read_all(&mut self, survey: &Survey) -> Result<bool, Error> {
        self.read_globals(survey)?;
        if !self.read_bodies(survey.functions_start, survey.is_whole)? {
            return Ok(false);
        }
        self.finish_entry_points()?;
        self.list_spec_constants();
        Ok(true)
    }

    fn read_globals(&mut self, survey: &Survey) -> Result<(), Error> {
        self.read_declarations(survey.declarations_start, survey.declarations_end)?;
        self.read_preamble(HEADER_WORDS as u32, survey.preamble_end)?;
        self.fold_constants();
        self.apply_layout_constants();
        self.measure_types()?;
        self.describe_variables()
    }
}
