//! Loads and stores whole values, scalar by scalar.

use super::HashMap;
use super::PortableFault;
use super::builder::Builder;
use super::cells::Cells;
use super::layout::{Kind, Layout, Repeat};
use super::place::{Index, Place, Step};
use super::rows::{Fetched, Rows};
use crate::spirv::{Id, Op};
use crate::vocabulary::Scalar;

/// A value of more scalars is moved by a function, and an array by a loop in it, so that the code
/// grows with the module and not with the data.
const INLINE_SCALARS: u64 = 64;

/// The new form of a block.
pub(super) enum Memory {
    Cells(Cells),
    Rows(Rows),
}

/// A place without the values of its computed indices, which are a function's parameters.
type Pattern = (*const Layout, u32, Vec<Step>);

/// Moves values out of and into one block.
pub(super) struct Mover<'b> {
    pub variable: Id,
    pub memory: &'b Memory,
    loaders: HashMap<Pattern, Id>,
    storers: HashMap<Pattern, Id>,
}

type Made<T> = Result<T, PortableFault>;

impl<'b> Mover<'b> {
    pub fn new(variable: Id, memory: &'b Memory) -> Self {
        Self { variable, memory, loaders: HashMap::default(), storers: HashMap::default() }
    }

    pub fn load(&mut self, builder: &mut Builder<'_>, at: &mut Place<'_>) -> Made<Id> {
        self.load_part(builder, at, &mut Fetched::default())
    }

    fn load_part(
        &mut self,
        builder: &mut Builder<'_>,
        at: &mut Place<'_>,
        fetched: &mut Fetched,
    ) -> Made<Id> {
        match (&at.layout.kind, self.memory) {
            (&Kind::Scalar(ty), Memory::Cells(cells)) => {
                Ok(cells.load(builder, self.variable, at, ty))
            }
            (&Kind::Scalar(ty), Memory::Rows(rows)) => {
                Ok(rows.load(builder, self.variable, at, ty, fetched))
            }
            _ if at.layout.count > INLINE_SCALARS => self.call_loader(builder, at),
            _ => self.load_parts(builder, at, Some(fetched)),
        }
    }

    /// Parts that are small together share what is `fetched`.
    fn load_parts(
        &mut self,
        builder: &mut Builder<'_>,
        at: &mut Place<'_>,
        mut fetched: Option<&mut Fetched>,
    ) -> Made<Id> {
        let mut parts = Vec::new();
        for index in 0..part_count(at.layout, Op::LOAD)? {
            let part = at.with_part(Index::Known(index), |at| match &mut fetched {
                Some(fetched) => self.load_part(builder, at, fetched),
                None => self.load(builder, at),
            });
            parts.push(part?.0);
            builder.check_size()?;
        }
        let ty = type_of(builder, at.layout);
        builder.construct(ty, &parts)
    }

    fn call_loader(&mut self, builder: &mut Builder<'_>, at: &Place<'_>) -> Made<Id> {
        let (pattern, indices) = generalize(at);
        let ty = type_of(builder, at.layout);
        if !self.loaders.contains_key(&pattern) {
            let parameters = vec![builder.scalar(Scalar::U32); indices.len()];
            let loader = builder.function(ty, &parameters, |builder, indices| {
                self.load_large(builder, &mut with_indices(at, indices)).map(Some)
            })?;
            self.loaders.insert(pattern.clone(), loader);
        }
        Ok(builder.call(self.loaders[&pattern], ty, &indices))
    }

    fn load_large(&mut self, builder: &mut Builder<'_>, at: &mut Place<'_>) -> Made<Id> {
        let Some(Repeat { ty, element, .. }) = loopable(builder, at.layout) else {
            return self.load_parts(builder, at, None);
        };
        let (array, element) = (builder.local(*ty), type_of(builder, element));
        builder.for_each(part_count(at.layout, Op::LOAD)?, |builder, index| {
            let value = at.with_part(Index::Computed(index), |at| self.load(builder, at))?;
            let target = builder.local_element(array, index, element);
            builder.editor.push(Op::STORE, &[target.0, value.0]);
            Ok(())
        })?;
        Ok(builder.value(Op::LOAD, *ty, &[array.0]))
    }

