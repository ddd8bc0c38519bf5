//! Types and struct members.

use super::records::{MemberRecord, TypeRecord};
use crate::model::{Module, Qualifiers};
use crate::spirv::{BuiltIn, Instruction, StorageClass};
use crate::vocabulary::{ImageInfo, Scalar};

/// Names a type within one [`Module`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(pub(crate) u32);

impl TypeId {
    /// Its position in [`Module::types`].
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a type is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum TypeKind {
    Void,
    Scalar(Scalar),
    Vector {
        scalar: Scalar,
        len: u32,
    },
    /// Columns and rows are SPIR-V's: HLSL's `float3x4` has 3 columns of 4, in DXIL too.
    Matrix {
        scalar: Scalar,
        columns: u32,
        rows: u32,
    },
    /// `specialized` tells that `len` follows a specialization constant.
    Array {
        element: TypeId,
        len: u32,
        stride: Option<u32>,
        specialized: bool,
    },
    RuntimeArray {
        element: TypeId,
        stride: Option<u32>,
    },
    /// See [`Type::members`].
    Struct,
    /// A device address if the class is `PHYSICAL_STORAGE_BUFFER`. An untyped one has no pointee.
    Pointer {
        storage_class: StorageClass,
        pointee: Option<TypeId>,
        stride: Option<u32>,
    },
    Image(ImageInfo),
    Sampler,
    SampledImage(ImageInfo),
    AccelerationStructure,
    /// Memory of a known size whose members were stripped from the module.
    Bytes(u32),
    /// Another type, with the opcode that declares it. An array whose length cannot be evaluated
    /// is one too, and nothing that holds it has a size.
    Other(u32),
}

impl TypeKind {
    /// The size of a type that needs no offsets or strides for it.
    #[inline(always)]
    pub(crate) fn leaf_size(self) -> Option<u64> {
        match self {
            Self::Scalar(scalar) => scalar.memory_size(),
            Self::Vector { scalar, len } => Some(scalar.memory_size()? * u64::from(len)),
            Self::Pointer { storage_class: StorageClass::PHYSICAL_STORAGE_BUFFER, .. } => Some(8),
            Self::Bytes(size) => Some(size.into()),
            _ => None,
        }
    }
}

/// A type in a [`Module`].
#[derive(Clone, Copy, Debug)]
pub struct Type<'m> {
    pub(crate) module: &'m Module,
    pub(crate) id: TypeId,
}

impl<'m> Type<'m> {
    fn record(self) -> &'m TypeRecord {
        &self.module.types[self.id.0 as usize]
    }

    /// Its id in the module.
    pub fn id(self) -> TypeId {
        self.id
    }

    /// What it is.
    pub fn kind(self) -> TypeKind {
        self.record().kind
    }

    /// The name that the compiler gave it.
    pub fn name(self) -> Option<&'m str> {
        self.module.text(self.record().name)
    }

    /// The members of a struct, in declaration order.
    pub fn members(self) -> impl ExactSizeIterator<Item = Member<'m>> + Clone {
        let module = self.module;
        let records = module.members[self.record().members.range()].iter().enumerate();
        records.map(move |(index, record)| Member { module, record, index })
    }

    pub(crate) fn member(self, index: usize) -> Option<Member<'m>> {
        let record = self.module.members[self.record().members.range()].get(index)?;
        Some(Member { module: self.module, record, index })
    }

    /// Whether a struct is decorated `Block` or `BufferBlock`.
    pub fn is_block(self) -> bool {
        self.record().qualifiers.intersects(Qualifiers::BLOCK | Qualifiers::BUFFER_BLOCK)
    }

    /// The type without its arrays.
    pub fn innermost(self) -> Self {
        self.module.ty(self.module.innermost(self.id).0)
    }

    /// The SPIR-V instruction that declares it.
    pub fn instruction(self) -> Option<Instruction<'m>> {
        self.module.origin(self.record().origin)
    }

    /// The declared size in bytes: an array is its stride times its length, a runtime array is
    /// empty, and a struct ends where its last member does. `None` without an explicit layout.
    pub fn size(self) -> Option<u64> {
        self.record().size
    }
}

/// A member of a struct.
#[derive(Clone, Copy, Debug)]
pub struct Member<'m> {
    module: &'m Module,
    pub(crate) record: &'m MemberRecord,
    index: usize,
}

impl<'m> Member<'m> {
    /// Its position in the struct's declaration.
    pub fn index(self) -> usize {
        self.index
    }

    /// The declared size, as for [`Type::size`]. A matrix is its stride times its stored vectors.
    pub fn size(self) -> Option<u64> {
        self.module.member_size(self.record)
    }

    /// The name that the compiler gave it.
    pub fn name(self) -> Option<&'m str> {
        self.module.text(self.record.name)
    }

    /// Its type.
    pub fn ty(self) -> Type<'m> {
        self.module.ty(self.record.ty)
    }

    /// The offset within the struct.
    pub fn offset(self) -> Option<u32> {
        self.record.offset
    }

    /// The distance between the stored vectors of the matrices in it.
    pub fn matrix_stride(self) -> Option<u32> {
        self.record.matrix_stride
    }

    /// Its qualifiers, majorness among them.
    pub fn qualifiers(self) -> Qualifiers {
        self.record.decorations.qualifiers
    }

    /// Its own `Location`.
    pub fn location(self) -> Option<u32> {
        self.record.decorations.location
    }

    /// The first component within its location.
    pub fn component(self) -> u32 {
        self.record.decorations.component.into()
    }

    /// Which built-in it is.
    pub fn built_in(self) -> Option<BuiltIn> {
        self.record.decorations.built_in
    }

    /// The HLSL semantic, as in `TEXCOORD1`.
    pub fn semantic(self) -> Option<&'m str> {
        self.module.text(self.record.decorations.semantic)
    }

    /// The HLSL type, as in `rwstructuredbuffer:<float>`.
    pub fn user_type(self) -> Option<&'m str> {
        self.module.text(self.record.decorations.user_type)
    }
}
