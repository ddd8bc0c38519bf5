//! What the macro makes of sources.

use spirv_reflect::{Stage, include_shader, init};

include_shader!(mod passes = "fixtures/sources/passes/*", shared(set FRAME));
include_shader!(mod vulkan = "fixtures/sources/twin.hlsl");
include_shader!(mod direct3d = ["fixtures/sources/twin.hlsl"], target = "sm6.0");
include_shader!(mod pixel = "fixtures/sources/twin.hlsl", target = "sm6.0", entry_points("shade"));
include_shader!(mod by_option = "fixtures/sources/slang-by-option.frag", language = slang);
include_shader!(mod mixed = ["../examples/shaders/screen.vert.spv", "../examples/shaders/haze.frag"]);

include_shader!(mod shaded = ["fixtures/sources/permuted.hlsl"]);
include_shader!(mod depth_only = ["fixtures/sources/permuted.hlsl"], defines(DEPTH_ONLY));
include_shader!(mod classic = "fixtures/sources/classic.hlsl", entry_points("VSMain", "PSMain"));

#[test]
fn hlsl_entry_points_follow_definitions_and_names() {
    let stages = |pipeline: spirv_reflect::Pipeline| {
        Vec::from_iter(pipeline.entry_points.iter().map(|entry| entry.stage))
    };
    assert_eq!(stages(shaded::PIPELINE), [Stage::Vertex, Stage::Fragment]);
    assert_eq!(stages(depth_only::PIPELINE), [Stage::Vertex]);
    assert_eq!(stages(classic::PIPELINE), [Stage::Vertex, Stage::Fragment]);
    assert_eq!(shaded::constants::NONE, u32::MAX);
}

fn file_names(paths: &[&'static str]) -> Vec<&'static str> {
    paths.iter().map(|path| path.rsplit(['/', '\\']).next().unwrap()).collect()
}

#[test]
fn a_folder_is_a_group_of_its_stems() {
    assert_eq!(file_names(passes::sky::SOURCES), ["sky.vert", "common.glsl", "sky.frag"]);
    assert_eq!(
        file_names(passes::SOURCES),
        ["common.glsl", "light-grid.hlsl", "sky.frag", "sky.vert"]
    );
    assert_eq!(passes::sky::LAYOUT.sets[0], passes::light_grid::LAYOUT.sets[0]);
    let kernels =
        [passes::light_grid::entry_points::CLEAR, passes::light_grid::entry_points::COUNT];
    assert_eq!(kernels.map(|kernel| kernel.workgroup_size), [Some([8, 1, 1]), Some([64, 1, 1])]);
}

#[test]
fn one_source_serves_both_formats() {
    let colors = [[1.0; 4]; vulkan::constants::LIGHTS as usize];
    assert_eq!(
        vulkan::bindings::FRAME.bytes(&init!(vulkan::Frame { colors, shift: [2.0, 3.0] })),
        direct3d::bindings::FRAME.bytes(&init!(direct3d::Frame { colors, shift: [2.0, 3.0] })),
    );
    let (place, shade) = (direct3d::entry_points::PLACE, direct3d::entry_points::SHADE);
    assert!(place.code.starts_with(b"DXBC") && place.code != shade.code);
    assert_eq!(direct3d::rebuild().unwrap(), [place.code, shade.code]);
    assert_eq!((pixel::DXIL, direct3d::constants::LIGHTS), (shade.code, 4));
}

#[test]
fn an_option_tells_the_language_where_the_name_does_not() {
    assert_eq!(by_option::entry_points::FRAGMENT.stage, Stage::Fragment);
}

#[test]
fn compiled_files_and_sources_link() {
    let stages = [mixed::entry_points::VERTEX.code, mixed::entry_points::FRAGMENT.code];
    assert_eq!(mixed::rebuild().unwrap(), stages);
    assert_eq!(file_names(mixed::SOURCES), ["screen.vert.spv", "haze.frag"]);
}
