//! Finds every file that a compiler might read for a source, without running it.
//!
//! Each name in an include or an import is tried in each folder that might be searched, whatever
//! `#if` says. So a new header that shadows an old one changes the result.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{self, Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use super::error::CompileErrorKind;
use super::recipe::Recipe;
use crate::vocabulary::{Language, limits};

pub(super) const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Each place holds a copy of its name, so the limit on places has to weigh longer ones.
const USUAL_NAME_BYTES: usize = 128;

#[derive(Debug)]
pub(super) struct File {
    /// Absolute, and spelled as a compiler would reach it.
    pub path: PathBuf,
    /// The same for all spellings.
    pub canonical: PathBuf,
    pub bytes: Vec<u8>,
    hash: u64,
    references: Vec<String>,
}

impl File {
    pub fn content(&self) -> &[u8] {
        self.bytes.trim_prefix(BYTE_ORDER_MARK)
    }

    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.content())
    }
}

/// Reads each file once, since shaders share their headers. It does not notice later edits.
#[derive(Debug, Default)]
pub struct Reader {
    files: HashMap<PathBuf, Option<Rc<File>>>,
}

impl Reader {
    /// The text of a source or a header, if it can be read.
    pub fn text(&mut self, path: &Path) -> Option<String> {
        Some(self.file(path).ok()??.text().into_owned())
    }

    /// `None` if no file is there.
    pub(super) fn file(&mut self, path: &Path) -> Result<Option<Rc<File>>, CompileErrorKind> {
        if let Some(known) = self.files.get(path) {
            return Ok(known.clone());
        }
        let file = match path.metadata() {
            Ok(found) if found.len() > limits::SOURCE_BYTES as u64 => {
                return Err(CompileErrorKind::TooLarge);
            }
            Ok(found) if found.is_file() => {
                Some(Rc::new(read(path).map_err(CompileErrorKind::io(path))?))
            }
            _ => None,
        };
        self.files.insert(path.to_owned(), file.clone());
        Ok(file)
    }
}

fn read(path: &Path) -> io::Result<File> {
    let bytes = fs::read(path)?;
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    let references = references(&String::from_utf8_lossy(&bytes));
    Ok(File {
        path: path.into(),
        canonical: path.canonicalize()?,
        bytes,
        hash: hasher.finish(),
        references,
    })
}

/// The relative paths that a text's includes and imports may stand for.
pub(super) fn references(text: &str) -> Vec<String> {
    text.split(['\n', '\r']).flat_map(references_in).collect()
}

fn references_in(line: &str) -> Vec<String> {
    // A `#define` can hold a name for an `#include`.
    if line.contains('#') {
        let quoted = line.split('"').skip(1).step_by(2);
        let angled = line.split_once("include").and_then(|it| it.1.split(['<', '>']).nth(1));
        return quoted.chain(angled).map(str::to_owned).collect();
    }
    let modules = ["import", "__include"].into_iter().flat_map(|word| line.split(word).skip(1));
    modules
        .filter_map(|rest| rest.split_once(';'))
        .flat_map(|it| slang_files(it.0.trim()))
        .collect()
}

/// Slang looks for the module `a.b_c` in `a/b_c.slang` and `a/b-c.slang`, or precompiled.
fn slang_files(module: &str) -> Vec<String> {
    let stem = match module.strip_prefix('"') {
        Some(path) => path.trim_end_matches('"').trim_end_matches(".slang").to_owned(),
        None => module.replace('.', "/"),
    };
    let stems = [stem.replace('_', "-"), stem];
    stems
        .iter()
        .flat_map(|stem| [format!("{stem}.slang"), format!("{stem}.slang-module")])
        .collect()
}

/// A source and all that it might include.
#[derive(Debug)]
pub(super) struct Inputs {
    /// The source comes first.
    pub files: Vec<Rc<File>>,
    /// The recipe's, made absolute.
    pub include_dirs: Vec<PathBuf>,
}

