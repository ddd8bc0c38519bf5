//! Turns sources and the options for their compilers into recipes, and compiles those.

use std::path::Path;

use spirv_reflect_core::compile::{CompileError, Compiled, Compilers, FileName, Reader, builds_of};
use spirv_reflect_core::vocabulary::Language;

use super::places::{self, CallingFile, Found};
use crate::request::{Choice, Options, OwnedRecipe, PathPart, Problem};

/// The language of a file that is a source. Content decides first: every compiled shader has a
/// zero byte in its header, and no source has one.
pub fn language(path: &str, bytes: &[u8], scopes: &[&Options]) -> Option<Language> {
    let named = FileName::of(path).language.filter(|_| !bytes.is_empty() && !bytes.contains(&0))?;
    let given = choices(scopes).filter_map(|choice| match choice {
        Choice::Language(language) => Some(*language),
        _ => None,
    });
    // `a.vert` is GLSL only by custom, whereas `a.vert.glsl` says so.
    let is_custom = named == Language::Glsl && !path.to_lowercase().ends_with(".glsl");
    Some(given.last().filter(|_| is_custom).unwrap_or(named))
}

fn choices<'a>(scopes: &[&'a Options]) -> impl Iterator<Item = &'a Choice> {
    scopes.iter().flat_map(|options| &options.choices).map(|choice| &choice.value)
}

/// `scopes` holds the group's options, if any, and then the member's.
pub fn recipes(
    source: &Found,
    language: Language,
    scopes: &[&Options],
    calling_file: CallingFile,
    reader: &mut Reader,
) -> Result<Vec<OwnedRecipe>, Problem> {
    let mut recipe = OwnedRecipe::new(source.paths[0].clone(), language);
    for compiling in scopes.iter().map(|options| &options.compiling) {
        for define in &compiling.defines {
            recipe.defines.retain(|earlier| earlier.0 != define.0);
            recipe.defines.push(define.clone());
        }
        recipe.target = compiling.target.or(recipe.target);
        recipe.flags.extend_from_slice(&compiling.flags);
    }
    // The member's folders are searched before the group's.
    for path in scopes.iter().rev().flat_map(|options| &options.compiling.include_dirs) {
        recipe.variables.extend(
            path.value.0.iter().filter(|part| matches!(part, PathPart::Variable(_))).cloned(),
        );
        let folder = places::text(&places::folder(path, calling_file)?);
        recipe.include_dirs.push(folder.map_err(|message| Problem { site: path.site, message })?);
    }
    let mut wanted = Vec::new();
    for choice in choices(scopes) {
        match (choice, language) {
            (Choice::EntryPoint(name), _) => wanted.push(name.as_str()),
            (Choice::ConstantByName(name, value), Language::Wgsl) => {
                recipe.overrides.push((name.clone(), value.to_string()))
            }
            (Choice::ConstantById(id, value), Language::Wgsl) => {
                recipe.overrides.push((id.to_string(), value.to_string()))
            }
            _ => {}
        }
    }
    let entries = builds_of(&recipe.borrowed(&recipe.lists()), &wanted, reader).into_iter();
    Ok(entries.map(|entry| OwnedRecipe { entry, ..recipe.clone() }).collect())
}

pub fn compile<'a>(
    recipes: impl Iterator<Item = &'a OwnedRecipe>,
    reader: &mut Reader,
) -> Vec<Result<Compiled, CompileError>> {
    let lists: Vec<_> = recipes.map(|recipe| (recipe, recipe.lists())).collect();
    if lists.is_empty() {
        return Vec::new();
    }
    let recipes: Vec<_> = lists.iter().map(|(recipe, lists)| recipe.borrowed(lists)).collect();
    let cache = Some(Path::new(env!("OUT_DIR")).join("shaders"));
    Compilers { cache, ..Compilers::from_environment() }.compile_with(&recipes, reader)
}
