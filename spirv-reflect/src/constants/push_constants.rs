//! The constants in `push_constants::`.

use std::marker::PhantomData;

use bytemuck::Pod;

use crate::{PushConstantRange, Stages};

/// A push-constant block, or Direct3D's root constants. A `T` starts at `offset`.
#[derive(Clone, Copy, Debug)]
pub struct PushConstants<T> {
    /// The first byte, a multiple of 4.
    pub offset: u32,
    /// The size in bytes, a multiple of 4.
    pub size: u32,
    /// The stages to name when pushing it.
    pub stages: Stages,
    /// In Direct3D, the index of the root parameter.
    pub root_parameter: Option<u32>,
    block: PhantomData<fn() -> T>,
}

impl<T: Pod> PushConstants<T> {
    #[doc(hidden)]
    pub const fn new(range: PushConstantRange, root_parameter: Option<u32>) -> Self {
        let PushConstantRange { stages, offset, size } = range;
        Self { offset, size, stages, root_parameter, block: PhantomData }
    }

    /// The `size` bytes to push at `offset`.
    pub fn bytes<'a>(&self, value: &'a T) -> &'a [u8] {
        &bytemuck::bytes_of(value)[..self.size as usize]
    }
}
