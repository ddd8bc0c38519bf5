//! Bind group layouts, pipeline layouts and immediates.

use std::num::NonZero;

use wgpu::{BindingType, BufferBindingType, SamplerBindingType, ShaderStages};

use super::texture::{sampled_texture, storage_texture};
use crate::conversion::descriptor_count;
use crate::vocabulary::{Access, AnyLayout};
use crate::{BindingFault, ConversionError, DescriptorKind, LayoutBinding, Stages};

const STAGES: [(Stages, ShaderStages); 9] = [
    (Stages::VERTEX, ShaderStages::VERTEX),
    (Stages::FRAGMENT, ShaderStages::FRAGMENT),
    (Stages::COMPUTE, ShaderStages::COMPUTE),
    (Stages::TASK, ShaderStages::TASK),
    (Stages::MESH, ShaderStages::MESH),
    (Stages::RAY_GENERATION, ShaderStages::RAY_GENERATION),
    (Stages::ANY_HIT, ShaderStages::ANY_HIT),
    (Stages::CLOSEST_HIT, ShaderStages::CLOSEST_HIT),
    (Stages::MISS, ShaderStages::MISS),
];

fn visibility(binding: &LayoutBinding) -> Result<ShaderStages, BindingFault> {
    let mut stages = binding.stages;
    // "All" means those that need no feature. A vertex shader needs one to see anything writable.
    if stages.is_all() {
        stages = Stages::FRAGMENT | Stages::COMPUTE;
        stages.set(Stages::VERTEX, matches!(binding.access, Access::ReadOnly | Access::QueryOnly));
    }
    let mut visibility = ShaderStages::NONE;
    for (ours, theirs) in STAGES {
        visibility.set(theirs, stages.contains(ours));
        stages.remove(ours);
    }
    if stages.is_empty() { Ok(visibility) } else { Err(BindingFault::Stages(stages)) }
}

fn binding_type(binding: &LayoutBinding) -> Result<BindingType, BindingFault> {
    use DescriptorKind as Kind;
    let buffer = |ty| BindingType::Buffer {
        ty,
        has_dynamic_offset: matches!(
            binding.kind,
            Kind::UniformBufferDynamic | Kind::StorageBufferDynamic
        ),
        min_binding_size: NonZero::new(binding.min_size),
    };
    Ok(match binding.kind {
        Kind::UniformBuffer | Kind::UniformBufferDynamic => buffer(BufferBindingType::Uniform),
        Kind::StorageBuffer | Kind::StorageBufferDynamic => match binding.access {
            Access::ReadOnly => buffer(BufferBindingType::Storage { read_only: true }),
            Access::ReadWrite => buffer(BufferBindingType::Storage { read_only: false }),
            access => return Err(BindingFault::Access(access)),
        },
        Kind::Sampler if binding.comparison => BindingType::Sampler(SamplerBindingType::Comparison),
        Kind::Sampler if binding.filterable => BindingType::Sampler(SamplerBindingType::Filtering),
        Kind::Sampler => BindingType::Sampler(SamplerBindingType::NonFiltering),
        Kind::SampledImage => sampled_texture(binding)?,
        Kind::StorageImage => storage_texture(binding)?,
        Kind::AccelerationStructure => BindingType::AccelerationStructure { vertex_return: false },
        kind => return Err(BindingFault::Kind(kind)),
    })
}

fn layout_entry(binding: &LayoutBinding) -> Result<wgpu::BindGroupLayoutEntry, BindingFault> {
    let count = NonZero::new(descriptor_count(binding)?).ok_or(BindingFault::NoCount)?;
    let ty = binding_type(binding)?;
    if binding.array && matches!(ty, BindingType::Buffer { .. }) {
        return Err(BindingFault::BufferArray);
    }
    Ok(wgpu::BindGroupLayoutEntry {
        binding: binding.binding,
        visibility: visibility(binding)?,
        ty,
        count: binding.array.then_some(count),
    })
}

/// The entries of the bind group layout for one of a layout's `sets`.
///
/// # Errors
/// For the first binding that wgpu cannot express:
///
/// | Binding | Instead |
/// | --- | --- |
/// | A combined image sampler | Declare a texture and a sampler, with a binding each |
/// | An unbounded array | Add `bindings(NAME(count = N))` |
/// | An array of buffers | Put the array inside one block |
/// | A `writeonly` storage buffer | Remove `writeonly` |
/// | A storage image without a format | Declare one, such as `rgba8` |
/// | A texel buffer, an input attachment or a mutable descriptor | |
/// | A 1D array, a multisampled array or a storage cube | |
/// | One in a tessellation, geometry, intersection or callable stage | |
pub fn layout_entries(
    set: &[LayoutBinding],
) -> Result<Vec<wgpu::BindGroupLayoutEntry>, ConversionError> {
    set.iter().map(|binding| layout_entry(binding).map_err(|cause| cause.at(binding))).collect()
}

/// Creates a bind group layout for each set number, empty where the number is unused.
///
/// # Errors
/// For the first binding that wgpu cannot express.
pub fn create_bind_group_layouts(
    device: &wgpu::Device,
    layout: &impl AnyLayout,
) -> Result<Vec<wgpu::BindGroupLayout>, ConversionError> {
    let create = |set| {
        let entries = &layout_entries(set)?;
        Ok(device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries }))
    };
    layout.sets().map(create).collect()
}

/// The `immediate_size` that the push constants need, which the device's `max_immediate_size` must
/// reach. It counts from offset 0 and is a multiple of 16, since wgpu rounds up a block's size.
pub fn immediate_size(layout: &impl AnyLayout) -> u32 {
    let ends = layout.push_constant_ranges().iter().map(|it| it.offset.saturating_add(it.size));
    ends.max().unwrap_or(0).checked_next_multiple_of(16).unwrap_or(u32::MAX)
}

/// Creates a pipeline layout from `groups`, by set number, and the push constants of `layout`.
pub fn create_pipeline_layout(
    device: &wgpu::Device,
    layout: &impl AnyLayout,
    groups: &[wgpu::BindGroupLayout],
) -> wgpu::PipelineLayout {
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &groups.iter().map(Some).collect::<Vec<_>>(),
        immediate_size: immediate_size(layout),
    })
}
