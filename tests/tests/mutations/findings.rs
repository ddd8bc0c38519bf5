//! What fuzzing has found, each reduced to its cause and passed through every target.

use spirv_reflect::spirv::{Decoration, ExecutionModel, Op, StorageClass};
use spirv_reflect_tests::builder::Builder;

use crate::targets;

fn survives(words: &[u32]) {
    let input: &[u8] = bytemuck::cast_slice(words);
    for target in [targets::read, targets::check, targets::link, targets::compare, targets::plan] {
        assert!(target(input));
    }
}

#[test]
fn a_vertex_input_whose_size_overflows() {
    let mut module = Builder::new();
    let vector = module.ty(Op::TYPE_VECTOR, &[module.uint, u32::MAX]);
    let input = module.variable(StorageClass::INPUT, vector);
    module.decorate(input, Decoration::LOCATION, &[0]);
    let main = module.function(|_| ());
    module.entry_point(ExecutionModel::VERTEX, main, "main", &[input]);
    survives(&module.finish());
}
