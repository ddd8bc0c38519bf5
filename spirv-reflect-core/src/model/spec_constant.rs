//! Specialization constants.

use super::records::SpecConstantRecord;
use crate::model::Module;
use crate::vocabulary::{Scalar, Value};

/// A value that a pipeline may set. Several constants in the code can share its id.
#[derive(Clone, Copy, Debug)]
pub struct SpecConstant<'m> {
    pub(crate) module: &'m Module,
    pub(crate) record: &'m SpecConstantRecord,
}

impl<'m> SpecConstant<'m> {
    /// Its `SpecId`.
    pub fn id(self) -> u32 {
        self.record.id
    }

    /// The name that the compiler gave it.
    pub fn name(self) -> Option<&'m str> {
        self.module.text(self.record.name)
    }

    /// Its type.
    pub fn scalar(self) -> Scalar {
        self.record.scalar
    }

    /// The bits of its default value, with zeros above the type's width.
    pub fn bits(self) -> u64 {
        self.record.bits
    }

    /// Its default value.
    pub fn default(self) -> Value {
        self.record.scalar.decode(self.record.bits)
    }

    /// The other constants with its id. Their defaults may differ: glslang declares one more for
    /// `local_size_x_id`, and the one with a name stands for them all.
    pub fn twins(self) -> impl Iterator<Item = Self> + Clone {
        let all = &self.module.spec_twins;
        let from_here = &all[all.partition_point(|twin| twin.id < self.id())..];
        from_here
            .iter()
            .take_while(move |twin| twin.id == self.id())
            .map(move |record| Self { record, ..self })
    }
}
