//! Writes decorations into the records of their targets.

use super::{Def, Reader};
use crate::model::records::{Decorations, Span};
use crate::model::{Error, Qualifiers, TypeId, TypeKind};
use crate::spirv::{BuiltIn, Decoration, Instruction, Op};
use crate::vocabulary::DescriptorKind;

/// The `OpDecorate`s on a decoration group: the last of each kind that the model holds.
pub(super) type DecorationGroup<'w> = Vec<(Instruction<'w>, Span)>;

/// A stride or an offset that is given as the id of a constant.
pub(super) struct ByConstant {
    target: u32,
    member: Option<u32>,
    constant: u32,
}

/// A decoration with its first operand, or with its text.
#[derive(Clone, Copy)]
struct Note {
    decoration: Decoration,
    value: u32,
    text: Span,
}

impl<'w> Reader<'w> {
    #[inline(always)]
    fn note(&mut self, this: Instruction<'_>, operand: usize) -> Result<Note, Error> {
        let mut note = bare_note(this, operand, Span::default())?;
        if let Decoration::USER_SEMANTIC | Decoration::USER_TYPE_GOOGLE = note.decoration {
            note.text = self.string(this, operand + 1);
        }
        Ok(note)
    }

    #[inline(always)]
    pub(super) fn decorate(&mut self, target: u32, this: Instruction<'w>) -> Result<(), Error> {
        let note = self.note(this, 2)?;
        match self.ids.get(target) {
            Def::Group { index } => self.add_to_group(index, this, note),
            def => self.apply(target, def, note),
        }
        Ok(())
    }

    #[inline(always)]
    fn apply(&mut self, target: u32, def: Def, note: Note) {
        match (def, note.decoration) {
            (Def::Variable { index, .. }, _) => self.apply_to_variable(index as usize, note),
            (Def::Type { ty, .. }, Decoration::BLOCK) => {
                self.module.types[ty.index()].qualifiers |= Qualifiers::BLOCK;
            }
            (Def::Type { ty, .. }, Decoration::BUFFER_BLOCK) => {
                self.module.types[ty.index()].qualifiers |= Qualifiers::BUFFER_BLOCK;
            }
            (Def::Type { ty, .. }, Decoration::ARRAY_STRIDE) => self.set_stride(ty, note.value),
            (Def::Type { .. }, Decoration::ARRAY_STRIDE_ID_EXT) => {
                self.by_constant.push(ByConstant { target, member: None, constant: note.value });
            }
            (Def::Open { index }, Decoration::SPEC_ID) => {
                self.open_constants[index as usize].spec_id = Some(note.value);
            }
            (_, Decoration::BUILT_IN) if note.value == BuiltIn::WORKGROUP_SIZE.0 => {
                self.workgroup_size = Some(target);
            }
            _ => {}
        }
    }

    fn set_stride(&mut self, ty: TypeId, value: u32) {
        if let TypeKind::Array { stride, .. }
        | TypeKind::RuntimeArray { stride, .. }
        | TypeKind::Pointer { stride, .. } = &mut self.module.types[ty.index()].kind
        {
            *stride = Some(value);
        }
    }

    #[inline(always)]
    fn apply_to_variable(&mut self, index: usize, note: Note) {
        let (record, state) = (&mut self.module.variables[index], &mut self.variables[index]);
        match note.decoration {
            Decoration::DESCRIPTOR_SET => state.set = note.value,
            Decoration::BINDING => state.binding = Some(note.value),
            Decoration::INPUT_ATTACHMENT_INDEX => record.input_attachment = Some(note.value),
            Decoration::INDEX => record.blend_index = note.value,
            Decoration::XFB_BUFFER => record.feedback.buffer = Some(note.value),
            Decoration::XFB_STRIDE => record.feedback.stride = Some(note.value),
            Decoration::OFFSET => record.feedback.offset = Some(note.value),
            Decoration::STREAM => record.feedback.stream = note.value,
            Decoration::WEIGHT_TEXTURE_QCOM => state.image = DescriptorKind::SampleWeightImage,
            Decoration::BLOCK_MATCH_TEXTURE_QCOM => state.image = DescriptorKind::BlockMatchImage,
            Decoration::COUNTER_BUFFER => {
                if let Def::Variable { index, .. } = self.ids.get(note.value) {
                    record.counter = Some(index);
                }
            }
            _ => apply_shared(&mut record.decorations, note),
        }
    }

    #[inline(always)]
    pub(super) fn decorate_member(
        &mut self,
        target: u32,
        index: u32,
        this: Instruction<'_>,
    ) -> Result<(), Error> {
        let note = self.note(this, 3)?;
        self.apply_to_member(target, index, note);
        Ok(())
    }

    #[inline(always)]
    fn apply_to_member(&mut self, target: u32, index: u32, note: Note) {
        let Some(member) = self.member(target, index) else { return };
        match note.decoration {
            Decoration::OFFSET => member.offset = Some(note.value),
            Decoration::MATRIX_STRIDE => member.matrix_stride = Some(note.value),
            Decoration::OFFSET_ID_EXT => {
                let member = Some(index);
                self.by_constant.push(ByConstant { target, member, constant: note.value });
            }
            _ => apply_shared(&mut member.decorations, note),
        }
    }

    pub(super) fn declare_group(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let index = self.groups.len() as u32;
        self.groups.push(DecorationGroup::new());
        self.ids.define(this.word(1)?, Def::Group { index }, this)
    }

