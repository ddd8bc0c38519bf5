//! Refuses a plan that is past a limit, before any of it is written.

use spirv_reflect_core::vocabulary::limits::{GENERATED_BYTES, HOST_STRUCT_BYTES};

use super::{BindingPlan, Constants, HostStruct, MemberPlan, Plan, SetsPlan, TypeCheck};

/// Generous estimates of the source for an item and for a part of one, without names and docs.
const ITEM: usize = 2048;
const PART: usize = 128;

pub fn exceeded(plan: &Plan<'_>) -> Option<String> {
    if let Some(host) = plan.structs.iter().find(|host| host.size > HOST_STRUCT_BYTES) {
        let (name, size) = (&host.name, host.size);
        return Some(format!(
            "`{name}` would have {size} bytes, past the limit of {HOST_STRUCT_BYTES}"
        ));
    }
    let bytes = types(&plan.structs, &plan.checks)
        + typed_sets(&plan.shared_sets, &plan.shared)
        + plan.members.iter().map(member).sum::<usize>();
    (bytes > GENERATED_BYTES)
        .then(|| format!("the generated code would be past the limit of {GENERATED_BYTES} bytes"))
}

fn types(structs: &[HostStruct], checks: &[TypeCheck]) -> usize {
    let fields = structs.iter().flat_map(|host| {
        host.fields
            .iter()
            .map(|it| PART * 3 + host.name.len() + it.name.len() * 8 + it.doc.len() * 2)
    });
    let parts = checks.iter().flat_map(|it| &it.parts).map(|part| PART * 4 + part.path.len() * 3);
    structs.iter().map(|host| ITEM + host.name.len() * 12).chain(fields).chain(parts).sum()
}

fn typed_sets(sets: &SetsPlan, Constants { bindings, .. }: &Constants) -> usize {
    let alias = |it: &BindingPlan| PART * 5 + it.name.len() * 12 + it.doc.len() * 2;
    let aliases = sets.own.iter().flat_map(|set| &set.fields).flat_map(|field| &field.aliases);
    ITEM * sets.own.len() + aliases.map(|&index| alias(&bindings[index])).sum::<usize>()
}

fn member(MemberPlan { program, constants, vertex, sets, .. }: &MemberPlan<'_>) -> usize {
    let typed: usize = sets.iter().map(|sets| PART * 2 + typed_sets(sets, constants)).sum();
    let bindings = constants.bindings.iter().map(|it| PART * 5 + it.name.len() * 4 + it.doc.len());
    let entries = program.entries.iter().map(|entry| PART * 2 + entry.name.len() * 3);
    let layouts = program.layout.iter().chain(program.entries.iter().flat_map(|it| &it.own_layout));
    let sets = layouts.flat_map(|layout| &layout.sets).map(|set| 8 + set.len() * PART);
    let others = PART * 3 * (program.open_constants.len() + constants.push_blocks.len());
    bindings.chain(entries).chain(sets).sum::<usize>()
        + others
        + typed
        + types(&vertex.structs, &vertex.checks)
}
