//! Slang declares a `ByteAddressBuffer` once for each type that a shader loads from it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::declarations::Descriptor;

/// Makes the views in each shader one buffer of words. A shader that loads only one type has what
/// looks like a structured buffer, and learns better from its namesake in another.
pub(super) fn merge(descriptors: &mut Vec<Descriptor>) {
    let key = |it: &Descriptor| (it.binding.slot(), it.binding.kind, it.part.name.clone());
    let views = descriptors.iter().filter(|it| it.is_byte_view);
    let words =
        HashMap::<_, _>::from_iter(views.map(|it| (key(it), (it.part.block, it.binding.min_size))));
    if words.is_empty() {
        return;
    }
    let mut firsts = HashMap::new();
    for mut view in std::mem::take(descriptors) {
        if let Some(&block) = words.get(&key(&view)) {
            (view.part.block, view.binding.min_size) = block;
            match firsts.entry((view.part.origin.source, key(&view))) {
                Entry::Vacant(first) => _ = first.insert(descriptors.len()),
                Entry::Occupied(first) => {
                    let first = &mut descriptors[*first.get()];
                    first.used |= view.used;
                    first.usage |= view.usage;
                    first.binding.stages |= view.binding.stages;
                    first.binding.access = first.binding.access.union(view.binding.access);
                    continue;
                }
            }
        }
        descriptors.push(view);
    }
}
