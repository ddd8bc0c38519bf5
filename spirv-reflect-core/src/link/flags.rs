//! Which binding flags Vulkan allows, and the features that they need.

use std::fmt;

use crate::validate::OwnedRequirements;
use crate::vocabulary::{AnyLayout, BindingFlags, DescriptorKind, LayoutBinding};

/// Why Vulkan does not allow a binding's flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlagFault {
    /// A variable count on something that is no array, or on dynamic buffers.
    NeverVariable,
    /// A variable count on another than the highest binding of its set.
    NotLast,
    /// Updates after binding on a kind that has none.
    NeverUpdated(DescriptorKind),
    /// Updates after binding in a set that holds a dynamic buffer.
    BesideDynamic,
}

impl FlagFault {
    /// The first binding of a set layout whose flags break one of the rules of
    /// `VkDescriptorSetLayoutBindingFlagsCreateInfo`.
    pub fn find(set: &[LayoutBinding]) -> Option<(&LayoutBinding, Self)> {
        let last = set.iter().map(|it| it.binding).max()?;
        let has_dynamic = set.iter().any(|it| it.kind.is_dynamic());
        set.iter().find_map(|binding| {
            let is_variable = binding.flags.contains(BindingFlags::VARIABLE_COUNT);
            let is_updated = binding.flags.contains(BindingFlags::UPDATE_AFTER_BIND);
            let fault = if is_variable && (!binding.array || binding.kind.is_dynamic()) {
                Self::NeverVariable
            } else if is_variable && binding.binding != last {
                Self::NotLast
            } else if is_updated && kinds(binding).any(|kind| update_feature(kind).is_none()) {
                Self::NeverUpdated(binding.kind)
            } else if is_updated && has_dynamic {
                Self::BesideDynamic
            } else {
                return None;
            };
            Some((binding, fault))
        })
    }
}

impl fmt::Display for FlagFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NeverVariable => f.write_str("`variable_count` needs an array that is not `dynamic`"),
            Self::NotLast => f.write_str("`variable_count` needs the highest binding of its set"),
            Self::NeverUpdated(kind) => write!(f, "no {kind} can be `update_after_bind`"),
            Self::BesideDynamic => f.write_str(
                "`update_after_bind` cannot share a set with a `dynamic` buffer; move one to another set",
            ),
        }
    }
}

impl OwnedRequirements {
    /// Adds the features that the flags and the mutable descriptors of a layout need.
    pub fn require_layout(&mut self, layout: &impl AnyLayout) {
        layout.sets().flatten().for_each(|binding| self.require_binding(binding));
    }

    pub(super) fn require_binding(&mut self, binding: &LayoutBinding) {
        for (flag, feature) in [
            (
                BindingFlags::UPDATE_UNUSED_WHILE_PENDING,
                "descriptorBindingUpdateUnusedWhilePending",
            ),
            (BindingFlags::PARTIALLY_BOUND, "descriptorBindingPartiallyBound"),
            (BindingFlags::VARIABLE_COUNT, "descriptorBindingVariableDescriptorCount"),
        ] {
            if binding.flags.contains(flag) {
                self.require_feature(feature);
            }
        }
        if binding.flags.contains(BindingFlags::UPDATE_AFTER_BIND) {
            kinds(binding).filter_map(update_feature).for_each(|it| self.require_feature(it));
        }
        if binding.is_mutable() {
            self.require_feature("mutableDescriptorType");
        }
    }
}

/// The kinds of descriptor that it may hold.
fn kinds(binding: &LayoutBinding) -> impl Iterator<Item = DescriptorKind> {
    let own = Some(binding.kind).filter(|&kind| kind != DescriptorKind::Mutable);
    binding.mutable_kinds.iter().chain(own)
}

fn update_feature(kind: DescriptorKind) -> Option<&'static str> {
    use DescriptorKind as Kind;
    Some(match kind {
        Kind::Sampler
        | Kind::CombinedImageSampler
        | Kind::SampledImage
        | Kind::SampleWeightImage
        | Kind::BlockMatchImage => "descriptorBindingSampledImageUpdateAfterBind",
        Kind::StorageImage => "descriptorBindingStorageImageUpdateAfterBind",
        Kind::UniformTexelBuffer => "descriptorBindingUniformTexelBufferUpdateAfterBind",
        Kind::StorageTexelBuffer => "descriptorBindingStorageTexelBufferUpdateAfterBind",
        Kind::UniformBuffer => "descriptorBindingUniformBufferUpdateAfterBind",
        Kind::StorageBuffer => "descriptorBindingStorageBufferUpdateAfterBind",
        Kind::AccelerationStructure => "descriptorBindingAccelerationStructureUpdateAfterBind",
        Kind::Tensor => "descriptorBindingStorageTensorUpdateAfterBind",
        _ => return None,
    })
}
