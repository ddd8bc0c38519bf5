//! Merges push constants into ranges and blocks.

use super::declarations::{Naming, Push};
use super::linker::Linker;
use super::shaders::Entry;
use crate::link::PushBlock;
use crate::shape::{Shape, ShapeId};
use crate::vocabulary::{PushConstantRange, Stages};

#[derive(Clone, Default)]
pub(super) struct PushConstants {
    pub ranges: Vec<PushConstantRange>,
    pub blocks: Vec<PushBlock>,
}

/// A variable, and the bytes that its range must cover.
struct Span<'a> {
    /// Its place in the order in which names win.
    rank: usize,
    push: &'a Push<'a>,
    start: u64,
    end: u64,
}

/// Merges `pushes`. Those of `independent` entry points share ranges but keep their own blocks.
pub(super) fn merge(pushes: &[&Push], independent: bool, linker: &mut Linker) -> PushConstants {
    let mut spans = Vec::with_capacity(pushes.len());
    for (rank, &push) in pushes.iter().enumerate() {
        let (start, end) = bytes(push, push.block, linker);
        if start < end {
            spans.push(Span { rank, push, start, end });
        }
    }
    widen_to_stages(&mut spans);
    spans.sort_by_key(|span| (span.push.root_parameter.unwrap_or(0), span.start));

    let mut merged = PushConstants::default();
    let mut rest = &mut spans[..];
    while let Some(first) = rest.first() {
        let (start, mut end, root) = (first.start, first.end, first.push.root_parameter);
        let (mut stages, mut len) = (Stages::empty(), 0);
        while let Some(next) = rest.get(len)
            && next.start < end
            && next.push.root_parameter == root
        {
            (end, stages, len) = (end.max(next.end), stages | next.push.stages, len + 1);
        }
        let overlapping;
        (overlapping, rest) = rest.split_at_mut(len);
        overlapping.sort_by_key(|span| span.rank);
        merged.ranges.push(range(stages, (start, end)));
        for parts in overlapping.chunks(if independent && root.is_none() { 1 } else { len }) {
            merged.blocks.push(block(parts, stages, linker));
        }
    }
    merged
}

/// For entry points that have layouts of their own: all blocks, and the ranges of each entry point.
pub(super) fn separate(
    mut pushes: Vec<&Push>,
    entries: &[Entry],
    linker: &mut Linker,
) -> (Vec<PushBlock>, Vec<Vec<PushConstantRange>>) {
    let key = |push: &&Push| push.origin.variable_key(push.variable);
    pushes.sort_by_key(key);
    let mut blocks = Vec::new();
    for &push in &pushes {
        blocks.append(&mut merge(&[push], true, linker).blocks);
    }
    let mut ranges = Vec::with_capacity(entries.len());
    for entry in entries {
        let mut own = Vec::new();
        for variable in entry.point.push_constants() {
            let wanted = entry.origin.variable_key(variable.index());
            if let (Ok(index), true) =
                (pushes.binary_search_by_key(&wanted, key), linker.proceed(1))
            {
                own.push(pushes[index]);
            }
        }
        ranges.push(merge(&own, true, linker).ranges);
    }
    (blocks, ranges)
}

/// The bytes of a block, in whole words. Root constants count from 0 and end with their data.
fn bytes(push: &Push, block: ShapeId, linker: &Linker) -> (u64, u64) {
    let shapes = &linker.draft.shapes;
    let start = match &shapes[block] {
        Shape::Struct(block) if push.root_parameter.is_none() => {
            block.fields.first().map_or(0, |field| field.offset & !3)
        }
        _ => 0,
    };
    let end = if push.root_parameter.is_some() { shapes.extent(block) } else { shapes.size(block) };
    (start.into(), end.min(u64::from(u32::MAX - 3)).next_multiple_of(4))
}

fn range(stages: Stages, (start, end): (u64, u64)) -> PushConstantRange {
    PushConstantRange { stages, offset: start as u32, size: end.saturating_sub(start) as u32 }
}

/// A stage is in at most one range, so each span grows to hold all that share a stage with it.
fn widen_to_stages(spans: &mut [Span]) {
    if spans.len() < 2 {
        return;
    }
    for stage in Stages::all() {
        let has_stage =
            |span: &Span| span.push.stages.contains(stage) && span.push.root_parameter.is_none();
        let (mut start, mut end) = (u64::MAX, 0);
        for span in spans.iter().filter(|span| has_stage(span)) {
            (start, end) = (start.min(span.start), end.max(span.end));
        }
        for span in spans.iter_mut().filter(|span| has_stage(span)) {
            (span.start, span.end) = (start, end);
        }
    }
}

/// The union of `spans`, rebased to its first word.
fn block(spans: &[Span], stages: Stages, linker: &mut Linker) -> PushBlock {
    let mut named = spans[0].push;
    let mut block = named.block;
    let mut parts = vec![named.part()];
    for Span { push, .. } in &spans[1..] {
        if !linker.proceed(1) {
            break;
        }
        block = linker.join(block, &parts, push.part());
        parts.push(push.part());
        if named.naming == Naming::Made {
            named = push;
        }
    }
    let range = range(stages, bytes(named, block, linker));
    if range.offset > 0
        && !linker.draft.budget.is_spent()
        && let Shape::Struct(mut rebased) = linker.draft.shapes[block].clone()
    {
        for field in &mut rebased.fields {
            field.offset -= range.offset;
        }
        block = linker.draft.add(Shape::Struct(rebased));
    }
    PushBlock { name: named.name.clone(), range, block, root_parameter: named.root_parameter }
}
