//! Linking, and comparing for hot reload.

use spirv_reflect_core::link::{Group, Source};
use spirv_reflect_core::model::Module;
use spirv_reflect_core::reload::relink;
use spirv_reflect_core::validate::Rule;
use spirv_reflect_core::vocabulary::OwnedLayout;

use super::assert_inert;
use super::inputs::{modules, with_units};

pub fn link(input: &[u8]) -> bool {
    let Some(modules) = modules(input) else { return false };
    with_units(&modules, |units, settings| match Group::link(units, settings) {
        Ok(group) => {
            for program in &group.members {
                program.layout.iter().for_each(assert_valid);
                program
                    .rewritten
                    .iter()
                    .flatten()
                    .for_each(|code| _ = Module::from_words(code).unwrap());
            }
        }
        Err(errors) => assert_inert(&errors.to_string()),
    });
    let layouts = modules[0].entry_points().take(2).map(|entry| entry.layout());
    for layout in layouts.chain([modules[0].layout()]) {
        layout.map_or_else(|errors| assert_inert(&errors.to_string()), |it| assert_valid(&it));
    }
    true
}

/// What Vulkan asks of any pipeline layout.
fn assert_valid(layout: &OwnedLayout) {
    for (set, bindings) in layout.sets.iter().enumerate() {
        assert!(bindings.iter().all(|binding| binding.set as usize == set));
        for (index, binding) in bindings.iter().enumerate() {
            assert!(bindings[..index].iter().all(|earlier| earlier.slot() != binding.slot()));
        }
    }
    for range in &layout.push_constant_ranges {
        assert!(range.offset % 4 == 0 && range.size % 4 == 0 && range.size > 0, "{range:?}");
    }
}

/// A module fits the host code that was made for it. Another one may or may not.
pub fn compare(input: &[u8]) -> bool {
    let Some(modules) = modules(input) else { return false };
    let (old, new) = modules.split_at(modules.len().div_ceil(2));
    with_units(old, |units, settings| {
        // A reload finds an entry point by its name and stage, which a valid module has once.
        let faults = || old.iter().flat_map(Module::check);
        if Group::link(units, settings).is_err()
            || faults().any(|fault| fault.rule() == Rule::DuplicateEntryPoint)
        {
            return;
        }
        if let Err(error) = relink(units, settings, 0, units[0].sources) {
            panic!("it does not fit itself: {error}");
        }
        let new: Vec<_> = new.iter().map(|module| Source { name: "new.spv", module }).collect();
        if let Err(error) =
            relink(units, settings, 0, &new[..new.len().min(units[0].sources.len())])
        {
            assert_inert(&error.to_string());
        }
    });
    true
}
