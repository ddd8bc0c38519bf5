//! What compilers make up is in no generated name. The fixtures' headers give the answers.

use std::mem::offset_of;

use spirv_reflect::{RowMajor, Stages, Strided, UniformBuffer, include_shader, init};

include_shader!("fixtures/names/anonymous-structs.spv");
include_shader!("fixtures/names/clang-cbuffer.spv");
include_shader!("fixtures/names/naga-oil-names.spv");
include_shader!("fixtures/names/naga-std140-names.spv");
include_shader!("fixtures/names/naga-values.spv");
include_shader!("fixtures/names/naga-wrapper.spv");
include_shader!("fixtures/names/rust-gpu-wrapper.spv");
include_shader!("fixtures/names/slang-bare-constant.spv");
include_shader!("fixtures/names/slang-byte-views.spv");
include_shader!("fixtures/names/slang-dx-layout.spv");
include_shader!("fixtures/names/slang-dxil-names.dxil");
include_shader!("fixtures/names/slang-entry-params.spv");

#[test]
fn a_nameless_struct_takes_its_members_name() {
    use anonymous_structs::{Moon, Sky, Sun};
    let _: (Sun, Moon) = (Sky::ZERO.sun, Sky::ZERO.moon);
}

#[test]
fn clang_loses_its_wrappers_and_its_padding() {
    use clang_cbuffer::{Frame, bindings::FRAME};
    let _: UniformBuffer<Frame> = FRAME;
    let _: Strided<f32, 2> = init!(Frame { member_0: 1.0, member_1: [2.0, 3.0].into() }).member_1;
    assert_eq!((offset_of!(Frame, member_0), offset_of!(Frame, member_1)), (0, 16));
}

#[test]
fn naga_gives_the_structs_of_the_source() {
    let lens = init!(naga_wrapper::Lens { zoom: 1.0, shift: [0.0; 2] });
    assert_eq!(naga_wrapper::bindings::LENS.bytes(&lens).len(), 16);

    let lamps = [init!(naga_oil_names::Lamp { power: 1.0 })];
    assert_eq!(naga_oil_names::bindings::LAMPS.element_bytes(&lamps).len(), 4);

    use naga_std140_names::{Sprite, bindings::SPRITE};
    let _: (UniformBuffer<Sprite>, [[f32; 2]; 3]) = (SPRITE, Sprite::ZERO.warp);
    assert_eq!((offset_of!(Sprite, warp), offset_of!(Sprite, alpha)), (0, 24));
}

#[test]
fn a_struct_is_one_with_its_std140_twin() {
    use naga_values::{Lights, Sprite, Strip, bindings::*, vertex::Vertex};
    let sprite = Sprite::ZERO;
    let _: ([[[f32; 2]; 2]; 2], [Strip; 2]) = (sprite.turns, sprite.strips);
    assert_eq!((SPRITE.bytes(&sprite).len(), STORED.bytes(&sprite).len()), (128, 128));
    assert_eq!(LIGHTS.header_bytes(&init!(Lights { count: 1 })).len(), 8);
    assert_eq!(LIGHTS.element_bytes(&[Strip::ZERO]).len(), 32);
    let _ = init!(Vertex { pos1: [0.0; 3], uv_1: [0.0; 2], color: [0.0; 4] });
}

#[test]
fn a_block_of_one_bare_value_is_that_value() {
    use naga_values::bindings::*;
    assert_eq!(slang_bare_constant::bindings::TINT.bytes(&[1.0_f32; 4]).len(), 16);
    assert_eq!(VIEW.bytes(&[[1.0_f32; 4]; 4]).len(), 64);
    assert_eq!(WARP.bytes(&[[1.0_f32; 2]; 3]).len(), 24);
    assert_eq!(PALETTE.bytes(&[[1.0_f32; 4]; 3]).len(), 48);
    assert_eq!(TIME.bytes(&0.5_f32), 0.5_f32.to_ne_bytes());
    assert_eq!(naga_values::push_constants::TINT.bytes(&[1.0_f32; 4]).len(), 16);
}

#[test]
fn rust_gpu_loses_its_wrapper_and_its_paths() {
    let knobs = init!(rust_gpu_wrapper::Knobs { gain: 1.0, bias: 2.0 });
    assert_eq!(
        crate::expansion::float_at(rust_gpu_wrapper::push_constants::KNOBS.bytes(&knobs), 4),
        2.0
    );
}

#[test]
fn slangs_views_of_a_byte_buffer_are_one_buffer_of_words() {
    assert_eq!(slang_byte_views::bindings::PROBES.element_bytes(&[7_u32])[..], 7_u32.to_ne_bytes());
}

#[test]
fn slang_gives_one_name_for_every_layout_and_target() {
    let _: UniformBuffer<slang_dx_layout::Haze> = slang_dx_layout::bindings::HAZE;
    let _: UniformBuffer<slang_dxil_names::Haze> = slang_dxil_names::bindings::HAZE;
    assert_eq!(offset_of!(slang_dx_layout::Haze, color), 4);
    assert_eq!(offset_of!(slang_dxil_names::Haze, color), 4);
}

#[test]
fn slangs_parameters_are_named_after_their_entry_point() {
    use slang_entry_params::{SkyParams, SweepParams, push_constants::SWEEP_PARAMS};
    assert_eq!(SkyParams::BLOCK.bytes(&init!(SkyParams { zenith: [0.0; 3] })).len(), 12);
    assert_eq!(SWEEP_PARAMS.bytes(&SweepParams::ZERO).len(), 8);
    assert_eq!(SWEEP_PARAMS.stages, Stages::COMPUTE);
}

#[test]
fn shader_records_of_one_name_take_their_stage() {
    macro_rules! check {
        ($first:literal, $second:literal) => {{
            include_shader!(mod rays = [$first, $second]);
            let _ = init!(rays::RecordClosestHit { gloss: 1.0 });
            let _ = init!(rays::RecordMiss { zenith: [0.0; 3] });
        }};
    }
    check!(
        "fixtures/names/records-by-position.rchit.spv",
        "fixtures/names/records-by-position.rmiss.spv"
    );
    check!(
        "fixtures/names/records-by-position.rmiss.spv",
        "fixtures/names/records-by-position.rchit.spv"
    );
}

#[test]
fn instances_of_a_generic_struct_take_their_argument_from_every_compiler() {
    macro_rules! check {
        ($path:literal) => {{
            include_shader!(mod shader = $path);
            let frame = init!(shader::Frame {
                weights: init!(shader::PairFloat { a: 0.5, b: 0.5 }),
                counts: init!(shader::PairUint { a: 1, b: 2 }),
                view: RowMajor([[0.0; 4]; 4]),
                tint_2: 0.0,
            });
            assert_eq!(shader::bindings::FRAME.bytes(&frame).len(), 112);
            assert_eq!(shader::bindings::BONES.element_bytes(&[[[0.0; 4]; 4]]).len(), 64);
        }};
    }
    check!("fixtures/names/generics.dxc.spv");
    check!("fixtures/names/generics.dxil");
    check!("fixtures/names/generics.slang.spv");
    check!("fixtures/names/generics.slang-glsl.spv");
    check!("fixtures/names/generics.slang.dxil");
}
