//! Turns a module's types into shapes.

use std::collections::VecDeque;

use super::habits::Role;
use super::names::{self, Contents, SourceNames};
use super::step::Steps;
use super::{
    Dialect, Draft, Field, MatrixOrder, MemberFault, RuntimeArray, Shape, ShapeId, Step, Struct,
};
use crate::model::{Format, Member, Module, Qualifiers, Type, TypeKind, Variable};
use crate::spirv::StorageClass;
use crate::vocabulary::{Scalar, limits};

/// Lowers the blocks of one module. A member with a fault is recorded, and left out if it has no
/// place or no size.
pub(crate) struct Lowering<'a> {
    module: &'a Module,
    dialect: Dialect,
    pub names: SourceNames<'a>,
    pub draft: &'a mut Draft,
    /// The structs and addresses lowered so far, by type id.
    lowered: Vec<Option<ShapeId>>,
    /// Addresses that wait for their pointee, with the name that a nameless one takes.
    addresses: VecDeque<(ShapeId, Type<'a>, String)>,
    steps: Steps,
    /// Each with its member, as in `Fog.density`.
    pub faults: Vec<(String, MemberFault)>,
}

/// Where a value lies.
#[derive(Clone, Copy)]
struct Place<'a> {
    /// The name of the struct that holds it, or its own if it is a whole block.
    owner: &'a str,
    /// Its position among the source's members of `owner`.
    index: Option<usize>,
    /// The member whose decorations lay out its matrices.
    member: Option<Member<'a>>,
}

impl Place<'_> {
    /// The name of a nameless struct here.
    fn made_name(self) -> String {
        self.index
            .map_or_else(|| self.owner.to_owned(), |it| names::of_inner_struct(self.owner, it))
    }
}

impl<'a> Lowering<'a> {
    pub fn new(module: &'a Module, dialect: Dialect, draft: &'a mut Draft) -> Self {
        let (names, lowered) = (SourceNames::new(module, dialect), vec![None; module.types.len()]);
        let (addresses, steps, faults) = Default::default();
        Self { module, dialect, names, draft, lowered, addresses, steps, faults }
    }

    /// The contents of the buffer in `variable`, or of each if it is an array of buffers.
    pub fn block(&mut self, variable: Variable<'a>) -> ShapeId {
        if self.names.is_byte_view(variable) {
            let element = self.draft.add(Shape::Scalar(Scalar::U32));
            return self.draft.add(Shape::RuntimeArray { element, stride: 4 });
        }
        let contents = self.names.contents(variable.ty().innermost(), Some(variable));
        let name = self.names.variable(variable).unwrap_or_else(|| names::made_name(variable));
        self.contents(contents, &name)
    }

    /// The contents of a buffer in a descriptor heap.
    pub fn heap_block(&mut self, ty: Type<'a>) -> ShapeId {
        self.contents(self.names.contents(ty, None), names::HEAP_BLOCK)
    }

    /// The addresses of structs that the code makes by a cast, and that no block so far leads to.
    pub fn cast_addresses(&mut self) -> Vec<ShapeId> {
        let (module, mut addresses) = (self.module, Vec::new());
        for ty in module.types() {
            if let TypeKind::Pointer { storage_class, pointee: Some(pointee), .. } = ty.kind()
                && storage_class == StorageClass::PHYSICAL_STORAGE_BUFFER
                && let held = module.ty(pointee).innermost()
                // DXC 1.8.2405 gives the struct of a `vk::RawBufferLoad` no layout at all.
                && held.members().any(|member| member.offset().is_some())
                && self.lowered[ty.id().index()].is_none()
                && self.steps.is_cast_to(module, pointee)
            {
                let place = Place { owner: "pointee", index: None, member: None };
                addresses.extend(self.leaf(ty, place).ok());
            }
        }
        self.lower_pointees();
        addresses
    }

    fn lower_pointees(&mut self) {
        while let Some((address, ty, name)) = self.addresses.pop_front() {
            let pointee = self.whole(Contents { ty, member: None }, &name);
            let step = self.steps.of(self.module, ty.id(), &self.draft.shapes, address, pointee);
            self.draft.shapes.set_pointee(address, pointee, step);
        }
    }

    fn contents(&mut self, contents: Contents<'a>, name: &str) -> ShapeId {
        let block = self.whole(contents, name);
        self.lower_pointees();
        // A block of nothing but a runtime array is that array.
        match self.draft.shapes.fields(block) {
            &[Field { offset: 0, shape, .. }]
                if matches!(self.draft.shapes[shape], Shape::RuntimeArray { .. }) =>
            {
                shape
            }
            _ => block,
        }
    }

    /// Lowers a block or a pointee.
    fn whole(&mut self, Contents { ty, member }: Contents<'a>, name: &str) -> ShapeId {
        let place = Place { owner: name, index: None, member };
        self.lower_structs(ty, place);
        self.value(ty, place).unwrap_or_else(|fault| {
            self.fault(name.to_owned(), fault);
            self.draft.add(Shape::Bytes(0))
        })
    }

