//! The values of `OpSpecConstantOp`, against the specification and against `spirv-opt`.

use std::collections::HashMap;

use spirv_reflect::spirv::{Decoration, Op};
use spirv_reflect::{Module, Value};
use spirv_reflect_tests::builder::Builder;
use spirv_reflect_tests::tools;

use crate::reader::bytes;

/// A module with one constant to fix, since nothing is folded otherwise.
fn start() -> Builder {
    let mut builder = Builder::new();
    let open = builder.constant(Op::SPEC_CONSTANT, builder.uint, &[0]);
    builder.decorate(open, Decoration::SPEC_ID, &[0]);
    builder
}

fn fold(words: &[u32]) -> Module {
    Module::from_words(words).unwrap().specialize(&[(0, Value::Unsigned(0))]).unwrap()
}

/// The words of each plain scalar constant, by id.
fn scalars(module: &Module) -> HashMap<u32, Vec<u32>> {
    let values = module.instructions().filter_map(|each| match (each.op(), each.words()) {
        (Op::CONSTANT, [_, _, id, value @ ..]) => Some((*id, value.to_vec())),
        (Op::CONSTANT_TRUE, [_, _, id]) => Some((*id, vec![1])),
        (Op::CONSTANT_FALSE, [_, _, id]) => Some((*id, vec![0])),
        _ => None,
    });
    values.collect()
}

