//! Compares the layouts of two blocks.

use std::collections::HashSet;

use super::{Aspect, Comparison, Difference};
use crate::shape::{Field, Shape, ShapeId, Shapes, Struct, names};

/// An old and a new block.
pub(super) struct BlockPair<'a> {
    pub name: &'a str,
    pub shapes: [ShapeId; 2],
    /// Where each starts, for push constants.
    pub bases: [u32; 2],
    /// Whether the old one is a union with parts that the new one is not expected to have.
    pub partial: bool,
}

/// An old and a new shape that must agree.
#[derive(Clone, Copy)]
struct Pair<'a> {
    shapes: [ShapeId; 2],
    bases: [u32; 2],
    /// The old struct and its field that they are part of.
    member: Option<(&'a Struct, &'a Field)>,
    /// The shapes of that whole field, or of the block.
    whole: [ShapeId; 2],
}

impl<'a> Comparison<'a> {
    pub(super) fn blocks(&mut self, blocks: BlockPair) {
        let BlockPair { shapes, bases, .. } = blocks;
        let tables = self.tables();
        let mut seen = HashSet::new();
        let mut waiting = vec![Pair { shapes, bases, member: None, whole: shapes }];
        let mut next = 0;
        while let Some(&pair) = waiting.get(next) {
            next += 1;
            let is_rebased = pair.bases != [0, 0];
            if !self.budget.spend(1)
                || !is_rebased && !seen.insert([pair.shapes[0].0, pair.shapes[1].0])
            {
                continue;
            }
            let (shapes, unwrapped) = self.without_wrappers(pair.shapes);
            let mut descend = |a, b| waiting.push(Pair { shapes: [a, b], bases: [0, 0], ..pair });
            let agree = match (&tables[0][shapes[0]], &tables[1][shapes[1]]) {
                (old @ Shape::Struct(a), new @ Shape::Struct(b)) => {
                    if self.budget.spend_on_shape(old) && self.budget.spend_on_shape(new) {
                        self.structs([a, b], pair.bases, blocks.partial, &mut waiting);
                    }
                    true
                }
                (
                    &Shape::Array { element: a, len, stride },
                    &Shape::Array { element: b, len: n, stride: step },
                ) => {
                    descend(a, b);
                    (len, stride) == (n, step)
                }
                (
                    &Shape::RuntimeArray { element: a, stride },
                    &Shape::RuntimeArray { element: b, stride: step },
                ) => {
                    descend(a, b);
                    stride == step
                }
                (
                    &Shape::Address { pointee: a, step },
                    &Shape::Address { pointee: b, step: new_step },
                ) => {
                    if let (Some(a), Some(b)) = (a, b) {
                        descend(a, b);
                    }
                    step.serves(new_step) && (a.is_some() || b.is_none())
                }
                // Stripped members leave only the size to compare, in rows of 16 bytes.
                (Shape::Bytes(_), _) | (_, Shape::Bytes(_)) => {
                    let rows = |side: usize| tables[side].size(shapes[side]).div_ceil(16);
                    rows(0) == rows(1) || blocks.partial && rows(1) < rows(0)
                }
                (old, new) => {
                    let is_stored_alike =
                        is_stored_as(old, tables[1], new) || is_stored_as(new, tables[0], old);
                    old == new || unwrapped && is_stored_alike
                }
            };
            if !agree {
                let subject = pair.member.map_or_else(|| blocks.name.to_owned(), member_name);
                let name = |side: usize| tables[side].type_name(pair.whole[side]);
                self.changed(&subject, Aspect::Type, name(0), name(1));
            }
        }
    }

    fn tables(&self) -> [&'a Shapes; 2] {
        [&self.groups[0].shapes, &self.groups[1].shapes]
    }

    /// A stripped build keeps the compiler's wrappers, which only their names give away. Takes off
    /// those that only one side has, and tells whether there were any.
    fn without_wrappers(&mut self, mut shapes: [ShapeId; 2]) -> ([ShapeId; 2], bool) {
        let tables = self.tables();
        let side = match [only_field(tables[0], shapes[0]), only_field(tables[1], shapes[1])] {
            [Some(_), None] => 0,
            [None, Some(_)] => 1,
            _ => return (shapes, false),
        };
        let wrapped = shapes[side];
        while let Some(field) = only_field(tables[side], shapes[side])
            && names::is_positional(&field.name)
            && self.budget.spend(1)
        {
            shapes[side] = field.shape;
        }
        // The other side may be a struct whose new members made it no wrapper.
        let is_struct = |side: usize, id| matches!(tables[side][id], Shape::Struct(_));
        if is_struct(1 - side, shapes[1 - side]) && !is_struct(side, shapes[side]) {
            shapes[side] = wrapped;
        }
        (shapes, shapes[side] != wrapped)
    }

    fn structs(
        &mut self,
        [old, new]: [&'a Struct; 2],
        bases: [u32; 2],
        partial: bool,
        waiting: &mut Vec<Pair<'a>>,
    ) {
        let by_name = old.index_by_name();
        let mut is_kept = vec![partial; old.fields.len()];
        for field in &new.fields {
            if !self.budget.spend_on_text(&old.name) {
                return;
            }
            let to = u64::from(bases[1]) + u64::from(field.offset);
            let offset = to.checked_sub(bases[0].into()).and_then(|at| u32::try_from(at).ok());
            let in_place = offset.and_then(|offset| old.field_at(offset));
            let namesake = by_name.get(field.name.as_str()).copied();
            let twin = in_place.filter(|&index| {
                let name = old.fields[index].name.as_str();
                name == field.name
                    || self.synonyms.contains(&(name, &field.name))
                    || namesake.is_none()
                        && (names::is_positional(name) || names::is_positional(&field.name))
            });
            let Some(index) = twin.or(namesake) else {
                let member = member_name((old, field));
                self.found.push(Difference::MemberAdded { member, offset: to });
                continue;
            };
            is_kept[index] = true;
            let member = (old, &old.fields[index]);
            let from = u64::from(bases[0]) + u64::from(member.1.offset);
            if from != to {
                self.found.push(Difference::MemberMoved { member: member_name(member), from, to });
            }
            let shapes = [member.1.shape, field.shape];
            waiting.push(Pair { shapes, bases: [0, 0], member: Some(member), whole: shapes });
        }
        for (field, is_kept) in old.fields.iter().zip(is_kept) {
            if !is_kept && self.budget.spend_on_text(&old.name) {
                self.found.push(Difference::MemberRemoved { member: member_name((old, field)) });
            }
        }
    }
}

fn member_name((owner, field): (&Struct, &Field)) -> String {
    format!("{}.{}", owner.name, field.name)
}

fn only_field(table: &Shapes, id: ShapeId) -> Option<&Field> {
    match &table[id] {
        Shape::Struct(Struct { fields, .. }) if fields.len() == 1 && fields[0].offset == 0 => {
            Some(&fields[0])
        }
        _ => None,
    }
}

/// Whether `array` is the vectors of `matrix`, as Slang's wrapper holds them.
fn is_stored_as(matrix: &Shape, table: &Shapes, array: &Shape) -> bool {
    match (matrix, array) {
        (
            &Shape::Matrix { scalar, vectors, len, stride, .. },
            &Shape::Array { element, len: count, stride: step },
        ) => (vectors, stride) == (count, step) && table[element] == Shape::Vector { scalar, len },
        _ => false,
    }
}
