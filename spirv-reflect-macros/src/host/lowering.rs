//! Turns shapes into Rust types that have exactly their layout.

use std::collections::BTreeMap;

use spirv_reflect_core::shape::{
    MatrixOrder, Measure, RuntimeArray, Shape, ShapeId, Shapes, Spelling, Struct,
};
use spirv_reflect_core::vocabulary::{Inert, Scalar};

use super::docs;
use super::math::{NEEDS_LANGUAGE, math_type};
use super::sizes::{MAX_ALIGNMENT, Sizing, alignment_of};
use super::steps::Steps;
use super::structs::{
    Elements, Fit, HostBlock, HostField, HostStruct, HostType, Storage, StructId,
};
use crate::request::Math;

/// Addresses of addresses are followed this far. They can form a cycle with no struct to name it.
const ADDRESS_DEPTH: u32 = 4;

/// The space in which a value lies.
#[derive(Clone, Copy)]
struct Place {
    /// The size must be in `least..=room`, and never less than the shape's extent.
    least: u64,
    room: u64,
    /// The alignment that the position allows.
    alignment: u64,
    /// How many addresses lead here from the last struct.
    addresses: u32,
}

impl Place {
    const ANYWHERE: Self =
        Self { least: 0, room: u64::MAX, alignment: MAX_ALIGNMENT, addresses: 0 };

    fn exactly(self, size: u64) -> Self {
        Self { least: size, room: size, alignment: self.alignment.min(alignment_of(size)), ..self }
    }
}

struct Lowered {
    ty: HostType,
    size: u64,
    /// No less than Rust's alignment of the type. Above the place's only for a misaligned scalar.
    alignment: u64,
}

/// One size of one struct shape.
pub struct Variant {
    pub shape: ShapeId,
    /// The least alignment that any of its places allows.
    max_alignment: u64,
    /// If it stands alone, as push constants do: the bytes of it that are uploaded.
    uploaded: Option<u64>,
}

pub struct Lowering<'a> {
    shapes: &'a Shapes,
    sizings: &'a [Sizing],
    steps: &'a Steps,
    math: Option<Math>,
    spelling: Spelling,
    /// For each shape, its variants by size.
    by_shape: Vec<BTreeMap<u64, StructId>>,
    /// Without Rust names as yet.
    pub structs: Vec<HostStruct>,
    pub variants: Vec<Variant>,
    pub faults: Vec<String>,
    /// The member that is being lowered, for faults.
    context: (&'a str, &'a str),
}

impl<'a> Lowering<'a> {
    pub fn new(
        shapes: &'a Shapes,
        sizings: &'a [Sizing],
        steps: &'a Steps,
        math: Option<Math>,
        spelling: Spelling,
    ) -> Self {
        let by_shape = vec![BTreeMap::new(); sizings.len()];
        Self {
            shapes,
            sizings,
            steps,
            math,
            spelling,
            by_shape,
            structs: Vec::new(),
            variants: Vec::new(),
            faults: Vec::new(),
            context: ("", ""),
        }
    }

    /// The contents of the buffer `name`. A sized block gets a type of at least `least` bytes.
    pub fn block(&mut self, name: &'a str, id: ShapeId, uniform: bool, least: u64) -> HostBlock {
        self.context = (name, "");
        if let Some(array) = self.shapes.runtime_array(id) {
            let header_size = array.offset.into();
            let header = self.lower(id, Place::ANYWHERE.exactly(header_size)).ty;
            return HostBlock { header, header_size, elements: Some(self.elements(array)) };
        }
        let size = self.shapes.size(id).max(least);
        let place = if uniform {
            Place::ANYWHERE.exactly(size.next_multiple_of(16))
        } else {
            Place { least: size, ..Place::ANYWHERE }
        };
        let lowered = self.lower(id, place);
        HostBlock { header: lowered.ty, header_size: place.least.min(lowered.size), elements: None }
    }

    /// A block of a descriptor heap or a shader record. Like a pointee, it has no constant of its own.
    pub fn unbound_block(&mut self, id: ShapeId) -> HostBlock {
        let block = self.block("", id, false, 0);
        if let HostType::Struct(header) = block.header {
            self.structs[header.0].unbound_size = Some(block.header_size);
        }
        block
    }

    /// Fills in the structs, each after all that hold it, so that it knows all of its places.
    pub fn finish(&mut self) {
        // An address may lead to a struct that comes earlier in that order, so those go first.
        for (id, shape) in self.shapes.iter() {
            if matches!(shape, Shape::Address { .. }) {
                self.lower(id, Place::ANYWHERE);
            }
        }
        for (id, shape) in self.shapes.iter().rev() {
            if let Shape::Struct(shape) = shape {
                for variant in self.by_shape[id.index()].clone().into_values() {
                    self.fill(variant, shape);
                }
            }
        }
    }

