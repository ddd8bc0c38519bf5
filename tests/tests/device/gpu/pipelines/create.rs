//! Creates real pipelines from generated constants. The corpus test compiles this file into a
//! scratch crate too, so it may use only `ash`, the library and the examples' harness.

use ash::vk;
use spirv_reflect::__private::BlockSizes;
use spirv_reflect::ash::{
    DeviceNeeds, ShaderTable, SpecializationInfo, TableRecord, VertexInputInfo,
    create_pipeline_layout, create_set_layouts, create_shader_module,
};
use spirv_reflect::constants::ShaderRecord;
use spirv_reflect::vocabulary::{OwnedLayout, ScalarClass};
use spirv_reflect::{
    Count, Layout, Module, Requirements, Scalar, ShaderEntry, Stage, VertexBuffer,
};
use spirv_reflect_examples::{Gpu, Owned, Result};

/// The verdict where the layers' only complaint is that `spirv-val` refuses a module.
pub const INVALID_CODE: &str = "created, from code that is invalid as it was compiled";

/// What the macro generated for one pipeline.
pub struct Case {
    pub entries: Vec<ShaderEntry>,
    pub layout: Layout,
    pub buffers: &'static [VertexBuffer],
    pub constants: SpecializationInfo,
    pub requirements: Requirements,
}

impl Case {
    /// `created`, [`INVALID_CODE`], `skipped: WHY` or `failed: WHY`, on one line.
    pub fn verdict(&self, gpu: &Gpu) -> String {
        let needs = DeviceNeeds::new(&self.requirements, &self.entries);
        // SAFETY: the handles are the harness's, whose instance is Vulkan 1.3.
        let lacks = unsafe { needs.lacking(gpu.instance(), gpu.physical, vk::API_VERSION_1_3) };
        if let Some(lack) = lacks.expect("the device answers").first() {
            return format!("skipped: {lack}");
        }
        if self.requirements.extensions.contains(&"VK_EXT_descriptor_heap") {
            return "skipped: it uses descriptor heaps in place of a layout".to_owned();
        }
        // SAFETY: the device meets the requirements. That the rest is valid is what is tested.
        let failure = unsafe { self.create(gpu) }.err().map(|error| error.to_string());
        let messages = gpu.take_messages().into_iter().map(|it| format!("{}: {}", it.id, it.text));
        let problems: Vec<_> = failure.into_iter().chain(messages).collect();
        if problems.is_empty() {
            "created".to_owned()
        } else if problems
            .iter()
            .all(|it| it.starts_with("VUID-VkShaderModuleCreateInfo-pCode-08737"))
        {
            INVALID_CODE.to_owned()
        } else {
            format!("failed: {problems:?}")
        }
    }

    unsafe fn create(&self, gpu: &Gpu) -> Result {
        let (device, layout, constants) =
            (&gpu.device, self.counted_layout(), self.constants.info());
        // SAFETY: every object is made on this device, and lives until the pipeline is made.
        unsafe {
            let sets = gpu.own(create_set_layouts(device, &layout)?);
            let layout = gpu.own(create_pipeline_layout(device, &layout, &sets)?);
            if self.entry(Stage::RayGeneration).is_some() {
                return gpu.tracer()?.pipeline(&self.table()?, &self.constants, *layout).map(drop);
            }
            let (mut modules, mut stages) = (Vec::new(), Vec::new());
            for entry in &self.entries {
                let module = gpu.own(create_shader_module(device, entry.code)?);
                stages.push(entry.vk_stage(*module).specialization_info(&constants));
                modules.push(module);
            }
            match self.entry(Stage::Fragment) {
                Some(fragment) => self.create_graphics(gpu, fragment, &stages, *layout),
                None => gpu.compute_pipeline(stages[0], *layout).map(drop),
            }
        }
    }

    /// The generated layout, with the count that a host would choose for each unbounded array.
    fn counted_layout(&self) -> OwnedLayout {
        let mut sets: Vec<_> = self.layout.sets.iter().map(|set| set.to_vec()).collect();
        for binding in sets.iter_mut().flatten().filter(|it| it.count == Count::Unbounded) {
            binding.count = Count::Fixed(32);
        }
        Layout { sets, push_constant_ranges: self.layout.push_constant_ranges.to_vec() }
    }

