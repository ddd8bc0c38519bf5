//! Refuses a plan whose source would be too long, before any of it is printed.

use spirv_reflect_core::limits::{GENERATED_BYTES, HOST_STRUCT_BYTES};

use super::Plan;
use super::structs::{HostStruct, HostType, Role};

/// Generous estimates of the source for one item, apart from its name and its docs.
const ITEM: usize = 1024;
const PART: usize = 128;

pub fn exceeded(plan: &Plan<'_>) -> Option<String> {
    if let Some(host) = plan.structs.iter().find(|host| host.size > HOST_STRUCT_BYTES) {
        return Some(format!(
            "`{}` would have {} bytes, past the limit of {HOST_STRUCT_BYTES}",
            host.name, host.size
        ));
    }
    let mut left = Some(GENERATED_BYTES);
    let mut spend = |bytes: usize| {
        left = left.and_then(|left| left.checked_sub(bytes));
        left.is_some()
    };
    structs(&plan.structs, &mut spend);
    for member in &plan.members {
        structs(&member.vertex.structs, &mut spend);
        let program = &member.program;
        spend(PART * (program.open_constants.len() * 3 + member.constants.push_blocks.len() * 3));
        for binding in &member.constants.bindings {
            spend(PART * 4 + binding.name.len() * 4 + binding.doc.len());
        }
        for entry in &program.entries {
            spend(PART * 2 + entry.name.len() * 3);
        }
        for layout in
            program.layout.iter().chain(program.entries.iter().flat_map(|entry| &entry.own_layout))
        {
            spend(layout.sets.iter().map(|set| 8 + set.len() * PART).sum());
        }
    }
    left.is_none()
        .then(|| format!("the generated code would be past the limit of {GENERATED_BYTES} bytes"))
}

fn structs(structs: &[HostStruct], spend: &mut dyn FnMut(usize) -> bool) {
    for host in structs {
        spend(ITEM + host.name.len() * 12);
        for field in &host.fields {
            spend(PART + host.name.len() + field.name.len() * 4 + field.doc.len() * 2);
        }
        // A user's type is checked along every path to a member, and those can double at each level.
        let mut pending = if matches!(host.role, Role::Replaced { .. }) {
            vec![(host, host.name.len())]
        } else {
            Vec::new()
        };
        while let Some((host, path)) = pending.pop() {
            for field in &host.fields {
                let path = path + field.name.len() + 4;
                if !spend(PART * 4 + path * 3) {
                    return;
                }
                if let HostType::Struct(inner) = field.ty.innermost() {
                    pending.push((&structs[inner.0], path));
                }
            }
        }
    }
}