    fn fill(&mut self, id: StructId, shape: &'a Struct) {
        let Variant { shape: shape_id, max_alignment, uploaded } = self.variants[id.0];
        let (size, array) = (self.structs[id.0].size, self.shapes.runtime_array(shape_id));
        let members = &shape.fields[..shape.fields.len() - usize::from(array.is_some())];
        let allowed = |offset: u32| max_alignment.min(alignment_of(offset.into()));
        let misaligned = members
            .iter()
            .filter(|member| self.leaf_alignment(member.shape) > allowed(member.offset));
        let packed = misaligned.map(|member| allowed(member.offset)).min();
        let alignment = packed.unwrap_or(max_alignment);

        let mut fields = Vec::new();
        for (index, member) in members.iter().enumerate() {
            self.context = (&shape.name, &member.name);
            let offset = u64::from(member.offset);
            let end = members.get(index + 1).map_or(size, |next| next.offset.into());
            let place = Place {
                room: end.saturating_sub(offset),
                alignment: alignment.min(alignment_of(offset)),
                ..Place::ANYWHERE
            };
            let Lowered { ty, size, .. } = self.lower(member.shape, place);
            if size > place.room {
                self.fault("overlaps what follows it");
            }
            fields.push(HostField {
                name: String::new(),
                source_name: member.name.clone(),
                doc: docs::field(member, self.shapes, self.spelling),
                offset,
                size,
                ty,
            });
        }
        let elements = array.map(|array| self.elements(array));
        let host = &mut self.structs[id.0];
        (host.packed, host.fields, host.elements) = (packed, fields, elements);
        host.doc = docs::host_struct(shape_id, size, self.shapes, self.spelling);
        host.fit =
            uploaded.map_or(Fit::Exact { max_alignment }, |uploaded| Fit::Alone { uploaded });
    }

    /// The alignment that a member needs whatever its place. A struct can always be packed.
    fn leaf_alignment(&self, id: ShapeId) -> u64 {
        match self.shapes[self.shapes.innermost(id)] {
            Shape::Struct(_) => 1,
            _ => self.shapes.measure(id).scalar_alignment.into(),
        }
    }

    fn elements(&mut self, RuntimeArray { element, stride, .. }: RuntimeArray) -> Elements {
        let lowered = self.lower(element, Place::ANYWHERE.exactly(stride.into()));
        if lowered.size > stride.into() {
            self.fault("has elements that overlap");
        }
        Elements { ty: lowered.ty, stride }
    }

    fn lower(&mut self, id: ShapeId, place: Place) -> Lowered {
        let shape = &self.shapes[id];
        let Measure { size, scalar_alignment, .. } = self.shapes.measure(id);
        let math = math_type(self.math, shape)
            .filter(|math| math.alignment <= place.alignment && size <= place.room);
        let alignment = math.as_ref().map_or(scalar_alignment.into(), |math| math.alignment);
        let math = math.map(|math| math.path);
        let ty = match *shape {
            Shape::Scalar(scalar) => HostType::Scalar(scalar),
            Shape::Vector { scalar, len } => HostType::Vector { scalar, len, math },
            Shape::Matrix { scalar, vectors, len, stride, order } => {
                if matches!(order, MatrixOrder::Unknown { .. }) && self.math.is_some() {
                    self.fault(NEEDS_LANGUAGE);
                }
                let (storage, size) = self.storage(
                    vectors,
                    stride,
                    Measure::vector(scalar, len).size,
                    scalar_alignment.into(),
                    place,
                );
                return Lowered {
                    ty: HostType::Matrix { scalar, vectors, len, stride, order, storage, math },
                    size,
                    alignment,
                };
            }
            Shape::Array { element, len, stride } => {
                return self.array(element, len, stride, place);
            }
            Shape::RuntimeArray { .. } => HostType::Unit,
            Shape::Address { pointee, .. } => {
                let step = self.steps.get(&id).copied();
                HostType::Address(Box::new(self.pointee(pointee, step, place.addresses)))
            }
            Shape::Struct(_) => return self.variant(id, place),
            Shape::Bytes(_) => {
                let size = size.max(place.least);
                let element = Box::new(HostType::Scalar(Scalar::U8));
                return Lowered {
                    ty: HostType::Array { element, len: size as u32, stride: 1, storage: None },
                    size,
                    alignment,
                };
            }
        };
        Lowered { ty, size, alignment }
    }

