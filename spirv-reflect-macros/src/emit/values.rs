//! Writes the core's plain data as the expressions that build it again.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use spirv_reflect_core::compile::{Options, Recipe, Target};
use spirv_reflect_core::link::{BindingFact, ConstantKey, Setting};
use spirv_reflect_core::model::Usage;
use spirv_reflect_core::spirv::ImageFormat;
use spirv_reflect_core::validate::{OwnedRequirements, SharedMemory};
use spirv_reflect_core::vocabulary::{
    Access, BindingFlags, Contents, Count, DescriptorKind, DescriptorKinds, Dimension, ImageInfo,
    Language, MapEntry, PushConstantRange, RegisterClass, Scalar, Slot, Stage, Stages, StepMode,
    Value, VertexFormat,
};

use super::tokens::ident;

pub trait ToExpr {
    /// A constant expression with this value.
    fn expr(&self) -> TokenStream;
}

macro_rules! integers {
    ($($ty:ident => $literal:ident,)*) => {$(
        impl ToExpr for $ty {
            fn expr(&self) -> TokenStream {
                Literal::$literal(*self).into_token_stream()
            }
        }
    )*};
}

/// Struct literals. A field that is not listed is a compile error here.
macro_rules! structs {
    ($($ty:ty => $name:ident { $($field:ident),* })*) => {$(
        impl ToExpr for $ty {
            fn expr(&self) -> TokenStream {
                let Self { $($field),* } = self;
                $(let $field = $field.expr();)*
                quote!(__::$name { $($field: #$field),* })
            }
        }
    )*};
}

/// Enum variants. One that is not listed is a compile error here, unless the enum is
/// `non_exhaustive` and so needs `..`; the core's version is pinned, so these lists can be whole.
macro_rules! enums {
    ($($ty:ty => $name:ident { $($variant:ident $(($($field:ident),*))?),* $(; $rest:tt)? })*) => {$(
        impl ToExpr for $ty {
            fn expr(&self) -> TokenStream {
                match self {
                    $(Self::$variant $(($($field),*))? => {
                        $($(let $field = $field.expr();)*)?
                        quote!(__::$name::$variant $(($(#$field),*))?)
                    })*
                    $($rest => unreachable!("{self:?} is missing from the macro's list"),)?
                }
            }
        }
    )*};
}

integers! {
    u8 => u8_unsuffixed,
    u32 => u32_unsuffixed,
    u64 => u64_unsuffixed,
    i64 => i64_unsuffixed,
    usize => usize_unsuffixed,
}

structs! {
    Slot => Slot { set, binding, class }
    Recipe<'_> => Recipe { path, language, entry, options }
    Options<'_> => Options { defines, include_dirs, target, flags, overrides }
    ImageInfo => ImageInfo { dimension, arrayed, multisampled, depth, storage, format, sample_type }
    PushConstantRange => PushConstantRange { stages, offset, size }
    Contents => Contents { layout, names }
    MapEntry => MapEntry { id, offset, size }
    OwnedRequirements => Requirements { vulkan_version, extensions, features, properties, unknown, shared_memory }
    SharedMemory => SharedMemory { compute, task, mesh }
}

enums! {
    Access => Access { ReadOnly, WriteOnly, ReadWrite, QueryOnly }
    BindingFact => BindingFact { Dynamic, Count(count), Unfilterable, Flags(flags) }
    ConstantKey<'_> => ConstantKey { Id(id), Name(name) }
    Count => Count { Fixed(count), Unbounded }
    DescriptorKind => DescriptorKind {
        Sampler, CombinedImageSampler, SampledImage, StorageImage, UniformTexelBuffer,
        StorageTexelBuffer, UniformBuffer, StorageBuffer, UniformBufferDynamic,
        StorageBufferDynamic, InputAttachment, AccelerationStructure, SampleWeightImage,
        BlockMatchImage, Tensor, Mutable, Unknown; _
    }
    Dimension => Dimension { D1, D2, D3, Cube, Rect, Buffer, SubpassData, Other(number); _ }
    Language => Language { Glsl, Hlsl, Slang, Wgsl }
    RegisterClass => RegisterClass { ConstantBuffer, ShaderResource, UnorderedAccess, Sampler }
    Scalar => Scalar {
        Bool, I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64, BF16, F8E4M3, F8E5M2
    }
    Setting<'_> => Setting {
        EntryPoint(name), Specialize(key, value), Language(language), Rename(slot, name),
        Binding(slot, fact), SharedSet(set), SharedPushConstants, Stages(stages); _
    }
    Stage => Stage {
        Vertex, TessellationControl, TessellationEvaluation, Geometry, Task, Mesh, Fragment,
        Compute, RayGeneration, AnyHit, ClosestHit, Miss, Intersection, Callable, Other(number); _
    }
    StepMode => StepMode { Vertex, Instance }
    Target => Target { Vulkan1(minor), ShaderModel6(minor) }
    Value => Value { Bool(truth), Signed(number), Unsigned(number), Float(number) }
}

impl ToExpr for bool {
    fn expr(&self) -> TokenStream {
        self.to_token_stream()
    }
}

impl ToExpr for &str {
    fn expr(&self) -> TokenStream {
        self.to_token_stream()
    }
}

impl ToExpr for String {
    fn expr(&self) -> TokenStream {
        self.to_token_stream()
    }
}

macro_rules! floats {
    ($($ty:ident => $literal:ident,)*) => {$(
        impl ToExpr for $ty {
            fn expr(&self) -> TokenStream {
                if self.is_finite() {
                    return Literal::$literal(*self).into_token_stream();
                }
                // A bare call would keep a list that holds it from being `'static`.
                let bits = self.to_bits().expr();
                quote!(const { $ty::from_bits(#bits) })
            }
        }
    )*};
}

floats! {
    f32 => f32_unsuffixed,
    f64 => f64_unsuffixed,
}

impl<T: ToExpr> ToExpr for Option<T> {
    fn expr(&self) -> TokenStream {
        match self.as_ref().map(T::expr) {
            Some(value) => quote!(__::Some(#value)),
            None => quote!(__::None),
        }
    }
}

impl<A: ToExpr, B: ToExpr> ToExpr for (A, B) {
    fn expr(&self) -> TokenStream {
        let (first, second) = (self.0.expr(), self.1.expr());
        quote!((#first, #second))
    }
}

impl<T: ToExpr, const N: usize> ToExpr for [T; N] {
    fn expr(&self) -> TokenStream {
        let elements = self.iter().map(T::expr);
        quote!([#(#elements),*])
    }
}

/// A reference to an array.
impl<T: ToExpr> ToExpr for [T] {
    fn expr(&self) -> TokenStream {
        let elements = self.iter().map(T::expr);
        quote!(&[#(#elements),*])
    }
}

macro_rules! flags {
    ($($ty:ident)*) => {$(
        impl ToExpr for $ty {
            fn expr(&self) -> TokenStream {
                if self.is_all() {
                    return quote!(__::$ty::all());
                }
                let flags = self.iter().map(|flag| match flag.iter_names().next() {
                    Some((name, _)) => {
                        let name = ident(name);
                        quote!(__::$ty::#name)
                    }
                    None => {
                        let bits = flag.bits().expr();
                        quote!(__::$ty::from_bits_retain(#bits))
                    }
                });
                let union = flags.reduce(|all, flag| quote!(#all.union(#flag)));
                union.unwrap_or_else(|| quote!(__::$ty::empty()))
            }
        }
    )*};
}

flags!(BindingFlags Stages Usage);

impl ToExpr for DescriptorKinds {
    fn expr(&self) -> TokenStream {
        let kinds = self.iter().map(|kind| kind.expr());
        quote!(__::DescriptorKinds::NONE #(.with(#kinds))*)
    }
}

impl ToExpr for VertexFormat {
    fn expr(&self) -> TokenStream {
        let name = ident(&self.to_string());
        quote!(__::VertexFormat::#name)
    }
}

impl ToExpr for ImageFormat {
    fn expr(&self) -> TokenStream {
        match self.name() {
            Some(name) => {
                let name = ident(&name.replace("Snorm", "_Snorm").to_uppercase());
                quote!(__::spirv::ImageFormat::#name)
            }
            None => {
                let number = self.0.expr();
                quote!(__::spirv::ImageFormat(#number))
            }
        }
    }
}
