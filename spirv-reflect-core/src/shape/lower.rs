//! Turns a module's types into shapes.

use std::collections::VecDeque;

use super::step::Steps;
use super::{Dialect, Draft, Field, MatrixOrder, MemberFault, Shape, ShapeId, Step, Struct, names};
use crate::model::{Format, Member, Module, Qualifiers, Type, TypeKind, Variable};
use crate::spirv::StorageClass;
use crate::vocabulary::{Language, Scalar, limits};

/// Lowers the blocks of one module. A member with a fault is recorded, and left out if it has no
/// place or no size.
pub(crate) struct Lowering<'a> {
    module: &'a Module,
    language: Option<Language>,
    pub draft: &'a mut Draft,
    /// The structs and addresses lowered so far, by type id.
    lowered: Vec<Option<ShapeId>>,
    /// Addresses that wait for their pointee, with the name that a nameless one takes.
    addresses: VecDeque<(ShapeId, Type<'a>, String)>,
    steps: Steps,
    /// Each with its member, as in `Fog.density`.
    pub faults: Vec<(String, MemberFault)>,
}

/// Where a value lies: in a member of the named struct, or on its own under that name.
#[derive(Clone, Copy)]
struct Place<'a> {
    owner: &'a str,
    member: Option<(usize, Member<'a>)>,
}

impl Place<'_> {
    /// The name of a nameless struct here.
    fn made_name(self) -> String {
        match self.member {
            Some((index, _)) => format!("{}_member{index}", self.owner),
            None => self.owner.to_owned(),
        }
    }
}

impl<'a> Lowering<'a> {
    pub fn new(module: &'a Module, dialect: Dialect, draft: &'a mut Draft) -> Self {
        let language = dialect.language;
        let lowered = vec![None; module.types.len()];
        Self {
            module,
            language,
            draft,
            lowered,
            addresses: VecDeque::new(),
            steps: Steps::default(),
            faults: Vec::new(),
        }
    }

