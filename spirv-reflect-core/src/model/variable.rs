//! Variables outside functions, and the descriptors among them.

use super::records::{DescriptorRecord, VariableRecord};
use crate::spirv::StorageClass;
use crate::{Access, Count, DescriptorKind, ImageInfo, Module, Slot, Type, TypeKind};

bitflags::bitflags! {
    /// The decorations without operands of a variable or a member.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Qualifiers: u32 {
        /// SPIR-V's `RowMajor`. HLSL and Slang compilers write the opposite of the source's.
        const ROW_MAJOR = 1;
        /// SPIR-V's `ColMajor`.
        const COLUMN_MAJOR = 1 << 1;
        /// `readonly`.
        const NON_WRITABLE = 1 << 2;
        /// `writeonly`.
        const NON_READABLE = 1 << 3;
        /// `coherent`.
        const COHERENT = 1 << 4;
        /// Not interpolated.
        const FLAT = 1 << 5;
        /// Interpolated in screen space.
        const NO_PERSPECTIVE = 1 << 6;
        /// Interpolated within the covered part of the pixel.
        const CENTROID = 1 << 7;
        /// Interpolated for each sample.
        const SAMPLE = 1 << 8;
        /// One for each tessellation patch.
        const PATCH = 1 << 9;
        /// One for each mesh primitive.
        const PER_PRIMITIVE = 1 << 10;
        /// A fragment input with a value for each vertex.
        const PER_VERTEX = 1 << 11;
    }
}

/// A variable outside any function.
#[derive(Clone, Copy, Debug)]
pub struct Variable<'m> {
    pub(crate) module: &'m Module,
    pub(crate) index: u32,
}

impl<'m> Variable<'m> {
    pub(crate) fn record(self) -> &'m VariableRecord {
        &self.module.variables[self.index as usize]
    }

    /// Its position in [`Module::variables`].
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The name that the compiler gave it.
    pub fn name(self) -> Option<&'m str> {
        self.module.text(self.record().name)
    }

    /// The type of what it holds.
    pub fn ty(self) -> Type<'m> {
        self.module.ty(self.record().ty)
    }

    /// Where it lives.
    pub fn storage_class(self) -> StorageClass {
        self.record().storage_class
    }

    /// Its descriptor, if it has one.
    pub fn binding(self) -> Option<Binding<'m>> {
        self.record().descriptor.as_ref().map(|record| Binding { variable: self, record })
    }
}

/// A variable that is bound through a descriptor.
#[derive(Clone, Copy, Debug)]
pub struct Binding<'m> {
    variable: Variable<'m>,
    record: &'m DescriptorRecord,
}

impl<'m> Binding<'m> {
    /// The variable.
    pub fn variable(self) -> Variable<'m> {
        self.variable
    }

    /// Where it is bound.
    pub fn slot(self) -> Slot {
        self.record.slot
    }

    /// The kind of descriptor.
    pub fn kind(self) -> DescriptorKind {
        self.record.kind
    }

    /// How many descriptors, with specialization constants at their current values.
    pub fn count(self) -> Count {
        self.record.count
    }

    /// What the declaration allows.
    pub fn access(self) -> Access {
        self.record.access
    }

    /// The type of one descriptor: a buffer's block, an image or a sampler.
    pub fn element(self) -> Type<'m> {
        self.variable.module.ty(self.record.element)
    }

    /// The type of an image or a texel buffer.
    pub fn image(self) -> Option<ImageInfo> {
        match self.element().kind() {
            TypeKind::Image(image) | TypeKind::SampledImage(image) => Some(image),
            _ => None,
        }
    }
}
