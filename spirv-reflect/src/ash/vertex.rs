//! Vertex input.

use std::ops::Deref;

use ash::vk;

use crate::vocabulary::VertexAttribute;
use crate::{StepMode, VertexBuffer, VertexFormat};

/// Vulkan's name for the format of an attribute.
pub const fn vertex_format(format: VertexFormat) -> vk::Format {
    vk::Format::from_raw(format as i32)
}

/// The vertex input state of a pipeline. The default has no buffers.
#[derive(Clone, Debug, Default)]
pub struct VertexInputInfo {
    /// One for each buffer.
    pub bindings: Vec<vk::VertexInputBindingDescription>,
    /// The attributes of all buffers.
    pub attributes: Vec<vk::VertexInputAttributeDescription>,
}

impl VertexInputInfo {
    /// Converts a generated `vertex::BUFFERS`, or buffers from [`VertexBuffer::pack`].
    pub fn new(buffers: &[VertexBuffer<impl Deref<Target = [VertexAttribute]>>]) -> Self {
        let mut input = Self::default();
        for &VertexBuffer { binding, stride, step, ref attributes } in buffers {
            let input_rate = match step {
                StepMode::Vertex => vk::VertexInputRate::VERTEX,
                StepMode::Instance => vk::VertexInputRate::INSTANCE,
            };
            input.bindings.push(vk::VertexInputBindingDescription { binding, stride, input_rate });
            for &VertexAttribute { location, offset, format, .. } in attributes.iter() {
                let format = vertex_format(format);
                let attribute =
                    vk::VertexInputAttributeDescription { location, binding, format, offset };
                input.attributes.push(attribute);
            }
        }
        input
    }

    /// Vulkan's struct, for a pipeline's `vertex_input_state`.
    pub fn info(&self) -> vk::PipelineVertexInputStateCreateInfo<'_> {
        vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&self.bindings)
            .vertex_attribute_descriptions(&self.attributes)
    }
}
