//! Finds the one layout entry that serves the variables of a slot.

use super::declarations::Descriptor;
use crate::link::LinkErrorKind;
use crate::vocabulary::DescriptorKind::{CombinedImageSampler, Mutable, SampledImage, Sampler};
use crate::vocabulary::{DescriptorKind, DescriptorKinds, LayoutBinding, Slot};

impl Slot {
    /// Whether the host means `slot` by this one: a slot without a class matches any class.
    pub(super) fn names(self, slot: Slot) -> bool {
        self == slot || self == Slot { class: None, ..slot }
    }
}

impl DescriptorKind {
    /// Whether a descriptor of this kind can back a variable of the kind `declared`.
    pub(crate) fn serves(self, declared: DescriptorKind) -> bool {
        self == declared
            || matches!(
                (self, declared),
                (CombinedImageSampler, SampledImage | Sampler)
                    | (Self::UniformBufferDynamic, Self::UniformBuffer)
                    | (Self::StorageBufferDynamic, Self::StorageBuffer)
            )
    }
}

fn may_be_mutable(binding: &LayoutBinding) -> bool {
    binding.array && DescriptorKinds::MUTABLE.contains(&binding.kind)
}

/// Whether a slot of this kind can back the variable.
pub(super) fn fits(kind: DescriptorKind, variable: &LayoutBinding) -> bool {
    kind.serves(variable.kind) || kind == Mutable && may_be_mutable(variable)
}

/// Two used variables that no descriptor serves.
pub(super) struct KindClash<'a>(pub [&'a Descriptor<'a>; 2]);

impl KindClash<'_> {
    pub fn report(&self, linker: &mut super::linker::Linker) {
        let party = |variable: &Descriptor| {
            variable.origin.party(&variable.name, variable.binding.kind.to_string())
        };
        let [first, second] = self.0;
        let variables = Box::new([party(first), party(second)]);
        linker.blame(
            second.origin,
            LinkErrorKind::TwoKinds { slot: first.binding.slot(), variables },
        );
    }
}

/// The used variables decide the kind; where none is used, the first that agree do.
fn kind<'a>(variables: &[&'a Descriptor<'a>]) -> Result<DescriptorKind, KindClash<'a>> {
    let first = variables.iter().find(|variable| variable.used).unwrap_or(&variables[0]);
    let mut kind = first.binding.kind;
    // The first variable that rules out a mutable descriptor.
    let mut immutable = None;
    for &variable in variables {
        if variable.used != first.used {
            continue;
        }
        let declared = &variable.binding;
        if !may_be_mutable(declared) {
            immutable = immutable.or(Some(variable));
        }
        if fits(kind, declared) {
            continue;
        } else if CombinedImageSampler.serves(kind) && CombinedImageSampler.serves(declared.kind) {
            kind = CombinedImageSampler;
        } else if immutable.is_none() {
            kind = Mutable;
        } else if variable.used {
            let differs = |other: &&&Descriptor| other.used && other.binding.kind != declared.kind;
            return Err(KindClash([variables.iter().find(differs).unwrap_or(first), variable]));
        }
    }
    Ok(kind)
}

/// The layout entry of a slot. An unused variable that it cannot serve plays no part.
pub(super) fn resolve<'a>(
    variables: &[&'a Descriptor<'a>],
) -> Result<LayoutBinding, KindClash<'a>> {
    if let [only] = variables {
        return Ok(only.binding);
    }
    let kind = kind(variables)?;
    let first = variables.iter().find(|variable| variable.used).unwrap_or(&variables[0]);
    let mut entry = LayoutBinding { kind, ..first.binding };
    let mut image_is_used = first.used && entry.image.is_some();
    for variable in variables {
        let declared = &variable.binding;
        if !fits(kind, declared) {
            continue;
        }
        entry.count = entry.count.max(declared.count);
        entry.array |= declared.array;
        entry.stages |= declared.stages;
        entry.access = entry.access.union(declared.access);
        entry.comparison |= declared.comparison;
        entry.min_size = entry.min_size.max(declared.min_size);
        if declared.image.is_some() && (entry.image.is_none() || variable.used && !image_is_used) {
            (entry.image, image_is_used) = (declared.image, variable.used);
        }
        if kind == Mutable {
            entry.mutable_kinds = entry.mutable_kinds.with(declared.kind);
        }
    }
    Ok(entry)
}
