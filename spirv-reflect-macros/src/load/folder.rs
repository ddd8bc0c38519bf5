//! Turns a path such as `"passes/*"` into a group.

use std::collections::BTreeMap;
use std::path::Path;

use spirv_reflect_core::compile::{FileName, Reader, has_entry_point};
use spirv_reflect_core::read::read_file;
use spirv_reflect_core::vocabulary::{Inert, Stage, Stages};

use super::places::{self, CallingFile, Found};
use super::sources;
use crate::names::member_name;
use crate::request::{At, MemberRequest, Options, PathPart, Problem, Request, ShaderFile};

const COMPILED_EXTENSIONS: [&str; 3] = ["spv", "dxil", "cso"];

/// If the request is for a folder, gives it a member for each stem of the shaders there.
/// The options become the group's. Tells whether it was.
pub fn expand(
    request: &mut Request,
    calling_file: CallingFile,
    reader: &mut Reader,
) -> Result<bool, Problem> {
    let mut paths = request.members.iter().flat_map(|member| &member.paths);
    let Some((site, (folder, pattern))) =
        paths.find_map(|it| Some((it.site, it.value.split_pattern()?)))
    else {
        return Ok(false);
    };
    let problem = |message| Problem { site, message };
    if request.group.is_some() || request.members[0].pipeline {
        return Err(problem("a folder is a group of its own; write `pub mod passes = \"passes/*\"` in a call by itself".to_owned()));
    }
    let folder = At { site, value: folder };
    let place = places::folder(&folder, calling_file)?;
    let options = request.members.remove(0).options;
    let names = shaders_in(&place, &pattern, &options, calling_file, reader).map_err(problem)?;
    if names.is_empty() {
        return Err(problem(format!(
            "no shader in {} matches `{}`; a source needs a stage in its name or an entry point in its text",
            places::shown(&place),
            Inert(&pattern)
        )));
    }
    let mut stems: BTreeMap<&str, Vec<&String>> = BTreeMap::new();
    for name in &names {
        stems.entry(FileName::of(without_compiled_extension(name)).stem).or_default().push(name);
    }
    for (stem, mut names) in stems {
        // In the order of a pipeline's stages, for `reload` and `rebuild`.
        names.sort_by_key(|name| {
            let stage = FileName::of(without_compiled_extension(name)).stage;
            stage.map(|stage| (stage == Stage::Fragment, stage.flag().bits()))
        });
        let path = |name: &&String| {
            let mut value = folder.value.clone();
            value.0.push(PathPart::Text((*name).clone()));
            At { site, value }
        };
        let unnamed =
            || problem(format!("`{}` does not suggest a name for a module", Inert(names[0])));
        request.members.push(MemberRequest {
            name: member_name(stem).ok_or_else(unnamed)?,
            site,
            paths: names.iter().map(path).collect(),
            pipeline: names.len() > 1,
            options: Options::default(),
        });
    }
    request.group = Some(options);
    Ok(true)
}

/// Links the entry points of a stem's only file too, where they can be nothing but one pipeline.
pub fn link_stems(request: &mut Request, files: &[Vec<ShaderFile>]) {
    let graphics = Stages::VERTEX
        | Stages::TESSELLATION_CONTROL
        | Stages::TESSELLATION_EVALUATION
        | Stages::GEOMETRY
        | Stages::TASK
        | Stages::MESH
        | Stages::FRAGMENT;
    for (member, files) in request.members.iter_mut().zip(files) {
        let entries = files.iter().flat_map(|file| file.module.entry_points());
        let stages = Stages::from_iter(entries.clone().map(|entry| entry.stage().flag()));
        let has_one_each = stages.iter().count() == entries.count();
        member.pipeline |= has_one_each
            && graphics.contains(stages)
            && !stages.contains(Stages::VERTEX | Stages::MESH);
    }
}

fn without_compiled_extension(name: &str) -> &str {
    let compiled =
        name.rsplit_once('.').filter(|(_, extension)| COMPILED_EXTENSIONS.contains(extension));
    compiled.map_or(name, |(rest, _)| rest)
}

/// The names of the shaders that match, sorted. Headers and hidden files are none, and neither is
/// the compiled form of a source that matches.
fn shaders_in(
    folder: &Path,
    pattern: &str,
    options: &Options,
    calling_file: CallingFile,
    reader: &mut Reader,
) -> Result<Vec<String>, String> {
    let unreadable = |error| format!("cannot list {}: {error}", places::shown(folder));
    let (start, end) = pattern.split_once('*').unwrap_or_default();
    let (mut sources, mut compiled) = (Vec::new(), Vec::new());
    for entry in folder.read_dir().map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let matches = name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end));
        if !matches || name.starts_with('.') || !path.is_file() {
            continue;
        }
        if without_compiled_extension(&name) != name {
            compiled.push(name);
        } else if FileName::of(&name).language.is_some() {
            let bytes = read_file(&path).map_err(|error| error.to_string())?;
            let found = Found { paths: vec![places::text(&path)?], bytes: bytes.into() };
            let is_shader = match sources::language(&name, &found.bytes, &[options]) {
                Some(language) => {
                    let recipes =
                        sources::recipes(&found, language, &[options], calling_file, reader)
                            .map_err(|problem| problem.message)?;
                    has_entry_point(&recipes[0].borrowed(&recipes[0].lists()), reader)
                }
                None => !found.bytes.is_empty(),
            };
            if is_shader {
                sources.push(name);
            }
        }
    }
    let is_built_from = |name: &str, source: &str| {
        let [ours, theirs] = [without_compiled_extension(name), source].map(FileName::of);
        ours.stem == theirs.stem
            && (ours.stage == theirs.stage || ours.stage.is_none() || theirs.stage.is_none())
    };
    compiled.retain(|name| !sources.iter().any(|source| is_built_from(name, source)));
    sources.append(&mut compiled);
    sources.sort();
    Ok(sources)
}