    /// Lowers the structs that `ty` holds, innermost first.
    fn lower_structs(&mut self, ty: Type<'a>, place: Place) {
        let mut stack = Vec::from_iter(self.waiting_struct(ty, place).map(|it| (it, false)));
        while let Some(((ty, name), members_done)) = stack.pop() {
            if self.lowered[ty.id().index()].is_some() {
                continue;
            }
            if members_done {
                self.lowered[ty.id().index()] = Some(self.structure(ty, name));
                continue;
            }
            stack.push(((ty, name.clone()), true));
            let first = stack.len();
            for (index, member) in self.source_members(ty).enumerate() {
                let place = Place { owner: &name, index: Some(index), member: Some(member) };
                stack.extend(self.waiting_struct(member.ty(), place).map(|it| (it, false)));
            }
            stack[first..].reverse();
        }
    }

    /// The struct that `ty` is or is an array of, with its name, unless it is lowered already.
    fn waiting_struct(&self, ty: Type<'a>, place: Place) -> Option<(Type<'a>, String)> {
        let ty = ty.innermost();
        (ty.kind() == TypeKind::Struct && self.lowered[ty.id().index()].is_none())
            .then(|| (ty, self.names.of_struct(ty).unwrap_or_else(|| place.made_name())))
    }

    /// The members of a struct, without the compiler's padding.
    fn source_members(&self, ty: Type<'a>) -> impl Iterator<Item = Member<'a>> {
        let is_padding = |ty| self.names.role(ty) == Some(Role::Padding);
        ty.members().filter(move |it| !is_padding(it.ty()) && !is_padding(it.ty().innermost()))
    }

    fn structure(&mut self, ty: Type<'a>, name: String) -> ShapeId {
        let mut members = Vec::with_capacity(ty.members().len());
        members.extend(self.source_members(ty));
        let mut fields = Vec::with_capacity(members.len());
        for (index, &member) in members.iter().enumerate() {
            let field =
                self.names.member(ty, member).map_or_else(|| names::of_member(index), String::from);
            let place = Place { owner: &name, index: Some(index), member: Some(member) };
            match (member.offset(), self.value(member.ty(), place)) {
                (None, _) => self.fault(format!("{name}.{field}"), MemberFault::Missing("Offset")),
                (_, Err(fault)) => self.fault(format!("{name}.{field}"), fault),
                (Some(offset), Ok(shape)) => {
                    self.add_field(&mut fields, Field { name: field, offset, shape })
                }
            }
        }
        let is_padded = members.len() < ty.members().len() && ty.name().is_none();
        // clang pads an array's element by putting it in a nameless struct.
        let role = self.names.role(ty).or(is_padded.then_some(Role::Wrapper));
        if let Some(shape) = role.and_then(|role| self.draft.stands_for(role, &fields)) {
            return shape;
        }
        if role == Some(Role::SplitMatrices) {
            fields = self.draft.join_columns(&fields);
        }
        fields.sort_by_key(|field| field.offset);
        for (index, field) in fields.iter().enumerate() {
            if let Some(fault) = self.misfit(field, fields.get(index + 1)) {
                self.fault(format!("{name}.{}", field.name), fault);
            }
        }
        let declared_size = names::declared_size(ty).unwrap_or(0);
        self.draft.add(Shape::Struct(Struct { name, fields, declared_size }))
    }

    /// Leaves out what holds no bytes, and opens a struct that ends in a runtime array, as WGSL
    /// compilers nest them, so that the array is a field of the block.
    fn add_field(&self, fields: &mut Vec<Field>, field: Field) {
        let shapes = &self.draft.shapes;
        let moved =
            |it: &Field| Field { offset: field.offset.saturating_add(it.offset), ..it.clone() };
        match (&shapes[field.shape], shapes.runtime_array(field.shape)) {
            (Shape::Struct(inner), Some(_)) => fields.extend(inner.fields.iter().map(moved)),
            (_, None) if shapes.extent(field.shape) == 0 => {}
            _ => fields.push(field),
        }
    }

    fn misfit(&self, field: &Field, next: Option<&Field>) -> Option<MemberFault> {
        let shapes = &self.draft.shapes;
        let end = shapes.extent(field.shape).saturating_add(field.offset.into());
        let padded_end = shapes.size(field.shape).saturating_add(field.offset.into());
        match next {
            Some(_) if shapes.runtime_array(field.shape).is_some() => {
                Some(MemberFault::MisplacedRuntimeArray)
            }
            Some(next) if end > next.offset.into() => Some(MemberFault::Overlap {
                end,
                next: next.name.clone(),
                next_offset: next.offset,
            }),
            _ if padded_end > limits::HOST_STRUCT_BYTES => Some(MemberFault::TooLarge(padded_end)),
            _ => None,
        }
    }

    /// Lowers a type whose structs are lowered already.
    fn value(&mut self, mut ty: Type<'a>, place: Place) -> Result<ShapeId, MemberFault> {
        let mut levels = Vec::new();
        loop {
            let (element, len, stride) = match ty.kind() {
                TypeKind::Array { element, len, stride, .. } => (element, Some(len), stride),
                TypeKind::RuntimeArray { element, stride } => (element, None, stride),
                _ => break,
            };
            levels.push((len, stride.ok_or(MemberFault::Missing("ArrayStride"))?));
            ty = self.module.ty(element);
        }
        let mut element = self.leaf(ty, place)?;
        while let Some((len, stride)) = levels.pop() {
            if self.draft.shapes.runtime_array(element).is_some() {
                element =
                    self.bounded(element, stride).ok_or(MemberFault::MisplacedRuntimeArray)?;
            }
            check_stride(stride, self.draft.shapes.extent(element))?;
            element = self.draft.add(match len {
                Some(0) => return Err(MemberFault::EmptyArray),
                Some(len) => Shape::Array { element, len, stride },
                None => Shape::RuntimeArray { element, stride },
            });
            // A struct checks the size of its other members, where it knows their offsets.
            let size = self.draft.shapes.size(element).max(stride.into());
            if size > limits::HOST_STRUCT_BYTES && (len.is_none() || place.index.is_none()) {
                return Err(MemberFault::TooLarge(size));
            }
        }
        Ok(element)
    }

    /// A struct whose runtime array holds what fits in `room` bytes. glslang puts such structs in
    /// arrays, where the stride bounds them.
    fn bounded(&mut self, id: ShapeId, room: u32) -> Option<ShapeId> {
        let RuntimeArray { offset, element, stride } = self.draft.shapes.runtime_array(id)?;
        let Shape::Struct(mut block) = self.draft.shapes[id].clone() else { return None };
        let len = room.checked_sub(offset)?.checked_div(stride).filter(|&len| len > 0)?;
        block.fields.last_mut()?.shape = self.draft.add(Shape::Array { element, len, stride });
        Some(self.draft.add(Shape::Struct(block)))
    }

    fn leaf(&mut self, ty: Type<'a>, place: Place) -> Result<ShapeId, MemberFault> {
        if let Some(shape) = self.lowered[ty.id().index()] {
            return Ok(shape);
        }
        let shape = match ty.kind() {
            TypeKind::Scalar(scalar) => Shape::Scalar(self.stored(scalar)?),
            TypeKind::Vector { scalar, len } => Shape::Vector { scalar: self.stored(scalar)?, len },
            TypeKind::Matrix { scalar, columns, rows } => {
                let missing = || MemberFault::Missing("MatrixStride");
                let member = place.member.ok_or_else(missing)?;
                let (scalar, stride) =
                    (self.stored(scalar)?, member.matrix_stride().ok_or_else(missing)?);
                let (vectors, len) = member.record.stored_vectors(columns, rows);
                check_stride(stride, u64::from(scalar.size()) * u64::from(len))?;
                let row_major = member.qualifiers().contains(Qualifiers::ROW_MAJOR);
                let order = MatrixOrder::of(self.dialect.language, row_major);
                return Ok(self.draft.add(Shape::Matrix { scalar, vectors, len, stride, order }));
            }
            TypeKind::Pointer {
                storage_class: StorageClass::PHYSICAL_STORAGE_BUFFER,
                stride,
                ..
            } => Shape::Address { pointee: None, step: stride.map_or(Step::Unused, Step::Bytes) },
            TypeKind::Bytes(size) => Shape::Bytes(size),
            _ => return Err(MemberFault::Opaque),
        };
        let shape = self.draft.add(shape);
        self.lowered[ty.id().index()] = Some(shape);
        if let TypeKind::Pointer { pointee: Some(pointee), .. } = ty.kind() {
            self.addresses.push_back((shape, self.module.ty(pointee), place.made_name()));
        }
        Ok(shape)
    }

    /// Direct3D stores a `bool` in 32 bits. Vulkan gives it no layout.
    fn stored(&self, scalar: Scalar) -> Result<Scalar, MemberFault> {
        match (scalar, self.module.format()) {
            (Scalar::Bool, Format::SpirV) => Err(MemberFault::Opaque),
            (Scalar::Bool, Format::Dxil) => Ok(Scalar::U32),
            _ => Ok(scalar),
        }
    }

    fn fault(&mut self, member: String, fault: MemberFault) {
        if self.faults.len() < limits::LINK_ERRORS {
            self.faults.push((member, fault));
        }
    }
}

fn check_stride(stride: u32, extent: u64) -> Result<(), MemberFault> {
    if extent > stride.into() { Err(MemberFault::ShortStride { stride, extent }) } else { Ok(()) }
}
