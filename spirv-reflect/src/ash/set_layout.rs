//! Descriptor set layouts, and the pools that their sets come from.

use ash::prelude::VkResult;
use ash::vk;

use super::{CreateError, stage_flags};
use crate::conversion::descriptor_count;
use crate::link::FlagFault;
use crate::vocabulary::AnyLayout;
use crate::{BindingFault, ConversionError, DescriptorKind, LayoutBinding};

/// `VK_DESCRIPTOR_TYPE_TENSOR_ARM`, which is newer than ash.
const TENSOR_ARM: vk::DescriptorType = vk::DescriptorType::from_raw(1_000_460_000);

/// Vulkan's name for a kind of descriptor. `None` for [`DescriptorKind::Unknown`].
#[inline]
pub const fn descriptor_type(kind: DescriptorKind) -> Option<vk::DescriptorType> {
    use {DescriptorKind as Kind, vk::DescriptorType as Type};
    Some(match kind {
        Kind::Sampler => Type::SAMPLER,
        Kind::CombinedImageSampler => Type::COMBINED_IMAGE_SAMPLER,
        Kind::SampledImage => Type::SAMPLED_IMAGE,
        Kind::StorageImage => Type::STORAGE_IMAGE,
        Kind::UniformTexelBuffer => Type::UNIFORM_TEXEL_BUFFER,
        Kind::StorageTexelBuffer => Type::STORAGE_TEXEL_BUFFER,
        Kind::UniformBuffer => Type::UNIFORM_BUFFER,
        Kind::StorageBuffer => Type::STORAGE_BUFFER,
        Kind::UniformBufferDynamic => Type::UNIFORM_BUFFER_DYNAMIC,
        Kind::StorageBufferDynamic => Type::STORAGE_BUFFER_DYNAMIC,
        Kind::InputAttachment => Type::INPUT_ATTACHMENT,
        Kind::AccelerationStructure => Type::ACCELERATION_STRUCTURE_KHR,
        Kind::SampleWeightImage => Type::SAMPLE_WEIGHT_IMAGE_QCOM,
        Kind::BlockMatchImage => Type::BLOCK_MATCH_IMAGE_QCOM,
        Kind::Tensor => TENSOR_ARM,
        Kind::Mutable => Type::MUTABLE_EXT,
        _ => return None,
    })
}

/// One entry of a set layout.
///
/// # Errors
/// If it is an unbounded array without a count, of an unknown kind, or from DXIL.
pub fn layout_binding(
    binding: &LayoutBinding,
) -> Result<vk::DescriptorSetLayoutBinding<'static>, ConversionError> {
    let count = descriptor_count(binding).map_err(|cause| cause.at(binding))?;
    let ty = descriptor_type(binding.kind).ok_or(BindingFault::Kind(binding.kind).at(binding))?;
    Ok(vk::DescriptorSetLayoutBinding::default()
        .binding(binding.binding)
        .descriptor_type(ty)
        .descriptor_count(count)
        .stage_flags(stage_flags(binding.stages)))
}

/// The description of one set layout, to adjust before creating it.
#[derive(Clone, Debug)]
pub struct SetLayoutInfo<'a> {
    /// Flags such as `PUSH_DESCRIPTOR_KHR`. `UPDATE_AFTER_BIND_POOL` is added where a binding needs it.
    pub flags: vk::DescriptorSetLayoutCreateFlags,
    /// The bindings.
    pub entries: Vec<SetLayoutEntry<'a>>,
}

/// All that Vulkan is told about one binding of a set layout.
#[derive(Clone, Debug)]
pub struct SetLayoutEntry<'a> {
    /// The binding itself, which may be given immutable samplers.
    pub binding: vk::DescriptorSetLayoutBinding<'a>,
    /// Flags such as `PARTIALLY_BOUND`.
    pub flags: vk::DescriptorBindingFlags,
    /// The types that a mutable descriptor may hold.
    pub mutable_types: Vec<vk::DescriptorType>,
}

