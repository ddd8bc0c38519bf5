//! Compares a reference answer with the model's facts.

use serde_json::Value as Json;

/// Lists whose order states nothing.
const UNORDERED: [&str; 7] =
    ["entry_points", "uses", "inputs", "outputs", "bindings", "push_constants", "spec_constants"];

/// The number of facts compared, or the first that differs.
pub type Outcome = Result<usize, String>;

/// Compares each fact in `expected`, the value of `key`. A key that the model lacks is a difference.
pub fn compare(key: &str, expected: &Json, found: &Json) -> Outcome {
    match (expected, found) {
        (Json::Object(expected), Json::Object(found)) => expected
            .iter()
            .map(|(key, expected)| {
                let found = found.get(key).ok_or_else(|| format!(".{key}: an unknown key"))?;
                compare(key, expected, found).map_err(|fault| format!(".{key}{fault}"))
            })
            .sum(),
        (Json::Array(expected), Json::Array(found)) if expected.len() != found.len() => {
            Err(format!(": expected {} items, found {}", expected.len(), found.len()))
        }
        (Json::Array(expected), Json::Array(found)) if UNORDERED.contains(&key) => {
            Ok(1 + compare_unordered(expected, found)?)
        }
        (Json::Array(expected), Json::Array(found)) => {
            let mut facts = 1;
            for (index, (expected, found)) in expected.iter().zip(found).enumerate() {
                let outcome = match key {
                    "members" => compare_member(index, expected, found),
                    _ => compare("", expected, found),
                };
                facts += outcome.map_err(|fault| format!("[{index}]{fault}"))?;
            }
            Ok(facts)
        }
        _ if expected == found => Ok(1),
        _ => Err(format!(": expected {expected}, found {found}")),
    }
}

fn compare_unordered(expected: &[Json], found: &[Json]) -> Outcome {
    let mut left: Vec<&Json> = found.iter().collect();
    let mut facts = 0;
    for (index, expected) in expected.iter().enumerate() {
        let matched = left
            .iter()
            .enumerate()
            .find_map(|(at, found)| Some((at, compare("", expected, found).ok()?)));
        let Some((at, count)) = matched else {
            let same_place = |found: &&&Json| {
                ["set", "binding", "location", "id"].iter().all(|key| found[key] == expected[key])
            };
            let nearest = left.iter().find(same_place).unwrap_or(&left[0]);
            return compare("", expected, nearest).map_err(|fault| format!("[{index}]{fault}"));
        };
        left.remove(at);
        facts += count;
    }
    Ok(facts)
}

fn compare_member(index: usize, expected: &Json, found: &Json) -> Outcome {
    match expected["name"].as_str() {
        Some(name) if is_tidied(name, found["name"].as_str(), index) => {
            let mut found = found.clone();
            found["name"] = name.into();
            compare("", expected, &found)
        }
        _ => compare("", expected, found),
    }
}

/// Whether SPIRV-Cross would turn a member's own name into `tidied`, to make it legal GLSL.
fn is_tidied(tidied: &str, own: Option<&str>, index: usize) -> bool {
    own.is_none() && tidied == format!("_m{index}")
}
