//! Draws a frame whenever a shader's source is saved. An edit that still fits the compiled structs
//! gets a new pipeline, with the same layout and descriptors. One that does not is refused.
//!
//! Run it, and edit `shaders/haze.frag`. Ctrl-C ends it.

use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use ash::vk;
use notify::{Event, RecursiveMode, Watcher};
use spirv_reflect::ash::{
    VkSet, create_pipeline_layout, create_set_layouts, create_shader_module, pool_sizes,
};
use spirv_reflect::{include_shader, init};
use spirv_reflect_examples::{Gpu, Owned, Picture, Result};

include_shader!(mod haze = ["shaders/screen.vert", "shaders/haze.frag"]);

use haze::bindings::FOG;
use haze::entry_points::{FRAGMENT, VERTEX};

fn main() -> Result {
    let (sender, edits) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        // The compiler's own reads are events too.
        if event.is_ok_and(|event| !event.kind.is_access()) {
            _ = sender.send(());
        }
    })?;
    // Editors save by replacing a file, which only a watch on its folder survives.
    for folder in haze::SOURCES.iter().filter_map(|source| Path::new(source).parent()) {
        watcher.watch(folder, RecursiveMode::NonRecursive)?;
    }

    let gpu = Gpu::new()?;
    let device = &gpu.device;
    let fog = init!(haze::Fog { tint: [1.0, 0.5, 0.0], wind: [0.5, 0.0, 0.0], density: 0.8 });
    let uniforms = gpu.buffer_with(FOG.bytes(&fog))?;

    // SAFETY: every object is made on this device from `haze`, and outlives the commands. `rebuild`
    // gives only a compiler's output, and only if it fits the layout.
    unsafe {
        let set_layouts = gpu.own(create_set_layouts(device, &haze::LAYOUT)?);
        let layout = gpu.own(create_pipeline_layout(device, &haze::LAYOUT, &set_layouts)?);
        let (_pool, sets) = gpu.descriptor_sets(&set_layouts, &pool_sizes(&haze::LAYOUT, 1)?)?;
        haze::sets::Set0 { fog: FOG.vk_buffer(uniforms.handle(), 0) }.vk_update(device, sets[0]);

        let draw = |pipeline: vk::Pipeline| -> Result {
            let picture = gpu.render(&Picture::black(1), |commands| {
                let graphics = vk::PipelineBindPoint::GRAPHICS;
                device.cmd_bind_pipeline(commands, graphics, pipeline);
                device.cmd_bind_descriptor_sets(commands, graphics, *layout, 0, &sets, &[]);
                device.cmd_draw(commands, 3, 1, 0, 0);
            })?;
            println!("drew {:?}", picture.pixel(0, 0));
            Ok(())
        };

        let mut pipeline = create_pipeline(&gpu, VERTEX.code, FRAGMENT.code, *layout)?;
        draw(*pipeline)?;
        while edits.recv().is_ok() {
            // One save is several events.
            while edits.recv_timeout(Duration::from_millis(50)).is_ok() {}
            match haze::rebuild() {
                Ok([vertex, fragment]) => {
                    pipeline = create_pipeline(&gpu, &vertex, &fragment, *layout)?
                }
                Err(error) => println!("refused: {error}"),
            }
            draw(*pipeline)?;
        }
    }
    Ok(())
}

/// # Safety
/// The code must be valid, and must fit `layout`.
unsafe fn create_pipeline<'g>(
    gpu: &'g Gpu,
    vertex: &[u32],
    fragment: &[u32],
    layout: vk::PipelineLayout,
) -> Result<Owned<'g, vk::Pipeline>> {
    // SAFETY: the caller vouches for the code, and the shaders have no vertex input.
    unsafe {
        let vertex = gpu.own(create_shader_module(&gpu.device, vertex)?);
        let fragment = gpu.own(create_shader_module(&gpu.device, fragment)?);
        let stages = [VERTEX.vk_stage(*vertex), FRAGMENT.vk_stage(*fragment)];
        gpu.graphics_pipeline(&stages, &Default::default(), layout)
    }
}
