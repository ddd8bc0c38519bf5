//! Finds the shaders that a request names, compiles those that are sources, and reads them all.

mod advice;
mod comments;
mod folder;
mod places;
mod sources;

use std::collections::HashSet;

use spirv_reflect_core::compile::{CompileError, CompileErrorKind, Compiled, Reader};
use spirv_reflect_core::model::Module;
use spirv_reflect_core::vocabulary::Inert;

pub use self::comments::comments;
use self::places::{CallingFile, Found};
use crate::request::{
    At, Built, MemberRequest, OwnedRecipe, Problem, Request, ShaderFile, ShaderPath,
};

/// One module that a path stands for.
struct Pending<'a> {
    member: usize,
    path: &'a At<ShaderPath>,
    found: Found,
    /// `None` for a compiled file.
    recipe: Option<OwnedRecipe>,
}

/// The modules of each member, of which a folder gives the request new ones.
pub fn files(
    request: &mut Request,
    calling_file: CallingFile,
    reader: &mut Reader,
) -> Result<Vec<Vec<ShaderFile>>, Vec<Problem>> {
    let is_folder =
        folder::expand(request, calling_file, reader).map_err(|problem| vec![problem])?;
    let files = modules(request, calling_file, reader)?;
    if is_folder {
        folder::link_stems(request, &files);
    }
    Ok(files)
}

/// A source gives several modules where its entry points are compiled apart.
fn modules(
    request: &Request,
    calling_file: CallingFile,
    reader: &mut Reader,
) -> Result<Vec<Vec<ShaderFile>>, Vec<Problem>> {
    let (mut pending, mut problems) = (Vec::new(), Vec::new());
    for (index, member) in request.members.iter().enumerate() {
        for path in &member.paths {
            match find(request, member, path, calling_file, reader) {
                Ok((found, recipes)) => pending.extend(recipes.into_iter().map(|recipe| Pending {
                    member: index,
                    path,
                    found: found.clone(),
                    recipe,
                })),
                Err(problem) => problems.push(problem),
            }
        }
    }
    if problems.is_empty() {
        let has_source = |scope: Option<usize>| {
            pending
                .iter()
                .any(|it| it.recipe.is_some() && scope.is_none_or(|member| member == it.member))
        };
        let idle = request
            .scopes()
            .filter(|(scope, options)| options.compiling.site.is_some() && !has_source(*scope));
        problems.extend(idle.filter_map(|(_, options)| options.compiling.site).map(|site| Problem {
            site,
            message: "this option is for a shader compiler, and these files are compiled already; remove it, or name the sources".to_owned(),
        }));
    }

    let mut compiled =
        sources::compile(pending.iter().filter_map(|it| it.recipe.as_ref()), reader).into_iter();
    let results = Vec::from_iter(
        pending.iter().map(|it| it.recipe.as_ref().and_then(|_| compiled.next()).transpose()),
    );
    // An entry point that the compiler lacks is under a false `#if`, provided that it has another.
    let is_absent = |result: &Result<_, CompileError>| {
        result.as_ref().is_err_and(|it| it.kind.lacks_entry_point())
    };
    let present = pending.iter().zip(&results).filter(|(_, result)| !is_absent(result));
    let present: HashSet<_> =
        present.map(|(it, _)| (it.member, it.path.value.to_string())).collect();
    let mut members: Vec<Vec<ShaderFile>> = request.members.iter().map(|_| Vec::new()).collect();
    let mut missing_tools = HashSet::new();
    for (each, result) in pending.into_iter().zip(results) {
        let (member, site) = (each.member, each.path.site);
        if is_absent(&result) && present.contains(&(member, each.path.value.to_string())) {
            continue;
        }
        if let Err(error) = &result
            && let CompileErrorKind::NoCompiler { tool, .. }
            | CompileErrorKind::WrongVariable { tool, .. } = error.kind
            && !missing_tools.insert(tool)
        {
            continue;
        }
        match result.map_err(|error| error.to_string()).and_then(|compiled| read(each, compiled)) {
            Ok(file) => members[member].push(file),
            Err(message) => problems.push(Problem { site, message }),
        }
    }
    // An include folder that is missing is one fault, however many files need it.
    let mut seen = HashSet::new();
    problems.retain(|problem| seen.insert((problem.site.0, problem.message.clone())));
    if problems.is_empty() { Ok(members) } else { Err(problems) }
}

fn find(
    request: &Request,
    member: &MemberRequest,
    path: &At<ShaderPath>,
    calling_file: CallingFile,
    reader: &mut Reader,
) -> Result<(Found, Vec<Option<OwnedRecipe>>), Problem> {
    let found = places::file(path, calling_file)?;
    let scopes: Vec<_> = request.group.iter().chain([&member.options]).collect();
    let recipes = match sources::language(&found.paths[0], &found.bytes, &scopes) {
        Some(language) => sources::recipes(&found, language, &scopes, calling_file, reader)?
            .into_iter()
            .map(Some)
            .collect(),
        None => vec![None],
    };
    Ok((found, recipes))
}

fn read(
    Pending { path, found, recipe, .. }: Pending,
    compiled: Option<Compiled>,
) -> Result<ShaderFile, String> {
    let name = path.value.to_string();
    let unreadable = |error| match compiled {
        Some(_) => format!("cannot read what `{}` was compiled to: {error}", Inert(&name)),
        None => {
            format!(
                "cannot read `{}`: {}",
                Inert(&name),
                advice::unreadable(&name, &found.bytes, &error)
            )
        }
    };
    let bytes = compiled.as_ref().map_or(&found.bytes[..], |compiled| &compiled.code);
    let module = Module::from_bytes(bytes).map_err(unreadable)?;
    let optimized = compiled.as_ref().and_then(|compiled| compiled.optimized.as_deref());
    let optimized = optimized.map(Module::from_bytes).transpose().map_err(unreadable)?;
    let big_endian =
        module.words().first().is_some_and(|magic| bytes.starts_with(&magic.to_be_bytes()));
    let stripped = cfg_select! {
        feature = "dxil" => module.dxil().is_some_and(|dxil| dxil.is_stripped()),
        _ => false,
    };
    let built = match recipe.zip(compiled) {
        Some((recipe, Compiled { code, files, constants, .. })) => {
            let files = files.iter().map(|path| places::text(path)).collect::<Result<_, _>>()?;
            Some(Built { recipe, code, optimized, files, constants })
        }
        None => None,
    };
    Ok(ShaderFile {
        name,
        site: path.site,
        paths: found.paths,
        module,
        big_endian,
        stripped,
        built,
    })
}
