//! Makes bind groups from typed sets.

use std::marker::PhantomData;

use wgpu::{BindGroup, BindGroupEntry, BindGroupLayout, BindingResource};

use super::TypedBuffer;
use crate::sets::{Bindable, SetTarget};
use crate::{Api, TypedSet, WholeSet};

/// The [`Api`] of a set that borrows wgpu's resources, as in `sets::Set0<Wgpu<'a>>`.
#[derive(Clone, Copy, Debug)]
pub struct Wgpu<'a>(PhantomData<&'a ()>);

/// The type of a field whose kind wgpu lacks: a combined image sampler or a texel buffer.
#[derive(Clone, Copy, Debug)]
pub enum NotInWgpu {}

impl<'a> Api for Wgpu<'a> {
    type Buffer<B: 'static> = &'a TypedBuffer<B>;
    type Image = &'a wgpu::TextureView;
    type CombinedImageSampler = NotInWgpu;
    type Sampler = &'a wgpu::Sampler;
    type TexelBuffer = NotInWgpu;
    type AccelerationStructure = &'a wgpu::Tlas;
    type Entry<'e> = BindGroupEntry<'e>;
}

/// The methods of every struct in `sets::`. `layout` is the bind group layout of that set.
///
/// # Panics
/// If a buffer was made for a runtime array of the same elements at another stride.
pub trait WgpuSet<'a>: TypedSet<Wgpu<'a>> {
    /// Creates the bind group. Only wgpu allocates.
    fn wgpu_group(&self, device: &wgpu::Device, layout: &BindGroupLayout) -> BindGroup
    where
        Self: WholeSet,
    {
        self.with_entries(|entries| create(device, layout, entries))
    }

    /// Creates the bind group, with `others` for the bindings that have no field.
    fn wgpu_group_with(
        &self,
        device: &wgpu::Device,
        layout: &BindGroupLayout,
        others: &[BindGroupEntry<'_>],
    ) -> BindGroup {
        self.with_entries(|entries| create(device, layout, &[&*entries, others].concat()))
    }
}

impl<'a, S: TypedSet<Wgpu<'a>>> WgpuSet<'a> for S {}

fn create(
    device: &wgpu::Device,
    layout: &BindGroupLayout,
    entries: &[BindGroupEntry<'_>],
) -> BindGroup {
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}

impl<'a, B> Bindable<Wgpu<'a>> for &'a TypedBuffer<B> {
    type Scratch<const N: usize> = ();

    fn entry<'e, const N: usize>(
        buffers: &'e [Self; N],
        target: &SetTarget,
        _: &'e mut Option<()>,
    ) -> BindGroupEntry<'e> {
        // No bind group layout is made for an array of buffers: see `BindingFault::BufferArray`.
        assert!(!target.binding.array, "{}", crate::BindingFault::BufferArray.at(&target.binding));
        buffers[0].entry(target)
    }
}

macro_rules! resources {
    ($($ty:ident => $one:ident, $array:ident;)*) => {$(
        impl<'a> Bindable<Wgpu<'a>> for &'a wgpu::$ty {
            type Scratch<const N: usize> = ();

            fn entry<'e, const N: usize>(
                values: &'e [Self; N],
                target: &SetTarget,
                _: &'e mut Option<()>,
            ) -> BindGroupEntry<'e> {
                let resource = if target.binding.array {
                    BindingResource::$array(values)
                } else {
                    BindingResource::$one(values[0])
                };
                BindGroupEntry { binding: target.binding.binding, resource }
            }
        }
    )*};
}

resources! {
    TextureView => TextureView, TextureViewArray;
    Sampler => Sampler, SamplerArray;
    Tlas => AccelerationStructure, AccelerationStructureArray;
}

impl Bindable<Wgpu<'_>> for NotInWgpu {
    type Scratch<const N: usize> = ();

    fn entry<'e, const N: usize>(
        values: &'e [Self; N],
        _: &SetTarget,
        _: &'e mut Option<()>,
    ) -> BindGroupEntry<'e> {
        match values[0] {}
    }
}
