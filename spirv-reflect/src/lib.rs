//! Typed Rust bindings for shaders, and reflection of SPIR-V and DXIL.
//!
//! # At build time
//!
//! [`include_shader!`] emits padded `Pod` structs and typed binding constants. If the host code
//! compiles, the bytes it uploads are the bytes the shader reads.
//!
//! ```
//! use spirv_reflect::{include_shader, init};
//!
//! // uniform Fog { vec3 tint; vec3 wind; float density; float bands[3]; } fog;
//! include_shader!("shaders/fog.frag.spv");
//! use fog_frag::{Fog, bindings::FOG};
//!
//! let bands = [0.1, 0.5, 0.9].into();
//! let fog = init!(Fog { tint: [0.6; 3], wind: [1.0; 3], density: 0.2, bands });
//! assert_eq!(FOG.bytes(&fog)[28..32], 0.2f32.to_le_bytes());
//! ```
//!
//! # At run time
//!
//! A [`Module`] is the model that the macro reads. This builds descriptor set layouts from a file:
//!
//! ```
//! use spirv_reflect::{Count, DescriptorKind, Module, Stages};
//!
//! let module = Module::from_path("shaders/fog.frag.spv")?;
//! let layout = module.layout()?;
//! for (set, bindings) in layout.sets.iter().enumerate() {
//!     for entry in bindings {
//!         // These are the fields of a `VkDescriptorSetLayoutBinding`.
//!         assert_eq!((set, entry.binding, entry.count), (0, 1, Count::Fixed(1)));
//!         assert_eq!((entry.kind, entry.stages), (DescriptorKind::UniformBuffer, Stages::FRAGMENT));
//!     }
//! }
//!
//! #[cfg(feature = "ash")]
//! let create = |device| {
//!     // SAFETY: the caller passes a live device that supports the shader.
//!     unsafe { spirv_reflect::ash::create_set_layouts(device, &layout) }
//! };
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Program::link`] checks and merges the stages of a pipeline, [`Module::check`] finds faults, and
//! [`Module::requirements`] tells what a device needs.
//!
//! # Features
//!
//! All are off by default. `ash` and `wgpu` add a module of conversions each, `dxil` the DXIL reader,
//! and `cli` the `shader-inspect` command. `serde` stores generated structs. `half`, `glam`, `nalgebra`
//! and `mint` convert between members and the types of those crates. `sdl3` serves SDL's GPU API, and `wgsl`
//! compiles WGSL.

#![deny(missing_docs)]

#[cfg(feature = "ash")]
pub mod ash;
mod block;
pub mod by_name;
pub mod constants;
#[cfg(any(feature = "ash", feature = "wgpu"))]
mod conversion;
mod macros;
pub mod members;
mod private;
#[cfg(feature = "sdl3")]
pub mod sdl3;
#[cfg(any(feature = "ash", feature = "wgpu"))]
mod sets;
#[cfg(feature = "wgpu")]
pub mod wgpu;

/// The macros, and the traits whose methods generated items have.
///
/// Import this, and not the whole root, whose `ash` and `wgpu` modules would hide those crates.
pub mod prelude {
    #[cfg(feature = "ash")]
    pub use crate::ash::VkSet;
    #[cfg(feature = "wgpu")]
    pub use crate::wgpu::WgpuSet;
    pub use crate::{include_shader, init};
}

#[doc(hidden)]
pub mod __private {
    pub use crate::private::*;
}

pub use block::{BlockLayout, NoArray, TooShort};
pub use bytemuck;
pub use constants::{
    AccelerationStructure, CombinedImageSampler, Image, Pipeline, PipelineCode, Sampler,
    ShaderEntry, StorageBuffer, TexelBuffer, UniformBuffer,
};
#[cfg(any(feature = "ash", feature = "wgpu"))]
pub use conversion::{BindingFault, ConversionError};
pub use members::{BF16, DeviceAddress, F8E4M3, F8E5M2, F16, Padding, RowMajor, Strided};
#[doc(inline)]
pub use private::RebuildError;
#[cfg(any(feature = "ash", feature = "wgpu"))]
pub use sets::{Api, TypedSet, WholeSet};
#[doc(inline)]
pub use spirv_reflect_core::link::{BindingFact, Group, Program, Source};
#[cfg(feature = "dxil")]
pub use spirv_reflect_core::model::dxil;
#[doc(inline)]
pub use spirv_reflect_core::model::{
    Binding, EntryPoint, Error, Member, Module, Qualifiers, SpecConstant, Type, TypeKind, Usage,
    Variable, Varying,
};
#[doc(inline)]
pub use spirv_reflect_core::read::{FileError, read_file};
#[doc(inline)]
pub use spirv_reflect_core::reload::{Leeway, ReloadError, relink};
#[doc(inline)]
pub use spirv_reflect_core::validate::{LayoutRules, Requirements};
pub use spirv_reflect_core::vocabulary::limits;
#[doc(inline)]
pub use spirv_reflect_core::vocabulary::{
    BindingFlags, Count, DescriptorKind, Inert, Language, Layout, LayoutBinding, PushConstantRange,
    RegisterClass, Scalar, Slot, Stage, Stages, StepMode, Value, VertexBuffer, VertexFormat,
};
pub use spirv_reflect_core::{
    compile, link, model, read, reload, rewrite, shape, spirv, validate, vocabulary,
};

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}