    #[cold]
    fn add_to_group(&mut self, index: u32, this: Instruction<'w>, note: Note) {
        let group = &mut self.groups[index as usize];
        // Keeping only known kinds bounds what each target of the group costs.
        if is_held(note.decoration) {
            group.retain(|(earlier, _)| earlier.words[2] != note.decoration.0);
            group.push((this, note.text));
        }
    }

    #[cold]
    pub(super) fn apply_group(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let Def::Group { index } = self.ids.get(this.word(1)?) else {
            return Err(this.undefined(this.words[1], "decoration group"));
        };
        for (source, text) in self.groups[index as usize].clone() {
            let note = bare_note(source, 2, text)?;
            if this.op() == Op::GROUP_DECORATE {
                for &target in &this.words[2..] {
                    self.apply(target, self.ids.get(target), note);
                }
            } else {
                for &[owner, member] in this.words[2..].as_chunks().0 {
                    self.apply_to_member(owner, member, note);
                }
            }
        }
        Ok(())
    }

    /// Sets the strides and offsets that are constants. Those that depend on the device or on
    /// specialization stay unknown.
    pub(super) fn apply_layout_constants(&mut self) {
        for ByConstant { target, member, constant } in std::mem::take(&mut self.by_constant) {
            let Some((value, crate::model::Axis::Fixed)) = self.count(constant) else { continue };
            match (member, self.ids.get(target)) {
                (None, Def::Type { ty, .. }) => self.set_stride(ty, value),
                (Some(index), _) => {
                    let note =
                        Note { decoration: Decoration::OFFSET, value, text: Span::default() };
                    self.apply_to_member(target, index, note);
                }
                _ => {}
            }
        }
    }
}

#[inline(always)]
fn bare_note(this: Instruction<'_>, operand: usize, text: Span) -> Result<Note, Error> {
    let decoration = Decoration(this.word(operand)?);
    match this.words.get(operand + 1) {
        Some(&value) => Ok(Note { decoration, value, text }),
        None if has_value(decoration) => Err(this.too_short()),
        None => Ok(Note { decoration, value: 0, text }),
    }
}

fn has_value(decoration: Decoration) -> bool {
    matches!(
        decoration,
        Decoration::SPEC_ID
            | Decoration::ARRAY_STRIDE
            | Decoration::MATRIX_STRIDE
            | Decoration::BUILT_IN
            | Decoration::LOCATION
            | Decoration::COMPONENT
            | Decoration::INDEX
            | Decoration::BINDING
            | Decoration::DESCRIPTOR_SET
            | Decoration::OFFSET
            | Decoration::XFB_BUFFER
            | Decoration::XFB_STRIDE
            | Decoration::STREAM
            | Decoration::INPUT_ATTACHMENT_INDEX
            | Decoration::ARRAY_STRIDE_ID_EXT
            | Decoration::OFFSET_ID_EXT
            | Decoration::COUNTER_BUFFER
            | Decoration::USER_SEMANTIC
            | Decoration::USER_TYPE_GOOGLE
    )
}

fn is_held(decoration: Decoration) -> bool {
    has_value(decoration)
        || !qualifier(decoration).is_empty()
        || matches!(
            decoration,
            Decoration::WEIGHT_TEXTURE_QCOM | Decoration::BLOCK_MATCH_TEXTURE_QCOM
        )
}

#[inline(always)]
fn apply_shared(decorations: &mut Decorations, note: Note) {
    match note.decoration {
        Decoration::LOCATION => decorations.location = Some(note.value),
        Decoration::COMPONENT => decorations.component = note.value.min(u8::MAX.into()) as u8,
        Decoration::BUILT_IN => decorations.built_in = Some(BuiltIn(note.value)),
        Decoration::USER_SEMANTIC => decorations.semantic = note.text,
        Decoration::USER_TYPE_GOOGLE => decorations.user_type = note.text,
        other => decorations.qualifiers |= qualifier(other),
    }
}

fn qualifier(decoration: Decoration) -> Qualifiers {
    match decoration {
        Decoration::ROW_MAJOR => Qualifiers::ROW_MAJOR,
        Decoration::COL_MAJOR => Qualifiers::COLUMN_MAJOR,
        Decoration::NON_WRITABLE => Qualifiers::NON_WRITABLE,
        Decoration::NON_READABLE => Qualifiers::NON_READABLE,
        Decoration::COHERENT => Qualifiers::COHERENT,
        Decoration::FLAT => Qualifiers::FLAT,
        Decoration::NO_PERSPECTIVE => Qualifiers::NO_PERSPECTIVE,
        Decoration::CENTROID => Qualifiers::CENTROID,
        Decoration::SAMPLE => Qualifiers::SAMPLE,
        Decoration::PATCH => Qualifiers::PATCH,
        Decoration::PER_PRIMITIVE_EXT => Qualifiers::PER_PRIMITIVE,
        Decoration::PER_VERTEX_KHR => Qualifiers::PER_VERTEX,
        Decoration::PER_VIEW_NV => Qualifiers::PER_VIEW,
        Decoration::PER_TASK_NV => Qualifiers::PER_TASK,
        Decoration::RELAXED_PRECISION => Qualifiers::RELAXED_PRECISION,
        Decoration::INVARIANT => Qualifiers::INVARIANT,
        Decoration::RESTRICT => Qualifiers::RESTRICT,
        Decoration::ALIASED => Qualifiers::ALIASED,
        Decoration::VOLATILE => Qualifiers::VOLATILE,
        Decoration::BLOCK => Qualifiers::BLOCK,
        Decoration::BUFFER_BLOCK => Qualifiers::BUFFER_BLOCK,
        _ => Qualifiers::empty(),
    }
}
