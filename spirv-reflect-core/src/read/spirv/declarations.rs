//! Reads types, constants and variables.

use super::constants::{Folded, OpenConstant};
use super::descriptors::VariableState;
use super::ids::Touched;
use super::{Def, Reader};
use crate::model::records::{Decorations, MemberRecord, Span, TypeRecord, VariableRecord};
use crate::model::{Error, TypeId, TypeKind};
use crate::spirv::{ImageFormat, Instruction, Op, StorageClass, Walk};
use crate::vocabulary::{Dimension, ImageInfo, Scalar, limits};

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
        for this in Walk::new(self.words, start, end) {
            self.declare(this)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn declare(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let op = this.op();
        let other = TypeKind::Other(op.0);
        match op {
            Op::TYPE_POINTER => self.declare_pointer(this),
            Op::TYPE_VOID => self.declare_leaf(this, TypeKind::Void, false),
            Op::TYPE_INT => {
                let scalar = integer(this.word(2)?, this.word(3)?);
                self.declare_leaf(this, scalar.map_or(other, TypeKind::Scalar), false)
            }
            Op::TYPE_FLOAT => {
                let scalar = float(this.word(2)?, this.words.get(3).copied());
                self.declare_leaf(this, scalar.map_or(other, TypeKind::Scalar), false)
            }
            Op::TYPE_VECTOR => match (self.held_kind(this, 2)?, this.word(3)?) {
                (TypeKind::Scalar(scalar), len) => {
                    self.declare_leaf(this, TypeKind::Vector { scalar, len }, false)
                }
                _ => self.declare_leaf(this, other, false),
            },
            Op::CONSTANT
            | Op::CONSTANT_TRUE
            | Op::CONSTANT_FALSE
            | Op::CONSTANT_NULL
            | Op::CONSTANT_COMPOSITE
            | Op::SPEC_CONSTANT_COMPOSITE => {
                self.ids.define(this.word(2)?, Def::Constant { at: this.at }, this)
            }
            Op::VARIABLE => self.declare_variable(this),
            Op::TYPE_STRUCT => self.declare_struct(self.instruction(this.at)),
            Op::TYPE_ARRAY | Op::TYPE_RUNTIME_ARRAY => {
                self.declare_array(self.instruction(this.at))
            }
            Op::TYPE_FUNCTION | Op::LINE => Ok(()),
            _ => self.declare_other(self.instruction(this.at)),
        }
    }

    #[inline(never)]
    fn declare_other(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let op = this.op();
        let other = TypeKind::Other(op.0);
        let (kind, is_handle) = match op {
            Op::TYPE_BOOL => (TypeKind::Scalar(Scalar::Bool), false),
            Op::TYPE_MATRIX => match (self.held_kind(this, 2)?, this.word(3)?) {
                (TypeKind::Vector { scalar, len }, columns) => {
                    (TypeKind::Matrix { scalar, columns, rows: len }, false)
                }
                _ => (other, false),
            },
            Op::TYPE_VECTOR_ID_EXT => {
                match (self.held_kind(this, 2)?, self.plain_index(this.word(3)?)) {
                    (TypeKind::Scalar(scalar), Some(len)) => {
                        (TypeKind::Vector { scalar, len }, false)
                    }
                    _ => (other, false),
                }
            }
            Op::TYPE_IMAGE => match self.held_kind(this, 2)? {
                TypeKind::Scalar(texel) => (TypeKind::Image(image(this, texel)?), true),
                _ => (other, true),
            },
            Op::TYPE_SAMPLED_IMAGE => match self.held_kind(this, 2)? {
                TypeKind::Image(image) => (TypeKind::SampledImage(image), true),
                _ => (other, true),
            },
            Op::TYPE_SAMPLER => (TypeKind::Sampler, true),
            Op::TYPE_ACCELERATION_STRUCTURE_KHR => (TypeKind::AccelerationStructure, true),
            Op::TYPE_TENSOR_ARM | Op::TYPE_BUFFER_EXT => (other, true),
            Op::TYPE_FORWARD_POINTER | Op::TYPE_UNTYPED_POINTER_KHR => {
                return self.declare_bare_pointer(this);
            }
            _ => return self.declare_rare_value(this),
        };
        self.declare_leaf(this, kind, is_handle)
    }

    fn declare_rare_value(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let def = match this.op() {
            Op::CONSTANT_COMPOSITE_REPLICATE_EXT | Op::SPEC_CONSTANT_COMPOSITE_REPLICATE_EXT => {
                Def::Constant { at: this.at }
            }
            Op::SPEC_CONSTANT | Op::SPEC_CONSTANT_TRUE | Op::SPEC_CONSTANT_FALSE => {
                self.open_constants.push(OpenConstant::new(this.at));
                Def::Open { index: self.open_constants.len() as u32 - 1 }
            }
            Op::SPEC_CONSTANT_OP => {
                self.folded.push(Folded::new(this.at));
                Def::Folded { index: self.folded.len() as u32 - 1 }
            }
            Op::UNTYPED_VARIABLE_KHR => return self.declare_variable(this),
            Op::DECORATION_GROUP => return self.declare_group(this),
            op if op.is_preamble() || this.words.len() < 2 => return Ok(()),
            _ => return self.ids.note_skipped(this.words[1], this, self.words[3]),
        };
        self.ids.define(this.word(2)?, def, this)
    }

    /// Declares a type that holds no other.
    #[inline(always)]
    fn declare_leaf(
        &mut self,
        this: Instruction<'_>,
        kind: TypeKind,
        is_handle: bool,
    ) -> Result<(), Error> {
        let ty = self.push_type(kind, this.at);
        self.ids.define(this.word(1)?, Def::Type { ty, depth: 0, is_handle }, this)
    }

    /// `inner_depth` is that of the deepest type inside.
    fn declare_aggregate(
        &mut self,
        this: Instruction<'_>,
        kind: TypeKind,
        inner_depth: u8,
        is_handle: bool,
    ) -> Result<TypeId, Error> {
        let depth = u32::from(inner_depth) + 1;
        if depth > limits::TYPE_DEPTH {
            let limit = limits::TYPE_DEPTH.into();
            return Err(this.past_limit("the nesting of types", depth.into(), limit));
        }
        let ty = self.push_type(kind, this.at);
        self.ids.define(this.word(1)?, Def::Type { ty, depth: depth as u8, is_handle }, this)?;
        Ok(ty)
    }

    #[inline(always)]
    fn push_type(&mut self, kind: TypeKind, origin: u32) -> TypeId {
        let ty = TypeId(self.module.types.len() as u32);
        self.module.types.push(TypeRecord {
            size: kind.leaf_size(),
            origin,
            ..TypeRecord::new(kind)
        });
        ty
    }

    #[inline(always)]
    fn declare_pointer(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let (held, storage_class) = (self.held(this, 3)?, StorageClass(this.words[2]));
        let kind = TypeKind::Pointer { storage_class, pointee: Some(held.ty), stride: None };
        if let Def::Type { ty, .. } = self.ids.get(this.words[1])
            && self.complete_pointer(ty, kind, this.at)
        {
            return Ok(());
        }
        self.declare_leaf(this, kind, is_handle(storage_class, held.is_handle))
    }

    /// Declares a pointer ahead of its pointee, or an untyped one.
    fn declare_bare_pointer(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let storage_class = StorageClass(this.word(2)?);
        let kind = TypeKind::Pointer { storage_class, pointee: None, stride: None };
        if let Def::Type { ty, .. } = self.ids.get(this.words[1])
            && (this.op() == Op::TYPE_FORWARD_POINTER || self.complete_pointer(ty, kind, this.at))
        {
            return Ok(());
        }
        self.declare_leaf(this, kind, is_handle(storage_class, false))
    }

    /// False unless `ty` is a pointer that was declared ahead.
    #[cold]
    fn complete_pointer(&mut self, ty: TypeId, kind: TypeKind, origin: u32) -> bool {
        let is_ahead =
            self.instruction(self.module.types[ty.index()].origin).op() == Op::TYPE_FORWARD_POINTER;
        if is_ahead {
            let record = &mut self.module.types[ty.index()];
            (record.kind, record.size, record.origin) = (kind, kind.leaf_size(), origin);
        }
        is_ahead
    }

    fn declare_array(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let held = self.held(this, 2)?;
        let kind = match this.op() {
            // The length is evaluated once the decorations are known.
            Op::TYPE_ARRAY => {
                TypeKind::Array { element: held.ty, len: 0, stride: None, specialized: false }
            }
            _ => TypeKind::RuntimeArray { element: held.ty, stride: None },
        };
        self.declare_aggregate(this, kind, held.depth, held.is_handle).map(drop)
    }

    fn declare_struct(&mut self, this: Instruction<'_>) -> Result<(), Error> {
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
        let ty = self.declare_aggregate(this, TypeKind::Struct, depth, is_handle)?;
        self.module.types[ty.index()].members = Span { start, len };
        Ok(())
    }

    #[inline(always)]
    fn declare_variable(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let storage_class = StorageClass(this.word(3)?);
        if storage_class == StorageClass::FUNCTION {
            return Ok(());
        }
        let ty = match (this.op(), self.held_kind(this, 1)?) {
            (Op::VARIABLE, TypeKind::Pointer { pointee: Some(pointee), .. }) => pointee,
            (Op::VARIABLE, _) => return Err(this.undefined(this.words[1], "pointer type")),
            _ if this.words.len() > 4 => self.held(this, 4)?.ty,
            _ => self.push_type(TypeKind::Void, 0),
        };
        let index = self.module.variables.len() as u32;
        let record = VariableRecord::new(Span::default(), ty, storage_class);
        self.module.variables.push(VariableRecord { origin: this.at, ..record });
        self.variables.push(VariableState::default());
        self.ids.define(this.words[2], Def::Variable { index, levels: 0, part: Touched::ANY }, this)
    }

    #[inline(always)]
    fn held(&mut self, this: Instruction<'_>, operand: usize) -> Result<Held, Error> {
        let id = this.word(operand)?;
        match self.ids.get(id) {
            Def::Type { ty, depth, is_handle } => Ok(Held { ty, depth, is_handle }),
            _ => self.adopt_skipped_type(id, this.at),
        }
    }

    #[inline(always)]
    fn held_kind(&mut self, this: Instruction<'_>, operand: usize) -> Result<TypeKind, Error> {
        let held = self.held(this, operand)?;
        Ok(self.module.types[held.ty.index()].kind)
    }

    /// An instruction that the reader skipped is taken for a type once something uses it as one.
    #[cold]
    fn adopt_skipped_type(&mut self, id: u32, user: u32) -> Result<Held, Error> {
        let user = self.instruction(user);
        let Def::Skipped { at } = self.ids.get(id) else { return Err(user.undefined(id, "type")) };
        let op = self.instruction(at).op();
        if op.name().is_some_and(|name| !name.starts_with("OpType")) {
            return Err(user.undefined(id, "type"));
        }
        let ty = self.push_type(TypeKind::Other(op.0), at);
        let is_handle = op.name().is_none();
        self.ids.replace(id, Def::Type { ty, depth: 0, is_handle });
        Ok(Held { ty, depth: 0, is_handle })
    }
}

/// Whether a pointer can lead to a variable outside the functions.
#[inline(always)]
fn is_handle(storage_class: StorageClass, pointee_is_handle: bool) -> bool {
    (storage_class.0 != StorageClass::FUNCTION.0 || pointee_is_handle)
        && storage_class.0 != StorageClass::PHYSICAL_STORAGE_BUFFER.0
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
