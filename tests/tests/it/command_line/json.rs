//! `--json`, against the answers in the fixtures' headers and sources.

use serde_json::{Value as Json, json};
use spirv_reflect_tests::files;

use crate::command_line::{all_cases, items, look_up, run, run_on};

fn module(file: &str) -> Json {
    run(&format!("--json {file}")).exits(0).json()[0]["module"].clone()
}

fn name(object: &Json) -> &str {
    object["name"].as_str().unwrap_or("(unnamed)")
}

/// As in `struct Fog: tint @0; wind @16`.
fn struct_line(ty: &Json) -> String {
    let members = items(&ty["members"]).iter().enumerate().map(|(index, member)| {
        let name = member["name"].as_str().map_or(format!("#{index}"), String::from);
        format!("{name} @{}", member["offset"])
    });
    format!("struct {}: {}", name(ty), Vec::from_iter(members).join("; "))
}

/// The facts of a module in the words of the headers, without types.
fn facts(module: &Json) -> Vec<String> {
    let mut facts = Vec::new();
    for ty in items(&module["types"]).iter().filter(|ty| ty["kind"] == "struct") {
        facts.extend([struct_line(ty), format!("size {}: {}", name(ty), ty["size"])]);
    }
    for binding in items(&module["bindings"]) {
        let (slot, kind) = (&binding["slot"], binding["kind"].as_str().unwrap().replace(' ', "-"));
        let count = binding["count"].as_u64().map_or("unbounded".into(), |count| count.to_string());
        let spec = if binding["count_specialized"] == true { "spec:" } else { "" };
        let ty = look_up(module, "types", &binding["type"]);
        let block = if ty["block"] == true { format!(" {}", name(ty)) } else { String::new() };
        let (name, set, binding) = (name(binding), &slot["set"], &slot["binding"]);
        facts.push(format!("var {name}: {set}.{binding} {kind} x{spec}{count}{block}"));
    }
    for index in items(&module["push_constants"]) {
        let variable = look_up(module, "variables", index);
        let block = name(look_up(module, "types", &variable["type"]));
        facts.push(format!("var {}: push-constant {block}", name(variable)));
    }
    for entry in items(&module["entry_points"]) {
        let used = items(&entry["uses"]).iter().filter(|it| it["usage"][0] == "static");
        let variables = used.map(|it| look_up(module, "variables", &it["variable"]));
        let is_resource =
            |it: &&Json| it["storage_class"] != "Input" && it["storage_class"] != "Output";
        let mut names = Vec::from_iter(variables.filter(is_resource).map(name));
        names.sort_unstable();
        facts.push(format!("used {}: {}", name(entry), names.join(" ")));
    }
    facts
}

fn without_types(line: &str) -> String {
    let Some((title, members)) = line.split_once(": ").filter(|_| line.starts_with("struct "))
    else {
        return line.into();
    };
    let members = members.split("; ").map(|member| {
        let words = Vec::from_iter(member.split(' '));
        format!("{} {}", words[0], words[2])
    });
    format!("{title}: {}", Vec::from_iter(members).join("; "))
}

#[test]
fn the_answers_in_the_headers_hold() {
    let mut compared = 0;
    for source in files::find(&files::fixture("spirv"), "") {
        let binary = source.with_extension("spv");
        if source == binary || !binary.exists() {
            continue;
        }
        let facts = facts(&run_on("--json", &[binary]).exits(0).json()[0]["module"]);
        for line in String::from_utf8(files::read(&source)).unwrap().lines() {
            let Some(answer) = line.strip_prefix("// ").or(line.strip_prefix("; ")) else {
                continue;
            };
            if ["struct ", "var ", "size ", "used "].iter().any(|key| answer.starts_with(key)) {
                assert!(facts.contains(&without_types(answer)), "`{answer}` is not in {facts:#?}");
                compared += 1;
            }
        }
    }
    assert!(compared > 80, "{compared}");
}

#[test]
fn every_case_has_the_documented_shape() {
    let cases = all_cases();
    assert_eq!(run_on("--json", &cases).exits(0).json().len(), cases.len());
}

#[test]
fn strides_and_majorness_are_in_the_type_table() {
    let module = module("../spirv/row-major-nonsquare.spv");
    let joints = &look_up(&module, "types", &module["bindings"][0]["type"])["members"][2];
    assert_eq!(
        [&joints["matrix_stride"], &joints["qualifiers"]],
        [&json!(16), &json!(["row_major"])]
    );
    let array = look_up(&module, "types", &joints["type"]);
    assert_eq!([&array["length"], &array["stride"], &array["size"]], [2, 48, 96]);
    let matrix = look_up(&module, "types", &array["element"]);
    assert_eq!([&matrix["columns"], &matrix["rows"]], [4, 3]);
}

#[test]
fn an_entry_point_tells_what_it_touches() {
    let module = module("lit.frag.spv");
    let entry = &module["entry_points"][0];
    let members = |variable: &str| {
        let is_it = |it: &&Json| look_up(&module, "variables", &it["variable"])["name"] == variable;
        items(&entry["uses"]).iter().find(is_it).unwrap()["members"].clone()
    };
    assert_eq!([members("scene"), members("lamps")], [json!([0, 5]), Json::Null]);
    assert_eq!([&entry["inputs"][0]["location"], &entry["inputs"][0]["length"]], [0, 2]);
    assert_eq!(entry["function"], module["functions"][0]["id"]);
    assert_eq!(
        self::module("../spirv/workgroup-size-id.spv")["entry_points"][0]["workgroup_size"],
        json!({"size": [24, 2, 1], "specializable": [true, false, false], "constant_ids": [9, null, null]})
    );
}

#[test]
fn defaults_that_are_no_numbers_are_named() {
    let constants = &module("faulty.spv")["spec_constants"];
    assert_eq!([&constants[0]["default"], &constants[0]["bits"]], ["NaN", "0x7fc00000"]);
    assert_eq!(constants[1]["default"], "-inf");
}

#[test]
fn a_root_signature_is_as_its_source_says() {
    let root = &module("../dxil/rootsig.dxil")["dxil"]["root_signature"];
    let [constants, frame, table] = items(&root["parameters"]) else { panic!("{root}") };
    assert_eq!(constants["words"], 5);
    assert_eq!(frame["slot"], json!({"set": 2, "binding": 1, "class": "b"}));
    assert_eq!(
        [&table["visibility"], &table["ranges"][0]["count"]],
        [&json!("fragment"), &json!(2)]
    );
    assert_eq!(root["static_samplers"][0]["slot"]["class"], "s");
}

#[test]
fn a_bad_file_is_an_entry_with_an_error() {
    let files = run("--json lit.frag lit.vert.spv absent.spv").exits(2).json();
    let has = |key: &str| Vec::from_iter(files.iter().map(|file| !file[key].is_null()));
    assert_eq!((has("error"), has("module")), (vec![true, false, true], vec![false, true, false]));
    assert_eq!(files[2]["error"], json!({"message": "there is no such file", "offset": null}));
}
