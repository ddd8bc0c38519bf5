//! What the members of a group share.

use spirv_reflect::link::{ConstantKey, LinkErrorKind, Setting, Unit};
use spirv_reflect::{BindingFact, Count, DescriptorKind, Group, Stages, Value, relink};

use crate::link::support::*;

const SHARE: [Setting; 2] = [Setting::SharedSet(0), Setting::SharedPushConstants];

fn members() -> [Shader; 2] {
    [
        declares(
            "a.vert",
            "layout(binding = 0) uniform Frame { float time; } frame;
             layout(set = 1, binding = 0) uniform Own { vec4 a; };
             layout(push_constant) uniform Push { uint index; };",
        ),
        declares(
            "b.comp",
            "layout(binding = 0) uniform Frame { float time; float step; } frame;
             layout(binding = 1) uniform sampler2D noise;
             layout(set = 1, binding = 0) uniform Own { ivec4 b; };
             layout(push_constant) uniform Push { uint index; uint count; };",
        ),
    ]
}

#[test]
#[ignore = "needs glslang"]
fn a_shared_set_is_identical_in_every_member() {
    let mut group = group(&members().each_ref(), &SHARE).unwrap();
    group.describe(Some(0), slot(0, 0), BindingFact::Dynamic).unwrap();
    group.describe(Some(0), slot(1, 0), BindingFact::Dynamic).unwrap();
    let [a, b] = [0, 1].map(|member| group.members[member].layout.as_ref().unwrap());
    assert_eq!((&a.sets[0], &a.push_constant_ranges), (&b.sets[0], &b.push_constant_ranges));
    assert_eq!(a.sets[0][0].stages, Stages::VERTEX | Stages::COMPUTE);
    assert_eq!(a.sets[0][0].kind, DescriptorKind::UniformBufferDynamic);
    assert_eq!(group.shared_resources[0].descriptor, a.sets[0][0]);
    assert_eq!(b.sets[1][0].kind, DescriptorKind::UniformBuffer);
    assert_eq!(resources(&group), ["frame: Frame", "noise: combined image sampler", "Own: Own"]);
    assert_eq!(
        spell(&group, group.shared_push_blocks[0].block),
        "Push { index@0: uint, count@4: uint }"
    );
}

#[test]
#[ignore = "needs glslang"]
fn members_that_call_the_same_bytes_differently_clash_in_every_order() {
    let material = |name, members| {
        declares(
            name,
            &format!("layout(binding = 0) uniform Material {{ vec4 color; {members} }};"),
        )
    };
    let shaders = [
        material("coat.frag", "float coat;"),
        material("masked.frag", "float cutoff;"),
        material("plain.frag", ""),
    ];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        assert_refused(
            group(&order.map(|index| &shaders[index]), &[Setting::SharedSet(0)]),
            &["two names", "`Material.coat` (float at offset 16)", "`Material.cutoff`"],
        );
    }
}

#[test]
#[ignore = "needs glslang"]
fn sharing_what_clashes_or_is_absent_is_an_error() {
    let error = assert_refused(
        group(&members().each_ref(), &[Setting::SharedSet(1)]),
        &["a.vert", "b.comp"],
    );
    assert_eq!(error.unit, Some(1));
    let errors = group(&[&declares("a.comp", "")], &SHARE).unwrap_err().0;
    let found =
        Vec::from_iter(errors.into_iter().map(|error| (error.kind, error.unit, error.setting)));
    assert_eq!(
        found,
        [
            (LinkErrorKind::UnknownSet(0), None, Some(0)),
            (LinkErrorKind::NoPushConstants, None, Some(1))
        ]
    );
}

