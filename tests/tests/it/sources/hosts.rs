//! Crates that include sources, built as a user builds them.

use spirv_reflect_tests::scratch::Scratch;

use crate::sources::folder::assert_has;

const FOG: &str = "#version 450\n#include \"fog.h\"\nlayout(binding = 0) uniform Fog { MEMBERS };\nvoid main() {}";

#[test]
#[ignore = "needs the shader compilers"]
fn editing_a_header_fails_the_next_check_at_the_stale_line() {
    let scratch = Scratch::new("source-header");
    let host = "spirv_reflect::include_shader!(\"fog.frag\", include_dirs(\"lib\"));\n\
                pub const FOG: fog_frag::Fog = spirv_reflect::init!(fog_frag::Fog {\n\
                density: 0.2 });";
    scratch
        .write("src/lib.rs", host)
        .write("fog.frag", FOG)
        .write("lib/fog.h", "#include \"deep.h\"");
    scratch.write("lib/deep.h", "#define MEMBERS float density;").cargo(&["check"]).clean();
    let errors =
        scratch.write("lib/deep.h", "#define MEMBERS uint density;").cargo(&["check"]).failed();
    assert_has(&errors, &["mismatched types", "src/lib.rs:3:"]);
    scratch.write("lib/deep.h", "#define MEMBERS float density;").cargo(&["check"]).clean();
}

#[test]
#[ignore = "needs the shader compilers"]
fn every_failing_file_is_reported_at_once_and_nothing_else() {
    let scratch = Scratch::new("source-errors");
    let host = "spirv_reflect::include_shader!(pub mod passes = \"passes/*\");\n\
                pub use passes::{a::LAYOUT, b::entry_points::COMPUTE, good::Params};\n\
                pub fn f() -> passes::Fog { passes::c::Fog::ZERO }";
    scratch.write("src/lib.rs", host);
    scratch.write("passes/a.comp", "#version 450\nvoid main() { first; }");
    scratch.write("passes/b.hlsl", "\n\n[numthreads(1, 1, 1)] void main() { second; }");
    scratch.write("passes/c.slang", "[shader(\"compute\")] void main() { third(); }");
    scratch.write("passes/good.comp", "#version 450\nvoid main() {}");
    let errors = scratch.cargo(&["check"]).failed();
    assert_has(&errors, &["a.comp:2", "b.hlsl:3", "c.slang:1", "first", "second", "third"]);
    assert_eq!(errors.matches("error: cannot compile").count(), 3, "{errors}");
    assert!(!errors.contains("error[E0"), "{errors}");
}

const REBUILDS: &str = r##"
use spirv_reflect::{Leeway, Module, RebuildError, include_shader};

include_shader! {
    mod lit {
        mod plain = "lit.comp";
        mod masked = "lit.comp", defines(MASKED, LIGHTS = 8), specialize(STEPS = 5), flags("-O");
    },
    defines(LIGHTS = 2), target = "vulkan1.2"
}

fn main() {
    assert_eq!((lit::plain::constants::LIGHTS, lit::masked::constants::LIGHTS), (2, 8));
    assert_eq!((lit::masked::Params::ZERO.weights.len(), lit::masked::Params::ZERO.cutoff), (8, 0.0));
    assert_eq!((lit::plain::REQUIREMENTS.vulkan_version, lit::masked::bindings::IDLE.binding), ((1, 2), 1));
    let [source, header] = lit::masked::SOURCES else { panic!() };
    assert!(source.ends_with("lit.comp") && lit::SOURCES.len() == 2);

    let optimized = Module::from_words(lit::masked::SPIRV).unwrap();
    assert_eq!((optimized.bindings().count(), optimized.spec_constants().count()), (1, 0));
    assert_eq!(lit::masked::rebuild().unwrap(), [lit::masked::SPIRV]);

    let text = std::fs::read_to_string(header).unwrap();
    let edit = |from: &str, to: &str| {
        std::fs::write(header, text.replace(from, to)).unwrap();
        lit::masked::rebuild()
    };
    assert_ne!(edit("GAIN = 2.0", "GAIN = 3.0").unwrap(), [lit::masked::SPIRV]);
    assert!(matches!(edit("GAIN = 2.0", "GAIN = "), Err(RebuildError::Compile(_))));
    edit("KIND = 1", "KIND = 2").unwrap_err();
    let without = |free_constants| lit::masked::PIPELINE.rebuild(&Leeway { free_constants, ..Leeway::NONE });
    assert!(without(|name| name == "KIND").is_ok() && without(|name| name == "LIGHTS").is_err());
    assert!(lit::masked::PIPELINE.sources().eq([*source, *header]));
    for (from, to) in [("KIND = 1", "KIND = 2"), ("float weights", "float bias[1], weights")] {
        println!("{}", edit(from, to).unwrap_err());
    }
}
"##;

#[test]
#[ignore = "needs the shader compilers"]
fn permutations_are_built_and_rebuilt_with_their_own_settings() {
    let header = "const float GAIN = 2.0;\nconst uint KIND = 1;\nlayout(constant_id = 0) const int STEPS = 1;\n\
                  layout(binding = 0) buffer Params { float weights[LIGHTS];\n#ifdef MASKED\nfloat cutoff;\n#endif\n};\n\
                  layout(binding = 1) uniform Idle { float x; } idle;";
    let source = "#version 450\n#include \"lit.h\"\nvoid main() { weights[0] *= GAIN * STEPS; }";
    let scratch = Scratch::new("source-rebuild");
    scratch.write("src/main.rs", REBUILDS).write("lit.comp", source).write("lit.h", header);
    assert_has(
        &scratch.cargo(&["run"]).clean(),
        &["`KIND` is now 2", "built with 1", "weights moved from 0 to 4"],
    );
}

#[test]
#[ignore = "needs the shader compilers"]
fn a_program_that_does_not_rebuild_holds_no_path() {
    let scratch = Scratch::new("source-paths");
    let host = r#"spirv_reflect::include_shader!(mod a = "secret/a.frag", flags("-O"));
        fn main() {
            let program = std::fs::read(std::env::current_exe().unwrap()).unwrap();
            let path = std::env::current_dir().unwrap().join("terces".chars().rev().collect::<String>());
            let path = path.as_os_str().as_encoded_bytes();
            assert!(!program.windows(path.len()).any(|it| it == path));
            assert!(a::reload([&[]]).is_err() && a::SPIRV.len() > 5);
        }"#;
    scratch
        .write("src/main.rs", host)
        .write("secret/a.frag", FOG)
        .write("secret/fog.h", "#define MEMBERS float x;");
    scratch.cargo(&["run"]).clean();
}
