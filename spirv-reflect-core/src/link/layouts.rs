//! Merges descriptor variables into layouts.

use super::choices::Choice;
use super::declarations::Descriptor;
use super::linker::Linker;
use super::shaders::Entry;
use super::{resources, slots};
use crate::link::Resource;
use crate::model::Usage;
use crate::vocabulary::{LayoutBinding, OwnedLayout, PushConstantRange, limits};

/// The outcome for some slots.
#[derive(Default)]
pub(super) struct Bindings<'a> {
    /// One for each slot whose variables agree, sorted.
    pub entries: Vec<LayoutBinding>,
    pub resources: Vec<Resource>,
    /// The variables of the other slots, if they may be those of independent entry points.
    pub disputed: Vec<&'a Descriptor<'a>>,
}

impl<'a> Bindings<'a> {
    /// Merges `variables`, which are in the order in which their names win.
    pub fn merge(
        mut variables: Vec<&'a Descriptor<'a>>,
        may_dispute: bool,
        choices: &[&Choice],
        linker: &mut Linker,
    ) -> Self {
        variables.sort_by_key(|variable| variable.binding.slot().key());
        let mut merged = Self::default();
        for slot in variables.chunk_by(|a, b| a.binding.slot() == b.binding.slot()) {
            match slots::resolve(slot) {
                _ if !linker.proceed(1) => break,
                Ok(mut entry) => {
                    resources::merge(slot, &mut entry, choices, linker, &mut merged.resources);
                    merged.entries.push(entry);
                }
                Err(_) if may_dispute => merged.disputed.extend_from_slice(slot),
                Err(clash) => clash.report(linker),
            }
        }
        merged
    }

    /// The bindings of each entry point, which settles the disputed slots for itself. Adds the
    /// resources of those slots.
    pub fn separate(
        &mut self,
        entries: &[Entry],
        choices: &[&Choice],
        linker: &mut Linker,
    ) -> Vec<Vec<LayoutBinding>> {
        let key = |variable: &&Descriptor| variable.origin.variable_key(variable.variable);
        self.disputed.sort_by_key(key);
        let mut has_resource = vec![false; self.disputed.len()];
        let mut layouts = Vec::with_capacity(entries.len());
        for entry in entries {
            let (mut agreed, mut own, mut adds_resource) = (Vec::new(), Vec::new(), Vec::new());
            for (variable, usage) in entry.point.variables() {
                let Some(binding) = variable.binding() else { continue };
                if !usage.contains(Usage::STATIC) || !linker.proceed(1) {
                    continue;
                }
                let wanted = entry.origin.variable_key(variable.index());
                if let Ok(index) = self.disputed.binary_search_by_key(&wanted, key) {
                    own.push(self.disputed[index]);
                    if !std::mem::replace(&mut has_resource[index], true) {
                        adds_resource.push(binding.slot());
                    }
                } else if let Ok(index) =
                    self.entries.binary_search_by_key(&binding.slot(), LayoutBinding::slot)
                {
                    agreed.push(self.entries[index]);
                }
            }
            let own = Self::merge(own, false, choices, linker);
            adds_resource.sort_by_key(|&slot| slot.key());
            for resource in own.resources {
                if adds_resource.binary_search(&resource.descriptor.slot()).is_ok() {
                    self.resources.push(resource);
                }
            }
            agreed.extend_from_slice(&own.entries);
            layouts.push(agreed);
        }
        layouts
    }
}

/// Sorts `bindings` into sets.
pub(super) fn assemble(
    mut bindings: Vec<LayoutBinding>,
    ranges: &[PushConstantRange],
    linker: &mut Linker,
) -> OwnedLayout {
    bindings.sort_by_key(|binding| binding.slot().key());
    bindings.dedup();
    let set_count = bindings.last().map_or(0, |last| last.set.min(limits::SET_NUMBER) as usize + 1);
    if !linker.proceed(set_count + bindings.len() + ranges.len()) {
        return OwnedLayout::default();
    }
    let mut sets = vec![Vec::new(); set_count];
    for binding in bindings {
        if let Some(set) = sets.get_mut(binding.set as usize) {
            set.push(binding);
        }
    }
    OwnedLayout { sets, push_constant_ranges: ranges.to_vec() }
}
