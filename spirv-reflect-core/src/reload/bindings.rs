//! Compares descriptors and push constants.

use std::collections::HashMap;
use std::ops::Range;

use super::blocks::BlockPair;
use super::{Aspect, Comparison, Difference};
use crate::link::{PushBlock, Resource};
use crate::shape::names;
use crate::vocabulary::{
    Count, DescriptorKind, ImageInfo, LayoutBinding, PushConstantRange, Slot, Stages,
};

/// The indices of the resources in a slot.
fn in_slot(resources: &[Resource], slot: Slot) -> Range<usize> {
    let start = resources.partition_point(|resource| resource.descriptor.slot() < slot);
    start..resources.partition_point(|resource| resource.descriptor.slot() <= slot)
}

fn indices_where(range: Range<usize>, wanted: &dyn Fn(usize) -> bool) -> Vec<usize> {
    range.filter(|&index| wanted(index)).collect()
}

impl Comparison<'_> {
    pub(super) fn resources(&mut self) {
        let old = &self.old.resources;
        let mut by_name: HashMap<&str, usize> = HashMap::with_capacity(old.len());
        for (index, resource) in old.iter().enumerate() {
            by_name.entry(&resource.name).or_insert(index);
        }
        for new in &self.new.resources {
            let (name, slot) = (new.name.clone(), new.descriptor.slot());
            let there = in_slot(old, slot);
            if !self.budget.spend(there.len()) {
                return;
            }
            let has_namesake = old[there.clone()].iter().any(|old| old.name == name);
            let candidates =
                indices_where(there, &|index| !has_namesake || old[index].name == name);
            if !has_namesake
                && let Some(&index) = by_name.get(name.as_str())
                && !self.is_still_in_place(&old[index])
            {
                let from = old[index].descriptor.slot();
                self.found.push(Difference::BindingMoved { name, from, to: slot });
                continue;
            } else if candidates.is_empty() {
                self.found.push(Difference::BindingAdded { name, slot });
            }
            self.any_fits(&candidates, &mut |this, index| this.resource(&old[index], new));
        }
    }

    fn is_still_in_place(&mut self, old: &Resource) -> bool {
        let there = &self.new.resources[in_slot(&self.new.resources, old.descriptor.slot())];
        self.budget.spend(there.len());
        there.iter().any(|new| new.name == old.name)
    }

    fn resource(&mut self, old: &Resource, new: &Resource) {
        if !self.descriptor(&old.name, &old.descriptor, &new.descriptor) {
            return;
        }
        let (was, is) = (&old.descriptor, &new.descriptor);
        let (from, to) = (was.image.map(image_name), is.image.map(image_name));
        if is.image.is_some() && from != to {
            let from = from.unwrap_or_else(|| "none".to_owned());
            self.changed(&old.name, Aspect::ImageType, from, to.unwrap_or_default());
        }
        if was.access.union(is.access) != was.access {
            let (from, to) = (format!("{:?}", was.access), format!("{:?}", is.access));
            self.changed(&old.name, Aspect::Access, from, to);
        }
        if let (Some(a), Some(b)) = (old.block, new.block) {
            let is_shared = !in_slot(&self.groups[0].shared_resources, was.slot()).is_empty();
            let partial = is_shared || !is.stages.contains(was.stages);
            self.blocks(BlockPair { name: &old.name, shapes: [a, b], bases: [0, 0], partial });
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
            self.changed(name, Aspect::DescriptorKind, old.kind.to_string(), kind.to_string());
            return false;
        }
        // The host chose the length of an unbounded array, so no fixed one is sure to fit.
        if new.count > old.count || old.count == Count::Unbounded && new.count != old.count {
            self.changed(
                name,
                Aspect::DescriptorCount,
                count_name(old.count),
                count_name(new.count),
            );
        }
        self.stages(name, old.stages, new.stages);
        if new.comparison && !old.comparison {
            self.changed(name, Aspect::Comparison, "sampling".into(), "depth comparison".into());
        }
        true
    }

    fn stages(&mut self, name: &str, old: Stages, new: Stages) {
        if !old.contains(new) {
            self.changed(name, Aspect::Stages, stage_names(old), stage_names(new));
        }
    }

    pub(super) fn push_blocks(&mut self) {
        let old = &self.old.push_blocks;
        for new in &self.new.push_blocks {
            if !self.budget.spend(old.len()) {
                return;
            }
            // The likeliest twins: those of the same name, else those over the same bytes.
            let likeness = |block: &PushBlock| {
                let is_namesake = block.name == new.name && new.name != names::PUSH_CONSTANTS;
                let (a, b) = (block.range, new.range);
                let overlaps = a.offset < b.offset + b.size && b.offset < a.offset + a.size;
                (block.root_parameter == new.root_parameter, is_namesake, overlaps)
            };
            let best = old.iter().map(likeness).max().filter(|best| best.0 && (best.1 || best.2));
            let candidates =
                indices_where(0..old.len(), &|index| Some(likeness(&old[index])) == best);
            if candidates.is_empty() {
                self.found.push(Difference::BlockAdded { name: new.name.clone() });
            }
            self.any_fits(&candidates, &mut |this, index| this.push_block(&old[index], new));
        }
    }

    fn push_block(&mut self, old: &PushBlock, new: &PushBlock) {
        let (was, is) = (old.range, new.range);
        let is_shared = !self.groups[0].shared_push_blocks.is_empty();
        self.blocks(BlockPair {
            name: &old.name,
            shapes: [old.block, new.block],
            bases: [was.offset, is.offset],
            partial: is_shared || !is.stages.contains(was.stages),
        });
        let end = |range: PushConstantRange| range.offset + range.size;
        if is.offset < was.offset || end(is) > end(was) {
            let bytes = |range: PushConstantRange| format!("{}..{}", range.offset, end(range));
            self.changed(&old.name, Aspect::PushRange, bytes(was), bytes(is));
        }
        self.stages(&old.name, was.stages, is.stages);
    }

    pub(super) fn unbound_blocks(&mut self) {
        let old = &self.old.unbound_blocks;
        let mut names = Vec::new();
        for &id in old {
            names.push(self.groups[0].shapes.type_name(id));
        }
        for &new in &self.new.unbound_blocks {
            let name = self.groups[1].shapes.type_name(new);
            if !self.budget.spend(old.len()) {
                return;
            }
            let has_namesake = names.contains(&name);
            let candidates =
                indices_where(0..old.len(), &|index| !has_namesake || names[index] == name);
            if old.is_empty() {
                self.found.push(Difference::BlockAdded { name });
            }
            self.any_fits(&candidates, &mut |this, index| {
                let shapes = [old[index], new];
                this.blocks(BlockPair {
                    name: &names[index],
                    shapes,
                    bases: [0, 0],
                    partial: false,
                });
            });
        }
    }
}

fn count_name(count: Count) -> String {
    match count {
        Count::Fixed(count) => count.to_string(),
        Count::Unbounded => "unbounded".to_owned(),
    }
}

fn stage_names(stages: Stages) -> String {
    let mut names = Vec::new();
    for (name, _) in stages.iter_names() {
        names.push(name.to_owned());
    }
    if names.is_empty() { "none".to_owned() } else { names.join(" | ") }
}

/// All that an image view must agree with.
fn image_name(image: ImageInfo) -> String {
    let arrayed = if image.arrayed { " array" } else { "" };
    let multisampled = if image.multisampled { " multisampled" } else { "" };
    let format = if image.storage { format!(" in {:?}", image.format) } else { String::new() };
    format!("{:?}{multisampled}{arrayed} of {}{format}", image.dimension, image.sample_type)
}
