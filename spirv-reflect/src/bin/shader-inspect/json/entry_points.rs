//! Entry points, and what they use.

use serde::Serialize;
use spirv_reflect::dxil::EntryPointInfo;
use spirv_reflect::model::{Axis, CallGraph, Varyings, WorkgroupSize};
use spirv_reflect::{EntryPoint, Usage, Variable, Varying};

use super::dxil;
use super::stream::{List, Text, object};
use super::types::qualifiers;
use crate::words::flag_name;

pub fn entry_point(
    entry: EntryPoint<'_>,
    graph: &CallGraph<'_>,
    varyings: Option<&Varyings<'_>>,
    info: Option<&EntryPointInfo>,
) -> impl Serialize {
    let modes =
        entry.modes().map(|(mode, operands)| object! { mode: Text(mode), operands: operands });
    object! {
        name: entry.name(),
        stage: Text(entry.stage()),
        function: graph.root(entry).map(|function| function.id.0),
        workgroup_size: entry.workgroup_size().map(workgroup_size),
        modes: List(modes),
        uses: List(entry.variables().map(move |(variable, usage)| used(entry, variable, usage))),
        inputs: varyings.map(|varyings| List(varyings.inputs.iter().map(varying))),
        outputs: varyings.map(|varyings| List(varyings.outputs.iter().map(varying))),
        dxil: info.map(dxil::entry_point),
    }
}

fn workgroup_size(workgroup: WorkgroupSize) -> impl Serialize {
    object! {
        size: workgroup.size,
        specializable: workgroup.axes.map(|axis| axis != Axis::Fixed),
        constant_ids: workgroup.axes.map(|axis| match axis {
            Axis::Constant(id) => Some(id),
            Axis::Fixed | Axis::Computed => None,
        }),
    }
}

fn used<'m>(entry: EntryPoint<'m>, variable: Variable<'m>, usage: Usage) -> impl Serialize {
    let touched = entry.touched_members(variable).map(|member| member.index());
    let is_whole = usage.contains(Usage::STATIC)
        && touched.clone().count() == variable.ty().innermost().members().len();
    object! {
        variable: variable.index(),
        usage: Vec::from_iter(usage.iter_names().map(flag_name)),
        members: (!is_whole).then_some(List(touched)),
    }
}

fn varying(varying: &Varying<'_>) -> impl Serialize {
    object! {
        variable: varying.variable.index(),
        path: &varying.path,
        location: varying.location,
        component: varying.component,
        scalar: Text(varying.scalar),
        length: varying.len,
        built_in: varying.built_in.map(Text),
        qualifiers: qualifiers(varying.qualifiers),
        semantic: &varying.semantic,
    }
}
