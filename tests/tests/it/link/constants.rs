//! Which specialization constants are fixed, and at what.

use spirv_reflect::link::{ConstantKey, LinkedConstant, Setting};
use spirv_reflect::model::Axis;
use spirv_reflect::rewrite::SpecializeError;
use spirv_reflect::spirv::{Decoration, Op};
use spirv_reflect::{Group, Value, bytemuck};
use spirv_reflect_tests::builder::Builder;
use spirv_reflect_tests::tools;

use crate::link::support::*;

pub fn set(name: &str, value: i64) -> Setting<'_> {
    Setting::Specialize(ConstantKey::Name(name), Value::Signed(value))
}

/// The open and the fixed constants.
fn constants(group: &Group) -> [Vec<(&str, u64)>; 2] {
    fn list(all: &[LinkedConstant]) -> Vec<(&str, u64)> {
        all.iter().map(|constant| (&*constant.name, constant.bits)).collect()
    }
    [list(&group.members[0].open_constants), list(&group.members[0].fixed_constants)]
}

#[test]
fn a_constant_that_sizes_a_block_is_always_fixed() {
    let shader = fixture("spirv/spec-sized-array.spv");
    for (settings, bands) in [(&[][..], 3), (&[set("bands", 8)], 8)] {
        let group = alone(&shader, settings).unwrap();
        assert_eq!(constants(&group), [vec![], vec![("BANDS", bands)]]);
        assert_eq!(
            structs(&group),
            [
                format!("Bands {{ gain@0: float, edges@16: vec4[{bands}] }}"),
                format!("Bins {{ total@0: uint, bins@4: uint[{}] }}", bands * 2 + 1),
            ]
        );
        let rewritten = built("new", group.members[0].rewritten[0].as_ref().unwrap());
        assert_eq!(rewritten.module.spec_constants().len(), 0);
    }
}

#[test]
fn a_workgroup_axis_stays_open_until_it_is_set() {
    let shader = fixture("spirv/workgroup-size-id.spv");
    let group = alone(&shader, &[]).unwrap();
    assert_eq!(constants(&group), [vec![("workgroup_size_x", 24)], vec![]]);
    assert_eq!(group.members[0].rewritten, [None]);
    let group =
        alone(&shader, &[Setting::Specialize(ConstantKey::Id(9), Value::Unsigned(64))]).unwrap();
    let size = group.members[0].entries[0].workgroup_size.unwrap();
    assert_eq!((size.size, size.axes), ([64, 2, 1], [Axis::Fixed; 3]));
}

#[test]
fn a_bad_setting_is_blamed() {
    let shader = fixture("spirv/spec-sized-array.spv");
    for (bad, message) in [
        (set("BINS", 1), "no specialization constant `BINS`; the shaders have `BANDS`"),
        (set("BANDS", -1), "`BANDS` is of type uint, which cannot hold -1"),
        (set("BANDS", 0), "length"),
    ] {
        let error = assert_refused(alone(&shader, &[set("BANDS", 2), bad]), &[message]);
        assert_eq!((error.unit, error.setting), (Some(0), Some(1)));
    }
}

#[test]
#[ignore = "needs glslang"]
fn a_value_may_not_overrun_a_neighbour_or_a_stride() {
    let constants =
        "layout(constant_id = 0) const int N = 2; layout(constant_id = 1) const float GAIN = 1;";
    for (block, message) in [
        ("layout(binding = 0) buffer B { float a[N]; float b; };", "`B.a`"),
        ("struct S { float a[N]; }; layout(binding = 0) buffer B { S all[]; };", "stride"),
    ] {
        let shader = declares("a.comp", &format!("{constants} {block}"));
        assert!(alone(&shader, &[set("N", 1)]).is_ok());
        let error =
            assert_refused(alone(&shader, &[set("N", 3), set("GAIN", 2)]), &["a.comp", message]);
        assert_eq!(error.setting, Some(0));
    }
}

