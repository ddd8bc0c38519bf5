//! Modules that are built to cost a reader time, memory or stack.

use spirv_reflect::spirv::{Decoration, ExecutionModel, MAGIC, Op, StorageClass};

use crate::builder::Builder;

/// Builds the words of a module.
pub type Generator = fn() -> Vec<u32>;

/// Every kind of costly module, at a size that hurts a careless reader.
pub const ALL: [(&str, Generator); 15] = [
    ("id bound of 2^32 - 1", huge_id_bound),
    ("one id of 4 million", huge_id),
    ("100,000 nested types", || nested_types(100_000)),
    ("types doubling 60 times", || doubling_types(60)),
    ("inputs doubling 60 times", || doubling_inputs(60)),
    ("call chain of 100,000", || call_chain(100_000)),
    ("pointer passed down 100,000 calls", || parameter_chain(100_000)),
    ("5,000 entry points with a variable each", || separate_entry_points(5_000)),
    ("2,000 entry points sharing 2,000 variables", || sharing_entry_points(2_000, 2_000)),
    ("10,000 entry points sharing 10,000 variables", || sharing_entry_points(10_000, 10_000)),
    ("10,000 entry points on a chain of 10,000", || entry_points_on_chain(10_000)),
    ("sizes that overflow", overflowing_sizes),
    ("chain of 100,000 constants", || constant_chain(100_000)),
    ("group of 50,000 decorations on 50,000 ids", || wide_group(50_000)),
    ("20,000 variables of 16,383 members", || wide_blocks(20_000)),
];

/// A header alone, with an id bound of 2^32 - 1.
pub fn huge_id_bound() -> Vec<u32> {
    vec![MAGIC, 0x0001_0300, 0, u32::MAX, 0]
}

/// A tiny module that defines the highest id there may be.
pub fn huge_id() -> Vec<u32> {
    let mut module = Builder::new();
    module.global(Op::TYPE_BOOL, &[spirv_reflect::limits::ID_BOUND - 1]);
    let mut words = module.finish_with_main(|_| ());
    words[3] = spirv_reflect::limits::ID_BOUND;
    words
}

fn with_buffer(mut module: Builder, member: u32) -> Vec<u32> {
    let block = module.block(&[(member, 0)]);
    module.buffer(block, 0);
    module.finish_with_main(|_| ())
}

/// A block around `depth` structs, each inside the next.
pub fn nested_types(depth: u32) -> Vec<u32> {
    let mut module = Builder::new();
    let outermost = (0..depth).fold(module.uint, |inner, _| module.structure(&[(inner, 0)]));
    with_buffer(module, outermost)
}

/// Structs that each hold the one before twice. Where offsets would overflow, members overlap.
fn doubling(module: &mut Builder, levels: u32) -> u32 {
    (0..levels).fold(module.uint, |inner, level| {
        module.structure(&[(inner, 0), (inner, 4 << level.min(28))])
    })
}

/// A block with 2^`levels` leaves.
pub fn doubling_types(levels: u32) -> Vec<u32> {
    let mut module = Builder::new();
    let outermost = doubling(&mut module, levels);
    with_buffer(module, outermost)
}

/// A vertex input with 2^`levels` leaves.
pub fn doubling_inputs(levels: u32) -> Vec<u32> {
    let mut module = Builder::new();
    let outermost = doubling(&mut module, levels);
    let input = module.variable(StorageClass::INPUT, outermost);
    module.decorate(input, Decoration::LOCATION, &[0]);
    let main = module.function(|_| ());
    module.entry_point(ExecutionModel::VERTEX, main, "main", &[input]);
    module.finish()
}

fn call(module: &mut Builder, callee: u32) {
    module.compute(Op::FUNCTION_CALL, module.void, &[callee]);
}

/// The first of `depth` functions that call each other in turn; the last reads a buffer.
fn chain(module: &mut Builder, depth: u32) -> u32 {
    let block = module.block(&[(module.uint, 0)]);
    let buffer = module.buffer(block, 0);
    let last = module.function(|module| _ = module.compute(Op::LOAD, block, &[buffer]));
    (1..depth).fold(last, |callee, _| module.function(|module| call(module, callee)))
}

/// A buffer that is read `depth` calls below `main`.
pub fn call_chain(depth: u32) -> Vec<u32> {
    let mut module = Builder::new();
    let first = chain(&mut module, depth);
    module.finish_with_main(|module| call(module, first))
}

/// A pointer into a buffer that is passed down `depth` calls, and written there.
pub fn parameter_chain(depth: u32) -> Vec<u32> {
    let mut module = Builder::new();
    let (void, zero) = (module.void, module.number(0));
    let block = module.block(&[(module.uint, 0)]);
    let buffer = module.buffer(block, 0);
    let pointer = module.ty(Op::TYPE_POINTER, &[StorageClass::STORAGE_BUFFER.0, module.uint]);
    let signature = module.ty(Op::TYPE_FUNCTION, &[void, pointer]);
    let first = (0..depth).fold(None, |callee, _| {
        let function = module.compute(Op::FUNCTION, void, &[0, signature]);
        let (parameter, label) =
            (module.compute(Op::FUNCTION_PARAMETER, pointer, &[]), module.id());
        module.code(Op::LABEL, &[label]);
        match callee {
            Some(callee) => _ = module.compute(Op::FUNCTION_CALL, void, &[callee, parameter]),
            None => module.code(Op::STORE, &[parameter, zero]),
        }
        module.code(Op::RETURN, &[]);
        module.code(Op::FUNCTION_END, &[]);
        Some(function)
    });
    module.finish_with_main(|module| {
        let member = module.compute(Op::ACCESS_CHAIN, pointer, &[buffer, zero]);
        module.compute(Op::FUNCTION_CALL, void, &[first.expect("a depth of 1 or more"), member]);
    })
}

