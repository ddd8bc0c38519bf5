//! Prints the module of one shader or pipeline.

use spirv_reflect_core::{Axis, Format};

use super::bindings::{self, Layouts};
use super::{code, list, option, specialization, vertex};
use crate::host::{MemberPlan, Plan, Role, docs};

pub fn overview(out: &mut String, member: &MemberPlan<'_>) {
    line!(out, "//! The interface of {}.", list(member.files, &|file| docs::code(&file.name)));
    for file in member.files.iter().filter(|file| file.stripped) {
        let name = docs::code(&file.name);
        line!(
            out,
            "//!\n//! {name} was compiled with `-Qstrip_reflect`, which removes names and members, so its buffers are bytes."
        );
    }
    let libraries = member.files.iter().filter(|file| file.module.format() == Format::Dxil);
    let variables = libraries.flat_map(|file| file.module.variables());
    let unbound: Vec<_> = variables.filter(|variable| variable.lacks_slot()).collect();
    if !unbound.is_empty() {
        let names = list(&unbound, &|variable| docs::code(variable.name().unwrap_or("unnamed")));
        line!(
            out,
            "//!\n//! These have no register, and so no constant: {names}. Give each one, or compile with `-auto-binding-space`."
        );
    }
    bindings::overview(out, &member.constants);
}

/// Makes the group's types known in a member, by the names that they would have without the group.
pub fn aliases(out: &mut String, plan: &Plan<'_>, index: usize) {
    line!(out, "use super::__;");
    for alias in &plan.members[index].aliases {
        let host = &plan.structs[alias.id.0];
        if host.role != Role::Hidden {
            let rename =
                if host.name == alias.name { String::new() } else { format!(" as {}", alias.name) };
            line!(out, "pub use super::{}{rename};", host.name);
        }
    }
}

/// `root` leads from the member's module to the outermost one.
pub fn items(out: &mut String, plan: &Plan<'_>, index: usize, root: &str) {
    let member = &plan.members[index];
    let layouts = Layouts::new(&member.constants, &plan.shared);
    bindings::modules(out, &member.constants, &plan.structs, root);
    if let Some(layout) = &member.program.layout {
        line!(out, "/// The descriptor sets and push-constant ranges of all stages.");
        line!(out, "pub const LAYOUT: __::Layout = {};", layouts.print(layout, ""));
    }
    entry_points(out, member, &layouts);
    vertex::module(out, &member.vertex, root);
    if let Some(specialization) = &member.specialization {
        specialization::items(out, specialization);
    }
    if let Some(needs) = &member.program.requirements {
        let ((major, minor), lists) =
            (needs.vulkan_version, [&needs.extensions, &needs.features, &needs.properties]);
        line!(out, "/// What a Vulkan device needs.");
        let lists = list(&lists, &|names| format!("&{names:?}"));
        let mut value = format!("__::requirements({major}, {minor}, {lists})");
        let (unknown, shared) = (&needs.unknown, needs.shared_memory);
        if !unknown.is_empty() || shared != Default::default() {
            value = format!(
                "__::Requirements {{ unknown: &{unknown:?}, shared_memory: __::{shared:?}, ..{value} }}"
            );
        }
        line!(out, "pub const REQUIREMENTS: __::Requirements = {value};");
    }
    code::items(out, plan, index, root);
}

fn entry_points(out: &mut String, member: &MemberPlan<'_>, layouts: &Layouts<'_>) {
    if member.entry_names.is_empty() {
        return;
    }
    line!(out, "/// The entry points.\npub mod entry_points {{\n    use super::__;");
    for (entry, name) in member.program.entries.iter().zip(&member.entry_names) {
        let file = &member.files[entry.source];
        let ty = if file.module.format() == Format::Dxil {
            "__::ShaderEntry<u8>"
        } else {
            "__::ShaderEntry"
        };
        let layout = entry
            .own_layout
            .as_ref()
            .map_or("super::LAYOUT".to_owned(), |layout| layouts.print(layout, "super::"));
        let workgroup = option(
            entry.workgroup_size.filter(|size| size.axes == [Axis::Fixed; 3]).map(|size| size.size),
        );
        let (stage, code) = (entry.stage, code::constant(member, entry.source));
        line!(
            out,
            "    /// The {stage} shader {} in {}.",
            docs::code(&entry.name),
            docs::code(&file.name)
        );
        line!(
            out,
            "    pub const {name}: {ty} = __::ShaderEntry::new(c{:?}, __::Stage::{stage:?}, super::{code}, {layout}, {workgroup});",
            entry.name.split('\0').next().unwrap_or_default(),
        );
    }
    line!(out, "}}");
}
