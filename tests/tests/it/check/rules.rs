//! Each rule against a module that breaks it, and that `spirv-val` rejects too.

use spirv_reflect::validate::{Fault, Rule};
use spirv_reflect::{Module, Program, Source};
use spirv_reflect_tests::{files, tools};

const VALID: &str = r#"
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Vertex %main "main" %a %b %index %x %y %vertex
OpName %main "main"
OpName %helper "helper"
OpName %Light "Light"
OpName %light "light"
OpMemberName %Light 0 "color"
OpMemberName %Light 1 "range"
OpName %a "a"
OpName %b "b"
OpDecorate %a Location 0
OpDecorate %b Location 1
OpDecorate %x Location 0
OpDecorate %y Location 2
OpDecorate %index BuiltIn VertexIndex
OpDecorate %Vertex Block
OpMemberDecorate %Vertex 0 BuiltIn Position
OpMemberDecorate %Vertex 1 BuiltIn PointSize
OpDecorate %Light Block
OpMemberDecorate %Light 0 Offset 0
OpMemberDecorate %Light 1 Offset 16
OpMemberDecorate %Light 2 Offset 32
OpMemberDecorate %Light 2 ColMajor
OpMemberDecorate %Light 2 MatrixStride 16
OpMemberDecorate %Light 3 Offset 64
OpDecorate %floats ArrayStride 16
OpDecorate %light DescriptorSet 0
OpDecorate %light Binding 0
OpDecorate %Push Block
OpMemberDecorate %Push 0 Offset 0
;decorations
%void = OpTypeVoid
%signature = OpTypeFunction %void
%float = OpTypeFloat 32
%int = OpTypeInt 32 1
%zero = OpConstant %int 0
%two = OpConstant %int 2
%vec4 = OpTypeVector %float 4
%mat = OpTypeMatrix %vec4 2
%floats = OpTypeArray %float %two
;types
%Light = OpTypeStruct %vec4 %float %mat %floats
%Push = OpTypeStruct %float
%Vertex = OpTypeStruct %vec4 %float
%uniform_Light = OpTypePointer Uniform %Light
%uniform_vec4 = OpTypePointer Uniform %vec4
%push_Push = OpTypePointer PushConstant %Push
%in_vec4 = OpTypePointer Input %vec4
%in_int = OpTypePointer Input %int
%out_vec4 = OpTypePointer Output %vec4
%out_mat = OpTypePointer Output %mat
%out_Vertex = OpTypePointer Output %Vertex
%light = OpVariable %uniform_Light Uniform
%push = OpVariable %push_Push PushConstant
%spare = OpVariable %push_Push PushConstant
%a = OpVariable %in_vec4 Input
%b = OpVariable %in_vec4 Input
%index = OpVariable %in_int Input
%x = OpVariable %out_mat Output
%y = OpVariable %out_vec4 Output
%vertex = OpVariable %out_Vertex Output
;variables
%main = OpFunction %void None %signature
%main_start = OpLabel
%place = OpAccessChain %uniform_vec4 %light %zero
%color = OpLoad %vec4 %place
%pushed = OpLoad %Push %push
%read = OpLoad %vec4 %a
;code
%called = OpFunctionCall %void %helper
OpReturn
OpFunctionEnd
%helper = OpFunction %void None %signature
%helper_start = OpLabel
;helper
OpReturn
OpFunctionEnd
"#;

/// Replacements in `VALID`.
type Edits = &'static [(&'static str, &'static str)];

const ENTRY: &str = r#"OpEntryPoint Vertex %main "main" %a %b %index %x %y %vertex"#;
const MEMORY_MODEL: &str = "OpMemoryModel Logical GLSL450";

