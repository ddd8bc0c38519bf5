//! A section for each entry point, with its inputs and outputs.

use std::io::{self, Write};

use spirv_reflect::dxil::EntryPointInfo;
use spirv_reflect::model::Varyings;
use spirv_reflect::shape::{SourceNames, Spelling};
use spirv_reflect::spirv::{BuiltIn, ExecutionMode};
use spirv_reflect::{EntryPoint, Module, Qualifiers, Varying};

use super::table::{Cell, Table, shown};
use crate::style::{FAINT, PLAIN, TITLE, TYPE};
use crate::words::{counted, first_few, flag_name, listed};

/// Vulkan's required origin, and what the workgroup size tells already.
const UNREMARKABLE: [ExecutionMode; 3] =
    [ExecutionMode::ORIGIN_UPPER_LEFT, ExecutionMode::LOCAL_SIZE, ExecutionMode::LOCAL_SIZE_ID];

/// The built-ins that are arrays of scalars, not vectors.
const ARRAYS: [BuiltIn; 5] = [
    BuiltIn::CLIP_DISTANCE,
    BuiltIn::CULL_DISTANCE,
    BuiltIn::SAMPLE_MASK,
    BuiltIn::TESS_LEVEL_INNER,
    BuiltIn::TESS_LEVEL_OUTER,
];

pub fn write(module: &Module, varyings: &[Varyings], out: &mut impl Write) -> io::Result<()> {
    let (spelling, names) = (Spelling::of([module]), module.source_names());
    for (index, entry) in module.entry_points().enumerate() {
        let mut facts = vec![entry.stage().to_string()];
        facts.extend(entry.workgroup_size().map(|size| format!("workgroup {size}")));
        facts.extend(modes(entry));
        if let Some(info) = module.dxil().and_then(|dxil| dxil.entry_points().get(index)) {
            facts.extend(dxil_facts(info).into_iter().flatten());
        }
        let name = shown(entry.name());
        writeln!(out, "\n{TITLE}Entry point {name}{TITLE:#}: {}", listed(facts))?;

        if let Some(Varyings { inputs, outputs }) = varyings.get(index) {
            let mut table = Table::new(&["", "location", "name", "type"]);
            add_rows("in", inputs, spelling, &names, &mut table);
            add_rows("out", outputs, spelling, &names, &mut table);
            table.write(out)?;
        }
    }
    Ok(())
}

fn modes(entry: EntryPoint<'_>) -> Option<String> {
    let modes = Vec::from_iter(entry.modes().filter(|(mode, _)| !UNREMARKABLE.contains(mode)));
    (!modes.is_empty()).then(|| {
        first_few(modes.iter().map(|(mode, operands)| match operands {
            [] => mode.to_string(),
            _ => format!("{mode}({})", first_few(operands.iter())),
        }))
    })
}

fn dxil_facts(info: &EntryPointInfo) -> [Option<String>; 4] {
    let sized =
        |what, size: Option<u32>| Some(format!("{what} of {}", counted(size?.into(), "byte")));
    [
        sized("payload", info.payload_size),
        sized("attributes", info.attribute_size),
        info.uses_resource_heap.then(|| "uses the resource heap".into()),
        info.uses_sampler_heap.then(|| "uses the sampler heap".into()),
    ]
}

fn add_rows<'m>(
    direction: &str,
    varyings: &[Varying<'m>],
    spelling: Spelling,
    names: &SourceNames<'m>,
    table: &mut Table,
) {
    let mut sorted = Vec::from_iter(varyings);
    sorted.sort_by_key(|it| (it.location.is_none(), it.location, it.component));
    for varying in sorted {
        let location = match (varying.location, varying.component) {
            (None, _) => String::new(),
            (Some(location), 0) => location.to_string(),
            (Some(location), component) => format!("{location}.{component}"),
        };
        let semantic = varying.semantic.as_deref().map(shown);
        let name = match varying.built_in {
            Some(built_in) => semantic.clone().unwrap_or_else(|| built_in.to_string()),
            None => shown(&names.varying(varying)),
        };
        // A variable that is named after its semantic can lack the index.
        let name =
            semantic.clone().filter(|it| it.strip_suffix('0') == Some(&name)).unwrap_or(name);
        let qualifiers = varying.qualifiers - Qualifiers::BLOCK;
        let blend_index = varying.variable.blend_index();
        let mut notes = Vec::from_iter(semantic.filter(|semantic| *semantic != name));
        notes.extend(varying.built_in.map(|_| "built-in".into()));
        notes.extend((blend_index > 0).then(|| format!("index {blend_index}")));
        notes.extend(qualifiers.iter_names().map(flag_name));
        let ty = match varying.built_in {
            Some(built_in) if varying.len > 1 && ARRAYS.contains(&built_in) => {
                format!("{}[{}]", varying.scalar, varying.len)
            }
            _ => spelling.vector(varying.scalar, varying.len),
        };
        table.push([
            Cell::new(FAINT, direction),
            Cell::number(PLAIN, location),
            Cell::new(PLAIN, name),
            Cell::new(TYPE, ty),
            Cell::new(FAINT, listed(notes)),
        ]);
    }
}
