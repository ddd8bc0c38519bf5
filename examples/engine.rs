//! A small engine: one bindless layout for all passes, a compute cull, an indirect draw in two
//! permutations, and one loop that creates or reloads every pipeline.
//!
//! It draws a frame. Edit a file in `shaders/engine` and press Enter for the next; Ctrl-D ends it.

use std::collections::HashMap;
use std::mem::offset_of;

use ash::vk;
use spirv_reflect::ash::{
    DeviceNeeds, VertexInputInfo, VkSet, allocate_descriptor_sets, create_descriptor_pool,
    create_pipeline_layout, create_set_layouts, create_shader_module, update_descriptor_sets,
};
use spirv_reflect::{
    Layout, Leeway, Pipeline, PipelineCode, PushConstantRange, include_shader, init,
};
use spirv_reflect_examples::{Gpu, Image, Owned, Picture, Result};

const MAX_TEXTURES: u32 = 1000;

include_shader!(mod engine = "shaders/engine/engine.comp", stages = all,
    bindings(TEXTURES(count = crate::MAX_TEXTURES, partially_bound, update_after_bind, variable_count)));

const LAYOUT: Layout =
    Layout { push_constant_ranges: &[PushConstantRange::GUARANTEED], ..engine::LAYOUT };

include_shader! {
    mod passes {
        mod cull = "shaders/engine/cull.comp";
        mod plain = ["shaders/engine/sprite.vert", "shaders/engine/sprite.frag"];
        mod lit = ["shaders/engine/sprite.vert", "shaders/engine/sprite.frag"], defines(LIT);
    },
    layout = crate::LAYOUT
}

use engine::bindings::{FRAME, OBJECTS, TEXTURES, VISIBLE};
use engine::{DrawCommand, Frame, Object, Visible};
use passes::{Cull, Row, cull, lit, plain};

/// Three textures, far apart in a table that is otherwise empty.
const PAINTS: [(u32, [u8; 4]); 3] =
    [(0, [250, 50, 50, 255]), (500, [50, 250, 50, 255]), (MAX_TEXTURES - 1, [50, 50, 250, 255])];

