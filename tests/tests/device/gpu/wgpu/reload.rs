//! A layout and its entries rest on what the old code did. New code may not do more.

use spirv_reflect::include_shader;
use spirv_reflect_tests::tools;

include_shader!(mod inferred = "fixtures/gpu/fetch.comp.spv");
include_shader!(mod told = "fixtures/gpu/fetch.comp.spv", bindings(HEIGHTS(unfilterable), NEAREST(unfilterable)));

fn build(value: &str) -> Vec<u8> {
    let source = include_str!("../../../../fixtures/gpu/fetch.comp");
    tools::glslc("comp", source, &[&format!("-DVALUE={value}")])
}

#[test]
#[ignore = "needs glslc"]
fn new_code_may_not_sample_a_texture_that_was_only_fetched_from() {
    let samples = build("textureLod(sampler2D(heights, nearest), vec2(0), 0).x");
    let refusal = inferred::reload([&samples]).unwrap_err().to_string();
    assert!(refusal.contains("heights changed its use from fetching to sampling"), "{refusal}");
    told::reload([&samples]).unwrap();
    inferred::reload([&build("texelFetch(sampler2D(heights, nearest), ivec2(1), 0).y")]).unwrap();
    inferred::reload([&build("0")]).unwrap();
}

#[test]
#[ignore = "needs glslc"]
fn new_code_may_not_begin_to_ask_for_a_length() {
    let refusal = inferred::reload([&build("sink.all.length()")]).unwrap_err().to_string();
    assert!(
        refusal.contains("sink changed its use from indexing to asking for its length"),
        "{refusal}"
    );
}
