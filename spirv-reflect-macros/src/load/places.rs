//! Finds the file or the folder that a path names.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use spirv_reflect_core::read::read_file;
use spirv_reflect_core::vocabulary::Inert;

use super::advice;
use crate::request::{At, PathPart, Problem, ShaderPath, Site};

/// Gives the Rust file in which an argument was written, if the compiler tells.
pub type CallingFile<'a> = &'a dyn Fn(Site) -> Option<PathBuf>;

#[derive(Clone)]
pub struct Found {
    /// Once, or twice with the same contents.
    pub paths: Vec<String>,
    pub bytes: Rc<Vec<u8>>,
}

pub fn file(path: &At<ShaderPath>, calling_file: CallingFile) -> Result<Found, Problem> {
    let problem = |message| Problem { site: path.site, message };
    let mut found = Vec::new();
    for place in existing(path, "shader", Path::exists, calling_file)? {
        if place.is_dir() {
            return Err(problem(advice::folder(&path.value.to_string())));
        }
        let bytes = read_file(&place).map_err(|error| problem(error.to_string()))?;
        found.push((text(&place).map_err(problem)?, bytes));
    }
    if let [(first, ours), (second, theirs)] = &found[..]
        && ours != theirs
    {
        return Err(problem(format!(
            "`{}` could be either of two files that differ; remove one, or write the path so that only one fits\n{}\n{}",
            Inert(&path.value.to_string()),
            Inert(first),
            Inert(second),
        )));
    }
    let (paths, mut contents): (_, Vec<_>) = found.into_iter().unzip();
    Ok(Found { paths, bytes: Rc::new(contents.swap_remove(0)) })
}

pub fn folder(path: &At<ShaderPath>, calling_file: CallingFile) -> Result<PathBuf, Problem> {
    Ok(existing(path, "folder", Path::is_dir, calling_file)?.swap_remove(0))
}

pub fn text(path: &Path) -> Result<String, String> {
    let text = path.to_str().map(str::to_owned);
    text.ok_or_else(|| format!("Rust cannot include {}: the path is not UTF-8", shown(path)))
}

/// The places where `path` is, from the crate root and then from the calling file. Never none.
fn existing(
    path: &At<ShaderPath>,
    what: &str,
    exists: fn(&Path) -> bool,
    calling_file: CallingFile,
) -> Result<Vec<PathBuf>, Problem> {
    let problem = |message| Problem { site: path.site, message };
    let written = resolve_variables(&path.value).map_err(problem)?;
    let root = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let calling_file = calling_file(path.site);
    let folders = [Some(&*root), calling_file.as_deref().and_then(Path::parent)];
    let absolute = |folder: &Path| std::path::absolute(folder.join(&written)).ok();
    let mut places: Vec<_> = folders.into_iter().flatten().filter_map(absolute).collect();
    places.dedup();
    if !places.iter().any(|place| exists(place)) {
        let advice = advice::missing(&places);
        let places: Vec<_> = places.iter().map(|place| shown(place)).collect();
        let name = path.value.to_string();
        return Err(problem(format!(
            "cannot find the {what} `{}`; {advice}. Looked for\n{}",
            Inert(&name),
            places.join("\n")
        )));
    }
    places.retain(|place| exists(place));
    Ok(places)
}

fn resolve_variables(path: &ShaderPath) -> Result<String, String> {
    let parts = path.0.iter().map(|part| match part {
        PathPart::Text(text) => Ok(text.clone()),
        PathPart::Variable(name) => std::env::var(name).map_err(|error| {
            let hint = if name == "OUT_DIR" {
                "; Cargo sets it only for a package with a build script"
            } else {
                "; set it for Cargo, as under `[env]` in .cargo/config.toml"
            };
            format!("cannot read `${}`: {error}{hint}", Inert(name))
        }),
    });
    parts.collect()
}

pub fn shown(path: &Path) -> String {
    Inert(&path.to_string_lossy()).to_string()
}
