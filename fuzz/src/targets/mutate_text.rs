//! Changes that go by words, so that a text often still parses.

use fastrand::Rng;

const AWKWARD_WORDS: [&str; 32] = [
    "",
    " ",
    "\n",
    "\r",
    "\r\n",
    "\\\n",
    "\u{2028}",
    "\x1b[2J",
    "\0",
    "é",
    "/*",
    "*/",
    "//",
    "\"",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    ";",
    ",",
    "#",
    "-",
    "0",
    "1",
    "010",
    "0.5",
    "1e39",
    "65536",
    "4294967295",
    "18446744073709551615",
];

/// `None` for a module, even one whose bytes happen to be UTF-8.
pub fn as_text(input: &[u8]) -> Option<&str> {
    str::from_utf8(input).ok().filter(|text| !text.starts_with(['\x03', '\x07']))
}

pub fn mutate_text(text: &str, random: &mut Rng) -> String {
    let mut parts =
        if random.u8(..4) == 0 { text.split_inclusive('\n').collect() } else { words(text) };
    parts.push("");
    let [at, other] = [(); 2].map(|()| random.usize(..parts.len()));
    let awkward = AWKWARD_WORDS[random.usize(..AWKWARD_WORDS.len())];
    match random.u8(..8) {
        0 => parts[at] = "",
        1 => parts[at] = awkward,
        2 => parts.insert(at, awkward),
        3 => parts.swap(at, other),
        4 => {
            let copy = parts[other..parts.len().min(other + random.usize(1..6))].to_vec();
            parts.splice(at..at, copy);
        }
        // A name for a name, or a number for a number.
        _ => {
            let kind =
                |part: &str| part.chars().next().map(|c| (c.is_alphabetic(), c.is_numeric()));
            let alike = parts[other..].iter().find(|part| kind(part) == kind(parts[at]));
            parts[at] = alike.copied().unwrap_or(awkward);
        }
    }
    parts.concat()
}

/// Runs of letters and digits, and each other character alone.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
        let (word, rest) = text.split_at(end.max(first.len_utf8()));
        words.push(word);
        text = rest;
    }
    words
}
