//! Digests of what bindings hold, which are the same in every link and on every machine.

use std::collections::HashMap;

use super::linked::Resource;
use crate::shape::{Shape, ShapeId, Shapes, names};
use crate::vocabulary::{Contents, ImageInfo, MatrixOrder, loose_letters};

/// Addresses form cycles, so pointees count only this many addresses deep.
const ADDRESS_DEPTH: u8 = 3;

impl Contents {
    /// One for each of `resources`, which are sorted by slot. An array, and a slot with several
    /// variables, may be viewed in many ways, and so hold [`Contents::ANY`].
    pub fn of(resources: &[Resource], shapes: &Shapes) -> Vec<Self> {
        let mut digests = Digests { shapes, known: HashMap::new() };
        let mut all = Vec::with_capacity(resources.len());
        for slot in resources.chunk_by(|a, b| a.descriptor.slot() == b.descriptor.slot()) {
            let contents = match slot {
                [only] if !only.descriptor.array => match (only.block, only.descriptor.image) {
                    (Some(block), _) => digests.shape(block, ADDRESS_DEPTH),
                    (None, image) => image.map_or(Self::ANY, of_image),
                },
                _ => Self::ANY,
            };
            all.extend(slot.iter().map(|_| contents));
        }
        all
    }
}

/// One view serves a texture and a storage image of any format, so only these count.
fn of_image(
    ImageInfo { dimension, arrayed, multisampled, sample_type, .. }: ImageInfo,
) -> Contents {
    let view = format!("{dimension:?} {arrayed} {multisampled} {:?}", sample_type.class());
    Contents { layout: digest(view.bytes().map(u32::from)), names: 0 }
}

struct Digests<'a> {
    shapes: &'a Shapes,
    known: HashMap<(ShapeId, u8), Contents>,
}

impl Digests<'_> {
    /// Recurses no deeper than `limits::TYPE_DEPTH` for each address.
    fn shape(&mut self, id: ShapeId, depth: u8) -> Contents {
        if let Some(&known) = self.known.get(&(id, depth)) {
            return known;
        }
        let numbers =
            |numbers: &[u32]| Contents { layout: digest(numbers.iter().copied()), names: 1 };
        let shapes = self.shapes;
        let contents = match shapes[id] {
            Shape::Scalar(scalar) => numbers(&[0, scalar as u32]),
            Shape::Vector { scalar, len } => numbers(&[1, scalar as u32, len]),
            Shape::Matrix { scalar, vectors, len, stride, order } => {
                let names = match order {
                    MatrixOrder::Columns => 1,
                    MatrixOrder::Rows => 2,
                    _ => 0,
                };
                Contents { names, ..numbers(&[2, scalar as u32, vectors, len, stride]) }
            }
            Shape::Array { element, len, stride } => {
                join(numbers(&[3, len, stride]), self.shape(element, depth))
            }
            Shape::RuntimeArray { element, stride } => {
                join(numbers(&[4, stride]), self.shape(element, depth))
            }
            Shape::Address { pointee: Some(pointee), .. } if depth > 0 => {
                join(numbers(&[5]), self.shape(pointee, depth - 1))
            }
            Shape::Address { .. } => numbers(&[5]),
            Shape::Struct(_) => shapes.fields(id).iter().fold(numbers(&[6]), |all, field| {
                let own = Contents { names: of_name(&field.name), ..numbers(&[field.offset]) };
                join(join(all, own), self.shape(field.shape, depth))
            }),
            Shape::Bytes(_) => Contents::ANY,
        };
        self.known.insert((id, depth), contents);
        contents
    }
}

/// Languages differ in case and underscores.
fn of_name(member: &str) -> u32 {
    let letters = loose_letters(member).map(Into::into);
    if names::is_positional(member) { 0 } else { digest(letters) }
}

/// What is not known of a part is not known of the whole.
fn join(a: Contents, b: Contents) -> Contents {
    let both = |a, b| if a == 0 || b == 0 { 0 } else { digest([a, b]) };
    Contents { layout: both(a.layout, b.layout), names: both(a.names, b.names) }
}

/// Never zero. The standard hasher will not do, as it may differ between the macro and the program.
fn digest(numbers: impl IntoIterator<Item = u32>) -> u32 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let step = |state: u64, number| (state ^ u64::from(number)).wrapping_mul(ODD).rotate_left(32);
    (numbers.into_iter().fold(ODD, step) as u32).max(1)
}
