//! Generated tables that are kept as text, which costs no time to compile.

use std::cmp::Ordering;

/// A version of Vulkan or SPIR-V, as major and minor.
pub(crate) type Version = (u32, u32);

/// Sorted lines, each a key and its fields with spaces between them.
pub(crate) struct Table(pub &'static str);

impl Table {
    /// The fields of the line with this key. Empty if there is none.
    pub fn fields(&self, key: &str) -> Vec<&'static str> {
        self.line(key)
            .map_or(Vec::new(), |line| line[key.len()..].split_ascii_whitespace().collect())
    }

    /// The whole line with this key.
    pub fn line(&self, key: &str) -> Option<&'static str> {
        let bytes = self.0.as_bytes();
        let (mut low, mut high) = (0, bytes.len());
        while low < high {
            let mut start = (low + high) / 2;
            while start > low && bytes[start - 1] != b'\n' {
                start -= 1;
            }
            let mut end = start;
            while bytes[end] > b' ' {
                end += 1;
            }
            let found = &bytes[start..end];
            while bytes[end] != b'\n' {
                end += 1;
            }
            match found.cmp(key.as_bytes()) {
                Ordering::Less => low = end + 1,
                Ordering::Greater => high = start,
                Ordering::Equal => return Some(&self.0[start..end]),
            }
        }
        None
    }
}

/// Reads a field like `1.2`.
pub(crate) fn version(field: &str) -> Option<Version> {
    match *field.as_bytes() {
        [major, b'.', minor] => Some((u32::from(major - b'0'), u32::from(minor - b'0'))),
        _ => None,
    }
}
