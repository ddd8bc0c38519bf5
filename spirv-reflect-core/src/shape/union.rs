//! Joins two declarations of one block.

use std::collections::HashMap;

use super::shape::Measured;
use super::{Draft, Field, Shape, ShapeId, Struct, names};

/// What one of two declarations says about the bytes in dispute.
pub(crate) struct Part {
    /// As in `Fog.density`. `None` for the whole block.
    pub member: Option<String>,
    pub offset: u32,
    pub shape: ShapeId,
}

/// Why two declarations have no union.
pub(crate) struct Clash {
    /// One name has two offsets. Otherwise, bytes have two types.
    pub moved: bool,
    pub parts: [Part; 2],
}

/// A field, by its struct and its index.
type FieldId = (ShapeId, usize);

/// Two shapes whose union is yet to be written to `result`.
#[derive(Clone, Copy)]
struct Pair {
    shapes: [ShapeId; 2],
    result: ShapeId,
    /// The innermost fields that they are part of.
    within: Option<[FieldId; 2]>,
}

struct Union<'a> {
    draft: &'a mut Draft,
    roots: [ShapeId; 2],
    results: HashMap<[ShapeId; 2], ShapeId>,
    waiting: Vec<Pair>,
}

impl Draft {
    /// The shape that holds all that `first` and `second` do. The names of `first` win.
    pub fn union(&mut self, first: ShapeId, second: ShapeId) -> Result<ShapeId, Box<Clash>> {
        let roots = [first, second];
        let mut union = Union { draft: self, roots, results: HashMap::new(), waiting: Vec::new() };
        let result = union.promise(roots, None);
        while let Some(pair) = union.waiting.pop() {
            if union.draft.budget.is_spent() {
                return Ok(first);
            }
            let shape = union.join(pair)?;
            union.draft.shapes.entries[pair.result.index()].shape = shape;
        }
        Ok(result)
    }
}

