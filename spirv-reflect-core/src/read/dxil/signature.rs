//! Input, output, patch-constant and primitive signatures, as one variable for each row.

use std::ops::Range;

use super::bitcode::List;
use super::budget::Budget;
use super::codes::element_field as field;
use super::types::Builder;
use crate::model::dxil::SignatureRow;
use crate::model::records::{Decorations, Span, VariableRecord};
use crate::model::{Error, Qualifiers};
use crate::spirv::{BuiltIn, StorageClass};
use crate::vocabulary::Stage;

/// DXIL's 16-bit integers and floats. Without native 16-bit types they ask for a minimum precision.
const NARROW_COMPONENT_TYPES: [u32; 5] = [2, 3, 8, 11, 12];

const STREAM_TAG: u64 = 0;

/// The three signatures of an entry point, in the order of their metadata.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Signature {
    Input,
    Output,
    /// Patch constants, or a mesh shader's primitive attributes.
    Shared,
}

/// How many vertices or primitives each signature has a value for. `None` where it has one value.
pub(super) type Repeats = [Option<u32>; 3];

/// The variables of each signature's elements, by element id.
pub(super) struct Elements([Vec<Range<u32>>; 3]);

impl Elements {
    pub fn read(
        signatures: List<'_>,
        stage: Stage,
        repeats: Repeats,
        budget: &Budget,
        rows: &mut Vec<SignatureRow>,
        out: &mut Builder,
    ) -> Result<Self, Error> {
        let mut elements = Self(Default::default());
        for signature in [Signature::Input, Signature::Output, Signature::Shared] {
            let side = Side::new(signature, stage, repeats[signature as usize]);
            for element in signatures.get(signature as usize).list("a signature")?.iter() {
                let first = out.module.variables.len() as u32;
                side.add(element.list("an element of a signature")?, budget, rows, out)?;
                elements.0[signature as usize].push(first..out.module.variables.len() as u32);
            }
        }
        Ok(elements)
    }

    /// The variables of an element: of one row, or of all.
    pub fn variables(&self, signature: Signature, id: u32, row: Option<u32>) -> Range<u32> {
        let all = self.0[signature as usize].get(id as usize).cloned().unwrap_or_default();
        match row.and_then(|row| all.clone().nth(row as usize)) {
            Some(variable) => variable..variable + 1,
            None => all,
        }
    }
}

/// What all elements of one signature have in common.
struct Side {
    stage: Stage,
    storage_class: StorageClass,
    rate: Qualifiers,
    repeats: Option<u32>,
}

impl Side {
    fn new(signature: Signature, stage: Stage, repeats: Option<u32>) -> Self {
        let (storage_class, rate) = match (signature, stage) {
            (Signature::Input, _) => (StorageClass::INPUT, Qualifiers::empty()),
            (Signature::Output, _) => (StorageClass::OUTPUT, Qualifiers::empty()),
            (_, Stage::Mesh) => (StorageClass::OUTPUT, Qualifiers::PER_PRIMITIVE),
            (_, Stage::TessellationEvaluation) => (StorageClass::INPUT, Qualifiers::PATCH),
            _ => (StorageClass::OUTPUT, Qualifiers::PATCH),
        };
        Self { stage, storage_class, rate, repeats }
    }

