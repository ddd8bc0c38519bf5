//! Fits shaders to a layout that the host owns. The rules are `const`, so that generated code
//! applies them while it is compiled, and a reload applies the same ones.

use std::collections::HashSet;

use super::choices::Choice;
use super::error::{LinkError, LinkErrorKind};
use super::linked::{Group, Program, PushBlock, Resource};
use super::settings::Setting;
use crate::shape::Shapes;
use crate::vocabulary::{
    Contents, Count, DescriptorKind, Layout, LayoutBinding, OwnedLayout, PushConstantRange, Slot,
    Stages,
};

/// Why a layout does not serve a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Misfit {
    /// It has no entry in the slot.
    Missing,
    /// The entry is of another kind.
    Kind,
    /// The entry has too few descriptors.
    Count,
    /// A stage that uses the variable cannot see the entry or the range.
    Stages,
    /// The shader that the entry comes from declares another block or image type.
    Contents,
    /// No push-constant range holds the block, or one holds only a part of it.
    PushRange,
}

impl Misfit {
    /// The cause and the remedy.
    pub const fn reason(self) -> &'static str {
        match self {
            Self::Missing => "the layout has no such binding; add it there",
            Self::Kind => "the layout has another kind of descriptor there; declare both alike",
            Self::Count => "the layout has fewer descriptors there; raise its count",
            Self::Stages => {
                "the layout hides it from a stage; add that stage, or use `stages = all`"
            }
            Self::Contents => {
                "the layout's shader declares other members or another image type there; declare \
                 both alike, or give that shader `bindings(NAME(untyped))`"
            }
            Self::PushRange => {
                "the layout's push constants must hold it, and no range only a part of it; widen \
                 the range"
            }
        }
    }
}

impl Layout {
    /// The entry in a variable's slot. Direct3D may have one for each stage.
    const fn entry_for(&self, variable: &LayoutBinding) -> Option<&'static LayoutBinding> {
        const fn class(slot: Slot) -> Option<char> {
            if let Some(class) = slot.class { Some(class.letter()) } else { None }
        }
        let slot = variable.slot();
        if slot.set as usize >= self.sets.len() {
            return None;
        }
        let (mut entries, mut found) = (self.sets[slot.set as usize], None);
        while let [entry, rest @ ..] = entries {
            let has_class = match (class(entry.slot()), class(slot)) {
                (Some(a), Some(b)) => a == b,
                (a, b) => a.is_none() && b.is_none(),
            };
            if has_class
                && entry.set == slot.set
                && entry.binding == slot.binding
                && (found.is_none() || entry.stages.intersects(variable.stages))
            {
                found = Some(entry);
            }
            entries = rest;
        }
        found
    }

    /// Why it does not meet a [`Resource::demand`].
    pub const fn misfit(&self, demand: &LayoutBinding) -> Option<Misfit> {
        let Some(entry) = self.entry_for(demand) else { return Some(Misfit::Missing) };
        if !entry.kind.serves(demand.kind) && !entry.mutable_kinds.contains(demand.kind) {
            Some(Misfit::Kind)
        } else if matches!((entry.count, demand.count), (Count::Fixed(has), Count::Fixed(needs)) if has < needs)
        {
            Some(Misfit::Count)
        } else if !entry.stages.contains(demand.stages) {
            Some(Misfit::Stages)
        } else if !entry.contents.agrees_with(demand.contents) {
            Some(Misfit::Contents)
        } else {
            None
        }
    }

    /// Why a block cannot be pushed in one call, and then be read by its stages.
    pub const fn push_misfit(&self, block: PushConstantRange) -> Option<Misfit> {
        match self.push_stages(block) {
            Some(stages) if stages.contains(block.stages) => None,
            Some(_) => Some(Misfit::Stages),
            None => Some(Misfit::PushRange),
        }
    }

    /// A push names the stages of every range that it touches, and each must cover all of it:
    /// VUID-vkCmdPushConstants-offset-01795 and 01796.
    const fn push_stages(&self, block: PushConstantRange) -> Option<Stages> {
        let (mut ranges, mut stages) = (self.push_constant_ranges, Stages::empty());
        while let [range, rest @ ..] = ranges {
            if range.offset <= block.offset && block.end() <= range.end() {
                stages = stages.union(range.stages);
            } else if range.offset < block.end() && block.offset < range.end() {
                return None;
            }
            ranges = rest;
        }
        if stages.is_empty() { None } else { Some(stages) }
    }
}

impl LayoutBinding {
    /// A shader's descriptor, with what `layout` decides about it: the stages, the flags, a dynamic
    /// offset, and the count of an unbounded array.
    #[must_use]
    pub const fn under(self, layout: &Layout) -> Self {
        let Some(entry) = layout.entry_for(&self) else { return self };
        let Self { stages, flags, filterable, mutable_kinds, .. } = *entry;
        let kind = if entry.kind.is_dynamic() { entry.kind } else { self.kind };
        let count = if matches!(self.count, Count::Unbounded) { entry.count } else { self.count };
        Self { kind, count, stages, flags, filterable, mutable_kinds, ..self }
    }
}

impl PushConstantRange {
    /// A shader's block, with the stages that a push of it must name in `layout`.
    #[must_use]
    pub const fn under(self, layout: &Layout) -> Self {
        if let Some(stages) = layout.push_stages(self) { Self { stages, ..self } } else { self }
    }
}

impl Resource {
    /// The fewest descriptors that its slot can do with.
    pub fn least_count(&self) -> u32 {
        self.least_count.max(1)
    }

