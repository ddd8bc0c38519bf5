//! Descriptor slots, and the facts that a host adds.

use spirv_reflect::DescriptorKind::*;
use spirv_reflect::link::{LinkErrorKind, Setting};
use spirv_reflect::spirv::{Op, StorageClass};
use spirv_reflect::vocabulary::{Access, Dimension};
use spirv_reflect::{BindingFact, Count, Stages};
use spirv_reflect_tests::builder::Builder;

use crate::link::support::*;

/// A fragment shader that uses what `sum` names.
fn uses(declarations: &str, sum: &str) -> Shader {
    let main = format!("layout(location = 0) out vec4 o; void main() {{ o = vec4({sum}); }}");
    glsl("a.frag", &format!("{declarations}\n{main}"))
}

#[test]
fn aliases_share_an_entry_and_keep_their_resources() {
    let group = alone(&fixture("spirv/descriptor-counts.spv"), &[]).unwrap();
    let entries = layout(&group).sets.concat().into_iter().map(|it| (it.kind, it.count, it.array));
    assert_eq!(
        Vec::from_iter(entries),
        [
            (Sampler, Count::Fixed(4), true),
            (CombinedImageSampler, Count::Fixed(2), true),
            (UniformTexelBuffer, Count::Fixed(1), false),
            (SampledImage, Count::Unbounded, true),
        ]
    );
    let aliases = group.members[0].resources[3..].iter();
    let aliases = aliases.map(|it| (&*it.name, it.descriptor.image.unwrap().dimension));
    assert_eq!(Vec::from_iter(aliases), [("flats", Dimension::D2), ("cubes", Dimension::Cube)]);
}

#[test]
#[ignore = "needs glslang"]
fn a_slot_has_the_largest_count_and_all_access() {
    let buffer = |access, count| {
        format!("layout(set = 2, binding = 1) {access} buffer B {{ float x; }} b[{count}];")
    };
    let shaders =
        [&declares("a.vert", &buffer("readonly", 2)), &declares("a.frag", &buffer("writeonly", 5))];
    let group = pipeline(&shaders, &[]).unwrap();
    assert_eq!(Vec::from_iter(layout(&group).sets.iter().map(Vec::len)), [0, 0, 1]);
    let entry = layout(&group).sets[2][0];
    assert_eq!((entry.count, entry.access, entry.name), (Count::Fixed(5), Access::ReadWrite, ""));
    assert_eq!(group.members[0].resources[0].descriptor, entry);
}

#[test]
#[ignore = "needs glslang"]
fn a_texture_and_a_sampler_in_one_slot_are_combined() {
    let shader = uses(
        "layout(binding = 0) uniform texture2D map; layout(binding = 0) uniform samplerShadow test;",
        "texture(sampler2DShadow(map, test), vec3(0))",
    );
    let group = alone(&shader, &[]).unwrap();
    let [entry] = layout(&group).sets[0][..] else { panic!("one entry") };
    assert!(entry.kind == CombinedImageSampler && entry.comparison && entry.image.is_some());
    assert_eq!(resources(&group), ["map: combined image sampler", "test: combined image sampler"]);
}

const IMAGE_AND_BUFFER: &str =
    "layout(binding = 3) uniform texture2D map#; layout(binding = 3) buffer B { float x; } data#;";

#[test]
#[ignore = "needs glslang"]
fn arrays_of_two_kinds_are_a_mutable_descriptor() {
    let shader =
        uses(&IMAGE_AND_BUFFER.replace('#', "[8]"), "textureSize(map[1], 0).x + data[0].x");
    let group = alone(&shader, &[]).unwrap();
    let entry = layout(&group).sets[0][0];
    assert_eq!(entry.kind, Mutable);
    assert_eq!(Vec::from_iter(entry.mutable_kinds.iter()), [SampledImage, StorageBuffer]);
    let kinds = group.members[0].resources.iter().map(|it| it.descriptor.kind);
    assert_eq!(Vec::from_iter(kinds), [SampledImage, StorageBuffer]);
    assert!(features(&group).contains(&"mutableDescriptorType"));
}

