//! Hands bytes to the reader for their format.

#[cfg(feature = "dxil")]
mod dxil;
mod file;
mod sniff;
pub(crate) mod spirv;

pub use file::{FileError, FileErrorKind, read_file};

use crate::model::{Error, ErrorKind, Module};

impl Module {
    /// Reads SPIR-V in either byte order or, with the `dxil` feature, DXIL. The bytes need no
    /// alignment.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::read(bytes).map_err(|error| sniff::explain(bytes, error))
    }

    fn read(bytes: &[u8]) -> Result<Self, Error> {
        #[cfg(feature = "dxil")]
        if bytes.starts_with(b"DXBC") || dxil::is_bare_reflection(bytes) {
            return dxil::read(bytes);
        }
        if bytes.starts_with(b"DXBC") {
            return Err(Error::new(ErrorKind::NeedsDxilFeature, 0));
        }
        spirv::words_from_bytes(bytes).and_then(spirv::read)
    }

    /// Reads a module that is held as words, in either byte order.
    pub fn from_words(words: &[u32]) -> Result<Self, Error> {
        Self::from_bytes(bytemuck::cast_slice(words))
    }
}
