use std::fmt;
use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

/// The address of a `T` in device memory, as `vkGetBufferDeviceAddress` gives it.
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

impl<T> fmt::Debug for DeviceAddress<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DeviceAddress({:#x})", self.0)
    }
}
