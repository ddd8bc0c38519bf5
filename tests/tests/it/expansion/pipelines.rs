//! Lists, groups, vertex input and hot reload.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use spirv_reflect::vocabulary::{Dimension, VertexAttribute};
use spirv_reflect::{Count, DescriptorKind, Stages, StepMode, VertexFormat, include_shader};
use spirv_reflect_tests::files::{fixture, read};

include_shader!(["fixtures/macro/mesh.vert.spv", "fixtures/macro/mesh.frag.spv"]);

include_shader! {
    pub mod scene {
        mod mesh = ["fixtures/macro/mesh.vert.spv", "fixtures/macro/mesh.frag.spv"],
            vertex(Vertex = 0..4, Instance = 4..),
            formats(color = Unorm8x4),
            bindings(OBJECT(dynamic), TEXTURES(count = 4096));
        mod cull = "fixtures/macro/cull.comp.spv", specialize(1 = 64);
    },
    shared(set 0, push_constants), math = glam
}

fn summary(attributes: &[VertexAttribute]) -> Vec<(u32, u32, VertexFormat)> {
    attributes
        .iter()
        .map(|attribute| (attribute.location, attribute.offset, attribute.format))
        .collect()
}

#[test]
fn stages_are_merged() {
    assert_eq!([offset_of!(mesh::Camera, view_projection), offset_of!(mesh::Camera, eye)], [0, 64]);
    assert_eq!(mesh::bindings::CAMERA.stages, Stages::VERTEX | Stages::FRAGMENT);
    assert_eq!(mesh::bindings::OBJECT.stages, Stages::VERTEX);
    assert_eq!(
        (mesh::bindings::TEXTURES.count, mesh::bindings::TEXTURES.dimension),
        (Count::Unbounded, Dimension::D2)
    );
    assert_eq!(mesh::LAYOUT.sets.iter().map(|set| set.len()).collect::<Vec<_>>(), [2, 2, 0, 1]);
    let [range] = mesh::LAYOUT.push_constant_ranges else {
        panic!("the ranges overlap, so they are one")
    };
    assert_eq!((range.offset, range.size, range.stages), (0, 8, Stages::VERTEX | Stages::FRAGMENT));
    assert_eq!(
        bytemuck::cast_slice::<u32, u8>(mesh::entry_points::FRAGMENT.code),
        read(&fixture("macro/mesh.frag.spv"))
    );
}

#[test]
fn aliases_share_one_layout_entry() {
    include_shader!(mod counts = "fixtures/spirv/descriptor-counts.spv");
    assert_eq!(
        (counts::bindings::FLATS.dimension, counts::bindings::CUBES.dimension),
        (Dimension::D2, Dimension::Cube)
    );
    assert_eq!(
        (counts::LAYOUT.sets[1].len(), counts::bindings::SHADOWS.count),
        (1, Count::Fixed(2))
    );
    assert_eq!(counts::bindings::RAMP.kind, DescriptorKind::UniformTexelBuffer);
}

#[test]
fn a_group_shares_types_and_sets() {
    let light: scene::Light = scene::mesh::Light::ZERO;
    assert_eq!(scene::cull::bindings::LIGHTS.element_bytes(&[light]).len(), 48);
    assert_eq!(scene::mesh::LAYOUT.sets[0], scene::cull::LAYOUT.sets[0]);
    assert_eq!(scene::mesh::LAYOUT.push_constant_ranges, scene::cull::LAYOUT.push_constant_ranges);
    assert_eq!(scene::bindings::LIGHTS.stages, Stages::FRAGMENT | Stages::COMPUTE);
    assert_eq!(scene::push_constants::DRAW.size, 8);

    // Two different blocks of one name keep it within their own members.
    let _: (scene::MeshMaterial, scene::CullMaterial) =
        (scene::mesh::Material::ZERO, scene::cull::Material::ZERO);
}

#[test]
fn binding_facts_reach_the_constant_and_the_layout() {
    use scene::mesh::{LAYOUT, bindings};
    assert_eq!(
        [bindings::OBJECT.kind, LAYOUT.sets[1][0].kind],
        [DescriptorKind::UniformBufferDynamic; 2]
    );
    assert_eq!([bindings::TEXTURES.count, LAYOUT.sets[3][0].count], [Count::Fixed(4096); 2]);
}

#[test]
fn vertex_inputs_are_split_and_packed() {
    use VertexFormat::{Float32x3, Float32x4, Unorm8x4};
    use scene::mesh::vertex::*;
    assert_eq!(summary(Vertex::ATTRIBUTES), [(0, 0, Float32x3), (1, 12, Unorm8x4)]);
    assert_eq!(
        summary(Instance::ATTRIBUTES),
        [(4, 0, Float32x4), (5, 16, Float32x4), (6, 32, Float32x4), (7, 48, Float32x4)]
    );
    let buffers: Vec<_> =
        BUFFERS.iter().map(|buffer| (buffer.binding, buffer.stride, buffer.step)).collect();
    assert_eq!(buffers, [(0, 16, StepMode::Vertex), (1, 64, StepMode::Instance)]);
    let _ = (
        Vertex { position: glam::Vec3::X, color: [255; 4] },
        Instance { placement: glam::Mat4::IDENTITY },
    );
}