#[test]
#[ignore = "needs glslang and SPIRV-Tools"]
fn a_constant_is_fixed_in_every_stage_that_has_it() {
    let both =
        "layout(constant_id = 0) const int N = 2; layout(constant_id = 1) const float GAIN = 1;
                layout(constant_id = 2) const int LOCAL = 4; float scratch[LOCAL];";
    let vertex = declares("a.vert", both);
    let fragment =
        declares("a.frag", &format!("{both} layout(binding = 0) uniform sampler2D maps[N];"));
    let group = pipeline(&[&vertex.stripped(), &fragment], &[set("GAIN", 3)]).unwrap();
    let fixed = vec![("N", 2), ("GAIN", 3_f32.to_bits().into())];
    assert_eq!(constants(&group), [vec![("LOCAL", 4)], fixed]);
    for words in &group.members[0].rewritten {
        let words = words.as_ref().unwrap();
        assert_eq!(built("new", words).module.spec_constants().len(), 1);
        tools::validate(bytemuck::cast_slice(words), &["--target-env", "vulkan1.2"]).unwrap();
    }
}

#[test]
#[ignore = "needs glslang"]
fn stages_must_agree_on_an_open_constant() {
    let shaders = [
        &declares("a.vert", "layout(constant_id = 0) const int STEPS = 2;"),
        &declares("a.frag", "layout(constant_id = 0) const int MODE = 5;"),
    ];
    assert_refused(
        pipeline(&shaders, &[]),
        &["`STEPS` (int = 2) in a.vert", "`MODE` (int = 5) in a.frag"],
    );
    let group = pipeline(&shaders, &[set("STEPS", 7)]).unwrap();
    assert_eq!(constants(&group), [[("MODE", 5)], [("STEPS", 7)]]);
}

#[test]
fn constants_of_two_names_do_not_share_an_id() {
    let shaders = ["vert", "frag"].map(|it| fixture(&format!("link/one-id-two-names.{it}.spv")));
    assert_refused(pipeline(&shaders.each_ref(), &[]), &["`SKINNED`", "`ALPHA_TEST`"]);
    let skinned = Setting::Specialize(ConstantKey::Name("SKINNED"), Value::Bool(true));
    let group = pipeline(&shaders.each_ref(), &[skinned]).unwrap();
    assert_eq!(constants(&group), [[("ALPHA_TEST", 0)], [("SKINNED", 1)]]);
    assert!(matches!(group.members[0].rewritten[..], [Some(_), None]));
}

#[test]
#[ignore = "needs glslang"]
fn a_constant_that_sizes_a_block_leaves_another_of_its_id_open() {
    let sized =
        "layout(constant_id = 0) const int N = 2; layout(binding = 0) uniform B { vec4 a[N]; };";
    let shaders = [
        &declares("a.vert", sized),
        &declares("a.frag", "layout(constant_id = 0) const int MODE = 2;"),
    ];
    assert_eq!(constants(&pipeline(&shaders, &[]).unwrap()), [[("MODE", 2)], [("N", 2)]]);
}

#[test]
fn one_module_cannot_hide_two_names_behind_an_id() {
    let mut module = Builder::new();
    for name in ["STEPS", "MODE"] {
        let constant = module.constant(Op::SPEC_CONSTANT, module.uint, &[1]);
        module.decorate(constant, Decoration::SPEC_ID, &[0]);
        module.name(constant, name);
    }
    let shader = built("a.spv", &module.finish_with_main(|_| {}));
    for settings in [&[][..], &[set("STEPS", 2)]] {
        assert_refused(alone(&shader, settings), &["`STEPS`", "`MODE`"]);
    }
    alone(&shader, &[Setting::Specialize(ConstantKey::Id(0), Value::Signed(2))]).unwrap();
}

#[test]
fn an_error_gives_its_source() {
    let errors = alone(&fixture("spirv/spec-sized-array.spv"), &[set("BANDS", 0)]).unwrap_err();
    assert!(std::error::Error::source(&errors).unwrap().is::<SpecializeError>());
}