impl Union<'_> {
    /// Reserves the id of a union. Its measures are known at once, and its shape later.
    fn promise(&mut self, shapes: [ShapeId; 2], within: Option<[FieldId; 2]>) -> ShapeId {
        if shapes[0] == shapes[1] {
            return shapes[0];
        }
        *self.results.entry(shapes).or_insert_with(|| {
            let entries = &mut self.draft.shapes.entries;
            let (a, b) = (&entries[shapes[0].index()], &entries[shapes[1].index()]);
            let (size, extent) = (a.size.max(b.size), a.extent.max(b.extent));
            let align = a.align.max(b.align);
            let result = ShapeId(entries.len() as u32);
            entries.push(Measured { shape: Shape::Bytes(0), size, extent, align });
            self.waiting.push(Pair { shapes, result, within });
            result
        })
    }

    fn join(&mut self, pair: Pair) -> Result<Shape, Box<Clash>> {
        use Shape::{Address, Array, Bytes, RuntimeArray};
        let first = self.draft.shapes[pair.shapes[0]].clone();
        let second = self.draft.shapes[pair.shapes[1]].clone();
        self.draft.budget.spend_on_shape(&first);
        self.draft.budget.spend_on_shape(&second);
        Ok(match (first, second) {
            (Shape::Struct(a), Shape::Struct(b)) => {
                Shape::Struct(self.structs(pair.shapes, [a, b])?)
            }
            (Array { element: a, len, stride }, Array { element: b, len: n, stride: step })
                if (len, stride) == (n, step) =>
            {
                Array { element: self.promise([a, b], pair.within), len, stride }
            }
            (RuntimeArray { element: a, stride }, RuntimeArray { element: b, stride: step })
                if stride == step =>
            {
                RuntimeArray { element: self.promise([a, b], pair.within), stride }
            }
            (Address { pointee: a, stride }, Address { pointee: b, stride: step })
                if stride.or(step) == step.or(stride) =>
            {
                let both = a.zip(b).map(|(a, b)| self.promise([a, b], pair.within));
                Address { pointee: both.or(a).or(b), stride: stride.or(step) }
            }
            (Bytes(a), Bytes(b)) => Bytes(a.max(b)),
            (Bytes(size), known) if self.covers(pair.shapes[1], size) => known,
            (known, Bytes(size)) if self.covers(pair.shapes[0], size) => known,
            (
                Shape::Matrix { scalar, vectors, len, stride, order },
                Shape::Matrix { scalar: s, vectors: v, len: n, stride: step, order: other },
            ) if (scalar, vectors, len, stride) == (s, v, n, step) => {
                let order = order.merged(other).ok_or_else(|| self.clash(false, pair.within))?;
                Shape::Matrix { scalar, vectors, len, stride, order }
            }
            (first, second) if first == second => first,
            _ => return Err(self.clash(false, pair.within)),
        })
    }

    /// Whether a shape spans `size` stripped bytes, which count the last 16-byte row in full.
    fn covers(&self, shape: ShapeId, size: u32) -> bool {
        self.draft.shapes.size(shape).div_ceil(16) >= u64::from(size).div_ceil(16)
    }

    fn structs(&mut self, ids: [ShapeId; 2], [a, b]: [Struct; 2]) -> Result<Struct, Box<Clash>> {
        self.check_offsets(ids, &a, &b)?;
        let mut fields: Vec<Field> = Vec::with_capacity(a.fields.len());
        let mut next = [0, 0];
        // Where the last field from each side ends. A runtime array never does.
        let mut ends = [0, 0];
        loop {
            let heads = [a.fields.get(next[0]), b.fields.get(next[1])];
            let (offset, heads) = match heads {
                [Some(first), Some(second)] if second.offset < first.offset => {
                    (second.offset, [None, Some(second)])
                }
                [Some(first), Some(second)] if first.offset < second.offset => {
                    (first.offset, [Some(first), None])
                }
                [Some(head), _] | [_, Some(head)] => (head.offset, heads),
                [None, None] => break,
            };
            let within = |[i, j]: [usize; 2]| Some([(ids[0], i), (ids[1], j)]);
            let mut field = match heads {
                [Some(first), Some(second)] => Field {
                    name: self.common_name(&first.name, &second.name),
                    offset,
                    shape: self.promise([first.shape, second.shape], within(next)),
                },
                [Some(_), None] if ends[1] > u64::from(offset) => {
                    return Err(self.clash(false, within([next[0], next[1] - 1])));
                }
                [None, Some(_)] if ends[0] > u64::from(offset) => {
                    return Err(self.clash(false, within([next[0] - 1, next[1]])));
                }
                [Some(only), None] | [None, Some(only)] => only.clone(),
                [None, None] => break,
            };
            for (side, head) in heads.iter().enumerate() {
                let Some(head) = head else { continue };
                next[side] += 1;
                ends[side] = match self.draft.shapes.runtime_stride(head.shape) {
                    Some(_) => u64::MAX,
                    None => self.draft.shapes.extent(head.shape).saturating_add(offset.into()),
                };
            }
            if names::is_positional(&field.name) && (heads[0].is_none() || next[0] <= fields.len())
            {
                field.name = names::of_member(None, fields.len());
            }
            fields.push(field);
        }
        let is_stripped =
            |block: &Struct| block.fields.iter().all(|f| names::is_positional(&f.name));
        let name = if is_stripped(&a) && !is_stripped(&b) { b.name } else { a.name };
        Ok(Struct { name, fields })
    }

    fn check_offsets(&self, ids: [ShapeId; 2], a: &Struct, b: &Struct) -> Result<(), Box<Clash>> {
        let index = a.index_by_name();
        for (j, field) in b.fields.iter().enumerate() {
            if let Some(&i) = index.get(field.name.as_str())
                && a.fields[i].offset != field.offset
                && a.field_at(field.offset).is_none_or(|twin| a.fields[twin].name != field.name)
            {
                return Err(self.clash(true, Some([(ids[0], i), (ids[1], j)])));
            }
        }
        Ok(())
    }

    fn common_name(&mut self, first: &str, second: &str) -> String {
        if names::is_positional(first) && !names::is_positional(second) {
            return second.to_owned();
        }
        if first != second {
            self.draft.budget.spend_on_text(second);
            self.draft.synonyms.push((first.to_owned(), second.to_owned()));
        }
        first.to_owned()
    }

    fn clash(&self, moved: bool, fields: Option<[FieldId; 2]>) -> Box<Clash> {
        let part = |side: usize| {
            if let Some((owner, index)) = fields.map(|fields| fields[side])
                && let Shape::Struct(block) = &self.draft.shapes[owner]
            {
                let Field { name, offset, shape } = &block.fields[index];
                let member = Some(format!("{}.{name}", block.name));
                return Part { member, offset: *offset, shape: *shape };
            }
            Part { member: None, offset: 0, shape: self.roots[side] }
        };
        Box::new(Clash { moved, parts: [part(0), part(1)] })
    }
}

impl Struct {
    /// The index of each field that has a name of its own.
    pub(crate) fn index_by_name(&self) -> HashMap<&str, usize> {
        let mut index = HashMap::with_capacity(self.fields.len());
        for (position, field) in self.fields.iter().enumerate() {
            if !names::is_positional(&field.name) {
                index.insert(field.name.as_str(), position);
            }
        }
        index
    }

    /// The index of the field that starts at `offset`.
    pub(crate) fn field_at(&self, offset: u32) -> Option<usize> {
        self.fields.binary_search_by_key(&offset, |field| field.offset).ok()
    }
}
