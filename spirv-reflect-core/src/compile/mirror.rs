//! A copy of a source's files, for builds that must change them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::error::CompileErrorKind;
use super::inputs::File;
use super::process::{Scratch, unique_name};

/// Files under their absolute paths below a scratch folder, in a form that every compiler takes.
///
/// GLSL's compilers refuse a byte-order mark, and DXC 1.8 finds nothing in an include folder whose
/// path is not ASCII.
#[derive(Debug)]
pub(super) struct Mirror {
    root: Scratch,
    /// The original of each copy.
    originals: HashMap<PathBuf, PathBuf>,
    /// The ASCII stand-ins for the names of folders.
    renamed: HashMap<OsString, String>,
}

impl Mirror {
    /// The copies of `ascii_folders` get paths that are ASCII.
    pub fn new<'a>(ascii_folders: impl Iterator<Item = &'a PathBuf>) -> Self {
        let names = ascii_folders.flatten().filter(|name| !name.is_ascii());
        let renamed = names.map(|name| (name.to_owned(), unique_name())).collect();
        Self { root: Scratch::reserved(), originals: HashMap::new(), renamed }
    }

    /// Where the copy of `original` goes. No number of `..` leads out of the mirror.
    pub fn place(&self, original: &Path) -> PathBuf {
        let mut place = self.root.path().to_owned();
        for part in &plain_parts(original) {
            place.push(self.renamed.get(part).map_or(part, |name| name.as_ref()));
        }
        place
    }

    /// Copies files, and gives the copies of the include folders.
    pub fn add(
        &mut self,
        files: &[Rc<File>],
        folders: &[PathBuf],
    ) -> Result<Vec<PathBuf>, CompileErrorKind> {
        let folders: Vec<PathBuf> = folders.iter().map(|folder| self.place(folder)).collect();
        // Even an empty one is a start for `..`.
        folders
            .iter()
            .try_for_each(|it| fs::create_dir_all(it).map_err(CompileErrorKind::io(it)))?;
        for file in files {
            let copy = self.place(&file.path);
            if self.originals.insert(copy.clone(), file.path.clone()).is_none() {
                let written = copy.parent().map_or(Ok(()), fs::create_dir_all);
                written
                    .and_then(|()| fs::write(&copy, file.content()))
                    .map_err(CompileErrorKind::io(&copy))?;
            }
        }
        Ok(folders)
    }

    /// The file that a compiler's path stands for.
    pub fn original(&self, path: PathBuf) -> PathBuf {
        let copy = path.strip_prefix(self.root.path()).map(|rest| self.place(rest));
        copy.ok().and_then(|copy| self.originals.get(&copy)).cloned().unwrap_or(path)
    }

    /// A compiler's messages, with the paths that the user knows.
    pub fn restore_paths(&self, messages: &str) -> String {
        let messages = messages.replace(&*self.root.path().to_string_lossy(), "");
        self.renamed.iter().fold(messages, |text, (name, stand_in)| {
            text.replace(stand_in, &name.to_string_lossy())
        })
    }
}

fn plain_parts(path: &Path) -> PathBuf {
    let mut parts = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => parts.push(name),
            Component::ParentDir => _ = parts.pop(),
            Component::Prefix(drive) => {
                parts.push(drive.as_os_str().to_string_lossy().replace([':', '\\', '?'], ""));
            }
            Component::RootDir | Component::CurDir => {}
        }
    }
    parts
}
