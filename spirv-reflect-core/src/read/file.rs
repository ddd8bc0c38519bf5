//! Reads shaders from disk.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::model::{Error, Module};
use crate::vocabulary::Inert;
use crate::vocabulary::limits::MODULE_BYTES;

/// A file that gave no module: its path and the cause.
#[derive(Debug)]
pub struct FileError {
    /// The path, as it was given.
    pub path: PathBuf,
    /// The cause.
    pub kind: FileErrorKind,
}

/// The cause of a [`FileError`].
#[derive(Debug)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// Nothing is at the path.
    Missing,
    /// The path names a directory.
    Directory,
    /// The path names a device, a socket or a named pipe, where reading might never end.
    NotAFile,
    /// The file is larger than [`MODULE_BYTES`].
    TooLarge,
    /// The system refused to read it.
    Io(io::Error),
    /// Its contents are not a module.
    Module(Error),
}

impl Module {
    /// Reads the compiled shader in a file.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        Self::from_bytes(&read_file(path)?)
            .map_err(|error| FileError { path: path.into(), kind: FileErrorKind::Module(error) })
    }
}

/// The bytes of a file that is small enough to be a module.
///
/// The only pipes that it reads are those that a shell hands over: `/dev/stdin` and `/dev/fd/N`.
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>, FileError> {
    let path = path.as_ref();
    read(path).map_err(|kind| FileError { path: path.into(), kind })
}

fn read(path: &Path) -> Result<Vec<u8>, FileErrorKind> {
    let refused = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => FileErrorKind::Missing,
        _ => FileErrorKind::Io(error),
    };
    // Before opening it, since opening a named pipe waits for a writer.
    let metadata = path.metadata().map_err(refused)?;
    let inherited =
        ["/dev/stdin", "/dev/fd", "/proc/self/fd"].iter().any(|it| path.starts_with(it));
    if metadata.is_dir() {
        return Err(FileErrorKind::Directory);
    } else if !metadata.is_file() && !inherited {
        return Err(FileErrorKind::NotAFile);
    } else if metadata.len() > MODULE_BYTES as u64 {
        return Err(FileErrorKind::TooLarge);
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    let file = File::open(path).map_err(refused)?;
    file.take(MODULE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(refused)?;
    if bytes.len() > MODULE_BYTES { Err(FileErrorKind::TooLarge) } else { Ok(bytes) }
}

impl fmt::Display for FileErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => f.write_str("there is no such file"),
            Self::Directory => f.write_str("this is a directory; name a compiled shader in it"),
            Self::NotAFile => {
                f.write_str("this is a device, a socket or a named pipe; name a regular file")
            }
            Self::TooLarge => {
                write!(f, "the file is past the limit of {} MiB for a module", MODULE_BYTES >> 20)
            }
            Self::Io(error) => write!(f, "cannot read the file: {error}"),
            Self::Module(error) => error.fmt(f),
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", Inert(&self.path.to_string_lossy()), self.kind)
    }
}

impl std::error::Error for FileError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match &self.kind {
            FileErrorKind::Io(error) => Some(error),
            FileErrorKind::Module(error) => Some(error),
            _ => None,
        }
    }
}
