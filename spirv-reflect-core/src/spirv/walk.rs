//! The quickest way through instructions.

use super::Instruction;

/// The instructions in a range of words, up to the first broken one.
///
/// It takes every case of an `OpSwitch` for one word, so code that decodes those needs
/// [`Instructions`](super::Instructions).
#[derive(Clone, Debug)]
pub(crate) struct Walk<'w> {
    pub rest: &'w [u32],
    /// The index in the module of the first word of `rest`.
    pub at: u32,
}

impl<'w> Walk<'w> {
    pub fn new(words: &'w [u32], start: u32, end: u32) -> Self {
        Self { rest: words.get(start as usize..end as usize).unwrap_or_default(), at: start }
    }
}

impl<'w> Iterator for Walk<'w> {
    type Item = Instruction<'w>;

    #[inline(always)]
    fn next(&mut self) -> Option<Instruction<'w>> {
        let [first, ..] = *self.rest else { return None };
        let len = (first >> 16) as usize;
        if len == 0 || len > self.rest.len() {
            return None;
        }
        let (words, rest) = self.rest.split_at(len);
        let at = self.at;
        (self.rest, self.at) = (rest, at + len as u32);
        Some(Instruction { words, at, wide_cases: false })
    }
}
