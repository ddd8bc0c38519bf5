//! Keeps `docs/command-line.md` true: its examples, and the JSON's shape. Also the README's byte map.

use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use serde_json::Value as Json;
use spirv_reflect_tests::files;

use crate::command_line::{Run, command, items};

const MANUAL: &str = include_str!("../../../../docs/command-line.md");
const README: &str = include_str!("../../../../README.md");
const TRANSCRIPT: &str = include_str!("../../../fixtures/command-line/transcript.md");

/// A key's name, and the shape of its value.
type Key = (&'static str, &'static str);

/// The keys of each object, and those that each kind of `Type` adds.
///
/// In the manual, an entry is `Name  key: shape (remark), …` and goes on in indented lines.
static KEYS: LazyLock<HashMap<&str, Vec<Key>>> = LazyLock::new(|| {
    let mut keys = HashMap::<_, Vec<_>>::new();
    let mut name = "";
    let listings = MANUAL.split("```text").skip(1).map(|rest| rest.split("```").next().unwrap());
    for line in listings.flat_map(str::lines).filter(|line| !line.is_empty()) {
        name = line.split(' ').next().filter(|first| !first.is_empty()).unwrap_or(name);
        let words =
            Vec::from_iter(line.split(['(', ')']).step_by(2).flat_map(str::split_whitespace));
        let key = |pair: &[&'static str]| {
            Some((pair[0].strip_suffix(':')?, pair[1].trim_end_matches(',')))
        };
        keys.entry(name).or_default().extend(words.windows(2).filter_map(key));
    }
    keys
});

fn has_shape(json: &Json, shape: &str) -> Result<(), String> {
    if let Some(inner) = shape.strip_suffix('?') {
        return if json.is_null() { Ok(()) } else { has_shape(json, inner) };
    }
    let fits = match (shape, json) {
        ("string", Json::String(_)) | ("boolean", Json::Bool(_)) => true,
        ("integer", Json::Number(number)) => !number.is_f64(),
        ("number", Json::Number(_) | Json::Bool(_)) => true,
        ("number", Json::String(name)) => ["NaN", "inf", "-inf"].contains(&name.as_str()),
        (_, Json::Array(_)) if shape.starts_with('[') => {
            let inner = &shape[1..shape.len() - 1];
            return items(json).iter().try_for_each(|item| has_shape(item, inner));
        }
        (_, Json::Object(object)) if KEYS.contains_key(shape) => {
            let kind = json["kind"].as_str().filter(|_| shape == "Type");
            let of_kind = kind.and_then(|kind| KEYS.get(kind)).into_iter().flatten();
            let keys = Vec::from_iter(KEYS[shape].iter().chain(of_kind));
            for &&(key, value_shape) in &keys {
                let value = object.get(key).ok_or_else(|| format!("{shape} lacks {key}"))?;
                has_shape(value, value_shape).map_err(|fault| format!("{key}: {fault}"))?;
            }
            keys.len() == object.len()
        }
        _ => false,
    };
    if fits { Ok(()) } else { Err(format!("{json} is no {shape}")) }
}

#[track_caller]
pub fn assert_shape(json: &Json, shape: &str) {
    assert_eq!(has_shape(json, shape), Ok(()), "in {}", json["file"]);
}

#[test]
fn a_missing_extra_or_mistyped_key_is_noticed() {
    let verdict = |text| has_shape(&serde_json::from_str(text).unwrap(), "Error").is_ok();
    assert!(verdict(r#"{"message": "", "offset": null}"#));
    assert!(!verdict(r#"{"message": ""}"#));
    assert!(!verdict(r#"{"message": "", "offset": 1, "more": 1}"#));
    assert!(!verdict(r#"{"message": null, "offset": 1}"#));
}

/// Runs each `console` block of `page` in `folder`.
fn assert_real_output(page: &str, folder: &Path) {
    let page = page.replace("\r\n", "\n");
    let examples = Vec::from_iter(page.split("```console\n$ shader-inspect ").skip(1));
    assert!(!examples.is_empty());
    for example in examples {
        let (line, expected) = example.split("```").next().unwrap().split_once('\n').unwrap();
        let Run { stdout, stderr, .. } =
            Run::of(command(line.split_whitespace()).current_dir(folder));
        assert!(stdout == expected && stderr.is_empty(), "`{line}` prints:\n{stdout}{stderr}");
    }
}

#[test]
fn the_examples_show_the_real_output() {
    assert_real_output(MANUAL, &files::fixture("command-line"));
}

#[test]
fn the_readme_shows_the_real_byte_map() {
    assert_real_output(README, &files::workspace().join("spirv-reflect"));
}

#[test]
fn the_output_is_that_of_the_transcript() {
    assert_real_output(TRANSCRIPT, &files::fixture("command-line"));
}
