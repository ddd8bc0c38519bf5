//! Modules built to be costly are read or refused in little memory, on a small stack.

use spirv_reflect::model::ErrorKind;
use spirv_reflect::spirv::{ExecutionModel, Op, StorageClass};
use spirv_reflect::{Error, Module, Usage, Value, limits};
use spirv_reflect_tests::builder::{Builder, string};
use spirv_reflect_tests::{allocations, costly, files};

use crate::reader::main_of;

fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap())
}

fn read(words: &[u32]) -> Result<Module, Error> {
    let (result, allocated) = on_small_stack(|| allocations::measure(|| Module::from_words(words)));
    assert!(allocated.peak < 128 << 20, "{allocated:?}");
    result
}

fn limit<T>(result: Result<T, Error>) -> &'static str {
    match result.err().expect("a refusal").kind() {
        ErrorKind::Limit { what, .. } => what,
        other => panic!("{other:?}"),
    }
}

fn only_usage(module: &Module) -> Usage {
    main_of(module).usage(module.variables().next().unwrap())
}

#[test]
fn ids() {
    assert_eq!(limit(read(&costly::huge_id_bound())), "the id bound");
    assert_eq!(read(&costly::huge_id()).unwrap().types().len(), 3);
}

#[test]
fn a_false_id_bound_costs_nothing() {
    let mut words = costly::call_chain(1);
    words[3] = spirv_reflect::limits::ID_BOUND;
    let (module, allocated) = allocations::measure(|| Module::from_words(&words));
    assert!(module.is_ok() && allocated.peak < 16 << 10, "{allocated:?}");
}

#[test]
fn a_module_past_the_size_limit() {
    let mut words = costly::call_chain(1);
    words.resize(spirv_reflect::limits::MODULE_BYTES / 4 + 1, 1 << 16);
    assert_eq!(limit(read(&words)), "the size in bytes");
}

#[test]
fn nested_types() {
    let deepest = read(&costly::nested_types(254)).unwrap();
    assert_eq!(deepest.bindings().next().unwrap().element().size(), Some(4));
    assert_eq!(limit(read(&costly::nested_types(255))), "the nesting of types");
    assert_eq!(limit(read(&costly::nested_types(100_000))), "the nesting of types");
}

#[test]
fn doubling_types() {
    let block = |module: &Module| module.bindings().next().unwrap().element().id();
    let small = read(&costly::doubling_types(20)).unwrap();
    assert_eq!(small.ty(block(&small)).size(), Some(4 << 20));
    let large = read(&costly::doubling_types(60)).unwrap();
    assert!(large.ty(block(&large)).is_logically_equal(large.clone().ty(block(&large))));
    assert!(!large.ty(block(&large)).is_logically_equal(small.ty(block(&small))));
}

#[test]
fn doubling_inputs() {
    assert_eq!(
        main_of(&read(&costly::doubling_inputs(6)).unwrap()).input_varyings().unwrap().len(),
        64
    );
    let module = read(&costly::doubling_inputs(60)).unwrap();
    assert!(limit(main_of(&module).input_varyings()).contains("inputs or outputs"));
}

#[test]
fn a_long_name_on_many_inputs() {
    let mut module = Builder::new();
    let inner = module.structure(&[(module.uint, 0)]);
    module.global(Op::MEMBER_NAME, &[vec![inner, 0], string(&"a".repeat(100_000))].concat());
    let len = module.number((limits::VARYING_TEXT_BYTES / 100_000) as u32 + 1);
    let array = module.ty(Op::TYPE_ARRAY, &[inner, len]);
    let input = module.variable(StorageClass::INPUT, array);
    let main = module.function(|_| ());
    module.entry_point(ExecutionModel::FRAGMENT, main, "main", &[input]);
    let module = read(&module.finish()).unwrap();
    assert!(limit(main_of(&module).input_varyings()).contains("length of all names"));
}

#[test]
fn deep_calls() {
    let module = read(&costly::call_chain(100_000)).unwrap();
    assert_eq!(only_usage(&module), Usage::STATIC | Usage::READ);
    on_small_stack(|| {
        let graph = module.call_graph();
        assert_eq!(graph.entry_points_reaching(graph.functions()[0].id).len(), 1);
    });
    assert_eq!(
        only_usage(&read(&costly::parameter_chain(100_000)).unwrap()),
        Usage::STATIC | Usage::WRITE
    );
}

#[test]
fn many_entry_points() {
    let module = read(&costly::separate_entry_points(5_000)).unwrap();
    for (index, entry) in module.entry_points().enumerate() {
        assert!(entry.bindings().map(|(each, _)| each.slot().binding).eq([index as u32]));
    }
    let module = read(&costly::sharing_entry_points(2_000, 2_000)).unwrap();
    assert!(module.entry_points().all(|entry| entry.variables().len() == 2_000));
    assert!(limit(read(&costly::sharing_entry_points(10_000, 10_000))).contains("entry points"));
    assert!(limit(read(&costly::entry_points_on_chain(10_000))).contains("call trees"));
}

#[test]
fn overflowing_sizes() {
    assert_eq!(read(&costly::overflowing_sizes()).unwrap_err().kind(), &ErrorKind::SizeOverflow);
}

#[test]
fn a_long_chain_of_constants() {
    let module = read(&costly::constant_chain(100_000)).unwrap();
    let block = module.bindings().next().unwrap().element();
    assert_eq!(block.size(), Some(4 * 100_001));
    on_small_stack(|| {
        assert_eq!(module.sizing_constants(&[block.members().next().unwrap().ty().id()]), [0]);
        let fixed = module.specialize(&[(0, Value::Unsigned(5))]).unwrap();
        assert_eq!(fixed.bindings().next().unwrap().element().size(), Some(4 * 100_005));
    });
}

#[test]
fn wide_groups_and_blocks() {
    let module = read(&costly::wide_group(50_000)).unwrap();
    assert!(module.variables().all(|variable| variable.location() == Some(49_999)));
    assert!(limit(read(&costly::wide_blocks(20_000))).contains("call trees"));
}

#[test]
fn memory_grows_with_the_input() {
    let [small, large] = [2_000, 20_000].map(|kilobytes| {
        let words = costly::ordinary(kilobytes);
        let (module, allocated) = allocations::measure(|| Module::from_words(&words).unwrap());
        assert_eq!(main_of(&module).bindings().count(), kilobytes as usize);
        assert!(allocated.peak < 5 * size_of_val(&words[..]), "{allocated:?}");
        allocated.peak
    });
    assert!(large < 13 * small, "{small} and {large} bytes");
}

#[test]
#[ignore = "needs the corpus"]
fn a_median_module_takes_few_allocations() {
    let mut counts = Vec::from_iter(files::find(&files::corpus(), ".spv").iter().map(|path| {
        let code = files::read(path);
        allocations::measure(|| Module::from_bytes(&code).unwrap()).1.calls
    }));
    counts.sort_unstable();
    let median = counts.get(counts.len() / 2);
    assert!(median <= Some(&12), "{median:?}");
}
