//! Entry points are distinct, and list what they use.

use std::collections::{HashMap, HashSet};

use super::names::shorten;
use super::{Checker, Rule};
use crate::model::{EntryPoint, Usage, Variable};
use crate::spirv::instruction::after_string;
use crate::spirv::{Capability, ExecutionMode, ExecutionModel, Instruction, Op, StorageClass};

impl Checker<'_> {
    pub(super) fn entry_points(&self) {
        let is_library = self
            .module
            .capabilities()
            .any(|it| matches!(it, Capability::LINKAGE | Capability::GRAPH_ARM));
        if self.module.entry_points.is_empty() && !is_library {
            self.report_at(Rule::EntryPoint, 0, "the module has no OpEntryPoint".into());
        }

        let mut firsts = HashMap::new();
        for entry in self.module.entry_points() {
            let Some(instruction) = entry.instruction() else { continue };
            let (name, model) = (|| shorten(entry.name()), instruction.words[1]);
            let interface = after_string(&instruction.words[3..]);
            let name_words = &instruction.words[3..instruction.words.len() - interface.len()];
            if *firsts.entry((model, name_words)).or_insert(instruction.at) != instruction.at {
                let message =
                    format!("another {} entry point is called `{}`", ExecutionModel(model), name());
                self.report(Rule::DuplicateEntryPoint, instruction, message);
            }

            let is_tile_rate = |(mode, _)| mode == ExecutionMode::TILE_SHADING_RATE_QCOM;
            if entry.stage().has_workgroups()
                && entry.workgroup_size().is_none()
                && !entry.modes().any(is_tile_rate)
            {
                let message =
                    format!("`{}` has no LocalSize, LocalSizeId or WorkgroupSize", name());
                self.report(Rule::WorkgroupSize, instruction, message);
            }
            let listed = self.listed(instruction, interface);
            self.uses(entry, instruction, &listed);
        }
    }

    /// Before SPIR-V 1.4 an interface holds only inputs and outputs, and may repeat them.
    fn lists(&self, class: StorageClass) -> bool {
        self.module.version >= (1, 4) || matches!(class, StorageClass::INPUT | StorageClass::OUTPUT)
    }

    fn listed(&self, entry: Instruction<'_>, interface: &[u32]) -> HashSet<u32> {
        let mut listed = HashSet::with_capacity(interface.len());
        for &id in interface {
            let Some(definition) = self.definitions.get(id).filter(|_| !self.is_full()) else {
                continue;
            };
            let repeated = !listed.insert(id);
            let problem =
                match (definition.op(), definition.words.get(3).copied().map(StorageClass)) {
                    (Op::VARIABLE | Op::UNTYPED_VARIABLE_KHR, Some(class))
                        if class != StorageClass::FUNCTION =>
                    {
                        if !self.lists(class) {
                            "is not an input or an output, as it must be before SPIR-V 1.4"
                        } else if repeated && self.module.version >= (1, 4) {
                            "is there twice"
                        } else {
                            continue;
                        }
                    }
                    _ => "is not a global variable",
                };
            self.report(
                Rule::Interface,
                entry,
                format!("{} in the interface {problem}", self.name(id)),
            );
        }
        listed
    }

    fn uses(&self, entry: EntryPoint<'_>, instruction: Instruction<'_>, listed: &HashSet<u32>) {
        // Reading takes every operand of an unknown instruction for a use.
        let uses_are_certain = || self.unknown().is_empty();
        let mut push_constants = None;
        for (variable, usage) in entry.variables() {
            if !usage.contains(Usage::STATIC) || self.is_full() {
                continue;
            }
            let (id, class) = (self.id_of(variable), variable.storage_class());
            if self.lists(class) && !listed.contains(&id) && uses_are_certain() {
                let message = format!("{} is used, but is not in the interface", self.name(id));
                self.report(Rule::Interface, instruction, message);
            }
            if class == StorageClass::PUSH_CONSTANT
                && let Some(other) = push_constants.replace(id)
                && uses_are_certain()
            {
                let (other, name) = (self.name(other), self.name(id));
                let message = format!("the push constants {other} and {name} are both used");
                self.report(Rule::SeveralPushConstants, instruction, message);
            }
        }
    }

    pub(super) fn id_of(&self, variable: Variable<'_>) -> u32 {
        self.module.words[variable.record().origin as usize + 2]
    }
}
