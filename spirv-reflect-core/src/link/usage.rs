//! Sums up what code does with each descriptor.

use super::declarations::Descriptor;
use super::linked::Resource;
use crate::model::Usage;

/// Gives each resource the uses of all the `variables` that reach its descriptor: a barrier must
/// allow for a write through any alias.
pub(super) fn assign<'a>(
    resources: &mut [Resource],
    variables: impl IntoIterator<Item = &'a Descriptor<'a>>,
) {
    let used = variables.into_iter().filter(|variable| variable.used);
    let mut uses = Vec::from_iter(used.map(|it| (it.binding.slot(), it.binding.kind, it.usage)));
    uses.sort_unstable_by_key(|&(slot, kind, usage)| (slot, kind as u8, usage.bits()));
    uses.dedup();
    for resource in resources {
        let (slot, kind) = (resource.descriptor.slot(), resource.descriptor.kind);
        let from_slot = uses[uses.partition_point(|it| it.0 < slot)..].iter();
        let served = from_slot.take_while(|it| it.0 == slot).filter(|it| kind.serves(it.1));
        resource.usage = served.map(|it| it.2).collect::<Usage>();
    }
}
