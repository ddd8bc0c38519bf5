//! Adds to a linked layout what only the host knows.

use super::error::{LinkError, LinkErrorKind};
use super::linked::{Group, Program, Resource};
use super::settings::BindingFact;
use crate::vocabulary::{Count, DescriptorKind, LayoutBinding, Slot};

impl Program {
    /// Applies a fact to a slot, in the layouts and the resources. A slot without a class matches
    /// any class. Fails if the fact fits no binding there. A failure changes nothing.
    pub fn describe(&mut self, slot: Slot, fact: BindingFact) -> Result<(), LinkError> {
        check(self.resources.iter(), slot, fact).map_err(LinkError::from)?;
        apply(self.bindings_mut(), slot, fact);
        Ok(())
    }

    fn bindings_mut(&mut self) -> impl Iterator<Item = &mut LayoutBinding> {
        let own = self.entries.iter_mut().flat_map(|entry| &mut entry.own_layout);
        let entries = own.chain(&mut self.layout).flat_map(|it| it.sets.iter_mut().flatten());
        entries.chain(self.resources.iter_mut().map(|resource| &mut resource.descriptor))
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
        let is_shared = self.shared_resources.iter().any(|it| slot.names(it.descriptor.slot()));
        let is_meant = |index| is_shared || member.is_none_or(|member| member == index);
        let members = self.members.iter_mut().enumerate().filter(|(index, _)| is_meant(*index));
        let members = Vec::from_iter(members.map(|(_, program)| program));
        check(members.iter().flat_map(|program| &program.resources), slot, fact)
            .map_err(|kind| LinkError { unit: member, ..kind.into() })?;
        apply(members.into_iter().flat_map(Program::bindings_mut), slot, fact);
        apply(self.shared_resources.iter_mut().map(|it| &mut it.descriptor), slot, fact);
        Ok(())
    }
}

fn check<'a>(
    resources: impl Iterator<Item = &'a Resource>,
    slot: Slot,
    fact: BindingFact,
) -> Result<(), LinkErrorKind> {
    let there = Vec::from_iter(resources.filter(|it| slot.names(it.descriptor.slot())));
    let unbounded = there.iter().filter(|it| it.descriptor.count == Count::Unbounded);
    let least = unbounded.map(|resource| resource.least_count).max().unwrap_or(0);
    if matches!(fact, BindingFact::Count(count) if count < least) {
        return Err(LinkErrorKind::CountTooLow { slot, least });
    }
    if there.iter().any(|resource| described(resource.descriptor, fact).is_some()) {
        return Ok(());
    }
    let unfit = there.iter().map(|&Resource { descriptor: it, .. }| {
        let kind = if it.is_mutable() { DescriptorKind::Mutable } else { it.kind };
        let found = match it.count {
            Count::Fixed(count) if it.array => format!("{kind}[{count}]"),
            Count::Fixed(_) => kind.to_string(),
            Count::Unbounded => format!("{kind}[]"),
        };
        (it.slot(), found)
    });
    Err(match unfit.max() {
        Some((slot, found)) => LinkErrorKind::UnfitFact { slot, fact, found },
        None => LinkErrorKind::UnknownSlot(slot),
    })
}

fn apply<'a>(bindings: impl Iterator<Item = &'a mut LayoutBinding>, slot: Slot, fact: BindingFact) {
    for binding in bindings.filter(|binding| slot.names(binding.slot())) {
        *binding = described(*binding, fact).unwrap_or(*binding);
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
