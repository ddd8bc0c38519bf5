use std::fmt;

use bytemuck::{Pod, Zeroable};

macro_rules! floats {
    ($($(#[$doc:meta])* $name:ident($bits:ty);)*) => {$(
        $(#[$doc])*
        ///
        /// It holds and compares bits. With the `half` feature, the 16-bit floats convert to and
        /// from `f32` and the types of that crate.
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(pub $bits);

        // SAFETY: it is transparent over an integer, and zero is an integer.
        unsafe impl Zeroable for $name {}
        // SAFETY: it is transparent over an integer, which is `Pod`, and adds no invariant.
        unsafe impl Pod for $name {}

        impl $name {
            /// The float with these bits.
            pub const fn from_bits(bits: $bits) -> Self {
                Self(bits)
            }

            /// Its bits.
            pub const fn to_bits(self) -> $bits {
                self.0
            }
        }

        impl fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({:#x})", stringify!($name), self.0)
            }
        }
    )*};
}

floats! {
    /// An IEEE 754 half-precision float.
    F16(u16);
    /// A bfloat16: the upper half of an `f32`.
    BF16(u16);
    /// An 8-bit float with four exponent bits.
    F8E4M3(u8);
    /// An 8-bit float with five exponent bits.
    F8E5M2(u8);
}

#[cfg(feature = "half")]
macro_rules! conversions {
    ($($name:ident = $half:ty),*) => {$(
        impl From<$half> for $name {
            #[inline]
            fn from(value: $half) -> Self {
                Self(value.to_bits())
            }
        }

        impl From<$name> for $half {
            #[inline]
            fn from(value: $name) -> Self {
                Self::from_bits(value.0)
            }
        }

        /// Rounds to the nearest.
        impl From<f32> for $name {
            #[inline]
            fn from(value: f32) -> Self {
                <$half>::from_f32(value).into()
            }
        }

        impl From<$name> for f32 {
            #[inline]
            fn from(value: $name) -> Self {
                <$half>::from(value).to_f32()
            }
        }
    )*};
}

#[cfg(feature = "half")]
conversions!(F16 = half::f16, BF16 = half::bf16);
