//! Refuses, before any work is done, modules for OpenGL and those that would make a link slow.
//!
//! The estimate has a term for each step whose work can grow faster than the module does. The
//! number of sources and of settings is the caller's own choice, and is not counted.

use super::error::{LinkErrorKind, LinkErrors};
use super::faults::{Faults, Origin};
use super::settings::{Setting, Source, Unit};
use crate::model::{Module, Type, TypeKind};
use crate::shape::lowering_steps;
use crate::vocabulary::{Stage, limits};

pub(super) fn check(units: &[Unit], settings: &[Setting]) -> Result<(), LinkErrors> {
    let mut all_settings = settings.iter().chain(units.iter().flat_map(|unit| unit.settings));
    let shares = all_settings.any(|setting| matches!(setting, Setting::SharedSet(_)));
    let sources = units.iter().flat_map(|unit| unit.sources);
    let bindings = sources.map(|it| it.module.bindings().count()).max().unwrap_or(0);

    let mut refused = Vec::new();
    for (unit, Unit { sources, .. }) in units.iter().enumerate() {
        for (source, &Source { name: file, module }) in sources.iter().enumerate() {
            let error = admit(file, module, bindings, shares).err();
            refused.extend(error.map(|kind| (file, Origin { unit, source, file }.error(kind))));
        }
    }
    refused.sort_by_cached_key(|(file, error)| (*file, error.to_string()));
    let mut faults = Faults::default();
    refused.into_iter().for_each(|(_, error)| faults.report(error));
    faults.check()
}

/// `bindings` is the most that any module of the link has.
fn admit(file: &str, module: &Module, bindings: usize, shares: bool) -> Result<(), LinkErrorKind> {
    if let Some((_, message)) = module.opengl_fault() {
        return Err(LinkErrorKind::OpenGl { file: file.to_owned(), message });
    }
    let highest_set = module.bindings().map(|binding| binding.slot().set).max().unwrap_or(0);
    if highest_set > limits::SET_NUMBER {
        let (what, limit) = ("a descriptor set's number", limits::SET_NUMBER.into());
        return Err(LinkErrorKind::Limit { what, limit });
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
    if products.iter().map(|&(a, b)| a as u128 * b as u128).sum::<u128>()
        > limits::LINK_STEPS.into()
    {
        return Err(LinkErrorKind::Limit {
            what: "the work of linking",
            limit: limits::LINK_STEPS,
        });
    }
    Ok(())
}
