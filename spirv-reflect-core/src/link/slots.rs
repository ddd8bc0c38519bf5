//! Finds the one layout entry that serves the variables of a slot.

use super::declarations::Descriptor;
use super::error::{LinkErrorKind, Parties};
use super::faults::Faults;
use crate::vocabulary::DescriptorKind::{CombinedImageSampler, InputAttachment, Mutable};
use crate::vocabulary::{Access, DescriptorKind, DescriptorKinds, LayoutBinding, Slot, Stages};

impl Slot {
    /// Whether the host means `slot` by this one: a slot without a class matches any class.
    pub(super) fn names(self, slot: Slot) -> bool {
        self == slot || self == Slot { class: None, ..slot }
    }
}

impl DescriptorKind {
    /// Whether a descriptor of this kind can back a variable of the kind `declared`.
    pub(crate) const fn serves(self, declared: DescriptorKind) -> bool {
        self as u32 == declared as u32
            || matches!(
                (self, declared),
                (CombinedImageSampler, Self::SampledImage | Self::Sampler)
                    | (Self::UniformBufferDynamic, Self::UniformBuffer)
                    | (Self::StorageBufferDynamic, Self::StorageBuffer)
            )
    }

    pub(super) const fn is_dynamic(self) -> bool {
        matches!(self, Self::UniformBufferDynamic | Self::StorageBufferDynamic)
    }
}

/// The variables of one slot after another. Within a slot they keep their order.
pub(super) fn each<'a, 'd>(
    variables: &'a mut [&'d Descriptor<'d>],
) -> impl Iterator<Item = &'a [&'d Descriptor<'d>]> {
    variables.sort_by_key(|variable| variable.binding.slot());
    variables.chunk_by(|a, b| a.binding.slot() == b.binding.slot())
}

fn may_be_mutable(binding: &LayoutBinding) -> bool {
    binding.array && DescriptorKinds::MUTABLE.contains(&binding.kind)
}

/// Whether a slot of this kind can back the variable.
pub(super) fn fits(kind: DescriptorKind, variable: &LayoutBinding) -> bool {
    kind.serves(variable.kind) || kind == Mutable && may_be_mutable(variable)
}

/// Two used variables that no descriptor serves.
pub(super) struct KindClash<'a>([&'a Descriptor<'a>; 2]);

impl KindClash<'_> {
    pub fn report(&self, faults: &mut Faults) {
        let (slot, variables) =
            (self.0[0].binding.slot(), Parties::from(self.0.map(Descriptor::party)));
        faults.blame(self.0[1].part.origin, LinkErrorKind::TwoKinds { slot, variables });
    }
}

/// The used variables decide the kind; where none is used, the first that agree do.
fn kind<'a>(
    first: &'a Descriptor<'a>,
    variables: &[&'a Descriptor<'a>],
) -> Result<DescriptorKind, KindClash<'a>> {
    let (mut kind, mut all_may_be_mutable) = (first.binding.kind, true);
    let deciding = variables.iter().copied().filter(|variable| variable.used == first.used);
    for variable in deciding.clone() {
        let declared = &variable.binding;
        all_may_be_mutable &= may_be_mutable(declared);
        if fits(kind, declared) {
            continue;
        } else if CombinedImageSampler.serves(kind) && CombinedImageSampler.serves(declared.kind) {
            kind = CombinedImageSampler;
        } else if all_may_be_mutable {
            kind = Mutable;
        } else if variable.used {
            let other = deciding.clone().find(|other| other.binding.kind != declared.kind);
            return Err(KindClash([other.unwrap_or(first), variable]));
        }
    }
    Ok(kind)
}

/// The layout entry of a slot. An unused variable that it cannot serve plays no part.
pub(super) fn resolve<'a>(
    variables: &[&'a Descriptor<'a>],
) -> Result<LayoutBinding, KindClash<'a>> {
    let first = variables.iter().find(|variable| variable.used).unwrap_or(&variables[0]);
    let mut entry = LayoutBinding { kind: kind(first, variables)?, ..first.binding };
    let mut image_is_used = first.used && entry.image.is_some();
    let (mut used_by, mut used_as) = (Stages::empty(), Access::QueryOnly);
    for variable in variables {
        let declared = &variable.binding;
        if !fits(entry.kind, declared) {
            continue;
        }
        entry.count = entry.count.max(declared.count);
        entry.array |= declared.array;
        entry.stages |= declared.stages;
        entry.access = entry.access.union(declared.access);
        entry.comparison |= declared.comparison;
        entry.only_fetched &= declared.only_fetched || !variable.used;
        entry.atomic |= declared.atomic;
        entry.length_is_read |= declared.length_is_read;
        entry.min_size = entry.min_size.max(declared.min_size);
        if declared.image.is_some() && (entry.image.is_none() || variable.used && !image_is_used) {
            (entry.image, image_is_used) = (declared.image, variable.used);
        }
        if entry.kind == Mutable {
            entry.mutable_kinds = entry.mutable_kinds.with(declared.kind);
        }
        if variable.used {
            (used_by, used_as) = (used_by | declared.stages, used_as.union(declared.access));
        }
    }

    // What is only declared must not make the entry illegal, or make it need a feature.
    if entry.kind == InputAttachment {
        // VUID-VkDescriptorSetLayoutBinding-descriptorType-01510
        entry.stages &= used_by | Stages::FRAGMENT;
    } else if entry.access.writes() && !used_by.contains(Stages::VERTEX) {
        // wgpu asks for `VERTEX_WRITABLE_STORAGE` if the vertex stage sees anything writable.
        entry.stages -= Stages::VERTEX;
    } else if entry.access.writes() && !used_as.writes() {
        entry.access = used_as;
    }
    Ok(entry)
}
