//! A section for each block, and for what its addresses point to.

use std::collections::HashMap;
use std::io::{self, Write};

use spirv_reflect::model::Format;
use spirv_reflect::shape::{Block, Blocks, Shape, SourceNames, Spelling};
use spirv_reflect::spirv::StorageClass;
use spirv_reflect::{Module, Type};

use super::byte_map::ByteMaps;
use super::table::{Cell, Table, shown};
use super::variable_name;
use crate::style::{FAINT, PLAIN, TITLE, TYPE, WASTE};
use crate::words::first_few;

pub fn write(module: &Module, blocks: &Blocks, out: &mut impl Write) -> io::Result<()> {
    let (shapes, spelling) = (&blocks.shapes, Spelling::of([module]));
    let mut maps = ByteMaps::new(shapes, spelling);
    let title = |shape, holders: &str, summary: &str| {
        let name = shown(&spelling.shape(shapes, shape));
        format!("\n{TITLE}{name}{TITLE:#} {FAINT}({holders}){FAINT:#}: {summary}")
    };

    // Faults leave members out, so faulty blocks that differ can have one shape.
    let key = |block: &Block| {
        let faulty_type = (!block.faults.is_empty()).then(|| block.ty.id());
        (block.shape, start(module, blocks, block), faulty_type)
    };
    let names = module.source_names();
    let mut alike = HashMap::<_, Vec<&Block>>::new();
    for block in &blocks.blocks {
        alike.entry(key(block)).or_default().push(block);
    }
    for block in &blocks.blocks {
        let key @ (shape, start, _) = key(block);
        let Some(all) = alike.remove(&key) else { continue };
        let holders = first_few(all.iter().map(|block| holder(module, &names, block)));
        if block.faults.is_empty() {
            writeln!(out, "{}", title(shape, &holders, &maps.summary(shape, start)))?;
            maps.draw(shape, start).write(out)?;
        } else {
            writeln!(out, "{}", title(shape, &holders, "no map, as its layout has faults"))?;
            declared_members(spelling, block.ty).write(out)?;
            for (member, fault) in &block.faults {
                writeln!(out, "  {WASTE}`{}` {fault}{WASTE:#}", shown(member))?;
            }
        }
    }
    while let Some((shape, reason)) = maps.waiting.pop_front() {
        writeln!(out, "{}", title(shape, reason, &maps.summary(shape, 0)))?;
        maps.draw(shape, 0).write(out)?;
    }
    Ok(())
}

/// The bytes before the first push constant are another stage's, and not wasted.
fn start(module: &Module, blocks: &Blocks, block: &Block) -> u64 {
    let class = block.variable.map(|variable| variable.storage_class());
    match (&blocks.shapes[block.shape], class, module.format()) {
        (Shape::Struct(members), Some(StorageClass::PUSH_CONSTANT), Format::SpirV) => {
            members.fields.first().map_or(0, |field| field.offset.into())
        }
        _ => 0,
    }
}

fn holder<'m>(module: &Module, names: &SourceNames<'m>, block: &Block<'m>) -> String {
    let Some(variable) = block.variable else { return "in a descriptor heap".into() };
    let name = variable_name(names, variable);
    match (variable.binding(), variable.storage_class()) {
        (Some(binding), _) => {
            let slot = binding.slot().to_string().replace(',', "");
            if name.is_empty() { slot } else { format!("{name} at {slot}") }
        }
        (None, StorageClass::PUSH_CONSTANT) if module.dxil().is_some() => "root constants".into(),
        (None, StorageClass::PUSH_CONSTANT) => "push constants".into(),
        (None, _) => "shader record".into(),
    }
}

fn declared_members(spelling: Spelling, block: Type<'_>) -> Table {
    let mut table = Table::new(&["offset", "member", "type"]);
    for member in block.members() {
        table.push([
            Cell::number(PLAIN, member.offset().map_or("?".into(), |offset| offset.to_string())),
            Cell::new(PLAIN, member.name().map_or_else(|| member.index().to_string(), shown)),
            Cell::new(TYPE, shown(&spelling.declared(member.ty()))),
        ]);
    }
    table
}
