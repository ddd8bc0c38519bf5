//! Arrays of descriptors that the code indexes with something other than a constant. Vulkan asks
//! for a capability then (VUID-StandaloneSpirv-UniformBufferArrayDynamicIndexing-10127 to 10133),
//! but compilers leave it out, so the code has to tell.

use std::collections::HashMap;

use super::needs::OwnedRequirements;
use crate::model::{Definitions, Module, TypeId, TypeKind};
use crate::spirv::{Instruction, Op, StorageClass};
use crate::vocabulary::DescriptorKind;

fn feature(kind: DescriptorKind) -> Option<&'static str> {
    Some(match kind {
        DescriptorKind::UniformBuffer => "shaderUniformBufferArrayDynamicIndexing",
        DescriptorKind::StorageBuffer => "shaderStorageBufferArrayDynamicIndexing",
        DescriptorKind::Sampler
        | DescriptorKind::SampledImage
        | DescriptorKind::CombinedImageSampler => "shaderSampledImageArrayDynamicIndexing",
        DescriptorKind::StorageImage => "shaderStorageImageArrayDynamicIndexing",
        DescriptorKind::InputAttachment => "shaderInputAttachmentArrayDynamicIndexing",
        DescriptorKind::UniformTexelBuffer => "shaderUniformTexelBufferArrayDynamicIndexing",
        DescriptorKind::StorageTexelBuffer => "shaderStorageTexelBufferArrayDynamicIndexing",
        _ => return None,
    })
}

impl OwnedRequirements {
    pub(super) fn add_dynamic_indexing(&mut self, module: &Module) {
        // By type and not by variable, since a function may take the array as a parameter.
        let features: HashMap<(StorageClass, TypeId), &'static str> = (module.variables.iter())
            .filter_map(|variable| {
                let array = variable.descriptor.filter(|it| it.array)?;
                Some((
                    (variable.storage_class, module.innermost(variable.ty).0),
                    feature(array.kind)?,
                ))
            })
            .collect();
        if features.is_empty() {
            return;
        }
        let definitions = Definitions::new(module);
        let is_constant = |&id: &u32| definitions.op(id).is_some_and(Op::declares_constant);
        for instruction in module.walk_functions() {
            let Some((class, base, indices)) = access_chain(module, &definitions, instruction)
            else {
                continue;
            };
            let (element, levels) = module.innermost(base);
            if !indices.iter().take(levels.into()).all(is_constant)
                && let Some(feature) = features.get(&(class, element))
            {
                self.add_member(feature);
            }
        }
    }
}

/// The storage class and the type that an access chain starts from, and its indices.
fn access_chain<'m>(
    module: &Module,
    definitions: &Definitions<'m>,
    instruction: Instruction<'m>,
) -> Option<(StorageClass, TypeId, &'m [u32])> {
    let (stated_type, base, indices) = match (instruction.op(), instruction.words) {
        (Op::ACCESS_CHAIN | Op::IN_BOUNDS_ACCESS_CHAIN, [_, _, _, base, indices @ ..]) => {
            (None, base, indices)
        }
        (
            Op::UNTYPED_ACCESS_CHAIN_KHR | Op::UNTYPED_IN_BOUNDS_ACCESS_CHAIN_KHR,
            [_, _, _, ty, base, indices @ ..],
        ) => (definitions.ty(*ty), base, indices),
        _ => return None,
    };
    match module.ty(definitions.type_of(*base)?).kind() {
        TypeKind::Pointer { storage_class, pointee, .. } => {
            Some((storage_class, stated_type.or(pointee)?, indices))
        }
        _ => None,
    }
}
