//! What the structs in `sets::` are made of, for any graphics API.

use std::fmt::Debug;

use crate::LayoutBinding;
use crate::private::BlockSizes;

/// A graphics API, which gives the fields of a typed set their types.
///
/// It is inferred from the method that is called on the set.
pub trait Api: Copy + Debug {
    /// A buffer that was made for a constant of type `B`, such as `UniformBuffer<Fog>`.
    type Buffer<B: 'static>: Bindable<Self>;
    /// A sampled image, a storage image or an input attachment.
    type Image: Bindable<Self>;
    /// An image with its sampler.
    type CombinedImageSampler: Bindable<Self>;
    /// A sampler.
    type Sampler: Bindable<Self>;
    /// A uniform or storage texel buffer.
    type TexelBuffer: Bindable<Self>;
    /// A top-level acceleration structure.
    type AccelerationStructure: Bindable<Self>;
    /// The API's own description of what one binding refers to.
    type Entry<'e>;
}

/// A struct of `sets::`, with a field for each binding of a descriptor set.
///
/// Its methods are those of `ash::VkSet` and `wgpu::WgpuSet`.
///
/// | Case | What `sets::` holds |
/// | --- | --- |
/// | An array that is unbounded, partly bound, mutable or longer than 1,024 | No field |
/// | An array that is viewed as several blocks | No field |
/// | Variables `a` and `b` in one slot | One field, `a_or_b` |
/// | A set that a group shares | One type in the group, which each member re-exports |
/// | Independent entry points that clash | A module for each: `sets::from_photo::Set0` |
///
/// For buffers, `a_or_b` is an enum such as `Set0AOrB`. The descriptor covers the block that you
/// pick, so pick the largest that the code uses.
///
/// Where rustc infers the API, its error for a wrong field swaps "expected" and "found". Writing
/// `Set0::<Vulkan> { … }` gives the usual order.
pub trait TypedSet<A: Api> {
    /// The number of the set.
    const NUMBER: u32;

    /// Lends `then` an entry for each field, in order of binding. It allocates nothing.
    fn with_entries<R>(&self, then: impl FnOnce(&mut [A::Entry<'_>]) -> R) -> R;
}

/// A [`TypedSet`] that has a field for every binding of its layout.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no field for some bindings of its layout, such as a bindless array",
    note = "pass their entries to `wgpu_group_with`"
)]
pub trait WholeSet {}

/// What a field of a typed set holds, alone or in an array.
pub trait Bindable<A: Api>: Copy + Debug {
    /// What an entry for `N` of them points to, besides the values themselves.
    type Scratch<const N: usize>;

    /// The entry that binds `values` to `target`.
    fn entry<'e, const N: usize>(
        values: &'e [Self; N],
        target: &SetTarget,
        scratch: &'e mut Option<Self::Scratch<N>>,
    ) -> A::Entry<'e>;
}

/// The binding that a field fills.
#[derive(Clone, Copy, Debug)]
pub struct SetTarget {
    pub(crate) binding: LayoutBinding,
    pub(crate) sizes: BlockSizes,
}

impl SetTarget {
    /// An image, a sampler, or another binding that holds no block.
    pub const fn new(binding: LayoutBinding) -> Self {
        Self::buffer(binding, BlockSizes { header: 0, element_stride: 0 })
    }

    /// A uniform or storage buffer.
    pub const fn buffer(binding: LayoutBinding, sizes: BlockSizes) -> Self {
        Self { binding, sizes }
    }

    /// Types do not tell a `vec3[]` of std430 from one of the scalar layout, so this does.
    #[inline]
    pub(crate) fn expect_stride(&self, stride: u64) {
        let (name, wanted) = (self.binding.name, self.sizes.element_stride);
        assert!(
            stride == wanted,
            "`{name}` reads an element every {wanted} bytes, but the buffer was made for a binding \
             that has one every {stride}"
        );
    }
}
