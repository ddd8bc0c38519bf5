//! Adds to a linked layout what only the host knows.

use super::error::{LinkError, LinkErrorKind};
use super::flags::FlagFault;
use super::linked::{Group, Program, Resource};
use super::settings::BindingFact;
use crate::vocabulary::{Count, DescriptorKind, LayoutBinding, Slot};

impl Program {
    /// Applies a fact to a slot, in the layouts and the resources. A slot without a class matches
    /// any class. Fails if the fact fits no binding there. A failure changes nothing.
    pub fn describe(&mut self, slot: Slot, fact: BindingFact) -> Result<(), LinkError> {
        check(self.resources.iter(), slot, fact).map_err(LinkError::from)?;
        self.check_flags(slot, fact).map_err(LinkError::from)?;
        self.apply(slot, fact);
        Ok(())
    }

    /// Whether the flags in the slot's set would still be allowed.
    fn check_flags(&self, slot: Slot, fact: BindingFact) -> Result<(), LinkErrorKind> {
        let layouts = self.entries.iter().flat_map(|entry| &entry.own_layout).chain(&self.layout);
        for set in layouts.filter_map(|layout| layout.sets.get(slot.set as usize)) {
            let mut set = set.clone();
            apply(set.iter_mut(), slot, fact);
            if let Some((binding, fault)) = FlagFault::find(&set) {
                return Err(LinkErrorKind::UnfitFlags { slot: binding.slot(), fault });
            }
        }
        Ok(())
    }

    fn apply(&mut self, slot: Slot, fact: BindingFact) {
        apply(self.bindings_mut(), slot, fact);
        if let (Some(requirements), BindingFact::Flags(_)) = (&mut self.requirements, fact) {
            let there = self.resources.iter().filter(|it| slot.names(it.descriptor.slot()));
            there.for_each(|it| requirements.require_binding(&it.descriptor));
        }
    }

    pub(super) fn bindings_mut(&mut self) -> impl Iterator<Item = &mut LayoutBinding> {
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
            .and_then(|()| members.iter().try_for_each(|it| it.check_flags(slot, fact)))
            .map_err(|kind| LinkError { unit: member, ..kind.into() })?;
        members.into_iter().for_each(|program| program.apply(slot, fact));
        apply(self.shared_resources.iter_mut().map(|it| &mut it.descriptor), slot, fact);
        Ok(())
    }
}

impl LayoutBinding {
    /// Whether it may be an array without a length. glslang gives an unused one a length of 1.
    pub fn takes_count(&self) -> bool {
        self.array && matches!(self.count, Count::Unbounded | Count::Fixed(1))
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
            let is_open = binding.takes_count() || binding.count == Count::Fixed(count);
            (binding.array && is_open && count > 0)
                .then_some(LayoutBinding { count: Count::Fixed(count), ..binding })
        }
        BindingFact::Flags(flags) => binding.class.is_none().then_some(binding.with_flags(flags)),
        BindingFact::Unfilterable => {
            let samples = Kind::CombinedImageSampler.serves(binding.kind)
                || binding.mutable_kinds.contains(Kind::SampledImage);
            samples.then_some(LayoutBinding { filterable: false, ..binding })
        }
    }
}