/// The rule, a part of what `spirv-val` says, and the edits.
#[rustfmt::skip]
const BROKEN: &[(Rule, &str, Edits)] = &[
    (Rule::OpenGl, "doesn't allow BuiltIn VertexId", &[("BuiltIn VertexIndex", "BuiltIn VertexId")]),
    (Rule::MemoryModel, "memory model", &[(MEMORY_MODEL, "")]),
    (Rule::MemoryModel, "only be provided once", &[(MEMORY_MODEL, "OpMemoryModel Logical GLSL450 OpMemoryModel Logical GLSL450")]),
    (Rule::SectionOrder, "invalid layout section", &[(";types", "OpName %x \"x\"")]),
    (Rule::SectionOrder, "OpConstant cannot appear", &[(";code", "%one = OpConstant %int 1")]),
    (Rule::SectionOrder, "must appear in a block", &[(";variables", "%sum = OpIAdd %int %two %two")]),
    (Rule::DuplicateId, "defined more than once", &[(";code", "%color = OpLoad %vec4 %a")]),
    (Rule::UndefinedId, "have not been defined", &[(";decorations", "OpDecorate %ghost Flat")]),
    (Rule::UndefinedId, "has not been defined", &[(";code", "%sum = OpIAdd %int %two %ghost")]),
    (Rule::ForwardReference, "has not been defined", &[(";code", "%sum = OpIAdd %int %two %late %late = OpIAdd %int %two %two")]),
    (Rule::DuplicateType, "Duplicate non-aggregate type", &[(";types", "%again = OpTypeVector %float 4")]),
    (Rule::Capability, "Float64", &[(";types", "%double = OpTypeFloat 64")]),
    (Rule::Capability, "Int8", &[(";types", "%byte = OpTypeInt 8 0")]),
    (Rule::Capability, "Int16", &[(";types", "%short = OpTypeInt 16 1")]),
    (Rule::Capability, "SampledBuffer", &[(";types", "%texels = OpTypeImage %float Buffer 0 0 0 1 Unknown")]),
    (Rule::Capability, "RayQueryKHR", &[(";types", "%scene = OpTypeAccelerationStructureKHR")]),
    (Rule::Extension, "SPV_KHR_storage_buffer_storage_class", &[(";types", "%p = OpTypePointer StorageBuffer %float")]),
    (Rule::Extension, "1.5 or later", &[("OpCapability Shader", "OpCapability Shader OpCapability ShaderLayer")]),
    (Rule::EntryPoint, "No OpEntryPoint", &[(ENTRY, "")]),
    (Rule::DuplicateEntryPoint, "cannot share the same name", &[("%y %vertex", "%y %vertex OpEntryPoint Vertex %helper \"main\"")]),
    (Rule::Interface, "not listed as an interface", &[("\"main\" %a", "\"main\"")]),
    (Rule::Interface, "must be variables", &[("%y %vertex", "%y %vertex %two")]),
    (Rule::Interface, "Input(1) or Output(3)", &[("%y %vertex", "%y %vertex %light")]),
    (Rule::Recursion, "cycles", &[(";helper", "%again = OpFunctionCall %void %helper")]),
    (Rule::WorkgroupSize, "LocalSize", &[("%y %vertex", "%y %vertex OpEntryPoint GLCompute %helper \"count\"")]),
    (Rule::SeveralPushConstants, "more than one PushConstant", &[(";helper", "%second = OpLoad %Push %spare")]),
    (Rule::DecorationTarget, "out of bounds", &[(";decorations", "OpMemberDecorate %Light 4 Offset 96")]),
    (Rule::DecorationTarget, "not a struct", &[(";decorations", "OpMemberDecorate %vec4 0 Offset 0")]),
    (Rule::DuplicateDecoration, "multiple times", &[(";decorations", "OpDecorate %light Binding 1")]),
    (Rule::DuplicateDecoration, "multiple times", &[(";decorations", "OpMemberDecorate %Light 1 Offset 16")]),
    (Rule::ConflictingDecorations, "both", &[(";decorations", "OpDecorate %Light BufferBlock")]),
    (Rule::ConflictingDecorations, "both", &[(";decorations", "OpMemberDecorate %Light 2 RowMajor"), ("3 Offset 64", "3 Offset 96")]),
    (Rule::MissingBinding, "Binding", &[("OpDecorate %light Binding 0", "")]),
    (Rule::MissingBinding, "DescriptorSet", &[("OpDecorate %light DescriptorSet 0", "")]),
    (Rule::StrayBinding, "storage class", &[(";decorations", "OpDecorate %push Binding 0")]),
    (Rule::MissingBlock, "Block", &[("OpDecorate %Push Block", "")]),
    (Rule::MissingUniformBlock, "Block", &[("OpDecorate %Light Block", "")]),
    (Rule::RuntimeArray, "last member", &[(";types", "%open = OpTypeRuntimeArray %float %S = OpTypeStruct %open %float")]),
    (Rule::MissingLayout, "Offset", &[("OpMemberDecorate %Light 1 Offset 16", "")]),
    (Rule::MissingLayout, "ArrayStride", &[("OpDecorate %floats ArrayStride 16", "")]),
    (Rule::MissingLayout, "MatrixStride", &[("OpMemberDecorate %Light 2 MatrixStride 16", "")]),
    (Rule::MissingLayout, "ColMajor", &[("OpMemberDecorate %Light 2 ColMajor", "")]),
    (Rule::MemberOverlap, "overlaps", &[("1 Offset 16", "1 Offset 12")]),
    (Rule::MemberOverlap, "stride", &[("ArrayStride 16", "ArrayStride 0")]),
    (Rule::BlockLayout, "not aligned", &[("1 Offset 16", "1 Offset 18")]),
    (Rule::BlockLayout, "stride 18", &[("ArrayStride 16", "ArrayStride 18")]),
    (Rule::MixedBuiltIns, "BuiltIn", &[("OpMemberDecorate %Vertex 1 BuiltIn PointSize", "")]),
    (Rule::BuiltInLocation, "BuiltIn", &[(";decorations", "OpDecorate %index Location 7")]),
    (Rule::DuplicateBuiltInInput, "duplicate input", &[("%y %vertex", "%y %vertex %z"), (";decorations", "OpDecorate %z BuiltIn VertexIndex"), (";variables", "%z = OpVariable %in_int Input")]),
    (Rule::DuplicateBuiltInOutput, "duplicate output", &[("OpDecorate %y Location 2", "OpDecorate %y BuiltIn Position")]),
    (Rule::MissingLocation, "location", &[("OpDecorate %b Location 1", "")]),
    (Rule::MissingMemberLocation, "location", &[("OpMemberDecorate %Vertex 0 BuiltIn Position", "OpMemberDecorate %Vertex 0 Location 5"), ("OpMemberDecorate %Vertex 1 BuiltIn PointSize", "")]),
    (Rule::InputOverlap, "conflicting input location", &[("%b Location 1", "%b Location 0")]),
    (Rule::OutputOverlap, "conflicting output location", &[("%y Location 2", "%y Location 1")]),
];

