//! Checks each input of a stage against the outputs of the stage before.

use std::collections::HashMap;

use super::linker::Linker;
use super::shaders::Entry;
use crate::link::{LinkErrorKind, Party};
use crate::model::{Error, Format, Qualifiers, Varying};
use crate::shape::names;
use crate::vocabulary::Stage;

/// The varyings that are not built in. A failure to list them is reported.
pub(super) fn user_defined<'a>(
    entry: Entry,
    listed: Result<Vec<Varying<'a>>, Error>,
    linker: &mut Linker,
) -> Option<Vec<Varying<'a>>> {
    match listed {
        Ok(mut varyings) => {
            linker.proceed(varyings.len());
            varyings.retain(|varying| varying.built_in.is_none() && varying.location.is_some());
            Some(varyings)
        }
        Err(error) => {
            let file = entry.origin.file.to_owned();
            linker.blame(entry.origin, LinkErrorKind::Module { file, error });
            None
        }
    }
}

/// Reports the inputs that are not fed. Tells whether a vector feeds a narrower one.
pub(super) fn check(producer: Entry, consumer: Entry, linker: &mut Linker) -> bool {
    let outputs = user_defined(producer, producer.point.output_varyings(), linker);
    let inputs = user_defined(consumer, consumer.point.input_varyings(), linker);
    let (Some(outputs), Some(inputs)) = (outputs, inputs) else { return false };
    let format = consumer.module.format();

    // Patch varyings may number their locations apart from the others.
    let mut by_place: [HashMap<String, usize>; 2] = Default::default();
    for (index, output) in outputs.iter().enumerate() {
        by_place[usize::from(is_patch(output))].entry(place(output, format)).or_insert(index);
    }

    let mut narrows = false;
    for input in &inputs {
        if !linker.proceed(1) {
            break;
        }
        let place = place(input, format);
        let find = |patch: bool| by_place[usize::from(patch)].get(&place);
        let kind = match find(is_patch(input)).or(find(!is_patch(input))) {
            Some(&index) if feeds(&outputs[index], input, producer) => {
                narrows |= outputs[index].len > input.len;
                continue;
            }
            Some(&index) => {
                let varyings = Box::new([party(producer, &outputs[index]), party(consumer, input)]);
                LinkErrorKind::VaryingMismatch { place, varyings }
            }
            None => {
                let (input, producer) = (party(consumer, input), producer.origin.file.to_owned());
                LinkErrorKind::MissingOutput { input: Box::new(input), place, producer }
            }
        };
        linker.blame(consumer.origin, kind);
    }
    narrows
}

fn is_patch(varying: &Varying) -> bool {
    varying.qualifiers.contains(Qualifiers::PATCH)
}

/// What an output and its input have in common.
fn place(varying: &Varying, format: Format) -> String {
    match (&varying.semantic, varying.location.unwrap_or(0), varying.component) {
        (Some(semantic), ..) if format == Format::Dxil => {
            format!("semantic {}", semantic.to_ascii_uppercase())
        }
        (_, location, 0) => format!("location {location}"),
        (_, location, component) => format!("location {location}, component {component}"),
    }
}

fn feeds(output: &Varying, input: &Varying, producer: Entry) -> bool {
    let differing = output.qualifiers ^ input.qualifiers;
    let agrees = match (producer.module.format(), producer.point.stage()) {
        (Format::SpirV, _) => !differing.intersects(Qualifiers::PATCH | Qualifiers::PER_PRIMITIVE),
        // Direct3D matches a mesh shader's outputs by semantic alone, and others by register too.
        (Format::Dxil, Stage::Mesh) => true,
        (Format::Dxil, _) => {
            !differing.contains(Qualifiers::PATCH)
                && (output.location, output.component) == (input.location, input.component)
        }
    };
    agrees && output.scalar == input.scalar && output.len >= input.len
}

/// The source's name for a varying, as in `input.Frame[2]`.
pub(super) fn name(varying: &Varying) -> String {
    let variable = varying.variable.name().map_or("", names::of_varying);
    let name = format!("{variable}{}", varying.path);
    match (name.trim_start_matches('.'), &varying.semantic) {
        (name, _) if name.contains(char::is_alphabetic) => name.to_owned(),
        (_, Some(semantic)) => semantic.clone(),
        (_, None) => format!("location_{}", varying.location.unwrap_or(0)),
    }
}

pub(super) fn party(entry: Entry, varying: &Varying) -> Party {
    let mut ty = varying.scalar.glsl_vector(varying.len);
    if is_patch(varying) {
        ty.insert_str(0, "patch ");
    }
    if varying.qualifiers.contains(Qualifiers::PER_PRIMITIVE) {
        ty.insert_str(0, "per-primitive ");
    }
    if let (Format::Dxil, Some(register)) = (entry.module.format(), varying.location) {
        ty += &format!(" in register {register}, component {}", varying.component);
    }
    entry.origin.party(&name(varying), ty)
}
