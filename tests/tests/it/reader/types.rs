//! Types that the fixtures lack, and the values of scalars.

use spirv_reflect::model::ErrorKind;
use spirv_reflect::spirv::{Decoration, Op, StorageClass};
use spirv_reflect::{Count, Module, Scalar, TypeKind, Value};
use spirv_reflect_tests::builder::Builder;

use crate::reader::load;

/// A buffer that holds the type that `declare` gives, and a `uint` at 64.
fn with_member(declare: impl FnOnce(&mut Builder) -> u32) -> Module {
    let mut builder = Builder::new();
    let member = declare(&mut builder);
    let block = builder.block(&[(member, 0), (builder.uint, 64)]);
    builder.buffer(block, 0);
    Module::from_words(&builder.finish_with_main(|_| ())).unwrap()
}

fn first_member_and_size(module: &Module) -> (TypeKind, Option<u64>) {
    let block = module.bindings().next().unwrap().element();
    (block.members().next().unwrap().ty().kind(), block.size())
}

#[test]
fn eight_bit_floats_are_told_apart() {
    for (encoding, scalar) in [(4214, Scalar::F8E4M3), (4215, Scalar::F8E5M2)] {
        let module = with_member(|builder| builder.ty(Op::TYPE_FLOAT, &[8, encoding]));
        assert_eq!(first_member_and_size(&module), (TypeKind::Scalar(scalar), Some(68)));
    }
}

#[test]
fn an_unknown_type_is_kept_and_has_no_size() {
    for (op, operands) in
        [(Op(60_000), &[][..]), (Op::TYPE_FLOAT, &[16, 99]), (Op::TYPE_INT, &[4, 0])]
    {
        let module = with_member(|builder| builder.ty(op, operands));
        assert_eq!(first_member_and_size(&module), (TypeKind::Other(op.0), None));
    }
}

fn quotient_by_zero(builder: &mut Builder) -> u32 {
    let (one, zero) = (builder.number(1), builder.number(0));
    builder.constant(Op::SPEC_CONSTANT_OP, builder.uint, &[Op::U_DIV.0, one, zero])
}

#[test]
fn a_length_that_cannot_be_evaluated_gives_no_size() {
    let module = with_member(|builder| {
        let length = quotient_by_zero(builder);
        builder.array(builder.uint, length, 4)
    });
    assert_eq!(first_member_and_size(&module), (TypeKind::Other(Op::TYPE_ARRAY.0), None));
}

#[test]
fn a_descriptor_count_is_the_product_of_known_lengths() {
    let count = |lengths: fn(&mut Builder) -> [u32; 2]| {
        let mut builder = Builder::new();
        let sampler = builder.ty(Op::TYPE_SAMPLER, &[]);
        let array = lengths(&mut builder)
            .iter()
            .fold(sampler, |ty, &len| builder.ty(Op::TYPE_ARRAY, &[ty, len]));
        let samplers = builder.variable(StorageClass::UNIFORM_CONSTANT, array);
        builder.decorate(samplers, Decoration::BINDING, &[0]);
        match Module::from_words(&builder.finish_with_main(|_| ())) {
            Ok(module) => Some(module.bindings().next().unwrap().count()),
            Err(error) if matches!(error.kind(), ErrorKind::UnknownCount { .. }) => None,
            Err(error) => panic!("{error}"),
        }
    };
    assert_eq!(count(|builder| [builder.number(3), builder.number(5)]), Some(Count::Fixed(15)));
    assert_eq!(count(|builder| [builder.number(1 << 16); 2]), None);
    assert_eq!(count(|builder| [quotient_by_zero(builder), builder.number(2)]), None);
}

#[test]
fn a_stride_may_be_a_constant() {
    let module = with_member(|builder| {
        let (length, stride) = (builder.number(2), builder.number(12));
        let array = builder.ty(Op::TYPE_ARRAY, &[builder.uint, length]);
        builder.global(Op::DECORATE_ID, &[array, Decoration::ARRAY_STRIDE_ID_EXT.0, stride]);
        array
    });
    assert!(matches!(
        first_member_and_size(&module),
        (TypeKind::Array { stride: Some(12), .. }, Some(68))
    ));
}

#[test]
fn logical_equality_ignores_layout_but_not_structure() {
    let module = load("spirv/same-struct-two-layouts");
    let named = |name| module.types().find(|ty| ty.name() == Some(name)).unwrap();
    assert!(named("Source").is_logically_equal(named("Target")));
    assert!(!named("Curve").is_logically_equal(named("Span")));

    let (one, other) = (load("spirv/address-cycle"), load("spirv/address-cycle"));
    let [room, same_room, door] = [(&one, "Room"), (&other, "Room"), (&other, "Door")]
        .map(|(module, name)| module.types().find(|ty| ty.name() == Some(name)).unwrap());
    assert!(room.is_logically_equal(same_room));
    assert!(!room.is_logically_equal(door));
}

#[test]
fn narrow_floats_have_the_extremes_of_their_specifications() {
    for (scalar, one, largest, most, halvings) in [
        (Scalar::F16, 0x3c00, 0x7bff, 65504.0, 24),
        (Scalar::BF16, 0x3f80, 0x7f7f, f32::from_bits(0x7f7f_0000).into(), 133),
        (Scalar::F8E4M3, 0x38, 0x7e, 448.0, 9),
        (Scalar::F8E5M2, 0x3c, 0x7b, 57344.0, 16),
    ] {
        let values = [one, largest, 1].map(|bits| scalar.decode(bits));
        assert_eq!(values, [1.0, most, f64::from_bits((1023 - halvings) << 52)].map(Value::Float));
        assert_eq!(scalar.encode(Value::Float(most * 1.2)), None);
        let float = |bits| match scalar.decode(bits) {
            Value::Float(value) => value,
            other => panic!("{other:?}"),
        };
        for bits in 0..largest {
            assert_eq!(scalar.encode(Value::Float(float(bits))), Some(bits));
            let tie = (float(bits) + float(bits + 1)) / 2.0;
            assert_eq!(scalar.encode(Value::Float(tie)), Some(bits + bits % 2), "ties go to even");
        }
    }
}

#[test]
fn integers_must_be_in_range() {
    assert_eq!(Scalar::I8.encode(Value::Signed(-128)), Some(0x80));
    assert_eq!(Scalar::I8.encode(Value::Unsigned(128)), None);
    assert_eq!(Scalar::U64.encode(Value::Signed(-1)), None);
    assert_eq!(Scalar::I64.encode(Value::Unsigned(u64::MAX)), None);
    assert_eq!(Scalar::U16.encode(Value::Signed(65_535)), Some(0xffff));
}
