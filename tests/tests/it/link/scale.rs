//! Modules that would make a careless linker crash, hang or run out of memory.

use spirv_reflect::link::{LinkErrorKind, Setting};
use spirv_reflect::spirv::{Decoration, ExecutionModel, Op, StorageClass};
use spirv_reflect::{Module, limits};
use spirv_reflect_tests::builder::Builder;
use spirv_reflect_tests::{costly, files};

use crate::link::support::*;

/// Links a module in every way. The outcome does not matter; getting one does.
fn exercise(module: Module) {
    let shader = Shader { name: "odd".to_owned(), module };
    let _ = shader.module.layout();
    let _ = group(&[&shader, &shader], &[spirv_reflect::link::Setting::SharedSet(0)]);
    if let Ok(group) = alone(&shader, &[]) {
        let differences = group.differences(0, &group);
        assert!(
            differences.iter().all(|it| *it == spirv_reflect::reload::Difference::TooComplex),
            "{differences:?}"
        );
    }
}

#[test]
fn costly_modules_get_an_answer() {
    for (name, generate) in costly::ALL {
        let Ok(module) = Module::from_words(&generate()) else { continue };
        let start = std::time::Instant::now();
        exercise(module);
        println!("{name}: {:?}", start.elapsed());
    }
}

#[test]
fn damaged_modules_get_an_answer() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let folders = ["spirv", "link"].map(|folder| files::find(&files::fixture(folder), ".spv"));
    let mut linked = 0;
    for path in folders.concat() {
        let original = file(&path).module.words().to_vec();
        for _ in 0..200 {
            let mut words = original.clone();
            for _ in 0..rng.u32(1..4) {
                let values = [0, 1, rng.u32(..64), words[rng.usize(..words.len())], u32::MAX];
                let at = rng.usize(5..words.len());
                words[at] = values[rng.usize(..values.len())];
            }
            if let Ok(module) = Module::from_words(&words) {
                exercise(module);
                linked += 1;
            }
        }
    }
    assert!(linked > 500, "{linked}");
}

#[test]
fn doubling_types_stay_small() {
    let shader = built("a.spv", &costly::doubling_types(24));
    let group = group(&[&shader, &shader], &[spirv_reflect::link::Setting::SharedSet(0)]).unwrap();
    assert!(group.shapes.iter().len() < 30);
}

#[test]
fn thousands_of_entry_points_link() {
    let group = alone(&built("a.spv", &costly::separate_entry_points(5000)), &[]).unwrap();
    assert_eq!((group.members[0].entries.len(), layout(&group).sets[0].len()), (5000, 5000));
}

fn chain_of_pointees(len: u32) -> Shader {
    let mut module = Builder::new();
    let mut node = module.block(&[(module.uint, 0)]);
    for _ in 0..len {
        let address = module.ty(Op::TYPE_POINTER, &[StorageClass::PHYSICAL_STORAGE_BUFFER.0, node]);
        node = module.block(&[(address, 0)]);
        module.name(node, "Node");
    }
    module.buffer(node, 0);
    built("a.spv", &module.finish_with_main(|_| {}))
}

#[track_caller]
fn assert_past(limit: u64, shader: &Shader) {
    let error = only_error(alone(shader, &[]));
    assert!(matches!(error.kind, LinkErrorKind::Limit { limit: found, .. } if found == limit));
}

#[test]
fn a_long_chain_of_like_named_pointees_is_refused_by_the_limit() {
    alone(&chain_of_pointees(limits::POINTEE_CHAIN - 2), &[]).unwrap();
    assert_past(limits::POINTEE_CHAIN.into(), &chain_of_pointees(limits::POINTEE_CHAIN + 2));
    assert_past(limits::LINK_STEPS, &chain_of_pointees(20_000));
}

#[test]
fn a_module_whose_parts_multiply_is_refused_before_any_work() {
    let long_name_on_many_buffers = |module: &mut Builder| {
        let block = module.block(&[(module.uint, 0)]);
        module.name(block, &"a".repeat(200_000));
        (0..5_000).for_each(|binding| _ = module.buffer(block, binding));
    };
    let many_layouts_of_many_sets = |module: &mut Builder| {
        let block = module.block(&[(module.uint, 0)]);
        let variable = module.variable(StorageClass::STORAGE_BUFFER, block);
        module.decorate(variable, Decoration::DESCRIPTOR_SET, &[limits::SET_NUMBER]);
        module.decorate(variable, Decoration::BINDING, &[0]);
        let function = module.function(|_| {});
        for index in 0..100 {
            module.entry_point(ExecutionModel::FRAGMENT, function, &format!("main{index}"), &[]);
        }
    };
    let many_constants = |module: &mut Builder| {
        for id in 0..3_000 {
            let constant = module.constant(Op::SPEC_CONSTANT, module.uint, &[1]);
            module.decorate(constant, Decoration::SPEC_ID, &[id]);
        }
    };
    for fill in [long_name_on_many_buffers, many_layouts_of_many_sets, many_constants] {
        let mut module = Builder::new();
        fill(&mut module);
        let shader = built("a.spv", &module.finish_with_main(|_| {}));
        assert_past(limits::LINK_STEPS, &shader);
        assert!(shader.module.layout().is_err());
    }
}

#[test]
fn a_huge_set_number_is_refused() {
    let mut module = Builder::new();
    let block = module.block(&[(module.uint, 0)]);
    let variable = module.variable(StorageClass::STORAGE_BUFFER, block);
    module.decorate(variable, Decoration::DESCRIPTOR_SET, &[u32::MAX - 1]);
    module.decorate(variable, Decoration::BINDING, &[0]);
    assert_refused(
        alone(&built("a.spv", &module.finish_with_main(|_| {})), &[]),
        &["set's number"],
    );
}

#[test]
fn faults_stop_at_the_limit() {
    let shader = built("a.spv", &Builder::new().finish_with_main(|_| {}));
    let names = Vec::from_iter((0..2 * limits::LINK_ERRORS).map(|index| format!("absent{index}")));
    let settings = Vec::from_iter(names.iter().map(|name| Setting::EntryPoint(name)));
    assert_eq!(alone(&shader, &settings).unwrap_err().0.len(), limits::LINK_ERRORS);
}