    /// The source's name for a struct.
    pub fn name_of(&self, ty: Type<'a>) -> Option<&'a str> {
        names::of_struct(ty.name(), self.language)
    }

    /// The contents of a buffer of type `ty`. Nameless structs are named after `made_name`.
    pub fn block(&mut self, ty: Type<'a>, variable: Option<Variable>, made_name: &str) -> ShapeId {
        let contents = self.wrapped_struct(ty, variable).unwrap_or(ty);
        let block = self.whole(contents, made_name);
        while let Some((address, ty, name)) = self.addresses.pop_front() {
            let shape = self.whole(ty, &name);
            let step = self.steps.of(self.module, ty.id(), &self.draft.shapes, address, shape);
            self.draft.shapes.set_pointee(address, shape, step);
        }
        if let Shape::Struct(Struct { fields, .. }) = &self.draft.shapes[block]
            && let [Field { offset: 0, shape, .. }] = fields[..]
            && matches!(self.draft.shapes[shape], Shape::RuntimeArray { .. })
        {
            return shape;
        }
        block
    }

    /// The only struct of a `cbuffer`, if `block` is the compiler's wrapper around it.
    fn wrapped_struct(&self, block: Type<'a>, variable: Option<Variable>) -> Option<Type<'a>> {
        let member = only_member(block)?;
        if member.ty().kind() != TypeKind::Struct || is_slang_storage(member.ty()) {
            return None;
        }
        let name = block.name().unwrap_or_default();
        let is_cbuffer = match self.language? {
            Language::Glsl | Language::Wgsl => false,
            Language::Slang => {
                name.starts_with(names::SLANG_CBUFFER)
                    || member.name() == Some(names::SLANG_CONTENTS)
            }
            Language::Hlsl if self.module.format() == Format::Dxil => true,
            // `ConstantBuffer<T>` is T itself. DXC names it so; glslang names its variable.
            Language::Hlsl => match name.strip_prefix("type.") {
                Some(rest) => !rest.contains('.'),
                None => !name.is_empty() && variable?.name().is_none(),
            },
        };
        (is_cbuffer && self.name_of(block) != Some(names::GLOBALS)).then(|| member.ty())
    }

    /// Lowers a block or a pointee.
    fn whole(&mut self, ty: Type<'a>, made_name: &str) -> ShapeId {
        self.lower_structs(ty, made_name);
        self.value(ty, Place { owner: made_name, member: None }).unwrap_or_else(|fault| {
            self.faults.push((made_name.to_owned(), fault));
            self.draft.add(Shape::Bytes(0))
        })
    }

    /// Lowers the structs that `ty` holds, innermost first.
    fn lower_structs(&mut self, ty: Type<'a>, made_name: &str) {
        let mut stack = Vec::new();
        if let Some(inner) = self.waiting_struct(ty) {
            stack.push((inner, self.name_of(inner).unwrap_or(made_name).to_owned(), false));
        }
        while let Some((ty, name, members_done)) = stack.pop() {
            if self.lowered[ty.id().index()].is_some() {
                continue;
            }
            if members_done {
                self.lowered[ty.id().index()] = Some(self.structure(ty, name));
                continue;
            }
            stack.push((ty, name.clone(), true));
            let first = stack.len();
            for (index, member) in ty.members().enumerate() {
                let Some(inner) = self.waiting_struct(member.ty()) else { continue };
                let place = Place { owner: &name, member: Some((index, member)) };
                let name = self.name_of(inner).map_or_else(|| place.made_name(), str::to_owned);
                stack.push((inner, name, false));
            }
            stack[first..].reverse();
        }
    }

    /// The struct that `ty` is or is an array of, unless it is lowered already.
    fn waiting_struct(&self, ty: Type<'a>) -> Option<Type<'a>> {
        let ty = ty.innermost();
        (ty.kind() == TypeKind::Struct && self.lowered[ty.id().index()].is_none()).then_some(ty)
    }

    /// DXC makes a base class the first member: nameless in SPIR-V, named after its type in DXIL.
    fn base_class(&self, ty: Type<'a>) -> Option<&'a str> {
        let mut members = ty.members();
        let (first, second) = (members.next()?.ty(), members.next()?);
        self.name_of(first).filter(|_| first.kind() == TypeKind::Struct && second.name().is_some())
    }

    fn structure(&mut self, ty: Type<'a>, name: String) -> ShapeId {
        let mut fields = Vec::with_capacity(ty.members().len());
        for (index, member) in ty.members().enumerate() {
            let source = member.name().or_else(|| self.base_class(ty).filter(|_| index == 0));
            let field = names::of_member_in(ty.name(), source, index);
            let place = Place { owner: &name, member: Some((index, member)) };
            match (member.offset(), self.value(member.ty(), place)) {
                (None, _) => self.fault(&name, &field, MemberFault::Missing("Offset")),
                (_, Err(fault)) => self.fault(&name, &field, fault),
                (Some(offset), Ok(shape)) => {
                    self.add_field(&mut fields, Field { name: field, offset, shape });
                }
            }
        }
        if is_slang_storage(ty)
            && let [field] = &fields[..]
        {
            return self.slang_storage(ty.name().unwrap_or_default(), field.shape);
        }
        fields.sort_by_key(|field| field.offset);
        for (index, field) in fields.iter().enumerate() {
            if let Some(fault) = self.misfit(field, fields.get(index + 1)) {
                self.fault(&name, &field.name, fault);
            }
        }
        self.draft.add(Shape::Struct(Struct { name, fields }))
    }

    /// Leaves out what holds no bytes, and opens a struct that ends in a runtime array, as WGSL
    /// compilers nest them, so that the array is a field of the block.
    fn add_field(&mut self, fields: &mut Vec<Field>, field: Field) {
        let shapes = &self.draft.shapes;
        match (&shapes[field.shape], shapes.runtime_stride(field.shape)) {
            (Shape::Struct(inner), Some(_)) => {
                for inner in &inner.fields {
                    let offset = field.offset.saturating_add(inner.offset);
                    fields.push(Field { offset, ..inner.clone() });
                }
            }
            (_, None) if shapes.extent(field.shape) == 0 => {}
            _ => fields.push(field),
        }
    }

    fn misfit(&self, field: &Field, next: Option<&Field>) -> Option<MemberFault> {
        let shapes = &self.draft.shapes;
        let end = shapes.extent(field.shape).saturating_add(field.offset.into());
        let padded_end = shapes.size(field.shape).saturating_add(field.offset.into());
        match next {
            Some(_) if shapes.runtime_stride(field.shape).is_some() => {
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

    /// What one of Slang's storage wrappers stands for.
    fn slang_storage(&mut self, wrapper: &str, contents: ShapeId) -> ShapeId {
        if let Some(order) = slang_matrix_order(wrapper)
            && let Shape::Array { element, len: vectors, stride } = self.draft.shapes[contents]
            && let Shape::Vector { scalar, len } = self.draft.shapes[element]
        {
            return self.draft.add(Shape::Matrix { scalar, vectors, len, stride, order });
        }
        contents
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
            if self.draft.shapes.runtime_stride(element).is_some() {
                element =
                    self.bounded(element, stride).ok_or(MemberFault::MisplacedRuntimeArray)?;
            }
            check_stride(stride, self.draft.shapes.extent(element))?;
            element = self.draft.add(match len {
                Some(0) => return Err(MemberFault::EmptyArray),
                Some(len) => Shape::Array { element, len, stride },
                None => Shape::RuntimeArray { element, stride },
            });
            let size = self.draft.shapes.size(element).max(stride.into());
            if size > limits::HOST_STRUCT_BYTES && (len.is_none() || place.member.is_none()) {
                return Err(MemberFault::TooLarge(size));
            }
        }
        Ok(element)
    }

    /// A struct whose runtime array holds what fits in `room` bytes. glslang puts such structs in
    /// arrays, where the stride bounds them.
    fn bounded(&mut self, id: ShapeId, room: u32) -> Option<ShapeId> {
        let Shape::Struct(mut block) = self.draft.shapes[id].clone() else { return None };
        let last = block.fields.last_mut()?;
        let Shape::RuntimeArray { element, stride } = self.draft.shapes[last.shape] else {
            return None;
        };
        let len = room.checked_sub(last.offset)?.checked_div(stride).filter(|&len| len > 0)?;
        last.shape = self.draft.add(Shape::Array { element, len, stride });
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
                let missing = MemberFault::Missing("MatrixStride");
                let Some((_, member)) = place.member else { return Err(missing) };
                let (scalar, stride) =
                    (self.stored(scalar)?, member.matrix_stride().ok_or(missing)?);
                let row_major = member.qualifiers().contains(Qualifiers::ROW_MAJOR);
                let (vectors, len) = member.record.stored_vectors(columns, rows);
                check_stride(stride, u64::from(scalar.size()) * u64::from(len))?;
                let order = MatrixOrder::of(self.language, row_major);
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
            let name = place.made_name();
            self.addresses.push_back((shape, self.module.ty(pointee), name));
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

    fn fault(&mut self, owner: &str, member: &str, fault: MemberFault) {
        if self.faults.len() < limits::LINK_ERRORS {
            self.faults.push((format!("{owner}.{member}"), fault));
        }
    }
}

const SLANG_MATRIX: &str = "_MatrixStorage_";

/// The order of the matrix that a struct of this name stands for.
pub(super) fn slang_matrix_order(name: &str) -> Option<MatrixOrder> {
    let by_column = name.strip_prefix(SLANG_MATRIX)?.contains("_ColMajor");
    Some(if by_column { MatrixOrder::Columns } else { MatrixOrder::Rows })
}

fn only_member(ty: Type) -> Option<Member> {
    let mut members = ty.members();
    members.next().filter(|member| members.len() == 0 && member.offset() == Some(0))
}

/// Whether `ty` is a struct that Slang wraps around a matrix, an array or a pointer.
fn is_slang_storage(ty: Type) -> bool {
    let contents = match ty.name() {
        Some(name) if name.starts_with(SLANG_MATRIX) || name.starts_with("_Array_") => "data",
        Some(name) if name.starts_with("ConstBufferPointer") => "_ptr",
        _ => return false,
    };
    only_member(ty).is_some_and(|member| {
        member
            .name()
            .is_some_and(|name| super::dialect::without_number(name).unwrap_or(name) == contents)
    })
}

fn check_stride(stride: u32, extent: u64) -> Result<(), MemberFault> {
    if extent > stride.into() { Err(MemberFault::ShortStride { stride, extent }) } else { Ok(()) }
}
