//! A shader's comments on its members become their documentation.

use spirv_reflect::__private::generated_source;
use spirv_reflect_tests::pretty;

#[test]
fn an_embedded_source_gives_comments_as_text() {
    let in_op_source = generated_source!(facade "fixtures/macro/material.spv");
    let in_debug_info = generated_source!(facade "fixtures/macro/material-scalar.spv");
    for source in [in_op_source, in_debug_info].map(pretty) {
        for line_end in [
            "`float roughness` at offset 0. How rough it is, from 0 to 1.",
            "`vec2 scroll` at offset 0. In texels per second.",
            "`uint type` at offset 8.",
            r#". \`\`\` panic\!\(\"\<b\>\[x\]\<\/b\>\"\) \`\`\`"#,
        ] {
            assert!(source.lines().any(|line| line.ends_with(line_end)), "{line_end}\n{source}");
        }
    }
}

#[test]
#[cfg(feature = "sources")]
fn a_compiled_source_gives_them_too() {
    let source = generated_source!(facade "fixtures/macro/material.comp", target = "vulkan1.2");
    assert!(source.contains("at offset 0. How rough it is, from 0 to 1."), "{source}");
    for source in [
        generated_source!(facade "fixtures/macro/commented.hlsl"),
        generated_source!(facade "fixtures/macro/commented.hlsl", target = "sm6.0"),
        generated_source!(facade "fixtures/macro/commented.slang"),
        generated_source!(facade "fixtures/macro/commented.wgsl"),
    ] {
        assert!(source.contains("at offset 0. How loud it is."), "{source}");
    }
}
