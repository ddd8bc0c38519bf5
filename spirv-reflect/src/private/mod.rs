//! What generated code needs. Not part of the public API.

#![allow(missing_docs)]

mod built;
pub mod fields;
pub mod fit;
mod misfit;
mod rebuild;
#[cfg(feature = "serde")]
pub mod stored;
mod structs;
mod workgroup;

pub use std::array::from_ref;
pub use std::clone::Clone;
pub use std::cmp::PartialEq;
pub use std::default::Default;
pub use std::fmt::{self, Debug};
pub use std::marker::Copy;
pub use std::mem::{offset_of, size_of};
pub use std::ops::FnOnce;
pub use std::option::Option::{None, Some};
pub use std::result::Result;
pub use std::vec::Vec;

pub use built::{Build, BuildFile, BuildMember, Reloaded};
pub use bytemuck::{Pod, Zeroable, bytes_of, zeroed};
pub use misfit::MisfitMessage;
pub use rebuild::{Origin, Origins, RebuildError};
pub use spirv_reflect_core::compile::{Options, Recipe, Target};
pub use spirv_reflect_macros::generated_source;
#[cfg(not(any(feature = "ash", feature = "wgpu")))]
pub use spirv_reflect_macros::include_shader;
#[cfg(any(feature = "ash", feature = "wgpu"))]
pub use spirv_reflect_macros::include_shader_with_sets as include_shader;
pub use structs::*;
pub use workgroup::{expect_workgroup_size, workgroup_size};

pub use crate::__fits as fits;
pub use crate::constants::*;
pub use crate::link::*;
pub use crate::members::*;
pub use crate::reload::*;
pub use crate::rewrite::*;
#[cfg(any(feature = "ash", feature = "wgpu"))]
pub use crate::sets::{Bindable, SetTarget};
pub use crate::validate::*;
pub use crate::vocabulary::*;
pub use crate::*;

/// The numbers of a [`BlockLayout`], by name.
#[derive(Clone, Copy, Debug)]
pub struct BlockSizes {
    /// The bytes that are uploaded of the header.
    pub header: u64,
    /// Zero without a runtime array.
    pub element_stride: u64,
}

impl BlockSizes {
    #[cfg(feature = "wgpu")]
    pub(crate) const fn size_for(self, len: usize) -> u64 {
        self.layout::<(), ()>().size_for(len)
    }

    pub const fn layout<Header, Element>(self) -> BlockLayout<Header, Element> {
        BlockLayout::new(self.header, self.element_stride)
    }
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
