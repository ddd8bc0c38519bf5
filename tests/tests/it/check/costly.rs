//! Checks and requirements stay cheap on modules that are built to be costly.

use std::time::Instant;

use spirv_reflect::spirv::{Capability, Decoration, ExecutionModel, Op, StorageClass};
use spirv_reflect::validate::Rule;
use spirv_reflect::{LayoutRules, Module, limits};
use spirv_reflect_tests::builder::Builder;
use spirv_reflect_tests::{allocations, costly};

/// The rules that are broken, found on a small stack and in little memory.
fn broken_rules(name: &str, words: &[u32]) -> Option<Vec<Rule>> {
    let module = Module::from_words(words).ok()?;
    let work = || {
        allocations::measure(|| {
            assert!(module.requirements().vulkan_version >= (1, 1));
            module.check_with(LayoutRules::Standard)
        })
    };
    let (thread, start) = (std::thread::Builder::new().stack_size(256 << 10), Instant::now());
    let (faults, allocated) =
        std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap());
    println!("{name}: {:?}, {} MB", start.elapsed(), allocated.peak >> 20);
    assert!(
        allocated.peak < 128 << 20 && faults.len() <= limits::FAULTS + 1,
        "{name}: {allocated:?}"
    );
    let mut rules: Vec<_> = faults.iter().map(|fault| fault.rule()).collect();
    rules.dedup();
    Some(rules)
}

#[test]
fn what_is_costly_to_read_is_cheap_to_check() {
    let checked = costly::ALL.iter().filter_map(|(name, build)| broken_rules(name, &build()));
    assert!(checked.count() > 5);
}

#[test]
fn a_cycle_at_the_end_of_a_long_chain_is_found() {
    let mut module = Builder::new();
    let call = |module: &mut Builder, callee| {
        _ = module.compute(Op::FUNCTION_CALL, module.void, &[callee])
    };
    let own_id = module.id() + 1;
    let last = module.function(|module| call(module, own_id));
    let first = (0..100_000).fold(last, |callee, _| module.function(|module| call(module, callee)));
    let words = module.finish_with_main(|module| call(module, first));
    assert_eq!(broken_rules("cycle", &words).unwrap(), [Rule::Recursion]);
}

#[test]
fn faults_with_long_names_stop_at_the_limit() {
    let mut module = Builder::new();
    module.name(module.uint, &"n".repeat(200_000));
    let members = vec![(module.uint, 0); limits::STRUCT_MEMBERS as usize];
    for binding in 0..10 {
        let block = module.block(&members);
        module.buffer(block, binding);
    }
    let rules = broken_rules("overlaps", &module.finish_with_main(|_| ()));
    assert_eq!(rules.unwrap(), [Rule::MemberOverlap, Rule::Limit]);
}

#[test]
fn entry_points_that_share_a_large_input_stop_at_the_limit() {
    let mut module = Builder::new();
    let length = module.number(10_000);
    let array = module.ty(Op::TYPE_ARRAY, &[module.uint, length]);
    let input = module.variable(StorageClass::INPUT, array);
    module.decorate(input, Decoration::LOCATION, &[0]);
    let main = module.function(|_| ());
    for index in 0..10_000 {
        module.entry_point(ExecutionModel::VERTEX, main, &format!("main{index}"), &[input]);
    }
    assert_eq!(broken_rules("shared input", &module.finish()).unwrap(), [Rule::Limit]);
}

#[test]
fn repeated_capabilities_are_looked_up_once() {
    let mut module = Builder::new();
    (0..100_000).for_each(|_| module.global(Op::CAPABILITY, &[Capability::INT64_ATOMICS.0]));
    assert_eq!(broken_rules("capabilities", &module.finish_with_main(|_| ())).unwrap(), []);
}