/// Modules that come close to breaking a rule.
#[rustfmt::skip]
const STILL_VALID: &[Edits] = &[
    &[],
    &[("%y %vertex", "%y %vertex %a")],
    &[("%y %vertex", "%y %vertex OpEntryPoint Vertex %main \"other\" %a")],
    &[(";code", "%twice = OpFunctionCall %void %helper")],
    &[("OpCapability Shader", "OpCapability Geometry")],
    &[("OpCapability Shader", "OpCapability Shader OpCapability UniformAndStorageBuffer16BitAccess OpExtension \"SPV_KHR_16bit_storage\""), (";types", "%half = OpTypeFloat 16")],
    &[("OpDecorate %light DescriptorSet 0", "OpDecorate %set DescriptorSet 0 %set = OpDecorationGroup OpGroupDecorate %set %light")],
    &[("%y %vertex", "%y %vertex %u %v"), (";decorations", "OpDecorate %u Location 4 OpDecorate %v Location 4 OpDecorate %v Component 1"), (";variables", "%u = OpVariable %in_int Input %v = OpVariable %in_int Input")],
];

fn assemble(edits: &[(&str, &str)]) -> Vec<u8> {
    let source = edits.iter().fold(VALID.to_owned(), |source, (from, to)| {
        assert_eq!(source.matches(from).count(), 1, "{from}");
        source.replace(from, to)
    });
    tools::assemble(&source, &["--target-env", "spv1.0"])
}