    /// One hit group, and a group for each other shader. No ray is traced, so records hold no data.
    fn table(&self) -> Result<ShaderTable> {
        let (mut table, mut hit) = (ShaderTable::default(), TableRecord::default());
        for &entry in &self.entries {
            let sizes = BlockSizes { header: 0, element_stride: 0 };
            let record = ShaderRecord::<()>::new(entry, sizes).vk_record(&());
            match entry.stage {
                Stage::ClosestHit | Stage::AnyHit | Stage::Intersection => hit = hit.and(record)?,
                _ => _ = table.add(record),
            }
        }
        table.add(hit);
        Ok(table)
    }

    fn entry(&self, stage: Stage) -> Option<&ShaderEntry> {
        self.entries.iter().find(|entry| entry.stage == stage)
    }

    unsafe fn create_graphics(
        &self,
        gpu: &Gpu,
        fragment: &ShaderEntry,
        stages: &[vk::PipelineShaderStageCreateInfo<'_>],
        layout: vk::PipelineLayout,
    ) -> Result {
        let (pass, outputs) = render_pass(gpu, &Module::from_words(fragment.code)?)?;
        let input = VertexInputInfo::new(self.buffers);
        let input = input.info();
        let topology = match self.entry(Stage::TessellationControl) {
            Some(_) => vk::PrimitiveTopology::PATCH_LIST,
            None => vk::PrimitiveTopology::TRIANGLE_LIST,
        };
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(topology);
        let patches = vk::PipelineTessellationStateCreateInfo::default().patch_control_points(4);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let write = vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::R);
        let writes = vec![write; outputs];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&writes);
        let viewport = vk::PipelineViewportStateCreateInfo::default();
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&[
            vk::DynamicState::VIEWPORT_WITH_COUNT,
            vk::DynamicState::SCISSOR_WITH_COUNT,
        ]);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .tessellation_state(&patches)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&multisample)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(layout)
            .render_pass(*pass);
        // SAFETY: the fixed state is valid on any device, and the pipeline is new.
        unsafe {
            let made = gpu.device.create_graphics_pipelines(Default::default(), &[info], None);
            drop(gpu.own(made.map_err(|(_, error)| error)?));
        }
        Ok(())
    }
}

/// A pass with an attachment for each output and input attachment of a fragment shader, and the
/// number of its colour slots.
fn render_pass<'g>(gpu: &'g Gpu, module: &Module) -> Result<(Owned<'g, vk::RenderPass>, usize)> {
    let layout = vk::ImageLayout::GENERAL;
    let mut attachments = Vec::new();
    let mut attach = |slots: &mut Vec<vk::AttachmentReference>, slot: u32, scalar: Scalar| {
        let unused = vk::AttachmentReference { attachment: vk::ATTACHMENT_UNUSED, layout };
        slots.resize(slots.len().max(slot as usize + 1), unused);
        slots[slot as usize].attachment = attachments.len() as u32;
        let format = match scalar.class() {
            ScalarClass::Signed => vk::Format::R32_SINT,
            ScalarClass::Unsigned => vk::Format::R32_UINT,
            _ => vk::Format::R32_SFLOAT,
        };
        let attachment = vk::AttachmentDescription::default().samples(vk::SampleCountFlags::TYPE_1);
        attachments.push(attachment.format(format).initial_layout(layout).final_layout(layout));
    };
    let (mut outputs, mut inputs) = (Vec::new(), Vec::new());
    for output in module.entry_points().next().ok_or("no entry point")?.output_varyings()? {
        if let Some(location) = output.location {
            attach(&mut outputs, location, output.scalar);
        }
    }
    for binding in module.bindings() {
        if let (Some(index), Some(image)) = (binding.input_attachment_index(), binding.image()) {
            attach(&mut inputs, index, image.sample_type);
        }
    }
    let subpass =
        [vk::SubpassDescription::default().color_attachments(&outputs).input_attachments(&inputs)];
    let info = vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpass);
    // SAFETY: every device can attach these formats, and the pass is new.
    Ok((unsafe { gpu.own(gpu.device.create_render_pass(&info, None)?) }, outputs.len()))
}
