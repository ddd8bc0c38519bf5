//! Writes JSON as it is made, so that memory does not grow with the output.

use std::fmt::Display;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

/// An object with these keys, in this order.
macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {{
        #[derive(serde::Serialize)]
        struct Object<$($key),*> { $($key: $key),* }
        Object { $($key: $value),* }
    }};
}
pub(super) use object;

/// An array of an iterator's items.
pub struct List<Items>(pub Items);

impl<Items: Iterator<Item: Serialize> + Clone> Serialize for List<Items> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// A string of what a value displays.
#[derive(Clone, Copy)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A float, or its name if JSON has no number for it.
pub fn float(value: f64) -> serde_json::Value {
    if value.is_finite() { value.into() } else { value.to_string().into() }
}

/// Escapes all that is not printable ASCII, since JSON allows characters that steer a terminal.
pub struct Ascii;

impl Formatter for Ascii {
    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte <= b'~') {
            return out.write_all(text.as_bytes());
        }
        text.encode_utf16().try_for_each(|unit| match u8::try_from(unit) {
            Ok(byte @ ..=b'~') => out.write_all(&[byte]),
            _ => write!(out, "\\u{unit:04x}"),
        })
    }
}
