//! Damaged modules get an error with the cause and the place, and never a panic.

use spirv_reflect::Module;
use spirv_reflect::model::ErrorKind;
use spirv_reflect::spirv::{Capability, ExecutionModel, Id, Op, StorageClass};
use spirv_reflect_tests::builder::Builder;

use crate::reader::{all_fixtures, bytes, variants};

/// The refusal of a module with one more thing, and the opcode at the error's offset.
fn refusal(add: impl FnOnce(&mut Builder)) -> (ErrorKind, Op) {
    let words = Builder::new().finish_with_main(add);
    let error = Module::from_words(&words).unwrap_err();
    (error.kind().clone(), Op(words[error.offset() / 4] & 0xffff))
}

#[test]
fn errors_point_at_their_instruction() {
    let undefined = |op, expected| (ErrorKind::Undefined { op, id: Id(99), expected }, op);
    assert_eq!(
        refusal(|module| _ = module.ty(Op::TYPE_STRUCT, &[99])),
        undefined(Op::TYPE_STRUCT, "type")
    );
    assert_eq!(
        refusal(|module| _ = module.compute(Op::FUNCTION_CALL, 1, &[99])),
        undefined(Op::FUNCTION_CALL, "function")
    );
    assert_eq!(
        refusal(|module| module
            .global(Op::TYPE_FORWARD_POINTER, &[99, StorageClass::PHYSICAL_STORAGE_BUFFER.0])),
        undefined(Op::TYPE_FORWARD_POINTER, "pointer type")
    );
    assert_eq!(
        refusal(|module| module.global(Op::TYPE_BOOL, &[1])),
        (ErrorKind::Redefined { id: Id(1) }, Op::TYPE_BOOL)
    );
    assert_eq!(
        refusal(|module| _ = module.ty(Op::TYPE_INT, &[])),
        (ErrorKind::MissingOperand { op: Op::TYPE_INT }, Op::TYPE_INT)
    );
}

#[test]
fn a_kernel_is_named_as_such() {
    let mut module = Builder::new();
    module.global(Op::CAPABILITY, &[Capability::KERNEL.0]);
    let kernel = module.function(|_| ());
    module.entry_point(ExecutionModel::KERNEL, kernel, "sum", &[]);
    assert!(Module::from_words(&module.finish()).unwrap_err().to_string().contains("OpenCL"));
}

#[test]
fn a_module_cut_anywhere_is_refused() {
    for (name, code) in all_fixtures() {
        for len in (4..code.len()).filter(|len| len % 4 < 2) {
            let Err(error) = Module::from_bytes(&code[..len]) else {
                panic!("{name} reads when cut at {len}")
            };
            assert!(error.to_string().contains("cut short"), "{name} at {len}: {error}");
            assert!(error.offset() <= len);
        }
    }
}

#[test]
fn names_that_are_not_ascii_survive() {
    let mut builder = Builder::new();
    let [named, damaged] = [(); 2].map(|()| builder.variable(StorageClass::PRIVATE, builder.uint));
    builder.name(named, "größe");
    builder.global(Op::NAME, &[damaged, u32::from_le_bytes(*b"a\xffb\0")]);
    let module = Module::from_words(&builder.finish_with_main(|_| ())).unwrap();
    assert_eq!(
        Vec::from_iter(module.variables().map(|each| each.name().unwrap())),
        ["größe", "a\u{fffd}b"]
    );
}

#[test]
fn mutated_modules_are_refused_or_answer_every_question() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut read, mut refused) = (0, 0);
    let rounds = std::env::var("MUTATION_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    for (_, code) in all_fixtures() {
        let original = Module::from_bytes(&code).unwrap();
        for _ in 0..rounds {
            let mut words = original.words().to_vec();
            for _ in 0..random.u32(1..4) {
                let (at, other) =
                    (random.usize(1..words.len()), words[random.usize(..words.len())]);
                words[at] = match random.u32(..5) {
                    0 => random.u32(..original.words()[3]),
                    1 => other,
                    2 => words[at] & 0xffff_0000 | other & 0xffff,
                    3 => words[at] ^ 1 << random.u32(..32),
                    _ => u32::MAX - random.u32(..2),
                };
            }
            match Module::from_bytes(&bytes(&words)) {
                Ok(module) => read += ask_everything(&module).min(1),
                Err(error) => refused += usize::from(error.offset() <= code.len()),
            }
        }
    }
    assert!(read > 1_000 && refused > 1_000, "{read} read, {refused} refused");
}

/// Gives the size of the answers.
fn ask_everything(module: &Module) -> usize {
    let types = Vec::from_iter(module.types().map(|ty| ty.id()));
    let defaults = Vec::from_iter(module.spec_constants().map(|each| (each.id(), each.default())));
    let graph = module.call_graph();
    variants::facts(module).len()
        + module.source_files().len()
        + module.sizing_constants(&types).len()
        + module.specialize(&defaults).map_or(0, |fixed| fixed.words().len())
        + module.instructions().map(|each| each.operands().count()).sum::<usize>()
        + graph
            .functions()
            .iter()
            .map(|each| graph.entry_points_reaching(each.id).len())
            .sum::<usize>()
}

#[test]
fn names_of_any_length_end_where_they_should() {
    let mut builder = Builder::new();
    let names = Vec::from_iter((1..40).flat_map(|len| ["", "é"].map(|end| "n".repeat(len) + end)));
    for name in &names {
        let variable = builder.variable(StorageClass::PRIVATE, builder.uint);
        builder.name(variable, name);
    }
    let unterminated = builder.variable(StorageClass::PRIVATE, builder.uint);
    builder.global(Op::NAME, &[unterminated, u32::from_le_bytes(*b"full")]);
    let module = Module::from_words(&builder.finish_with_main(|_| ())).unwrap();
    let found = Vec::from_iter(module.variables().map(|each| each.name().unwrap()));
    assert_eq!(found, [names, vec!["full".into()]].concat());
}
