//! The constants in `bindings::`, with a type for each way of writing a descriptor.

use std::ops::Deref;

use bytemuck::Pod;

use crate::private::BlockSizes;
use crate::spirv::ImageFormat;
use crate::vocabulary::{Access, Contents, DescriptorKinds, Dimension, ImageInfo};
use crate::{
    BindingFlags, BlockLayout, Count, DescriptorKind, LayoutBinding, NoArray, RegisterClass,
    Scalar, Stages, Usage,
};

/// Declares a binding type. It holds each fact of a [`LayoutBinding`] once. They are its own fields,
/// and not behind `Deref`, so that constants can read them.
macro_rules! binding {
    (
        $(#[$doc:meta])*
        $name:ident $(<$header:ident, $element:ident>)? ($descriptor:ident $(, $argument:ident: $argument_ty:ty)*)
        { $($(#[$field_doc:meta])* $vis:vis $field:ident: $ty:ty = $value:expr,)* }
        image = |$this:ident| $image:expr
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name $(<$header, $element = NoArray>)? {
            /// The descriptor set, or Direct3D's register space.
            pub set: u32,
            /// The binding number, or Direct3D's register.
            pub binding: u32,
            /// Direct3D's class of register. `None` in SPIR-V.
            pub class: Option<RegisterClass>,
            /// How many descriptors.
            pub count: Count,
            /// The kind of descriptor.
            pub kind: DescriptorKind,
            /// The stages that may access it.
            pub stages: Stages,
            /// What the declaration allows.
            pub access: Access,
            /// What the code of this module really does with the descriptor. Empty if nothing.
            pub usage: Usage,
            $($(#[$field_doc])* $vis $field: $ty,)*
            details: Details,
        }

        impl $(<$header, $element>)? $name $(<$header, $element>)? {
            #[doc(hidden)]
            pub const fn new($descriptor: LayoutBinding $(, $argument: $argument_ty)*) -> Self {
                let LayoutBinding { set, binding, class, count, kind, stages, access, .. } = $descriptor;
                let details = Details::of(&$descriptor);
                Self { set, binding, class, count, kind, stages, access, usage: Usage::empty(), $($field: $value,)* details }
            }

            #[doc(hidden)]
            pub const fn used_as(self, usage: Usage) -> Self {
                Self { usage, ..self }
            }

            /// All that is known of it, as an entry of a set layout.
            pub const fn descriptor(&self) -> LayoutBinding {
                let $this @ &Self { set, binding, class, count, kind, stages, access, .. } = self;
                let details = self.details.descriptor();
                LayoutBinding { set, binding, class, count, kind, stages, access, image: $image, ..details }
            }
        }
    };
}

/// Declares the facts that only `descriptor()` shows. One that is left out is a compile error.
macro_rules! details {
    ($($field:ident: $ty:ty,)*) => {
        #[derive(Clone, Copy, Debug)]
        struct Details { $($field: $ty,)* }

        impl Details {
            const fn of(descriptor: &LayoutBinding) -> Self {
                let LayoutBinding {
                    set: _, binding: _, class: _, count: _, kind: _, stages: _, access: _, image: _, $($field,)*
                } = *descriptor;
                Self { $($field,)* }
            }

            const fn descriptor(&self) -> LayoutBinding {
                LayoutBinding { $($field: self.$field,)* ..LayoutBinding::DEFAULT }
            }
        }
    };
}

details! {
    name: &'static str,
    array: bool,
    comparison: bool,
    filterable: bool,
    only_fetched: bool,
    atomic: bool,
    length_is_read: bool,
    min_size: u64,
    mutable_kinds: DescriptorKinds,
    flags: BindingFlags,
    contents: Contents,
}

macro_rules! buffer {
    ($(#[$doc:meta])* $name:ident) => {
        binding! {
            $(#[$doc])*
            ///
            /// It dereferences to a [`BlockLayout`], which has the typed reads and writes.
            $name<Header, Element>(descriptor, sizes: BlockSizes) {
                block: BlockLayout<Header, Element> = sizes.layout(),
            }
            image = |_buffer| None
        }

        impl<Header, Element> Deref for $name<Header, Element> {
            type Target = BlockLayout<Header, Element>;

            fn deref(&self) -> &Self::Target {
                &self.block
            }
        }

        // Constants cannot call through `Deref`.
        impl<T: Pod> $name<T> {
            /// See [`BlockLayout::size`].
            pub const fn size(&self) -> u64 {
                self.block.size()
            }

            /// See [`BlockLayout::stride`].
            pub const fn stride(&self, alignment: u64) -> u64 {
                self.block.stride(alignment)
            }
        }

        impl<Header: Pod, Element: Pod> $name<Header, Element> {
            /// See [`BlockLayout::size_for`].
            pub const fn size_for(&self, count: usize) -> u64 {
                self.block.size_for(count)
            }

            /// See [`BlockLayout::offset_of`].
            pub const fn offset_of(&self, index: usize) -> u64 {
                self.block.offset_of(index)
            }
        }
    };
}

macro_rules! image {
    ($(#[$doc:meta])* $name:ident) => {
        binding! {
            $(#[$doc])*
            $name(descriptor) {
                /// The dimension.
                pub dimension: Dimension = descriptor.image.unwrap().dimension,
                /// Whether it has layers.
                pub arrayed: bool = descriptor.image.unwrap().arrayed,
                /// Whether it has several samples for each texel.
                pub multisampled: bool = descriptor.image.unwrap().multisampled,
                /// The declared texel format.
                pub format: ImageFormat = descriptor.image.unwrap().format,
                /// The scalar that reading it gives.
                pub sample_type: Scalar = descriptor.image.unwrap().sample_type,
                depth: bool = descriptor.image.unwrap().depth,
                storage: bool = descriptor.image.unwrap().storage,
            }
            image = |image| {
                let Self { dimension, arrayed, multisampled, depth, storage, format, sample_type, .. } = *image;
                Some(ImageInfo { dimension, arrayed, multisampled, depth, storage, format, sample_type })
            }
        }
    };
}

buffer! {
    /// A uniform block, or a `cbuffer`.
    UniformBuffer
}

buffer! {
    /// A storage block: a `Header`, and then `Element`s if it ends in a runtime array.
    StorageBuffer
}

image! {
    /// A sampled image, a storage image or an input attachment.
    Image
}

image! {
    /// An image that is bound together with its sampler.
    CombinedImageSampler
}

image! {
    /// A uniform or storage texel buffer.
    TexelBuffer
}

binding! {
    /// A sampler.
    Sampler(descriptor) {}
    image = |_other| None
}

binding! {
    /// An acceleration structure.
    AccelerationStructure(descriptor) {}
    image = |_other| None
}

binding! {
    /// A descriptor of a kind that has no type of its own, such as a tensor.
    OtherDescriptor(descriptor) {}
    image = |_other| None
}