#[test]
fn signs_widths_and_undefined_results_follow_the_specification() {
    let mut builder = start();
    let [byte, int, long] = [8, 32, 64].map(|width| builder.ty(Op::TYPE_INT, &[width, 1]));
    let (uint, float) = (builder.uint, builder.ty(Op::TYPE_FLOAT, &[32]));
    let [minus_seven, two, many] =
        [-7, 2, 32].map(|value: i32| builder.constant(Op::CONSTANT, int, &[value as u32]));
    let hundred = builder.constant(Op::CONSTANT, byte, &[100]);
    let minus_one = builder.constant(Op::CONSTANT, byte, &[u32::MAX]);
    let [tiny, odd] =
        [1e-6_f32, 2049.0].map(|value| builder.constant(Op::CONSTANT, float, &[value.to_bits()]));
    let pair = builder.ty(Op::TYPE_STRUCT, &[int, byte]);
    let both = builder.constant(Op::CONSTANT_COMPOSITE, pair, &[two, hundred]);
    let neither = builder.constant(Op::CONSTANT_NULL, pair, &[]);
    let vector = builder.ty(Op::TYPE_VECTOR, &[int, 2]);
    let zeros = builder.constant(Op::CONSTANT_NULL, vector, &[]);
    let inserted =
        builder.constant(Op::SPEC_CONSTANT_OP, vector, &[Op::COMPOSITE_INSERT.0, two, zeros, 1]);
    let cases: [(Op, u32, &[u32], &[i32]); 15] = [
        (Op::S_DIV, int, &[minus_seven, two], &[-3]),
        (Op::S_REM, int, &[minus_seven, two], &[-1]),
        (Op::S_MOD, int, &[minus_seven, two], &[1]),
        (Op::S_MOD, byte, &[hundred, minus_one], &[0]),
        (Op::SHIFT_RIGHT_ARITHMETIC, int, &[minus_seven, two], &[-2]),
        (Op::SHIFT_LEFT_LOGICAL, int, &[two, many], &[]),
        (Op::I_ADD, byte, &[hundred, hundred], &[-56]),
        (Op::U_CONVERT, uint, &[minus_one], &[255]),
        (Op::S_CONVERT, long, &[minus_seven], &[-7, -1]),
        (Op::QUANTIZE_TO_F16, float, &[tiny], &[0]),
        (Op::QUANTIZE_TO_F16, float, &[odd], &[2048.0_f32.to_bits() as i32]),
        (Op::COMPOSITE_EXTRACT, byte, &[both, 1], &[100]),
        (Op::COMPOSITE_EXTRACT, int, &[neither, 0], &[0]),
        (Op::COMPOSITE_EXTRACT, int, &[inserted, 1], &[2]),
        (Op::COMPOSITE_EXTRACT, int, &[inserted, 0], &[0]),
    ];
    let ids = cases.map(|(op, ty, operands, _)| {
        builder.constant(Op::SPEC_CONSTANT_OP, ty, &[&[op.0], operands].concat())
    });
    let values = scalars(&fold(&builder.finish_with_main(|_| ())));
    for (id, (op, _, _, expected)) in ids.iter().zip(cases) {
        let found = Vec::from_iter(values.get(id).into_iter().flatten().map(|&word| word as i32));
        assert_eq!(found, expected, "{op}");
    }
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn random_operations_agree_with_spirv_opt() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut builder = start();
    let (int, boolean) = (builder.ty(Op::TYPE_INT, &[32, 1]), builder.ty(Op::TYPE_BOOL, &[]));
    let arithmetic = [
        Op::I_ADD,
        Op::I_SUB,
        Op::I_MUL,
        Op::S_DIV,
        Op::S_REM,
        Op::S_MOD,
        Op::BITWISE_OR,
        Op::BITWISE_XOR,
        Op::BITWISE_AND,
    ];
    let shifts = [Op::SHIFT_LEFT_LOGICAL, Op::SHIFT_RIGHT_LOGICAL, Op::SHIFT_RIGHT_ARITHMETIC];
    let mut ids = Vec::new();
    for _ in 0..100 {
        let mut value = || (random.i32(..) >> random.u32(..31)) as u32 | 1;
        let (a, b) = (value(), value());
        // For a multiple of a divisor of the other sign, spirv-opt's OpSMod gives the divisor, not 0.
        if (a as i32) % (b as i32) == 0 {
            continue;
        }
        let [signed_a, signed_b, shift] =
            [a, b, b % 32].map(|value| builder.constant(Op::CONSTANT, int, &[value]));
        let (signed, unsigned) = ([signed_a, signed_b], [builder.number(a), builder.number(b)]);
        let uint = builder.uint;
        let mut add = |op: Op, ty, operands: &[u32]| {
            ids.push((
                op,
                builder.constant(Op::SPEC_CONSTANT_OP, ty, &[&[op.0], operands].concat()),
            ));
        };
        arithmetic.iter().for_each(|&op| add(op, int, &signed));
        shifts.iter().for_each(|&op| add(op, int, &[signed_a, shift]));
        [Op::U_DIV, Op::U_MOD].iter().for_each(|&op| add(op, uint, &unsigned));
        [Op::NOT, Op::S_NEGATE].iter().for_each(|&op| add(op, int, &[signed_a]));
        for comparison in Op::I_EQUAL.0..=Op::S_LESS_THAN_EQUAL.0 {
            add(Op(comparison), boolean, &signed);
            add(Op(comparison), boolean, &[signed_a, signed_a]);
        }
    }
    // The optimiser renumbers what it folds, so each result is found by its place in a composite.
    let is_comparison = |op: Op| (Op::I_EQUAL.0..=Op::S_LESS_THAN_EQUAL.0).contains(&op.0);
    let types = Vec::from_iter(ids.iter().map(|&(op, _)| match op {
        Op::U_DIV | Op::U_MOD => builder.uint,
        op if is_comparison(op) => boolean,
        _ => int,
    }));
    let all = builder.ty(Op::TYPE_STRUCT, &types);
    builder.constant(
        Op::SPEC_CONSTANT_COMPOSITE,
        all,
        &Vec::from_iter(ids.iter().map(|each| each.1)),
    );
    let words = builder.finish_with_main(|_| ());

    let theirs =
        tools::optimize(&bytes(&words), &["--freeze-spec-const", "--fold-spec-const-op-composite"]);
    let results = |module: Module| {
        let values = scalars(&module);
        let composite =
            module.instructions().find(|each| each.op() == Op::CONSTANT_COMPOSITE).unwrap();
        Vec::from_iter(
            composite.words()[3..].iter().zip(&ids).map(|(id, (op, _))| (*op, values[id].clone())),
        )
    };
    let (ours, theirs) =
        (results(fold(&words)), results(Module::from_bytes(&theirs.unwrap()).unwrap()));
    assert_eq!((ours.len(), theirs.len()), (ids.len(), ids.len()));
    assert_eq!(
        Vec::from_iter(ours.iter().zip(&theirs).filter(|(ours, theirs)| ours != theirs)),
        []
    );
}
