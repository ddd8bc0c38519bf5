//! Compares descriptors, push constants and the blocks that no binding holds.

use std::collections::{HashMap, HashSet};

use super::blocks::{BlockPair, Look};
use super::comparison::Comparison;
use super::{Aspect, Difference, Doubt, NewUse};
use crate::link::{PushBlock, Resource};
use crate::model::Usage;
use crate::shape::names;
use crate::vocabulary::{Count, DescriptorKind, ImageInfo, LayoutBinding, PushConstantRange, Slot};

fn in_slot(resources: &[Resource], slot: Slot) -> &[Resource] {
    let start = resources.partition_point(|resource| resource.descriptor.slot() < slot);
    &resources[start..resources.partition_point(|resource| resource.descriptor.slot() <= slot)]
}

fn place(resource: &Resource) -> (Slot, &str) {
    (resource.descriptor.slot(), &resource.name)
}

fn is_nameless(resource: &Resource) -> bool {
    resource.name == resource.descriptor.slot().to_name()
}

/// The uses that barriers depend on.
fn usage(resource: &Resource) -> Usage {
    resource.usage & (Usage::STATIC | Usage::READ | Usage::WRITE)
}

fn spell_usage(usage: Usage) -> &'static str {
    match (usage.reads(), usage.writes()) {
        (true, true) => "reading and writing",
        (true, false) => "reading",
        (false, true) => "writing",
        (false, false) if usage.is_empty() => "none",
        (false, false) => "querying",
    }
}

/// The image without its depth flag, on which compilers disagree.
fn view_type(descriptor: &LayoutBinding) -> Option<ImageInfo> {
    Some(ImageInfo { depth: false, ..descriptor.image? })
}

impl<'a> Comparison<'a> {
    pub(super) fn resources(&mut self) {
        let (old, new) = (&self.old.resources, &self.new.resources);
        let by_place: HashMap<_, _> = old.iter().rev().map(|old| (place(old), old)).collect();
        let new_places: HashSet<_> = new.iter().map(place).collect();
        // Those that no new variable is shown to be, by its name and its slot.
        let gone = Vec::from_iter(old.iter().filter(|old| !new_places.contains(&place(old))));
        let gone_by_name: HashMap<_, _> = gone.iter().rev().map(|&old| (&old.name, old)).collect();
        let gone_slots: HashSet<_> = gone.iter().map(|old| old.descriptor.slot()).collect();
        let mut replaced_unseen = HashSet::new();
        for new in new {
            let (name, slot) = (new.name.clone(), new.descriptor.slot());
            let there = in_slot(old, slot);
            if by_place.contains_key(&place(new)) {
                let namesakes = there.iter().filter(|old| old.name == name);
                self.any_fits(namesakes, |this, old| this.resource(old, new));
            } else if let Some(namesake) = gone_by_name.get(&name) {
                let from = namesake.descriptor.slot();
                self.found.push(Difference::BindingMoved { name, from, to: slot });
            } else if self.may_use_layout()
                && there.iter().all(|old| old.descriptor.array)
                && !gone_slots.contains(&slot)
            {
                // Another of the layout's bindings, or another view of one of its tables.
                self.new_use(new);
            } else if let Some(first) = there.first() {
                replaced_unseen.extend((is_nameless(first) != is_nameless(new)).then_some(slot));
                self.any_fits(there, |this, old| this.resource(old, new));
            } else {
                self.found.push(Difference::BindingAdded { name, slot });
            }
        }
        self.swapped_resources(&gone, &replaced_unseen);
    }

    /// Whether the new code may do anything that the host's own layout allows.
    fn may_use_layout(&self) -> bool {
        self.has_given_layout && self.leeway.new_uses
    }

    fn new_use(&mut self, new: &Resource) {
        let (name, slot, usage) = (new.name.clone(), new.descriptor.slot(), usage(new));
        self.new_uses.extend((!usage.is_empty()).then_some(NewUse { name, slot, usage }));
    }

    /// A variable that has lost its name may be any old one that looks like it.
    fn swapped_resources(&mut self, gone: &[&Resource], nameless: &HashSet<Slot>) {
        let mut seen: HashMap<_, &Resource> = HashMap::new();
        for &resource in gone {
            let descriptor = &resource.descriptor;
            let block = resource.block.map(|block| Look::of(&self.groups[0].shapes, block));
            if let Some(other) =
                seen.insert((descriptor.kind, view_type(descriptor), block), resource)
                && let slots = [other.descriptor.slot(), descriptor.slot()]
                && slots[0] != slots[1]
                && slots.iter().any(|slot| nameless.contains(slot))
            {
                self.doubt(&format!("{} and {}", other.name, resource.name), Doubt::Swapped);
            }
        }
    }

