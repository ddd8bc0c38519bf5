//! Mistakes that `tests/ui` cannot hold: in a user's manifest or machine, or with a varying message.

use spirv_reflect_tests::files::{fixture, read};
use spirv_reflect_tests::scratch::Scratch;

#[track_caller]
fn assert_says(messages: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| messages.contains(part)), "{parts:?} in\n{messages}");
    assert!(!messages.contains("at byte 0x"), "{messages}");
}

fn with_glam(name: &str, features: &str) -> String {
    let glam = format!(r#"glam = {{ version = "0.34", features = [{features}] }}"#);
    let scratch = Scratch::new(name).dependency(&glam);
    scratch.write("a.spv", read(&fixture("macro/packed-vectors.comp.spv")));
    scratch.write("src/lib.rs", r#"spirv_reflect::include_shader!("a.spv", math = glam);"#);
    scratch.cargo(&["check"]).failed()
}

#[test]
#[ignore = "builds glam again"]
fn glam_without_bytemuck() {
    let parts = ["`glam::Vec2` must be `Pod`; turn on glam's `bytemuck` feature"];
    assert_says(&with_glam("glam-without-bytemuck", ""), &parts);
}

#[test]
#[ignore = "builds glam again"]
fn glam_with_cuda() {
    let parts = ["`Sprite` does not have the shader's layout", "glam's `cuda` feature"];
    assert_says(&with_glam("glam-with-cuda", r#""bytemuck", "cuda""#), &parts);
}

#[test]
#[ignore = "builds the library again"]
fn a_format_without_its_feature() {
    let scratch = Scratch::new("missing-features");
    scratch.write("a.dxil", read(&fixture("macro/derived.dxil")));
    scratch.write("b.wgsl", read(&fixture("sources/sum.wgsl")));
    let calls =
        r#"spirv_reflect::include_shader!("a.dxil"); spirv_reflect::include_shader!("b.wgsl");"#;
    let messages = scratch.write("src/lib.rs", calls).cargo(&["check"]).failed();
    assert_says(&messages, &["enable the `dxil` feature", "WGSL needs the `wgsl` feature"]);
}

/// rustc quotes the standard library here, if its source is installed.
#[test]
#[ignore = "builds the library again"]
fn strided_storage_that_ends_off_the_elements_alignment() {
    let source = "use spirv_reflect::Strided;
        pub const OFF: Strided<u32, 2, 5, [u8; 10]> = Strided::new([1, 2]);";
    let messages =
        Scratch::new("off-alignment").write("src/lib.rs", source).cargo(&["check"]).failed();
    assert_says(&messages, &["the elements of this Strided do not fit its stride or its storage"]);
}
