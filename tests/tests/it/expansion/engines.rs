//! An engine's own layout, pipelines as values, and the reloads that a host can follow.

use ash::vk;
use spirv_reflect::ash::{DeviceNeeds, SetLayoutInfo, Vulkan, pool_flags, push_constant_ranges};
use spirv_reflect::link::FlagFault;
use spirv_reflect::validate::OwnedRequirements;
use spirv_reflect::{
    BindingFault, BindingFlags, ConversionError, Count, DescriptorKind as Kind, Layout,
    LayoutBinding, Leeway, Pipeline, PipelineCode, PushConstantRange, Stage, Stages, Usage,
    bytemuck, include_shader,
};
use spirv_reflect_tests::files;

const MAX_TEXTURES: u32 = 4096;

include_shader!(mod engine = "fixtures/engine/engine.spv", stages = all,
    bindings(FRAME(dynamic), TEXTURES(count = MAX_TEXTURES, partially_bound, update_after_bind)));
include_shader!(mod pass = "fixtures/engine/pass.spv", layout = self::engine::LAYOUT);
include_shader!(mod table = "fixtures/engine/pass.table.spv", layout = engine::LAYOUT);
include_shader!(mod alone = "fixtures/engine/pass.spv");

const BY_HAND: Layout = Layout {
    sets: &[
        &[LayoutBinding::new(0, 0, Kind::UniformBuffer).with_stages(Stages::COMPUTE)],
        &[
            LayoutBinding::new(1, 0, Kind::StorageBuffer),
            LayoutBinding::new(1, 1, Kind::CombinedImageSampler),
            // No code uses it, so its stages do not matter.
            (LayoutBinding::new(1, 2, Kind::CombinedImageSampler).with_stages(Stages::FRAGMENT))
                .with_count(8)
                .with_flags(BindingFlags::VARIABLE_COUNT),
        ],
    ],
    push_constant_ranges: &[
        PushConstantRange { stages: Stages::COMPUTE, offset: 16, size: 4 },
        PushConstantRange { stages: Stages::VERTEX, offset: 0, size: 32 },
        PushConstantRange { stages: Stages::FRAGMENT, offset: 20, size: 4 },
    ],
};

include_shader! {
    mod passes {
        mod mesh = ["fixtures/macro/mesh.vert.spv", "fixtures/macro/mesh.frag.spv"];
        #[cfg(test)]
        mod long = "fixtures/engine/pass.long.spv";
        #[cfg(not(test))]
        mod absent = "fixtures/engine/no-such-file.spv";
        /// Its block differs from the others', which a layout by hand knows nothing of.
        #[cfg(test)]
        #[cfg(any(test, unix))]
        mod swapped = "fixtures/engine/pass.swapped.spv", layout = BY_HAND;
    }
}

