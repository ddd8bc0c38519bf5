//! Shapes under construction, and their reduction to a table without duplicates.

use std::collections::HashMap;

use super::{Field, Shape, ShapeId, Shapes, Struct};
use crate::vocabulary::limits;

/// Holds duplicates and leftovers, in any order, until [`Draft::intern`].
#[derive(Default)]
pub(crate) struct Draft {
    pub shapes: Shapes,
    /// The members that unions have compared so far.
    pub compared: usize,
    /// Where two parts of a union call the same bytes differently: the name kept, and the other.
    pub synonyms: Vec<(String, String)>,
}

impl Draft {
    pub fn add(&mut self, shape: Shape) -> ShapeId {
        self.shapes.push(shape)
    }

    /// A struct whose only field is `shape`. Both are called `name`.
    pub fn wrapped(&mut self, shape: ShapeId, name: String) -> ShapeId {
        let field = Field { name: name.clone(), offset: 0, shape };
        self.add(Shape::Struct(Struct { name, fields: vec![field], declared_size: 0 }))
    }

    /// A copy of a struct, or of a runtime array of structs, under another name.
    pub fn renamed(&mut self, id: ShapeId, name: &str) -> Option<ShapeId> {
        let (inner, stride) = match self.shapes[id] {
            Shape::RuntimeArray { element, stride } => (element, Some(stride)),
            _ => (id, None),
        };
        let Shape::Struct(mut block) = self.shapes[inner].clone() else { return None };
        block.name = name.to_owned();
        let element = self.add(Shape::Struct(block));
        Some(stride.map_or(element, |stride| self.add(Shape::RuntimeArray { element, stride })))
    }

    /// Builds the table of what `roots` reach, each shape once, and points `roots` into it.
    ///
    /// Addresses form cycles, so equality is found by refinement: the first round takes all
    /// pointees as equal, and each later one tells apart those that the round before did.
    /// `None` past [`limits::POINTEE_CHAIN`] rounds.
    pub fn intern(&self, roots: &mut [&mut ShapeId]) -> Option<Shapes> {
        let order = self.reachable(roots);
        let mut ids = vec![ShapeId(0); self.shapes.entries.len()];
        let mut count_before = 0;
        for _ in 0..=limits::POINTEE_CHAIN {
            let ids_before = ids.clone();
            let mut table = Shapes::default();
            let mut known = HashMap::with_capacity(order.len());
            let mut has_pointees = false;
            for &id in &order {
                let mut shape = self.shapes[id].clone();
                match &mut shape {
                    Shape::Array { element, .. } | Shape::RuntimeArray { element, .. } => {
                        *element = ids[element.index()];
                    }
                    Shape::Struct(block) => {
                        for field in &mut block.fields {
                            field.shape = ids[field.shape.index()];
                        }
                    }
                    Shape::Address { pointee: Some(pointee), .. } => {
                        *pointee = ids_before[pointee.index()];
                        has_pointees = true;
                    }
                    _ => {}
                }
                ids[id.index()] =
                    *known.entry(shape).or_insert_with_key(|shape| table.push(shape.clone()));
            }
            if !has_pointees || table.entries.len() == count_before {
                for root in roots {
                    **root = ids[root.index()];
                }
                return Some(table);
            }
            count_before = table.entries.len();
        }
        None
    }

    /// What `roots` reach, each after the shapes that it holds.
    fn reachable(&self, roots: &[&mut ShapeId]) -> Vec<ShapeId> {
        let mut starts = Vec::with_capacity(roots.len());
        for root in roots {
            starts.push(**root);
        }
        let mut seen = vec![false; self.shapes.entries.len()];
        let (mut order, mut stack) = (Vec::new(), Vec::new());
        let mut next = 0;
        while let Some(&start) = starts.get(next) {
            next += 1;
            stack.push((start, false));
            while let Some((id, parts_done)) = stack.pop() {
                if parts_done {
                    order.push(id);
                } else if !std::mem::replace(&mut seen[id.index()], true) {
                    stack.push((id, true));
                    match &self.shapes[id] {
                        Shape::Array { element, .. } | Shape::RuntimeArray { element, .. } => {
                            stack.push((*element, false));
                        }
                        Shape::Struct(block) => {
                            for field in block.fields.iter().rev() {
                                stack.push((field.shape, false));
                            }
                        }
                        Shape::Address { pointee: Some(pointee), .. } => starts.push(*pointee),
                        _ => {}
                    }
                }
            }
        }
        order
    }
}
