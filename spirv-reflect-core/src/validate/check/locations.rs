//! Each input and output has a place of its own: a built-in, or components of locations.

use std::collections::HashMap;

use super::names::shorten;
use super::{Checker, Rule};
use crate::model::{EntryPoint, Qualifiers, Variable, Varying};
use crate::spirv::{BuiltIn, StorageClass};
use crate::vocabulary::Stage;

impl Checker<'_> {
    pub(super) fn locations(&self) {
        for (entry, varyings) in self.module.entry_points().zip(self.module.varyings()) {
            match (varyings, entry.instruction()) {
                (Ok(varyings), _) => {
                    self.places(entry, StorageClass::INPUT, &varyings.inputs);
                    self.places(entry, StorageClass::OUTPUT, &varyings.outputs);
                }
                (Err(error), Some(instruction)) => {
                    let message = format!("locations are not checked from here on: {error}");
                    self.report(Rule::Limit, instruction, message);
                }
                (Err(_), None) => {}
            }
        }
    }

    fn places(&self, entry: EntryPoint<'_>, class: StorageClass, varyings: &[Varying<'_>]) {
        let (direction, overlap, duplicate) = match class {
            StorageClass::INPUT => ("input", Rule::InputOverlap, Rule::DuplicateBuiltInInput),
            _ => ("output", Rule::OutputOverlap, Rule::DuplicateBuiltInOutput),
        };
        let mut owners: HashMap<Occupied, &Varying<'_>> =
            HashMap::with_capacity(4 * varyings.len());
        let (mut visited, mut reported) = (None, None);
        for varying in varyings {
            let variable = varying.variable;
            let Some(declaration) = variable.instruction().filter(|_| !self.is_full()) else {
                continue;
            };
            if visited.replace(variable.index()) != Some(variable.index()) {
                self.missing_location(entry, variable);
            }
            for place in places(varying) {
                let other = *owners.entry(place).or_insert(varying);
                // The elements of a built-in array share its built-in.
                let is_same = std::ptr::eq(other, varying)
                    || varying.built_in.is_some() && other.variable.index() == variable.index();
                if is_same || reported.replace(variable.index()) == Some(variable.index()) {
                    continue;
                }
                let (rule, what) = match place {
                    Occupied::BuiltIn(built_in) => {
                        (duplicate, format!("the {direction} {built_in}"))
                    }
                    Occupied::Component { at, .. } => (
                        overlap,
                        format!("component {} of {direction} location {}", at % 4, at / 4),
                    ),
                };
                let name = |it: &Varying| self.name(self.id_of(it.variable)) + &shorten(&it.path);
                let (this, other) = (name(varying), name(other));
                let entry = shorten(entry.name());
                self.report(
                    rule,
                    declaration,
                    format!("in `{entry}`, {this} and {other} both have {what}"),
                );
            }
        }
    }

    fn missing_location(&self, entry: EntryPoint<'_>, variable: Variable<'_>) {
        let has_place = variable.location().is_some() || variable.built_in().is_some();
        // Only these stages pass values by location; a task shader's payload has none.
        let by_location = matches!(
            entry.stage(),
            Stage::Vertex
                | Stage::TessellationControl
                | Stage::TessellationEvaluation
                | Stage::Geometry
                | Stage::Fragment
        );
        let (Some(declaration), false, true) = (variable.instruction(), has_place, by_location)
        else {
            return;
        };
        let (id, ty) = (self.id_of(variable), variable.ty().innermost());
        if ty.members().any(|member| member.built_in().is_some()) {
            return;
        }
        if !ty.is_block() {
            self.report(
                Rule::MissingLocation,
                declaration,
                format!("{} has no Location", self.name(id)),
            );
        } else if let Some(member) = ty.members().position(|member| member.location().is_none())
            && let Some(block) = ty.instruction()
        {
            let (name, member) = (self.name(id), self.member_name(block.words[1], member as u32));
            let message = format!("neither {name} nor its {member} has a Location");
            self.report(Rule::MissingMemberLocation, declaration, message);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Occupied {
    BuiltIn(BuiltIn),
    /// `at` counts four components to a location.
    Component {
        at: u64,
        blend_index: u32,
        patch: bool,
    },
}

fn places(varying: &Varying<'_>) -> Vec<Occupied> {
    let Some(location) = varying.location else {
        return varying.built_in.map_or_default(|built_in| vec![Occupied::BuiltIn(built_in)]);
    };
    let (blend_index, patch) =
        (varying.variable.blend_index(), varying.qualifiers.contains(Qualifiers::PATCH));
    let first = u64::from(location) * 4 + u64::from(varying.component);
    let count = varying.len.min(4) * varying.scalar.size().div_ceil(4);
    (first..first + u64::from(count))
        .map(|at| Occupied::Component { at, blend_index, patch })
        .collect()
}
