//! Gives arrays their lengths and types their sizes, in one forward loop.

use super::Reader;
use crate::spirv::{Op, StorageClass};
use crate::{Axis, Error, ErrorKind, Qualifiers, TypeKind};

impl Reader<'_> {
    pub(super) fn measure_types(&mut self) -> Result<(), Error> {
        for index in 0..self.module.types.len() {
            let record = &self.module.types[index];
            let size = match record.kind {
                TypeKind::Pointer { pointee: None, .. } => self.measure_bare_pointer(index)?,
                TypeKind::Pointer { storage_class, .. } => address_size(storage_class),
                TypeKind::Scalar(scalar) => scalar.memory_size(),
                TypeKind::Vector { scalar, len } => {
                    scalar.memory_size().map(|size| size * u64::from(len))
                }
                TypeKind::Array { .. } => self.measure_array(index)?,
                TypeKind::RuntimeArray { element, stride: Some(_) } => {
                    self.module.has_layout(element).then_some(0)
                }
                TypeKind::Struct => self.measure_struct(index)?,
                _ => None,
            };
            self.module.types[index].size = size;
        }
        Ok(())
    }

    #[cold]
    fn measure_bare_pointer(&self, index: usize) -> Result<Option<u64>, Error> {
        let this = self.instruction(self.module.types[index].origin);
        match this.op() {
            Op::TYPE_FORWARD_POINTER => Err(this.undefined(this.words[1], "pointer type")),
            _ => Ok(address_size(StorageClass(this.words[2]))),
        }
    }

    fn measure_array(&mut self, index: usize) -> Result<Option<u64>, Error> {
        let record = self.module.types[index];
        let TypeKind::Array { element, stride, .. } = record.kind else { return Ok(None) };
        let this = self.instruction(record.origin);
        let length = this.word(3)?;
        let Some((len, source)) = self.count(length) else {
            // Without a length it is no array that anything could be computed from.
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

fn address_size(storage_class: StorageClass) -> Option<u64> {
    (storage_class.0 == StorageClass::PHYSICAL_STORAGE_BUFFER.0).then_some(8)
}
