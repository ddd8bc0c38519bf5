//! The rules of SPIR-V and Vulkan on which an interface depends, a file for each family.

mod annotations;
mod capabilities;
mod decorations;
mod enabling;
mod entry_points;
mod fault;
#[rustfmt::skip]
mod generated;
mod ids;
mod locations;
mod names;
mod recursion;
mod sections;
mod types;

use std::cell::{OnceCell, RefCell};

pub use fault::{Fault, Rule};

use self::annotations::Annotations;
use crate::model::{Definitions, Format, Module};
use crate::spirv::Instruction;
use crate::validate::LayoutRules;
use crate::vocabulary::limits;

impl Module {
    /// Every place where it breaks a [`Rule`], by offset. Empty for DXIL, which reading has checked.
    ///
    /// Blocks may use any layout that some device allows: [`Module::requirements`] tells which
    /// feature that takes. What functions compute is left to `spirv-val`.
    pub fn check(&self) -> Vec<Fault> {
        self.check_with(LayoutRules::Scalar)
    }

    /// As [`Module::check`], for a device that allows no more than this layout.
    pub fn check_with(&self, layout: LayoutRules) -> Vec<Fault> {
        if self.format != Format::SpirV {
            return Vec::new();
        }
        let checker = Checker {
            module: self,
            definitions: Definitions::new(self),
            annotations: Annotations::new(self),
            unknown: OnceCell::new(),
            faults: RefCell::default(),
        };
        if let Some((instruction, message)) = self.opengl_fault() {
            checker.report(Rule::OpenGl, instruction, message);
            return checker.faults.into_inner();
        }
        checker.header();
        let globals = self.walk_until(checker.section_order());
        checker.ids();
        checker.capabilities(globals.clone());
        checker.duplicate_types(globals);
        checker.runtime_arrays();
        checker.layouts(layout);
        checker.decorations();
        checker.variables();
        checker.entry_points();
        checker.recursion();
        checker.locations();
        checker.faults.into_inner()
    }
}

struct Checker<'m> {
    module: &'m Module,
    definitions: Definitions<'m>,
    annotations: Annotations<'m>,
    unknown: OnceCell<Vec<Instruction<'m>>>,
    /// Sorted by offset.
    faults: RefCell<Vec<Fault>>,
}

impl<'m> Checker<'m> {
    /// The instructions that are newer than the grammar. They matter only in excusing a fault.
    fn unknown(&self) -> &[Instruction<'m>] {
        self.unknown
            .get_or_init(|| self.module.walk().filter(|it| it.op().name().is_none()).collect())
    }

    fn is_full(&self) -> bool {
        self.faults.borrow().len() > limits::FAULTS
    }

    fn report(&self, rule: Rule, instruction: Instruction<'_>, message: String) {
        if !self.is_full() {
            let (offset, instruction) = (instruction.offset(), Some(self.assembly(instruction)));
            self.push(Fault { rule, offset, message, instruction });
        }
    }

    fn report_at(&self, rule: Rule, offset: usize, message: String) {
        if !self.is_full() {
            self.push(Fault { rule, offset, message, instruction: None });
        }
    }

    fn push(&self, fault: Fault) {
        let mut faults = self.faults.borrow_mut();
        if faults.len() == limits::FAULTS {
            let message = format!("there are more faults than these {}", limits::FAULTS);
            let offset = self.module.words.len() * 4;
            return faults.push(Fault { rule: Rule::Limit, offset, message, instruction: None });
        }
        let at = faults.partition_point(|other| other.offset <= fault.offset);
        faults.insert(at, fault);
    }
}
