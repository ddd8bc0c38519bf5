//! Names that a person would have chosen, whichever compiler wrote the module.

mod compilers;

use spirv_reflect::{DeviceAddress, include_shader, init};

include_shader!("fixtures/names/loose.spv");
include_shader!("fixtures/names/nameless.spv");
include_shader!("fixtures/names/pointers.spv");
include_shader!("fixtures/names/words.dxc.spv");
include_shader!("fixtures/names/words.slang.spv");

#[test]
fn dxc_and_slang_give_one_source_the_same_names() {
    macro_rules! names {
        ($module:ident) => {{
            use $module::{Camera, Frame, Globals, Point2D, Sun, bindings::*};
            let frame = init!(Frame { sun: init!(Sun { direction: [0.0; 3] }), time: 0.0 });
            let point = init!(Point2D {
                position2d: [0.0; 2],
                texture_ids: [0; 2],
                gpu_is_busy: 0,
                vec2_delta: 0.0,
            });
            assert_eq!(FRAME.bytes(&frame).len() % 16, 0);
            assert_eq!(CAMERA.bytes(&init!(Camera { view: [[0.0; 4]; 4] })).len(), 64);
            assert_eq!(GLOBALS.bytes(&init!(Globals { exposure: 1.0 })).len(), 16);
            assert_eq!(POINTS.element_bytes(&[point]).len(), 24);
            assert_eq!((LODS.size_for(2), RAW.size_for(2)), (8, 8));
            assert_ne!(POINTS_COUNTER.binding, POINTS.binding);
            let textures = [MY_TEXTURE2D, MY_TEXTURE2D_ARRAY, MY_TEXTURE2D_MS];
            let kinds = textures.map(|texture| (texture.arrayed, texture.multisampled));
            assert_eq!(kinds, [(false, false), (true, false), (false, true)]);
        }};
    }
    names!(words_dxc);
    names!(words_slang);
}

#[test]
fn loose_glsl_uniforms_are_globals_too() {
    let globals = init!(loose::Globals { exposure: 1.0 });
    assert_eq!(loose::bindings::GLOBALS.bytes(&globals)[..4], 1.0_f32.to_ne_bytes());
}

#[test]
fn a_const_buffer_pointer_is_an_address() {
    let mesh = pointers::Mesh::ZERO;
    let addresses: (DeviceAddress<[f32; 4]>, DeviceAddress<u32>) = (mesh.vertices, mesh.indices);
    assert_eq!(addresses, (DeviceAddress::NULL, DeviceAddress::NULL));
    assert_ne!(pointers::bindings::MATERIAL_ALBEDO.binding, pointers::bindings::MATERIAL.binding);
}

#[test]
fn what_has_no_name_is_called_after_its_job_or_its_place() {
    let counter = init!(nameless::Counter { counter: 7 });
    assert_eq!(nameless::bindings::POINTS_COUNTER.bytes(&counter), 7_i32.to_ne_bytes());
    let vertex = init!(nameless::vertex::Vertex { location_2: 1.0, location_3: 1 });
    assert_eq!(size_of_val(&vertex), 8);
}

include_shader!(mod derived = "fixtures/macro/derived.spv");
include_shader!(mod derived_dxil = "fixtures/macro/derived.dxil", types(Sphere = derived::Sphere));

#[test]
fn a_base_class_is_a_field_named_after_it() {
    let sphere =
        derived::Sphere { shape: derived::Shape { bounds: [1.0; 4] }, ..Default::default() };
    assert_eq!(derived_dxil::bindings::SPHERE.bytes(&sphere)[..4], 1.0_f32.to_le_bytes());
}

#[test]
fn instances_of_a_template_take_their_argument_and_then_their_layout() {
    let _: (derived::PairFloatStd140, derived::PairInt) =
        (derived::Pairs::ZERO.weights, derived::Pairs::ZERO.counts);
    assert_eq!(derived::bindings::RESULT.element_bytes(&[derived::PairFloatStd430::ZERO]).len(), 8);
}
