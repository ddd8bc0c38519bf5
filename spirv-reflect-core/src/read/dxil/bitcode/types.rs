//! The type table.

use std::ops::Index;

use super::stream::{Block, Stream, index, text};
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
    pub(super) fn read(&mut self, stream: &Stream<'_>, block: Block) -> Result<(), Error> {
        let mut cursor = stream.enter(block);
        let mut name = String::new();
        while let Some(code) = cursor.next_record(stream)? {
            match code {
                1 => {}
                19 => name = text(cursor.operands()),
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
            (2, _) => LlvmType::Void,
            (3, _) => LlvmType::Float(32),
            (4, _) => LlvmType::Float(64),
            (10, _) => LlvmType::Float(16),
            (5 | 16, _) => LlvmType::MetadataOrLabel,
            (6, _) => {
                name.clear();
                LlvmType::Other
            }
            (7, &[bits]) => LlvmType::Integer(bits.try_into().ok()?),
            (8, &[pointee, ..]) => LlvmType::Pointer(self.id(pointee)?),
            (11, &[len, element]) => LlvmType::Array(self.id(element)?, len),
            (12, &[len, element]) => LlvmType::Vector(self.id(element)?, len),
            (18 | 20, [_, members @ ..]) => {
                LlvmType::Struct { name: std::mem::take(name).into(), members: list(members)? }
            }
            (21, [_, result, parameters @ ..]) => {
                LlvmType::Function { result: self.id(*result)?, parameters: list(parameters)? }
            }
            (7 | 8 | 11 | 12 | 18 | 20 | 21, _) => return None,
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
