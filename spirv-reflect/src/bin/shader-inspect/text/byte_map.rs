//! The rows of a block's map: one for each member and each gap.

use std::collections::VecDeque;
use std::ops::Range;

use spirv_reflect::shape::{Field, Shape, ShapeId, Shapes, Spelling, Struct};

use super::picture::{self, RULER};
use super::table::{Cell, Table, shown};
use crate::style::{FAINT, PLAIN, TYPE, WASTE};
use crate::words::{counted, listed};

/// A struct that is nested deeper gets a map of its own.
const INLINE_DEPTH: usize = 6;

/// A struct of this many plain members is listed once in each map that holds it.
const SMALL_STRUCT: usize = 32;

/// Draws the maps of one module. But for small ones, a struct's members are listed once in all,
/// which keeps the output as short as the module however often its types hold each other.
pub struct ByteMaps<'a> {
    shapes: &'a Shapes,
    spelling: Spelling,
    /// By shape: the last map that listed its members or made it wait.
    known_in: Vec<Option<usize>>,
    /// The number of the map that is being drawn.
    map: usize,
    /// What the maps so far refer to and do not show, with the reason.
    pub waiting: VecDeque<(ShapeId, &'static str)>,
    table: Table,
}

impl<'a> ByteMaps<'a> {
    pub fn new(shapes: &'a Shapes, spelling: Spelling) -> Self {
        let known_in = vec![None; shapes.iter().len()];
        let (waiting, table) = Default::default();
        Self { shapes, spelling, known_in, map: 0, waiting, table }
    }

    /// The size and the waste of a block, from byte `start` on.
    pub fn summary(&self, block: ShapeId, start: u64) -> String {
        let of = |size: u64, unit: &str, shape| {
            let bytes = counted(size, "byte");
            match size.saturating_sub(self.shapes.measure(shape).data) {
                _ if matches!(self.shapes[shape], Shape::Bytes(_)) => {
                    format!("{bytes}{unit}, members stripped")
                }
                0 => format!("{bytes}{unit}, none wasted"),
                wasted => {
                    let percent = 100.0 * wasted as f64 / size as f64;
                    format!("{bytes}{unit}, {WASTE}{wasted} wasted ({percent:.0}%){WASTE:#}")
                }
            }
        };
        let size = self.shapes.size(block).saturating_sub(start);
        let from = if start > 0 { format!(" from offset {start}") } else { String::new() };
        let fixed = of(size, &from, block);
        match self.shapes.runtime_array(block) {
            Some(array) => {
                let each = of(array.stride.into(), " per element", array.element);
                if size == 0 { each } else { format!("{fixed} + {each}") }
            }
            None => fixed,
        }
    }

    /// Empty for a plain array or a stripped block, of which the summary tells all.
    pub fn draw(&mut self, block: ShapeId, start: u64) -> Table {
        self.table = Table::new(&["offset", "size", RULER, "member", "type"]);
        self.map += 1;
        let (shapes, size) = (self.shapes, self.shapes.size(block));
        match (&shapes[block], &shapes[shapes.innermost(block)]) {
            (Shape::Struct(members), _) => {
                self.known_in[block.index()] = Some(self.map);
                self.members(members, 0, start..size, 0);
            }
            (_, Shape::Scalar(_) | Shape::Vector { .. } | Shape::Bytes(_)) => {}
            _ => self.member("(contents)", block, 0..size, 0),
        }
        std::mem::take(&mut self.table)
    }

    /// The rows for `bytes` of a struct that starts at `base`.
    fn members(&mut self, block: &Struct, base: u64, bytes: Range<u64>, depth: usize) {
        let start_of = |index: usize| Some(base + u64::from(block.fields.get(index)?.offset));
        let mut covered = bytes.start;
        for (index, field) in block.fields.iter().enumerate() {
            let start = base + u64::from(field.offset);
            self.padding(covered..start, depth);
            // The next member may sit in this one's trailing padding.
            let room = start_of(index + 1).unwrap_or(bytes.end).saturating_sub(start);
            let end = start + self.shapes.size(field.shape).min(room);
            self.member(&shown(&field.name), field.shape, start..end, depth);
            covered = end;
        }
        self.padding(covered..bytes.end, depth);
    }

