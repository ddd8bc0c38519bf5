//! Typed reads and writes.

use std::borrow::Cow;

use spirv_reflect::{TooShort, include_shader, init};

use crate::expansion::float_at;

include_shader!(mod fog = "fixtures/spirv/vec3-packing.spv");
include_shader!(mod cull = "fixtures/macro/cull.comp.spv");

#[test]
fn writes_need_no_alignment_and_touch_only_the_block() {
    let mut buffer = [0xff; 64];
    fog::bindings::FOG
        .write(&mut buffer[1..], &fog::Fog { density: 0.5, ..fog::Fog::ZERO })
        .unwrap();
    assert_eq!((float_at(&buffer, 29), buffer[0], buffer[48], buffer[49]), (0.5, 0xff, 0, 0xff));
}

#[test]
fn a_short_slice_is_an_error_and_stays_as_it_was() {
    let mut buffer = [0xff; 47];
    assert_eq!(
        fog::bindings::FOG.write(&mut buffer, &fog::Fog::ZERO),
        Err(TooShort { needed: 48, available: 47 })
    );
    let visible = cull::bindings::VISIBLE;
    assert!(visible.write_elements(&mut buffer, 1, &[[0.0; 3]; 2]).is_err());
    assert!(visible.write_elements(&mut buffer, usize::MAX, &[[0.0; 3]]).is_err());
    assert!(visible.read_elements(&buffer, usize::MAX).is_err());
    assert_eq!(buffer, [0xff; 47]);
}

#[test]
fn stride_rounds_up_to_the_devices_alignment() {
    const STRIDE: u64 = fog::bindings::FOG.stride(256);
    assert_eq!(
        [STRIDE, fog::bindings::FOG.stride(32), fog::bindings::FOG.stride(16)],
        [256, 64, 48]
    );
}

#[test]
fn padded_elements_are_spread_and_gathered() {
    let (visible, centres) = (cull::bindings::VISIBLE, [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
    let mut buffer = vec![0xff; visible.size_for(3) as usize];
    visible.write_elements(&mut buffer, 1, &centres).unwrap();
    assert_eq!(buffer[16..], *bytemuck::bytes_of(&[1f32, 2.0, 3.0, 0.0, 4.0, 5.0, 6.0, 0.0]));
    assert_eq!(buffer[16..], *visible.element_bytes(&centres));
    assert_eq!(visible.read_elements(&buffer, 3).unwrap()[1..], centres);
}

#[test]
fn a_header_precedes_elements_that_are_copied_whole() {
    let lights = cull::bindings::LIGHTS;
    let items = [cull::Light { kind: 7, ..cull::Light::ZERO }; 2];
    let mut buffer = vec![0; lights.size_for(items.len()) as usize];
    lights.write_header(&mut buffer, &init!(cull::Lights { count: 2 })).unwrap();
    lights.write_elements(&mut buffer, 0, &items).unwrap();
    assert_eq!((buffer.len(), buffer[0], lights.offset_of(1), buffer[64 + 12]), (112, 2, 64, 7));
    assert!(matches!(lights.element_bytes(&items), Cow::Borrowed(_)));

    let mut header = cull::Lights::ZERO;
    lights.read_header_into(&buffer, &mut header).unwrap();
    assert_eq!((header.count, lights.read_elements(&buffer, 2).unwrap()), (2, items.to_vec()));
}
