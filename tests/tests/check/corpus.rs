//! The corpus against the verdicts in its reference answers.

use std::path::PathBuf;

use serde_json::Value;
use spirv_reflect::spirv::StorageClass;
use spirv_reflect::{Member, Module, TypeKind, Variable};
use spirv_reflect_tests::files;

/// Each SPIR-V module that has a reference answer.
pub fn answered() -> impl Iterator<Item = (PathBuf, Module, Value)> {
    files::find(&files::corpus(), ".spv.json").into_iter().map(|answer| {
        let path = answer.with_extension("");
        let module = Module::from_path(&path).unwrap();
        (path, module, serde_json::from_slice(&files::read(&answer)).unwrap())
    })
}

fn members(holder: &Value) -> impl Iterator<Item = &Value> {
    holder["members"].as_array().into_iter().flatten()
}

fn holds_wide_vector(member: &Value) -> bool {
    let ty = member["type"].as_str().unwrap_or_default().trim_start_matches(['i', 'u']);
    matches!(ty, "vec3" | "vec4") || members(member).any(holds_wide_vector)
}

/// The answers come from spirv-val 2026.4, which passes two kinds of block that Vulkan allows only
/// with `scalarBlockLayout`. It does not look at shader records, and, unlike 2026.2, it lets an
/// array of structs that hold a `vec3` or a `vec4` have a stride that is no multiple of 16.
fn is_misjudged(module: &Module, reference: &Value) -> bool {
    let is_packed = |member: &Value| {
        member["array_stride"].as_u64().is_some_and(|stride| stride % 16 != 0)
            && holds_wide_vector(member)
    };
    let packed_record = |variable: Variable<'_>| {
        let straddles = |member: Member<'_>| {
            let is_vector = matches!(member.ty().kind(), TypeKind::Vector { len: 3, .. });
            is_vector && member.offset().is_some_and(|offset| offset % 16 > 4)
        };
        variable.storage_class() == StorageClass::SHADER_RECORD_BUFFER_KHR
            && variable.ty().members().any(straddles)
    };
    reference["bindings"].as_array().into_iter().flatten().flat_map(members).any(is_packed)
        || module.variables().any(packed_record)
}

#[test]
#[ignore = "needs SHADER_CORPUS"]
fn valid_modules_pass_and_have_the_reference_block_layout() {
    let (mut wrong, mut compared) = (Vec::new(), 0);
    for (path, module, reference) in answered() {
        if reference["valid"] == true {
            compared += 1;
            wrong.extend(module.check().iter().map(|fault| format!("{}: {fault}", path.display())));
        }
        if let Some(expected) = reference["block_layout"].as_str() {
            let expected =
                if is_misjudged(&module, &reference) { "scalarBlockLayout" } else { expected };
            let (layout, needs) = (module.block_layout(), module.requirements());
            let is_layout =
                |name: &&str| ["scalarBlockLayout", "uniformBufferStandardLayout"].contains(name);
            let feature = needs.features.into_iter().find(is_layout).unwrap_or("standard");
            if layout.to_string() != expected || feature != expected {
                wrong.push(format!("{}: {layout} and {feature}, not {expected}", path.display()));
            }
        }
    }
    assert!(compared > 0 && wrong.is_empty(), "{}", wrong.join("\n"));
}
