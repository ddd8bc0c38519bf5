//! Swaps in new builds of a fragment shader while running. One that still fits the compiled structs
//! gets a new pipeline, with the same layout and descriptors. One that does not is refused.
//!
//! Name `.spv` files as arguments to try your own edits of `shaders/haze.frag`.

use std::path::{Path, PathBuf};

use ash::vk;
use spirv_reflect::ash::{
    create_pipeline_layout, create_set_layouts, create_shader_module, pool_sizes,
    update_descriptor_sets,
};
use spirv_reflect::{Inert, bytemuck, include_shader, init};
use spirv_reflect_examples::{Gpu, Owned, Picture, Result};

include_shader!(mod haze = ["shaders/screen.vert.spv", "shaders/haze.frag.spv"]);

use haze::bindings::FOG;
use haze::entry_points::{FRAGMENT, VERTEX};

fn main() -> Result {
    // A real program would get these from a file watcher.
    let mut builds: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    if builds.is_empty() {
        let shaders = Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders");
        builds =
            vec![shaders.join("haze-new-code.frag.spv"), shaders.join("haze-new-member.frag.spv")];
    }

    let gpu = Gpu::new()?;
    let device = &gpu.device;
    let fog = init!(haze::Fog { tint: [1.0, 0.5, 0.0], wind: [0.5, 0.0, 0.0], density: 0.8 });
    let uniforms = gpu.buffer_with(FOG.bytes(&fog))?;

    // SAFETY: every object is made on this device from `haze`, and outlives the commands. `reload`
    // accepts only code that fits the layout, and the files are trusted to be a compiler's output.
    unsafe {
        let set_layouts = gpu.own(create_set_layouts(device, &haze::LAYOUT)?);
        let layout = gpu.own(create_pipeline_layout(device, &haze::LAYOUT, &set_layouts)?);
        let (_pool, sets) = gpu.descriptor_sets(&set_layouts, &pool_sizes(&haze::LAYOUT, 1)?)?;
        update_descriptor_sets(device, 0, &sets, &[FOG.vk_write(uniforms.handle(), 0)])?;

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
        for path in builds {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let name = Inert(&name);
            let fragment = std::fs::read(&path).map_err(|error| format!("{name}: {error}"))?;
            match haze::reload([bytemuck::cast_slice(VERTEX.code), &fragment]) {
                Ok([vertex, fragment]) => {
                    println!("reloaded {name}");
                    pipeline = create_pipeline(&gpu, &vertex, &fragment, *layout)?;
                }
                Err(error) => println!("refused {name}: {error}"),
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
