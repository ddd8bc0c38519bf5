use std::marker::PhantomData;
use std::{any, fmt, mem};

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};

/// The `Bits` of a `T`, such as an enum, that not all bits are a value of.
///
/// A shader may write anything, so the bits are checked when the host reads them.
///
/// ```
/// use spirv_reflect::members::Checked;
///
/// let mut lit: Checked<bool, u8> = true.into();
/// assert_eq!(lit.get(), Ok(true));
/// lit = Checked::from_bits(7);
/// assert_eq!(lit.get().unwrap_err().to_string(), "7 is no value of `bool`");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Checked<T, Bits = u32>(Bits, PhantomData<fn() -> T>);

// SAFETY: it is transparent over `Bits`, which may be all zeros, and holds no `T`.
unsafe impl<T, Bits: Zeroable> Zeroable for Checked<T, Bits> {}
// SAFETY: it is transparent over `Bits`, which is `Pod`, and only `get` makes a `T` of them.
unsafe impl<T: Copy + 'static, Bits: Pod> Pod for Checked<T, Bits> {}

impl<T, Bits: Pod> Checked<T, Bits> {
    const FITS: () =
        assert!(size_of::<T>() == size_of::<Bits>(), "this Checked has bits of another size");

    /// The bits of `value`. Unlike `From`, this works in constants.
    pub const fn new(value: T) -> Self
    where
        T: NoUninit,
    {
        let () = Self::FITS;
        // SAFETY: the sizes are equal, all bytes of `value` are initialized, and `Bits` is `Pod`.
        Self::from_bits(unsafe { mem::transmute_copy(&value) })
    }

    /// Any bits, whether or not they are a `T`.
    pub const fn from_bits(bits: Bits) -> Self {
        Self(bits, PhantomData)
    }

    /// What the shader sees.
    pub const fn to_bits(self) -> Bits {
        self.0
    }

    /// The value.
    ///
    /// # Errors
    /// If no `T` has these bits.
    pub fn get(self) -> Result<T, InvalidBits<Bits>>
    where
        T: CheckedBitPattern,
    {
        let () = Self::FITS;
        bytemuck::checked::try_cast(self.0)
            .map_err(|_| InvalidBits { bits: self.0, type_name: any::type_name::<T>() })
    }
}

impl<T: NoUninit, Bits: Pod> From<T> for Checked<T, Bits> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T, Bits: Pod> Default for Checked<T, Bits> {
    fn default() -> Self {
        Self::from_bits(Bits::zeroed())
    }
}

impl<T: CheckedBitPattern + fmt::Debug, Bits: Pod + fmt::Debug> fmt::Debug for Checked<T, Bits> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.get() {
            Ok(value) => value.fmt(f),
            Err(_) => write!(f, "<invalid: {:?}>", self.0),
        }
    }
}

/// A [`Checked`] held bits that are no value of its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InvalidBits<Bits = u32> {
    /// What it held.
    pub bits: Bits,
    type_name: &'static str,
}

impl<Bits: fmt::Debug> fmt::Display for InvalidBits<Bits> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is no value of `{}`", self.bits, self.type_name)
    }
}

impl<Bits: fmt::Debug> std::error::Error for InvalidBits<Bits> {}