    pub fn store(&mut self, builder: &mut Builder<'_>, at: &mut Place<'_>, value: Id) -> Made<()> {
        match (&at.layout.kind, self.memory) {
            (_, Memory::Rows(_)) => Err(PortableFault::Instruction(Op::STORE)),
            (&Kind::Scalar(ty), Memory::Cells(cells)) => {
                cells.store(builder, self.variable, at, ty, value);
                Ok(())
            }
            _ if at.layout.count > INLINE_SCALARS => self.call_storer(builder, at, value),
            _ => self.store_parts(builder, at, value),
        }
    }

    fn store_parts(
        &mut self,
        builder: &mut Builder<'_>,
        at: &mut Place<'_>,
        value: Id,
    ) -> Made<()> {
        for index in 0..part_count(at.layout, Op::STORE)? {
            at.with_part(Index::Known(index), |at| {
                let ty = type_of(builder, at.layout);
                let part = builder.value(Op::COMPOSITE_EXTRACT, ty, &[value.0, index]);
                self.store(builder, at, part)
            })?;
            builder.check_size()?;
        }
        Ok(())
    }

    fn call_storer(&mut self, builder: &mut Builder<'_>, at: &Place<'_>, value: Id) -> Made<()> {
        let (pattern, indices) = generalize(at);
        let void = builder.void();
        if !self.storers.contains_key(&pattern) {
            let mut parameters = vec![builder.scalar(Scalar::U32); indices.len()];
            parameters.insert(0, type_of(builder, at.layout));
            let storer = builder.function(void, &parameters, |builder, given| {
                self.store_large(builder, &mut with_indices(at, &given[1..]), given[0])
                    .map(|()| None)
            })?;
            self.storers.insert(pattern.clone(), storer);
        }
        builder.call(self.storers[&pattern], void, &[&[value], &indices[..]].concat());
        Ok(())
    }

    fn store_large(
        &mut self,
        builder: &mut Builder<'_>,
        at: &mut Place<'_>,
        value: Id,
    ) -> Made<()> {
        let Some(Repeat { ty, element, .. }) = loopable(builder, at.layout) else {
            return self.store_parts(builder, at, value);
        };
        let (array, element) = (builder.local(*ty), type_of(builder, element));
        builder.editor.push(Op::STORE, &[array.0, value.0]);
        builder.for_each(part_count(at.layout, Op::STORE)?, |builder, index| {
            let source = builder.local_element(array, index, element);
            let value = builder.value(Op::LOAD, element, &[source.0]);
            at.with_part(Index::Computed(index), |at| self.store(builder, at, value))
        })
    }
}

pub(super) fn type_of(builder: &mut Builder<'_>, layout: &Layout) -> Id {
    match layout.kind {
        Kind::Scalar(scalar) => builder.scalar(scalar),
        Kind::Repeat(Repeat { ty, .. }) | Kind::Struct(ty, _) => ty,
    }
}

/// An array, if a loop can go through a local copy of it.
fn loopable<'l>(builder: &Builder<'_>, layout: &'l Layout) -> Option<&'l Repeat> {
    match &layout.kind {
        Kind::Repeat(array) if !builder.never_local.contains(&array.ty) => Some(array),
        _ => None,
    }
}

/// A runtime array is no value, so `op` may not move it.
fn part_count(layout: &Layout, op: Op) -> Made<u32> {
    match &layout.kind {
        Kind::Scalar(_) => Ok(0),
        Kind::Repeat(repeat) => repeat.len.ok_or(PortableFault::Instruction(op)),
        Kind::Struct(_, members) => Ok(members.len() as u32),
    }
}

/// The pattern of a place, and the indices that it leaves out.
fn generalize(at: &Place<'_>) -> (Pattern, Vec<Id>) {
    let mut general = at.clone();
    let indices = general.computed().map(|index| std::mem::replace(index, Id(0))).collect();
    ((at.layout, at.offset, general.steps), indices)
}

fn with_indices<'l>(at: &Place<'l>, indices: &[Id]) -> Place<'l> {
    let mut place = at.clone();
    for (index, given) in place.computed().zip(indices) {
        *index = *given;
    }
    place
}
