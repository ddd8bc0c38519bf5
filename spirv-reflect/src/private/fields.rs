//! `Debug` and `PartialEq` for generated structs, driven by one string for each module.
//!
//! A string is one token, where derives cost every `cargo check` dozens for each field. Working on
//! bytes also serves packed structs, huge arrays, and user types that are only `Pod`.
//!
//! The string has a line for each struct: its name, then `field@offset:type` for each member. A
//! type is any number of `length/stride*`, then a scalar, `&` for an address, or `#line`.

use std::fmt::{self, Debug, Formatter};
use std::sync::OnceLock;

use bytemuck::pod_read_unaligned;

use crate::{BF16, DeviceAddress, F8E4M3, F8E5M2, F16};

#[derive(Debug)]
pub struct Fields {
    text: &'static str,
    structs: OnceLock<Vec<Struct>>,
}

#[derive(Debug)]
struct Struct {
    name: &'static str,
    fields: Vec<(&'static str, usize, Type)>,
}

#[derive(Debug)]
enum Type {
    Scalar(fn(&[u8], &[u8]) -> bool, fn(&[u8], &mut Formatter<'_>) -> fmt::Result),
    Array { len: usize, stride: usize, element: Box<Type> },
    Struct(usize),
}

impl Fields {
    /// Fails the build unless Rust's sizes and offsets are the shader's.
    pub const fn checked<const N: usize>(
        found: [usize; N],
        wanted: [usize; N],
        text: &'static str,
    ) -> Self {
        let mut index = 0;
        while index < N {
            assert!(
                found[index] == wanted[index],
                "a generated struct does not have the shader's layout"
            );
            index += 1;
        }
        Self { text, structs: OnceLock::new() }
    }

    #[inline]
    pub fn equal<T: bytemuck::Pod>(&self, line: usize, a: &T, b: &T) -> bool {
        Type::Struct(line).equal(self.structs(), bytemuck::bytes_of(a), bytemuck::bytes_of(b))
    }

    #[inline]
    pub fn debug<T: bytemuck::Pod>(
        &self,
        line: usize,
        value: &T,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        Shown(self.structs(), &Type::Struct(line), bytemuck::bytes_of(value)).fmt(f)
    }

    #[inline]
    fn structs(&self) -> &[Struct] {
        let parse = || self.text.lines().map(Struct::parse).collect::<Option<_>>();
        self.structs.get_or_init(|| parse().expect("the macro writes a well-formed table"))
    }
}

impl Struct {
    #[inline]
    fn parse(line: &'static str) -> Option<Self> {
        let mut words = line.split(' ');
        let mut parsed = Self { name: words.next()?, fields: Vec::new() };
        for field in words {
            let (name, rest) = field.split_once('@')?;
            let (offset, ty) = rest.split_once(':')?;
            parsed.fields.push((name, offset.parse().ok()?, Type::parse(ty)?));
        }
        Some(parsed)
    }
}

impl Type {
    #[inline]
    fn parse(text: &str) -> Option<Self> {
        if let Some((array, element)) = text.split_once('*') {
            let (len, stride) = array.split_once('/')?;
            let element = Box::new(Self::parse(element)?);
            return Some(Self::Array {
                len: len.parse().ok()?,
                stride: stride.parse().ok()?,
                element,
            });
        }
        macro_rules! scalars {
            ($($ty:ident)*) => {
                match text {
                    $(stringify!($ty) => Self::scalar::<$ty>(),)*
                    "&" => Self::scalar::<DeviceAddress<()>>(),
                    _ => Self::Struct(text.strip_prefix('#')?.parse().ok()?),
                }
            };
        }
        Some(scalars!(i8 u8 i16 u16 i32 u32 i64 u64 f32 f64 F16 BF16 F8E4M3 F8E5M2))
    }

    fn scalar<T: bytemuck::Pod + PartialEq + Debug>() -> Self {
        fn read<T: bytemuck::Pod>(bytes: &[u8]) -> T {
            pod_read_unaligned(&bytes[..size_of::<T>()])
        }
        Self::Scalar(|a, b| read::<T>(a) == read::<T>(b), |bytes, f| read::<T>(bytes).fmt(f))
    }

    #[inline]
    fn equal(&self, structs: &[Struct], a: &[u8], b: &[u8]) -> bool {
        let at = |ty: &Self, offset: usize| ty.equal(structs, &a[offset..], &b[offset..]);
        match self {
            Self::Scalar(equal, _) => equal(a, b),
            Self::Array { len, stride, element } => {
                (0..*len).all(|index| at(element, index * stride))
            }
            Self::Struct(line) => {
                structs[*line].fields.iter().all(|(_, offset, ty)| at(ty, *offset))
            }
        }
    }
}

struct Shown<'a>(&'a [Struct], &'a Type, &'a [u8]);

impl Debug for Shown<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(structs, ty, bytes) = *self;
        match ty {
            Type::Scalar(_, debug) => debug(bytes, f),
            Type::Array { len, stride, element } => {
                let elements =
                    (0..*len).map(|index| Self(structs, element, &bytes[index * stride..]));
                f.debug_list().entries(elements).finish()
            }
            Type::Struct(line) => {
                let mut shown = f.debug_struct(structs[*line].name);
                for (name, offset, ty) in &structs[*line].fields {
                    shown.field(name, &Self(structs, ty, &bytes[*offset..]));
                }
                shown.finish()
            }
        }
    }
}
