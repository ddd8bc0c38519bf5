//! Tells which variables of a slot are one resource, and merges those.

use std::collections::HashMap;

use super::choices::Choice;
use super::declarations::Descriptor;
use super::error::{LinkErrorKind, Parties};
use super::faults::Faults;
use super::linked::Resource;
use super::merger::Merger;
use super::settings::Setting;
use super::slots::fits;
use crate::model::Usage;
use crate::shape::Shape;
use crate::shape::names::{self, Naming};
use crate::vocabulary::{Access, Count, DescriptorKind, DescriptorKinds, ImageInfo, LayoutBinding};

/// The declarations of one variable, at most one from each module.
type Twins<'a> = Vec<&'a Descriptor<'a>>;

/// Appends the resources of one slot, and raises the entry's least size to hold their unions.
pub(super) fn merge<'a>(
    variables: &[&'a Descriptor<'a>],
    entry: &mut LayoutBinding,
    choices: &[&Choice],
    resources: &mut Vec<Resource>,
    merger: &mut Merger,
) {
    let fixed_counts = variables.iter().map(|variable| match variable.binding.count {
        Count::Fixed(count) => count,
        Count::Unbounded => 0,
    });
    let least_count = fixed_counts.max().unwrap_or(0);
    let mut given_name = None;
    for choice in choices {
        if let Setting::Rename(slot, name) = choice.setting
            && slot.names(entry.slot())
        {
            choice.matched.set(true);
            given_name = Some(name);
        }
    }

    let first = resources.len();
    for twins in gather(variables, entry.kind, merger) {
        let Some(named) = twins.iter().min_by_key(|twin| twin.part.precedence()) else { continue };
        let mut block = merger.join(twins.iter().map(|twin| &twin.part));
        let mut name = named.part.name.clone();
        if let Some(given) = given_name.take() {
            // A name is for the block, and for the variable too if that has no name or no struct.
            let renamed = block.and_then(|block| merger.draft.renamed(block, given));
            if renamed.is_none() || named.part.naming != Naming::Own {
                name = given.to_owned();
            }
            block = renamed.or(block);
        } else if !block.is_some_and(|it| matches!(merger.draft.shapes[it], Shape::Struct(_))) {
            check_names(&twins, &mut merger.faults);
        }
        let min_size = block.map_or(0, |block| merger.draft.shapes.min_binding_size(block));
        entry.min_size = entry.min_size.max(min_size);

        let own = &named.binding;
        let kind = if entry.kind == DescriptorKind::Mutable { own.kind } else { entry.kind };
        let mut access = twins.iter().map(|it| it.binding.access).fold(own.access, Access::union);
        if access.writes() && !entry.access.writes() {
            access = entry.access;
        }
        let descriptor = LayoutBinding { kind, image: own.image, access, ..*entry };
        let used = twins.iter().any(|twin| twin.used);
        // It is filled in for each member, also where the resource is shared.
        let usage = Usage::empty();
        let used_by = twins.iter().filter(|it| it.used).map(|it| it.binding.stages).collect();
        resources.push(Resource { name, descriptor, block, used, usage, used_by, least_count });
    }
    for resource in &mut resources[first..] {
        resource.descriptor.min_size = entry.min_size;
    }
}

fn gather<'a>(
    variables: &[&'a Descriptor<'a>],
    kind: DescriptorKind,
    merger: &mut Merger,
) -> Vec<Twins<'a>> {
    if let [only] = variables {
        return vec![vec![only]];
    }
    let aliased = aliased_kinds(variables);
    let mut all: Vec<Twins> = Vec::new();
    let mut by_name: HashMap<&str, usize> = HashMap::new();
    for &variable in variables.iter().filter(|variable| fits(kind, &variable.binding)) {
        // Stages may give one variable two names. But arrays under two names are the views of
        // a bindless table, of which each stage keeps those that it uses.
        let is_sole = !variable.binding.array && !aliased.contains(variable.binding.kind);
        let is_nameless = variable.part.naming == Naming::Made;
        let mut twins = by_name.get(variable.part.name.as_str()).copied();
        twins = twins.filter(|&index| accepts(&all[index], variable));
        if twins.is_none() && (is_sole || is_nameless && all.len() == 1) {
            twins = all.iter().position(|twins| accepts(twins, variable));
        }
        // A nameless view of a table is taken for a twin only if the blocks agree.
        twins = twins.filter(|&index| {
            let parts = all[index].iter().chain([&variable]).map(|twin| &twin.part);
            is_sole || !is_nameless || merger.agree(parts)
        });
        match twins {
            Some(index) => all[index].push(variable),
            None => {
                by_name.entry(&variable.part.name).or_insert(all.len());
                all.push(vec![variable]);
            }
        }
    }
    all
}

/// The kinds of which one module has several variables in the slot.
fn aliased_kinds(variables: &[&Descriptor]) -> DescriptorKinds {
    let mut aliased = DescriptorKinds::NONE;
    for module in variables.chunk_by(|a, b| a.part.origin == b.part.origin) {
        let mut seen = DescriptorKinds::NONE;
        for kind in module.iter().map(|variable| variable.binding.kind) {
            if seen.contains(kind) {
                aliased = aliased.with(kind);
            }
            seen = seen.with(kind);
        }
    }
    aliased
}

fn accepts(twins: &Twins, variable: &Descriptor) -> bool {
    // Compilers disagree on when an image is a depth image, and Vulkan ignores it.
    let image = |of: &Descriptor| Some(ImageInfo { depth: false, ..of.binding.image? });
    twins.last().is_some_and(|last| {
        last.part.origin != variable.part.origin
            && (last.binding.kind, image(last)) == (variable.binding.kind, image(variable))
    })
}

/// Without members to compare, only its name shows that members of a group mean one resource.
fn check_names(twins: &Twins, faults: &mut Faults) {
    let units = twins.chunk_by(|a, b| a.part.origin.unit == b.part.origin.unit);
    let mut named = units.filter_map(|unit| unit.iter().find(|it| it.part.naming == Naming::Own));
    if let Some(&first) = named.next()
        && let Some(&other) = named.find(|it| !names::are_alike(&it.part.name, &first.part.name))
    {
        let (slot, variables) =
            (first.binding.slot(), Parties::from([first.party(), other.party()]));
        faults.blame(other.part.origin, LinkErrorKind::TwoResources { slot, variables });
    }
}
