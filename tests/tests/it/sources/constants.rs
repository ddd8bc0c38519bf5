//! The values of a source's named constants.

use spirv_reflect::Value::{Bool, Float, Signed, Unsigned};
use spirv_reflect::compile::{Options, Target, Tool};

use crate::sources::folder::{Folder, constants};

const HEADER: &str = "
#define TILE 16
#define GAIN (-0.5)
#ifndef SCALE
#define SCALE 1
#endif
#define TWICE(x) (x * 2)
CONST uint LIGHTS = TWICE(GIVEN) + 1, SHADOWS = LIGHTS / 3;
CONST bool FANCY = LIGHTS > 4;
CONST float WEIGHTS[2] = { 1.0, 2.0 };
#ifdef MISSING
CONST int ABSENT = 1;
CONST uint SLIGHTS = 1;
CONST int BIAS = 1;
#else
CONST int BIAS = -3;
#endif
CONST float STEP = 1.0 / 4.0;
int helper() { const int LOCAL = 2; return LOCAL; }
";

#[test]
#[ignore = "needs the shader compilers"]
fn every_compiler_tells_the_constants_that_it_saw() {
    let glsl = "#version 450\n#include \"a.h\"\nlayout(constant_id = 0) const int OPEN = 1;\nconst int FROM_OPEN = OPEN * 2;\nvoid main() {}";
    let hlsl = "#include \"a.h\"\nconst float UNIFORM = 1;\n[numthreads(1, 1, 1)] void main() {}";
    let dxil = Some(Target::ShaderModel6(0));
    for (tool, name, source, keyword, target) in [
        (Tool::Glslc, "a.comp", glsl, "const", None),
        (Tool::Glslang, "a.comp", glsl, "const", None),
        (Tool::Dxc, "a.hlsl", hlsl, "static const", None),
        (Tool::Dxc, "a.hlsl", hlsl, "static const", dxil),
        (
            Tool::Slangc,
            "a.slang",
            &hlsl.replace("const float UNIFORM = 1;", ""),
            "static const",
            None,
        ),
    ] {
        let folder =
            Folder::new(&[(name, source), ("a.h", &HEADER.replace("CONST", keyword))]).with(tool);
        let defines =
            [("GIVEN", Some("4")), ("MASKED", None), ("SCALE", Some("0.5")), ("TEXT", Some("a"))];
        let options = Options { defines: &defines, target, ..Options::DEFAULT };
        let expected = [
            ("BIAS", Signed(-3)),
            ("FANCY", Bool(true)),
            ("GAIN", Float(-0.5)),
            ("GIVEN", Unsigned(4)),
            ("LIGHTS", Unsigned(9)),
            ("SCALE", Float(0.5)),
            ("SHADOWS", Unsigned(3)),
            ("STEP", Float(0.25)),
            ("TILE", Unsigned(16)),
        ];
        for origin in ["the compiler", "the cache"] {
            assert_eq!(
                constants(&folder.compile(name, options)),
                expected,
                "{tool}, from {origin}"
            );
        }
    }
}

#[test]
#[ignore = "needs the shader compilers"]
fn an_imported_module_gives_its_public_constants() {
    let library = "module lib;\n#define HIDDEN 3\npublic static const uint OPEN = 5;\nstatic const uint PRIVATE = 6;";
    let source = "import lib;\n[shader(\"compute\")] [numthreads(1, 1, 1)] void run() {}";
    let folder = Folder::new(&[("a.slang", source), ("lib.slang", library)]);
    assert_eq!(constants(&folder.compile("a.slang", Options::DEFAULT)), [("OPEN", Unsigned(5))]);
}
