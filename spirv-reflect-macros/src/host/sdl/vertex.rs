//! A vertex shader's buffers and attributes, in SDL's numbers.

use spirv_reflect_core::vocabulary::{StepMode, VertexFormat};

use crate::host::{AttributePlan, VertexPlan, docs};

/// The most attributes, and the most buffers.
const LIMIT: u32 = 16;

/// `SDL_GPUVertexElementFormat`, from 1 on.
const FORMATS: [VertexFormat; 30] = {
    use VertexFormat::*;
    [
        Sint32, Sint32x2, Sint32x3, Sint32x4, Uint32, Uint32x2, Uint32x3, Uint32x4, Float32,
        Float32x2, Float32x3, Float32x4, Sint8x2, Sint8x4, Uint8x2, Uint8x4, Snorm8x2, Snorm8x4,
        Unorm8x2, Unorm8x4, Sint16x2, Sint16x4, Uint16x2, Uint16x4, Snorm16x2, Snorm16x4,
        Unorm16x2, Unorm16x4, Float16x2, Float16x4,
    ]
};

/// Strides and offsets are not here, as a user's own vertex type decides them.
#[derive(Default)]
pub struct SdlVertexInput {
    pub buffers: Vec<SdlBuffer>,
}

pub struct SdlBuffer {
    /// Its constant in `vertex::`.
    pub constant: String,
    pub slot: u32,
    pub input_rate: u32,
    pub attributes: Vec<SdlAttribute>,
}

pub struct SdlAttribute {
    pub location: u32,
    pub format: u32,
}

impl SdlVertexInput {
    /// `list` is the shader's among those of `plan`, if it has inputs.
    pub(super) fn of(plan: &VertexPlan, list: Option<usize>, faults: &mut Vec<String>) -> Self {
        let start = plan.buffers.partition_point(|buffer| Some(buffer.list) < list);
        let listed = plan.buffers[start..].iter().zip(&plan.structs[start..]);
        let mut buffers = Vec::new();
        for (buffer, host) in listed.take_while(|(buffer, _)| Some(buffer.list) == list) {
            let mut attributes = Vec::new();
            for planned in &buffer.attributes {
                let name = &host.fields[planned.field].name;
                match attribute(planned) {
                    Ok(attribute) => attributes.push(attribute),
                    Err(fault) => faults.push(format!("the vertex input `{name}` {fault}")),
                }
            }
            let (constant, slot) = (buffer.constant.clone(), buffer.binding);
            let input_rate = (buffer.step == StepMode::Instance).into();
            buffers.push(SdlBuffer { constant, slot, input_rate, attributes });
        }
        let attributes: usize = buffers.iter().map(|buffer| buffer.attributes.len()).sum();
        if attributes > LIMIT as usize || buffers.iter().any(|buffer| buffer.slot >= LIMIT) {
            faults.push(format!(
                "SDL takes at most {LIMIT} vertex attributes in {LIMIT} buffers; \
                 move some inputs to a storage buffer"
            ));
        }
        faults.dedup();
        Self { buffers }
    }
}

fn attribute(attribute: &AttributePlan) -> Result<SdlAttribute, String> {
    let location = match &attribute.semantic {
        None => attribute.location,
        Some((name, index)) if name.eq_ignore_ascii_case("TEXCOORD") => *index,
        Some((name, _)) => {
            return Err(format!(
                "has the semantic {}; SDL feeds only `TEXCOORD0`, `TEXCOORD1` and so on",
                docs::code(name)
            ));
        }
    };
    match FORMATS.iter().zip(1..).find(|&(format, _)| *format == attribute.format) {
        Some((_, format)) => Ok(SdlAttribute { location, format }),
        None => Err(format!(
            "is stored as `{}`, which SDL lacks; choose another with `formats(...)`",
            attribute.format
        )),
    }
}
