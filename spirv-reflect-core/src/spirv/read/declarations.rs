//! Reads types, constants and variables.

use super::constants::OpenConstant;
use super::descriptors::VariableState;
use super::ids::Part;
use super::survey::is_preamble;
use super::walk::Walk;
use super::{Def, Reader};
use crate::model::records::{Decorations, MemberRecord, Span, TypeRecord, VariableRecord};
use crate::spirv::{ImageFormat, Instruction, Op, StorageClass};
use crate::{Dimension, Error, ImageInfo, Scalar, TypeId, TypeKind, limits};

/// A type that an instruction refers to.
#[derive(Clone, Copy)]
struct Held {
    ty: TypeId,
    depth: u8,
    is_handle: bool,
}

impl Reader<'_> {
    #[inline(never)]
    pub(super) fn read_declarations(&mut self, start: u32, end: u32) -> Result<(), Error> {
        let mut walk = Walk::new(self.words, start, end);
        while let Some(this) = walk.step() {
            self.declare(this)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn declare(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let op = this.op();
        let other = TypeKind::Other(op.0);
        let mut members = Span::default();
        let (mut depth, mut is_handle) = (0, false);
        let kind = match op {
            Op::TYPE_VOID => TypeKind::Void,
            Op::TYPE_BOOL => TypeKind::Scalar(Scalar::Bool),
            Op::TYPE_INT => integer(this.word(2)?, this.word(3)?).map_or(other, TypeKind::Scalar),
            Op::TYPE_FLOAT => {
                float(this.word(2)?, this.words.get(3).copied()).map_or(other, TypeKind::Scalar)
            }
            Op::TYPE_VECTOR | Op::TYPE_VECTOR_ID_EXT => {
                let len = match op {
                    Op::TYPE_VECTOR => Some(this.word(3)?),
                    _ => self.plain_index(this.word(3)?),
                };
                match (self.held_kind(this, 2)?, len) {
                    (TypeKind::Scalar(scalar), Some(len)) => TypeKind::Vector { scalar, len },
                    _ => other,
                }
            }
            Op::TYPE_MATRIX => match self.held_kind(this, 2)? {
                TypeKind::Vector { scalar, len } => {
                    TypeKind::Matrix { scalar, columns: this.word(3)?, rows: len }
                }
                _ => other,
            },
            Op::TYPE_IMAGE | Op::TYPE_SAMPLED_IMAGE => {
                is_handle = true;
                match (op, self.held_kind(this, 2)?) {
                    (Op::TYPE_IMAGE, TypeKind::Scalar(texel)) => {
                        TypeKind::Image(image(this, texel)?)
                    }
                    (Op::TYPE_SAMPLED_IMAGE, TypeKind::Image(image)) => {
                        TypeKind::SampledImage(image)
                    }
                    _ => other,
                }
            }
            Op::TYPE_SAMPLER => {
                is_handle = true;
                TypeKind::Sampler
            }
            Op::TYPE_ACCELERATION_STRUCTURE_KHR => {
                is_handle = true;
                TypeKind::AccelerationStructure
            }
            Op::TYPE_TENSOR_ARM | Op::TYPE_BUFFER_EXT => {
                is_handle = true;
                other
            }
            Op::TYPE_ARRAY | Op::TYPE_RUNTIME_ARRAY => {
                let held = self.held(this, 2)?;
                (depth, is_handle) = (u32::from(held.depth) + 1, held.is_handle);
                let element = held.ty;
                match op {
                    // The length is evaluated once the decorations are known.
                    Op::TYPE_ARRAY => {
                        TypeKind::Array { element, len: 0, stride: None, specialized: false }
                    }
                    _ => TypeKind::RuntimeArray { element, stride: None },
                }
            }
            Op::TYPE_STRUCT => {
                (members, depth, is_handle) = self.declare_members(this)?;
                TypeKind::Struct
            }
            Op::TYPE_POINTER | Op::TYPE_FORWARD_POINTER | Op::TYPE_UNTYPED_POINTER_KHR => {
                let storage_class = StorageClass(this.word(2)?);
                let held =
                    if op.0 == Op::TYPE_POINTER.0 { Some(self.held(this, 3)?) } else { None };
                is_handle = match storage_class {
                    StorageClass::FUNCTION => matches!(held, Some(Held { is_handle: true, .. })),
                    StorageClass::PHYSICAL_STORAGE_BUFFER => false,
                    _ => true,
                };
                let pointee = held.map(|held| held.ty);
                let kind = TypeKind::Pointer { storage_class, pointee, stride: None };
                if let Def::Type { ty, .. } = self.ids.get(this.words[1])
                    && self.complete_pointer(ty, kind, this)
                {
                    return Ok(());
                }
                kind
            }
            Op::CONSTANT
            | Op::CONSTANT_TRUE
            | Op::CONSTANT_FALSE
            | Op::CONSTANT_NULL
            | Op::CONSTANT_COMPOSITE
            | Op::CONSTANT_COMPOSITE_REPLICATE_EXT
            | Op::SPEC_CONSTANT_COMPOSITE
            | Op::SPEC_CONSTANT_COMPOSITE_REPLICATE_EXT => {
                return self.ids.define(this.word(2)?, Def::Constant { at: this.at }, this);
            }
            Op::SPEC_CONSTANT | Op::SPEC_CONSTANT_TRUE | Op::SPEC_CONSTANT_FALSE => {
                let index = self.open_constants.len() as u32;
                self.open_constants.push(OpenConstant::new(this.at));
                return self.ids.define(this.word(2)?, Def::Open { index }, this);
            }
            Op::SPEC_CONSTANT_OP => {
                let index = self.folded.len() as u32;
                self.folded.push(super::Folded::new(this.at));
                return self.ids.define(this.word(2)?, Def::Folded { index }, this);
            }
            Op::VARIABLE | Op::UNTYPED_VARIABLE_KHR => return self.declare_variable(this),
            Op::DECORATION_GROUP => return self.declare_group(this),
            Op::TYPE_FUNCTION | Op::LINE => return Ok(()),
            _ if is_preamble(op) || this.words.len() < 2 => return Ok(()),
            _ => return self.ids.note_skipped(this.words[1], this, self.words[3]),
        };
        if depth > limits::TYPE_DEPTH {
            let limit = limits::TYPE_DEPTH.into();
            return Err(this.past_limit("the nesting of types", depth.into(), limit));
        }
        let ty = self.push_type(kind, members, this.at);
        self.ids.define(this.word(1)?, Def::Type { ty, depth: depth as u8, is_handle }, this)
    }

    #[inline(always)]
    fn push_type(&mut self, kind: TypeKind, members: Span, origin: u32) -> TypeId {
        let ty = TypeId(self.module.types.len() as u32);
        self.module.types.push(TypeRecord { members, origin, ..TypeRecord::new(kind) });
        ty
    }

    /// Whether `this` only completes or repeats a pointer that was declared ahead.
    #[cold]
    fn complete_pointer(&mut self, ty: TypeId, kind: TypeKind, this: Instruction<'_>) -> bool {
        let record = &mut self.module.types[ty.index()];
        if self.words[record.origin as usize] & 0xffff == Op::TYPE_FORWARD_POINTER.0 {
            (record.kind, record.origin) = (kind, this.at);
            return true;
        }
        this.op() == Op::TYPE_FORWARD_POINTER
    }

    /// The members, the depth of the struct, and whether it holds handles.
    fn declare_members(&mut self, this: Instruction<'_>) -> Result<(Span, u32, bool), Error> {
        let len = this.words.len().saturating_sub(2) as u32;
        if len > limits::STRUCT_MEMBERS {
            let limit = limits::STRUCT_MEMBERS.into();
            return Err(this.past_limit("the number of members in a struct", len.into(), limit));
        }
        let start = self.module.members.len() as u32;
        let (mut depth, mut is_handle) = (0, false);
        for operand in 2..this.words.len() {
            let held = self.held(this, operand)?;
            depth = depth.max(held.depth);
            is_handle |= held.is_handle;
            self.module.members.push(MemberRecord {
                name: Span::default(),
                ty: held.ty,
                offset: None,
                matrix_stride: None,
                decorations: Decorations::default(),
            });
        }
        Ok((Span { start, len }, u32::from(depth) + 1, is_handle))
    }

    fn declare_variable(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let storage_class = StorageClass(this.word(3)?);
        if storage_class == StorageClass::FUNCTION {
            return Ok(());
        }
        let ty = match (this.op(), self.held_kind(this, 1)?) {
            (Op::VARIABLE, TypeKind::Pointer { pointee: Some(pointee), .. }) => pointee,
            (Op::VARIABLE, _) => return Err(this.undefined(this.words[1], "pointer type")),
            _ if this.words.len() > 4 => self.held(this, 4)?.ty,
            _ => self.push_type(TypeKind::Void, Span::default(), 0),
        };
        let index = self.module.variables.len() as u32;
        let record = VariableRecord::new(Span::default(), ty, storage_class);
        self.module.variables.push(VariableRecord { origin: this.at, ..record });
        self.variables.push(VariableState::default());
        self.ids.define(this.words[2], Def::Variable { index, levels: 0, part: Part::ANY }, this)
    }

    #[inline(always)]
    fn held(&mut self, this: Instruction<'_>, operand: usize) -> Result<Held, Error> {
        let id = this.word(operand)?;
        match self.ids.get(id) {
            Def::Type { ty, depth, is_handle } => Ok(Held { ty, depth, is_handle }),
            _ => self.adopt_skipped_type(id, this),
        }
    }

    #[inline(always)]
    fn held_kind(&mut self, this: Instruction<'_>, operand: usize) -> Result<TypeKind, Error> {
        let held = self.held(this, operand)?;
        Ok(self.module.types[held.ty.index()].kind)
    }

    /// Only its use shows that an unknown instruction declared a type.
    #[cold]
    fn adopt_skipped_type(&mut self, id: u32, user: Instruction<'_>) -> Result<Held, Error> {
        let Def::Skipped { at } = self.ids.get(id) else { return Err(user.undefined(id, "type")) };
        let op = self.instruction(at).op();
        if op.name().is_some_and(|name| !name.starts_with("OpType")) {
            return Err(user.undefined(id, "type"));
        }
        let ty = self.push_type(TypeKind::Other(op.0), Span::default(), at);
        let is_handle = op.name().is_none();
        self.ids.replace(id, Def::Type { ty, depth: 0, is_handle });
        Ok(Held { ty, depth: 0, is_handle })
    }
}

fn integer(width: u32, signedness: u32) -> Option<Scalar> {
    let (unsigned, signed) = match width {
        8 => (Scalar::U8, Scalar::I8),
        16 => (Scalar::U16, Scalar::I16),
        32 => (Scalar::U32, Scalar::I32),
        64 => (Scalar::U64, Scalar::I64),
        _ => return None,
    };
    Some(if signedness == 0 { unsigned } else { signed })
}

fn float(width: u32, encoding: Option<u32>) -> Option<Scalar> {
    const BFLOAT16: u32 = 0;
    const FLOAT8_E4M3: u32 = 4214;
    const FLOAT8_E5M2: u32 = 4215;
    match (width, encoding) {
        (32, None) => Some(Scalar::F32),
        (64, None) => Some(Scalar::F64),
        (16, None) => Some(Scalar::F16),
        (16, Some(BFLOAT16)) => Some(Scalar::BF16),
        (8, Some(FLOAT8_E4M3)) => Some(Scalar::F8E4M3),
        (8, Some(FLOAT8_E5M2)) => Some(Scalar::F8E5M2),
        _ => None,
    }
}

fn image(this: Instruction<'_>, sample_type: Scalar) -> Result<ImageInfo, Error> {
    let &[_, _, _, dim, depth, arrayed, multisampled, sampled, format, ..] = this.words else {
        return Err(this.too_short());
    };
    Ok(ImageInfo {
        dimension: match dim {
            0 => Dimension::D1,
            1 => Dimension::D2,
            2 => Dimension::D3,
            3 => Dimension::Cube,
            4 => Dimension::Rect,
            5 => Dimension::Buffer,
            6 => Dimension::SubpassData,
            other => Dimension::Other(other),
        },
        arrayed: arrayed != 0,
        multisampled: multisampled != 0,
        depth: depth == 1,
        storage: sampled == 2,
        format: ImageFormat(format),
        sample_type,
    })
}