    /// The least entry that serves it. `contents` comes from [`Contents::of`].
    pub fn demand(&self, contents: Contents) -> LayoutBinding {
        let (count, stages) = (Count::Fixed(self.least_count()), self.used_by);
        let entry = LayoutBinding::at(self.descriptor.slot(), self.descriptor.kind);
        LayoutBinding { count, stages, contents, ..entry }
    }
}

impl Group {
    /// Applies [`Setting::Stages`] and [`Setting::Layout`]. A member's layout overrides the group's.
    pub(super) fn follow_host(&mut self, choices: &[Choice], shapes: &Shapes) -> Vec<LinkError> {
        let mut errors = Vec::new();
        for (index, program) in self.members.iter_mut().enumerate() {
            let mut given = None;
            for choice in choices.iter().filter(|choice| choice.applies_to(index)) {
                match choice.setting {
                    Setting::Stages(stages) => program.add_stages(stages),
                    Setting::Layout(layout) => given = Some((choice, layout)),
                    _ => {}
                }
            }
            if let Some((choice, layout)) = given {
                errors.extend(
                    program.run_under(&layout, shapes).into_iter().map(|it| choice.error(it)),
                );
            }
        }
        for choice in choices.iter().filter(|choice| choice.unit.is_none()) {
            let (resources, blocks) = (&mut self.shared_resources, &mut self.shared_push_blocks);
            match choice.setting {
                Setting::Stages(stages) => {
                    let divided =
                        self.members.first().map(Program::divided_slots).unwrap_or_default();
                    resources.iter_mut().for_each(|it| it.descriptor.add_stages(stages, &divided));
                    // Each member holds them too, with the stages of their merged range.
                    if let Some(member) = self.members.first().filter(|_| !blocks.is_empty()) {
                        blocks.clone_from(&member.push_blocks);
                    }
                }
                Setting::Layout(layout) => follow(&layout, resources, blocks),
                _ => {}
            }
        }
        errors
    }
}

impl Program {
    /// Makes `layout` that of every entry point. Gives a fault for each variable that does not fit.
    fn run_under(&mut self, layout: &Layout, shapes: &Shapes) -> Vec<LinkErrorKind> {
        let resources = self.resources.iter().zip(Contents::of(&self.resources, shapes));
        let resources =
            resources.map(|(it, contents)| (&it.name, layout.misfit(&it.demand(contents))));
        let blocks = self.push_blocks.iter().filter(|it| it.root_parameter.is_none());
        let faults = (resources.chain(blocks.map(|it| (&it.name, layout.push_misfit(it.range)))))
            .filter_map(|(name, misfit)| {
                Some(LinkErrorKind::Misfit { name: name.clone(), misfit: misfit? })
            })
            .collect();

        follow(layout, &mut self.resources, &mut self.push_blocks);
        self.entries.iter_mut().for_each(|entry| entry.own_layout = None);
        self.requirements.iter_mut().for_each(|it| it.require_layout(layout));
        self.layout = Some(OwnedLayout {
            sets: layout.sets.iter().map(|set| set.to_vec()).collect(),
            push_constant_ranges: layout.push_constant_ranges.to_vec(),
        });
        faults
    }

    /// Direct3D's registers in which stages have different resources, and so must not see each other's.
    fn divided_slots(&self) -> HashSet<Slot> {
        let pairs = self.layout.iter().flat_map(|it| &it.sets).flat_map(|set| set.array_windows());
        pairs
            .filter(|[entry, next]| entry.slot() == next.slot())
            .map(|[entry, _]| entry.slot())
            .collect()
    }

    /// Shows every binding and every push constant to `stages` too.
    fn add_stages(&mut self, stages: Stages) {
        let divided = self.divided_slots();
        self.bindings_mut().for_each(|binding| binding.add_stages(stages, &divided));
        let is_vulkan = self.requirements.is_some();
        let own = self.entries.iter_mut().flat_map(|entry| &mut entry.own_layout);
        for OwnedLayout { push_constant_ranges: ranges, .. } in own.chain(&mut self.layout) {
            ranges.iter_mut().for_each(|range| range.stages |= stages);
            // A stage is in at most one range.
            if is_vulkan && let Some(all) = ranges.iter().copied().reduce(hull) {
                *ranges = vec![all];
            }
        }
        let merged = self.layout.as_ref().and_then(|it| it.push_constant_ranges.first());
        let stages = merged.filter(|_| is_vulkan).map_or(stages, |range| range.stages);
        self.push_blocks.iter_mut().for_each(|block| block.range.stages |= stages);
    }
}

impl LayoutBinding {
    fn add_stages(&mut self, stages: Stages, divided: &HashSet<Slot>) {
        // VUID-VkDescriptorSetLayoutBinding-descriptorType-01510
        if self.kind != DescriptorKind::InputAttachment && !divided.contains(&self.slot()) {
            self.stages |= stages;
        }
    }
}

/// Gives the variables what `layout` decides about them.
fn follow(layout: &Layout, resources: &mut [Resource], blocks: &mut [PushBlock]) {
    resources.iter_mut().for_each(|it| it.descriptor = it.descriptor.under(layout));
    blocks.iter_mut().for_each(|it| it.range = it.range.under(layout));
}

fn hull(a: PushConstantRange, b: PushConstantRange) -> PushConstantRange {
    let offset = a.offset.min(b.offset);
    PushConstantRange { stages: a.stages | b.stages, offset, size: a.end().max(b.end()) - offset }
}
