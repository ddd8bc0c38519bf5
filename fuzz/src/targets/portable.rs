//! The rewrite for wgpu.

use std::borrow::Cow;
use std::collections::HashSet;

use spirv_reflect_core::model::Module;
use spirv_reflect_core::spirv::Operand;
use spirv_reflect_core::validate::Rule;

use super::assert_inert;

pub fn portable(input: &[u8]) -> bool {
    let Ok(module) = Module::from_bytes(input) else { return false };
    match module.portable_words() {
        Ok(Cow::Borrowed(words)) => assert_eq!(words, module.words()),
        // What is made of an invalid module is for naga to refuse.
        Ok(Cow::Owned(_)) if !seems_valid(&module) => {}
        Ok(Cow::Owned(words)) => {
            let rewritten = Module::from_words(&words).unwrap();
            assert_same_interface(&module, &rewritten);
            let mut faults = rewritten.check_with(module.block_layout());
            // `check` compares no types, so the module may use a dropped id where none could stand.
            faults.retain(|fault| fault.rule() != Rule::UndefinedId);
            assert!(faults.is_empty(), "{}", faults[0]);
            assert!(*rewritten.portable_words().unwrap() == words, "it is not portable yet");
        }
        Err(error) => assert_inert(&error.to_string()),
    }
    true
}

fn seems_valid(module: &Module) -> bool {
    let types: HashSet<_> = module.types().filter_map(|ty| ty.instruction()?.result_id()).collect();
    let is_plausible = |operand| match operand {
        Operand::ResultType(id) => types.contains(&id),
        Operand::Unknown(_) => false,
        _ => true,
    };
    module.instructions().all(|it| it.op().name().is_some() && it.operands().all(is_plausible))
        && module.check_with(module.block_layout()).is_empty()
}

fn assert_same_interface(old: &Module, new: &Module) {
    let bindings = |module: &Module| {
        let mut all =
            Vec::from_iter(module.bindings().map(|it| (it.slot(), it.kind(), it.count())));
        all.sort_by_key(|binding| format!("{binding:?}"));
        (all, module.push_constants().count())
    };
    assert_eq!(bindings(old), bindings(new));
    assert_eq!(old.entry_points().len(), new.entry_points().len());
    // Constants that share an id are fixed at one value, even if their defaults differ.
    let has_twins = old.spec_constants().any(|constant| constant.twins().next().is_some());
    for (old, new) in old.entry_points().zip(new.entry_points()) {
        let [old, new] = [old, new].map(|entry| {
            let size = entry.workgroup_size().filter(|_| !has_twins).map(|it| it.size);
            (entry.name(), entry.stage(), size, entry.inputs().count(), entry.outputs().count())
        });
        assert_eq!(old, new);
    }
    assert!(new.spec_constants().all(|new| old.spec_constants().any(|it| it.id() == new.id())));
}
