//! Runs one invocation of a compute shader on the same bytes, through Vulkan or through wgpu.

use std::collections::BTreeMap;

use ash::vk;
use spirv_reflect::ash::{self as reflect, Descriptor, DescriptorWrite};
use spirv_reflect::vocabulary::AnyLayout;
use spirv_reflect::wgpu::{create_bind_group_layouts, create_pipeline_layout};
use spirv_reflect::{Module, TypeKind};
use spirv_reflect_examples::{Gpu, Result, webgpu};
use wgpu::util::DeviceExt;

use super::translations::Translated;

/// The bytes that a block with a runtime array gets beyond its least size.
const ARRAY_BYTES: u64 = 1 << 15;

/// What a shader can reach in set 0.
#[derive(Clone)]
pub struct Memory {
    pub buffers: BTreeMap<u32, Vec<u8>>,
    /// From offset 0.
    pub pushed: Vec<u8>,
}

impl Memory {
    /// Random bytes, in which each float is normal, so that no device may change its bits. A block
    /// without a runtime array gets the least size that the layout allows.
    pub fn noise(module: &Module, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut bytes = |size: u64| -> Vec<u8> {
            let halves = (0..size.next_multiple_of(4) / 2).map(|_| rng.u16(..) & !0x4000 | 0x2000);
            halves.flat_map(u16::to_le_bytes).collect()
        };
        let layout = module.layout().unwrap();
        let mut buffers = BTreeMap::new();
        for entry in &layout.sets[0] {
            let binding = module.bindings().find(|it| it.slot() == entry.slot()).unwrap();
            let more = match binding.element().members().last().unwrap().ty().kind() {
                TypeKind::RuntimeArray { .. } => ARRAY_BYTES,
                _ => 0,
            };
            buffers.insert(entry.binding, bytes(entry.min_size + more));
        }
        let end = layout.push_constant_ranges().iter().map(|it| it.offset + it.size).max();
        Self { buffers, pushed: bytes(end.unwrap_or(0).into()) }
    }

    /// The binding and the offset of each byte that differs.
    pub fn differences(&self, other: &Self) -> Vec<(u32, usize)> {
        let mut found = Vec::new();
        for (binding, ours) in &self.buffers {
            let theirs = &other.buffers[binding];
            if ours != theirs {
                found.extend(
                    (0..ours.len()).filter(|&at| ours[at] != theirs[at]).map(|at| (*binding, at)),
                );
            }
        }
        found
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Road {
    Direct,
    /// As in a browser: naga writes the module as WGSL, and that is compiled.
    Wgsl,
}

pub struct Devices {
    gpu: Gpu,
    pub device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Devices {
    pub fn new() -> Self {
        let (device, queue) = webgpu::open_fully().unwrap();
        Self { gpu: Gpu::validated().unwrap(), device, queue }
    }

    pub fn vulkan(&self, module: &Module, memory: &Memory) -> Memory {
        self.try_vulkan(module, memory).unwrap()
    }

    fn try_vulkan(&self, module: &Module, memory: &Memory) -> Result<Memory> {
        let (gpu, device, reflected) = (&self.gpu, &self.gpu.device, module.layout()?);
        let (mut buffers, mut writes) = (Vec::new(), Vec::new());
        for entry in &reflected.sets[0] {
            let bytes = &memory.buffers[&entry.binding];
            let buffer = gpu.buffer_with(bytes)?;
            let range = bytes.len() as u64;
            let info = vk::DescriptorBufferInfo { buffer: buffer.handle(), offset: 0, range };
            writes.push(DescriptorWrite::new(entry, Descriptor::Buffer(info)));
            buffers.push((entry.binding, buffer));
        }
        let (compute, stage) = (vk::PipelineBindPoint::COMPUTE, vk::ShaderStageFlags::COMPUTE);
        // SAFETY: every object is made on this device for this shader's layout, and outlives the run.
        unsafe {
            let set_layouts = gpu.own(reflect::create_set_layouts(device, &reflected)?);
            let layout =
                gpu.own(reflect::create_pipeline_layout(device, &reflected, &set_layouts)?);
            let code = gpu.own(reflect::create_shader_module(device, module.words())?);
            let info = vk::PipelineShaderStageCreateInfo::default().stage(stage);
            let pipeline = gpu.compute_pipeline(info.module(*code).name(c"main"), *layout)?;
            let (_pool, sets) =
                gpu.descriptor_sets(&set_layouts, &reflect::pool_sizes(&reflected, 1)?)?;
            reflect::update_descriptor_sets(device, 0, &sets, &writes)?;
            gpu.run(|commands| {
                device.cmd_bind_pipeline(commands, compute, *pipeline);
                device.cmd_bind_descriptor_sets(commands, compute, *layout, 0, &sets, &[]);
                for range in reflected.push_constant_ranges() {
                    let bytes = &memory.pushed[range.offset as usize..];
                    device.cmd_push_constants(commands, *layout, stage, range.offset, bytes);
                }
                device.cmd_dispatch(commands, 1, 1, 1);
            })?;
        }
        let buffers = buffers.iter().map(|(binding, buffer)| (*binding, buffer.bytes().to_vec()));
        Ok(Memory { buffers: buffers.collect(), ..memory.clone() })
    }

    /// Runs `code` under the layout of `module`.
    pub fn wgpu(&self, module: &Module, code: &[u32], road: Road, memory: &Memory) -> Memory {
        use wgpu::BufferUsages as Usage;
        let (device, reflected) = (&self.device, module.layout().unwrap());
        let source = match road {
            Road::Direct => wgpu::ShaderSource::SpirV(code.into()),
            Road::Wgsl => wgpu::ShaderSource::Wgsl(Translated::new(code).unwrap().wgsl().into()),
        };
        let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        let shader =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        if let Some(error) = pollster::block_on(scope.pop()) {
            panic!("{error}{:?}", pollster::block_on(shader.get_compilation_info()).messages);
        }
        let groups = create_bind_group_layouts(device, &reflected).unwrap();
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&create_pipeline_layout(device, &reflected, &groups)),
            module: &shader,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let create = |contents, usage| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        let buffers: Vec<_> = (memory.buffers.iter())
            .map(|(&binding, bytes)| {
                let bound = create(bytes, Usage::UNIFORM | Usage::STORAGE | Usage::COPY_SRC);
                (binding, bound, create(bytes, Usage::COPY_DST | Usage::MAP_READ))
            })
            .collect();
        let entries = buffers.iter().map(|(binding, bound, _)| wgpu::BindGroupEntry {
            binding: *binding,
            resource: bound.as_entire_binding(),
        });
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &groups[0],
            entries: &entries.collect::<Vec<_>>(),
        });

        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        if !memory.pushed.is_empty() {
            pass.set_immediates(0, &memory.pushed);
        }
        pass.dispatch_workgroups(1, 1, 1);
        drop(pass);
        for (_, bound, readback) in &buffers {
            encoder.copy_buffer_to_buffer(bound, 0, readback, 0, None);
            encoder.map_buffer_on_submit(readback, wgpu::MapMode::Read, .., drop);
        }
        self.queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let buffers = buffers.iter().map(|(binding, _, readback)| {
            (*binding, readback.get_mapped_range(..).unwrap().to_vec())
        });
        Memory { buffers: buffers.collect(), ..memory.clone() }
    }
}