/// Entry points that each read a buffer of their own.
pub fn separate_entry_points(count: u32) -> Vec<u32> {
    let mut module = Builder::new();
    let block = module.block(&[(module.uint, 0)]);
    for index in 0..count {
        let buffer = module.buffer(block, index);
        let main = module.function(|module| _ = module.compute(Op::LOAD, block, &[buffer]));
        module.entry_point(ExecutionModel::GL_COMPUTE, main, &format!("main{index}"), &[]);
    }
    module.finish()
}

fn with_callers(mut module: Builder, callee: u32, entry_points: u32) -> Vec<u32> {
    for index in 0..entry_points {
        let main = module.function(|module| call(module, callee));
        module.entry_point(ExecutionModel::GL_COMPUTE, main, &format!("main{index}"), &[]);
    }
    module.finish()
}

/// Entry points that all call one function, which reads every buffer.
pub fn sharing_entry_points(entry_points: u32, variables: u32) -> Vec<u32> {
    let mut module = Builder::new();
    let block = module.block(&[(module.uint, 0)]);
    let shared = module.function(|module| {
        for binding in 0..variables {
            let buffer = module.buffer(block, binding);
            module.compute(Op::LOAD, block, &[buffer]);
        }
    });
    with_callers(module, shared, entry_points)
}

/// `count` entry points that all call one chain of `count` functions.
pub fn entry_points_on_chain(count: u32) -> Vec<u32> {
    let mut module = Builder::new();
    let first = chain(&mut module, count);
    with_callers(module, first, count)
}

/// The largest array there can be, behind offsets that carry its end past 2^64.
pub fn overflowing_sizes() -> Vec<u32> {
    let mut module = Builder::new();
    let length = module.number(u32::MAX);
    let array = module.array(module.uint, length, u32::MAX);
    let outermost = (0..4).fold(array, |inner, _| module.structure(&[(inner, u32::MAX)]));
    with_buffer(module, outermost)
}

/// An array whose length is specialization constant 0, which is 1, plus 1 for `depth` times.
pub fn constant_chain(depth: u32) -> Vec<u32> {
    let mut module = Builder::new();
    let (uint, one) = (module.uint, module.number(1));
    let first = module.constant(Op::SPEC_CONSTANT, uint, &[1]);
    module.decorate(first, Decoration::SPEC_ID, &[0]);
    let length = (0..depth).fold(first, |sum, _| {
        module.constant(Op::SPEC_CONSTANT_OP, uint, &[Op::I_ADD.0, sum, one])
    });
    let array = module.array(uint, length, 4);
    with_buffer(module, array)
}

/// A group with `count` decorations, on `count` variables.
pub fn wide_group(count: u32) -> Vec<u32> {
    let mut module = Builder::new();
    let group = module.id();
    (0..count).for_each(|location| module.decorate(group, Decoration::LOCATION, &[location]));
    module.global(Op::DECORATION_GROUP, &[group]);
    let mut operands = vec![group];
    operands.extend((0..count).map(|_| module.variable(StorageClass::PRIVATE, module.uint)));
    module.global(Op::GROUP_DECORATE, &operands);
    module.finish_with_main(|_| ())
}

/// `count` buffers that share a block with as many members as there may be.
pub fn wide_blocks(count: u32) -> Vec<u32> {
    let mut module = Builder::new();
    let members = (0..spirv_reflect::limits::STRUCT_MEMBERS).map(|index| (module.uint, index * 4));
    let block = module.block(&Vec::from_iter(members));
    (0..count).for_each(|binding| _ = module.buffer(block, binding));
    module.finish_with_main(|_| ())
}

/// Ordinary code and declarations in proportion, about `kilobytes` in all, for measuring growth.
pub fn ordinary(kilobytes: u32) -> Vec<u32> {
    let mut module = Builder::new();
    let (uint, zero, one) = (module.uint, module.number(0), module.number(1));
    let pointer = module.ty(Op::TYPE_POINTER, &[StorageClass::STORAGE_BUFFER.0, uint]);
    let mut functions = Vec::new();
    for binding in 0..kilobytes {
        let block = module.block(&[(uint, 0), (uint, 4)]);
        let buffer = module.buffer(block, binding);
        module.name(buffer, &format!("buffer{binding}"));
        functions.push(module.function(|module| {
            for _ in 0..10 {
                let source = module.compute(Op::ACCESS_CHAIN, pointer, &[buffer, zero]);
                let value = module.compute(Op::LOAD, uint, &[source]);
                let sum = module.compute(Op::I_ADD, uint, &[value, one]);
                let target = module.compute(Op::ACCESS_CHAIN, pointer, &[buffer, one]);
                module.code(Op::STORE, &[target, sum]);
            }
        }));
    }
    module.finish_with_main(|module| functions.iter().for_each(|&callee| call(module, callee)))
}
