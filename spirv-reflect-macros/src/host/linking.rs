//! Links the shaders of a request, and points each fault at the argument that it concerns.

use spirv_reflect_core::link::{Group, LinkError, LinkErrors, Setting, Source, Unit};

use super::constants::binding_names;
use super::settings::Settings;
use crate::names::not_among;
use crate::request::{Problem, Request, ShaderFile, Site};

pub fn link(
    request: &Request,
    files: &[Vec<ShaderFile>],
    settings: &mut Settings<'_>,
) -> Result<Group, Vec<Problem>> {
    let mut group = link_units(request, files, settings).map_err(|errors| {
        errors
            .0
            .iter()
            .map(|error| Problem { site: site(request, files, error), message: error.to_string() })
            .collect::<Vec<_>>()
    })?;
    let problems = describe_bindings(request, &mut group, settings);
    if problems.is_empty() { Ok(group) } else { Err(problems) }
}

fn link_units(
    request: &Request,
    files: &[Vec<ShaderFile>],
    settings: &Settings<'_>,
) -> Result<Group, LinkErrors> {
    let sources: Vec<Vec<Source<'_>>> = files
        .iter()
        .map(|files| {
            files.iter().map(|file| Source { name: &file.name, module: &file.module }).collect()
        })
        .collect();
    let unit = |index: usize| Unit {
        sources: &sources[index],
        pipeline: request.members[index].pipeline,
        settings: &settings.members[index],
    };
    let units: Vec<Unit<'_>> = (0..sources.len()).map(unit).collect();
    Group::link(&units, settings.group.as_deref().unwrap_or_default())
}

fn site(request: &Request, files: &[Vec<ShaderFile>], error: &LinkError) -> Site {
    let member = &request.members[error.unit.unwrap_or(0)];
    let options = if error.unit.is_some() { Some(&member.options) } else { request.group.as_ref() };
    match options.zip(error.setting) {
        Some((options, setting)) => options.choices[setting].site,
        None => files[error.unit.unwrap_or(0)][error.source.unwrap_or(0)].site,
    }
}

/// Applies `bindings(...)`, whose names are known only after linking, and adds it to the settings
/// for `reload`. The group's applies to each member that has a binding of that name.
fn describe_bindings(
    request: &Request,
    group: &mut Group,
    settings: &mut Settings<'_>,
) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (scope, options) in request.scopes().filter(|(_, options)| !options.facts.is_empty()) {
        let mut known = Vec::new();
        for (member, program) in group
            .members
            .iter()
            .enumerate()
            .filter(|(member, _)| scope.is_none_or(|scope| scope == *member))
        {
            let slots = program.resources.iter().map(|resource| resource.descriptor.slot());
            known.extend(
                binding_names(&program.resources, &group.shapes)
                    .into_iter()
                    .zip(slots)
                    .map(|(name, slot)| (name, member, slot)),
            );
        }
        for fact in &options.facts {
            let (name, value) = &fact.value;
            let mut matches = known.iter().filter(|known| known.0 == *name).peekable();
            let message = match matches.peek() {
                Some(_) => matches
                    .find_map(|&(_, member, slot)| {
                        settings.members[member].push(Setting::Binding(slot, *value));
                        group.describe(Some(member), slot, *value).err()
                    })
                    .map(|error| error.to_string()),
                None => {
                    Some(not_among("binding", name, known.iter().map(|known| known.0.as_str())))
                }
            };
            problems.extend(message.map(|message| Problem { site: fact.site, message }));
        }
    }
    problems
}
