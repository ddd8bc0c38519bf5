//! Writes a module that is a changed copy of another.

#![cfg_attr(not(feature = "portable"), allow(dead_code))]

use super::{HEADER_WORDS, Id, IdMap, Instruction, Op, Walk};

const BOUND: usize = 3;

/// The parts of a module, in the order that the specification requires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Section {
    Capabilities,
    Extensions,
    /// Imports, the memory model, entry points, their modes, and the source.
    Preamble,
    Names,
    Processes,
    Annotations,
    /// Types, constants and global variables.
    Globals,
    Functions,
}

impl Section {
    /// Where an instruction belongs, if it stands outside a function or starts one.
    fn of(op: Op) -> Self {
        match op {
            Op::CAPABILITY => Self::Capabilities,
            Op::EXTENSION => Self::Extensions,
            Op::EXT_INST_IMPORT
            | Op::MEMORY_MODEL
            | Op::ENTRY_POINT
            | Op::EXECUTION_MODE
            | Op::EXECUTION_MODE_ID
            | Op::STRING
            | Op::SOURCE
            | Op::SOURCE_CONTINUED
            | Op::SOURCE_EXTENSION => Self::Preamble,
            Op::NAME | Op::MEMBER_NAME => Self::Names,
            Op::MODULE_PROCESSED => Self::Processes,
            Op::DECORATE
            | Op::DECORATE_ID
            | Op::DECORATE_STRING
            | Op::MEMBER_DECORATE
            | Op::MEMBER_DECORATE_STRING
            | Op::DECORATION_GROUP
            | Op::GROUP_DECORATE
            | Op::GROUP_MEMBER_DECORATE => Self::Annotations,
            Op::FUNCTION => Self::Functions,
            _ => Self::Globals,
        }
    }
}

/// The caller walks the old module, and keeps or replaces each instruction in turn. At any time it
/// may also add to the end of a section.
#[derive(Debug)]
pub(crate) struct Editor {
    words: Vec<u32>,
    added: [Vec<u32>; Section::Functions as usize + 1],
    forgotten: IdMap<()>,
}

/// A position in what has been written.
pub(crate) struct Mark(usize);

impl Editor {
    /// Starts with the header of `module`. Fresh ids begin at its bound or at `least_bound`.
    pub fn new(module: &[u32], least_bound: u32) -> Self {
        let mut words = Vec::with_capacity(module.len());
        words.extend_from_slice(&module[..HEADER_WORDS]);
        words[BOUND] = words[BOUND].max(least_bound);
        Self { words, added: Default::default(), forgotten: IdMap::new() }
    }

    pub fn fresh_id(&mut self) -> Id {
        let id = Id(self.words[BOUND]);
        self.words[BOUND] = id.0.saturating_add(1);
        id
    }

    /// Above every id so far.
    pub fn bound(&self) -> u32 {
        self.words[BOUND]
    }

    /// The size so far, in bytes.
    pub fn size(&self) -> usize {
        (self.words.len() + self.added.iter().map(Vec::len).sum::<usize>()) * size_of::<u32>()
    }

    pub fn keep(&mut self, instruction: Instruction<'_>) {
        self.words.extend_from_slice(instruction.words);
    }

    pub fn push(&mut self, op: Op, operands: &[u32]) {
        encode(&mut self.words, op, &[], operands);
    }

    /// Pushes an instruction that defines `id`, a value of the type `ty`.
    pub fn push_value(&mut self, op: Op, ty: Id, id: Id, operands: &[u32]) {
        encode(&mut self.words, op, &[ty.0, id.0], operands);
    }

    /// Adds an instruction to the end of the section where it belongs.
    pub fn add(&mut self, op: Op, operands: &[u32]) {
        encode(self.section_of(op), op, &[], operands);
    }

    /// The same, for one that declares the type `id`.
    pub fn add_type(&mut self, op: Op, id: Id, operands: &[u32]) {
        encode(self.section_of(op), op, &[id.0], operands);
    }

    /// The same, for one that ends in a literal string.
    pub fn add_with_text(&mut self, op: Op, operands: &[u32], text: &str) {
        encode(self.section_of(op), op, operands, &literal_string(text));
    }

    fn section_of(&mut self, op: Op) -> &mut Vec<u32> {
        const USUAL_WORDS: usize = 128;
        let added = &mut self.added[Section::of(op) as usize];
        added.reserve(USUAL_WORDS.saturating_sub(added.len()));
        added
    }

    pub fn mark(&self) -> Mark {
        Mark(self.words.len())
    }

    /// Moves the function that was pushed since `start` to the end of the module.
    pub fn move_function_to_end(&mut self, start: Mark) {
        self.added[Section::Functions as usize].extend(self.words.drain(start.0..));
    }

    /// Drops the names and decorations of an id whose definition was not kept.
    pub fn forget(&mut self, id: Id) {
        self.forgotten.insert(id.0, ());
    }

    pub fn finish(self) -> Vec<u32> {
        if self.forgotten.is_empty() && self.added.iter().all(Vec::is_empty) {
            return self.words;
        }
        let mut module = Vec::with_capacity(self.size() / size_of::<u32>());
        module.extend_from_slice(&self.words[..HEADER_WORDS]);
        let (mut closed, mut functions) = (0, self.words.len());
        for this in Walk::new(&self.words, HEADER_WORDS as u32, self.words.len() as u32) {
            let section = Section::of(this.op());
            while closed < section as usize {
                module.extend_from_slice(&self.added[closed]);
                closed += 1;
            }
            match (section, this.words) {
                (Section::Functions, _) => {
                    functions = this.at as usize;
                    break;
                }
                (Section::Names | Section::Annotations, &[_, target, ..])
                    if self.forgotten.contains(target) => {}
                _ => module.extend_from_slice(this.words),
            }
        }
        module.extend_from_slice(&self.words[functions..]);
        module.extend(self.added[closed..].iter().flatten());
        module
    }
}

fn encode(out: &mut Vec<u32>, op: Op, first: &[u32], rest: &[u32]) {
    out.push(((1 + first.len() + rest.len()) as u32) << 16 | op.0);
    // A call to copy memory takes longer than these few words do.
    first.iter().chain(rest).for_each(|&word| out.push(word));
}

/// The words of a literal string, with its terminator.
pub fn literal_string(text: &str) -> Vec<u32> {
    let mut words = vec![0; text.len() / 4 + 1];
    for (index, byte) in text.bytes().enumerate() {
        words[index / 4] |= u32::from(byte) << (index % 4 * 8);
    }
    words
}
