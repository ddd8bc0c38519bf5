//! Fixing specialization constants.

use spirv_reflect::model::Axis;
use spirv_reflect::rewrite::SpecializeError;
use spirv_reflect::spirv::{ExecutionMode, Op};
use spirv_reflect::{Module, Scalar, TypeKind, Value};
use spirv_reflect_tests::{files, tools};

use crate::reader::{bytes, load, main_of, variable};

const VALUES: [(u32, Value); 7] = [
    (0, Value::Unsigned(64)),
    (1, Value::Signed(8)),
    (2, Value::Bool(true)),
    (3, Value::Float(-1.5)),
    (4, Value::Signed(-100)),
    (5, Value::Signed(i64::MIN)),
    (6, Value::Unsigned(1)),
];

fn tail_size(module: &Module) -> u64 {
    variable(module, "tail").ty().size().unwrap()
}

#[test]
fn defaults_are_listed_once_for_each_id() {
    let module = load("reader/constants");
    let listed = module
        .spec_constants()
        .map(|each| (each.id(), each.name().unwrap(), each.scalar(), each.default()));
    assert_eq!(
        Vec::from_iter(listed),
        [
            (0, "WIDTH", Scalar::U32, Value::Unsigned(8)),
            (1, "COUNT", Scalar::I32, Value::Signed(2)),
            (2, "DOUBLED", Scalar::Bool, Value::Bool(false)),
            (3, "GAIN", Scalar::F16, Value::Float(0.5)),
            (4, "BIAS", Scalar::I8, Value::Signed(-3)),
            (5, "SEED", Scalar::I64, Value::Signed(-5_000_000_000)),
            (6, "SLOTS", Scalar::I32, Value::Signed(2)),
        ]
    );
    assert_eq!(tail_size(&module), 4 + 4 * 3);
}

#[test]
fn lengths_name_the_constants_behind_them() {
    let module = load("spirv/spec-sized-array");
    for name in ["bands", "hist"] {
        let members =
            Vec::from_iter(variable(&module, name).ty().members().map(|each| each.ty().id()));
        assert_eq!(module.sizing_constants(&members[..1]), [0; 0]);
        assert_eq!(module.sizing_constants(&members[1..]), [5]);
    }
}

#[test]
fn fixing_all_leaves_nothing_open() {
    let module = load("reader/constants").specialize(&VALUES).unwrap();
    assert_eq!(module.spec_constants().len(), 0);
    assert!(module.instructions().all(|each| !each.op().to_string().starts_with("OpSpec")));
    assert_eq!(tail_size(&module), 4 + 4 * 18);
    let group = main_of(&module).workgroup_size().unwrap();
    assert_eq!((group.size, group.axes), ([64, 2, 1], [Axis::Fixed; 3]));
    assert_eq!(
        Vec::from_iter(main_of(&module).modes()),
        [(ExecutionMode::LOCAL_SIZE, &[64, 2, 1][..])]
    );
    let has = |value: &[u32]| {
        module.instructions().any(|each| each.op() == Op::CONSTANT && each.words()[3..] == *value)
    };
    // -1.5 as a half and as a float, a sign-extended byte, and the low word first.
    assert!(
        has(&[0xbe00])
            && has(&[(-1.5_f32).to_bits()])
            && has(&[-100_i32 as u32])
            && has(&[0, 1 << 31])
    );
}

#[test]
fn fixing_one_leaves_the_others_open() {
    let module = load("reader/constants").specialize(&VALUES[1..2]).unwrap();
    assert_eq!(Vec::from_iter(module.spec_constants().map(|each| each.id())), [0, 2, 3, 4, 5, 6]);
    let rest = variable(&module, "tail").ty().members().nth(1).unwrap().ty().kind();
    assert!(matches!(rest, TypeKind::Array { len: 9, specialized: true, .. }), "{rest:?}");
    assert_eq!(tail_size(&module.specialize(&VALUES[2..3]).unwrap()), 4 + 4 * 18);
}

#[test]
fn values_that_do_not_fit_are_refused() {
    let module = load("reader/constants");
    let refusal = |id, value| module.specialize(&[(id, value)]).unwrap_err();
    assert_eq!(refusal(9, Value::Bool(true)), SpecializeError::NoSuchConstant { id: 9 });
    for (id, value) in [
        (0, Value::Signed(-1)),
        (1, Value::Float(1.0)),
        (2, Value::Unsigned(1)),
        (3, Value::Float(1e6)),
        (4, Value::Signed(128)),
    ] {
        assert!(matches!(refusal(id, value), SpecializeError::WrongValue { .. }), "{id}");
    }
    assert_eq!(
        refusal(0, Value::Unsigned(0)),
        SpecializeError::WorkgroupSize { entry_point: "main".into() }
    );
    assert_eq!(refusal(1, Value::Signed(0)), SpecializeError::ArrayLength);
    assert_eq!(refusal(1, Value::Signed(-4)), SpecializeError::ArrayLength);
    assert_eq!(
        refusal(1, Value::Signed(9)),
        SpecializeError::OverrunsMember {
            member: "Gap.items".into(),
            end: 36,
            next: "Gap.last".into(),
            next_offset: 32
        }
    );
    assert_eq!(
        refusal(6, Value::Signed(3)),
        SpecializeError::OverrunsStride { element: "Cell".into(), size: 12, stride: 8 }
    );
}

const LENIENT: [&str; 3] = ["--target-env", "vulkan1.4", "--scalar-block-layout"];

#[test]
#[ignore = "needs SPIRV-Tools"]
fn every_subset_of_the_constants_gives_valid_code() {
    let module = load("reader/constants");
    for subset in 1..1 << VALUES.len() {
        let values = Vec::from_iter(VALUES.into_iter().filter(|(id, _)| subset >> id & 1 != 0));
        let fixed = module.specialize(&values).unwrap();
        assert_eq!(tools::validate(&bytes(fixed.words()), &LENIENT), Ok(()), "{values:?}");
    }
    let fixed = load("spirv/workgroup-size-id").specialize(&[(9, Value::Unsigned(32))]).unwrap();
    assert_eq!(main_of(&fixed).workgroup_size().unwrap().size, [32, 2, 1]);
    assert_eq!(tools::validate(&bytes(fixed.words()), &LENIENT), Ok(()));
}

#[test]
#[ignore = "needs the corpus and SPIRV-Tools"]
fn real_modules_stay_valid_with_their_defaults_fixed() {
    for path in files::find(&files::corpus(), ".spv") {
        let code = files::read(&path);
        let module = Module::from_bytes(&code).unwrap();
        let values =
            Vec::from_iter(module.spec_constants().map(|each| (each.id(), each.default())));
        if !values.is_empty() && tools::validate(&code, &LENIENT).is_ok() {
            let fixed = module
                .specialize(&values)
                .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            assert_eq!(fixed.spec_constants().len(), 0);
            assert_eq!(
                tools::validate(&bytes(fixed.words()), &LENIENT),
                Ok(()),
                "{}",
                path.display()
            );
        }
    }
}