fn validate(code: &[u8]) -> Result<(), String> {
    tools::validate(code, &["--target-env", "vulkan1.4", "--scalar-block-layout"])
}

fn faults(code: &[u8]) -> Vec<Fault> {
    Module::from_bytes(code).unwrap().check()
}

fn with_word(mut code: Vec<u8>, index: usize, word: u32) -> Vec<u8> {
    code[index * 4..][..4].copy_from_slice(&word.to_le_bytes());
    code
}

#[test]
#[ignore = "needs spirv-as and spirv-val"]
fn each_broken_module_fails_here_and_in_spirv_val() {
    let mut cases: Vec<_> =
        BROKEN.iter().map(|&(rule, says, edits)| (rule, says, assemble(edits))).collect();
    cases.push((
        Rule::Version,
        "header",
        with_word(assemble(&[("%y %vertex", "%y %vertex %light %push")]), 1, 0x0001_0700),
    ));
    cases.push((Rule::IdBound, "", with_word(assemble(&[]), 3, 30)));

    let mut wrong = Vec::new();
    for (rule, says, code) in &cases {
        let (found, verdict) = (faults(code), validate(code));
        // It gives some rules no VUID, but never another one than ours.
        let agrees = verdict.as_ref().is_err_and(|message| {
            let vuid = rule.vuid().filter(|_| message.contains("VUID"));
            message.contains(says) && vuid.is_none_or(|vuid| message.contains(vuid))
        });
        if !agrees || found.is_empty() || found.iter().any(|fault| fault.rule() != *rule) {
            wrong.push(format!("{rule:?}: {verdict:?}\n{found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
    for &rule in Rule::ALL {
        assert!(
            rule == Rule::Limit || cases.iter().any(|case| case.0 == rule),
            "no case for {rule:?}"
        );
    }
}

#[test]
#[ignore = "needs spirv-as and spirv-val"]
fn near_misses_pass_here_and_in_spirv_val() {
    for edits in STILL_VALID {
        let code = assemble(edits);
        assert_eq!((validate(&code), faults(&code)), (Ok(()), vec![]), "{edits:?}");
    }
}

#[test]
#[ignore = "needs spirv-as and spirv-val"]
fn deep_structs_and_undefined_types_are_refused_by_reading() {
    let nested = (0..256).map(|level| format!("%s{} = OpTypeStruct %s{level}\n", level + 1));
    let nested = format!("%s0 = OpTypeStruct %float\n{}", nested.collect::<String>());
    for (types, says) in [(&*nested, "nesting"), ("%S = OpTypeStruct %ghost", "type")] {
        let code = assemble(&[(";types", types)]);
        assert!(validate(&code).is_err());
        assert!(Module::from_bytes(&code).unwrap_err().to_string().contains(says));
    }
}

#[test]
#[ignore = "needs spirv-as"]
fn all_faults_come_at_once_with_names_and_places() {
    let code = assemble(&[
        ("1 Offset 16", "1 Offset 12"),
        ("%b Location 1", "%b Location 0"),
        ("OpDecorate %light Binding 0", ""),
    ]);
    let found = faults(&code);
    let lines: Vec<_> =
        found.iter().map(|fault| (fault.message(), fault.instruction().unwrap())).collect();
    assert_eq!(
        lines,
        [
            (
                "member 1 (`range`) of %Light at offset 12 overlaps member 0 (`color`), which ends at 16",
                "OpMemberDecorate %Light 1 Offset 12"
            ),
            ("%light has no Binding", "%light = OpVariable %_ptr_Uniform_Light Uniform"),
            (
                "in `main`, %b and %a both have component 0 of input location 0",
                "%b = OpVariable %_ptr_Input_v4float Input"
            ),
        ]
    );
    let opcodes: Vec<_> = found.iter().map(|fault| code[fault.offset()]).collect();
    assert_eq!(opcodes, [72, 59, 59]);
    assert!(found[1].to_string().contains("[VUID-StandaloneSpirv-UniformConstant-06677]"));
}

#[test]
#[ignore = "needs spirv-as"]
fn names_stay_inert_and_short() {
    let name = format!("\"\x1b[2J\n\u{202e}{}\"", "x".repeat(5000));
    let found = faults(&assemble(&[("\"light\"", &name), ("OpDecorate %light Binding 0", "")]));
    let text = format!("{}{}", found[0].message(), found[0].instruction().unwrap());
    assert!(text.len() < 400 && text.bytes().all(|byte| matches!(byte, b' '..=b'~')), "{text}");
}

#[test]
#[ignore = "needs glslang"]
fn checking_and_linking_both_name_spirv_for_opengl() {
    let overlapping =
        "layout(binding = 0) uniform U { float f; }; layout(binding = 0) uniform sampler2D t;";
    for (stage, declarations, code, sign) in [
        ("comp", "layout(location = 3) uniform vec4 tint;", "tint;", "outside a block (`tint`)"),
        (
            "comp",
            "struct S { int n; }; layout(location = 0) uniform S s;",
            "",
            "outside a block (`s`)",
        ),
        (
            "comp",
            "layout(binding = 0) uniform atomic_uint n;",
            "atomicCounter(n);",
            "atomic counter",
        ),
        ("vert", "", "gl_Position = vec4(gl_VertexID);", "VertexId"),
        ("frag", overlapping, "gl_FragDepth = texture(t, vec2(f)).x;", "lower left"),
    ] {
        let code =
            tools::opengl(stage, &format!("#version 450\n{declarations} void main() {{ {code} }}"));
        assert!(tools::validate(&code, &["--target-env", "vulkan1.3"]).is_err());
        let module = Module::from_bytes(&code).unwrap();
        let [fault] = &module.check()[..] else { panic!("{:?}", module.check()) };
        assert!(fault.rule() == Rule::OpenGl && fault.message().contains(sign), "{fault}");
        let errors = Program::link(&[Source { name: "gl.spv", module: &module }], &[]).unwrap_err();
        let messages: Vec<_> = errors.0.iter().map(ToString::to_string).collect();
        assert_eq!(messages, [format!("gl.spv: {}", fault.message())]);
    }
}

#[test]
fn compiled_fixtures_pass() {
    let compiled = |path: &std::path::PathBuf| !path.with_extension("spvasm").exists();
    let spirv = files::find(&files::fixture("spirv"), ".spv").into_iter().filter(compiled);
    for path in spirv.chain([files::fixture("dxil/resources.dxil")]) {
        assert_eq!(Module::from_path(&path).unwrap().check(), [], "{}", path.display());
    }
}

#[test]
fn a_false_header_is_found() {
    let code = files::read(&files::fixture("spirv/vec3-packing.spv"));
    let found = faults(&with_word(code.clone(), 1, 0x0001_0700));
    assert_eq!((found[0].rule(), found[0].offset()), (Rule::Version, 4));
    let bound = u32::from_le_bytes(code[12..16].try_into().unwrap());
    assert_eq!(faults(&with_word(code, 3, bound / 2))[0].rule(), Rule::IdBound);
}
