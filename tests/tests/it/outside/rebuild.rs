//! An edit to a shader breaks the build of the host code that it makes wrong.

use spirv_reflect_tests::scratch::Scratch;
use spirv_reflect_tests::tools;

const HOST: &str = r#"spirv_reflect::include_shader!("fog.frag.spv");

pub fn fog() -> fog_frag::Fog {
    spirv_reflect::init!(fog_frag::Fog {
        tint: [0.5; 3],
        density: 0.2,
    })
}
"#;

#[test]
#[ignore = "needs glslang"]
fn the_next_check_fails_at_the_stale_line() {
    let scratch = Scratch::new("rebuild");
    scratch.write("src/lib.rs", HOST);
    let check_with = |members: &str| {
        let source = format!(
            "#version 450\nlayout(binding = 0) uniform Fog {{ {members} }};\nvoid main() {{}}"
        );
        scratch.write("fog.frag.spv", tools::glslang("frag", &source, &[]));
        scratch.cargo(&["check"])
    };
    for (members, words, line) in [
        ("vec3 tint; float thickness;", "no field named `density`", 6),
        ("vec4 tint; float density;", "mismatched types", 5),
        ("vec3 tint; uint density;", "mismatched types", 6),
        ("vec3 tint; float density; vec2 wind;", "missing field `wind`", 4),
    ] {
        // Only the shader changes between a check that passes and one that must not.
        check_with("vec3 tint; float density;").clean();
        let errors = check_with(members).failed();
        assert!(errors.contains(words), "{members}: {errors}");
        assert!(errors.contains(&format!("src/lib.rs:{line}:")), "{members}: {errors}");
    }
    check_with("float density; vec3 tint;").clean();
}
