//! The type table.

use std::ops::Index;

use super::codes::ty;
use super::stream::{Stream, StreamBlock, index, text};
use crate::model::Error;

/// A position in [`Types`]. Every id that exists is in range.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read::dxil) struct LlvmTypeId(u32);

impl LlvmTypeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub(in crate::read::dxil) enum LlvmType {
    Void,
    /// Arguments of this type are not values.
    MetadataOrLabel,
    Float(u32),
    Integer(u32),
    Pointer(LlvmTypeId),
    Array(LlvmTypeId, u64),
    Vector(LlvmTypeId, u64),
    Struct {
        name: Box<str>,
        members: Box<[LlvmTypeId]>,
    },
    Function {
        result: LlvmTypeId,
        parameters: Box<[LlvmTypeId]>,
    },
    Other,
}

/// A module's types. Each refers only to those before it: HLSL has no recursive types.
#[derive(Default)]
pub(in crate::read::dxil) struct Types(Vec<LlvmType>);

impl Types {
    pub(super) fn read(&mut self, stream: &Stream<'_>, block: StreamBlock) -> Result<(), Error> {
        let mut cursor = stream.enter(block);
        let mut name = String::new();
        while let Some(code) = cursor.next_record(stream)? {
            match code {
                ty::COUNT => {}
                ty::STRUCT_NAME => name = text(cursor.operands()),
                _ => {
                    let ty = self.decode(code, cursor.operands(), &mut name);
                    self.0.push(ty.ok_or_else(|| cursor.malformed("a type"))?);
                }
            }
        }
        Ok(())
    }

    fn decode(&self, code: u64, operands: &[u64], name: &mut String) -> Option<LlvmType> {
        let list = |ids: &[u64]| ids.iter().map(|&id| self.id(id)).collect::<Option<_>>();
        Some(match (code, operands) {
            (ty::VOID, _) => LlvmType::Void,
            (ty::FLOAT, _) => LlvmType::Float(32),
            (ty::DOUBLE, _) => LlvmType::Float(64),
            (ty::HALF, _) => LlvmType::Float(16),
            (ty::LABEL | ty::METADATA, _) => LlvmType::MetadataOrLabel,
            (ty::OPAQUE, _) => {
                name.clear();
                LlvmType::Other
            }
            (ty::INTEGER, &[bits]) => LlvmType::Integer(bits.try_into().ok()?),
            (ty::POINTER, &[pointee, ..]) => LlvmType::Pointer(self.id(pointee)?),
            (ty::ARRAY, &[len, element]) => LlvmType::Array(self.id(element)?, len),
            (ty::VECTOR, &[len, element]) => LlvmType::Vector(self.id(element)?, len),
            (ty::ANONYMOUS_STRUCT | ty::NAMED_STRUCT, [_, members @ ..]) => {
                LlvmType::Struct { name: std::mem::take(name).into(), members: list(members)? }
            }
            (ty::FUNCTION, [_, result, parameters @ ..]) => {
                LlvmType::Function { result: self.id(*result)?, parameters: list(parameters)? }
            }
            (
                ty::INTEGER
                | ty::POINTER
                | ty::ARRAY
                | ty::VECTOR
                | ty::ANONYMOUS_STRUCT
                | ty::NAMED_STRUCT
                | ty::FUNCTION,
                _,
            ) => return None,
            _ => LlvmType::Other,
        })
    }

    pub fn id(&self, number: u64) -> Option<LlvmTypeId> {
        (index(number) < self.0.len()).then_some(LlvmTypeId(number as u32))
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = LlvmTypeId> + ExactSizeIterator + use<> {
        (0..self.0.len() as u32).map(LlvmTypeId)
    }

    /// The members of a struct. Other types have none.
    pub fn members(&self, id: LlvmTypeId) -> &[LlvmTypeId] {
        match &self[id] {
            LlvmType::Struct { members, .. } => members,
            _ => &[],
        }
    }
}

impl Index<LlvmTypeId> for Types {
    type Output = LlvmType;

    fn index(&self, id: LlvmTypeId) -> &LlvmType {
        &self.0[id.index()]
    }
}
