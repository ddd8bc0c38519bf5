//! Settles how far apart the pointees of each address lie: by the shader's code, or by `steps(...)`.

use std::collections::HashMap;

use spirv_reflect_core::shape::{Shape, ShapeId, Shapes, Spelling, Step};

use crate::names::{Case, not_among};
use crate::request::{At, Problem, Request, Site};

/// In bytes, for each address that has one.
pub type Steps = HashMap<ShapeId, u32>;

/// `shader` is where a step that stays open is reported.
pub fn settle(
    request: &Request,
    shapes: &Shapes,
    shader: Site,
    problems: &mut Vec<Problem>,
) -> Steps {
    let given: Vec<_> = request.scopes().flat_map(|(_, options)| &options.steps).collect();
    let (mut steps, mut known) = (Steps::new(), Vec::new());
    for (id, shape) in shapes.iter() {
        let &Shape::Address { pointee: Some(pointee), step } = shape else { continue };
        let name = Case::Type.of(&Spelling::Glsl.shape(shapes, pointee));
        let mut step = step;
        for &&At { site, value: (_, bytes) } in given.iter().filter(|it| it.value.0 == name) {
            let message = refusal(&name, bytes, step, shapes, pointee);
            problems.extend(message.map(|message| Problem { site, message }));
            step = Step::Bytes(bytes);
        }
        if let Step::Open { .. } = step {
            let message = format!(
                "the shader moves an address of `{name}`, and its code does not tell how far one \
                 `{name}` is from the next; say so with `steps({name} = BYTES)`. In GLSL, that is \
                 its size ({}) rounded up to its `buffer_reference_align` (16 by default)",
                shapes.size(pointee)
            );
            problems.push(Problem { site: shader, message });
        }
        steps.extend(step.bytes().map(|bytes| (id, bytes)));
        known.push(name);
    }
    for option in given.iter().filter(|option| !known.contains(&option.value.0)) {
        let message = not_among("pointee", &option.value.0, known.iter().map(String::as_str));
        problems.push(Problem { site: option.site, message });
    }
    steps
}

/// Why `bytes` cannot be the step of `pointee`, of which `step` is known.
fn refusal(
    name: &str,
    bytes: u32,
    step: Step,
    shapes: &Shapes,
    pointee: ShapeId,
) -> Option<String> {
    let measure = shapes.measure(pointee);
    if shapes.runtime_array(pointee).is_some() {
        Some(format!("`{name}` ends in a runtime array, so it has no step"))
    } else if let Some(other) = step.bytes().filter(|&other| other != bytes) {
        Some(format!("`{name}` steps by {other} bytes, not by {bytes}"))
    } else if u64::from(bytes) < measure.extent || !bytes.is_multiple_of(measure.scalar_alignment) {
        Some(format!(
            "the step of `{name}` must be at least {} bytes, and a multiple of {}",
            measure.extent, measure.scalar_alignment
        ))
    } else {
        None
    }
}
