//! Merges descriptor variables into layouts, for one member or for all.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::choices::Choice;
use super::declarations::{Declarations, Descriptor};
use super::linked::Resource;
use super::merger::Merger;
use super::push::{self, PushConstants};
use super::settings::Setting;
use super::shaders::{Entry, rank};
use super::{resources, slots};
use crate::vocabulary::{LayoutBinding, OwnedLayout, PushConstantRange};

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
    pub fn merge(
        mut variables: Vec<&'a Descriptor<'a>>,
        may_dispute: bool,
        choices: &[&Choice],
        merger: &mut Merger,
    ) -> Self {
        let mut merged = Self::default();
        let mut slots = Vec::with_capacity(variables.len());
        for slot in slots::each(&mut variables) {
            split_by_visibility(slot, &mut slots, merger);
        }
        merged.entries.reserve(slots.len());
        merged.resources.reserve(slots.len());
        for slot in &slots {
            match slots::resolve(slot) {
                Ok(mut entry) => {
                    resources::merge(slot, &mut entry, choices, &mut merged.resources, merger);
                    merged.entries.push(entry);
                }
                Err(_) if may_dispute => merged.disputed.extend_from_slice(slot),
                Err(clash) => clash.report(&mut merger.faults),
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
        merger: &mut Merger,
    ) -> Vec<Vec<LayoutBinding>> {
        let disputed: HashMap<_, _> = self.disputed.iter().map(|&it| (it.part.key(), it)).collect();
        let mut has_resource = HashSet::new();
        let mut layouts = Vec::with_capacity(entries.len());
        for entry in entries {
            let (mut agreed, mut own, mut adds_resource) = (Vec::new(), Vec::new(), HashSet::new());
            for (binding, _) in entry.point.bindings() {
                let (key, slot) =
                    ((entry.origin.source, binding.variable().index()), binding.slot());
                if let Some(&variable) = disputed.get(&key) {
                    own.push(variable);
                    adds_resource.extend(has_resource.insert(key).then_some(slot));
                } else if let Ok(index) =
                    self.entries.binary_search_by_key(&slot, LayoutBinding::slot)
                {
                    agreed.push(self.entries[index]);
                }
            }
            let mut own = Self::merge(own, false, choices, merger);
            own.resources.retain(|resource| adds_resource.contains(&resource.descriptor.slot()));
            self.resources.append(&mut own.resources);
            agreed.append(&mut own.entries);
            layouts.push(agreed);
        }
        layouts
    }
}

/// Adds the variables of a slot, as one list for each entry of the layout. A root signature can bind a
/// register once for each stage. Stages that declare one resource there still share an entry.
fn split_by_visibility<'a, 's>(
    slot: &'s [&'a Descriptor<'a>],
    lists: &mut Vec<Cow<'s, [&'a Descriptor<'a>]>>,
    merger: &mut Merger,
) {
    let is_alike = |it: &&Descriptor| {
        let (a, b) = (&it.binding, &slot[0].binding);
        (&it.part.name, a.kind, a.image) == (&slot[0].part.name, b.kind, b.image)
    };
    if slot.iter().any(|it| it.only_visible_to.is_none())
        || slot.iter().all(is_alike) && merger.agree(slot.iter().map(|it| &it.part))
    {
        return lists.push(slot.into());
    }
    let mut all = slot.to_vec();
    all.sort_by_key(|it| it.only_visible_to.map(rank));
    let stages = all.chunk_by(|a, b| a.only_visible_to == b.only_visible_to);
    lists.extend(stages.map(|stage| stage.to_vec().into()));
}

/// What all members of a group have in common.
pub(super) struct Shared<'a> {
    pub sets: Vec<u32>,
    pub bindings: Bindings<'a>,
    pub push_constants: Option<PushConstants>,
}

impl<'a> Shared<'a> {
    pub fn merge(
        members: impl Iterator<Item = &'a Declarations<'a>> + Clone,
        choices: &[Choice],
        merger: &mut Merger,
    ) -> Self {
        let descriptors = members.clone().flat_map(|member| &member.descriptors);
        let (mut sets, mut push_constants) = (Vec::new(), None);
        for choice in choices {
            if let Setting::SharedSet(set) = choice.setting {
                sets.push(set);
                choice.matched.set(descriptors.clone().any(|it| it.binding.set == set));
            } else if choice.setting == Setting::SharedPushConstants {
                let pushes = Vec::from_iter(members.clone().flat_map(|member| &member.pushes));
                choice.matched.set(!pushes.is_empty());
                push_constants = Some(push::merge(&pushes, false, merger));
            }
        }
        let variables = descriptors.filter(|it| sets.contains(&it.binding.set)).collect();
        // The last name for a slot counts, which must not be that of whichever member is last.
        let mut choices = Vec::from_iter(choices);
        choices.sort_by_key(|choice| match (choice.unit, choice.setting) {
            (Some(_), Setting::Rename(_, name)) => Some(name),
            _ => None,
        });
        let bindings = Bindings::merge(variables, false, &choices, merger);
        Self { sets, bindings, push_constants }
    }
}

/// Sorts `bindings` into sets.
pub(super) fn assemble(
    mut bindings: Vec<LayoutBinding>,
    push_constant_ranges: Vec<PushConstantRange>,
) -> OwnedLayout {
    bindings.sort_by_key(LayoutBinding::slot);
    bindings.dedup();
    let mut sets = Vec::new();
    for set in bindings.chunk_by(|a, b| a.set == b.set) {
        sets.resize(set[0].set as usize, Vec::new());
        sets.push(set.to_vec());
    }
    OwnedLayout { sets, push_constant_ranges }
}
