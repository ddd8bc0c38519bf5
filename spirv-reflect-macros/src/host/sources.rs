//! Plans what only a member with sources has.

use std::collections::{BTreeMap, HashSet};

use spirv_reflect_core::compile::NamedConstant;
use spirv_reflect_core::link::Program;
use spirv_reflect_core::vocabulary::Inert;

use crate::names::{Case, legal};
use crate::request::{Problem, ShaderFile};

pub struct SourcesPlan<'a> {
    /// Every file that was read, once.
    pub files: Vec<&'a str>,
    /// Each with its Rust name.
    pub constants: Vec<(String, &'a NamedConstant)>,
}

/// `None` if all files were compiled already.
pub fn plan(files: &[ShaderFile]) -> Option<SourcesPlan<'_>> {
    files.iter().any(|file| file.built.is_some()).then(|| {
        let mut seen = HashSet::new();
        let read = files
            .iter()
            .flat_map(|file| file.built.as_ref().map_or(&file.paths[..1], |it| &it.files));
        SourcesPlan {
            files: read.map(String::as_str).filter(|path| seen.insert(*path)).collect(),
            constants: constants(files),
        }
    })
}

/// A name that stands for two values, in two stages or in two spellings, is left out.
fn constants(files: &[ShaderFile]) -> Vec<(String, &NamedConstant)> {
    let mut by_name: BTreeMap<String, Option<&NamedConstant>> = BTreeMap::new();
    for constant in files.iter().filter_map(|file| file.built.as_ref()).flat_map(|it| &it.constants)
    {
        let name = Case::Constant.of(&constant.name);
        if !name.is_empty() {
            let known = by_name.entry(legal(name)).or_insert(Some(constant));
            *known = known
                .filter(|known| (known.scalar, known.bits) == (constant.scalar, constant.bits));
        }
    }
    by_name.into_iter().filter_map(|(name, constant)| Some((name, constant?))).collect()
}

/// Makes each optimised build the code of its file, with the program's fixed constants.
pub fn use_optimized(program: &mut Program, files: &[ShaderFile], problems: &mut Vec<Problem>) {
    for (index, file) in files.iter().enumerate() {
        let Some(optimized) = file.built.as_ref().and_then(|it| it.optimized.as_ref()) else {
            continue;
        };
        match program.fix_constants(optimized) {
            Ok(words) => program.rewritten[index] = Some(words),
            Err(error) => problems.push(Problem {
                site: file.site,
                message: format!("{}, optimised: {error}", Inert(&file.name)),
            }),
        }
    }
}
