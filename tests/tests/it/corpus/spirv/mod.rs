//! `NAME.spv` against `NAME.spv.json`.

mod compare;
mod describe;

use std::collections::HashMap;
use std::path::Path;

use serde_json::{Value as Json, json};
use spirv_reflect::Module;
use spirv_reflect_tests::{errata, files};

use self::compare::{Outcome, compare};

fn compare_module(code: &[u8], answer: &Json) -> Outcome {
    let module = Module::from_bytes(code).map_err(|error| format!(": {error}"))?;
    let corrected = errata::block_layout(&module, answer);
    let mut answer = answer.as_object().ok_or(": the answer is no object")?.clone();
    answer.extend(corrected.map(|layout| ("block_layout".into(), layout.into())));
    let (valid, complaint) = (answer.remove("valid"), answer.remove("spirv_val"));
    let verdicts = compare_verdict(&module, valid, complaint.is_some())?;
    Ok(verdicts + compare("", &answer.into(), &describe::module(&module))?)
}

/// `check` has only a part of the validator's rules, so it must pass a valid module but need not
/// refuse an invalid one. That verdict is held against the validator's message alone, and not counted.
fn compare_verdict(module: &Module, valid: Option<Json>, has_complaint: bool) -> Outcome {
    match (valid, has_complaint) {
        (None, _) | (Some(Json::Bool(false)), true) => Ok(0),
        (Some(Json::Bool(true)), false) => match module.check().first() {
            None => Ok(1),
            Some(fault) => Err(format!(".valid: expected no fault, found {fault}")),
        },
        (Some(verdict), _) => Err(format!(".valid: {verdict} contradicts `spirv_val`")),
    }
}

/// A module's code and its answer.
fn load(answer: &Path) -> (Vec<u8>, Json) {
    let json = serde_json::from_slice(&files::read(answer));
    let json = json.unwrap_or_else(|error| panic!("{}: {error}", answer.display()));
    (files::read(&answer.with_extension("")), json)
}

#[test]
#[ignore = "needs the corpus"]
fn every_fact_agrees() {
    let answers = files::find(&files::corpus(), ".spv.json");
    let (mut facts, mut faults) = (0, Vec::new());
    for path in &answers {
        let (code, answer) = load(path);
        let layout = Module::from_bytes(&code)
            .ok()
            .and_then(|module| errata::block_layout(&module, &answer));
        if layout.is_some_and(|layout| answer["block_layout"] != layout) {
            crate::corpus::report(&format!(
                "SPIR-V: corrected the block_layout in {}",
                path.display()
            ));
        }
        match compare_module(&code, &answer) {
            Ok(count) => facts += count,
            Err(fault) => faults.push(format!("{} {fault}", path.display())),
        }
    }
    assert!(faults.is_empty(), "{}\n{} modules differ", faults.join("\n"), faults.len());
    crate::corpus::report(&format!("SPIR-V: compared {facts} facts in {} modules", answers.len()));
}

/// Each fact in `json` as a JSON pointer, with its kind: the same path without the indices.
fn facts(json: &Json, pointer: String, kind: String, found: &mut Vec<(String, String)>) {
    match json {
        Json::Object(fields) => fields.iter().for_each(|(key, value)| {
            facts(value, format!("{pointer}/{key}"), format!("{kind}/{key}"), found);
        }),
        Json::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                facts(item, format!("{pointer}/{index}"), format!("{kind}/*"), found);
            }
            found.push((pointer, kind));
        }
        _ => found.push((pointer, kind)),
    }
}

fn alter(fact: &mut Json) {
    match fact {
        Json::Bool(value) => *value = !*value,
        Json::String(text) => text.push('x'),
        Json::Array(items) if items.is_empty() => items.push(1.into()),
        Json::Array(items) => _ = items.pop(),
        Json::Number(number) if number.is_f64() => *fact = (number.as_f64().unwrap() + 0.5).into(),
        _ => *fact = (fact.as_i64().unwrap_or(0) + 1).into(),
    }
}

#[test]
#[ignore = "needs the corpus"]
fn altering_a_fact_of_any_kind_fails() {
    const TRIES_FOR_EACH_KIND: usize = 20;
    let mut tries = HashMap::new();
    for path in files::find(&files::corpus(), ".spv.json") {
        let (code, answer) = load(&path);
        let mut found = Vec::new();
        facts(&answer, String::new(), String::new(), &mut found);
        // The validator's message is prose, and no fact.
        for (pointer, kind) in found.into_iter().filter(|(_, kind)| kind != "/spirv_val") {
            let tried = tries.entry(kind).or_insert(0);
            if *tried < TRIES_FOR_EACH_KIND {
                *tried += 1;
                let mut altered = answer.clone();
                alter(altered.pointer_mut(&pointer).unwrap());
                assert!(compare_module(&code, &altered).is_err(), "{} {pointer}", path.display());
            }
        }
    }
    crate::corpus::report(&format!(
        "SPIR-V: altered {} kinds of fact, and each was noticed",
        tries.len()
    ));
}

#[test]
fn an_unknown_key_is_not_skipped() {
    let code = files::read(&files::fixture("spirv/vec3-packing.spv"));
    assert_eq!(compare_module(&code, &json!({"bindings": [{"set": 0}]})), Ok(2));
    for answer in [json!({"colour": 1}), json!({"bindings": [{"colour": 1}]})] {
        assert!(compare_module(&code, &answer).unwrap_err().contains("colour: an unknown key"));
    }
}
