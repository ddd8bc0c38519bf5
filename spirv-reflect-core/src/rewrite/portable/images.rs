//! Refuses the uses of images on which naga's SPIR-V reader fails or panics.

use super::{PortableError, PortableFault};
use crate::model::{Binding, Module, Usage};
use crate::vocabulary::DescriptorKind::{SampledImage, Sampler, StorageImage};

pub(super) fn check(module: &Module) -> Result<(), PortableError> {
    // naga gives a variable one type for all entry points.
    let mut usages = vec![Usage::empty(); module.variables().len()];
    for (variable, usage) in module.entry_points().flat_map(|entry| entry.fine_uses()) {
        usages[variable.index()] |= usage;
    }
    module.bindings().try_for_each(|binding| {
        let variable = binding.variable();
        let fault = fault(binding, usages[variable.index()]);
        fault.map_or(Ok(()), |fault| Err(PortableError::from(fault).in_block(variable)))
    })
}

fn fault(binding: Binding<'_>, usage: Usage) -> Option<PortableFault> {
    let is_array = binding.variable().ty().id() != binding.element().id();
    // naga changes the type of what is compared with, unless that is a depth texture already.
    let is_retyped =
        usage.contains(Usage::COMPARE) && !binding.image().is_some_and(|image| image.depth);
    Some(match binding.kind() {
        StorageImage if usage.contains(Usage::ATOMIC) => PortableFault::ImageAtomic,
        // naga allows the elements neither loads nor stores.
        StorageImage if is_array && usage.contains(Usage::STATIC) => {
            PortableFault::StorageImageArray
        }
        SampledImage | Sampler if is_retyped && is_array => PortableFault::ComparisonArray,
        SampledImage | Sampler if is_retyped && usage.contains(Usage::SAMPLE) => {
            PortableFault::MixedComparison
        }
        _ => return None,
    })
}