#[test]
#[ignore = "needs glslang"]
fn used_variables_decide_the_kind_or_clash() {
    let declarations = IMAGE_AND_BUFFER.replace('#', "");
    assert_eq!(resources(&alone(&uses(&declarations, "data.x"), &[]).unwrap()), ["data: B"]);
    let both = uses(&declarations, "textureSize(map, 0).x + data.x");
    assert_refused(
        alone(&both, &[]),
        &[
            "set 0, binding 3",
            "`map` (sampled image) in a.frag",
            "`data` (storage buffer)",
            "-fvk-t-shift",
        ],
    );
    assert!(both.module.layout().is_err());
}

#[test]
#[ignore = "needs glslang"]
fn stages_may_keep_different_views_of_a_bindless_table() {
    let shaders = [
        &declares("a.vert", "layout(binding = 0) buffer Mesh { vec4 at; } meshes[4];"),
        &declares("a.frag", "layout(binding = 0) buffer Paint { uint id; } paints[4];"),
    ];
    assert_eq!(resources(&pipeline(&shaders, &[]).unwrap()), ["meshes: Mesh", "paints: Paint"]);
}

#[test]
#[ignore = "needs glslang"]
fn least_sizes_follow_wgsl() {
    for (members, size) in [
        ("vec4 a; float b;", 32),
        ("float a;", 4),
        ("vec3 a;", 16),
        ("vec2 a; float b;", 16),
        ("uint count; vec3 all[];", 32),
        ("vec4 head; float all[];", 32),
        ("mat3 a; float b;", 64),
    ] {
        let shader = declares("a.comp", &format!("layout(binding = 0) buffer B {{ {members} }};"));
        assert_eq!(shader.module.layout().unwrap().sets[0][0].min_size, size, "{members}");
    }
}

#[test]
fn entry_points_that_clash_get_layouts_of_their_own() {
    let shader = fixture("spirv/two-entry-points.spv");
    let group = alone(&shader, &[]).unwrap();
    assert!(group.members[0].layout.is_none() && shader.module.layout().is_err());
    assert_eq!(resources(&group), ["as_uniform: Table", "as_storage: Table"]);
    let entries = group.members[0].entries.iter().zip(shader.module.entry_points());
    for ((entry, point), expected) in entries.zip([(UniformBuffer, 4), (StorageBuffer, 8)]) {
        let own = entry.own_layout.as_ref().unwrap();
        assert_eq!((own.sets[0][0].kind, own.push_constant_ranges[0].size), expected);
        assert_eq!(own.sets[0][0].stages, Stages::COMPUTE);
        assert_eq!(point.layout().as_ref(), Ok(own));
    }
    let picked = alone(&shader, &[Setting::EntryPoint("scatter")]).unwrap();
    assert_eq!(resources(&picked), ["as_storage: Table"]);
    assert_eq!(layout(&picked).push_constant_ranges[0].size, 8);
    assert_refused(
        alone(&shader, &[Setting::EntryPoint("main")]),
        &["`main`", "`gather`, `scatter`"],
    );
}

#[test]
fn facts_change_layouts_and_resources_or_are_refused() {
    let mut program =
        alone(&fixture("spirv/descriptor-counts.spv"), &[]).unwrap().members.remove(0);
    for (slot, fact) in [
        (slot(0, 0), BindingFact::Count(9)),
        (slot(1, 0), BindingFact::Count(0)),
        (slot(1, 0), BindingFact::Dynamic),
        (slot(0, 2), BindingFact::Unfilterable),
    ] {
        let error = program.describe(slot, fact).unwrap_err();
        assert!(matches!(error.kind, LinkErrorKind::UnfitFact { .. }), "{error}");
    }
    let unknown = program.describe(slot(7, 0), BindingFact::Dynamic).unwrap_err();
    assert_eq!(unknown.kind, LinkErrorKind::UnknownSlot(slot(7, 0)));

    program.describe(slot(1, 0), BindingFact::Count(4096)).unwrap();
    program.describe(slot(1, 0), BindingFact::Unfilterable).unwrap();
    let entry = program.layout.as_ref().unwrap().sets[1][0];
    for binding in [entry, program.resources[3].descriptor, program.resources[4].descriptor] {
        assert_eq!((binding.count, binding.filterable), (Count::Fixed(4096), false));
    }
}

