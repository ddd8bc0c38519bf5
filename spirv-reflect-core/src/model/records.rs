//! What a reader stores. Records refer to each other by index, and to names by range.

use std::ops::Range;

use crate::spirv::{BuiltIn, StorageClass};
use crate::{
    Access, Count, DescriptorKind, Qualifiers, Scalar, Slot, Stage, TypeId, TypeKind, Usage,
    WorkgroupSize,
};

/// A range in one of the module's tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TypeRecord {
    pub kind: TypeKind,
    pub name: Span,
    /// In `Module::members`; empty unless this is a struct.
    pub members: Span,
    /// The declared size, where the type has an explicit layout.
    pub size: Option<u64>,
}

/// What variables and members can both be decorated with.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Decorations {
    pub qualifiers: Qualifiers,
    pub location: Option<u32>,
    pub component: u8,
    pub built_in: Option<BuiltIn>,
    /// With its index, as in `TEXCOORD1`.
    pub semantic: Span,
    pub user_type: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct MemberRecord {
    pub name: Span,
    pub ty: TypeId,
    pub offset: Option<u32>,
    pub matrix_stride: Option<u32>,
    pub decorations: Decorations,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct VariableRecord {
    pub name: Span,
    /// What the variable holds, not the pointer to it.
    pub ty: TypeId,
    pub storage_class: StorageClass,
    pub decorations: Decorations,
    pub descriptor: Option<DescriptorRecord>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct DescriptorRecord {
    pub slot: Slot,
    pub kind: DescriptorKind,
    pub count: Count,
    pub access: Access,
    /// The type of one descriptor: the variable's, without its arrays.
    pub element: TypeId,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct EntryPointRecord {
    pub name: Span,
    pub stage: Stage,
    pub workgroup_size: Option<WorkgroupSize>,
    /// In `Module::uses`, sorted by variable.
    pub uses: Span,
}

/// A variable that an entry point lists in its interface or names in its call tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UseRecord {
    pub variable: u32,
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SpecConstantRecord {
    pub id: u32,
    pub name: Span,
    pub scalar: Scalar,
    pub bits: u64,
}
