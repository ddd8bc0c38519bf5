//! `types(Object.kind = Kind)` on generated structs. What it refuses is in `ui/field-types.rs`.

use ash::vk;
use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};
use serde::{Deserialize, Serialize};
use spirv_reflect::members::Checked;
use spirv_reflect::{TooShort, include_shader, init};

#[derive(Clone, Copy, Debug, PartialEq, NoUninit, CheckedBitPattern, Serialize, Deserialize)]
#[repr(u32)]
pub enum Kind {
    Opaque = 1,
    Glass = 5,
}

#[derive(Clone, Copy, Debug, PartialEq, NoUninit, CheckedBitPattern)]
#[repr(i32)]
pub enum Side {
    Back = -1,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct Texture(u32);

/// It is neither `Debug` nor `PartialEq`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Place {
    x: f32,
    y: f32,
    z: f32,
}

include_shader!(
    mod shader = "fixtures/macro/material.spv",
    types(
        Object.kind = Kind, Object.albedo = Texture, Object.side = Side, Object.place = Place,
        Object.draw = vk::DrawIndexedIndirectCommand,
    )
);
include_shader!(mod saved = "fixtures/macro/material.spv", types(Layer.type = Kind), derive(Serialize, Deserialize));
include_shader! {
    mod group {
        mod mesh = "fixtures/macro/mesh.vert.spv", types(Vertex.position = Place);
        mod material = "fixtures/macro/material.spv", types(Object.kind = Kind);
    }
}

use shader::Object;
use shader::bindings::OBJECT;

const GLASS: Object = init!(Object {
    kind: Checked::new(Kind::Glass),
    albedo: Texture(9),
    side: Checked::new(Side::Back),
    place: Place { x: 1.0, y: 2.0, z: 3.0 },
    draw: vk::DrawIndexedIndirectCommand {
        index_count: 36,
        instance_count: 2,
        first_index: 0,
        vertex_offset: -4,
        first_instance: 7,
    },
});

#[test]
fn the_shader_gets_the_bytes_of_each_type() {
    let [x, y, z] = [1.0f32, 2.0, 3.0].map(|float| float.to_bits() as i32);
    let words: &[i32] = bytemuck::cast_slice(OBJECT.bytes(&GLASS));
    assert_eq!(words, [5, 9, -1, 0, x, y, z, 36, 2, 0, -4, 7]);
    let _: Place = group::mesh::vertex::Vertex::ZERO.position;
    let _: Checked<Kind> = group::material::Object::ZERO.kind;
}

#[test]
fn a_value_that_the_enum_lacks_is_an_error() {
    let mut buffer = OBJECT.bytes(&GLASS).to_vec();
    assert_eq!(OBJECT.read(&buffer).unwrap().kind.get(), Ok(Kind::Glass));
    buffer[0] = 3;
    let object = OBJECT.read(&buffer).unwrap();
    assert_eq!((object.kind.get().unwrap_err().bits, object.side.get()), (3, Ok(Side::Back)));
    assert_eq!(OBJECT.bytes(&object), buffer);
    assert_eq!(OBJECT.read(&buffer[1..]), Err(TooShort { needed: 48, available: 47 }));
}

#[test]
fn the_struct_still_compares_and_prints() {
    let other = init!(Object { kind: Checked::from_bits(3), ..GLASS });
    assert_ne!(other, GLASS);
    assert_eq!(init!(Object { kind: Kind::Glass.into(), ..other }), GLASS);
    let expected = "Object { kind: <invalid: 3>, albedo: Texture(9), side: Back, \
        place: [1.0, 2.0, 3.0], draw: DrawIndexedIndirectCommand { index_count: 36";
    assert!(format!("{other:?}").starts_with(expected), "{other:?}");
}

#[test]
fn an_enum_is_stored_by_name() {
    let text = r#"{"scroll":[0.0,1.0],"type":"Glass"}"#;
    let layer: saved::Layer = serde_json::from_str(text).unwrap();
    assert_eq!(layer.r#type.to_bits(), 5);
    assert_eq!(serde_json::to_string(&layer).unwrap(), text);
    let error = serde_json::to_string(&saved::Layer::ZERO).unwrap_err();
    assert!(error.to_string().starts_with("0 is no value of"), "{error}");
}