    fn array(&mut self, element: ShapeId, len: u32, stride: u32, place: Place) -> Lowered {
        let before_last = u64::from(len - 1) * u64::from(stride);
        let mut inner =
            Place { alignment: place.alignment.min(alignment_of(stride.into())), ..place }
                .exactly(stride.into());
        if before_last + u64::from(stride) > place.room {
            (inner.least, inner.room) = (0, place.room.saturating_sub(before_last));
        }
        let Lowered { ty, size, alignment } = self.lower(element, inner);
        let (storage, size) = self.storage(len, stride, size, alignment, place);
        Lowered {
            ty: HostType::Array { element: Box::new(ty), len, stride, storage },
            size,
            alignment,
        }
    }

    /// How `len` elements are stored, and the size of that. The last loses its padding if it must.
    fn storage(
        &mut self,
        len: u32,
        stride: u32,
        element_size: u64,
        unit: u64,
        place: Place,
    ) -> (Option<Storage>, u64) {
        let stride = u64::from(stride);
        let full = u64::from(len) * stride;
        if element_size == stride {
            return (None, full);
        }
        if element_size > stride || stride % unit != 0 {
            self.fault(&format!("has a stride of {stride}, which does not suit elements of {element_size} bytes aligned to {unit}"));
        }
        let size = if full <= place.room { full } else { full - stride + element_size };
        (Some(Storage { unit, size }), size)
    }

    fn pointee(
        &mut self,
        pointee: Option<ShapeId>,
        stride: Option<u32>,
        addresses: u32,
    ) -> HostType {
        let Some(id) = pointee.filter(|_| addresses < ADDRESS_DEPTH) else { return HostType::Unit };
        let (declared, anywhere) =
            (self.shapes.size(id), Place { addresses: addresses + 1, ..Place::ANYWHERE });
        let stride = stride.map(u64::from).filter(|&stride| stride >= self.shapes.extent(id));
        let place = match &self.shapes[id] {
            &Shape::RuntimeArray { element, stride } => {
                return self.pointee(Some(element), Some(stride), addresses + 1);
            }
            _ if self.shapes.runtime_array(id).is_some() => anywhere.exactly(declared),
            _ => stride
                .map_or(Place { least: declared, ..anywhere }, |stride| anywhere.exactly(stride)),
        };
        let Lowered { ty, size, alignment } = self.lower(id, place);
        if let HostType::Struct(id) = ty {
            self.structs[id.0].unbound_size =
                self.structs[id.0].unbound_size.max(Some(place.least));
        } else if size < place.least {
            // Pointer arithmetic steps over padding, so the type must hold it.
            let storage = self.storage(1, place.least as u32, size, alignment, anywhere).0;
            return HostType::Array {
                element: Box::new(ty),
                len: 1,
                stride: place.least as u32,
                storage,
            };
        }
        ty
    }

    /// The struct for `id` in `place`: one that another use demands anyway, if that fits.
    fn variant(&mut self, id: ShapeId, place: Place) -> Lowered {
        let sizing = &self.sizings[id.index()];
        let least = place.least.max(self.shapes.extent(id));
        let mut fitting = sizing.demanded.range(least..).take_while(|&&size| size <= place.room);
        let demanded =
            if place.room == u64::MAX { fitting.next() } else { fitting.last() }.copied();
        let size = demanded.unwrap_or_else(|| {
            let wanted = if sizing.size <= place.room {
                sizing.size
            } else {
                self.shapes.size(id).min(place.room)
            };
            wanted.max(least)
        });
        let max_alignment = place.alignment.min(alignment_of(size));
        let variant = *self.by_shape[id.index()].entry(size).or_insert_with(|| {
            self.structs.push(HostStruct { size, ..HostStruct::default() });
            self.variants.push(Variant { shape: id, max_alignment, uploaded: None });
            StructId(self.structs.len() - 1)
        });
        let Variant { max_alignment: allowed, uploaded, .. } = &mut self.variants[variant.0];
        *allowed = max_alignment.min(*allowed);
        *uploaded = sizing.stands_alone().then_some(least).max(*uploaded);
        Lowered {
            ty: HostType::Struct(variant),
            size,
            alignment: max_alignment.min(sizing.alignment),
        }
    }

    fn fault(&mut self, what: &str) {
        let (owner, member) = self.context;
        let dot = if member.is_empty() { "" } else { "." };
        self.faults.push(format!("`{}{dot}{}` {what}", Inert(owner), Inert(member)));
    }
}
