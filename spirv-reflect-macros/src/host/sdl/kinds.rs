//! SDL's kinds of resource, and which of them a binding is.

use std::fmt;

use spirv_reflect_core::model::Usage;
use spirv_reflect_core::vocabulary::{
    Access, Count, DescriptorKind, LayoutBinding, RegisterClass, ScalarClass, Stage,
};

use super::declared::Declared;

/// How much of a uniform buffer SDL binds on Vulkan, and how much it can push at all.
const VULKAN_UNIFORM_BYTES: u64 = 4096;
const UNIFORM_BYTES: u64 = 32768;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SdlStage {
    Vertex,
    Fragment,
    Compute,
}

impl SdlStage {
    pub fn of(stage: Stage) -> Option<Self> {
        match stage {
            Stage::Vertex => Some(Self::Vertex),
            Stage::Fragment => Some(Self::Fragment),
            Stage::Compute => Some(Self::Compute),
            _ => None,
        }
    }
}

/// In the order that they must have within a set.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SdlKind {
    SampledTexture,
    StorageTexture,
    StorageBuffer,
    ReadWriteTexture,
    ReadWriteBuffer,
    UniformBuffer,
}

impl SdlKind {
    /// What SDL takes `declared` for, or why it cannot. A sampler counts as its texture does.
    pub fn of(declared: &Declared<'_>, stage: SdlStage, has_sampler: bool) -> Result<Self, String> {
        let descriptor = &declared.descriptor;
        let kind = match descriptor.kind {
            DescriptorKind::UniformBuffer => Self::UniformBuffer,
            DescriptorKind::CombinedImageSampler | DescriptorKind::Sampler => Self::SampledTexture,
            DescriptorKind::SampledImage if has_sampler => Self::SampledTexture,
            DescriptorKind::SampledImage => Self::StorageTexture,
            DescriptorKind::StorageImage => Self::ReadWriteTexture,
            DescriptorKind::StorageBuffer if is_read_write(declared, stage) => {
                Self::ReadWriteBuffer
            }
            DescriptorKind::StorageBuffer => Self::StorageBuffer,
            other => return Err(format!("{declared}: SDL has no {other}")),
        };
        kind.fault(declared, stage).map_or(Ok(kind), |fault| Err(format!("{declared} {fault}")))
    }

    fn fault(self, declared: &Declared<'_>, stage: SdlStage) -> Option<String> {
        let LayoutBinding { set, class, count, min_size, .. } = declared.descriptor;
        let (own_set, is_dxil) = (self.set(stage), class.is_some());
        let uniform_bytes = if is_dxil { UNIFORM_BYTES } else { VULKAN_UNIFORM_BYTES };
        // Direct3D's tables hold an array as a run of registers. SDL's Vulkan bindings hold one each.
        let may_be_array = is_dxil && self != Self::UniformBuffer && count != Count::Unbounded;
        let is_graphics = stage != SdlStage::Compute;
        Some(match self {
            Self::ReadWriteTexture
                if is_graphics || set != own_set && !may_write(&declared.descriptor) =>
            {
                "is a storage image, which SDL has only in set 1 of a compute shader; to read it, \
                 declare a `texture2D` or a `Texture2D` without a sampler"
                    .to_owned()
            }
            Self::ReadWriteBuffer if is_graphics => {
                "is writable, which SDL allows only in a compute shader; \
                 declare it `readonly`, or as a `StructuredBuffer`"
                    .to_owned()
            }
            _ if set != own_set => {
                let place = if is_dxil { "space" } else { "set " };
                format!(
                    "is in the wrong {}; SDL has this stage's {self}s in {place}{own_set}",
                    place.trim()
                )
            }
            _ if count != Count::Fixed(1) && !may_be_array => {
                "is an array, which SDL cannot bind; declare a binding for each element".to_owned()
            }
            Self::StorageTexture if is_sampled(declared) => {
                "is sampled, but has no sampler of its own number; SDL binds them in pairs, so \
                 declare one, or a `sampler2D`"
                    .to_owned()
            }
            Self::UniformBuffer if min_size > uniform_bytes => format!(
                "has {min_size} bytes, and SDL binds only {uniform_bytes}; make it a storage buffer"
            ),
            _ => return None,
        })
    }

    pub fn set(self, stage: SdlStage) -> u32 {
        match (self, stage) {
            (Self::UniformBuffer, SdlStage::Vertex) => 1,
            (Self::UniformBuffer, SdlStage::Fragment) => 3,
            (Self::UniformBuffer, SdlStage::Compute) => 2,
            (Self::ReadWriteTexture | Self::ReadWriteBuffer, _) => 1,
            (_, SdlStage::Fragment) => 2,
            _ => 0,
        }
    }

    /// How many a stage may have.
    pub fn limit(self) -> u32 {
        match self {
            Self::SampledTexture => 16,
            Self::UniformBuffer => 4,
            _ => 8,
        }
    }

    pub fn how_to_bind(self, stage: SdlStage) -> String {
        match self {
            Self::SampledTexture => format!("`SDL_BindGPU{stage:?}Samplers`"),
            Self::StorageTexture => format!("`SDL_BindGPU{stage:?}StorageTextures`"),
            Self::StorageBuffer => format!("`SDL_BindGPU{stage:?}StorageBuffers`"),
            Self::ReadWriteTexture => "the textures of `SDL_BeginGPUComputePass`".to_owned(),
            Self::ReadWriteBuffer => "the buffers of `SDL_BeginGPUComputePass`".to_owned(),
            Self::UniformBuffer => format!("`SDL_PushGPU{stage:?}UniformData`"),
        }
    }
}

impl fmt::Display for SdlKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SampledTexture => "sampled texture",
            Self::StorageTexture => "read-only storage texture",
            Self::StorageBuffer => "read-only storage buffer",
            Self::ReadWriteTexture => "read-write storage texture",
            Self::ReadWriteBuffer => "read-write storage buffer",
            Self::UniformBuffer => "uniform buffer",
        })
    }
}

fn may_write(descriptor: &LayoutBinding) -> bool {
    matches!(descriptor.access, Access::WriteOnly | Access::ReadWrite)
}

/// In SPIR-V, either set of a compute shader can hold a buffer that is not written.
fn is_read_write(declared: &Declared<'_>, stage: SdlStage) -> bool {
    let Declared { descriptor, usage, .. } = declared;
    match descriptor.class {
        Some(class) => class == RegisterClass::UnorderedAccess,
        None if stage != SdlStage::Compute => may_write(descriptor),
        None if usage.intersects(Usage::WRITE | Usage::ATOMIC) => true,
        None if descriptor.set == SdlKind::StorageBuffer.set(stage) => false,
        None => descriptor.set == SdlKind::ReadWriteBuffer.set(stage) || may_write(descriptor),
    }
}

/// Whether the code is known to sample a texture. DXIL does not tell, but for comparisons.
fn is_sampled(Declared { descriptor, usage, .. }: &Declared<'_>) -> bool {
    let is_filterable = descriptor.image.is_some_and(|image| {
        image.sample_type.class() == ScalarClass::Float && !image.depth && !image.multisampled
    });
    let is_told = is_filterable && descriptor.class.is_none() && !usage.is_empty();
    usage.contains(Usage::COMPARE) || is_told && !descriptor.only_fetched
}
