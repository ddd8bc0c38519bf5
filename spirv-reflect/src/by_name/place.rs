//! Follows a path through the shapes of a program.

use spirv_reflect_core::link::Program;
use spirv_reflect_core::shape::{Shape, ShapeId, Shapes, Spelling};
use spirv_reflect_core::vocabulary::MatrixOrder;

use super::data::Form;
use super::path::{self, Step};
use super::{Data, Handle, PathError, PathErrorKind};

/// A block, or something inside one, from which paths start.
///
/// A path is made of the shader's own names and of decimal indices: `lights[2].color`. The empty
/// path is the place itself, which serves a block that is one bare value. A block that holds only
/// a runtime array is that array, so its paths start with the index: `[7].mass`.
#[derive(Clone, Copy, Debug)]
pub struct Place<'p> {
    shapes: &'p Shapes,
    spelling: Spelling,
    shape: ShapeId,
    /// Adding the shape's extent to it does not overflow.
    offset: u64,
}

impl<'p> Place<'p> {
    /// The start of a block, which must be a shape of `program`.
    pub fn new(program: &'p Program, block: ShapeId) -> Self {
        Self { shapes: &program.shapes, spelling: program.spelling, shape: block, offset: 0 }
    }

    /// The start of the buffer or the push constants called `name`. Push constants start at the
    /// offset of their range.
    ///
    /// # Errors
    /// Unless exactly one block has that name.
    pub fn block(program: &'p Program, name: &str) -> Result<Self, PathError> {
        let buffers = program.resources.iter().filter_map(|it| Some((&*it.name, it.block?)));
        let pushed = program.push_blocks.iter().map(|it| (&*it.name, it.block));
        let block = the_one_named(name, buffers.chain(pushed));
        let block = block.map_err(|kind| PathError { path: name.to_owned(), resolved: 0, kind })?;
        Ok(Self::new(program, block))
    }

    /// What `path` names, of any type.
    ///
    /// # Errors
    /// If the path is malformed or names nothing.
    pub fn at(&self, path: &str) -> Result<Self, PathError> {
        let (mut place, mut rest) = (*self, path);
        while !rest.is_empty() {
            let resolved = path.len() - rest.len();
            let error = |kind| PathError { path: path.to_owned(), resolved, kind };
            let (step, after) = path::split(rest, resolved == 0).map_err(error)?;
            (place, rest) = (place.step(step).map_err(error)?, after);
        }
        Ok(place)
    }

    /// The member that `path` names, to be read and written as a `T`.
    ///
    /// # Errors
    /// As [`at`](Self::at), and if `T` is not the member's type: see [`Data`].
    pub fn handle<T: Data>(&self, path: &str) -> Result<Handle<T>, PathError> {
        let place = self.at(path)?;
        let kind = match (Form::of(self.shapes, place.shape), place.shape()) {
            (Some((form, stride)), _) if form == T::FORM => {
                let end = place.offset + self.shapes.extent(place.shape);
                return Ok(Handle::new(place.offset..end, stride));
            }
            (_, Shape::Matrix { order: MatrixOrder::Unknown { .. }, .. }) => {
                PathErrorKind::UnknownMatrixOrder
            }
            (fits, _) => PathErrorKind::WrongType {
                found: place.spelled(),
                asked: T::FORM.spelled(),
                fits: fits.map(|(form, _)| form.spelled()),
            },
        };
        Err(PathError { path: path.to_owned(), resolved: path.len(), kind })
    }

    /// The start of the block that this address points to, if it is an address with a pointee.
    pub fn pointee(&self) -> Option<Self> {
        let Shape::Address { pointee, .. } = *self.shape() else { return None };
        Some(Self { shape: pointee?, offset: 0, ..*self })
    }

    /// Its layout, with the members of a struct.
    pub fn shape(&self) -> &'p Shape {
        &self.shapes[self.shape]
    }

    /// Where it starts in its block.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Its size with `count` elements in the runtime array, if it has one. It saturates.
    pub fn size_for(&self, count: usize) -> u64 {
        let stride = self.shapes.runtime_array(self.shape).map_or(0, |array| array.stride);
        self.shapes.size(self.shape).saturating_add(u64::from(stride).saturating_mul(count as u64))
    }

    fn step(&self, step: Step<'_>) -> Result<Self, PathErrorKind> {
        let (shape, distance) = match (step, self.shape()) {
            (Step::Member(name), Shape::Struct(block)) => {
                let field = the_one_named(name, block.fields.iter().map(|it| (&*it.name, it)))?;
                (field.shape, field.offset.into())
            }
            (Step::Member(_), _) => {
                return Err(PathErrorKind::NotAStruct { found: self.spelled() });
            }
            (Step::Index(index), &Shape::Array { len, .. }) if index >= len.into() => {
                return Err(PathErrorKind::OutOfRange { index, len });
            }
            (Step::Index(index), shape) => {
                let not_an_array = || PathErrorKind::NotAnArray { found: self.spelled() };
                let (element, stride) = shape.element().ok_or_else(not_an_array)?;
                (element, index.checked_mul(stride.into()).ok_or(PathErrorKind::TooFar)?)
            }
        };
        let offset = self.offset.checked_add(distance);
        let offset = offset.filter(|it| it.checked_add(self.shapes.extent(shape)).is_some());
        Ok(Self { shape, offset: offset.ok_or(PathErrorKind::TooFar)?, ..*self })
    }

    fn spelled(&self) -> String {
        self.spelling.shape(self.shapes, self.shape)
    }
}

fn the_one_named<'a, T>(
    name: &str,
    all: impl Iterator<Item = (&'a str, T)> + Clone,
) -> Result<T, PathErrorKind> {
    let mut named = all.clone().filter(|(each, _)| *each == name);
    match (named.next(), named.next()) {
        (Some((_, one)), None) => Ok(one),
        (Some(_), Some(_)) => Err(PathErrorKind::AmbiguousName),
        (None, _) => {
            let names = all.map(|(each, _)| each.to_owned()).collect();
            Err(PathErrorKind::UnknownName { names })
        }
    }
}
