//! The entry points of `dx.entryPoints`, and what their call trees use.

use super::bitcode::{Bitcode, List, LlvmValue, Node};
use super::budget::Budget;
use super::signature::{Elements, Repeats};
use super::types::Builder;
use super::usage::Action;
use super::{codes, names};
use crate::model::dxil::{DxilInfo, EntryPointInfo};
use crate::model::records::{EntryPointRecord, Span, UseRecord};
use crate::model::{Axis, Error, Usage, WorkgroupSize};
use crate::spirv::StorageClass;
use crate::vocabulary::Stage;

// The tags of an entry point's properties.
const FLAGS: u64 = 0;
const GEOMETRY: u64 = 1;
const DOMAIN: u64 = 2;
const HULL: u64 = 3;
const THREADS: u64 = 4;
const PAYLOAD_SIZE: u64 = 6;
const ATTRIBUTE_SIZE: u64 = 7;
const KIND: u64 = 8;
const MESH: u64 = 9;
const AMPLIFICATION: u64 = 10;

// A geometry shader's input primitives.
const LINE_WITH_ADJACENCY: u32 = 6;
const TRIANGLE_WITH_ADJACENCY: u32 = 7;
const PATCH_OF_1: u32 = 8;
const PATCH_OF_32: u32 = 39;

/// Whether 16-bit types take 16 bits, which the first entry point's flags tell for the module.
pub(super) fn native_16_bit<'a>(program: &'a Bitcode<'a>) -> Result<bool, Error> {
    const USE_NATIVE_LOW_PRECISION: u32 = 1 << 23;
    let first = program.named("dx.entryPoints").get(0).list("an entry point")?;
    let flags = properties(first)?.tag(FLAGS).optional()?;
    Ok(flags.is_some_and(|flags| flags & USE_NATIVE_LOW_PRECISION != 0))
}

fn properties(entry: List<'_>) -> Result<List<'_>, Error> {
    entry.get(4).list("an entry point's properties")
}

/// Adds the entry points and their signatures to a module that has its resources.
pub(super) fn read<'a>(
    program: &'a Bitcode<'a>,
    actions: &[Vec<Action>],
    info: &mut DxilInfo,
    out: &mut Builder,
) -> Result<(), Error> {
    let mut walk =
        CallWalk { program, actions, visitor: vec![0; actions.len()], usage: Vec::new() };
    let entries = program.named("dx.entryPoints");
    if entries.len() == 0 {
        return Err(entries.malformed());
    }
    for entry in entries.iter() {
        let entry = entry.list("an entry point")?;
        // A library's first entry only holds the resources.
        if entry.get(0).is_null() && info.stage.is_none() {
            continue;
        }
        program.budget.spend(8 * Budget::RECORD, entry.at)?;
        let properties = properties(entry)?;
        let stage = properties.tag(KIND).optional()?.map_or(info.stage, codes::stage);
        let stage = stage.ok_or_else(|| entry.malformed())?;
        let state = StageState::read(stage, properties)?;

        let first = out.module.variables.len() as u32;
        let signatures = entry.get(2).list("the list of signatures")?;
        let elements =
            Elements::read(signatures, stage, state.repeats, program.budget, &mut info.rows, out)?;
        let mut facts = EntryPointInfo {
            payload_size: state.payload_size.optional()?,
            attribute_size: properties.tag(ATTRIBUTE_SIZE).optional()?,
            ..EntryPointInfo::default()
        };
        let mut roots = Vec::new();
        for function in [Some(entry.get(0)), state.patch_function].into_iter().flatten() {
            match *program.value(function.value()?.1) {
                LlvmValue::Function { body: Some(body), .. } => roots.push(body),
                _ => return Err(entry.malformed()),
            }
        }
        let name = out.module.intern(names::function_name(entry.get(1).text()?));
        let record = EntryPointRecord {
            workgroup_size: workgroup_size(state.threads)?,
            uses: walk.uses(roots, first, &elements, &mut facts, out)?,
            ..EntryPointRecord::new(name, stage)
        };
        out.module.entry_points.push(record);
        info.entry_points.push(facts);
    }
    Ok(())
}

/// The facts that each stage records under a different tag.
struct StageState<'a> {
    repeats: Repeats,
    threads: Node<'a>,
    payload_size: Node<'a>,
    patch_function: Option<Node<'a>>,
}

