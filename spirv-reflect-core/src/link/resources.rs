//! Tells which variables of a slot are one resource, and merges those.

use std::collections::HashMap;

use super::choices::Choice;
use super::declarations::{Descriptor, Naming};
use super::linker::{BlockPart, Linker};
use super::slots::fits;
use crate::link::{Resource, Setting};
use crate::shape::ShapeId;
use crate::vocabulary::{Access, Count, DescriptorKind, DescriptorKinds, ImageInfo, LayoutBinding};

/// The declarations of one variable, at most one from each module.
struct Merged<'a> {
    /// The one whose name wins.
    named: &'a Descriptor<'a>,
    last: &'a Descriptor<'a>,
    access: Access,
    block: Option<ShapeId>,
    parts: Vec<BlockPart<'a>>,
}

/// Appends the resources of one slot, and raises the entry's least size to hold their unions.
pub(super) fn merge<'a>(
    variables: &[&'a Descriptor<'a>],
    entry: &mut LayoutBinding,
    choices: &[&Choice],
    linker: &mut Linker,
    resources: &mut Vec<Resource>,
) {
    let merged = gather(variables, entry.kind, linker);
    for block in merged.iter().filter_map(|variable| variable.block) {
        entry.min_size = entry.min_size.max(linker.draft.shapes.min_binding_size(block));
    }
    let mut least_count = 0;
    for variable in variables {
        if let Count::Fixed(count) = variable.binding.count {
            least_count = count.max(least_count);
        }
    }
    for (index, variable) in merged.iter().enumerate() {
        let own = &variable.named.binding;
        let kind = if entry.kind == DescriptorKind::Mutable { own.kind } else { entry.kind };
        let descriptor =
            LayoutBinding { kind, image: own.image, access: variable.access, ..*entry };
        let name = variable.named.name.clone();
        let mut resource = Resource { name, descriptor, block: variable.block, least_count };
        if index == 0 {
            rename(&mut resource, variable.named.naming, choices, linker);
        }
        resources.push(resource);
    }
}

fn gather<'a>(
    variables: &[&'a Descriptor<'a>],
    kind: DescriptorKind,
    linker: &mut Linker,
) -> Vec<Merged<'a>> {
    let aliased = aliased_kinds(variables);
    let mut all: Vec<Merged> = Vec::with_capacity(1);
    let mut by_name: HashMap<&str, usize> = HashMap::new();
    for &variable in variables {
        if !fits(kind, &variable.binding) || !linker.proceed(1) {
            continue;
        }
        // Stages may give one variable two names. But arrays under two names are the views of
        // a bindless table, of which each stage keeps those that it uses.
        let is_sole = !variable.binding.array && !aliased.contains(variable.binding.kind);
        let mut twin = by_name.get(variable.name.as_str()).copied();
        twin = twin.filter(|&index| all[index].accepts(variable));
        if twin.is_none() && (is_sole || variable.naming == Naming::Made && all.len() == 1) {
            linker.proceed(all.len());
            twin = all.iter().position(|merged| merged.accepts(variable));
        }
        let is_certain = is_sole || variable.naming != Naming::Made;
        if twin.is_some_and(|index| all[index].add(variable, is_certain, linker)) {
            continue;
        }
        if variables.len() > 1 {
            by_name.entry(&variable.name).or_insert(all.len());
        }
        let (access, block) = (variable.binding.access, variable.block);
        let parts = part(variable).map_or(Vec::new(), |part| vec![part]);
        all.push(Merged { named: variable, last: variable, access, block, parts });
    }
    all
}

/// The kinds of which one module has several variables in the slot.
fn aliased_kinds(variables: &[&Descriptor]) -> DescriptorKinds {
    let mut aliased = DescriptorKinds::NONE;
    for module in variables.chunk_by(|a, b| a.origin.is(b.origin)) {
        let mut seen = DescriptorKinds::NONE;
        for variable in module {
            let kind = variable.binding.kind;
            if seen.contains(kind) {
                aliased = aliased.with(kind);
            }
            seen = seen.with(kind);
        }
    }
    aliased
}

fn part<'a>(variable: &'a Descriptor) -> Option<BlockPart<'a>> {
    Some(BlockPart { origin: variable.origin, variable: &variable.name, shape: variable.block? })
}

impl<'a> Merged<'a> {
    fn accepts(&self, variable: &Descriptor) -> bool {
        // Compilers disagree on when an image is a depth image, and Vulkan ignores it.
        let image = |of: &Descriptor| Some(ImageInfo { depth: false, ..of.binding.image? });
        !self.last.origin.is(variable.origin)
            && self.last.binding.kind == variable.binding.kind
            && image(self.last) == image(variable)
    }

    /// Blocks that clash are an error if the variables are certainly one, and else kept apart.
    fn add(&mut self, variable: &'a Descriptor<'a>, is_certain: bool, linker: &mut Linker) -> bool {
        if let Some(part) = part(variable) {
            self.block = Some(match self.block {
                None => part.shape,
                Some(whole) if is_certain => linker.join(whole, &self.parts, part),
                Some(_) => match linker.union(&[&self.parts[..], &[part]].concat()) {
                    Ok(union) => union,
                    Err(_) => return false,
                },
            });
            self.parts.push(part);
        }
        if self.named.naming == Naming::Made {
            self.named = variable;
        }
        self.last = variable;
        self.access = self.access.union(variable.binding.access);
        true
    }
}

/// Names the block as a setting says, and the variable too if it has no name or no struct.
fn rename(resource: &mut Resource, naming: Naming, choices: &[&Choice], linker: &mut Linker) {
    for choice in choices {
        if let Setting::Rename(slot, name) = choice.setting
            && slot.names(resource.descriptor.slot())
        {
            choice.matched.set(true);
            let renamed = resource.block.and_then(|block| linker.draft.renamed(block, name));
            if renamed.is_none() || naming != Naming::Own {
                resource.name = name.to_owned();
            }
            resource.block = renamed.or(resource.block);
        }
    }
}