    fn add(
        &self,
        element: List<'_>,
        budget: &Budget,
        rows: &mut Vec<SignatureRow>,
        out: &mut Builder,
    ) -> Result<(), Error> {
        let name = element.get(field::NAME).text()?;
        let indices = element.get(field::INDICES).list("the indices of a semantic")?;
        let (first_row, columns) = (element.u32(field::FIRST_ROW)?, element.u32(field::COLUMNS)?);
        let in_registers = first_row != u32::MAX;
        let component = if in_registers { element.u32(field::FIRST_COLUMN)? } else { 0 };
        let (Some(scalar), 1..=4, 0..=3, true) = (
            out.scalar(element.u32(field::COMPONENT_TYPE)?),
            columns,
            component,
            component.saturating_add(columns) <= 4
                && element.u32(field::ROWS)? as usize == indices.len(),
        ) else {
            return Err(element.malformed());
        };
        let mut qualifiers = self.rate | interpolation(element.u32(field::INTERPOLATION)?);
        let is_narrow = NARROW_COMPONENT_TYPES.contains(&element.u32(field::COMPONENT_TYPE)?);
        qualifiers.set(Qualifiers::RELAXED_PRECISION, is_narrow && !out.native_16_bit);
        let built_in = self.built_in(element.u32(field::SYSTEM_VALUE)?, qualifiers);
        let stream = element
            .get(field::PROPERTIES)
            .list("an element's properties")?
            .tag(STREAM_TAG)
            .optional()?;
        let mut ty = out.vector(scalar, columns);
        // What passes outside the registers belongs to the primitive, not to its vertices.
        if let Some(len) = self.repeats.filter(|_| in_registers || self.stage == Stage::Mesh) {
            ty = out.array(ty, len, None);
        }

        for row in 0..indices.len() {
            budget.spend(8 * Budget::RECORD + name.len(), element.at)?;
            let index = indices.u32(row)?;
            let register = first_row.checked_add(row as u32).filter(|_| in_registers);
            let semantic = out.module.intern(&format!("{name}{index}"));
            let stands_alone = index == 0 && indices.len() == 1;
            let own_name =
                if stands_alone { Span { len: name.len() as u32, ..semantic } } else { semantic };
            let variable = VariableRecord {
                decorations: Decorations {
                    qualifiers,
                    location: register.filter(|_| built_in.is_none()),
                    component: component as u8,
                    built_in,
                    semantic,
                    ..Decorations::default()
                },
                ..VariableRecord::new(own_name, ty, self.storage_class)
            };
            out.module.variables.push(variable);
            rows.push(SignatureRow {
                name: name.into(),
                index,
                register,
                stream: stream.unwrap_or(0),
            });
        }
        Ok(())
    }

    /// SPIR-V's twin of a system value. `SV_Target` has none: it is an output with a location.
    fn built_in(&self, semantic_kind: u32, qualifiers: Qualifiers) -> Option<BuiltIn> {
        const ARBITRARY: u32 = 0;
        const TARGET: u32 = 16;
        let in_fragment = self.stage == Stage::Fragment;
        Some(match semantic_kind {
            ARBITRARY | TARGET => return None,
            1 => BuiltIn::VERTEX_INDEX,
            2 => BuiltIn::INSTANCE_INDEX,
            3 if in_fragment => BuiltIn::FRAG_COORD,
            3 => BuiltIn::POSITION,
            4 => BuiltIn::LAYER,
            5 => BuiltIn::VIEWPORT_INDEX,
            6 => BuiltIn::CLIP_DISTANCE,
            7 => BuiltIn::CULL_DISTANCE,
            8 | 11 => BuiltIn::INVOCATION_ID,
            9 => BuiltIn::TESS_COORD,
            10 => BuiltIn::PRIMITIVE_ID,
            12 => BuiltIn::SAMPLE_ID,
            13 => BuiltIn::FRONT_FACING,
            14 => BuiltIn::SAMPLE_MASK,
            15 => BuiltIn::FULLY_COVERED_EXT,
            17..=19 => BuiltIn::FRAG_DEPTH,
            20 => BuiltIn::FRAG_STENCIL_REF_EXT,
            25 => BuiltIn::TESS_LEVEL_OUTER,
            26 => BuiltIn::TESS_LEVEL_INNER,
            27 => BuiltIn::VIEW_INDEX,
            28 if qualifiers.contains(Qualifiers::NO_PERSPECTIVE) => {
                BuiltIn::BARY_COORD_NO_PERSP_KHR
            }
            28 => BuiltIn::BARY_COORD_KHR,
            29 if in_fragment => BuiltIn::SHADING_RATE_KHR,
            29 => BuiltIn::PRIMITIVE_SHADING_RATE_KHR,
            30 => BuiltIn::CULL_PRIMITIVE_EXT,
            31 => BuiltIn::BASE_VERTEX,
            32 => BuiltIn::BASE_INSTANCE,
            // A newer system value is still nothing that the host or another stage supplies.
            _ => BuiltIn(i32::MAX as u32),
        })
    }
}

fn interpolation(mode: u32) -> Qualifiers {
    match mode {
        1 => Qualifiers::FLAT,
        3 => Qualifiers::CENTROID,
        4 => Qualifiers::NO_PERSPECTIVE,
        5 => Qualifiers::NO_PERSPECTIVE | Qualifiers::CENTROID,
        6 => Qualifiers::SAMPLE,
        7 => Qualifiers::NO_PERSPECTIVE | Qualifiers::SAMPLE,
        _ => Qualifiers::empty(),
    }
}
