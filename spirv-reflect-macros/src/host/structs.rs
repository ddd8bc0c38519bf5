//! Rust types, as the plan describes them.

use std::collections::BTreeMap;

use spirv_reflect_core::shape::MatrixOrder;
use spirv_reflect_core::vocabulary::{Scalar, VertexFormat};

use super::sizes::{MAX_ALIGNMENT, alignment_of};
use crate::request::{Derive, Site, UserType};

/// The index of a struct in its table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StructId(pub usize);

#[derive(Clone)]
pub enum HostType {
    /// An empty header, or a pointee of which nothing is known.
    Unit,
    Scalar(Scalar),
    /// `math` is the path of a math crate's type, which stands in for the array.
    Vector {
        scalar: Scalar,
        len: u32,
        math: Option<String>,
    },
    Matrix {
        scalar: Scalar,
        vectors: u32,
        len: u32,
        stride: u32,
        order: MatrixOrder,
        storage: Option<Storage>,
        math: Option<String>,
    },
    /// A plain array, or a `Strided` if it has `storage`.
    Array {
        element: Box<HostType>,
        len: u32,
        stride: u32,
        storage: Option<Storage>,
    },
    Address(Box<HostType>),
    /// A vertex attribute that is not stored as the shader reads it.
    Packed(VertexFormat),
    Struct(StructId),
}

/// The integers that a `Strided` is made of.
#[derive(Clone, Copy)]
pub struct Storage {
    /// The size and alignment of one of them.
    pub unit: u64,
    /// The size of all of them.
    pub size: u64,
}

impl HostType {
    /// What is left without its arrays.
    pub fn innermost(&self) -> &Self {
        let mut ty = self;
        while let Self::Array { element, .. } = ty {
            ty = element;
        }
        ty
    }

    /// The struct that it holds or leads to, and whether an address is on the way.
    pub fn target(&self) -> Option<(StructId, bool)> {
        match self.innermost() {
            Self::Struct(id) => Some((*id, false)),
            Self::Address(pointee) => Some((pointee.target()?.0, true)),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct HostStruct {
    pub name: String,
    pub doc: String,
    pub size: u64,
    /// The `N` of `repr(packed(N))`, where a member is misaligned.
    pub packed: Option<u64>,
    /// Sorted by offset. Whatever lies between them is padding.
    pub fields: Vec<HostField>,
    /// The runtime array that follows it.
    pub elements: Option<Elements>,
    /// If it is a block without a binding, such as a pointee: the bytes that a shader may read of it.
    pub unbound_size: Option<u64>,
    pub role: Role,
    pub fit: Fit,
    /// The types that the user vouches for, by the index of their field.
    pub vouched: BTreeMap<usize, UserType>,
    pub derives: Vec<Derive>,
}

impl HostStruct {
    /// Whether the user's type stands for it, or for a struct around it.
    pub fn is_foreign(&self) -> bool {
        matches!(self.role, Role::Replaced { .. } | Role::Hidden)
    }

    /// The user's type that a generated field has.
    pub fn own_type(&self, field: usize) -> Option<UserType> {
        self.vouched.get(&field).copied().filter(|_| !self.is_foreign())
    }

    /// The most that a field at `offset` may be aligned to, unless packing lowers any alignment.
    pub fn max_alignment_at(&self, offset: u64) -> Option<u64> {
        let places = match self.fit {
            Fit::Exact { max_alignment } => max_alignment,
            Fit::Alone { .. } | Fit::Vertex { .. } => MAX_ALIGNMENT,
        };
        let allowed = places.min(alignment_of(offset | self.size));
        self.packed.is_none_or(|packed| packed > allowed).then_some(allowed)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Generated,
    /// Generated, but `Default` is not zeros.
    Specialization,
    /// An alias of the user's type.
    Replaced { ty: UserType, site: Site },
    /// Needed only to describe what is inside a replaced type.
    Hidden,
}

/// What the places of a struct ask of a type that stands in for it.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    /// The struct's size, and no more than this alignment.
    Exact { max_alignment: u64 },
    /// Only this many bytes are uploaded, so the type's alignment may add a tail to them.
    Alone { uploaded: u64 },
    /// A vertex may have its fields anywhere, but its size must be a multiple of this.
    Vertex { alignment: u64 },
}

impl Default for Fit {
    fn default() -> Self {
        Self::Exact { max_alignment: MAX_ALIGNMENT }
    }
}

pub struct HostField {
    /// A legal identifier, raw where it is a keyword.
    pub name: String,
    /// The name in the shader.
    pub source_name: String,
    pub doc: String,
    pub offset: u64,
    pub size: u64,
    pub ty: HostType,
}

impl HostField {
    /// Its name without the `r#` of a keyword.
    pub fn label(&self) -> &str {
        self.name.trim_start_matches("r#")
    }
}

/// A runtime array.
#[derive(Clone)]
pub struct Elements {
    pub ty: HostType,
    pub stride: u32,
}

/// The contents of a buffer.
#[derive(Clone)]
pub struct HostBlock {
    pub header: HostType,
    pub header_size: u64,
    pub elements: Option<Elements>,
}

impl HostBlock {
    pub fn types(&self) -> impl Iterator<Item = &HostType> {
        std::iter::once(&self.header).chain(self.elements.iter().map(|elements| &elements.ty))
    }
}
