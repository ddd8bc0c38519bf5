//! Takes recipes through the cache and their compilers.

use std::any::TypeId;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::batch::in_parallel;
use super::cache::{Entry, Key};
use super::compiler::{Compiler, Compilers};
use super::constants::add_defines;
use super::error::{CompileError, CompileErrorKind};
use super::external::{self, Job};
use super::inputs::{Inputs, Reader};
use super::recipe::{Compiled, Recipe};
use crate::vocabulary::Language;

/// A recipe that has no result in the cache.
struct Miss<'a> {
    index: usize,
    recipe: &'a Recipe<'a>,
    found: Found,
}

/// What a recipe's result depends on.
struct Found {
    inputs: Inputs,
    /// `None` for WGSL.
    compiler: Option<Compiler>,
    key: Key,
}

/// What has been looked up on disk so far.
struct Lookups<'r> {
    reader: &'r mut Reader,
    compilers: HashMap<Language, Compiler>,
}

impl Compilers {
    /// Compiles all recipes, in parallel, and gives a result for each.
    ///
    /// A result is taken from the cache, without starting a process, if the recipe, the compiler
    /// and every file that might be read are unchanged.
    pub fn compile(&self, recipes: &[Recipe]) -> Vec<Result<Compiled, CompileError>> {
        self.compile_with(recipes, &mut Reader::default())
    }

    /// [`compile`](Self::compile), for a caller that has read some of the files already.
    pub fn compile_with(
        &self,
        recipes: &[Recipe],
        reader: &mut Reader,
    ) -> Vec<Result<Compiled, CompileError>> {
        let mut lookups = Lookups { reader, compilers: HashMap::new() };
        let (mut results, mut misses) = (Vec::new(), Vec::new());
        for (index, recipe) in recipes.iter().enumerate() {
            results.push(self.look_up(recipe, &mut lookups).map(|found| {
                self.entry(recipe).and_then(|entry| entry.load(found.key)).unwrap_or_else(|| {
                    misses.push(Miss { index, recipe, found });
                    Compiled::default()
                })
            }));
        }
        misses.sort_by_key(|miss| miss.found.compiler.is_none());
        let built = self.build(&misses, lookups.reader);
        let mut after = Lookups { reader: &mut Reader::default(), compilers: HashMap::new() };
        for (miss, mut result) in misses.iter().zip(built) {
            if let Ok(compiled) = &mut result {
                add_defines(&mut compiled.constants, &miss.recipe.options);
                self.keep(miss, compiled, &mut after);
            }
            results[miss.index] = result;
        }
        let blame = |recipe: &Recipe, kind| CompileError { path: recipe.path.into(), kind };
        recipes
            .iter()
            .zip(results)
            .map(|(recipe, result)| result.map_err(|kind| blame(recipe, kind)))
            .collect()
    }

    fn entry(&self, recipe: &Recipe) -> Option<Entry> {
        Some(Entry::new(self.cache.as_ref()?, recipe))
    }

    fn look_up(&self, recipe: &Recipe, lookups: &mut Lookups) -> Result<Found, CompileErrorKind> {
        let language = recipe.language;
        if recipe.options.is_dxil() && matches!(language, Language::Glsl | Language::Wgsl) {
            return Err(CompileErrorKind::NoDxil(language));
        }
        let inputs = Inputs::of(recipe, lookups.reader)?;
        if language != Language::Wgsl && !lookups.compilers.contains_key(&language) {
            lookups.compilers.insert(language, self.find(language)?);
        }
        let compiler = lookups.compilers.get(&language).cloned();
        let mut hasher = DefaultHasher::new();
        // A type's id changes with the version of its crate and of those that it depends on.
        (TypeId::of::<Self>(), recipe, &inputs).hash(&mut hasher);
        compiler.iter().for_each(|compiler| compiler.hash_identity(&mut hasher));
        Ok(Found { inputs, compiler, key: Key(hasher.finish()) })
    }

    /// The misses that have a compiler come first.
    fn build(
        &self,
        misses: &[Miss],
        reader: &mut Reader,
    ) -> Vec<Result<Compiled, CompileErrorKind>> {
        let (mut jobs, mut wgsl) = (Vec::new(), Vec::new());
        for Miss { recipe, found: Found { inputs, compiler, .. }, .. } in misses {
            match compiler {
                Some(compiler) => jobs.push(Job { recipe, inputs, compiler }),
                None => wgsl.push((inputs.source(), &recipe.options)),
            }
        }
        let mut results = external::compile(&jobs, reader, self.timeout);
        #[cfg(feature = "wgsl")]
        results
            .extend(in_parallel(wgsl, |(source, options)| super::wgsl::compile(source, options)));
        #[cfg(not(feature = "wgsl"))]
        results.extend(in_parallel(wgsl, |_| Err(CompileErrorKind::NeedsWgslFeature)));
        results
    }

    /// Stores a result, unless its key might not describe it: a file changed while the compiler
    /// ran, or the compiler read one that was not foreseen.
    fn keep(&self, miss: &Miss, compiled: &Compiled, after: &mut Lookups) {
        let Some(entry) = self.entry(miss.recipe) else { return };
        let is_unchanged =
            self.look_up(miss.recipe, after).is_ok_and(|now| now.key == miss.found.key);
        if is_unchanged && miss.found.inputs.covers(&compiled.files) {
            entry.store(miss.found.key, compiled);
        }
    }
}
