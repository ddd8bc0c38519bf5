//! Pipeline layouts and push constants.

use ash::prelude::VkResult;
use ash::vk;
use bytemuck::Pod;

use super::stage_flags;
use crate::constants::PushConstants;
use crate::vocabulary::AnyLayout;

/// The push-constant ranges of a layout.
pub fn push_constant_ranges(layout: &impl AnyLayout) -> Vec<vk::PushConstantRange> {
    let ranges = layout.push_constant_ranges().iter();
    ranges
        .map(|range| vk::PushConstantRange {
            stage_flags: stage_flags(range.stages),
            offset: range.offset,
            size: range.size,
        })
        .collect()
}

/// Creates a pipeline layout from `set_layouts` and the push-constant ranges of `layout`.
///
/// # Safety
/// `set_layouts` must be alive on `device`, and the layout must be within the device's limits. Its
/// ranges must be valid for Vulkan, as generated and linked ones are until they are changed.
///
/// # Errors
/// If the device fails.
pub unsafe fn create_pipeline_layout(
    device: &ash::Device,
    layout: &impl AnyLayout,
    set_layouts: &[vk::DescriptorSetLayout],
) -> VkResult<vk::PipelineLayout> {
    let ranges = push_constant_ranges(layout);
    let info = vk::PipelineLayoutCreateInfo::default()
        .set_layouts(set_layouts)
        .push_constant_ranges(&ranges);
    // SAFETY: the caller vouches for the handles and the ranges.
    unsafe { device.create_pipeline_layout(&info, None) }
}

impl<T: Pod> PushConstants<T> {
    /// Records a push of `value`, at the block's offset and for its stages.
    ///
    /// # Safety
    /// `commands` must be recording on `device`, and `layout` must have been created from a
    /// `LAYOUT` that holds this block, with the `offset`, `size` and `stages` that it has now.
    pub unsafe fn vk_push(
        &self,
        device: &ash::Device,
        commands: vk::CommandBuffer,
        layout: vk::PipelineLayout,
        value: &T,
    ) {
        let (stages, bytes) = (stage_flags(self.stages), self.bytes(value));
        // SAFETY: the caller vouches for the handles, and for the range in that layout.
        unsafe { device.cmd_push_constants(commands, layout, stages, self.offset, bytes) }
    }
}
