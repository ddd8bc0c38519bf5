//! What SDL3's GPU API must be told about a shader, as plain numbers that suit any binding of SDL.
//!
//! With this feature a generated module has `Sdl3`, with a constant for each entry point. Using
//! that of a shader which breaks SDL's rules is a compile error; other shaders are not affected.
//! Fields have the names, and enumerations the values, of `SDL_gpu.h`.

use std::ffi::CStr;

use bytemuck::Pod;

/// `bytemuck::cast_slice`, for constants.
#[doc(hidden)]
pub const fn code_bytes<Unit: Pod>(code: &[Unit]) -> &[u8] {
    // SAFETY: every byte of a `Pod` slice is initialized, and bytes need no alignment.
    unsafe { std::slice::from_raw_parts(code.as_ptr().cast(), size_of_val(code)) }
}

/// An `SDL_GPUShaderCreateInfo`, with the shader's slots and vertex input.
#[derive(Clone, Copy, Debug)]
pub struct Shader<Slots> {
    /// The code. Its length is `code_size`.
    pub code: &'static [u8],
    /// The entry point's name.
    pub entrypoint: &'static CStr,
    /// An `SDL_GPUShaderFormat`: SPIR-V or DXIL.
    pub format: u32,
    /// An `SDL_GPUShaderStage`.
    pub stage: u32,
    /// How many textures have a sampler.
    pub num_samplers: u32,
    /// How many textures have none.
    pub num_storage_textures: u32,
    /// How many storage buffers.
    pub num_storage_buffers: u32,
    /// One more than the last slot of a uniform buffer.
    pub num_uniform_buffers: u32,
    /// The `vertex_buffer_descriptions` of an `SDL_GPUVertexInputState`.
    pub vertex_buffer_descriptions: &'static [VertexBufferDescription],
    /// Its `vertex_attributes`.
    pub vertex_attributes: &'static [VertexAttribute],
    /// A field for each binding: its place among the resources of its kind.
    pub slots: Slots,
}

/// An `SDL_GPUComputePipelineCreateInfo`, with the shader's slots.
#[derive(Clone, Copy, Debug)]
pub struct ComputePipeline<Slots> {
    /// The code. Its length is `code_size`.
    pub code: &'static [u8],
    /// The entry point's name.
    pub entrypoint: &'static CStr,
    /// An `SDL_GPUShaderFormat`: SPIR-V or DXIL.
    pub format: u32,
    /// How many textures have a sampler.
    pub num_samplers: u32,
    /// How many textures in set 0 have none.
    pub num_readonly_storage_textures: u32,
    /// How many storage buffers are in set 0.
    pub num_readonly_storage_buffers: u32,
    /// How many storage textures are in set 1.
    pub num_readwrite_storage_textures: u32,
    /// How many storage buffers are in set 1.
    pub num_readwrite_storage_buffers: u32,
    /// One more than the last slot of a uniform buffer.
    pub num_uniform_buffers: u32,
    /// The width of a workgroup.
    pub threadcount_x: u32,
    /// Its height.
    pub threadcount_y: u32,
    /// Its depth.
    pub threadcount_z: u32,
    /// A field for each binding: its place among the resources of its kind.
    pub slots: Slots,
}

/// The type of a constant whose shader SDL cannot run. The warning at its use names the binding
/// and the rule.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BreaksSdlRules;

/// Laid out as an `SDL_GPUVertexBufferDescription`, so a pointer to one can be cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct VertexBufferDescription {
    /// The slot to bind the buffer at.
    pub slot: u32,
    /// The size of one element.
    pub pitch: u32,
    /// An `SDL_GPUVertexInputRate`.
    pub input_rate: u32,
    /// Zero, as SDL demands.
    pub instance_step_rate: u32,
}

/// Laid out as an `SDL_GPUVertexAttribute`, so a pointer to one can be cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct VertexAttribute {
    /// The input location. In DXIL, the index of the `TEXCOORD` semantic.
    pub location: u32,
    /// The slot of the buffer that holds it.
    pub buffer_slot: u32,
    /// An `SDL_GPUVertexElementFormat`.
    pub format: u32,
    /// The offset within an element.
    pub offset: u32,
}
