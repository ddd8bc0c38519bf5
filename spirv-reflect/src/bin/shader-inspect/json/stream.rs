//! Writes JSON as it is made, so that memory does not grow with the output.

use std::fmt::Display;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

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

/// Escapes what is not printable ASCII, since JSON allows characters that steer a terminal.
///
/// `serde_json` writes whole characters, and those that need this only inside strings.
pub struct Ascii<W>(pub W);

impl<W: Write> Write for Ascii<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().all(|&byte| byte <= b'~') {
            return self.0.write(bytes);
        }
        for unit in String::from_utf8_lossy(bytes).encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte @ ..=b'~') => self.0.write_all(&[byte])?,
                _ => write!(self.0, "\\u{unit:04x}")?,
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