#[test]
fn a_group_setting_needs_to_match_in_one_member_only() {
    let shaders = [&fixture("spirv/spec-sized-array.spv"), &fixture("spirv/two-entry-points.spv")];
    let settings = [
        Setting::Specialize(ConstantKey::Name("BANDS"), Value::Signed(2)),
        Setting::EntryPoint("gather"),
        Setting::Rename(slot(0, 1), "Histogram"),
    ];
    let group = group(&shaders, &settings).unwrap();
    assert_eq!(resources(&group), ["bands: Bands", "hist: Histogram"]);
    assert_eq!(Vec::from_iter(group.members.iter().map(|it| it.entries.len())), [1, 1]);

    let own = Unit { sources: &[shaders[1].source()], pipeline: false, settings: &settings };
    let errors = Group::link(&[Unit { settings: &[], ..own }, own], &[]).unwrap_err().0;
    let places = Vec::from_iter(errors.iter().map(|error| (error.unit, error.setting)));
    assert_eq!(places, [(Some(1), Some(0)), (Some(1), Some(2))]);
}

#[test]
#[ignore = "needs glslang"]
fn a_member_reloads_with_any_part_of_a_shared_block() {
    let members = members();
    let sources = sources(&members.each_ref());
    let units = [0, 1].map(|index| Unit {
        sources: &sources[index..=index],
        pipeline: false,
        settings: &[],
    });
    for (member, &source) in sources.iter().enumerate() {
        assert_eq!(relink(&units, &SHARE, member, &[source]), Ok(vec![None]));
    }
    let frame = |members| {
        declares("a.vert", &format!("layout(binding = 0) uniform Frame {{ {members} }} frame;"))
    };
    assert!(relink(&units, &SHARE, 0, &[frame("float time; float step;").source()]).is_ok());
    let error = relink(&units, &SHARE, 0, &[frame("float exposure;").source()]).unwrap_err();
    assert!(error.to_string().ends_with("Frame.exposure was added at 0"), "{error}");
}

#[test]
#[ignore = "needs glslang"]
fn a_count_that_is_too_low_for_one_member_changes_none() {
    let source = |more: &str| {
        format!(
            "#extension GL_EXT_nonuniform_qualifier : require
             layout(binding = 0) uniform sampler2D all[]; {more}
             layout(location = 0) flat in int i;
             layout(location = 0) out vec4 o;
             void main() {{ o = texture(all[i], vec2(0)); }}"
        )
    };
    let first = glsl("a.frag", &source(""));
    let second = glsl("b.frag", &source("layout(binding = 0) uniform samplerCube cubes[8];"));
    let mut linked = group(&[&first, &second], &[]).unwrap();
    let error = linked.describe(None, slot(0, 0), BindingFact::Count(7)).unwrap_err();
    assert_eq!(error.kind, LinkErrorKind::CountTooLow { slot: slot(0, 0), least: 8 });
    assert_eq!(layout(&linked).sets[0][0].count, Count::Unbounded);
    linked.describe(None, slot(0, 0), BindingFact::Count(8)).unwrap();
    assert_eq!(layout(&linked).sets[0][0].count, Count::Fixed(8));
}

#[test]
fn facts_are_settings_too() {
    let shader = fixture("spirv/descriptor-counts.spv");
    let count = |slot| [Setting::Binding(slot, BindingFact::Count(64))];
    let group = alone(&shader, &count(slot(1, 0))).unwrap();
    assert_eq!(layout(&group).sets[1][0].count, Count::Fixed(64));
    reload(&[&shader], &count(slot(1, 0)), &[&shader]).unwrap();
    let error = assert_refused(alone(&shader, &count(slot(0, 0))), &["without a length"]);
    assert_eq!((error.unit, error.setting), (Some(0), Some(0)));
}

#[test]
#[ignore = "needs glslang"]
fn members_must_call_a_shared_image_alike() {
    let shader =
        |file, name| declares(file, &format!("layout(binding = 1) uniform sampler2D {name};"));
    let (coat, mask) = (shader("a.frag", "coatMap"), shader("b.frag", "maskMap"));
    assert_refused(group(&[&coat, &mask], &SHARE[..1]), &["binding 1", "`coatMap`", "`maskMap`"]);
    group(&[&coat, &shader("b.frag", "coat_map")], &SHARE[..1]).unwrap();
    let renamed = group(&[&coat, &mask], &[SHARE[0], Setting::Rename(slot(0, 1), "map")]).unwrap();
    assert_eq!(resources(&renamed), ["map: combined image sampler"]);
}
