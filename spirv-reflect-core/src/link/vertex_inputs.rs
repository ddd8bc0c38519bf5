//! Lists what a vertex shader reads from buffers.

use std::collections::HashMap;

use super::error::{LinkErrorKind, Parties};
use super::faults::Faults;
use super::shaders::Entry;
use super::varyings;
use crate::model::{Format, Varying};
use crate::shape::{InputType, names};
use crate::vocabulary::VertexInput;

pub(super) fn of(entry: Entry, faults: &mut Faults) -> Vec<VertexInput> {
    let mut leaves =
        varyings::listed(entry, entry.point.input_varyings(), faults).unwrap_or_default();
    leaves.retain(|leaf| leaf.location.is_some());
    leaves.sort_by_key(|leaf| (leaf.location.unwrap_or(0), leaf.component));
    let locations: Vec<&[Varying]> = leaves.chunk_by(|a, b| a.location == b.location).collect();

    let mut inputs = Vec::with_capacity(locations.len());
    let mut next = 0;
    while let Some(&sharing) = locations.get(next) {
        let mut input = attribute(entry, sharing, faults);
        // An array or a matrix stays whole unless another input shares one of its locations.
        let variable = sharing[0].variable;
        let InputType { dims, matrix } =
            InputType::of(variable.ty(), entry.dialect).unwrap_or_default();
        let count = dims.iter().fold(1_usize, |count, &len| count.saturating_mul(len as usize));
        let is_own = |leaves: &&&[Varying]| matches!(leaves, [leaf] if leaf.variable.index() == variable.index());
        let own = locations[next..].iter().take_while(is_own).take(count.saturating_add(1)).count();
        if !dims.is_empty() && own == count {
            input.name = names::of_varying(
                &Varying { path: String::new(), ..sharing[0].clone() },
                entry.dialect,
            );
            (input.dims, input.matrix) = (dims, matrix);
            next += count;
        } else {
            next += 1;
        }
        inputs.push(input);
    }
    drop_parameter_names(&mut inputs);
    inputs
}

/// The one attribute that feeds the leaves of a location.
fn attribute(entry: Entry, sharing: &[Varying], faults: &mut Faults) -> VertexInput {
    let first = &sharing[0];
    let location = first.location.unwrap_or(0);
    let (mut name, mut len) = (names::of_varying(first, entry.dialect), 0);
    for (index, leaf) in sharing.iter().enumerate() {
        // Components are 32 bits wide, so a 64-bit scalar takes two.
        let skipped = leaf.component / leaf.scalar.size().div_ceil(4);
        len = len.max(skipped.saturating_add(leaf.len));
        if leaf.scalar != first.scalar {
            let inputs =
                Parties::from([varyings::party(entry, first), varyings::party(entry, leaf)]);
            faults.blame(entry.origin, LinkErrorKind::MixedAttribute { location, inputs });
            break;
        }
        if index > 0 && leaf.component != sharing[index - 1].component {
            let other = names::of_varying(leaf, entry.dialect);
            if !names::is_numbered(&other, "location_") {
                name = format!("{name}_{}", without_parameter(&other));
            }
        }
    }
    let semantic = first.semantic.as_deref().filter(|_| entry.module.format() == Format::Dxil);
    let semantic = semantic.map(|semantic| {
        let stem = semantic.trim_end_matches(|c: char| c.is_ascii_digit());
        (stem.to_owned(), semantic[stem.len()..].parse().unwrap_or(0))
    });
    VertexInput {
        name,
        location,
        scalar: first.scalar,
        len,
        dims: Vec::new(),
        matrix: None,
        semantic,
    }
}

fn without_parameter(name: &str) -> &str {
    name.split_once('.').map(|(_, member)| member).filter(|rest| !rest.is_empty()).unwrap_or(name)
}

/// Turns `input.Pos` into `Pos`, unless that would make two names alike.
fn drop_parameter_names(inputs: &mut [VertexInput]) {
    if !inputs.iter().any(|input| input.name.contains('.')) {
        return;
    }
    let mut uses: HashMap<String, usize> = HashMap::new();
    for input in &*inputs {
        *uses.entry(without_parameter(&input.name).to_owned()).or_insert(0) += 1;
    }
    for input in inputs {
        let short = without_parameter(&input.name).to_owned();
        if uses[&short] == 1 {
            input.name = short;
        }
    }
}
