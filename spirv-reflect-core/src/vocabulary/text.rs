//! Text from a shader or a path: showing it without letting it act, and comparing names.

use std::fmt::{self, Write};

/// Displays text with control and invisible characters escaped, so that it stays on one line and
/// cannot steer a terminal.
#[derive(Clone, Copy, Debug)]
pub struct Inert<'a>(pub &'a str);

impl fmt::Display for Inert<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            ' '..='~' => f.write_char(c),
            _ => c.escape_debug().fmt(f),
        })
    }
}

/// What counts of a name where `maxLights` and `MAX_LIGHTS` are the same.
pub(crate) fn loose_letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
}
