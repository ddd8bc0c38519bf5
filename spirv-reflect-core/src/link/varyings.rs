//! Checks each input of a stage against the outputs of the stage before.

use std::collections::HashMap;
use std::fmt;

use super::error::{LinkErrorKind, Parties, Party};
use super::faults::Faults;
use super::labels::Labels;
use super::shaders::Entry;
use crate::model::{Error, Format, Qualifiers, Varying};
use crate::shape::{Spelling, names};
use crate::spirv::BuiltIn;
use crate::vocabulary::Stage;

/// The varyings, or `None` if they could not be listed, which is reported.
pub(super) fn listed<'a>(
    entry: Entry,
    varyings: Result<Vec<Varying<'a>>, Error>,
    faults: &mut Faults,
) -> Option<Vec<Varying<'a>>> {
    let file = || entry.origin.file.to_owned();
    varyings
        .map_err(|error| faults.blame(entry.origin, LinkErrorKind::Module { file: file(), error }))
        .ok()
}

/// What an output and its input have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    Location(u32, u32),
    Semantic(String),
}

impl Place {
    /// `None` for what is not handed from stage to stage in a location or a register.
    fn of(varying: &Varying) -> Option<Self> {
        let location = location(varying)?;
        Some(match (&varying.semantic, varying.variable.module.format()) {
            (Some(semantic), Format::Dxil) => Self::Semantic(semantic.to_ascii_uppercase()),
            _ => Self::Location(location, varying.component),
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Location(location, 0) => write!(f, "location {location}"),
            Self::Location(location, component) => {
                write!(f, "location {location}, component {component}")
            }
            Self::Semantic(semantic) => write!(f, "semantic {semantic}"),
        }
    }
}

/// In DXIL this is the register, which most system values have too.
fn location(varying: &Varying) -> Option<u32> {
    #[cfg(feature = "dxil")]
    if let Some(info) = varying.variable.module.dxil() {
        return info.signature_row(varying.variable)?.register;
    }
    varying.location
}

/// Reports the inputs that are not fed. Tells whether a vector feeds a narrower one.
pub(super) fn check(producer: Entry, consumer: Entry, faults: &mut Faults) -> bool {
    let outputs = listed(producer, producer.point.output_varyings(), faults);
    let inputs = listed(consumer, consumer.point.input_varyings(), faults);
    let (Some(outputs), Some(inputs)) = (outputs, inputs) else { return false };

    // Patch varyings may number their locations apart from the others. The first at a place counts.
    let key = |output: &Varying| Some((Place::of(output)?, is_patch(output)));
    let by_place: HashMap<_, _> =
        outputs.iter().rev().filter_map(|it| Some((key(it)?, it))).collect();

    let labels = Labels::of(producer, consumer, &outputs);
    let mut narrows = false;
    for input in &inputs {
        let Some(place) = Place::of(input) else { continue };
        let find = |patch| by_place.get(&(place.clone(), patch));
        let kind = match find(is_patch(input)).or_else(|| find(!is_patch(input))) {
            Some(output)
                if let Some(labels) = &labels
                    && let Some(meant) = labels.meant_instead(output, input) =>
            {
                let varyings = Parties::from([party(producer, meant), party(consumer, input)]);
                LinkErrorKind::MisplacedInput { read: Box::new(party(producer, output)), varyings }
            }
            Some(output) if feeds(output, input, producer) => {
                narrows |= output.len > input.len;
                continue;
            }
            Some(output) => {
                let varyings = Parties::from([party(producer, output), party(consumer, input)]);
                LinkErrorKind::VaryingMismatch { place: place.to_string(), varyings }
            }
            None if needs_output(input) => LinkErrorKind::MissingOutput {
                input: Box::new(party(consumer, input)),
                place: place.to_string(),
                producer: producer.origin.file.to_owned(),
            },
            None => continue,
        };
        faults.blame(consumer.origin, kind);
    }
    narrows
}

fn is_patch(varying: &Varying) -> bool {
    varying.qualifiers.contains(Qualifiers::PATCH)
}

/// Direct3D supplies the other system values where no stage does.
fn needs_output(input: &Varying) -> bool {
    let written =
        [BuiltIn::POSITION, BuiltIn::FRAG_COORD, BuiltIn::CLIP_DISTANCE, BuiltIn::CULL_DISTANCE];
    input.built_in.is_none_or(|built_in| written.contains(&built_in))
}

fn feeds(output: &Varying, input: &Varying, producer: Entry) -> bool {
    let has_register = (location(output), output.component) == (location(input), input.component);
    let (must_agree, is_in_place) = match (producer.module.format(), producer.point.stage()) {
        (Format::SpirV, _) => (Qualifiers::PATCH | Qualifiers::PER_PRIMITIVE, true),
        // Direct3D matches a mesh shader's outputs by semantic alone, and others by register too.
        (Format::Dxil, Stage::Mesh) => (Qualifiers::RELAXED_PRECISION, true),
        (Format::Dxil, _) => (Qualifiers::RELAXED_PRECISION | Qualifiers::PATCH, has_register),
    };
    let agrees = is_in_place && !(output.qualifiers ^ input.qualifiers).intersects(must_agree);
    agrees && output.scalar == input.scalar && output.len >= input.len
}

pub(super) fn party(entry: Entry, varying: &Varying) -> Party {
    let mut ty = Spelling::of([entry.module]).vector(varying.scalar, varying.len);
    let is_dxil = entry.module.format() == Format::Dxil;
    for (qualifier, word) in [
        (Qualifiers::RELAXED_PRECISION, if is_dxil { "minimum-precision " } else { "" }),
        (Qualifiers::PATCH, "patch "),
        (Qualifiers::PER_PRIMITIVE, "per-primitive "),
    ] {
        if varying.qualifiers.contains(qualifier) {
            ty.insert_str(0, word);
        }
    }
    if let Some(register) = location(varying).filter(|_| is_dxil) {
        ty += &format!(" in register {register}, component {}", varying.component);
    }
    entry.origin.party(&names::of_varying(varying, entry.dialect), ty)
}
