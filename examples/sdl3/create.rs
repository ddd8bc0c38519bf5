//! From generated constants to SDL's pipelines. These functions serve any shader.

use sdl3_sys::gpu::*;
use spirv_reflect::sdl3::{ComputePipeline, Shader};
use spirv_reflect_examples::Result;

use crate::device::Device;

pub fn compute_pipeline<Slots>(
    device: &Device,
    shader: &ComputePipeline<Slots>,
) -> Result<*mut SDL_GPUComputePipeline> {
    let info = SDL_GPUComputePipelineCreateInfo {
        code_size: shader.code.len(),
        code: shader.code.as_ptr(),
        entrypoint: shader.entrypoint.as_ptr(),
        format: SDL_GPUShaderFormat(shader.format),
        num_samplers: shader.num_samplers,
        num_readonly_storage_textures: shader.num_readonly_storage_textures,
        num_readonly_storage_buffers: shader.num_readonly_storage_buffers,
        num_readwrite_storage_textures: shader.num_readwrite_storage_textures,
        num_readwrite_storage_buffers: shader.num_readwrite_storage_buffers,
        num_uniform_buffers: shader.num_uniform_buffers,
        threadcount_x: shader.threadcount_x,
        threadcount_y: shader.threadcount_y,
        threadcount_z: shader.threadcount_z,
        ..Default::default()
    };
    // SAFETY: `info` points to static data.
    unsafe { device.create(SDL_CreateGPUComputePipeline, &info, SDL_ReleaseGPUComputePipeline) }
}

fn shader<Slots>(device: &Device, shader: &Shader<Slots>) -> Result<*mut SDL_GPUShader> {
    let info = SDL_GPUShaderCreateInfo {
        code_size: shader.code.len(),
        code: shader.code.as_ptr(),
        entrypoint: shader.entrypoint.as_ptr(),
        format: SDL_GPUShaderFormat(shader.format),
        stage: SDL_GPUShaderStage(shader.stage as _),
        num_samplers: shader.num_samplers,
        num_storage_textures: shader.num_storage_textures,
        num_storage_buffers: shader.num_storage_buffers,
        num_uniform_buffers: shader.num_uniform_buffers,
        ..Default::default()
    };
    // SAFETY: `info` points to static data.
    unsafe { device.create(SDL_CreateGPUShader, &info, SDL_ReleaseGPUShader) }
}

/// Draws triangle strips into one target.
pub fn graphics_pipeline<VertexSlots, FragmentSlots>(
    device: &Device,
    vertex: &Shader<VertexSlots>,
    fragment: &Shader<FragmentSlots>,
    format: SDL_GPUTextureFormat,
) -> Result<*mut SDL_GPUGraphicsPipeline> {
    let target = SDL_GPUColorTargetDescription { format, ..Default::default() };
    let info = SDL_GPUGraphicsPipelineCreateInfo {
        vertex_shader: shader(device, vertex)?,
        fragment_shader: shader(device, fragment)?,
        vertex_input_state: SDL_GPUVertexInputState {
            vertex_buffer_descriptions: vertex.vertex_buffer_descriptions.as_ptr().cast(),
            num_vertex_buffers: vertex.vertex_buffer_descriptions.len() as u32,
            vertex_attributes: vertex.vertex_attributes.as_ptr().cast(),
            num_vertex_attributes: vertex.vertex_attributes.len() as u32,
        },
        primitive_type: SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP,
        target_info: SDL_GPUGraphicsPipelineTargetInfo {
            color_target_descriptions: &target,
            num_color_targets: 1,
            ..Default::default()
        },
        ..Default::default()
    };
    // SAFETY: `info` points to live data, and the vertex types are laid out as SDL's.
    unsafe { device.create(SDL_CreateGPUGraphicsPipeline, &info, SDL_ReleaseGPUGraphicsPipeline) }
}