#[test]
#[ignore = "needs glslang"]
fn a_given_count_covers_the_fixed_arrays_in_its_slot() {
    let source = "#version 450
        #extension GL_EXT_nonuniform_qualifier : require
        layout(binding = 0) uniform sampler2D all[];
        layout(binding = 0) uniform samplerCube first[8];
        layout(location = 0) flat in int i;
        layout(location = 0) out vec4 o;
        void main() { o = texture(all[i], vec2(0)) + texture(first[7], vec3(1)); }";
    let code = spirv_reflect_tests::tools::glslang("frag", source, &[]);
    let module = spirv_reflect::Module::from_bytes(&code).unwrap();
    let sources = [spirv_reflect::Source { name: "a.frag", module: &module }];
    let mut program = spirv_reflect::Program::link(&sources, &[]).unwrap();
    let error = program.describe(slot(0, 0), BindingFact::Count(7)).unwrap_err();
    assert_eq!(error.kind, LinkErrorKind::CountTooLow { slot: slot(0, 0), least: 8 });
    program.describe(slot(0, 0), BindingFact::Count(8)).unwrap();
    assert_eq!(program.layout.unwrap().sets[0][0].count, Count::Fixed(8));
}

#[test]
fn a_descriptor_without_a_binding_is_refused() {
    let mut module = Builder::new();
    let block = module.block(&[(module.uint, 0)]);
    module.name(block, "Counters");
    module.variable(StorageClass::STORAGE_BUFFER, block);
    let sampler = module.ty(Op::TYPE_SAMPLER, &[]);
    let sampler = module.variable(StorageClass::UNIFORM_CONSTANT, sampler);
    module.name(sampler, "nearest");
    let shader = built("a.spv", &module.finish_with_main(|_| {}));

    let errors = alone(&shader, &[]).unwrap_err().0;
    let missing = |name: &str| LinkErrorKind::NoBinding { file: "a.spv".into(), name: name.into() };
    let kinds = Vec::from_iter(errors.into_iter().map(|error| error.kind));
    assert_eq!(kinds, [missing("Counters"), missing("nearest")]);

    let empty = built("a.spv", &Builder::new().finish_with_main(|_| {}));
    assert!(reload(&[&empty], &[], &[&shader]).unwrap_err()[0].contains("no Binding decoration"));
}

#[test]
fn an_unused_writable_buffer_is_not_visible_to_the_vertex_stage() {
    let shaders = ["vert", "frag"].map(|it| fixture(&format!("link/unused-declaration.{it}.spv")));
    for linked in
        [pipeline(&shaders.each_ref(), &[]), group(&shaders.each_ref(), &[Setting::SharedSet(0)])]
    {
        assert_eq!(layout(&linked.unwrap()).sets[0][0].stages, Stages::FRAGMENT);
    }
    assert_eq!(shaders[0].module.layout().unwrap().sets[0][0].stages, Stages::empty());
}

#[test]
fn a_program_holds_the_table_of_its_shapes() {
    let shader = fixture("spirv/push-constant-offset.spv");
    let program = spirv_reflect::Program::link(&[shader.source()], &[]).unwrap();
    assert_eq!(program.shapes.size(program.push_blocks[0].block), 24);
    assert!(program.unfit_members.is_empty());

    let mut module = Builder::new();
    let block = module.block(&[(module.uint, 0), (module.uint, 2)]);
    module.buffer(block, 0);
    let overlapping = built("a.spv", &module.finish_with_main(|_| {}));
    let program = spirv_reflect::Program::link(&[overlapping.source()], &[]).unwrap();
    assert_eq!(program.unfit_members, [only_error(pipeline(&[&overlapping], &[]))]);
}

#[test]
#[ignore = "needs glslang"]
fn a_module_for_opengl_is_refused_as_that_and_nothing_else() {
    let source = "#version 450
        layout(location = 0) uniform vec4 tint;
        layout(binding = 0) uniform sampler2D map; layout(binding = 0) uniform U { vec2 uv; };
        layout(location = 0) out vec4 o; void main() { o = tint * texture(map, uv); }";
    let code = spirv_reflect_tests::tools::glslc("frag", source, &["--target-env=opengl"]);
    assert_refused(alone(&Shader::new("a.frag", &code), &[]), &["a.frag", "OpenGL", "`tint`"]);
}