impl SetLayoutInfo<'_> {
    /// Converts one of a layout's `sets`.
    ///
    /// # Errors
    /// As for [`layout_binding`], or if Vulkan does not allow a binding's flags.
    pub fn new(set: &[LayoutBinding]) -> Result<Self, ConversionError> {
        if let Some((binding, fault)) = FlagFault::find(set) {
            return Err(BindingFault::Flags(fault).at(binding));
        }
        let mut entries = Vec::with_capacity(set.len());
        for binding in set {
            entries.push(SetLayoutEntry {
                binding: layout_binding(binding)?,
                flags: vk::DescriptorBindingFlags::from_raw(binding.flags.bits()),
                mutable_types: binding.mutable_kinds.iter().filter_map(descriptor_type).collect(),
            });
        }
        Ok(Self { flags: vk::DescriptorSetLayoutCreateFlags::empty(), entries })
    }

    /// Adds flags to the binding with this number.
    ///
    /// # Panics
    /// If the set has no such binding.
    #[must_use]
    pub fn binding_flags(mut self, binding: u32, flags: vk::DescriptorBindingFlags) -> Self {
        match self.entries.iter_mut().find(|entry| entry.binding.binding == binding) {
            Some(entry) => entry.flags |= flags,
            None => panic!("the set has no binding {binding}"),
        }
        self
    }

    /// Lends Vulkan's struct to `then`, with binding flags and type lists chained if there are any.
    pub fn with_info<R>(&self, then: impl FnOnce(vk::DescriptorSetLayoutCreateInfo<'_>) -> R) -> R {
        let (mut bindings, mut flags, mut lists) = (Vec::new(), Vec::new(), Vec::new());
        for entry in &self.entries {
            bindings.push(entry.binding);
            flags.push(entry.flags);
            lists.push(
                vk::MutableDescriptorTypeListEXT::default().descriptor_types(&entry.mutable_types),
            );
        }
        let mut flags_info =
            vk::DescriptorSetLayoutBindingFlagsCreateInfo::default().binding_flags(&flags);
        let mut lists_info =
            vk::MutableDescriptorTypeCreateInfoEXT::default().mutable_descriptor_type_lists(&lists);

        let mut info =
            vk::DescriptorSetLayoutCreateInfo::default().flags(self.flags).bindings(&bindings);
        if flags.iter().any(|flags| flags.contains(vk::DescriptorBindingFlags::UPDATE_AFTER_BIND)) {
            info.flags |= vk::DescriptorSetLayoutCreateFlags::UPDATE_AFTER_BIND_POOL;
        }
        if flags.iter().any(|flags| !flags.is_empty()) {
            info = info.push_next(&mut flags_info);
        }
        if lists.iter().any(|list| list.descriptor_type_count > 0) {
            info = info.push_next(&mut lists_info);
        }
        then(info)
    }

    /// Creates the set layout.
    ///
    /// # Safety
    /// `device` must be alive, with the features enabled that the kinds and flags need. The entries
    /// must be valid for Vulkan, as those of a generated or linked set are until they are changed.
    ///
    /// # Errors
    /// If the device fails.
    pub unsafe fn create(&self, device: &ash::Device) -> VkResult<vk::DescriptorSetLayout> {
        // SAFETY: the chain is valid inside `with_info`, and the caller vouches for the rest.
        self.with_info(|info| unsafe { device.create_descriptor_set_layout(&info, None) })
    }
}

/// Creates a set layout for each set number, empty where the number is unused.
///
/// # Safety
/// `device` must be alive, and must meet the [`DeviceNeeds`](super::DeviceNeeds). The sets must be valid for
/// Vulkan, as generated and linked ones are until they are changed.
///
/// # Errors
/// As for [`layout_binding`], or if the device fails.
pub unsafe fn create_set_layouts(
    device: &ash::Device,
    layout: &impl AnyLayout,
) -> Result<Vec<vk::DescriptorSetLayout>, CreateError> {
    let infos = layout.sets().map(SetLayoutInfo::new).collect::<Result<Vec<_>, _>>()?;
    let mut created = Vec::with_capacity(infos.len());
    for info in infos {
        // SAFETY: the caller vouches for the device and the set, whose flags were checked.
        match unsafe { info.create(device) } {
            Ok(set_layout) => created.push(set_layout),
            Err(error) => {
                for set_layout in created {
                    // SAFETY: it was created above, and nobody else has seen it.
                    unsafe { device.destroy_descriptor_set_layout(set_layout, None) };
                }
                return Err(error.into());
            }
        }
    }
    Ok(created)
}

/// What a pool must hold for `copies` of every set in `layout`. The counts saturate.
///
/// # Errors
/// As for [`layout_binding`].
pub fn pool_sizes(
    layout: &impl AnyLayout,
    copies: u32,
) -> Result<Vec<vk::DescriptorPoolSize>, ConversionError> {
    let mut sizes = Vec::<vk::DescriptorPoolSize>::new();
    for binding in layout.sets().flatten() {
        let binding = layout_binding(binding)?;
        let (ty, count) =
            (binding.descriptor_type, binding.descriptor_count.saturating_mul(copies));
        match sizes.iter_mut().find(|size| size.ty == ty) {
            Some(size) => size.descriptor_count = size.descriptor_count.saturating_add(count),
            None if count > 0 => sizes.push(vk::DescriptorPoolSize { ty, descriptor_count: count }),
            None => {}
        }
    }
    Ok(sizes)
}
