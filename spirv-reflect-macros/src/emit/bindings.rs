//! Prints `bindings::`, `push_constants::` and layouts.

use std::collections::HashMap;

use spirv_reflect_core::{Count, LayoutBinding, OwnedLayout, Slot};

use super::{list, option, types};
use crate::host::{BindingPlan, Constants, HostStruct, docs};

/// A table of the constants, for a module's documentation.
pub fn overview(out: &mut String, constants: &Constants) {
    let mut rows = String::new();
    for BindingPlan { name, descriptor, .. } in &constants.bindings {
        let (slot, what, stages) =
            (descriptor.slot(), docs::descriptor(descriptor), docs::stages(descriptor.stages));
        rows += &format!("| `bindings::{name}` | {slot} | {what} | {stages} |\n");
    }
    for block in &constants.push_blocks {
        let (name, range) = (&block.name, block.range);
        rows += &format!(
            "| `push_constants::{name}` | offset {} | {} bytes | {} |\n",
            range.offset,
            range.size,
            docs::stages(range.stages)
        );
    }
    if !rows.is_empty() {
        line!(
            out,
            "#![doc = \"\n| Constant | Where | What | Stages |\n| --- | --- | --- | --- |\n{rows}\"]"
        );
    }
}

/// `root` leads from the enclosing module to the one that holds `structs`.
pub fn modules(out: &mut String, constants: &Constants, structs: &[HostStruct], root: &str) {
    let path = format!("super::{root}");
    if !constants.bindings.is_empty() {
        line!(out, "/// The descriptors.\npub mod bindings {{\n    use super::__;");
        constants.bindings.iter().for_each(|constant| binding(out, constant, structs, &path));
        line!(out, "}}");
    }
    if !constants.push_blocks.is_empty() {
        line!(out, "/// The push constants.\npub mod push_constants {{\n    use super::__;");
        for block in &constants.push_blocks {
            let (ty, range, parameter) =
                (types::rust(&block.ty, structs, &path), block.range, option(block.root_parameter));
            let value = format!(
                "__::PushConstants::new({}, {}, {:#x}, {parameter})",
                range.offset,
                range.size,
                range.stages.bits()
            );
            line!(
                out,
                "    /// {}\n    pub const {}: __::PushConstants<{ty}> = {value};",
                block.doc,
                block.name
            );
        }
        line!(out, "}}");
    }
}

fn binding(out: &mut String, binding: &BindingPlan, structs: &[HostStruct], path: &str) {
    let (facts, class) = (&binding.descriptor, binding.class);
    let (parameters, sizes) = binding.block.as_ref().map_or_else(Default::default, |block| {
        let parameters: Vec<_> = block.types().map(|ty| types::rust(ty, structs, path)).collect();
        let stride = block.elements.as_ref().map_or(0, |elements| elements.stride);
        (format!("<{}>", parameters.join(", ")), format!(", {}, {stride}", block.header_size))
    });
    let (name, descriptor) = (&binding.name, descriptor(&binding.name, facts));
    line!(
        out,
        "    /// {}\n    pub const {name}: __::{class:?}{parameters} = __::{class:?}::new({descriptor}{sizes});",
        binding.doc
    );
}

/// A `LayoutBinding`, of which only the facts that differ from the defaults are spelled out.
fn descriptor(name: &str, facts: &LayoutBinding) -> String {
    let LayoutBinding { set, binding, kind, stages, min_size, .. } = *facts;
    let plain = LayoutBinding::new("", set, binding, kind, stages.bits(), min_size);
    let mut fields = String::new();
    if let Some(class) = facts.class {
        fields += &format!("class: __::Some(__::RegisterClass::{class:?}), ");
    }
    if facts.count != Count::Fixed(1) {
        fields += &format!("count: __::Count::{:?}, ", facts.count);
    }
    if facts.access != plain.access {
        fields += &format!("access: __::Access::{:?}, ", facts.access);
    }
    if let Some(image) = facts.image {
        let flags = [image.storage, image.depth, image.multisampled, image.arrayed]
            .iter()
            .fold(0, |all, &flag| all << 1 | u8::from(flag));
        let (dimension, scalar, format) = (image.dimension, image.sample_type, image.format.0);
        fields += &format!(
            "image: __::image(__::Dimension::{dimension:?}, __::Scalar::{scalar:?}, {format}, {flags}), "
        );
    }
    for (field, value, default) in [
        ("array", facts.array, plain.array),
        ("comparison", facts.comparison, plain.comparison),
        ("filterable", facts.filterable, plain.filterable),
    ] {
        if value != default {
            fields += &format!("{field}: {value}, ");
        }
    }
    if facts.mutable_kinds != plain.mutable_kinds {
        let kinds: String = facts
            .mutable_kinds
            .iter()
            .map(|kind| format!(".with(__::DescriptorKind::{kind:?})"))
            .collect();
        fields += &format!("mutable_kinds: __::DescriptorKinds::NONE{kinds}, ");
    }
    let base = format!(
        "__::LayoutBinding::new({name:?}, {set}, {binding}, __::DescriptorKind::{kind:?}, {:#x}, {min_size})",
        stages.bits()
    );
    if fields.is_empty() { base } else { format!("__::LayoutBinding {{ {fields}..{base} }}") }
}

/// Prints layouts, with each entry named after the first constant in its slot.
pub struct Layouts<'a>(HashMap<Slot, (&'a BindingPlan, &'a str)>);

impl<'a> Layouts<'a> {
    /// A shared slot has the group's constant, so that its entry is the same in every member.
    pub fn new(own: &'a Constants, shared: &'a Constants) -> Self {
        let own = own.bindings.iter().rev().map(|binding| (binding, ""));
        let shared = shared.bindings.iter().rev().map(|binding| (binding, "super::"));
        Self(own.chain(shared).map(|found| (found.0.descriptor.slot(), found)).collect())
    }

    /// `path` leads to the member's module.
    pub fn print(&self, layout: &OwnedLayout, path: &str) -> String {
        let entry = |entry: &LayoutBinding| match self.0.get(&entry.slot()) {
            Some((constant, group)) if constant.descriptor == *entry => {
                format!("{path}{group}bindings::{}.descriptor", constant.name)
            }
            found => descriptor(found.map_or("", |found| &found.0.name), entry),
        };
        let sets = list(&layout.sets, &|set| format!("&[{}]", list(set, &entry)));
        let ranges = list(&layout.push_constant_ranges, &|range| {
            format!("__::range({:#x}, {}, {})", range.stages.bits(), range.offset, range.size)
        });
        format!("__::Layout {{ sets: &[{sets}], push_constant_ranges: &[{ranges}] }}")
    }
}
