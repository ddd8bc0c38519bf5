//! Runs a compute shader once, or draws with a vertex shader.

use std::collections::BTreeMap;

use ash::vk;
use spirv_reflect::ash::{
    self as reflect, Descriptor, DescriptorWrite, SpecializationInfo, VertexInputInfo,
};
use spirv_reflect::{LayoutBinding, ShaderEntry, Stage, Stages, VertexBuffer, bytemuck};
use spirv_reflect_examples::{Gpu, Message, Picture, Result};

/// How many vertices are drawn, and how many instances.
pub const ELEMENTS: u32 = 3;

/// What the host gives the shader.
#[derive(Default)]
pub struct Inputs {
    pub bound: Vec<Bound>,
    pub pushed: Option<Pushed>,
    pub constants: SpecializationInfo,
    pub vertex_layouts: &'static [VertexBuffer],
    pub vertex_bindings: BTreeMap<u32, vk::Buffer>,
}

/// A buffer of which the shader sees exactly `size` bytes.
pub struct Bound {
    pub binding: LayoutBinding,
    pub buffer: vk::Buffer,
    pub size: u64,
}

pub struct Pushed {
    pub stages: Stages,
    pub offset: u32,
    pub bytes: Vec<u8>,
}

/// Binds `flat` at set 0, binding 0, and gives what the shader leaves in it.
pub fn run(gpu: &Gpu, entry: &ShaderEntry, inputs: &Inputs, flat: &[u64]) -> Result<Vec<u64>> {
    let flat = gpu.buffer_with(bytemuck::cast_slice(flat))?;
    let size = flat.bytes().len() as u64;
    let bound_flat = Bound { binding: entry.layout.sets[0][0], buffer: flat.handle(), size };
    let writes =
        inputs.bound.iter().chain([&bound_flat]).map(|&Bound { binding, buffer, size }| {
            let info = vk::DescriptorBufferInfo { buffer, offset: 0, range: size };
            DescriptorWrite::new(&binding, Descriptor::Buffer(info))
        });
    let device = &gpu.device;
    // SAFETY: every object is made on this device for this shader's layout, and outlives the run.
    // The validation layers watch the rest.
    unsafe {
        let set_layouts = gpu.own(reflect::create_set_layouts(device, &entry.layout)?);
        let layout = gpu.own(reflect::create_pipeline_layout(device, &entry.layout, &set_layouts)?);
        let module = gpu.own(reflect::create_shader_module(device, entry.code)?);
        let constants = inputs.constants.info();
        let stage = entry.vk_stage(*module).specialization_info(&constants);
        let sizes = reflect::pool_sizes(&entry.layout, 1)?;
        let (_pool, sets) = gpu.descriptor_sets(&set_layouts, &sizes)?;
        reflect::update_descriptor_sets(device, 0, &sets, &writes.collect::<Vec<_>>())?;
        let bind = |commands, point, pipeline| {
            device.cmd_bind_pipeline(commands, point, pipeline);
            device.cmd_bind_descriptor_sets(commands, point, *layout, 0, &sets, &[]);
            if let Some(Pushed { stages, offset, bytes }) = &inputs.pushed {
                let stages = reflect::stage_flags(*stages);
                device.cmd_push_constants(commands, *layout, stages, *offset, bytes);
            }
        };
        if entry.stage == Stage::Vertex {
            let input = VertexInputInfo::new(inputs.vertex_layouts);
            let pipeline = gpu.graphics_pipeline(&[stage], &input.info(), *layout)?;
            let mut messages = gpu.take_messages();
            messages.retain(|message| !is_about_an_array_of_structs(message));
            assert!(messages.is_empty(), "{messages:#?}");
            gpu.render(&Picture::black(1), |commands| {
                bind(commands, vk::PipelineBindPoint::GRAPHICS, *pipeline);
                for (&binding, &buffer) in &inputs.vertex_bindings {
                    device.cmd_bind_vertex_buffers(commands, binding, &[buffer], &[0]);
                }
                device.cmd_draw(commands, ELEMENTS, ELEMENTS, 0, 0);
            })?;
        } else {
            let pipeline = gpu.compute_pipeline(stage, *layout)?;
            gpu.run(|commands| {
                bind(commands, vk::PipelineBindPoint::COMPUTE, *pipeline);
                device.cmd_dispatch(commands, 1, 1, 1);
            })?;
        }
    }
    Ok(bytemuck::pod_collect_to_vec(flat.bytes()))
}

/// Slang wraps a column-major matrix in a struct. The layers do not look into an array of structs
/// for its numeric type, and so take every format for the wrong one.
fn is_about_an_array_of_structs(Message { id, text }: &Message) -> bool {
    id.ends_with("-Input-08733") && text.contains("] of struct of")
}
