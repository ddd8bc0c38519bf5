//! The values of scalars, and their conversion to and from bits.

use std::fmt;

use crate::vocabulary::{Scalar, ScalarClass};

/// The value of a scalar constant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Value {
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Float(f64),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Signed(value) => value.fmt(f),
            Self::Unsigned(value) => value.fmt(f),
            Self::Float(value) => write!(f, "{value:?}"),
        }
    }
}

/// A float that is narrower than `f32`.
#[derive(Clone, Copy)]
struct Narrow {
    exponent_bits: u32,
    fraction_bits: u32,
    /// Without infinities, the highest exponent holds numbers and a single NaN.
    has_infinity: bool,
}

impl Scalar {
    /// The value that these bits stand for. Bits above the scalar's width are ignored.
    pub fn decode(self, bits: u64) -> Value {
        let bits = bits & self.mask();
        match self.class() {
            ScalarClass::Bool => Value::Bool(bits != 0),
            ScalarClass::Signed => Value::Signed(self.sign_extend(bits)),
            ScalarClass::Unsigned => Value::Unsigned(bits),
            ScalarClass::Float => Value::Float(self.float(bits)),
        }
    }

    /// The bits of a value, if it is of this class and in range. Signed and unsigned values suit
    /// any integer that can hold them, and a float is rounded to the nearest.
    pub fn encode(self, value: Value) -> Option<u64> {
        let integer = match (self.class(), value) {
            (ScalarClass::Bool, Value::Bool(value)) => return Some(value.into()),
            (ScalarClass::Float, Value::Float(value)) => {
                let bits = self.round(value);
                let rounded = self.float(bits);
                let kept = rounded.is_finite() || rounded == value || value.is_nan();
                return kept.then_some(bits);
            }
            (_, Value::Signed(value)) => i128::from(value),
            (_, Value::Unsigned(value)) => i128::from(value),
            _ => return None,
        };
        let bits = integer as u64 & self.mask();
        match self.decode(bits) {
            Value::Signed(kept) if integer == kept.into() => Some(bits),
            Value::Unsigned(kept) if integer == kept.into() => Some(bits),
            _ => None,
        }
    }

    /// The size in a block, which `Bool` does not have.
    pub(crate) fn memory_size(self) -> Option<u64> {
        if matches!(self, Self::Bool) { None } else { Some(self.size() as u64) }
    }

    pub(crate) fn mask(self) -> u64 {
        u64::MAX >> (64 - self.size() * 8)
    }

    pub(crate) fn sign_extend(self, bits: u64) -> i64 {
        let unused = 64 - self.size() * 8;
        (bits << unused) as i64 >> unused
    }

    /// The value of a float of this type.
    pub(crate) fn float(self, bits: u64) -> f64 {
        match self.narrow() {
            Some(narrow) => narrow.float(bits as u32),
            None if self == Self::F32 => f32::from_bits(bits as u32).into(),
            None => f64::from_bits(bits),
        }
    }

    /// The nearest float of this type, ties to even.
    pub(crate) fn round(self, value: f64) -> u64 {
        match self.narrow() {
            Some(narrow) => narrow.round(value).into(),
            None if self == Self::F32 => (value as f32).to_bits().into(),
            None => value.to_bits(),
        }
    }

    fn narrow(self) -> Option<Narrow> {
        let (exponent_bits, fraction_bits) = match self {
            Self::F16 => (5, 10),
            Self::BF16 => (8, 7),
            Self::F8E4M3 => (4, 3),
            Self::F8E5M2 => (5, 2),
            _ => return None,
        };
        Some(Narrow { exponent_bits, fraction_bits, has_infinity: self != Self::F8E4M3 })
    }
}

impl Narrow {
    fn sign_bit(self) -> u32 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    /// The bits of the first magnitude that is no finite number.
    fn overflow(self) -> u32 {
        self.sign_bit() - if self.has_infinity { 1 << self.fraction_bits } else { 1 }
    }

    fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    /// The distance between neighbours with this biased exponent.
    fn step(self, exponent: i32) -> f64 {
        let power = exponent - self.bias() - self.fraction_bits as i32;
        f64::from_bits(((power + 1023) as u64) << 52)
    }

    fn float(self, bits: u32) -> f64 {
        let magnitude = bits & (self.sign_bit() - 1);
        let exponent = (magnitude >> self.fraction_bits).max(1);
        let steps = magnitude - ((exponent - 1) << self.fraction_bits);
        let value = match magnitude.checked_sub(self.overflow()) {
            None => f64::from(steps) * self.step(exponent as i32),
            Some(0) if self.has_infinity => f64::INFINITY,
            Some(_) => f64::NAN,
        };
        if bits & self.sign_bit() == 0 { value } else { -value }
    }

    fn round(self, value: f64) -> u32 {
        let sign = if value.is_sign_negative() { self.sign_bit() } else { 0 };
        if value.is_nan() {
            return sign | (self.sign_bit() - 1);
        }
        let exponent = ((value.abs().to_bits() >> 52) as i32 - 1023 + self.bias()).max(1);
        if exponent >= 1 << self.exponent_bits {
            return sign | self.overflow();
        }
        let steps = (value.abs() / self.step(exponent)).round_ties_even() as u32;
        sign | (((exponent as u32 - 1) << self.fraction_bits) + steps).min(self.overflow())
    }
}
