//! Where the scalars of a type lie, by the module's decorations.

use std::rc::Rc;

use super::HashMap;
use super::definitions::{column_type, type_id};
use super::natural::Natural;
use super::{PortableError, PortableFault};
use crate::model::{Qualifiers, Type, TypeId, TypeKind};
use crate::spirv::Id;
use crate::vocabulary::{Scalar, limits};

/// A type with its offsets and strides. Vectors, matrices and arrays all repeat one element, so
/// that a row-major matrix is only one whose columns interleave.
#[derive(Debug)]
pub(super) struct Layout {
    pub kind: Kind,
    /// Where its last scalar ends. A runtime array counts one element.
    pub extent: u32,
    /// How many scalars it has.
    pub count: u64,
    pub scalars: Scalars,
    /// `None` if WGSL would lay it out otherwise.
    pub natural: Option<Natural>,
}

#[derive(Debug)]
pub(super) enum Kind {
    Scalar(Scalar),
    Repeat(Repeat),
    /// Its type, and its members in the order of declaration.
    Struct(Id, Vec<Member>),
}

#[derive(Debug)]
pub(super) struct Repeat {
    pub ty: Id,
    pub form: Form,
    pub element: Rc<Layout>,
    /// `None` for a runtime array.
    pub len: Option<u32>,
    pub stride: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Vector,
    Matrix,
    Array,
}

#[derive(Debug)]
pub(super) struct Member {
    pub offset: u32,
    pub layout: Rc<Layout>,
    pub row_major: bool,
}

/// Sums up the scalars in a type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scalars {
    pub smallest: Scalar,
    pub largest: Scalar,
    pub mixed: bool,
    pub has_f16: bool,
    pub has_int16: bool,
}

impl Scalars {
    fn of(scalar: Scalar) -> Self {
        let (has_f16, has_int16) =
            (scalar == Scalar::F16, matches!(scalar, Scalar::I16 | Scalar::U16));
        Self { smallest: scalar, largest: scalar, mixed: false, has_f16, has_int16 }
    }

    fn and(self, other: Self) -> Self {
        Self {
            smallest: std::cmp::min_by_key(self.smallest, other.smallest, |it| it.size()),
            largest: std::cmp::max_by_key(self.largest, other.largest, |it| it.size()),
            mixed: self.mixed || other.mixed || self.smallest != other.smallest,
            has_f16: self.has_f16 || other.has_f16,
            has_int16: self.has_int16 || other.has_int16,
        }
    }
}

/// What a member's decorations say of the matrices in it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Matrices {
    stride: Option<u32>,
    row_major: bool,
}

type Built = Result<Rc<Layout>, PortableError>;

/// Builds the layout of each type once.
#[derive(Default)]
pub(super) struct Layouts {
    known: HashMap<(TypeId, Matrices), Rc<Layout>>,
}

impl Layouts {
    pub fn of_block(&mut self, ty: Type<'_>) -> Built {
        self.of(ty, Matrices::default())
    }

    fn of(&mut self, ty: Type<'_>, matrices: Matrices) -> Built {
        let has_matrices = matches!(ty.innermost().kind(), TypeKind::Matrix { .. });
        let key = (ty.id(), if has_matrices { matrices } else { Matrices::default() });
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let layout = self.build(ty, key.1)?;
        self.known.insert(key, layout.clone());
        Ok(layout)
    }

    fn build(&mut self, ty: Type<'_>, matrices: Matrices) -> Built {
        let id = type_id(ty)?;
        match ty.kind() {
            TypeKind::Scalar(of) => scalar(of),
            TypeKind::Vector { scalar: of, len } => {
                repeat(id, Form::Vector, scalar(of)?, Some(len), Some(of.size()))
            }
            TypeKind::Matrix { scalar: of, columns, rows } => {
                let (down, across) = match matrices.row_major {
                    true => (matrices.stride, Some(of.size())),
                    false => (Some(of.size()), matrices.stride),
                };
                let column = repeat(column_type(ty)?, Form::Vector, scalar(of)?, Some(rows), down)?;
                repeat(id, Form::Matrix, column, Some(columns), across)
            }
            TypeKind::Array { specialized: true, .. } => Err(PortableFault::OpenLength.into()),
            TypeKind::Array { element, len, stride, .. } => repeat(
                id,
                Form::Array,
                self.of(ty.module.ty(element), matrices)?,
                Some(len),
                stride,
            ),
            TypeKind::RuntimeArray { element, stride } => {
                repeat(id, Form::Array, self.of(ty.module.ty(element), matrices)?, None, stride)
            }
            TypeKind::Struct => structure(id, self.members(ty)?),
            _ => Err(PortableFault::Type.into()),
        }
    }

    fn members(&mut self, ty: Type<'_>) -> Result<Vec<Member>, PortableError> {
        let mut members = Vec::with_capacity(ty.members().len());
        for member in ty.members() {
            let row_major = member.qualifiers().contains(Qualifiers::ROW_MAJOR);
            let layout =
                self.of(member.ty(), Matrices { stride: member.matrix_stride(), row_major });
            let placed = layout.and_then(|layout| {
                Ok(Member { offset: aligned(member.offset(), &layout)?, layout, row_major })
            });
            members.push(placed.map_err(|error| match member.name() {
                Some(name) => error.within(name),
                None => error.within(&format!("member_{}", member.index())),
            })?);
        }
        Ok(members)
    }
}

fn scalar(scalar: Scalar) -> Built {
    if scalar.size() == 1 || matches!(scalar, Scalar::Bool | Scalar::BF16) {
        return Err(PortableFault::Scalar(scalar).into());
    }
    finish(Kind::Scalar(scalar), scalar.size().into(), 1, Scalars::of(scalar))
}

fn repeat(ty: Id, form: Form, element: Rc<Layout>, len: Option<u32>, stride: Option<u32>) -> Built {
    let stride = aligned(stride.filter(|&stride| stride > 0), &element)?;
    if u64::from(stride) > limits::HOST_STRUCT_BYTES {
        return Err(PortableFault::TooLarge.into());
    }
    let last = u64::from(len.unwrap_or(1).checked_sub(1).ok_or(PortableFault::Type)?);
    let extent = last * u64::from(stride) + u64::from(element.extent);
    let (count, scalars) = (element.count.saturating_mul(last + 1), element.scalars);
    finish(Kind::Repeat(Repeat { ty, form, element, len, stride }), extent, count, scalars)
}

fn structure(ty: Id, members: Vec<Member>) -> Built {
    let scalars = members.iter().map(|member| member.layout.scalars).reduce(Scalars::and);
    let ends = members.iter().map(|it| u64::from(it.offset) + u64::from(it.layout.extent));
    let extent = ends.max().unwrap_or(0);
    let count = members.iter().map(|member| member.layout.count).fold(0, u64::saturating_add);
    finish(Kind::Struct(ty, members), extent, count, scalars.ok_or(PortableFault::Type)?)
}

fn finish(kind: Kind, extent: u64, count: u64, scalars: Scalars) -> Built {
    if extent > limits::HOST_STRUCT_BYTES {
        return Err(PortableFault::TooLarge.into());
    }
    let natural = Natural::of(&kind, scalars);
    Ok(Rc::new(Layout { kind, extent: extent as u32, count, scalars, natural }))
}

/// Even the scalar layout rules put each scalar at a multiple of its size.
fn aligned(bytes: Option<u32>, layout: &Layout) -> Result<u32, PortableFault> {
    bytes.filter(|bytes| bytes % layout.scalars.largest.size() == 0).ok_or(PortableFault::Layout)
}
