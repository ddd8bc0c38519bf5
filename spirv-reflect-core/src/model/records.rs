//! What a reader stores. Records refer to each other by index, and to names by range.

use std::ops::Range;

use crate::model::{Feedback, Qualifiers, TypeId, TypeKind, Usage, WorkgroupSize};
use crate::spirv::{BuiltIn, ExecutionMode, StorageClass};
use crate::vocabulary::{LayoutBinding, Scalar, Stage};

/// A range in one of the module's tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    /// Set in the start of a text that lies in `Module::words`, not in `Module::names`.
    pub const IN_CODE: u32 = 1 << 31;

    #[inline(always)]
    pub fn in_code(byte: u32, len: u32) -> Self {
        Self { start: byte | Self::IN_CODE, len }
    }

    #[inline(always)]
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
    /// Whether a struct is a block, and what all its members share.
    pub qualifiers: Qualifiers,
    /// The word at which its SPIR-V instruction starts, or 0.
    pub origin: u32,
}

impl TypeRecord {
    #[inline(always)]
    pub fn new(kind: TypeKind) -> Self {
        let (name, members) = (Span::default(), Span::default());
        Self { kind, name, members, size: None, qualifiers: Qualifiers::empty(), origin: 0 }
    }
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

impl MemberRecord {
    /// How a matrix in it is stored: the number of vectors, and their length.
    #[inline]
    pub fn stored_vectors(&self, columns: u32, rows: u32) -> (u32, u32) {
        let row_major = self.decorations.qualifiers.contains(Qualifiers::ROW_MAJOR);
        if row_major { (rows, columns) } else { (columns, rows) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct VariableRecord {
    pub name: Span,
    /// What the variable holds, not the pointer to it.
    pub ty: TypeId,
    pub storage_class: StorageClass,
    pub decorations: Decorations,
    /// As declared. Linking adds the stages, the least size and what the code does with it.
    pub descriptor: Option<LayoutBinding>,
    pub input_attachment: Option<u32>,
    pub blend_index: u32,
    pub feedback: Feedback,
    /// The variable that is its counter buffer.
    pub counter: Option<u32>,
    /// Among an entry point's bits: one for all members of its block, then one for each.
    pub first_bit: u32,
    /// The word at which its SPIR-V instruction starts, or 0.
    pub origin: u32,
}

impl VariableRecord {
    #[inline(always)]
    pub fn new(name: Span, ty: TypeId, storage_class: StorageClass) -> Self {
        Self {
            name,
            ty,
            storage_class,
            decorations: Decorations::default(),
            descriptor: None,
            input_attachment: None,
            blend_index: 0,
            feedback: Feedback::default(),
            counter: None,
            first_bit: 0,
            origin: 0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct EntryPointRecord {
    pub name: Span,
    pub stage: Stage,
    pub workgroup_size: Option<WorkgroupSize>,
    /// In `Module::uses`, sorted by variable.
    pub uses: Span,
    /// In `Module::modes`.
    pub modes: Span,
    /// Its bits in `Module::touched`. Empty if members are not told apart.
    pub touched: Span,
    /// The word at which its SPIR-V instruction starts, or 0.
    pub origin: u32,
}

impl EntryPointRecord {
    pub fn new(name: Span, stage: Stage) -> Self {
        let none = Span::default();
        Self {
            name,
            stage,
            workgroup_size: None,
            uses: none,
            modes: none,
            touched: none,
            origin: 0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ModeRecord {
    /// The id of the entry points' function.
    pub function: u32,
    pub mode: ExecutionMode,
    /// In `Module::words`; if `by_id`, in `Module::mode_values` once the module is read.
    pub operands: Span,
    pub by_id: bool,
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