    fn member(&mut self, name: &str, id: ShapeId, bytes: Range<u64>, depth: usize) {
        let (shapes, start) = (self.shapes, bytes.start);
        // Of a runtime array, one element is drawn.
        let (drawn, drawn_size, size) = match shapes[id] {
            Shape::RuntimeArray { element, stride } => {
                (element, stride.into(), format!("{stride}n"))
            }
            _ => (id, bytes.end - start, (bytes.end - start).to_string()),
        };
        let inner = shapes.innermost(id);
        let mut notes = self.strides(id);
        let mut nested = None;
        match &shapes[inner] {
            Shape::Struct(block) if self.is_listed(inner, block) => {
                notes.push("listed elsewhere".into())
            }
            Shape::Struct(block) if depth < INLINE_DEPTH => nested = Some(block),
            Shape::Struct(_) => self.wait(inner, "nested struct"),
            &Shape::Address { pointee: Some(pointee), .. } => {
                self.wait(pointee, "behind an address")
            }
            _ => {}
        }
        let lines = match nested {
            Some(_) => Vec::new(),
            None => {
                let is_padded = drawn_size > shapes.size(drawn);
                let period = if is_padded { drawn_size } else { self.period(drawn) };
                let is_data = |byte| shapes.is_data(drawn, byte);
                picture::draw(start..start.saturating_add(drawn_size), period, is_data)
            }
        };
        let label = [
            indented(depth).and(PLAIN, name),
            Cell::new(TYPE, shown(&self.spelling.shape(shapes, id))),
            Cell::new(FAINT, listed(notes)),
        ];
        self.rows([Cell::number(PLAIN, start), Cell::number(PLAIN, size)], lines, label);

        if let Some(block) = nested {
            self.known_in[inner.index()] = Some(self.map);
            let stride = shapes.levels(id).filter_map(|id| shapes[id].element()).last();
            let size = stride.map_or(drawn_size, |(_, stride)| drawn_size.min(stride.into()));
            self.members(block, start, start..start.saturating_add(size), depth + 1);
        }
    }

    fn is_listed(&self, id: ShapeId, block: &Struct) -> bool {
        let is_plain = |field: &Field| {
            !matches!(self.shapes[self.shapes.innermost(field.shape)], Shape::Struct(_))
        };
        let is_small = block.fields.len() <= SMALL_STRUCT && block.fields.iter().all(is_plain);
        self.known_in[id.index()].is_some_and(|map| map == self.map || !is_small)
    }

    /// Those of all arrays, and any other that leaves gaps.
    fn strides(&self, id: ShapeId) -> Vec<String> {
        let shown = |id| {
            let is_array = self.shapes[id].element().is_some();
            self.shapes.stride(id).filter(|stride| is_array || !stride.is_tight)
        };
        self.shapes.levels(id).filter_map(shown).map(|stride| stride.to_string()).collect()
    }

    /// A distance after which the pattern of data and padding repeats.
    fn period(&self, id: ShapeId) -> u64 {
        let measure = self.shapes.measure(id);
        match self.shapes[id] {
            _ if measure.data == measure.size => 1,
            Shape::Array { element, stride, .. }
                if self.shapes.size(element) == u64::from(stride) =>
            {
                self.period(element)
            }
            Shape::Array { stride, .. } | Shape::Matrix { stride, .. } => stride.into(),
            _ => measure.size,
        }
    }

    fn wait(&mut self, id: ShapeId, reason: &'static str) {
        if self.known_in[id.index()].is_none() {
            self.known_in[id.index()] = Some(self.map);
            self.waiting.push_back((id, reason));
        }
    }

    fn padding(&mut self, bytes: Range<u64>, depth: usize) {
        if !bytes.is_empty() {
            let size = bytes.end - bytes.start;
            let numbers = [Cell::number(WASTE, bytes.start), Cell::number(WASTE, size)];
            let label = [indented(depth).and(WASTE, "(padding)"), Cell::default(), Cell::default()];
            self.rows(numbers, picture::draw(bytes, 1, |_| false), label);
        }
    }

    fn rows(&mut self, [offset, size]: [Cell; 2], lines: Vec<Cell>, [name, ty, notes]: [Cell; 3]) {
        let mut lines = lines.into_iter();
        self.table.push([offset, size, lines.next().unwrap_or_default(), name, ty, notes]);
        for line in lines {
            self.table.push([Cell::default(), Cell::default(), line]);
        }
    }
}

fn indented(depth: usize) -> Cell {
    Cell::new(FAINT, "│ ".repeat(depth))
}
