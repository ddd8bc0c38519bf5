//! Root signatures, and what else a DXIL library holds.

use std::io::{self, Write};

use spirv_reflect::dxil::{DescriptorRange, DxilInfo, Library, RootParameterKind, RootSignature};
use spirv_reflect::{Count, RegisterClass, Slot, Stage};

use super::table::{Cell, Table, shown};
use crate::style::{FAINT, PLAIN, TITLE, TYPE};
use crate::words::{counted, listed};

pub fn write(info: &DxilInfo, out: &mut impl Write) -> io::Result<()> {
    let none = Library::default();
    let library = info.library().unwrap_or(&none);
    exports(library).write_section("Other exports", out)?;
    if let (Some(root), []) = (info.root_signature(), &library.global_root_signatures[..]) {
        root_signature("Root signature", root, out)?;
    }
    for (scope, roots) in
        [("Global", &library.global_root_signatures), ("Local", &library.local_root_signatures)]
    {
        for (name, root) in roots {
            root_signature(&format!("{scope} root signature {}", shown(name)), root, out)?;
        }
    }
    Ok(())
}

fn exports(library: &Library) -> Table {
    let mut table = Table::new(&["name", "kind", "closest hit", "any hit", "intersection"]);
    let name = |name: &str| Cell::new(PLAIN, shown(name));
    for function in &library.functions {
        table.push([name(function), Cell::new(PLAIN, "function")]);
    }
    for group in &library.hit_groups {
        let kind = if group.procedural { "procedural hit group" } else { "triangle hit group" };
        let [closest, any, intersection] =
            [&group.closest_hit, &group.any_hit, &group.intersection]
                .map(|shader| name(shader.as_deref().unwrap_or_default()));
        table.push([name(&group.name), Cell::new(PLAIN, kind), closest, any, intersection]);
    }
    table
}

fn root_signature(title: &str, root: &RootSignature, out: &mut impl Write) -> io::Result<()> {
    let mut table = Table::new(&["parameter", "visible to", "kind", "registers"]);
    let mut push = |index: String, visible_to: &str, kind: &str, registers: String, notes| {
        table.push([
            Cell::number(PLAIN, index),
            Cell::new(PLAIN, visible_to),
            Cell::new(PLAIN, kind),
            Cell::new(TYPE, registers),
            Cell::new(FAINT, notes),
        ]);
    };
    for (index, parameter) in root.parameters.iter().enumerate() {
        let (index, stages) = (index.to_string(), visibility(parameter.visibility));
        match &parameter.kind {
            RootParameterKind::Constants { slot, words } => {
                push(
                    index,
                    &stages,
                    "constants",
                    slot.to_string(),
                    counted((*words).into(), "word"),
                );
            }
            RootParameterKind::Descriptor { slot, flags } => {
                let notes = listed(flags_note(*flags));
                push(index, &stages, view(*slot), slot.to_string(), notes);
            }
            RootParameterKind::Table(ranges) => {
                push(index, &stages, "table", String::new(), String::new());
                for range in ranges {
                    let kind = format!("│ {}", view(range.slot));
                    push(String::new(), "", &kind, range.slot.to_string(), range_notes(range));
                }
            }
        }
    }
    for sampler in &root.static_samplers {
        let (stages, notes) =
            (visibility(sampler.visibility), format!("filter {:#x}", sampler.filter));
        push(String::new(), &stages, "static sampler", sampler.slot.to_string(), notes);
    }
    let (major, minor) = root.version;
    writeln!(out, "\n{TITLE}{title}{TITLE:#}: version {major}.{minor}, flags {:#x}", root.flags)?;
    table.write(out)
}

fn visibility(stage: Option<Stage>) -> String {
    stage.map_or("all".into(), |stage| stage.to_string())
}

fn view(slot: Slot) -> &'static str {
    match slot.class {
        Some(RegisterClass::ConstantBuffer) => "CBV",
        Some(RegisterClass::ShaderResource) => "SRV",
        Some(RegisterClass::UnorderedAccess) => "UAV",
        Some(RegisterClass::Sampler) | None => "sampler",
    }
}

fn flags_note(flags: Option<u32>) -> Option<String> {
    flags.filter(|&flags| flags != 0).map(|flags| format!("flags {flags:#x}"))
}

fn range_notes(range: &DescriptorRange) -> String {
    let count = match range.count {
        Count::Fixed(count) => counted(count.into(), "descriptor"),
        Count::Unbounded => "unbounded".into(),
    };
    let offset = range.offset.map(|offset| format!("offset {offset}"));
    listed([Some(count), offset, flags_note(range.flags)].into_iter().flatten())
}
