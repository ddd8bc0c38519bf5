use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use crate::{BlockLayout, Strided};

/// The address of a `T` in device memory, as `vkGetBufferDeviceAddress` gives it.
///
/// If the shader moves the address, as in `sparks[i]` or `sparks + 1`, the generated `T` is as large
/// as that step. Slang states the step as an `ArrayStride`. glslang writes it as integer arithmetic,
/// as people do by hand, so it is read from the code:
///
/// | The code adds | Step |
/// | --- | --- |
/// | `sparks[i]` with an unsigned `i`, not optimised | The factor that glslang writes |
/// | `uint64_t(i) * n` | `n`, unless a smaller GLSL step divides it and fits the accesses |
/// | Multiples of a number that is less than two pointees | That number |
/// | Other known multiples, as in `sparks[4]` | The size, aligned, if the accesses allow only one |
/// | Any other distances | Unknown, so the macro asks for `steps(Spark = 32)` |
///
/// A struct that is reached only by a cast from an integer is generated if it has offsets. That of
/// `vk::RawBufferLoad<Spark>` has none with DXC 1.8.2405.
#[repr(transparent)]
pub struct DeviceAddress<T>(u64, PhantomData<fn() -> T>);

// SAFETY: it is transparent over a `u64`, and zero is a `u64`.
unsafe impl<T> Zeroable for DeviceAddress<T> {}
// SAFETY: it is transparent over a `u64`, which is `Pod`, and the host never follows the address.
unsafe impl<T: 'static> Pod for DeviceAddress<T> {}

impl<T> DeviceAddress<T> {
    /// The address of nothing.
    pub const NULL: Self = Self::new(0);

    /// Says that a `T` lies at `address`.
    pub const fn new(address: u64) -> Self {
        Self(address, PhantomData)
    }

    /// The address as a number.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The address of element `index` of a slice of `T` that starts here, as the shader's
    /// `sparks[index]`. For a runtime array, use [`BlockLayout::address_of`].
    pub const fn at(self, index: usize) -> Self {
        const { assert!(size_of::<T>() > 0, "this pointee has no size to step by") };
        self.after((index as u64).wrapping_mul(size_of::<T>() as u64))
    }

    /// Wraps around, as addresses do in a shader.
    const fn after<Part>(self, bytes: u64) -> DeviceAddress<Part> {
        DeviceAddress::new(self.0.wrapping_add(bytes))
    }

    /// For [`member_address!`](crate::member_address), whose closure only gives the member's type.
    #[doc(hidden)]
    pub const fn __member<M>(self, offset: usize, _: fn(&T) -> *const M) -> DeviceAddress<M> {
        self.after(offset as u64)
    }
}

impl<T, const N: usize> DeviceAddress<[T; N]> {
    /// The address of an element of this array. Panics if there is none at `index`.
    pub const fn element(self, index: usize) -> DeviceAddress<T> {
        assert!(index < N, "the index is past the end of the array");
        self.after((index * size_of::<T>()) as u64)
    }
}

impl<T, const N: usize, const STRIDE: usize, S> DeviceAddress<Strided<T, N, STRIDE, S>> {
    /// The address of an element of this array. Panics if there is none at `index`.
    pub const fn element(self, index: usize) -> DeviceAddress<T> {
        assert!(index < N, "the index is past the end of the array");
        self.after((index * STRIDE) as u64)
    }
}

impl<H: Pod, E: Pod> BlockLayout<H, E> {
    /// The address of element `index` of the runtime array, in the block that lies at `block`.
    pub const fn address_of(&self, block: DeviceAddress<H>, index: usize) -> DeviceAddress<E> {
        block.after(self.offset_of(index))
    }
}

/// The [`DeviceAddress`] of a member, from that of its struct.
///
/// ```
/// use spirv_reflect::{DeviceAddress, member_address};
///
/// #[repr(C)]
/// struct Spark { place: [f32; 4], heat: [f32; 4] }
///
/// let sparks = DeviceAddress::<Spark>::new(0x1000);
/// let heat: DeviceAddress<[f32; 4]> = member_address!(sparks.at(2), Spark, heat);
/// assert_eq!(heat.element(1).get(), 0x1000 + 2 * 32 + 16 + 4);
/// ```
#[macro_export]
macro_rules! member_address {
    ($address:expr, $ty:ty, $($member:ident).+ $(,)?) => {
        $crate::DeviceAddress::<$ty>::__member(
            $address,
            ::core::mem::offset_of!($ty, $($member).+),
            |owner| &raw const owner.$($member).+,
        )
    };
}

impl<T> From<DeviceAddress<T>> for u64 {
    fn from(address: DeviceAddress<T>) -> Self {
        address.0
    }
}

impl<T> Clone for DeviceAddress<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for DeviceAddress<T> {}

impl<T> Default for DeviceAddress<T> {
    fn default() -> Self {
        Self::NULL
    }
}

impl<T> PartialEq for DeviceAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for DeviceAddress<T> {}

impl<T> PartialOrd for DeviceAddress<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for DeviceAddress<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> Hash for DeviceAddress<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for DeviceAddress<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DeviceAddress({:#x})", self.0)
    }
}
