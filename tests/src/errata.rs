//! Where the corpus's reference answers disagree with the Vulkan specification.

use serde_json::Value;
use spirv_reflect::spirv::StorageClass;
use spirv_reflect::{Member, Module, TypeKind, Variable};

/// The `block_layout` of a reference answer, corrected where it is known to be too lenient.
pub fn block_layout<'a>(module: &Module, reference: &'a Value) -> Option<&'a str> {
    match reference["block_layout"].as_str()? {
        "standard" if is_misjudged(module, reference) => Some("scalarBlockLayout"),
        stated => Some(stated),
    }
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
