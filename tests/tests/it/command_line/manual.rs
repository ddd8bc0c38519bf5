//! Keeps `docs/command-line.md` true: its examples, and its tables of the JSON's shape.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde_json::Value as Json;

use crate::command_line::{Run, items, run};

const MANUAL: &str = include_str!("../../../../docs/command-line.md");

struct Key {
    name: &'static str,
    value: &'static str,
    /// The kinds of type that have it. Empty for all.
    kinds: Vec<&'static str>,
}

static TABLES: LazyLock<HashMap<&str, Vec<Key>>> = LazyLock::new(|| {
    let key = |row: &'static str| {
        let cells = Vec::from_iter(row.split('|').map(|cell| cell.trim_matches([' ', '`'])));
        let kinds = cells[4].split("`, `").filter(|kind| !kind.is_empty()).collect();
        Key { name: cells[1], value: cells[2], kinds }
    };
    let table = |section: &'static str| {
        let section = section.split("\n## ").next().unwrap();
        let rows = section.lines().filter(|line| line.starts_with("| `"));
        (section.lines().next().unwrap(), rows.map(key).collect())
    };
    MANUAL.split("\n### ").skip(1).map(table).collect()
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
        (_, Json::Object(object)) if TABLES.contains_key(shape) => {
            let applies =
                |key: &&Key| key.kinds.is_empty() || key.kinds.iter().any(|it| json["kind"] == *it);
            let keys = Vec::from_iter(TABLES[shape].iter().filter(applies));
            for key in &keys {
                let value =
                    object.get(key.name).ok_or_else(|| format!("{shape} lacks {}", key.name))?;
                has_shape(value, key.value).map_err(|fault| format!("{}: {fault}", key.name))?;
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

#[test]
fn the_examples_show_the_real_output() {
    let manual = MANUAL.replace("\r\n", "\n");
    let examples = Vec::from_iter(manual.split("```console\n$ shader-inspect ").skip(1));
    assert!(!examples.is_empty());
    for example in examples {
        let (line, expected) = example.split("```").next().unwrap().split_once('\n').unwrap();
        let Run { stdout, stderr, .. } = run(line);
        assert!(stdout == expected && stderr.is_empty(), "`{line}` prints:\n{stdout}{stderr}");
    }
}
