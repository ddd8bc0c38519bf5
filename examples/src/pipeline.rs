//! The parts of a pipeline that no shader decides.

use ash::vk;

use crate::{Gpu, Image, Owned, Result};

impl Gpu {
    /// A pipeline that draws triangle lists in [`render`](Self::render), without blending or depth.
    ///
    /// # Safety
    /// The arguments must be valid on this device, and fit each other.
    pub unsafe fn graphics_pipeline(
        &self,
        stages: &[vk::PipelineShaderStageCreateInfo<'_>],
        vertex_input: &vk::PipelineVertexInputStateCreateInfo<'_>,
        layout: vk::PipelineLayout,
    ) -> Result<Owned<'_, vk::Pipeline>> {
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let attachments = [vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&attachments);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default()
            .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
        let mut rendering =
            vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&[Image::FORMAT]);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(stages)
            .vertex_input_state(vertex_input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&multisample)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(layout)
            .push_next(&mut rendering);
        // SAFETY: the fixed state is valid on any device, and the caller vouches for the rest.
        unsafe {
            let made = self.device.create_graphics_pipelines(Default::default(), &[info], None);
            Ok(self.own(made.map_err(|(_, error)| error)?[0]))
        }
    }

    /// A compute pipeline.
    ///
    /// # Safety
    /// The arguments must be valid on this device, and fit each other.
    pub unsafe fn compute_pipeline(
        &self,
        stage: vk::PipelineShaderStageCreateInfo<'_>,
        layout: vk::PipelineLayout,
    ) -> Result<Owned<'_, vk::Pipeline>> {
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
        // SAFETY: the caller vouches for both parts.
        unsafe {
            let made = self.device.create_compute_pipelines(Default::default(), &[info], None);
            Ok(self.own(made.map_err(|(_, error)| error)?[0]))
        }
    }

    /// One descriptor set for each of `layouts`, from a pool of `sizes` that frees them when dropped.
    ///
    /// # Safety
    /// The layouts must belong to this device, and there must be at least one.
    pub unsafe fn descriptor_sets(
        &self,
        layouts: &[vk::DescriptorSetLayout],
        sizes: &[vk::DescriptorPoolSize],
    ) -> Result<(Owned<'_, vk::DescriptorPool>, Vec<vk::DescriptorSet>)> {
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(layouts.len() as u32);
        // SAFETY: the pool is new, and the caller vouches for the layouts.
        unsafe {
            let pool = self.own(self.device.create_descriptor_pool(&pool.pool_sizes(sizes), None)?);
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(*pool);
            let sets = self.device.allocate_descriptor_sets(&info.set_layouts(layouts))?;
            Ok((pool, sets))
        }
    }
}
