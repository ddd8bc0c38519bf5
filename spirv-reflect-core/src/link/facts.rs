//! Adds to a linked layout what only the host knows.

use crate::link::{BindingFact, Group, LinkError, LinkErrorKind, Program, Resource};
use crate::vocabulary::{Count, DescriptorKind, LayoutBinding, OwnedLayout, Slot};

impl Program {
    /// Applies a fact to a slot, in the layouts and the resources. A slot without a class matches
    /// any class. Fails if the fact fits no binding there. A failure changes nothing.
    pub fn describe(&mut self, slot: Slot, fact: BindingFact) -> Result<(), LinkError> {
        let mut description = Description::new(slot, fact);
        description.check_count(&self.resources);
        description.program(self);
        description.finish(None)
    }
}

impl Group {
    /// Like [`Program::describe`], for one member or for all. A shared slot changes in all.
    pub fn describe(
        &mut self,
        member: Option<usize>,
        slot: Slot,
        fact: BindingFact,
    ) -> Result<(), LinkError> {
        let mut description = Description::new(slot, fact);
        description.check_count(&self.shared_resources);
        let is_meant = |index| member.is_none_or(|member| member == index);
        for (index, program) in self.members.iter().enumerate() {
            if is_meant(index) {
                description.check_count(&program.resources);
            }
        }
        description.resources(&mut self.shared_resources);
        let is_shared = description.applied;
        for (index, program) in self.members.iter_mut().enumerate() {
            if is_shared || is_meant(index) {
                description.program(program);
            }
        }
        description.finish(member)
    }
}

struct Description {
    slot: Slot,
    fact: BindingFact,
    applied: bool,
    unfit: Option<LayoutBinding>,
    /// The length of a fixed array in the slot that the given count falls short of.
    needs_count: Option<u32>,
}

impl Description {
    fn new(slot: Slot, fact: BindingFact) -> Self {
        Self { slot, fact, applied: false, unfit: None, needs_count: None }
    }

    fn program(&mut self, program: &mut Program) {
        self.resources(&mut program.resources);
        for entry in &mut program.entries {
            self.layout(&mut entry.own_layout);
        }
        self.layout(&mut program.layout);
    }

    fn layout(&mut self, layout: &mut Option<OwnedLayout>) {
        if let Some(layout) = layout
            && let Some(set) = layout.sets.get_mut(self.slot.set as usize)
        {
            for binding in set {
                self.binding(binding);
            }
        }
    }

    /// Comes before any change, so that a count which is too low for one member changes none.
    fn check_count(&mut self, resources: &[Resource]) {
        for resource in resources {
            if matches!(self.fact, BindingFact::Count(count) if count < resource.least_count)
                && resource.descriptor.count == Count::Unbounded
                && self.slot.names(resource.descriptor.slot())
            {
                self.needs_count = Some(resource.least_count);
            }
        }
    }

    fn resources(&mut self, resources: &mut [Resource]) {
        for resource in resources {
            self.binding(&mut resource.descriptor);
        }
    }

    fn binding(&mut self, binding: &mut LayoutBinding) {
        if !self.slot.names(binding.slot()) || self.needs_count.is_some() {
            return;
        }
        match described(*binding, self.fact) {
            Some(changed) => (*binding, self.applied) = (changed, true),
            None => self.unfit = Some(*binding),
        }
    }

    fn finish(self, unit: Option<usize>) -> Result<(), LinkError> {
        let kind = match (self.needs_count, self.unfit) {
            (Some(least), _) => LinkErrorKind::CountTooLow { slot: self.slot, least },
            _ if self.applied => return Ok(()),
            (_, None) => LinkErrorKind::UnknownSlot(self.slot),
            (_, Some(binding)) => {
                let kind =
                    if binding.is_mutable() { DescriptorKind::Mutable } else { binding.kind };
                let found = match binding.count {
                    Count::Fixed(count) if binding.array => format!("{kind}[{count}]"),
                    Count::Fixed(_) => kind.to_string(),
                    Count::Unbounded => format!("{kind}[]"),
                };
                LinkErrorKind::UnfitFact { slot: binding.slot(), fact: self.fact, found }
            }
        };
        Err(LinkError { kind, unit, source: None, setting: None })
    }
}

/// The binding with the fact applied, if it fits. Saying the same twice is harmless.
fn described(binding: LayoutBinding, fact: BindingFact) -> Option<LayoutBinding> {
    use DescriptorKind as Kind;
    match fact {
        BindingFact::Dynamic => {
            let kind = match binding.kind {
                Kind::UniformBuffer | Kind::UniformBufferDynamic => Kind::UniformBufferDynamic,
                Kind::StorageBuffer | Kind::StorageBufferDynamic => Kind::StorageBufferDynamic,
                _ => return None,
            };
            (binding.class.is_none() && !binding.is_mutable())
                .then_some(LayoutBinding { kind, ..binding })
        }
        BindingFact::Count(count) => {
            let is_open = [Count::Unbounded, Count::Fixed(count)].contains(&binding.count);
            (binding.array && is_open && count > 0)
                .then_some(LayoutBinding { count: Count::Fixed(count), ..binding })
        }
        BindingFact::Unfilterable => {
            let samples = Kind::CombinedImageSampler.serves(binding.kind)
                || binding.mutable_kinds.contains(Kind::SampledImage);
            samples.then_some(LayoutBinding { filterable: false, ..binding })
        }
    }
}
