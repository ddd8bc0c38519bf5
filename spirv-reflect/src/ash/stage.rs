//! Shader modules, stages and specialization.

use std::ffi::CStr;

use ash::prelude::VkResult;
use ash::vk;

use crate::constants::{EntryCode, SpecializationData};
use crate::link::LinkedConstant;
use crate::{ShaderEntry, Stage, Stages};

/// Vulkan's flags for a set of stages.
pub const fn stage_flags(stages: Stages) -> vk::ShaderStageFlags {
    // Only this way of saying "all" is valid on a device that lacks some of the stages.
    if stages.is_all() {
        vk::ShaderStageFlags::ALL
    } else {
        vk::ShaderStageFlags::from_raw(stages.bits())
    }
}

/// Creates a shader module from an entry point's `code`, or from what `reload` returns.
///
/// # Safety
/// `code` must be valid SPIR-V, and `device` must be alive and meet its `REQUIREMENTS`.
///
/// # Errors
/// If the device fails.
pub unsafe fn create_shader_module(
    device: &ash::Device,
    code: &[u32],
) -> VkResult<vk::ShaderModule> {
    // SAFETY: the caller vouches for both.
    unsafe { device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(code), None) }
}

/// The pipeline stage that runs the entry point `name` of `module`.
pub fn stage_info(
    stage: Stage,
    name: &CStr,
    module: vk::ShaderModule,
) -> vk::PipelineShaderStageCreateInfo<'_> {
    let stage = stage_flags(stage.flag());
    vk::PipelineShaderStageCreateInfo::default().stage(stage).name(name).module(module)
}

impl ShaderEntry {
    /// The pipeline stage that runs this entry point of `module`.
    pub fn vk_stage(&self, module: vk::ShaderModule) -> vk::PipelineShaderStageCreateInfo<'static> {
        stage_info(self.stage, self.c_name, module)
    }
}

impl EntryCode<'_> {
    /// The pipeline stage that runs this entry point of `module`.
    pub fn vk_stage(&self, module: vk::ShaderModule) -> vk::PipelineShaderStageCreateInfo<'static> {
        stage_info(self.stage, self.c_name, module)
    }
}

/// Values for specialization constants. One serves every stage of a pipeline.
#[derive(Clone, Debug, Default)]
pub struct SpecializationInfo {
    entries: Vec<vk::SpecializationMapEntry>,
    data: Vec<u8>,
}

impl SpecializationInfo {
    /// The values in a generated `Specialization`. A type whose `MAP_ENTRIES` reach past its end,
    /// where a driver would then read, does not build:
    ///
    /// ```compile_fail,E0080
    /// # use spirv_reflect::{vocabulary::MapEntry, constants::SpecializationData, ash::SpecializationInfo, bytemuck};
    /// #[derive(Clone, Copy)]
    /// struct Empty;
    /// # unsafe impl bytemuck::Zeroable for Empty {}
    /// # unsafe impl bytemuck::Pod for Empty {}
    /// impl SpecializationData for Empty {
    ///     const MAP_ENTRIES: &[MapEntry] = &[MapEntry { id: 0, offset: 0, size: 4 }];
    /// }
    /// SpecializationInfo::new(&Empty);
    /// ```
    pub fn new<S: SpecializationData>(values: &S) -> Self {
        const {
            let mut entries = S::MAP_ENTRIES;
            while let [entry, rest @ ..] = entries {
                let end = entry.offset as u64 + entry.size as u64;
                assert!(end <= size_of::<S>() as u64, "a map entry ends past its struct");
                entries = rest;
            }
        }
        let entries = S::MAP_ENTRIES.iter().map(|entry| vk::SpecializationMapEntry {
            constant_id: entry.id,
            offset: entry.offset,
            size: entry.size as usize,
        });
        Self { entries: entries.collect(), data: bytemuck::bytes_of(values).to_vec() }
    }

    /// The `bits` of each constant, such as a [`Program`](crate::Program)'s `open_constants`.
    pub fn from_constants(constants: &[LinkedConstant]) -> Self {
        let mut info = Self::default();
        for constant in constants {
            let size = constant.scalar.size() as usize;
            let offset = info.data.len() as u32;
            info.entries.push(vk::SpecializationMapEntry {
                constant_id: constant.id,
                offset,
                size,
            });
            // A slot of eight bytes keeps every value aligned.
            let unused = if cfg!(target_endian = "big") { 64 - 8 * size } else { 0 };
            info.data.extend((constant.bits << unused).to_ne_bytes());
        }
        info
    }

    /// Vulkan's struct, for a stage's `specialization_info`.
    pub fn info(&self) -> vk::SpecializationInfo<'_> {
        vk::SpecializationInfo::default().map_entries(&self.entries).data(&self.data)
    }
}
