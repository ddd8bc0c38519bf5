//! `derive(...)`, and the format in which serde stores generated structs. Users keep files in this
//! format, so the texts and tokens here must never change.

use std::collections::HashSet;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{from_str, json, to_string};
use serde_test::{Token, assert_tokens};
use spirv_reflect::{
    BF16, DeviceAddress, F8E4M3, F8E5M2, F16, RowMajor, Strided, include_shader, init,
};

use crate::expansion::float_at;

include_shader!(mod std140 = "fixtures/macro/material.spv", derive(Debug, Clone, Serialize, Deserialize));
include_shader!(mod with_glam = "fixtures/macro/material.spv", math = glam, derive(serde::Serialize, ::serde::Deserialize));
include_shader!(mod scalar = "fixtures/macro/material-scalar.spv", math = nalgebra, derive(self::Serialize, Deserialize));
include_shader!(mod keys = "fixtures/macro/keys.spv", derive(Eq, std::hash::Hash, PartialOrd, Ord));
include_shader! {
    mod group { mod mesh = "fixtures/macro/mesh.vert.spv"; mod keys = "fixtures/macro/keys.spv"; },
    derive(Serialize)
}

// A glob of a generated module must not keep its derives from being found.
use std140::*;

const MATERIAL: &str = concat!(
    r#"{"roughness":0.25,"base_color":[0.1,0.2,0.3,1.0],"#,
    r#""basis":[[1.0,2.0,3.0],[4.0,5.0,6.0],[7.0,8.0,9.0]],"#,
    r#""uv_transform":[[11.0,12.0,13.0],[21.0,22.0,23.0]],"weights":[0.5,1.5,2.5],"#,
    r#""layers":[{"scroll":[0.0,1.0],"type":7},{"scroll":[2.0,3.0],"type":8}],"#,
    r#""sheen":0.1,"counter":4096}"#,
);

/// The bytes of `text` as a `T`, which must save as the same text.
fn load<T: Serialize + DeserializeOwned + bytemuck::Pod>(text: &str) -> Vec<u8> {
    let value: T = from_str(text).unwrap();
    assert_eq!(to_string(&value).unwrap(), text);
    bytemuck::bytes_of(&value).to_vec()
}

#[test]
fn one_file_loads_into_any_layout() {
    let padded = load::<Material>(MATERIAL);
    assert_eq!(load::<with_glam::Material>(MATERIAL), padded);
    let tight = load::<scalar::Material>(MATERIAL);
    // `baseColor.y`, `basis[1].z`, the second row of `uvTransform`, and `weights[2]`.
    let expected = [0.2, 6.0, 21.0, 2.5];
    assert_eq!([20, 56, 96, 144].map(|offset| float_at(&padded, offset)), expected);
    assert_eq!([8, 40, 68, 88].map(|offset| float_at(&tight, offset)), expected);
    assert_eq!(padded[4..16], [0; 12]);
}

#[test]
fn arrays_may_have_any_length() {
    let text = json!({
        "curve": Vec::from_iter((0..40u8).map(f32::from)),
        "palette": vec![[1.0, 2.0, 3.0, 4.0]; 33],
        "grid": [vec![5; 33], vec![6; 33]],
    });
    fn load<T: Serialize + DeserializeOwned>(text: &serde_json::Value) -> T {
        let value: T = serde_json::from_value(text.clone()).unwrap();
        assert_eq!(&serde_json::to_value(&value).unwrap(), text);
        value
    }
    assert_eq!(load::<Long>(&text).curve[39], 39.0);
    assert_eq!(load::<with_glam::Long>(&text).palette[32].w, 4.0);
    assert_eq!(load::<scalar::Long>(&text).grid[1][32], 6);
}

#[test]
fn a_wrong_file_is_an_error() {
    for (from, to, expected) in [
        ("[0.5,1.5,2.5]", "[0.5,1.5]", "invalid length 2, expected an array of length 3"),
        ("[0.5,1.5,2.5]", "[1,2,3,4,5]", "invalid length 5, expected an array of length 3"),
        (",[21.0,22.0,23.0]", "", "invalid length 1, expected an array of length 2"),
        (r#""sheen":0.1"#, r#""sheen":70000"#, "expected a number in the range of `F16`"),
        ("roughness", "smoothness", "missing field `roughness`"),
    ] {
        let error = from_str::<Material>(&MATERIAL.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

/// RON and binary formats tell a tuple from a sequence, and a newtype from its contents.
#[test]
fn members_look_like_plain_values_to_every_format() {
    let pair = [Token::Tuple { len: 2 }, Token::U32(1), Token::U32(2), Token::TupleEnd];
    assert_tokens(&[1u32, 2], &pair);
    assert_tokens(&Strided::<u32, 2>::new([1, 2]), &pair);
    assert_tokens(&RowMajor([1u32, 2]), &pair);
    assert_tokens(&DeviceAddress::<()>::new(9), &[Token::U64(9)]);
    assert_tokens(&F16(0x3e00), &[Token::F32(1.5)]);
    assert_tokens(&BF16(0x3fc0), &[Token::F32(1.5)]);
    assert_tokens(&F8E4M3(0x3c), &[Token::F32(1.5)]);
    assert_tokens(&F8E5M2(0x3e), &[Token::F32(1.5)]);
}

#[test]
fn every_finite_half_float_survives() {
    for bits in (0..=u16::MAX).filter(|&bits| half::f16::from_bits(bits).is_finite()) {
        assert_eq!(from_str::<F16>(&to_string(&F16(bits)).unwrap()).unwrap(), F16(bits));
    }
}

#[test]
fn vertices_and_constants_get_the_derives_too() {
    assert_eq!(to_string(&group::keys::Specialization::DEFAULT).unwrap(), r#"{"steps":4}"#);
    let vertex = serde_json::to_value(group::mesh::vertex::Vertex::ZERO).unwrap();
    assert_eq!(vertex["position"], json!([0.0, 0.0, 0.0]));
}

#[test]
fn derived_comparisons_ignore_padding() {
    let key = init!(keys::Key { first: 1, ids: [2, 3].into(), counter: DeviceAddress::NULL });
    let mut dirty = key;
    for padding in [4, 20] {
        bytemuck::bytes_of_mut(&mut dirty)[padding] = 0xff;
    }
    let later = init!(keys::Key { ids: [2, 4].into(), ..key });
    assert_eq!(HashSet::from([key, dirty, later]).len(), 2);
    assert!(dirty.cmp(&key).is_eq() && dirty < later);
}