include_shader!(mod none { #[cfg(not(test))] mod absent = "fixtures/engine/no-such-file.spv"; });

include_shader! {
    mod sharing {
        mod first = "fixtures/engine/pass.spv";
        mod second = "fixtures/engine/pass.table.spv", bindings(TEXTURES(count = MAX_TEXTURES / 2));
    },
    shared(set 1, push_constants), stages = vertex | fragment
}

include_shader!(mod loose = "fixtures/engine/engine.spv", bindings(FRAME(untyped), SKY(untyped)));
include_shader!(mod free = "fixtures/engine/pass.swapped.spv", layout = loose::LAYOUT);

fn reload(pipeline: Pipeline, edit: &str, leeway: Leeway<'_>) -> Result<PipelineCode, String> {
    let build = files::read(&files::fixture(&format!("engine/pass.{edit}.spv")));
    let code = pipeline.reload(&[&build], &leeway).map_err(|error| error.to_string())?;
    assert_eq!(bytemuck::cast_slice::<_, u8>(code.entry_points().next().unwrap().code), build);
    Ok(code)
}

#[track_caller]
fn assert_refused(outcome: Result<PipelineCode, String>, reason: &str) {
    let error = outcome.expect_err("a refusal");
    assert!(error.contains(reason), "{error}");
}

#[test]
fn stages_counts_and_flags_reach_vulkan() {
    let entry = &SetLayoutInfo::new(engine::LAYOUT.sets[1]).unwrap().entries[2];
    assert_eq!(entry.binding.descriptor_count, 4096);
    assert_eq!(entry.binding.stage_flags, vk::ShaderStageFlags::ALL);
    assert_eq!(
        entry.flags,
        vk::DescriptorBindingFlags::PARTIALLY_BOUND | vk::DescriptorBindingFlags::UPDATE_AFTER_BIND
    );
    assert_eq!(push_constant_ranges(&engine::LAYOUT)[0].stage_flags, vk::ShaderStageFlags::ALL);
    assert_eq!(pool_flags(&engine::LAYOUT), vk::DescriptorPoolCreateFlags::UPDATE_AFTER_BIND);
    assert_eq!(pool_flags(&alone::LAYOUT), vk::DescriptorPoolCreateFlags::empty());
    let of_pass = DeviceNeeds::of_pipelines([&pass::PIPELINE]).requirements.features;
    for feature in
        ["descriptorBindingPartiallyBound", "descriptorBindingSampledImageUpdateAfterBind"]
    {
        assert!(engine::REQUIREMENTS.features.contains(&feature) && of_pass.contains(&feature));
        assert!(!alone::REQUIREMENTS.features.contains(&feature));
    }
}

#[test]
fn flags_that_vulkan_forbids_are_refused_in_a_layout_by_hand() {
    let fault = |set: &[LayoutBinding]| match SetLayoutInfo::new(set) {
        Err(ConversionError::Binding { cause: BindingFault::Flags(fault), .. }) => fault,
        other => panic!("{other:?}"),
    };
    let (image, dynamic) = (
        LayoutBinding::new(0, 0, Kind::SampledImage),
        LayoutBinding::new(0, 1, Kind::UniformBufferDynamic),
    );
    let (variable, updated) = (BindingFlags::VARIABLE_COUNT, BindingFlags::UPDATE_AFTER_BIND);
    assert_eq!(fault(&[image.with_flags(variable)]), FlagFault::NeverVariable);
    assert_eq!(fault(&[image.with_count(2).with_flags(variable), dynamic]), FlagFault::NotLast);
    assert_eq!(fault(&[image.with_flags(updated), dynamic]), FlagFault::BesideDynamic);
    assert_eq!(fault(&[dynamic.with_flags(updated)]), FlagFault::NeverUpdated(dynamic.kind));
}

#[test]
fn a_pass_follows_the_layout_and_keeps_its_push_block() {
    assert_eq!(pass::LAYOUT, engine::LAYOUT);
    assert_eq!(pass::entry_points::COMPUTE.layout, engine::LAYOUT);
    assert_eq!(pass::PIPELINE.layout, engine::LAYOUT);
    let frame = pass::bindings::FRAME;
    assert_eq!((frame.kind, frame.stages), (Kind::UniformBufferDynamic, Stages::all()));
    assert_eq!(table::bindings::TEXTURES.count, Count::Fixed(4096));
    let push = pass::push_constants::PASS;
    assert_eq!((push.offset, push.size, push.stages), (16, 4, Stages::all()));
    assert_eq!(push.bytes(&pass::Pass { index: 7 }), 7u32.to_ne_bytes());

    // A push names every range that it touches, and no other.
    assert_eq!(passes::swapped::push_constants::PASS.stages, Stages::COMPUTE | Stages::VERTEX);
    assert_eq!(passes::swapped::LAYOUT, BY_HAND);
    assert_eq!(free::LAYOUT, loose::LAYOUT);
}

#[test]
fn a_shared_set_has_one_count_and_the_added_stages() {
    let stages = Stages::VERTEX | Stages::FRAGMENT | Stages::COMPUTE;
    assert_eq!(sharing::first::LAYOUT, sharing::second::LAYOUT);
    let entry = sharing::first::LAYOUT.sets[1][1];
    assert_eq!((entry.count, entry.stages), (Count::Fixed(2048), stages));
    assert_eq!(sharing::bindings::TEXTURES.descriptor(), entry);
    assert_eq!(sharing::push_constants::PASS.stages, stages);
}

#[test]
fn a_group_lists_the_members_that_are_on() {
    assert_eq!(
        Vec::from_iter(passes::PIPELINES.iter().map(|it| it.name)),
        ["mesh", "long", "swapped"]
    );
    assert!(none::PIPELINES.is_empty());
    let mesh = passes::PIPELINES[0];
    assert_eq!(mesh.vertex_buffers, passes::mesh::vertex::BUFFERS);
    let stages = Vec::from_iter(mesh.code().entry_points().map(|it| it.stage));
    assert_eq!(stages, [Stage::Vertex, Stage::Fragment]);
    assert!(!mesh.requirements.features.contains(&"shaderInt64"));
    assert!(passes::REQUIREMENTS.features.contains(&"shaderInt64"));
}

#[test]
fn entry_points_that_share_no_layout_are_a_value_each() {
    include_shader!(mod mixed {
        mod clash = "fixtures/macro/sets-entries.spv";
        mod direct = "fixtures/macro/usage.dxil";
    });
    let [palette, photo] = mixed::PIPELINES else { panic!("{:?}", mixed::PIPELINES.len()) };
    assert_eq!([palette.name, photo.name], ["clash::FROM_PALETTE", "clash::FROM_PHOTO"]);
    let kinds = [palette, photo].map(|it| it.layout.sets[0][1].kind);
    assert_eq!(kinds, [Kind::StorageBuffer, Kind::CombinedImageSampler]);
    let code = photo.rebuild(&Leeway::NONE).unwrap();
    assert_eq!(Vec::from_iter(code.entry_points().map(|it| it.name)), ["fromPhoto"]);
    let code = mixed::DXIL_PIPELINES[0].rebuild(&Leeway::NONE).unwrap();
    assert_eq!(code.entry_points().next().unwrap().code, mixed::direct::DXIL);
}

#[test]
fn a_table_has_no_field_in_its_set() {
    include_shader!(mod partly = "fixtures/engine/pass.spv", bindings(TEXTURES(partially_bound)));
    let buffer = vk::Buffer::null();
    // A struct literal names every field.
    let sets = (
        pass::sets::Set1::<Vulkan> {
            results: pass::bindings::RESULTS.vk_buffer(buffer, 0, 3).unwrap(),
        },
        partly::sets::Set1::<Vulkan> {
            results: partly::bindings::RESULTS.vk_buffer(buffer, 0, 3).unwrap(),
        },
    );
    assert_eq!([sets.0.results.info().range, sets.1.results.info().range], [12; 2]);
}

#[test]
#[cfg(feature = "wgpu")]
fn all_stages_on_wgpu_are_those_that_need_no_feature() {
    use wgpu::ShaderStages as Theirs;
    let set = [engine::bindings::FRAME.descriptor(), engine::bindings::RESULTS.descriptor()];
    let entries = spirv_reflect::wgpu::layout_entries(&set).unwrap();
    assert_eq!(entries[0].visibility, Theirs::VERTEX | Theirs::FRAGMENT | Theirs::COMPUTE);
    assert_eq!(entries[1].visibility, Theirs::FRAGMENT | Theirs::COMPUTE);
}

#[test]
fn one_loop_reads_every_pipeline_again() {
    for pipeline in passes::PIPELINES.iter().chain(sharing::PIPELINES).chain([&table::PIPELINE]) {
        let code = pipeline.rebuild(&Leeway::NONE).unwrap();
        let files = pipeline.sources().map(|path| files::read(path.as_ref()));
        let entries = code.entry_points().map(|it| bytemuck::cast_slice::<_, u8>(it.code).to_vec());
        assert!(entries.eq(files), "{}", pipeline.name);
    }
}

#[test]
fn a_new_workgroup_size_is_handed_to_a_host_that_follows_it() {
    assert_refused(reload(alone::PIPELINE, "wide", Leeway::NONE), "workgroup size");
    let leeway = Leeway { workgroup_size: true, ..Leeway::NONE };
    let code = reload(alone::PIPELINE, "wide", leeway).unwrap();
    assert_eq!(code.entry_points().next().unwrap().workgroup_size, Some([128, 1, 1]));
    assert_refused(reload(alone::PIPELINE, "reads", leeway), "`Leeway`: `new_uses`");
}

#[test]
fn a_new_feature_needs_a_device_that_has_it() {
    let mut device = OwnedRequirements::default();
    device.require_feature("shaderFloat64");
    let on = |device: &OwnedRequirements| {
        reload(alone::PIPELINE, "long", Leeway { device: Some(device), ..Leeway::NONE })
    };
    assert_refused(reload(alone::PIPELINE, "long", Leeway::NONE), "shaderInt64");
    assert_refused(on(&device), "shaderInt64");
    device.require_feature("shaderInt64");
    assert!(on(&device).unwrap().requirements.features.contains(&"shaderInt64"));
}

#[test]
fn a_new_use_needs_leeway_and_a_layout_that_has_the_binding() {
    let device = OwnedRequirements::from(&table::REQUIREMENTS);
    let strict = Leeway { device: Some(&device), ..Leeway::NONE };
    let leeway = Leeway { new_uses: true, ..strict };
    let read = Usage::STATIC | Usage::READ;
    for (edit, refusal, name, usage) in [
        ("reads", "from writing to reading and writing", "results", read | Usage::WRITE),
        ("sky", "sky was added", "sky", read),
        ("table", "textures changed its usage from none to reading", "textures", read),
    ] {
        assert_refused(reload(pass::PIPELINE, edit, strict), refusal);
        let uses = reload(pass::PIPELINE, edit, leeway).unwrap().new_uses;
        assert_eq!(
            Vec::from_iter(uses.iter().map(|it| (it.name.to_lowercase(), it.usage))),
            [(name.into(), usage)]
        );
    }
    reload(alone::PIPELINE, "reads", leeway).unwrap();
    assert_refused(reload(alone::PIPELINE, "sky", leeway), "sky was added");
    assert_refused(reload(alone::PIPELINE, "table", leeway), "textures changed its count");
    assert_refused(reload(pass::PIPELINE, "stray", leeway), "the layout has no such binding");
    assert_refused(reload(pass::PIPELINE, "swapped", leeway), "`sky` does not fit `layout`");
}
