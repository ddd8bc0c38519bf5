//! How a source is compiled, and what came of it.

use spirv_reflect_core::compile::{NamedConstant, Options, Recipe, Target};
use spirv_reflect_core::model::Module;
use spirv_reflect_core::vocabulary::Language;

use super::PathPart;

/// A [`Recipe`] that holds its text.
#[derive(Clone)]
pub struct OwnedRecipe {
    pub path: String,
    pub language: Language,
    pub entry: Option<String>,
    pub defines: Vec<(String, Option<String>)>,
    pub include_dirs: Vec<String>,
    pub target: Option<Target>,
    pub flags: Vec<String>,
    pub overrides: Vec<(String, String)>,
    /// The environment variables in the paths of `include_dirs`.
    pub variables: Vec<PathPart>,
}

/// The slices that a [`Recipe`] borrows.
pub struct Lists<'a> {
    defines: Vec<(&'a str, Option<&'a str>)>,
    include_dirs: Vec<&'a str>,
    flags: Vec<&'a str>,
    overrides: Vec<(&'a str, &'a str)>,
}

impl OwnedRecipe {
    pub fn new(path: String, language: Language) -> Self {
        let (defines, include_dirs, flags, overrides, variables) = Default::default();
        Self {
            path,
            language,
            entry: None,
            defines,
            include_dirs,
            target: None,
            flags,
            overrides,
            variables,
        }
    }

    pub fn lists(&self) -> Lists<'_> {
        Lists {
            defines: self.defines.iter().map(|(name, value)| (&**name, value.as_deref())).collect(),
            include_dirs: self.include_dirs.iter().map(String::as_str).collect(),
            flags: self.flags.iter().map(String::as_str).collect(),
            overrides: self.overrides.iter().map(|(key, value)| (&**key, &**value)).collect(),
        }
    }

    pub fn borrowed<'a>(&'a self, lists: &'a Lists<'a>) -> Recipe<'a> {
        let Lists { defines, include_dirs, flags, overrides } = lists;
        let options = Options { defines, include_dirs, target: self.target, flags, overrides };
        Recipe { path: &self.path, language: self.language, entry: self.entry.as_deref(), options }
    }
}

/// A source that has been compiled.
pub struct Built {
    pub recipe: OwnedRecipe,
    /// What the file's module was read from.
    pub code: Vec<u8>,
    /// The code to run instead, where the flags ask for optimisation.
    pub optimized: Option<Module>,
    /// Every file that was read, the source first.
    pub files: Vec<String>,
    pub constants: Vec<NamedConstant>,
}