#[test]
fn inputs_that_share_a_location_take_one_attribute() {
    include_shader!(mod shared = "fixtures/spirv/interface-block.spv");
    let attributes = summary(shared::vertex::Vertex::ATTRIBUTES);
    assert_eq!(
        attributes[4..],
        [(4, 64, VertexFormat::Float64x3), (6, 88, VertexFormat::Float32x4)]
    );
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Corner {
    color: [u8; 4],
    unread: f32,
    position: glam::Vec3,
}

include_shader!(
    mod own = "fixtures/macro/mesh.vert.spv",
    vertex(Vertex = ..4, Placed(instance) = 4..=7), formats(color = Unorm8x4), types(Vertex = Corner)
);

#[test]
fn attributes_take_the_offsets_of_the_users_fields() {
    assert_eq!(
        summary(own::vertex::Vertex::ATTRIBUTES),
        [(0, 8, VertexFormat::Float32x3), (1, 0, VertexFormat::Unorm8x4)]
    );
    assert_eq!((own::vertex::Vertex::STRIDE, own::vertex::PLACED.step), (20, StepMode::Instance));
}

#[test]
fn reload_takes_what_fits_and_lists_what_does_not() {
    include_shader!(mod fog = "fixtures/spirv/vec3-packing.spv");
    let dropped = read(&fixture("macro/fog-dropped.frag.spv"));
    let [code] = fog::reload([&dropped]).unwrap();
    assert_eq!(bytemuck::cast_slice::<u32, u8>(&code), dropped);

    let moved = fog::reload([&read(&fixture("macro/fog-moved.frag.spv"))]).unwrap_err().to_string();
    assert!(
        moved.contains("density moved from 28 to 32")
            && moved.contains("scroll moved from 32 to 40"),
        "{moved}"
    );
    let cut = fog::reload([&read(&fixture("macro/truncated.spv"))]).unwrap_err().to_string();
    assert!(cut.contains("vec3-packing.spv"), "{cut}");
}

#[test]
fn reload_fixes_constants_as_before() {
    let [code] = scene::cull::reload([&read(&fixture("macro/cull.comp.spv"))]).unwrap();
    assert_eq!(code, scene::cull::SPIRV);
    let module = spirv_reflect::Module::from_words(&code).unwrap();
    assert_eq!(module.entry_points().next().unwrap().workgroup_size().unwrap().size, [64, 1, 1]);
}

#[test]
fn names_can_stand_for_sets_and_locations() {
    include_shader! {
        mod named {
            mod mesh = ["fixtures/macro/mesh.vert.spv", "fixtures/macro/mesh.frag.spv"],
                vertex(Position = position, Color = color..placement, Instance = placement..=placement);
            mod cull = "fixtures/macro/cull.comp.spv";
        },
        shared(set LIGHTS)
    }
    assert_eq!((named::bindings::CAMERA.set, named::cull::LAYOUT.sets[0].len()), (0, 2));
    let locations = |index: usize| -> Vec<u32> {
        named::mesh::vertex::BUFFERS[index].attributes.iter().map(|each| each.location).collect()
    };
    assert_eq!([0, 1, 2].map(locations), [vec![0], vec![1], vec![4, 5, 6, 7]]);
}

include_shader!(mod named_fog = "fixtures/spirv/vec3-packing.spv");

#[test]
fn layouts_that_differ_only_in_names_share_a_cache_entry() {
    use spirv_reflect::{LayoutBinding, Module};
    let module = Module::from_words(named_fog::SPIRV).unwrap();
    let reflected = module.layout().unwrap().sets.remove(0);
    let generated = named_fog::LAYOUT.sets[0];
    assert_eq!((generated[0].name, reflected[0].name), ("FOG", ""));

    let cache = std::collections::HashSet::from([generated]);
    assert!(cache.contains(&reflected[..]));
    assert!(!cache.contains(&[LayoutBinding { min_size: 64, ..reflected[0] }][..]));
}

include_shader!(mod textured = "fixtures/macro/mesh.frag.spv");

#[test]
fn a_constant_holds_each_fact_once_and_constants_can_read_it() {
    use spirv_reflect::vocabulary::{Access, Dimension};
    use spirv_reflect::{Count, Module, Scalar};
    use textured::bindings::TEXTURES;
    const COMMON: (u32, Count, Access) = (TEXTURES.set, TEXTURES.count, TEXTURES.access);
    const IMAGE: (Dimension, Scalar) = (TEXTURES.dimension, TEXTURES.sample_type);
    assert_eq!((COMMON.2, IMAGE), (Access::ReadOnly, (Dimension::D2, Scalar::F32)));
    let reflected = Module::from_words(textured::SPIRV).unwrap().layout().unwrap();
    assert!(reflected.sets[COMMON.0 as usize].contains(&TEXTURES.descriptor()));

    let mut moved = TEXTURES;
    moved.binding = 9;
    assert_eq!((moved.descriptor().binding, moved.descriptor().count), (9, COMMON.1));
}

#[test]
fn reload_knows_the_options_that_the_host_was_built_with() {
    include_shader!(mod four = "fixtures/reload/reload-count.old.spv", bindings(MAPS(count = 4)));
    include_shader!(mod lights = "fixtures/reload/reload-reused-id.old.spv");
    let build = |name| read(&fixture(&format!("reload/reload-{name}.spv")));
    assert!(four::reload([&build("count.two")]).is_ok());
    let more = four::reload([&build("count.more")]).unwrap_err().to_string();
    assert!(more.contains("at least 16"), "{more}");
    let reused = lights::reload([&build("reused-id.new")]).unwrap_err().to_string();
    assert!(reused.ends_with("constant 0 was LIGHTS and is now STEPS"), "{reused}");
}
