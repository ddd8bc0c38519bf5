//! Members are stored as the plain values that they stand for, whatever their layout.

use std::fmt::Debug;
use std::iter;

use bytemuck::{CheckedBitPattern, NoUninit, Pod};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{BF16, Checked, DeviceAddress, F8E4M3, F8E5M2, F16, RowMajor, Strided};
use crate::private::stored::{Each, Load, Own, Save};
use crate::{Scalar, Value};

impl<T: Pod + Serialize, const N: usize, const STRIDE: usize, S: Pod> Serialize
    for Strided<T, N, STRIDE, S>
{
    fn serialize<To: Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
        Each::<Own>::save(self, to)
    }
}

impl<'de, T: Pod + Deserialize<'de>, const N: usize, const STRIDE: usize, S: Pod> Deserialize<'de>
    for Strided<T, N, STRIDE, S>
{
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Each::<Own>::load(from)
    }
}

impl<M: Serialize> Serialize for RowMajor<M> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(to)
    }
}

impl<'de, M: Deserialize<'de>> Deserialize<'de> for RowMajor<M> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        M::deserialize(from).map(Self)
    }
}

impl<T> Serialize for DeviceAddress<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u64(self.get())
    }
}

impl<'de, T> Deserialize<'de> for DeviceAddress<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        u64::deserialize(from).map(Self::new)
    }
}

impl<T: CheckedBitPattern + Serialize, Bits: Pod + Debug> Serialize for Checked<T, Bits> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.get().map_err(ser::Error::custom)?.serialize(to)
    }
}

impl<'de, T: NoUninit + Deserialize<'de>, Bits: Pod> Deserialize<'de> for Checked<T, Bits> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        T::deserialize(from).map(Self::new)
    }
}

macro_rules! floats {
    ($($name:ident($bits:ty)),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_f32(shortest(Scalar::$name, self.0.into()))
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let number = f32::deserialize(from)?;
                let bits = nearest(Scalar::$name, number).ok_or_else(|| {
                    let expected = concat!("a number in the range of `", stringify!($name), "`");
                    de::Error::invalid_value(de::Unexpected::Float(number.into()), &expected)
                })?;
                Ok(Self(bits as $bits))
            }
        }
    )*};
}

floats!(F16(u16), BF16(u16), F8E4M3(u8), F8E5M2(u8));

fn nearest(scalar: Scalar, number: f32) -> Option<u64> {
    scalar.encode(Value::Float(number.into()))
}

/// The number with the fewest digits that loads as `bits`, so that `0.1` is saved as it was written.
/// A whole number is saved as it is: 2048, and not 2050.
fn shortest(scalar: Scalar, bits: u64) -> f32 {
    let Value::Float(exact) = scalar.decode(bits) else { unreachable!("{scalar} is a float") };
    if exact.fract() == 0.0 {
        return exact as f32;
    }
    let one_digit = 10_f64.powf(-exact.abs().log10().floor());
    iter::successors(Some(one_digit), |scale| Some(scale * 10.0))
        .take(f32::DIGITS as usize)
        .map(|scale| ((exact * scale).round_ties_even() / scale) as f32)
        .find(|&number| nearest(scalar, number) == Some(bits))
        .unwrap_or(exact as f32)
}
