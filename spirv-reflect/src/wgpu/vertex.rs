//! Vertex buffer layouts.

use std::ops::Deref;

use crate::vocabulary::VertexAttribute;
use crate::{ConversionError, StepMode, VertexBuffer, VertexFormat};

/// wgpu's name for the format of an attribute, if it has one.
pub const fn vertex_format(format: VertexFormat) -> Option<wgpu::VertexFormat> {
    macro_rules! same_name {
        ($($name:ident)*) => {
            match format {
                $(VertexFormat::$name => Some(wgpu::VertexFormat::$name),)*
                _ => None,
            }
        };
    }
    same_name! {
        Uint8 Uint8x2 Uint8x4 Sint8 Sint8x2 Sint8x4
        Unorm8 Unorm8x2 Unorm8x4 Snorm8 Snorm8x2 Snorm8x4
        Uint16 Uint16x2 Uint16x4 Sint16 Sint16x2 Sint16x4
        Unorm16 Unorm16x2 Unorm16x4 Snorm16 Snorm16x2 Snorm16x4
        Float16 Float16x2 Float16x4
        Uint32 Uint32x2 Uint32x3 Uint32x4 Sint32 Sint32x2 Sint32x3 Sint32x4
        Float32 Float32x2 Float32x3 Float32x4 Float64 Float64x2 Float64x3 Float64x4
        Unorm8x4Bgra Unorm10_10_10_2 Snorm10_10_10_2
    }
}

/// Holds the attributes that wgpu's vertex buffer layouts borrow.
#[derive(Clone, Debug, Default)]
pub struct VertexLayouts(Vec<VertexBuffer<Vec<wgpu::VertexAttribute>>>);

impl VertexLayouts {
    /// Converts a generated `vertex::BUFFERS`, or buffers from [`VertexBuffer::pack`].
    ///
    /// # Errors
    /// For the first attribute whose format wgpu lacks.
    pub fn new(
        buffers: &[VertexBuffer<impl Deref<Target = [VertexAttribute]>>],
    ) -> Result<Self, ConversionError> {
        let mut converted = Vec::with_capacity(buffers.len());
        for &VertexBuffer { binding, stride, step, ref attributes } in buffers {
            let attributes = attributes.iter().map(attribute).collect::<Result<_, _>>()?;
            converted.push(VertexBuffer { binding, stride, step, attributes });
        }
        Ok(Self(converted))
    }

    /// The `buffers` of a `VertexState`, each at the index of its `binding`.
    pub fn buffers(&self) -> Vec<Option<wgpu::VertexBufferLayout<'_>>> {
        let slots = self.0.iter().map(|buffer| buffer.binding as usize + 1).max();
        let mut layouts = vec![None; slots.unwrap_or(0)];
        for buffer in &self.0 {
            layouts[buffer.binding as usize] = Some(wgpu::VertexBufferLayout {
                array_stride: buffer.stride.into(),
                step_mode: match buffer.step {
                    StepMode::Vertex => wgpu::VertexStepMode::Vertex,
                    StepMode::Instance => wgpu::VertexStepMode::Instance,
                },
                attributes: &buffer.attributes,
            });
        }
        layouts
    }
}

fn attribute(attribute: &VertexAttribute) -> Result<wgpu::VertexAttribute, ConversionError> {
    let VertexAttribute { location, offset, format, .. } = *attribute;
    let format = vertex_format(format).ok_or(ConversionError::Attribute { location, format })?;
    Ok(wgpu::VertexAttribute { format, offset: offset.into(), shader_location: location })
}
