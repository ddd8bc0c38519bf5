//! Tells which of the standard layouts a struct follows, to name it where it has several.

use spirv_reflect_core::shape::{Shape, ShapeId, Shapes};

use super::sizes::Sizing;

#[derive(Clone, Copy, Default)]
struct Signs {
    /// Some stride is not a multiple of 16, as std140 would have it.
    narrow: bool,
    /// Some stride is larger than std430 would have it.
    loose: bool,
    /// Some offset or stride is less aligned than std430 would have it.
    tight: bool,
}

pub struct Rules<'a> {
    shapes: &'a Shapes,
    sizings: &'a [Sizing],
    signs: Vec<Signs>,
}

impl<'a> Rules<'a> {
    pub fn new(shapes: &'a Shapes, sizings: &'a [Sizing]) -> Self {
        let mut rules = Self { shapes, sizings, signs: Vec::new() };
        for (id, shape) in shapes.iter() {
            let signs = match shape {
                &Shape::Matrix { stride, .. } => {
                    Signs::default().with_stride(stride.into(), 1, rules.alignment(id))
                }
                &Shape::Array { element, stride, .. }
                | &Shape::RuntimeArray { element, stride } => rules.spaced(element, stride.into()),
                Shape::Struct(shape) => shape.fields.iter().fold(Signs::default(), |all, field| {
                    let signs = rules.signs[field.shape.index()];
                    let misaligned = u64::from(field.offset) % rules.alignment(field.shape) != 0;
                    Signs {
                        narrow: all.narrow | signs.narrow,
                        loose: all.loose | signs.loose,
                        tight: all.tight | signs.tight | misaligned,
                    }
                }),
                _ => Signs::default(),
            };
            rules.signs.push(signs);
        }
        rules
    }

    /// The layout of the struct `id` at `size` bytes, where it is first used in a `uniform` block or not.
    pub fn name(&self, id: ShapeId, size: u64, uniform: bool) -> &'static str {
        let demanded = self.sizings[id.index()].demanded.contains(&size);
        let signs = if demanded { self.spaced(id, size) } else { self.signs[id.index()] };
        if !signs.narrow && (uniform || signs.loose) {
            "std140"
        } else if signs.tight {
            "scalar"
        } else {
            "std430"
        }
    }

    fn alignment(&self, id: ShapeId) -> u64 {
        self.shapes.measure(id).base_alignment.into()
    }

    fn spaced(&self, element: ShapeId, stride: u64) -> Signs {
        self.signs[element.index()].with_stride(
            stride,
            self.shapes.size(element),
            self.alignment(element),
        )
    }
}

impl Signs {
    fn with_stride(self, stride: u64, size: u64, alignment: u64) -> Self {
        Self {
            narrow: self.narrow || !stride.is_multiple_of(16),
            loose: self.loose || stride > size.next_multiple_of(alignment),
            tight: self.tight || !stride.is_multiple_of(alignment),
        }
    }
}
