//! Keeps the last result of each recipe on disk.
//!
//! An entry is written under another name and then renamed, and ends in a checksum. So a reader
//! finds a whole entry or none, whatever other builds do and however they end.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::constants::TYPES;
use super::process::unique_name;
use super::recipe::{Compiled, NamedConstant, Recipe};

/// The hash of everything that decides a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key(pub u64);

/// The file for one recipe. A new result replaces the old, so the cache does not grow with edits.
pub(super) struct Entry(PathBuf);

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Entry {
    pub fn new(folder: &Path, recipe: &Recipe) -> Self {
        Self(folder.join(format!("{:016x}", hash(recipe))))
    }

    pub fn load(&self, key: Key) -> Option<Compiled> {
        let bytes = fs::read(&self.0).ok()?;
        let (body, checksum) = bytes.split_last_chunk()?;
        // The key is part of the checksum, so a stale entry fails as a damaged one does.
        (u64::from_le_bytes(*checksum) == hash((key, body))).then(|| decode(body))?
    }

    /// A cache that cannot be written only costs time.
    pub fn store(&self, key: Key, compiled: &Compiled) -> Option<()> {
        let mut bytes = encode(compiled)?;
        bytes.extend(hash((key, &bytes[..])).to_le_bytes());
        let unfinished = self.0.with_file_name(unique_name());
        fs::create_dir_all(self.0.parent()?).ok()?;
        let stored = fs::write(&unfinished, bytes).and_then(|()| fs::rename(&unfinished, &self.0));
        stored.or_else(|_| fs::remove_file(&unfinished)).ok()
    }
}

/// Four parts, each after its length: the code, the optimised code, the paths and the constants.
pub(super) fn encode(compiled: &Compiled) -> Option<Vec<u8>> {
    let files: Vec<&str> =
        compiled.files.iter().map(|path| path.to_str()).collect::<Option<_>>()?;
    let mut constants = String::new();
    for NamedConstant { name, scalar, bits } in &compiled.constants {
        let ty = TYPES.iter().find(|known| known.1 == *scalar)?.0;
        constants += &format!("{ty} {bits} {name}\n");
    }
    let (optimized, files) = (compiled.optimized.as_deref().unwrap_or_default(), files.join("\0"));
    let mut bytes = Vec::new();
    for part in [&compiled.code, optimized, files.as_bytes(), constants.as_bytes()] {
        bytes.extend(part.len().to_le_bytes());
        bytes.extend_from_slice(part);
    }
    Some(bytes)
}

pub(super) fn decode(mut bytes: &[u8]) -> Option<Compiled> {
    let mut part = || {
        let (len, rest) = bytes.split_first_chunk()?;
        let (part, rest) = rest.split_at_checked(usize::from_le_bytes(*len))?;
        bytes = rest;
        Some(part)
    };
    let (code, optimized, files, constants) = (part()?, part()?, part()?, part()?);
    let constant = |line: &str| {
        let (ty, rest) = line.split_once(' ')?;
        let (bits, name) = rest.split_once(' ')?;
        let scalar = TYPES.iter().find(|known| known.0 == ty)?.1;
        Some(NamedConstant { name: name.to_owned(), scalar, bits: bits.parse().ok()? })
    };
    Some(Compiled {
        code: code.to_vec(),
        optimized: (!optimized.is_empty()).then(|| optimized.to_vec()),
        files: str::from_utf8(files).ok()?.split('\0').map(PathBuf::from).collect(),
        constants: str::from_utf8(constants).ok()?.lines().map(constant).collect::<Option<_>>()?,
    })
}