fn main() -> Result {
    let frame = init!(Frame { radius: 0.09375, light: [0.2, 0.6, 1.0] });
    let objects = Vec::from_iter((0..8u8).zip(PAINTS.iter().cycle()).map(|(index, paint)| {
        init!(Object { center: [f32::from(index) / 4.0 - 0.875, 0.0], texture_index: paint.0 })
    }));
    let draw = DrawCommand { vertex_count: plain::constants::CORNERS, ..DrawCommand::ZERO };

    let gpu = Gpu::new()?;
    let device = &gpu.device;
    let frame_buffer = gpu.buffer_with(FRAME.bytes(&frame))?;
    let mut object_buffer = gpu.buffer(OBJECTS.size_for(objects.len()))?;
    OBJECTS.write_elements(object_buffer.bytes_mut(), 0, &objects)?;
    let mut visible_buffer = gpu.buffer(VISIBLE.size_for(objects.len()))?;
    let textures =
        PAINTS.iter().map(|&(_, color)| gpu.image(&Picture::from_fn(1, 1, |_, _| color)));
    let textures = textures.collect::<Result<Vec<_>>>()?;

    // The one set is always whole and bound, every pass is followed by a full barrier, and each
    // dispatch asks its pass for the workgroup size.
    let needs = DeviceNeeds::of_pipelines(passes::PIPELINES);
    let leeway = Leeway {
        workgroup_size: true,
        new_uses: true,
        device: Some(&needs.requirements),
        ..Leeway::NONE
    };

    // SAFETY: every object is made on this device from `LAYOUT` and `passes`, and outlives the
    // commands. `rebuild` gives only a compiler's output, and only if it fits the layout.
    unsafe {
        if let [lack, ..] = needs.lacking(gpu.instance(), gpu.physical, vk::API_VERSION_1_3)?[..] {
            return Err(lack.into());
        }
        let set_layouts = gpu.own(create_set_layouts(device, &LAYOUT)?);
        let layout = gpu.own(create_pipeline_layout(device, &LAYOUT, &set_layouts)?);
        let pool = gpu.own(create_descriptor_pool(device, &LAYOUT, 1)?);
        let sets = allocate_descriptor_sets(device, *pool, &LAYOUT, &set_layouts)?;
        let sampler = gpu.own(device.create_sampler(&Default::default(), None)?);
        let set = engine::sets::Set0 {
            frame: FRAME.vk_buffer(frame_buffer.handle(), 0),
            objects: OBJECTS.vk_buffer(object_buffer.handle(), 0, objects.len())?,
            visible: VISIBLE.vk_buffer(visible_buffer.handle(), 0, objects.len())?,
            nearest: *sampler,
        };
        set.vk_update(device, sets[FRAME.set as usize]);
        for ((index, _), texture) in PAINTS.into_iter().zip(&textures) {
            let write = TEXTURES.vk_write(texture.view(), Image::LAYOUT).at(index);
            update_descriptor_sets(device, 0, &sets, &[write])?;
        }

        let mut render = |passes: &HashMap<&str, Pass<'_>>| -> Result {
            let bind = |commands, pipeline: &Pipeline| {
                let pass = &passes[pipeline.name];
                device.cmd_bind_pipeline(commands, pass.bind_point, *pass.handle);
                device.cmd_bind_descriptor_sets(commands, pass.bind_point, *layout, 0, &sets, &[]);
                pass
            };
            VISIBLE.write_header(visible_buffer.bytes_mut(), &init!(Visible { draw }))?;
            gpu.run(|commands| {
                let [width, ..] = bind(commands, &cull::PIPELINE).workgroup_size;
                let values = init!(Cull { reach: 0.7 });
                cull::push_constants::CULL.vk_push(device, commands, *layout, &values);
                device.cmd_dispatch(commands, (objects.len() as u32).div_ceil(width), 1, 1);
            })?;
            let picture = gpu.render(&Picture::black(256), |commands| {
                for (pipeline, row, y) in [
                    (plain::PIPELINE, plain::push_constants::ROW, -0.5),
                    (lit::PIPELINE, lit::push_constants::ROW, 0.5),
                ] {
                    bind(commands, &pipeline);
                    row.vk_push(device, commands, *layout, &init!(Row { shift: [0.0, y] }));
                    let (offset, stride) = (offset_of!(Visible, draw), size_of::<DrawCommand>());
                    let buffer = visible_buffer.handle();
                    device.cmd_draw_indirect(commands, buffer, offset as u64, 1, stride as u32);
                }
            })?;
            picture.save("engine.png")
        };

        let mut passes = HashMap::new();
        for pipeline in passes::PIPELINES {
            passes.insert(pipeline.name, Pass::new(&gpu, pipeline, &pipeline.code(), *layout)?);
        }
        render(&passes)?;
        for _ in std::io::stdin().lines().map_while(std::io::Result::ok) {
            for pipeline in passes::PIPELINES {
                match pipeline.rebuild(&leeway) {
                    Ok(code) => {
                        _ = passes.insert(pipeline.name, Pass::new(&gpu, pipeline, &code, *layout)?)
                    }
                    Err(error) => println!("{} stays as it was: {error}", pipeline.name),
                }
            }
            render(&passes)?;
        }
    }
    Ok(())
}

struct Pass<'g> {
    handle: Owned<'g, vk::Pipeline>,
    bind_point: vk::PipelineBindPoint,
    workgroup_size: [u32; 3],
}

impl<'g> Pass<'g> {
    /// # Safety
    /// `code` must come from `pipeline`, and `layout` from its layout.
    unsafe fn new(
        gpu: &'g Gpu,
        pipeline: &Pipeline,
        code: &PipelineCode,
        layout: vk::PipelineLayout,
    ) -> Result<Self> {
        let (mut modules, mut stages) = (Vec::new(), Vec::new());
        let workgroup_size = code.entry_points().find_map(|it| it.workgroup_size).unwrap_or([1; 3]);
        // SAFETY: the macro, or the reload, has checked that the stages and the layout fit.
        unsafe {
            for entry in code.entry_points() {
                let module = gpu.own(create_shader_module(&gpu.device, entry.code)?);
                stages.push(entry.vk_stage(*module));
                modules.push(module);
            }
            let (handle, bind_point) = match stages[..] {
                [stage] if stage.stage == vk::ShaderStageFlags::COMPUTE => {
                    (gpu.compute_pipeline(stage, layout)?, vk::PipelineBindPoint::COMPUTE)
                }
                _ => {
                    let input = VertexInputInfo::new(pipeline.vertex_buffers);
                    let handle = gpu.graphics_pipeline(&stages, &input.info(), layout)?;
                    (handle, vk::PipelineBindPoint::GRAPHICS)
                }
            };
            Ok(Self { handle, bind_point, workgroup_size })
        }
    }
}
