//! SDL3's GPU API, off screen: a compute pass paints two textures, and a render pass shows them.
//! Every count, slot and vertex attribute comes from the shaders.

mod create;
mod device;

use std::ptr::null;

use sdl3_sys::gpu::*;
use spirv_reflect::{bytemuck, include_shader, init};
use spirv_reflect_examples::Result;

use crate::device::{Device, FORMAT, SIDE};

include_shader!(mod paint = "shaders/sdl3/paint.comp.spv");
include_shader!(
    mod quad = ["shaders/sdl3/quad.vert.spv", "shaders/sdl3/quad.frag.spv"],
    vertex(Vertex = corner, Instance = column..), formats(paint = Unorm8x4)
);

fn main() -> Result {
    let device = Device::open(quad::Sdl3::VERTEX.format)?;
    let written = SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_WRITE;
    let painted = Painted {
        checker: device.texture(written | SDL_GPU_TEXTUREUSAGE_SAMPLER)?,
        ramp: device.texture(written | SDL_GPU_TEXTUREUSAGE_GRAPHICS_STORAGE_READ)?,
        glow: device.buffer(
            SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE | SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ,
            paint::bindings::GLOW.bytes(&paint::Glow::ZERO),
        )?,
    };
    compute(&device, &painted)?;
    let target = device.texture(SDL_GPU_TEXTUREUSAGE_COLOR_TARGET)?;
    draw(&device, &painted, target)?;
    // SAFETY: the texture is this device's.
    unsafe { device.download(target) }?.save("sdl3.png")
}

/// What the compute pass writes, and the render pass reads.
struct Painted {
    checker: *mut SDL_GPUTexture,
    ramp: *mut SDL_GPUTexture,
    glow: *mut SDL_GPUBuffer,
}

fn compute(device: &Device, painted: &Painted) -> Result {
    use paint::bindings::{BRUSH, PALETTE};
    let shader = paint::Sdl3::COMPUTE;
    let pipeline = create::compute_pipeline(device, &shader)?;

    let palette = init!(paint::Palette { colors: [[1.0; 4], [0.4; 4]] });
    let palette =
        device.buffer(SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ, PALETTE.bytes(&palette))?;
    let brush = init!(paint::Brush { cell: 32, glow: [0.9, 0.6, 0.1] });
    let brush = BRUSH.bytes(&brush);

    // What a pass writes is given as it begins, each at the index of its slot.
    let mut textures = [SDL_GPUStorageTextureReadWriteBinding::default(); 2];
    textures[shader.slots.checker as usize].texture = painted.checker;
    textures[shader.slots.ramp as usize].texture = painted.ramp;
    let mut buffers = [SDL_GPUStorageBufferReadWriteBinding::default(); 1];
    buffers[shader.slots.glow as usize].buffer = painted.glow;

    // SAFETY: every object is this device's, and each pointer comes with its length.
    device.submit(|commands| unsafe {
        let pass = SDL_BeginGPUComputePass(commands, textures.as_ptr(), 2, buffers.as_ptr(), 1);
        SDL_BindGPUComputePipeline(pass, pipeline);
        SDL_BindGPUComputeStorageBuffers(pass, shader.slots.palette, &palette, 1);
        let (data, length) = (brush.as_ptr().cast(), brush.len() as u32);
        SDL_PushGPUComputeUniformData(commands, shader.slots.brush, data, length);
        SDL_DispatchGPUCompute(pass, SIDE / shader.threadcount_x, SIDE / shader.threadcount_y, 1);
        SDL_EndGPUComputePass(pass);
    })
}

fn draw(device: &Device, painted: &Painted, target: *mut SDL_GPUTexture) -> Result {
    use quad::bindings::{PLACEMENT, TONE};
    use quad::vertex::{INSTANCE, Instance, VERTEX, Vertex};
    let (vertex, fragment) = (quad::Sdl3::VERTEX, quad::Sdl3::FRAGMENT);
    let pipeline = create::graphics_pipeline(device, &vertex, &fragment, FORMAT)?;

    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
    let corners = corners.map(|corner| init!(Vertex { corner }));
    let instances = [
        init!(Instance { column: 0.0, paint: [255, 51, 51, 255] }),
        init!(Instance { column: 1.0, paint: [51, 102, 255, 255] }),
    ];
    let vertex_buffer = |bytes| -> Result<_> {
        let buffer = device.buffer(SDL_GPU_BUFFERUSAGE_VERTEX, bytes)?;
        Ok(SDL_GPUBufferBinding { buffer, offset: 0 })
    };
    let corners = vertex_buffer(bytemuck::cast_slice(&corners))?;
    let instances = vertex_buffer(bytemuck::cast_slice(&instances))?;
    let checker =
        SDL_GPUTextureSamplerBinding { texture: painted.checker, sampler: device.sampler()? };
    let placement = init!(quad::Placement { height: 1.5, shift: [-1.0, -1.0] });
    let tone = init!(quad::Tone { gain: 0.8 });
    let (placement, tone) = (PLACEMENT.bytes(&placement), TONE.bytes(&tone));
    let target = SDL_GPUColorTargetInfo {
        texture: target,
        clear_color: sdl3_sys::pixels::SDL_FColor { r: 0.0, g: 0.0, b: 0.0, a: 1.0 },
        load_op: SDL_GPU_LOADOP_CLEAR,
        ..Default::default()
    };

    // SAFETY: every object is this device's, and each pointer comes with its length.
    device.submit(|commands| unsafe {
        let pass = SDL_BeginGPURenderPass(commands, &target, 1, null());
        SDL_BindGPUGraphicsPipeline(pass, pipeline);
        SDL_BindGPUVertexBuffers(pass, VERTEX.binding, &corners, 1);
        SDL_BindGPUVertexBuffers(pass, INSTANCE.binding, &instances, 1);
        SDL_BindGPUFragmentSamplers(pass, fragment.slots.checker, &checker, 1);
        SDL_BindGPUFragmentStorageTextures(pass, fragment.slots.ramp, &painted.ramp, 1);
        SDL_BindGPUFragmentStorageBuffers(pass, fragment.slots.glow, &painted.glow, 1);
        let (data, length) = (placement.as_ptr().cast(), placement.len() as u32);
        SDL_PushGPUVertexUniformData(commands, vertex.slots.placement, data, length);
        let (data, length) = (tone.as_ptr().cast(), tone.len() as u32);
        SDL_PushGPUFragmentUniformData(commands, fragment.slots.tone, data, length);
        SDL_DrawGPUPrimitives(pass, 4, 2, 0, 0);
        SDL_EndGPURenderPass(pass);
    })
}