    fn resource(&mut self, old: &'a Resource, new: &Resource) {
        let (name, was, is) = (&old.name, &old.descriptor, &new.descriptor);
        // Linking has shown that the host's layout holds that many.
        let may_grow = self.may_use_layout() && is.count != Count::Unbounded;
        let was = &LayoutBinding { count: if may_grow { is.count } else { was.count }, ..*was };
        if !self.descriptor(name, was, is) {
            return;
        }
        if was.count == Count::Unbounded
            && is.count == was.count
            && new.least_count > old.least_count
        {
            let at_least = |resource: &Resource| format!("at least {}", resource.least_count);
            self.changed(name, Aspect::DescriptorCount, at_least(old), at_least(new));
        }
        if let Some(image) = is.image.filter(|_| view_type(was) != view_type(is)) {
            let from = was.image.map_or("none".to_owned(), |image| image.to_string());
            self.changed(name, Aspect::ImageType, from, image);
        }
        // The host made the sampler, and in WebGPU the layout, for one of the two uses.
        if was.comparison != is.comparison && new.used {
            let use_of =
                |it: &LayoutBinding| if it.comparison { "depth comparison" } else { "sampling" };
            self.changed(name, Aspect::Comparison, use_of(was), use_of(is));
        }
        // On wgpu, the host may have bound a format that cannot be filtered, or a longer range.
        if was.only_fetched && was.filterable && new.used && !is.only_fetched && !is.comparison {
            self.changed(name, Aspect::Use, "fetching", "sampling");
        }
        if is.length_is_read && !was.length_is_read {
            self.changed(name, Aspect::Use, "indexing", "asking for its length");
        }
        if was.access.union(is.access) != was.access && !self.may_use_layout() {
            self.changed(name, Aspect::Access, was.access, is.access);
        } else if !usage(old).contains(usage(new)) {
            // The host may have placed its barriers by the old usage, or left the binding empty.
            if self.leeway.new_uses {
                self.new_use(new);
            } else {
                self.changed(name, Aspect::Usage, spell_usage(usage(old)), spell_usage(usage(new)));
            }
        }
        match (old.block, new.block) {
            (Some(a), Some(b)) => {
                let is_shared = !in_slot(&self.groups[0].shared_resources, was.slot()).is_empty();
                let partial = is_shared || !is.stages.contains(was.stages);
                self.blocks(BlockPair { partial, ..self.pair(name, [a, b]) });
            }
            (None, None) => {}
            (a, b) => {
                let [from, to] = [(0, a), (1, b)].map(|(side, block)| match block {
                    Some(block) => self.old.spelling.layout(&self.groups[side].shapes, block),
                    None => "raw memory".to_owned(),
                });
                self.changed(name, Aspect::Type, from, to);
            }
        }
    }

    /// Compares what a layout holds. Tells whether the kinds agree.
    pub(super) fn descriptor(
        &mut self,
        name: &str,
        old: &LayoutBinding,
        new: &LayoutBinding,
    ) -> bool {
        let serves = |kind| old.kind.serves(kind) || old.mutable_kinds.contains(kind);
        let is_served = match new.kind {
            DescriptorKind::Mutable => new.mutable_kinds.iter().all(serves),
            kind => serves(kind),
        };
        let stays_plain = old.is_mutable() || !new.is_mutable();
        if !is_served || !stays_plain {
            let kind = if stays_plain { new.kind } else { DescriptorKind::Mutable };
            self.changed(name, Aspect::DescriptorKind, old.kind, kind);
            return false;
        }
        // The host chose the length of an unbounded array, so no fixed one is sure to fit.
        if new.count > old.count || old.count == Count::Unbounded && new.count != old.count {
            self.changed(name, Aspect::DescriptorCount, old.count, new.count);
        }
        if !old.stages.contains(new.stages) {
            self.changed(name, Aspect::Stages, old.stages, new.stages);
        }
        true
    }

    pub(super) fn push_blocks(&mut self) {
        let old = &self.old.push_blocks;
        for new in &self.new.push_blocks {
            self.compared += old.len();
            if self.is_past_limit() {
                return;
            }
            // The likeliest twins: those of the same name, else those over the same bytes.
            let likeness = |block: &PushBlock| {
                let is_namesake = block.name == new.name && new.name != names::PUSH_CONSTANTS;
                let (a, b) = (block.range, new.range);
                let overlaps = a.offset < b.offset + b.size && b.offset < a.offset + a.size;
                (block.root_parameter == new.root_parameter, is_namesake, overlaps)
            };
            match old.iter().map(likeness).max() {
                Some(best @ ((true, true, _) | (true, _, true))) => {
                    let twins = old.iter().filter(|old| likeness(old) == best);
                    self.any_fits(twins, |this, old| this.push_block(old, new));
                }
                _ => self.found.push(Difference::BlockAdded { name: new.name.clone() }),
            }
        }
    }

    fn push_block(&mut self, old: &'a PushBlock, new: &PushBlock) {
        let (was, is) = (old.range, new.range);
        let is_shared = !self.groups[0].shared_push_blocks.is_empty();
        self.blocks(BlockPair {
            bases: [was.offset, is.offset],
            partial: is_shared || !is.stages.contains(was.stages),
            ..self.pair(&old.name, [old.block, new.block])
        });
        if is.offset < was.offset || is.end() > was.end() {
            let bytes = |range: PushConstantRange| format!("{}..{}", range.offset, range.end());
            self.changed(&old.name, Aspect::PushRange, bytes(was), bytes(is));
        }
        if !was.stages.contains(is.stages) {
            self.changed(&old.name, Aspect::Stages, was.stages, is.stages);
        }
    }

    /// Each new one must be a struct that the host has: its namesake, if there is one.
    pub(super) fn unbound_blocks(&mut self) {
        let spelling = self.old.spelling;
        let name = |side: usize, block| spelling.shape(&self.groups[side].shapes, block);
        let old = Vec::from_iter(self.old.unbound_blocks.iter().map(|&old| (name(0, old), old)));
        let new = Vec::from_iter(self.new.unbound_blocks.iter().map(|&new| (name(1, new), new)));
        let mut by_name: HashMap<&str, Vec<_>> = HashMap::new();
        for block in &old {
            by_name.entry(&block.0).or_default().push(block);
        }
        let all = Vec::from_iter(&old);
        for (name, new) in new {
            let twins = by_name.get(&name[..]).unwrap_or(&all);
            if twins.is_empty() {
                self.found.push(Difference::BlockAdded { name });
            }
            self.any_fits(twins, |this, (name, old)| {
                this.blocks(BlockPair { name, ..this.pair("", [*old, new]) });
            });
        }
    }
}
