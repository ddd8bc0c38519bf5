//! Checks the order of an entry point's bindings, and gives each its slot.

use std::collections::{BTreeMap, HashMap, HashSet};

use spirv_reflect_core::vocabulary::{Count, DescriptorKind};

use super::declared::{Declared, EntryBindings};
use super::kinds::{SdlKind, SdlStage};

#[derive(Default)]
pub struct Order {
    pub placed: Vec<Placed>,
    counts: BTreeMap<SdlKind, u32>,
}

pub struct Placed {
    pub name: String,
    pub kind: SdlKind,
    pub slot: u32,
}

type Classified<'a> = (&'a Declared<'a>, SdlKind);

impl Order {
    /// The order and its faults. A binding that is declared and not used is never at fault. It is
    /// counted where it fills a gap and, if all is still in order then, where nothing uses it.
    pub fn of(stage: SdlStage, bindings: &EntryBindings<'_>) -> (Self, Vec<String>) {
        let mut last_used = HashMap::new();
        for Declared { descriptor, .. } in bindings.used.iter().filter(|it| !it.is_sampler()) {
            let last = last_used.entry(descriptor.set).or_insert(0);
            *last = descriptor.binding.max(*last);
        }
        let is_within = |it: &Declared<'_>| {
            last_used.get(&it.descriptor.set).is_some_and(|&last| it.descriptor.binding <= last)
        };
        let attempt = |with_idle: bool| {
            let unused =
                bindings.unused.iter().filter(|it| is_within(it) || with_idle && it.is_idle);
            Self::arrange(stage, &Vec::from_iter(bindings.used.iter().chain(unused)))
        };
        let (order, faults) = attempt(true);
        if faults.is_empty() { (order, faults) } else { attempt(false) }
    }

    pub fn count(&self, kind: SdlKind) -> u32 {
        self.counts.get(&kind).copied().unwrap_or(0)
    }

    fn arrange(stage: SdlStage, all: &[&Declared<'_>]) -> (Self, Vec<String>) {
        let (mut order, mut faults) = (Self::default(), Vec::new());
        let (samplers, mut resources): (Vec<_>, Vec<_>) =
            classify(stage, all, &mut faults).into_iter().partition(|(it, _)| it.is_sampler());
        // A binding at fault leaves a gap, which is no fault of its own.
        if faults.is_empty() {
            resources.sort_by_key(|&(it, kind)| (it.descriptor.slot(), kind));
            let sets = resources.chunk_by(|a, b| a.0.descriptor.set == b.0.descriptor.set);
            faults.extend(sets.filter_map(|set| order.add_set(set).err()));
        }
        if faults.is_empty() {
            faults.extend(samplers.iter().filter_map(|(it, _)| order.add_sampler(it).err()));
        }
        (order, faults)
    }

    /// `set` is sorted by binding.
    fn add_set(&mut self, set: &[Classified<'_>]) -> Result<(), String> {
        for &[(before, its_kind), (after, kind)] in set.array_windows() {
            if kind < its_kind {
                let hint = match its_kind {
                    SdlKind::StorageTexture => ", or give the first a sampler of its own number",
                    _ => "",
                };
                return Err(format!(
                    "{after}, a {kind}, comes after {before}, a {its_kind}; \
                     SDL needs {kind}s first, so renumber them{hint}"
                ));
            }
        }
        let mut next = 0;
        for run in set.chunk_by(|a, b| a.1 == b.1) {
            let first = next;
            for &(declared, kind) in run {
                let number = declared.descriptor.binding;
                // SDL backs every uniform slot itself, so only those may have gaps.
                if number < first || number > next && kind != SdlKind::UniformBuffer {
                    return Err(format!(
                        "{declared} must have the number {next}, as SDL numbers a set from 0 \
                         without gaps; compilers drop the bindings that a shader does not use"
                    ));
                }
                next = end(declared).max(next);
                if next - first > kind.limit() {
                    return Err(format!(
                        "{declared} is past SDL's limit of {} {kind}s",
                        kind.limit()
                    ));
                }
                self.counts.insert(kind, next - first);
                self.add(declared, kind, number - first);
            }
        }
        Ok(())
    }

    fn add_sampler(&mut self, sampler: &Declared<'_>) -> Result<(), String> {
        if end(sampler) <= self.count(SdlKind::SampledTexture) {
            self.add(sampler, SdlKind::SampledTexture, sampler.descriptor.binding);
        } else if !sampler.usage.is_empty() {
            return Err(format!(
                "{sampler} has no texture of its own number; SDL binds them in pairs, \
                 so give it the number of its texture"
            ));
        }
        Ok(())
    }

    fn add(&mut self, declared: &Declared<'_>, kind: SdlKind, slot: u32) {
        self.placed.push(Placed { name: declared.name.to_owned(), kind, slot });
    }
}

fn classify<'a>(
    stage: SdlStage,
    all: &[&'a Declared<'a>],
    faults: &mut Vec<String>,
) -> Vec<Classified<'a>> {
    let holds_sampler = |it: &&&Declared<'_>| {
        matches!(it.descriptor.kind, DescriptorKind::Sampler | DescriptorKind::CombinedImageSampler)
    };
    let mut sampler_places = HashSet::new();
    for sampler in all.iter().filter(holds_sampler) {
        let numbers = sampler.descriptor.binding..end(sampler);
        let numbers = numbers.take(SdlKind::SampledTexture.limit() as usize);
        sampler_places.extend(numbers.map(|number| (sampler.descriptor.set, number)));
    }
    let mut classified = Vec::new();
    for &declared in all {
        let place = (declared.descriptor.set, declared.descriptor.binding);
        match SdlKind::of(declared, stage, sampler_places.contains(&place)) {
            Ok(kind) => classified.push((declared, kind)),
            Err(fault) if !declared.usage.is_empty() => faults.push(fault),
            Err(_) => {}
        }
    }
    classified
}

/// The first number after those that it takes.
fn end(Declared { descriptor, .. }: &Declared<'_>) -> u32 {
    match descriptor.count {
        Count::Fixed(count) => descriptor.binding.saturating_add(count),
        Count::Unbounded => u32::MAX,
    }
}
