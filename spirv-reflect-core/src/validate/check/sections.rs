//! The header, and the order of instructions.

use std::sync::LazyLock;

use super::{Checker, Rule};
use crate::spirv::Op;

/// The parts of a module, in SPIR-V's "Logical Layout of a Module".
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    EntryPoints,
    ExecutionModes,
    Sources,
    Names,
    Processes,
    Decorations,
    Declarations,
    Functions,
}

const SECTION_NAMES: [&str; 12] = [
    "the capabilities",
    "the extensions",
    "the imported instruction sets",
    "the memory model",
    "the entry points",
    "the execution modes",
    "the source strings",
    "the names",
    "the processing notes",
    "the decorations",
    "the types, constants and global variables",
    "the functions",
];

impl Section {
    /// The section of an instruction that belongs in only one, and in no function.
    pub(super) fn of(op: Op) -> Option<Self> {
        static COMMON: LazyLock<[Option<Section>; 512]> =
            LazyLock::new(|| std::array::from_fn(|op| Section::find(Op(op as u32))));
        COMMON.get(op.0 as usize).copied().unwrap_or_else(|| Self::find(op))
    }

    fn find(op: Op) -> Option<Self> {
        Some(match op {
            Op::CAPABILITY => Self::Capabilities,
            Op::EXTENSION => Self::Extensions,
            Op::EXT_INST_IMPORT => Self::Imports,
            Op::MEMORY_MODEL => Self::MemoryModel,
            Op::ENTRY_POINT => Self::EntryPoints,
            Op::EXECUTION_MODE | Op::EXECUTION_MODE_ID => Self::ExecutionModes,
            Op::STRING | Op::SOURCE | Op::SOURCE_CONTINUED | Op::SOURCE_EXTENSION => Self::Sources,
            Op::NAME | Op::MEMBER_NAME => Self::Names,
            Op::MODULE_PROCESSED => Self::Processes,
            Op::DECORATE
            | Op::MEMBER_DECORATE
            | Op::DECORATION_GROUP
            | Op::GROUP_DECORATE
            | Op::GROUP_MEMBER_DECORATE
            | Op::DECORATE_ID
            | Op::MEMBER_DECORATE_ID_EXT
            | Op::DECORATE_STRING
            | Op::MEMBER_DECORATE_STRING => Self::Decorations,
            _ => {
                let name = op.name()?;
                let prefixes = ["OpType", "OpConstant", "OpSpecConstant"];
                prefixes.iter().any(|it| name.starts_with(it)).then_some(Self::Declarations)?
            }
        })
    }
}

/// Opcodes from here on come from extensions, some of which add sections or kinds of function.
const FIRST_EXTENSION_OPCODE: u32 = 4096;

impl Checker<'_> {
    pub(super) fn header(&self) {
        let word = self.module.words[1];
        if !matches!(word.to_be_bytes(), [0, 1, 0..=6, 0]) {
            let message = format!("the version word {word:#010x} is not that of SPIR-V 1.0 to 1.6");
            self.report_at(Rule::Version, 4, message);
        }
    }

    /// Gives the word after the last instruction that has a [`Section::of`].
    pub(super) fn section_order(&self) -> u32 {
        let mut globals_end = 0;
        let mut current = Section::Capabilities;
        let mut in_function = false;
        let mut has_memory_model = false;
        for instruction in self.module.instructions() {
            let op = instruction.op();
            let misplaced =
                |how: &str| self.report(Rule::SectionOrder, instruction, format!("{op} {how}"));
            if op == Op::MEMORY_MODEL && std::mem::replace(&mut has_memory_model, true) {
                self.report(Rule::MemoryModel, instruction, "a second memory model".into());
            }
            let section = match (op, Section::of(op)) {
                (_, Some(section)) => {
                    globals_end = instruction.end();
                    section
                }
                (Op::FUNCTION | Op::GRAPH_ARM, _) => {
                    if std::mem::replace(&mut in_function, true) {
                        misplaced("comes before the OpFunctionEnd of the function above");
                    }
                    Section::Functions
                }
                (Op::FUNCTION_END | Op::GRAPH_END_ARM, _) => {
                    if !std::mem::take(&mut in_function) {
                        misplaced("ends no function");
                    }
                    continue;
                }
                _ if in_function => continue,
                (Op::VARIABLE | Op::UNTYPED_VARIABLE_KHR | Op::UNDEF, _) => Section::Declarations,
                (Op::LINE | Op::NO_LINE | Op::EXT_INST, _) if current == Section::Functions => {
                    continue;
                }
                (Op::LINE | Op::NO_LINE | Op::EXT_INST, _) => Section::Declarations,
                _ => {
                    if op.0 < FIRST_EXTENSION_OPCODE && op.name().is_some() {
                        misplaced("is outside any function");
                    }
                    continue;
                }
            };
            if section < current {
                misplaced(&format!("must come before {}", SECTION_NAMES[current as usize]));
            }
            // Go back to the earlier section too, or one stray instruction would make all that
            // follows it seem misplaced.
            if !in_function || section == Section::Functions {
                current = section;
            }
        }
        if !has_memory_model {
            self.report_at(Rule::MemoryModel, 0, "the module has no OpMemoryModel".into());
        }
        globals_end
    }
}
