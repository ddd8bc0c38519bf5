//! Finds and reads the shaders that a request names.

use std::path::{Path, PathBuf};

use spirv_reflect_core::{Inert, Module, read_file};

use crate::host::{PathPart, Problem, Request, ShaderFile, ShaderPath, Site};

/// The files of each member. `calling_file` gives the Rust file in which a path was written.
pub fn files(
    request: &Request,
    calling_file: &dyn Fn(Site) -> Option<PathBuf>,
) -> Result<Vec<Vec<ShaderFile>>, Vec<Problem>> {
    let (mut members, mut problems) = (Vec::new(), Vec::new());
    for member in &request.members {
        let mut files = Vec::new();
        for path in &member.paths {
            match file(&path.value, calling_file(path.site)) {
                Ok(file) => files.push(file),
                Err(message) => problems.push(Problem { site: path.site, message }),
            }
        }
        members.push(files);
    }
    if problems.is_empty() { Ok(members) } else { Err(problems) }
}

fn file(path: &ShaderPath, calling_file: Option<PathBuf>) -> Result<ShaderFile, String> {
    let written = resolve_variables(path)?;
    let name = path.to_string();
    let places = places(Path::new(&written), calling_file);
    let mut found: Vec<(String, Vec<u8>)> = Vec::new();
    for place in places.iter().filter(|place| place.exists()) {
        let bytes = read_file(place).map_err(|error| error.to_string())?;
        let text = place.to_str().ok_or_else(|| {
            format!("Rust cannot include {}: the path is not UTF-8", shown(place))
        })?;
        found.push((text.to_owned(), bytes));
    }
    let bytes = match &found[..] {
        [] => {
            let places: Vec<_> = places.iter().map(|place| shown(place)).collect();
            return Err(format!(
                "cannot find the shader `{}`; looked for\n{}",
                Inert(&name),
                places.join("\n")
            ));
        }
        [(first, ours), (second, theirs)] if ours != theirs => {
            return Err(format!(
                "`{}` could be either of two files that differ; remove one, or write the path so that only one fits\n{}\n{}",
                Inert(&name),
                Inert(first),
                Inert(second),
            ));
        }
        [(_, bytes), ..] => bytes,
    };
    let module = Module::from_bytes(bytes)
        .map_err(|error| format!("cannot read `{}`: {error}", Inert(&name)))?;
    let big_endian =
        module.words().first().is_some_and(|magic| bytes.starts_with(&magic.to_be_bytes()));
    #[cfg(feature = "dxil")]
    let stripped = module.dxil().is_some_and(|dxil| dxil.is_stripped());
    #[cfg(not(feature = "dxil"))]
    let stripped = false;
    Ok(ShaderFile {
        name,
        paths: found.into_iter().map(|(path, _)| path).collect(),
        module,
        big_endian,
        stripped,
    })
}

fn resolve_variables(path: &ShaderPath) -> Result<String, String> {
    let parts = path.0.iter().map(|part| match part {
        PathPart::Text(text) => Ok(text.clone()),
        PathPart::Variable(name) => std::env::var(name).map_err(|error| {
            let hint = if name == "OUT_DIR" {
                "; Cargo sets it only for a package with a build script"
            } else {
                ""
            };
            format!("cannot read `${}`: {error}{hint}", Inert(name))
        }),
    });
    parts.collect()
}

/// Where `path` may be: from the crate root, then from the calling file.
fn places(path: &Path, calling_file: Option<PathBuf>) -> Vec<PathBuf> {
    let root = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let folders = [Some(&*root), calling_file.as_deref().and_then(Path::parent)];
    let mut places: Vec<_> = folders
        .iter()
        .flatten()
        .filter_map(|folder| std::path::absolute(folder.join(path)).ok())
        .collect();
    places.dedup();
    places
}

fn shown(path: &Path) -> String {
    Inert(&path.to_string_lossy()).to_string()
}