impl Inputs {
    pub fn of(recipe: &Recipe, reader: &mut Reader) -> Result<Self, CompileErrorKind> {
        let absolute = |path: &&str| path::absolute(path).map_err(CompileErrorKind::io(path));
        let include_dirs =
            recipe.options.include_dirs.iter().map(absolute).collect::<Result<_, _>>()?;
        let missing = || CompileErrorKind::io(recipe.path)(io::ErrorKind::NotFound.into());
        let source = reader.file(&absolute(&recipe.path)?)?.ok_or_else(missing)?;
        let mut inputs = Self { files: vec![source], include_dirs };
        if recipe.language != Language::Wgsl {
            inputs.follow_references(recipe, reader)?;
        }
        Ok(inputs)
    }

    /// DXC and glslang search the folder of every file on the way to an include, so each folder
    /// that holds a file is tried with each name.
    fn follow_references(
        &mut self,
        recipe: &Recipe,
        reader: &mut Reader,
    ) -> Result<(), CompileErrorKind> {
        let mut search = Search::default();
        self.include_dirs.iter().for_each(|folder| search.add_folder(folder));
        let values = recipe.options.defines.iter().filter_map(|define| define.1);
        values.filter_map(|it| it.split(['"', '<', '>']).nth(1)).for_each(|it| search.add_name(it));
        // Such as the argument of `-flimit-file`.
        search
            .places
            .extend(recipe.options.flags.iter().map(PathBuf::from).filter(|it| it.is_absolute()));

        let (mut next, mut bytes) = (0, self.source().bytes.len());
        while let Some(file) = self.files.get(next).cloned() {
            next += 1;
            file.path.parent().into_iter().for_each(|folder| search.add_folder(folder));
            file.references.iter().for_each(|name| search.add_name(name));
            if search.is_too_wide() {
                return Err(CompileErrorKind::TooManyPlaces);
            }
            for place in search.take_new_places() {
                let Some(found) = reader.file(&place)? else { continue };
                bytes += found.bytes.len();
                self.files.push(found);
                if bytes > limits::SOURCE_BYTES || self.files.len() > limits::SOURCE_FILES {
                    return Err(CompileErrorKind::TooLarge);
                }
            }
        }
        Ok(())
    }

    pub fn source(&self) -> &File {
        &self.files[0]
    }

    /// Whether the source names any other file.
    pub fn has_includes(&self) -> bool {
        self.files.len() > 1 || self.source().text().contains("include")
    }

    /// Whether each of `paths` is one of the files.
    pub fn covers(&self, paths: &[PathBuf]) -> bool {
        let known: HashSet<_> = self.files.iter().map(|file| &file.canonical).collect();
        paths.iter().all(|path| path.canonicalize().is_ok_and(|path| known.contains(&path)))
    }
}

impl Hash for Inputs {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.files.iter().for_each(|file| (file.path.as_os_str(), file.hash).hash(state));
    }
}

/// Pairs each folder with each name, once.
#[derive(Default)]
struct Search {
    folders: Vec<PathBuf>,
    names: Vec<String>,
    /// The number of names, in which a long one counts as several.
    weight: usize,
    /// How many of the folders and of the names have been paired.
    paired: (usize, usize),
    known_folders: HashSet<PathBuf>,
    known_names: HashSet<String>,
    places: Vec<PathBuf>,
}

impl Search {
    fn add_folder(&mut self, folder: &Path) {
        if folder.canonicalize().is_ok_and(|canonical| self.known_folders.insert(canonical)) {
            self.folders.push(folder.to_owned());
        }
    }

    fn add_name(&mut self, name: &str) {
        // The compilers take Windows' separator everywhere.
        let name = name.replace('\\', "/");
        if self.known_names.insert(name.clone()) {
            self.weight += 1 + name.len() / USUAL_NAME_BYTES;
            self.names.push(name);
        }
    }

    fn is_too_wide(&self) -> bool {
        self.folders.len().saturating_mul(self.weight) > limits::INCLUDE_PLACES
    }

    fn take_new_places(&mut self) -> Vec<PathBuf> {
        let (old_folders, old_names) = self.paired;
        for (index, folder) in self.folders.iter().enumerate() {
            let names = &self.names[if index < old_folders { old_names } else { 0 }..];
            self.places.extend(names.iter().map(|name| folder.join(name)));
        }
        self.paired = (self.folders.len(), self.names.len());
        std::mem::take(&mut self.places)
    }
}
