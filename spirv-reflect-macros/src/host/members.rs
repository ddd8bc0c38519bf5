//! Refuses a member of a group whose name something else in the group's module has.

use std::collections::HashMap;

use super::Plan;
use super::structs::Role;
use crate::request::Problem;

pub fn check_names(plan: &Plan<'_>, problems: &mut Vec<Problem>) {
    let structs = plan.structs.iter().filter(|host| host.role != Role::Hidden);
    let mut taken: HashMap<_, _> =
        structs.map(|host| (host.name.as_str(), "a struct of the shaders")).collect();
    if !plan.shared.bindings.is_empty() {
        taken.insert("bindings", "the module of the shared descriptors");
        taken.insert("sets", "the module of the shared sets");
    }
    if !plan.shared.push_blocks.is_empty() {
        taken.insert("push_constants", "the module of the shared push constants");
    }
    for member in plan.members.iter().map(|member| member.request) {
        let name = member.name.as_str();
        let message = match taken.insert(name, "another member") {
            Some(other) => format!("`{name}` is also {other}; give this member another name"),
            None if name.starts_with("__") => {
                "names that start with `__` are the macro's own; give this member another name"
                    .to_owned()
            }
            None => continue,
        };
        problems.push(Problem { site: member.site, message });
    }
}
