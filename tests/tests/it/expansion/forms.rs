//! The ways to call the macro, and the files that it takes.

use spirv_reflect::{include_shader, init};

include_shader!("fixtures/spirv/vec3-packing.spv");
include_shader!(
    /// With docs of its own.
    pub(crate) mod beside = "../../../fixtures/spirv/vec3-packing.spv",
);
include_shader!(mod variable = "$CARGO_MANIFEST_DIR/fixtures/spirv/vec3-packing.spv");
include_shader!(mod joined = concat!(env!("CARGO_MANIFEST_DIR"), r"/fixtures/spirv/", "vec3-packing.spv"));
include_shader!("fixtures/macro/with space/größe 2.spv");
include_shader!("fixtures/macro/big-endian.spv");
include_shader!("fixtures/macro/hostile-names.spv");

macro_rules! forward {
    ($vis:vis $name:ident, $path:expr) => {
        include_shader!($vis mod $name = $path);
    };
}
forward!(forwarded, "fixtures/spirv/vec3-packing.spv");

// Any name that a member leaves free in the group's module will do.
include_shader! {
    mod odd_names {
        mod bindings = "${CARGO_MANIFEST_DIR}/fixtures/spirv/vec3-packing.spv";
        mod r#type = concat!("$CARGO_MANIFEST_DIR", "/fixtures/spirv/vec3-packing.spv");
        mod core = "fixtures/macro/mesh.frag.spv";
        mod u32 = "fixtures/macro/mesh.vert.spv";
        mod f32 = "fixtures/macro/cull.comp.spv";
        mod vertex = "fixtures/macro/mesh.vert.spv";
        mod entry_points = "fixtures/macro/mesh.vert.spv";
        mod reload = "fixtures/macro/mesh.vert.spv";
    }
}

#[test]
fn every_form_of_path_gives_the_same_code() {
    let file = include_bytes!("../../../fixtures/spirv/vec3-packing.spv");
    for words in [
        vec3_packing::SPIRV,
        beside::SPIRV,
        variable::SPIRV,
        joined::SPIRV,
        größe_2::SPIRV,
        big_endian::SPIRV,
        forwarded::SPIRV,
        odd_names::bindings::SPIRV,
        odd_names::r#type::SPIRV,
    ] {
        assert_eq!(bytemuck::cast_slice::<u32, u8>(words), file);
    }
    assert_eq!(big_endian::LAYOUT, vec3_packing::LAYOUT);
}

#[test]
fn works_inside_a_function() {
    include_shader!(mod local = "fixtures/spirv/push-constant-offset.spv");
    let overlay = init!(local::Overlay { opacity: 0.5, tint: [1.0; 3] });
    assert_eq!(local::push_constants::OVERLAY.bytes(&overlay).len(), 24);
}

impl vec3_packing::Fog {
    const THIN: Self =
        init!(Self { tint: [1.0; 3], wind: [0.0; 3], density: 0.125, scroll: [0.0; 2] });
}

#[test]
fn init_takes_self_constants_and_shorthand() {
    let (tint, wind) = ([1.0; 3], [0.0; 3]);
    assert_eq!(
        init!(vec3_packing::Fog { wind, tint, density: 0.125, scroll: [0.0; 2] }),
        vec3_packing::Fog::THIN
    );
}

#[test]
fn hostile_names_stay_text() {
    let block = init!(hostile_names::Quoted { _31mred: 1.0, link_x_b_größe: 2.0 });
    assert_eq!(crate::expansion::float_at(hostile_names::bindings::PANIC.bytes(&block), 4), 2.0);
    assert_eq!(hostile_names::entry_points::A_B_C_D.name, "a\"b\\c\nd");

    let source =
        spirv_reflect::__private::generated_source!(facade "fixtures/macro/hostile-names.spv");
    let source = spirv_reflect_tests::pretty(source);
    assert!(!source.contains("```") && !source.contains(['\x1b', '\r', '\u{202e}']), "{source}");
}
