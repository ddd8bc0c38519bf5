//! The message for a variable that does not fit `layout = CONST`, put together in a constant.

use crate::link::Misfit;

const CAPACITY: usize = 512;

#[derive(Clone, Copy, Debug)]
pub struct MisfitMessage {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl MisfitMessage {
    /// `None` if it fits. What is past the capacity is left out.
    pub const fn new(variable: &str, misfit: Option<Misfit>) -> Option<Self> {
        let Some(misfit) = misfit else { return None };
        let empty = Self { bytes: [0; CAPACITY], len: 0 };
        Some(empty.and(variable).and(" does not fit `layout`: ").and(misfit.reason()))
    }

    const fn and(mut self, text: &str) -> Self {
        let mut bytes = text.as_bytes();
        while let ([byte, rest @ ..], true) = (bytes, self.len < CAPACITY) {
            self.bytes[self.len] = *byte;
            self.len += 1;
            bytes = rest;
        }
        self
    }

    pub const fn text(&self) -> &str {
        let mut len = self.len;
        loop {
            match std::str::from_utf8(self.bytes.split_at(len).0) {
                Ok(text) => return text,
                Err(cut) => len = cut.valid_up_to(),
            }
        }
    }
}