impl<'a> StageState<'a> {
    fn read(stage: Stage, properties: List<'a>) -> Result<Self, Error> {
        let mut state = Self {
            repeats: [None; 3],
            threads: properties.tag(THREADS),
            payload_size: properties.tag(PAYLOAD_SIZE),
            patch_function: None,
        };
        let own = |tag| properties.tag(tag).list("the state of a stage");
        match stage {
            Stage::Geometry => {
                let own = own(GEOMETRY)?;
                let vertices = match own.u32(0)? {
                    point_line_or_triangle @ 1..=3 => point_line_or_triangle,
                    LINE_WITH_ADJACENCY => 4,
                    TRIANGLE_WITH_ADJACENCY => 6,
                    patch @ PATCH_OF_1..=PATCH_OF_32 => patch - PATCH_OF_1 + 1,
                    _ => return Err(own.malformed()),
                };
                state.repeats[0] = Some(vertices);
            }
            Stage::TessellationEvaluation => state.repeats[0] = Some(own(DOMAIN)?.u32(1)?),
            Stage::TessellationControl => {
                let own = own(HULL)?;
                state.patch_function = Some(own.get(0));
                state.repeats = [Some(own.u32(1)?), Some(own.u32(2)?), None];
            }
            Stage::Mesh => {
                let own = own(MESH)?;
                (state.threads, state.payload_size) = (own.get(0), own.get(4));
                state.repeats = [None, Some(own.u32(1)?), Some(own.u32(2)?)];
            }
            Stage::Task => {
                let own = own(AMPLIFICATION)?;
                (state.threads, state.payload_size) = (own.get(0), own.get(1));
            }
            _ => {}
        }
        Ok(state)
    }
}

fn workgroup_size(threads: Node<'_>) -> Result<Option<WorkgroupSize>, Error> {
    if threads.is_null() {
        return Ok(None);
    }
    let threads = threads.list("the thread counts")?;
    let size = [threads.u32(0)?, threads.u32(1)?, threads.u32(2)?];
    Ok(Some(WorkgroupSize { size, axes: [Axis::Fixed; 3] }))
}

/// Walks the call graph from one entry point after another.
struct CallWalk<'a> {
    program: &'a Bitcode<'a>,
    actions: &'a [Vec<Action>],
    /// By body: the number, from 1, of the last entry point that reached it.
    visitor: Vec<usize>,
    /// By variable. Empty between walks.
    usage: Vec<Usage>,
}

impl CallWalk<'_> {
    /// Stores what the bodies in `pending` and their callees use. The entry point's signatures are
    /// the variables from `first` on, which it lists whether it uses them or not.
    fn uses(
        &mut self,
        mut pending: Vec<u32>,
        first: u32,
        elements: &Elements,
        facts: &mut EntryPointInfo,
        out: &mut Builder,
    ) -> Result<Span, Error> {
        let module = &mut out.module;
        let visitor = module.entry_points.len() + 1;
        let own = first..module.variables.len() as u32;
        let spend = |steps| self.program.budget.spend(steps, self.program.at);
        self.usage.resize(module.variables.len(), Usage::empty());
        let mut used = Vec::new();
        while let Some(body) = pending.pop() {
            if std::mem::replace(&mut self.visitor[body as usize], visitor) == visitor {
                continue;
            }
            spend(self.actions[body as usize].len())?;
            for &action in &self.actions[body as usize] {
                match action {
                    Action::Call(callee) => pending.push(callee),
                    Action::Resource(variable, usage) => {
                        if self.usage[variable as usize].is_empty() {
                            used.push(variable);
                        }
                        self.usage[variable as usize] |= usage;
                    }
                    Action::Element { signature, id, row, usage } => {
                        let rows = elements.variables(signature, id, row);
                        spend(rows.len())?;
                        rows.for_each(|variable| self.usage[variable as usize] |= usage);
                    }
                    Action::SystemValue(built_in) => {
                        spend(own.len())?;
                        for variable in own.clone() {
                            let record = &module.variables[variable as usize];
                            if record.decorations.built_in == Some(built_in)
                                && record.storage_class == StorageClass::INPUT
                            {
                                self.usage[variable as usize] |= Usage::STATIC | Usage::READ;
                            }
                        }
                    }
                    Action::ResourceHeap => facts.uses_resource_heap = true,
                    Action::SamplerHeap => facts.uses_sampler_heap = true,
                    Action::Send(..) => {}
                }
            }
        }
        used.sort_unstable();
        used.extend(own);
        let span = Span { start: module.uses.len() as u32, len: used.len() as u32 };
        for variable in used {
            let usage = std::mem::take(&mut self.usage[variable as usize]);
            module.uses.push(UseRecord { variable, usage });
        }
        Ok(span)
    }
}
