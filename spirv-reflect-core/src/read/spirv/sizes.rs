//! Gives arrays their lengths and aggregates their sizes, in one forward loop.

use super::Reader;
use crate::model::{Axis, Error, ErrorKind, Qualifiers, TypeKind};
use crate::spirv::Op;

/// A bit for each opcode whose type has no size yet. A type that is still a forward pointer was
/// never completed, which is an error.
const UNMEASURED: u64 = 1 << Op::TYPE_ARRAY.0
    | 1 << Op::TYPE_RUNTIME_ARRAY.0
    | 1 << Op::TYPE_STRUCT.0
    | 1 << Op::TYPE_FORWARD_POINTER.0;

impl Reader<'_> {
    pub(super) fn measure_types(&mut self) -> Result<(), Error> {
        for index in 0..self.module.types.len() {
            // One test on the opcode is easier to predict than a jump on the kind.
            let opcode = self.words[self.module.types[index].origin as usize] & 0xffff;
            if opcode >= u64::BITS || UNMEASURED >> opcode & 1 == 0 {
                continue;
            }
            self.module.types[index].size = match self.module.types[index].kind {
                TypeKind::Struct => self.measure_struct(index)?,
                TypeKind::Array { .. } => self.measure_array(index)?,
                TypeKind::RuntimeArray { element, stride } => {
                    (stride.is_some() && self.module.has_layout(element)).then_some(0)
                }
                _ => {
                    let ahead = self.instruction(self.module.types[index].origin);
                    return Err(ahead.undefined(ahead.words[1], "pointer type"));
                }
            };
        }
        Ok(())
    }

    fn measure_array(&mut self, index: usize) -> Result<Option<u64>, Error> {
        let record = self.module.types[index];
        let TypeKind::Array { element, stride, .. } = record.kind else { return Ok(None) };
        let this = self.instruction(record.origin);
        let length = this.word(3)?;
        let Some((len, source)) = self.count(length) else {
            // A length of 0 would pass for a real one, so the type becomes opaque.
            self.module.types[index].kind = TypeKind::Other(Op::TYPE_ARRAY.0);
            return Ok(None);
        };
        let specialized = source != Axis::Fixed;
        self.module.types[index].kind = TypeKind::Array { element, len, stride, specialized };
        let stride = stride.filter(|_| self.module.has_layout(element));
        Ok(stride.map(|stride| u64::from(stride) * u64::from(len)))
    }

    fn measure_struct(&mut self, index: usize) -> Result<Option<u64>, Error> {
        let record = &self.module.types[index];
        let members = &self.module.members[record.members.range()];
        let mut shared = if members.is_empty() { Qualifiers::empty() } else { Qualifiers::all() };
        // The offset and the size of the last member in memory.
        let mut last = Some((0, 0));
        for member in members {
            shared &= member.decorations.qualifiers;
            last = match (last, member.offset, self.module.member_size(member)) {
                (Some(last), Some(offset), Some(size)) => Some(last.max((offset, size))),
                _ => None,
            };
        }
        let size =
            match last {
                Some((offset, size)) => Some(size.checked_add(offset.into()).ok_or_else(|| {
                    Error::new(ErrorKind::SizeOverflow, record.origin as usize * 4)
                })?),
                None => None,
            };
        let blocks = Qualifiers::BLOCK.union(Qualifiers::BUFFER_BLOCK);
        self.module.types[index].qualifiers |= shared.difference(blocks);
        Ok(size)
    }
}
