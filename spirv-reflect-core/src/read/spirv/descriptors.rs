//! Finds out which variables are descriptors, of what kind and how many.

use super::ids::Touched;
use super::{Def, Reader};
use crate::model::records::TypeRecord;
use crate::model::{Error, ErrorKind, Qualifiers, TypeId, TypeKind, Usage};
use crate::spirv::{Op, StorageClass};
use crate::vocabulary::{Access, Count, DescriptorKind, LayoutBinding, Slot};

/// What is known of a variable only while the module is read.
pub(super) struct VariableState {
    pub set: u32,
    pub binding: Option<u32>,
    /// The kind of descriptor, if it is an image that is sampled.
    pub image: DescriptorKind,
    /// The members of its block.
    pub members: u16,
    /// The last of `Flow::events` that concerns it.
    pub last_event: u32,
    /// What the entry point in hand does with it.
    pub usage: Usage,
}

impl Default for VariableState {
    fn default() -> Self {
        Self {
            set: 0,
            binding: None,
            image: DescriptorKind::SampledImage,
            members: 0,
            last_event: u32::MAX,
            usage: Usage::empty(),
        }
    }
}

impl Reader<'_> {
    pub(super) fn describe_variables(&mut self) -> Result<(), Error> {
        for index in 0..self.variables.len() {
            let record = &self.module.variables[index];
            let origin = record.origin as usize;
            let (element, levels) = self.module.innermost(record.ty);
            let members = self.module.types[element.index()].members.len;
            if members != 0 {
                self.variables[index].members = members as u16;
                let def = Def::Variable { index: index as u32, levels, part: Touched::WHOLE };
                self.ids.replace(self.words[origin + 2], def);
            }
            if let Some(binding) = self.variables[index].binding {
                self.module.variables[index].descriptor = self
                    .descriptor(index, binding, element)
                    .map_err(|kind| Error::new(kind, origin * 4))?;
            }
        }
        Ok(())
    }

    fn descriptor(
        &self,
        index: usize,
        binding: u32,
        element: TypeId,
    ) -> Result<Option<LayoutBinding>, ErrorKind> {
        let (record, state) = (&self.module.variables[index], &self.variables[index]);
        let slot = Slot { set: state.set, binding, class: None };
        let held = &self.module.types[element.index()];
        let Some(kind) = descriptor_kind(record.storage_class, held, state.image) else {
            return Ok(None);
        };
        let count = self.descriptor_count(record.ty).ok_or(ErrorKind::UnknownCount { slot })?;
        let access = match kind {
            DescriptorKind::StorageBuffer
            | DescriptorKind::StorageImage
            | DescriptorKind::StorageTexelBuffer
            | DescriptorKind::Tensor
            | DescriptorKind::Unknown => access(record.decorations.qualifiers | held.qualifiers),
            _ => Access::ReadOnly,
        };
        Ok(Some(LayoutBinding { count, access, ..self.module.descriptor(slot, kind, record.ty) }))
    }

    /// `None` if a length is unknown, or the product of the lengths overflows.
    fn descriptor_count(&self, mut ty: TypeId) -> Option<Count> {
        let mut count = Count::Fixed(1);
        loop {
            (ty, count) = match (self.module.types[ty.index()].kind, count) {
                (TypeKind::Array { element, len, .. }, Count::Fixed(outer)) => {
                    (element, Count::Fixed(outer.checked_mul(len)?))
                }
                (TypeKind::Array { element, .. } | TypeKind::RuntimeArray { element, .. }, _) => {
                    (element, Count::Unbounded)
                }
                (TypeKind::Other(op), _) if op == Op::TYPE_ARRAY.0 => return None,
                _ => return Some(count),
            };
        }
    }
}

/// Follows the table "Shader Resource and Descriptor Type Correspondence" of the Vulkan spec.
fn descriptor_kind(
    class: StorageClass,
    held: &TypeRecord,
    sampled_image: DescriptorKind,
) -> Option<DescriptorKind> {
    Some(match class {
        StorageClass::STORAGE_BUFFER => DescriptorKind::StorageBuffer,
        StorageClass::UNIFORM if held.qualifiers.contains(Qualifiers::BUFFER_BLOCK) => {
            DescriptorKind::StorageBuffer
        }
        StorageClass::UNIFORM => DescriptorKind::UniformBuffer,
        StorageClass::UNIFORM_CONSTANT | StorageClass::TILE_ATTACHMENT_QCOM => match held.kind {
            TypeKind::Sampler => DescriptorKind::Sampler,
            TypeKind::Image(image) => image.descriptor_kind(sampled_image),
            TypeKind::SampledImage(image) => {
                image.descriptor_kind(DescriptorKind::CombinedImageSampler)
            }
            TypeKind::AccelerationStructure => DescriptorKind::AccelerationStructure,
            TypeKind::Other(op) if op == Op::TYPE_TENSOR_ARM.0 => DescriptorKind::Tensor,
            _ => DescriptorKind::Unknown,
        },
        StorageClass::ATOMIC_COUNTER => DescriptorKind::Unknown,
        newer if newer.name().is_none() => DescriptorKind::Unknown,
        _ => return None,
    })
}

fn access(qualifiers: Qualifiers) -> Access {
    Access::new(
        !qualifiers.contains(Qualifiers::NON_READABLE),
        !qualifiers.contains(Qualifiers::NON_WRITABLE),
    )
}
