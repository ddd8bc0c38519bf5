//! Changes that keep a module readable often enough to reach the code behind the reader.

use std::ops::Range;

use fastrand::Rng;
use spirv_reflect_core::spirv::{HEADER_WORDS, MAGIC};

use super::mutate_text::{as_text, mutate_text};

const AWKWARD_NUMBERS: [u32; 10] =
    [0, 1, 3, 16, 255, 0xffff, 0x1_0000, 0x7fff_ffff, 0xffff_fff0, u32::MAX];

const AWKWARD_TEXT: [&[u8; 4]; 10] = [
    b"*/\"\0",
    b"\n```",
    b"\x1b[2J",
    b"Self",
    b"_pad",
    b"r#1\0",
    b"\xe2\x80\xae_",
    b"{}\\\r",
    b"\xc3\x9f\xc7\x85",
    b"fn\0\0",
];

/// Declarations, names and decorations, of which a seed may have none.
const OPCODES: [Range<u32>; 4] = [5..7, 15..34, 39..63, 71..76];

/// `input` with one change. It may be several SPIR-V modules in a row, text, or anything else.
pub fn mutate(input: &[u8], random: &mut Rng) -> Vec<u8> {
    if let Some(text) = as_text(input) {
        return mutate_text(text, random).into_bytes();
    }
    let mut words: Vec<u32> =
        input.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let instructions = instructions(&words);
    if instructions.is_empty() {
        let mut bytes = input.to_vec();
        if let Some(byte) = bytes.get_mut(random.usize(..=input.len())) {
            *byte = if random.bool() { *byte ^ 1 << random.u8(..8) } else { random.u8(..) };
        }
        return bytes;
    }
    let [this, other] = [(); 2].map(|()| instructions[random.usize(..instructions.len())].clone());
    let at = random.usize((this.start + 1).min(this.end - 1)..this.end);
    match random.u8(..14) {
        0 | 1 => words[at] = random.u32(..=words[3].min(1 << 12)),
        2 => words[at] = words[at].wrapping_add_signed(random.i32(-4..=4)),
        3 => words[at] = words[random.usize(other)],
        4 => words[at] ^= 1 << random.u32(..32),
        5 => words[at] = AWKWARD_NUMBERS[random.usize(..AWKWARD_NUMBERS.len())],
        6 => words[at] = u32::from_le_bytes(*AWKWARD_TEXT[random.usize(..AWKWARD_TEXT.len())]),
        7 => words[at] = random.u32(..48),
        8 => _ = words.drain(this),
        9 => {
            let copy = words[other].to_vec();
            words.splice(this.end..this.end, copy);
        }
        10 => {
            let opcodes = OPCODES[random.usize(..OPCODES.len())].clone();
            words[this.start] = words[this.start] & !0xffff | random.u32(opcodes);
        }
        11 if this.len() > 1 => {
            words[this.start] = words[this.start].wrapping_sub(1 << 16);
            words.remove(at);
        }
        12 => {
            words[this.start] = words[this.start].wrapping_add(1 << 16);
            words.insert(this.end, words[at]);
        }
        // The header's reserved word, from which a target takes its settings.
        _ => words[HEADER_WORDS - 1] = random.u32(..),
    }
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn instructions(words: &[u32]) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let (Some(&MAGIC), Some(&first)) = (words.first(), words.get(at)) {
        let len = if first == MAGIC { HEADER_WORDS } else { first as usize >> 16 };
        if len == 0 || at + len > words.len() {
            break;
        }
        found.push(at..at + len);
        at += len;
    }
    found
}
