//! Merges push constants into ranges and blocks.

use std::collections::HashMap;
use std::ops::Range;

use super::declarations::Push;
use super::linked::PushBlock;
use super::merger::Merger;
use super::shaders::Entry;
use crate::shape::{Shape, ShapeId, Shapes};
use crate::vocabulary::{PushConstantRange, Stages};

#[derive(Clone, Default)]
pub(super) struct PushConstants {
    pub ranges: Vec<PushConstantRange>,
    pub blocks: Vec<PushBlock>,
}

/// The ranges of `pushes`, whose blocks need not agree.
pub(super) fn ranges<'a>(
    pushes: impl IntoIterator<Item = &'a Push<'a>>,
    shapes: &Shapes,
) -> Vec<PushConstantRange> {
    overlaps(&Vec::from_iter(pushes), shapes).into_iter().map(|(range, _)| range).collect()
}

/// Merges `pushes`. Those of `independent` entry points share ranges but keep their own blocks.
pub(super) fn merge(pushes: &[&Push], independent: bool, merger: &mut Merger) -> PushConstants {
    let mut merged = PushConstants::default();
    for (range, indices) in overlaps(pushes, &merger.draft.shapes) {
        merged.ranges.push(range);
        let all = Vec::from_iter(indices.into_iter().map(|index| pushes[index]));
        let stay_apart = independent && all[0].root_parameter.is_none();
        for parts in all.chunks(if stay_apart { 1 } else { all.len() }) {
            merged.blocks.extend(block(parts, range.stages, merger));
        }
    }
    merged
}

/// For entry points that have layouts of their own: all blocks, and the ranges of each entry point.
pub(super) fn separate(
    pushes: &[&Push],
    entries: &[Entry],
    merger: &mut Merger,
) -> (Vec<PushBlock>, Vec<Vec<PushConstantRange>>) {
    let all = pushes.iter().flat_map(|&push| merge(&[push], true, merger).blocks).collect();
    let by_key: HashMap<_, _> = pushes.iter().map(|&push| (push.part.key(), push)).collect();
    let own_ranges = |entry: &Entry| {
        let keys = entry.point.push_constants().map(|it| (entry.origin.source, it.index()));
        ranges(keys.filter_map(|key| by_key.get(&key).copied()), &merger.draft.shapes)
    };
    (all, entries.iter().map(own_ranges).collect())
}

/// Each range, and the indices of the pushes that lie in it, in ascending order.
fn overlaps(pushes: &[&Push], shapes: &Shapes) -> Vec<(PushConstantRange, Vec<usize>)> {
    let spans = pushes.iter().enumerate();
    let spans =
        spans.filter_map(|(index, push)| Some((index, bytes(push, push.part.block?, shapes))));
    let mut spans = Vec::from_iter(spans.filter(|(_, bytes)| !bytes.is_empty()));
    // A stage is in at most one range, so each span grows to hold all that share a stage with it.
    for stage in pushes.iter().fold(Stages::empty(), |all, push| all | push.stages) {
        let has_stage = |&(index, _): &(usize, _)| {
            pushes[index].stages.contains(stage) && pushes[index].root_parameter.is_none()
        };
        let own = spans.iter().filter(|span| has_stage(span)).map(|(_, bytes)| bytes.clone());
        let hull = own.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default();
        spans.iter_mut().filter(|span| has_stage(span)).for_each(|span| span.1 = hull.clone());
    }
    spans.sort_by_key(|(index, bytes)| (pushes[*index].root_parameter, bytes.start));

    let mut merged: Vec<(PushConstantRange, Vec<usize>)> = Vec::new();
    for (index, bytes) in spans {
        match merged.last_mut() {
            Some((last, indices))
                if bytes.start < last.offset + last.size
                    && pushes[indices[0]].root_parameter == pushes[index].root_parameter =>
            {
                last.size = last.size.max(bytes.end - last.offset);
                last.stages |= pushes[index].stages;
                indices.push(index);
            }
            _ => merged.push((range(pushes[index].stages, bytes), vec![index])),
        }
    }
    merged.iter_mut().for_each(|(_, indices)| indices.sort());
    merged
}

/// The bytes of a block, in whole words. Root constants count from 0 and end with their data.
fn bytes(push: &Push, block: ShapeId, shapes: &Shapes) -> Range<u32> {
    let (start, end) = match &shapes[block] {
        _ if push.root_parameter.is_some() => (0, shapes.extent(block)),
        Shape::Struct(it) => (it.fields.first().map_or(0, |it| it.offset & !3), shapes.size(block)),
        _ => (0, shapes.size(block)),
    };
    start..end.min(u64::from(u32::MAX - 3)).next_multiple_of(4) as u32
}

fn range(stages: Stages, bytes: Range<u32>) -> PushConstantRange {
    PushConstantRange { stages, offset: bytes.start, size: bytes.len() as u32 }
}

/// The union of `parts`, with offsets that count from its first word.
fn block(parts: &[&Push], stages: Stages, merger: &mut Merger) -> Option<PushBlock> {
    let named = parts.iter().min_by_key(|push| push.part.precedence())?;
    let mut block = merger.join(parts.iter().map(|push| &push.part))?;
    let range = range(stages, bytes(named, block, &merger.draft.shapes));
    if range.offset > 0
        && let Shape::Struct(mut rebased) = merger.draft.shapes[block].clone()
    {
        rebased.fields.iter_mut().for_each(|field| field.offset -= range.offset);
        block = merger.draft.add(Shape::Struct(rebased));
    }
    if let [value] = merger.draft.shapes.fields(block)
        && parts.iter().all(|push| push.is_bare)
        && merger.draft.shapes.size(value.shape) == range.size.into()
    {
        block = value.shape;
    }
    let (name, root_parameter) = (named.part.name.clone(), named.root_parameter);
    Some(PushBlock { name, range, block, root_parameter })
}
