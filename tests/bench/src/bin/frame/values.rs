//! Comparing, saving and loading generated structs, beside derives on plain ones.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use spirv_reflect::F16;

use crate::{compare, shader};

#[derive(PartialEq, Serialize, Deserialize)]
struct Camera {
    view: [[f32; 4]; 4],
    projection: [[f32; 4]; 4],
    normal: [[f32; 3]; 3],
    eye: [f32; 3],
    sun: [f32; 3],
    exposure: f32,
}

#[derive(Serialize, Deserialize)]
struct Curve {
    samples: [f32; 32],
}

pub fn run() {
    crate::heading();
    let camera = crate::camera();
    let plain = || through_json::<Camera>(&camera);
    compare(
        ("`==`", "a derive"),
        10_000,
        &mut ([camera; 2], [plain(), plain()]),
        |([first, second], _)| assert!(first == second),
        |(_, [first, second])| assert!(first == second),
    );
    json::<_, Camera>("a struct", "a derive", camera);
    let samples = std::array::from_fn(|index| F16::from((index as f32).sin()));
    json::<_, Curve>("32 halves", "`f32`s", shader::Curve { samples });
}

fn through_json<T: DeserializeOwned>(value: &impl Serialize) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn json<Ours: Serialize + DeserializeOwned, Plain: Serialize + DeserializeOwned>(
    what: &str,
    rival: &str,
    value: Ours,
) {
    let mut text = serde_json::to_string(&value).unwrap();
    compare(
        (&format!("Saving {what} as JSON"), rival),
        100,
        &mut (through_json::<Plain>(&value), value),
        |(_, ours)| serde_json::to_string(ours).unwrap(),
        |(plain, _)| serde_json::to_string(plain).unwrap(),
    );
    compare(
        (&format!("Loading {what} from JSON"), rival),
        100,
        &mut text,
        |text| serde_json::from_str::<Ours>(text).unwrap(),
        |text| serde_json::from_str::<Plain>(text).unwrap(),
    );
}
