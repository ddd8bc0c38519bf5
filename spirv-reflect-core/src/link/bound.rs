//! Refuses, before any work is done, the modules that would make a link slow.
//!
//! The estimate has a term for each step whose work can grow faster than the module does. The
//! number of sources and of settings is the caller's own choice, and is not counted.

use super::error::{LinkErrorKind, LinkErrors};
use super::faults::{Faults, Origin};
use super::settings::{Setting, Unit};
use crate::model::{Module, Type, TypeKind};
use crate::shape::lowering_steps;
use crate::vocabulary::{Stage, limits};

pub(super) fn check(units: &[Unit], settings: &[Setting]) -> Result<(), LinkErrors> {
    let mut all_settings = settings.iter().chain(units.iter().flat_map(|unit| unit.settings));
    let shares = all_settings.any(|setting| matches!(setting, Setting::SharedSet(_)));
    let sources = units.iter().flat_map(|unit| unit.sources);
    let bindings = sources.map(|it| it.module.bindings().count()).max().unwrap_or(0);

    let mut faults = Vec::new();
    for (unit, Unit { sources, .. }) in units.iter().enumerate() {
        for (index, source) in sources.iter().enumerate() {
            let origin = Origin { unit, source: index, file: source.name };
            faults.extend(excess(source.module, bindings, shares).map(|it| (origin, it)));
        }
    }
    faults.sort_by_key(|(origin, _)| origin.file);
    refuse(faults)
}

pub(super) fn check_module(origin: Origin, module: &Module) -> Result<(), LinkErrors> {
    refuse(excess(module, 0, false).map(|excess| (origin, excess)))
}

/// What is past its limit, and that limit.
type Excess = (&'static str, u64);

fn refuse<'a>(all: impl IntoIterator<Item = (Origin<'a>, Excess)>) -> Result<(), LinkErrors> {
    let mut faults = Faults::default();
    for (origin, (what, limit)) in all {
        faults.blame(origin, LinkErrorKind::Limit { what, limit });
    }
    faults.check()
}

/// `bindings` is the most that any module of the link has.
fn excess(module: &Module, bindings: usize, shares: bool) -> Option<Excess> {
    let highest_set = module.bindings().map(|binding| binding.slot().set).max().unwrap_or(0);
    if highest_set > limits::SET_NUMBER {
        return Some(("a descriptor set's number", limits::SET_NUMBER.into()));
    }
    let is_aggregate = |ty: Type| matches!(ty.kind(), TypeKind::Array { .. } | TypeKind::Struct);
    let flattened = module.entry_points().filter(|entry| {
        entry.stage() == Stage::Vertex && entry.inputs().any(|input| is_aggregate(input.ty()))
    });
    let constants = module.spec_constants().len();
    let products = [
        (lowering_steps(module), 1),
        // Independent entry points may each get a layout, with every shared binding in it.
        (module.entry_points().len(), highest_set as usize + 1 + if shares { bindings } else { 0 }),
        (flattened.count(), limits::VARYING_PARTS / 4),
        // A reload looks each fixed constant up among all.
        (constants, constants),
        #[cfg(feature = "dxil")]
        (bindings, super::direct3d::root_ranges(module)),
    ];
    let steps = products.iter().map(|&(a, b)| a as u128 * b as u128).sum::<u128>();
    (steps > limits::LINK_STEPS.into()).then_some(("the work of linking", limits::LINK_STEPS))
}
