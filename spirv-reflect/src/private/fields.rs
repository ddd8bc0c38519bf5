//! What a generated field needs in order to take a type that the user names.

use std::fmt::Debug;
use std::marker::PhantomData;

use bytemuck::{CheckedBitPattern, NoUninit};

use crate::members::Checked;

/// `half`'s types, which `types(...)` accepts beside ours. Without the feature, ours again.
#[cfg(not(feature = "half"))]
pub use crate::{BF16 as HalfBF16, F16 as HalfF16};
#[cfg(feature = "half")]
pub use half::{bf16 as HalfBF16, f16 as HalfF16};

/// Tells what a type is, as `PodProbe` does, where [`Neither`] is in scope.
#[derive(Debug)]
pub struct FieldProbe<T>(PhantomData<T>);

impl<T: CheckedBitPattern + NoUninit> FieldProbe<T> {
    pub const CAN_BE_CHECKED: bool = true;
}

impl<T: sealed::Numbers> FieldProbe<T> {
    pub const IS_NUMBERS: bool = true;
}

pub trait Neither {
    const CAN_BE_CHECKED: bool = false;
    const IS_NUMBERS: bool = false;
}

impl<T> Neither for FieldProbe<T> {}

mod sealed {
    /// A type that meets all conditions of `Pod`, though its crate does not say so.
    pub trait Numbers {}

    impl<T: Numbers, const N: usize> Numbers for [T; N] {}

    /// Vulkan defines each as a C struct of 32-bit numbers.
    #[cfg(feature = "ash")]
    macro_rules! vulkan {
        ($($name:ident),*) => {$(impl Numbers for ash::vk::$name {})*};
    }

    #[cfg(feature = "ash")]
    vulkan!(
        AabbPositionsKHR,
        DispatchIndirectCommand,
        DrawIndexedIndirectCommand,
        DrawIndirectCommand,
        DrawMeshTasksIndirectCommandEXT,
        Extent2D,
        Extent3D,
        Offset2D,
        Offset3D,
        TraceRaysIndirectCommandKHR,
        TransformMatrixKHR
    );
}

/// The type of a scalar member that is given the type `T`: that, or a `Checked` if it is not `Pod`.
pub type Field<T, Bits, const IS_POD: bool> = <Wrapping<IS_POD> as Wrap<T, Bits>>::Type;

#[derive(Debug)]
pub struct Wrapping<const IS_POD: bool>;

pub trait Wrap<T, Bits> {
    type Type;
}

impl<T, Bits> Wrap<T, Bits> for Wrapping<true> {
    type Type = T;
}

impl<T, Bits> Wrap<T, Bits> for Wrapping<false> {
    type Type = Checked<T, Bits>;
}

/// A field, and its bytes as the shader declares them. `shown` gives the first that is `Debug`,
/// where [`ShownAsDeclared`] is in scope.
#[derive(Debug)]
pub struct Views<'a, Own, Declared>(pub &'a Own, pub &'a Declared);

impl<'a, Own: Debug, Declared> Views<'a, Own, Declared> {
    pub fn shown(self) -> &'a Own {
        self.0
    }
}

pub trait ShownAsDeclared<'a, Declared> {
    fn shown(self) -> &'a Declared;
}

impl<'a, Own, Declared> ShownAsDeclared<'a, Declared> for Views<'a, Own, Declared> {
    fn shown(self) -> &'a Declared {
        self.1
    }
}
