//! Checks and requirements.

use spirv_reflect_core::model::Module;
use spirv_reflect_core::validate::Rule;
use spirv_reflect_core::vocabulary::limits;

use super::assert_inert;

pub fn check(input: &[u8]) -> bool {
    let Ok(module) = Module::from_bytes(input) else { return false };
    let faults = module.check_with(module.block_layout());
    assert!(faults.len() <= limits::FAULTS + 1 && faults.is_sorted_by_key(|fault| fault.offset()));
    for fault in &faults {
        assert!(fault.offset() <= input.len() && !fault.message().contains('\n'));
        assert_inert(&fault.to_string());
    }
    // The layout that the module is said to have refuses nothing more than the most lenient one.
    let has_workgroup_blocks =
        module.requirements().features.contains(&"workgroupMemoryExplicitLayout");
    if faults.iter().all(|fault| fault.rule() == Rule::BlockLayout) && !has_workgroup_blocks {
        assert_eq!(module.check().len(), faults.len());
    }

    let mut needs = module.requirements();
    needs.settle_portability(true);
    for name in needs.features.iter().chain(&needs.properties) {
        assert!(
            needs.locate_feature(name).or(needs.locate_property(name)).is_some(),
            "nothing in {needs:?} brings {name}"
        );
    }
    let mut merged = needs.clone();
    merged.merge(&needs);
    assert_eq!(merged, needs);
    true
}
