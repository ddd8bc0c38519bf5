//! Numbers that stand for the contents of shapes, whatever their order in the table.

use spirv_reflect_core::shape::{Shape, ShapeId, Shapes, Spelling};

/// Addresses form cycles, so pointees count only this many addresses deep.
const ADDRESS_DEPTH: usize = 3;

pub struct Fingerprints(Vec<u64>);

impl Fingerprints {
    /// Of names and types: what the source declares.
    pub fn of_sources(shapes: &Shapes) -> Self {
        Self::new(shapes, &|id| match &shapes[id] {
            Shape::Struct(block) => block.name.clone(),
            Shape::Array { len, .. } => len.to_string(),
            Shape::RuntimeArray { .. } | Shape::Address { .. } => String::new(),
            _ => source_type(shapes, id),
        })
    }

    /// Of offsets and strides too.
    pub fn of_layouts(shapes: &Shapes) -> Self {
        Self::new(shapes, &|id| {
            let offsets = shapes.fields(id).iter().map(|field| format!(" {}", field.offset));
            Spelling::Glsl.layout(shapes, id) + &offsets.collect::<String>()
        })
    }

    fn new(shapes: &Shapes, describe: &dyn Fn(ShapeId) -> String) -> Self {
        let own = Vec::from_iter(shapes.iter().map(|(id, _)| hash(0, describe(id).as_bytes())));
        let mut prints = own.clone();
        for _ in 0..=ADDRESS_DEPTH {
            let pointees = prints.clone();
            for (id, shape) in shapes.iter() {
                let inner = match shape {
                    Shape::Address { pointee, .. } => pointee.map(|it| pointees[it.index()]),
                    _ => shape.inner().map(|it| prints[it.index()]),
                };
                let start = hash(own[id.index()], &inner.unwrap_or(0).to_le_bytes());
                prints[id.index()] = shapes.fields(id).iter().fold(start, |print, field| {
                    let named = hash(print, field.name.as_bytes());
                    hash(named, &prints[field.shape.index()].to_le_bytes())
                });
            }
        }
        Self(prints)
    }

    pub fn get(&self, id: ShapeId) -> u64 {
        self.0[id.index()]
    }

    /// Six digits, for the end of a name.
    pub fn mark(&self, id: ShapeId) -> String {
        format!("{:06}", self.get(id) % 1_000_000)
    }
}

/// A type in HLSL's words, which generic structs are written in, without a matrix's qualifier.
pub fn source_type(shapes: &Shapes, id: ShapeId) -> String {
    let spelled = Spelling::Hlsl.shape(shapes, id);
    spelled.trim_start_matches("row_major ").trim_start_matches("RowMajor ").to_owned()
}

/// FNV-1a. These numbers end up in names, and the standard hasher may change with Rust's version.
fn hash(seed: u64, bytes: &[u8]) -> u64 {
    let step = |state: u64, &byte: &u8| (state ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(seed ^ 0xcbf2_9ce4_8422_2325, step)
}
