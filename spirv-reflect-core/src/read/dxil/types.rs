//! Adds types to the model, each once.

use std::collections::HashMap;

use super::codes::component::*;
use crate::model::records::{MemberRecord, Span, TypeRecord};
use crate::model::{Module, TypeId, TypeKind};
use crate::vocabulary::Scalar;

/// A module under construction.
pub(super) struct Builder {
    pub module: Module,
    /// Whether 16-bit types take 16 bits. If not, they only ask for a minimum precision.
    pub native_16_bit: bool,
    /// The 16-bit matrices of structured buffers, with their scalar and the number of those.
    pub narrow_matrices: HashMap<TypeId, (Scalar, u32)>,
    known: HashMap<TypeKind, TypeId>,
}

impl Builder {
    pub fn new(module: Module, native_16_bit: bool) -> Self {
        Self { module, native_16_bit, narrow_matrices: HashMap::new(), known: HashMap::new() }
    }

    /// How one of DXIL's component types is stored.
    pub fn scalar(&self, component_type: u32) -> Option<Scalar> {
        Some(match (component_type, self.native_16_bit) {
            (I16, true) => Scalar::I16,
            (U16, true) => Scalar::U16,
            (F16 | SNORM_F16 | UNORM_F16, true) => Scalar::F16,
            (I16 | I32, _) => Scalar::I32,
            (BOOL | U16 | U32 | PACKED_I8 | PACKED_U8, _) => Scalar::U32,
            (I64, _) => Scalar::I64,
            (U64, _) => Scalar::U64,
            (F16 | SNORM_F16 | UNORM_F16 | F32 | SNORM_F32 | UNORM_F32, _) => Scalar::F32,
            (F64 | SNORM_F64 | UNORM_F64, _) => Scalar::F64,
            _ => return None,
        })
    }

    /// A type that is not a struct.
    pub fn ty(&mut self, kind: TypeKind) -> TypeId {
        if let Some(&id) = self.known.get(&kind) {
            return id;
        }
        let size = match kind {
            TypeKind::Array { len, stride, .. } => {
                stride.map(|stride| u64::from(stride) * u64::from(len))
            }
            TypeKind::RuntimeArray { stride, .. } => stride.map(|_| 0),
            _ => kind.leaf_size(),
        };
        let id = self.push(TypeRecord { size, ..TypeRecord::new(kind) });
        self.known.insert(kind, id);
        id
    }

    /// A vector, or a scalar if `len` is 1.
    pub fn vector(&mut self, scalar: Scalar, len: u32) -> TypeId {
        self.ty(if len == 1 { TypeKind::Scalar(scalar) } else { TypeKind::Vector { scalar, len } })
    }

    /// Notes a 16-bit matrix of `count` scalars. One with a single row or column is a vector in the
    /// model, so it gets a type of its own, which tells it from real vectors.
    pub fn narrow_matrix(&mut self, mut ty: TypeId, scalar: Scalar, count: u32) -> TypeId {
        let record = self.module.types[ty.index()];
        if !matches!(record.kind, TypeKind::Matrix { .. }) {
            ty = self.push(record);
        }
        self.narrow_matrices.insert(ty, (scalar, count));
        ty
    }

    pub fn array(&mut self, element: TypeId, len: u32, stride: Option<u32>) -> TypeId {
        self.ty(TypeKind::Array { element, len, stride, specialized: false })
    }

    pub fn structure(&mut self, name: &str, members: &[MemberRecord], size: u64) -> TypeId {
        let name = self.module.intern(name);
        let span = Span { start: self.module.members.len() as u32, len: members.len() as u32 };
        self.module.members.extend_from_slice(members);
        self.push(TypeRecord {
            name,
            members: span,
            size: Some(size),
            ..TypeRecord::new(TypeKind::Struct)
        })
    }

    fn push(&mut self, record: TypeRecord) -> TypeId {
        self.module.types.push(record);
        TypeId(self.module.types.len() as u32 - 1)
    }
}
