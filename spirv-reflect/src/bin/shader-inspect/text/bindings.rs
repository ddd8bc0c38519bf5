//! The table of descriptors.

use std::collections::HashMap;

use spirv_reflect::dxil::ResourceInfo;
use spirv_reflect::shape::{Blocks, Spelling};
use spirv_reflect::vocabulary::Access;
use spirv_reflect::{Binding, Count, DescriptorKind, EntryPoint, Module, RegisterClass, Usage};

use super::table::{Cell, Table, shown};
use super::variable_name;
use crate::style::{FAINT, PLAIN, TYPE, WASTE};
use crate::words::{first_few, flag_name, listed, resource_kind};

pub fn table(module: &Module, blocks: Option<&Blocks>) -> Table {
    let mut uses = vec![(Usage::empty(), Vec::new()); module.variables().len()];
    for entry in module.entry_points() {
        for (binding, usage) in entry.bindings() {
            let (all, users) = &mut uses[binding.variable().index()];
            *all |= usage;
            users.push(entry);
        }
    }
    let mut block_names = HashMap::new();
    if let Some(Blocks { shapes, blocks, .. }) = blocks {
        let spelling = Spelling::of([module]);
        for block in blocks {
            let name = shown(&spelling.shape(shapes, block.shape));
            block_names.extend(block.variable.map(|variable| (variable.index(), name)));
        }
    }

    let mut table = Table::new(match module.dxil() {
        Some(_) => &["space", "register", "name", "kind", "type", "use"],
        None => &["set", "binding", "name", "kind", "type", "use"],
    });
    let names = module.source_names();
    let resource = |variable| module.dxil()?.resource(variable);
    let mut bindings = Vec::from_iter(module.bindings());
    bindings.sort_by_key(|it| (it.slot().set, it.slot().class, it.slot().binding));
    for binding in bindings {
        let (slot, index) = (binding.slot(), binding.variable().index());
        let letter = String::from_iter(slot.class.map(|class| class.letter()));
        let ty =
            binding.image().map(|image| image.to_string()).or_else(|| block_names.remove(&index));
        let (usage, users) = &uses[index];
        table.push([
            Cell::number(PLAIN, slot.set),
            Cell::number(PLAIN, format!("{letter}{}", slot.binding)),
            Cell::new(PLAIN, variable_name(&names, binding.variable()) + &count(binding)),
            Cell::new(
                PLAIN,
                resource(binding.variable()).map_or(binding.kind().to_string(), hlsl_kind),
            ),
            Cell::new(TYPE, ty.unwrap_or_default()),
            usage_cell(*usage, if module.entry_points().len() > 1 { users } else { &[] }),
            Cell::new(FAINT, notes(module, binding)),
        ]);
    }
    // A library can leave registers to the linker.
    for variable in module.variables() {
        if let Some(resource @ ResourceInfo { slot: None, class, .. }) = resource(variable) {
            table.push([
                Cell::default(),
                Cell::number(PLAIN, format!("{}?", class.letter())),
                Cell::new(PLAIN, variable_name(&names, variable)),
                Cell::new(PLAIN, hlsl_kind(resource)),
            ]);
        }
    }
    table
}

fn hlsl_kind(resource: &ResourceInfo) -> String {
    let prefix = if resource.class == RegisterClass::UnorderedAccess { "RW " } else { "" };
    format!("{prefix}{}", resource_kind(resource.kind))
}

fn count(binding: Binding<'_>) -> String {
    match binding.count() {
        _ if binding.variable().ty().id() == binding.element().id() => String::new(),
        Count::Fixed(count) => format!("[{count}]"),
        Count::Unbounded => "[]".into(),
    }
}

fn usage_cell(usage: Usage, users: &[EntryPoint]) -> Cell {
    let actions = match usage {
        _ if usage.is_empty() => return Cell::new(WASTE, "unused"),
        Usage::STATIC => "used".into(),
        _ => listed((usage - Usage::STATIC).iter_names().map(flag_name)),
    };
    let users = first_few(users.iter().map(|entry| match entry.name() {
        "main" => entry.stage().to_string(),
        name => shown(name),
    }));
    Cell::new(PLAIN, actions)
        .and(FAINT, if users.is_empty() { users } else { format!(" in {users}") })
}

fn notes(module: &Module, binding: Binding<'_>) -> String {
    use DescriptorKind::{StorageBuffer, StorageImage, StorageTexelBuffer};
    let is_storage = matches!(binding.kind(), StorageBuffer | StorageImage | StorageTexelBuffer);
    let access = match binding.access() {
        Access::ReadOnly => Some("readonly"),
        Access::WriteOnly => Some("writeonly"),
        Access::QueryOnly => Some("readonly writeonly"),
        Access::ReadWrite => None,
    };
    let resource = module.dxil().and_then(|dxil| dxil.resource(binding.variable()));
    let notes = [
        access.filter(|_| is_storage && resource.is_none()).map(String::from),
        binding.is_count_specialized().then(|| "count from a constant".into()),
        binding.input_attachment_index().map(|index| format!("attachment {index}")),
        binding.counter().map(|counter| format!("counter in {}", counter.slot())),
        resource.filter(|it| it.has_counter).map(|_| "with counter".into()),
        resource.filter(|it| it.rasterizer_ordered).map(|_| "rasterizer ordered".into()),
    ];
    listed(notes.into_iter().flatten())
}
