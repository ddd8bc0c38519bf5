//! What generated code needs. Not part of the public API.

mod fields;
mod fit;
mod reload;

pub use std::clone::Clone;
pub use std::cmp::PartialEq;
pub use std::default::Default;
pub use std::fmt::{Debug, Formatter, Result as Formatted};
pub use std::marker::Copy;
pub use std::mem::{MaybeUninit, offset_of, size_of};
pub use std::option::Option::{None, Some};

pub use bytemuck::{Pod, Zeroable, bytes_of, zeroed};
pub use fields::Fields;
pub use fit::*;
pub use reload::{Reloaded, Shaders, reload, reload_file};
pub use spirv_reflect_macros::{generated_source, include_shader};

pub use crate::__fits as fits;
pub use crate::*;

/// A struct that `init!` can fill.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a struct that `include_shader!` generated"
)]
pub trait Generated {
    /// A struct with the same members and no padding, so that rustc itself names a missing one.
    type Members;
}

pub type Members<T> = <T as Generated>::Members;

/// Lets a macro put any path, `Self` included, in front of a struct literal.
pub type Same<T> = T;

/// Stands for a value in code that is checked and never run.
pub fn any<T>() -> T {
    unreachable!()
}

/// `Pod`, with advice for when it is missing.
#[diagnostic::on_unimplemented(
    message = "`{Self}` must be `Pod` to be copied to a shader",
    note = "for `math`, turn on the `bytemuck` feature of glam or nalgebra; for `types`, derive `bytemuck::Pod`"
)]
pub trait Plain {}

#[diagnostic::do_not_recommend]
impl<T: Pod> Plain for T {}

/// The size of a type that must be `Pod` for the struct around it to be.
pub const fn pod_size<T: Plain>() -> usize {
    size_of::<T>()
}

/// Little-endian SPIR-V as words.
pub const fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    assert!(bytes.len() == N * 4, "the shader changed while it was being read; build again");
    // SAFETY: `bytes` is exactly as long as the array, the read needs no alignment, and any
    // initialized bytes are valid integers.
    let mut words = unsafe { bytes.as_ptr().cast::<[u32; N]>().read_unaligned() };
    let mut index = 0;
    while cfg!(target_endian = "big") && index < N {
        words[index] = words[index].swap_bytes();
        index += 1;
    }
    words
}

#[inline]
pub const fn range(stages: u32, offset: u32, size: u32) -> PushConstantRange {
    PushConstantRange { stages: Stages::from_bits_retain(stages), offset, size }
}

#[inline]
pub const fn attribute(
    location: u32,
    offset: usize,
    format: VertexFormat,
    semantic: Option<(&'static str, u32)>,
) -> VertexAttribute {
    assert!(
        offset.is_multiple_of(format.storage().0.size() as usize),
        "a vertex attribute is misaligned"
    );
    VertexAttribute { location, offset: offset as u32, format, semantic }
}

/// `flags` has a bit each for arrayed, multisampled, depth and storage, lowest first.
#[inline]
pub const fn image(
    dimension: Dimension,
    sample_type: Scalar,
    format: u32,
    flags: u8,
) -> Option<ImageInfo> {
    Some(ImageInfo {
        dimension,
        arrayed: flags & 1 != 0,
        multisampled: flags & 2 != 0,
        depth: flags & 4 != 0,
        storage: flags & 8 != 0,
        format: spirv::ImageFormat(format),
        sample_type,
    })
}

#[inline]
pub const fn vertex_buffer(
    binding: u32,
    stride: u32,
    step: StepMode,
    attributes: &'static [VertexAttribute],
) -> VertexBuffer {
    VertexBuffer { binding, stride, step, attributes }
}

pub use crate::SharedMemory;

type Names = &'static [&'static str];

#[inline]
pub const fn requirements(
    major: u32,
    minor: u32,
    extensions: Names,
    features: Names,
    properties: Names,
) -> Requirements {
    let shared_memory = SharedMemory { compute: 0, task: 0, mesh: 0 };
    Requirements {
        vulkan_version: (major, minor),
        extensions,
        features,
        properties,
        unknown: &[],
        shared_memory,
    }
}

/// The workgroup size of a shader that computes it from its constants. Zeros if it has none for
/// these values, as after a division by zero.
pub fn workgroup_size<S: SpecializationData>(entry: &ShaderEntry, values: &S) -> [u32; 3] {
    let size = || {
        let module = Module::from_words(entry.code).ok()?;
        let chosen = module.spec_constants().filter_map(|constant| {
            let entry = S::MAP_ENTRIES.iter().find(|entry| entry.id == constant.id())?;
            let bytes = &bytes_of(values)[entry.offset as usize..][..entry.size as usize];
            let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
            Some((entry.id, constant.scalar().decode(bits)))
        });
        let module = module.specialize(&chosen.collect::<Vec<_>>()).ok()?;
        let mut entries = module.entry_points();
        entries
            .find(|found| found.name() == entry.name && found.stage() == entry.stage)?
            .workgroup_size()
    };
    size().map_or([0; 3], |workgroup| workgroup.size)
}
