//! Descriptor pools, and the sets of a layout.

use ash::prelude::VkResult;
use ash::vk;

use super::{CreateError, pool_sizes};
use crate::vocabulary::AnyLayout;
use crate::{BindingFlags, Count, LayoutBinding};

/// The flags that a pool needs for the sets of `layout`.
pub fn pool_flags(layout: &impl AnyLayout) -> vk::DescriptorPoolCreateFlags {
    if layout.sets().flatten().any(|it| it.flags.contains(BindingFlags::UPDATE_AFTER_BIND)) {
        vk::DescriptorPoolCreateFlags::UPDATE_AFTER_BIND
    } else {
        vk::DescriptorPoolCreateFlags::empty()
    }
}

/// Creates a pool for `copies` of every set in `layout`.
///
/// # Safety
/// `device` must be alive.
///
/// # Errors
/// As for [`pool_sizes`], or if the device fails.
pub unsafe fn create_descriptor_pool(
    device: &ash::Device,
    layout: &impl AnyLayout,
    copies: u32,
) -> Result<vk::DescriptorPool, CreateError> {
    let sizes = pool_sizes(layout, copies)?;
    let sets = u32::try_from(layout.sets().len()).unwrap_or(u32::MAX).saturating_mul(copies);
    let info = vk::DescriptorPoolCreateInfo::default()
        .flags(pool_flags(layout))
        .max_sets(sets.max(1))
        .pool_sizes(&sizes);
    // SAFETY: the caller vouches for the device, and no count is zero.
    Ok(unsafe { device.create_descriptor_pool(&info, None) }?)
}

/// Allocates one of each set in `layout`. An array of variable count gets the layout's whole count,
/// where Vulkan by itself would give it none.
///
/// # Safety
/// `set_layouts` must have been created from `layout` on `device`. `pool` must belong to `device`,
/// have the [`pool_flags`], and be used by no other thread.
///
/// # Errors
/// If the pool is full, or the device fails.
pub unsafe fn allocate_descriptor_sets(
    device: &ash::Device,
    pool: vk::DescriptorPool,
    layout: &impl AnyLayout,
    set_layouts: &[vk::DescriptorSetLayout],
) -> VkResult<Vec<vk::DescriptorSet>> {
    if set_layouts.is_empty() {
        return Ok(Vec::new());
    }
    let counts = Vec::from_iter(layout.sets().map(variable_count));
    let mut counts_info =
        vk::DescriptorSetVariableDescriptorCountAllocateInfo::default().descriptor_counts(&counts);
    let mut info =
        vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(set_layouts);
    if counts.iter().any(|&count| count > 0) {
        info = info.push_next(&mut counts_info);
    }
    // SAFETY: the caller vouches for the handles, and so for there being a count for each.
    unsafe { device.allocate_descriptor_sets(&info) }
}

fn variable_count(set: &[LayoutBinding]) -> u32 {
    match set.iter().find(|it| it.flags.contains(BindingFlags::VARIABLE_COUNT)).map(|it| it.count) {
        Some(Count::Fixed(count)) => count,
        _ => 0,
    }
}
