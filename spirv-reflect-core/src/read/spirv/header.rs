//! Checks the header, and brings the words into the host's byte order.

use crate::model::error::within;
use crate::model::{Error, ErrorKind};
use crate::spirv::{HEADER_WORDS, MAGIC};
use crate::vocabulary::limits;

pub(crate) fn words_from_bytes(bytes: &[u8]) -> Result<Vec<u32>, Error> {
    let swapped = check_start(bytes)?;
    if !bytes.len().is_multiple_of(4) {
        return Err(Error::new(ErrorKind::PartialWord, bytes.len() & !3));
    }
    let mut words = match bytemuck::try_cast_slice(bytes) {
        Ok(aligned) => aligned.to_vec(),
        Err(_) => bytemuck::pod_collect_to_vec::<u8, u32>(bytes),
    };
    if swapped {
        for word in &mut words {
            *word = word.swap_bytes();
        }
    }
    within("the id bound", words[3].into(), limits::ID_BOUND.into(), 12)?;
    Ok(words)
}

/// Whether the byte order is the other one.
fn check_start(bytes: &[u8]) -> Result<bool, Error> {
    let swapped = match bytes.first_chunk().map(|&first| u32::from_ne_bytes(first)) {
        Some(MAGIC) => false,
        Some(magic) if magic.swap_bytes() == MAGIC => true,
        _ => return Err(Error::new(ErrorKind::NotAShader, 0)),
    };
    within("the size in bytes", bytes.len() as u64, limits::MODULE_BYTES as u64, 0)?;
    if bytes.len() < HEADER_WORDS * 4 {
        return Err(Error::new(ErrorKind::CutShort { missing: "its header" }, bytes.len()));
    }
    Ok(swapped)
}
