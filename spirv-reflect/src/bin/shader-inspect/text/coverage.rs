//! Which bytes of a shape hold data. Nothing here takes longer for a larger array.

use spirv_reflect::shape::{Shape, ShapeId, Shapes};

pub struct Coverage<'a> {
    shapes: &'a Shapes,
    /// By shape.
    data_bytes: Vec<u64>,
}

impl<'a> Coverage<'a> {
    pub fn new(shapes: &'a Shapes) -> Self {
        let mut coverage = Self { shapes, data_bytes: Vec::new() };
        for (id, shape) in shapes.iter() {
            let of = |part| coverage.data_bytes(part);
            let bytes = match *shape {
                Shape::Matrix { scalar, vectors, len, .. } => {
                    (u64::from(vectors) * u64::from(len)).saturating_mul(scalar.size().into())
                }
                Shape::Array { element, len, .. } => of(element).saturating_mul(len.into()),
                Shape::Struct(ref block) => {
                    block.fields.iter().map(|field| of(field.shape)).fold(0, u64::saturating_add)
                }
                _ => shapes.size(id),
            };
            coverage.data_bytes.push(bytes);
        }
        coverage
    }

    /// How many bytes are not padding. A runtime array counts nothing.
    pub fn data_bytes(&self, id: ShapeId) -> u64 {
        self.data_bytes[id.index()]
    }

    pub fn is_data(&self, mut id: ShapeId, mut byte: u64) -> bool {
        loop {
            if byte >= self.shapes.extent(id) {
                return false;
            }
            (id, byte) = match self.shapes[id] {
                Shape::Array { element, stride, .. } => (element, byte % u64::from(stride.max(1))),
                Shape::Matrix { scalar, len, stride, .. } => {
                    let vector = u64::from(scalar.size()) * u64::from(len);
                    return byte % u64::from(stride.max(1)) < vector;
                }
                Shape::Struct(ref block) => {
                    let after = block.fields.partition_point(|it| u64::from(it.offset) <= byte);
                    let Some(field) = block.fields[..after].last() else { return false };
                    (field.shape, byte - u64::from(field.offset))
                }
                _ => return true,
            };
        }
    }

    /// A distance after which the pattern of data and padding repeats.
    pub fn period(&self, mut id: ShapeId) -> u64 {
        loop {
            let size = self.shapes.size(id);
            match self.shapes[id] {
                _ if self.data_bytes(id) == size => return 1,
                Shape::Array { element, stride, .. }
                    if self.shapes.size(element) == u64::from(stride) =>
                {
                    id = element;
                }
                Shape::Array { stride, .. } | Shape::Matrix { stride, .. } => return stride.into(),
                _ => return size,
            }
        }
    }
}
