//! One piece of host code serves the GLSL, HLSL and Slang builds of a program.

use spirv_reflect_tests::files;
use spirv_reflect_tests::scratch::Scratch;

#[test]
#[ignore = "needs SHADER_CORPUS"]
fn three_languages_give_one_api_and_the_same_bytes() {
    let examples = files::corpus().join("spirv/vulkan-examples");
    let [glsl, hlsl, slang] = ["glsl", "hlsl", "slang"].map(|language| {
        let pipeline = |name: &str, stem: &str| {
            let folder = examples.join(language).join(name);
            let paths = ["vert", "frag"].map(|stage| folder.join(format!("{stem}.{stage}.spv")));
            format!("spirv_reflect::include_shader!(pub mod {name} = {paths:?});\n")
        };
        let shaders = pipeline("triangle", "triangle")
            + &pipeline("pushconstants", "pushconstants")
            + &pipeline("pbrbasic", "pbr");
        let scratch = Scratch::new(&format!("language-{language}"));
        scratch.write("src/shaders.rs", shaders);
        scratch.write("src/main.rs", files::read(&files::fixture("hosts/languages.rs")));
        let cfg =
            format!("cargo::rustc-check-cfg=cfg({language}, slang)\ncargo::rustc-cfg={language}");
        scratch.write("build.rs", format!("fn main() {{ println!({cfg:?}); }}"));
        scratch.cargo(&["run"]).clean()
    });
    assert!(!glsl.is_empty());
    assert_eq!(glsl, hlsl);
    assert_eq!(glsl, slang);
}
