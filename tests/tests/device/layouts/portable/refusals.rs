//! What cannot be made right is refused by name.

use spirv_reflect::wgpu::{ShaderError, shader_module, try_shader_module};
use spirv_reflect_tests::{files, tools};

use super::cases::glsl;
use super::{Devices, words};

/// Declarations, statements, and how the refusal starts.
const REFUSED: &[(&str, &str, &str)] = &[
    (
        "struct S { uint8_t tag; }; AT(1) buffer B { S all[2]; } b;",
        "b.all[0].tag = uint8_t(1);",
        "`b.all.tag` (set 0, binding 1): wgpu has no ",
    ),
    (
        "layout(buffer_reference) buffer R { float x; }; layout(push_constant) uniform P { R r; } p;",
        "p.r.x = 1;",
        "`p.r`: wgpu has no device address",
    ),
    (
        "struct S { double d; int n; }; layout(scalar) AT(1) buffer B { S all[2]; int after; } b;",
        "atomicMin(b.all[1].n, 3);",
        "`b` (set 0, binding 1): an atomic lies in an array of mixed scalars",
    ),
    (
        "AT(1) uniform U { float a[2]; } u[2];",
        "seen[0].x = u[1].a[1];",
        "`u` (set 0, binding 1): wgpu cannot read an array of buffers",
    ),
];

#[test]
#[ignore = "needs glslang and a Vulkan device"]
fn a_refusal_names_the_member_and_is_wgpus_own_error() {
    let device = Devices::new().device;
    for (declarations, statements, expected) in REFUSED {
        let code = words(&glsl(declarations, statements, "vulkan1.1"));
        let message = try_shader_module(&code).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");

        let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        let _ = device.create_shader_module(shader_module(&code));
        let error = pollster::block_on(scope.pop()).expect("a validation error").to_string();
        assert!(error.contains(&message), "{error}");
    }
}

/// A block with a stride that WGSL cannot say, and `body` in `main`.
pub(super) fn assemble(functions: &str, body: &str) -> Vec<u8> {
    let source = format!(
        r#"OpCapability Shader
        OpCapability Int64
        OpCapability VariablePointers
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main"
        OpExecutionMode %main LocalSize 1 1 1
        OpName %b "b"
        OpDecorate %array ArrayStride 16
        OpDecorate %B Block
        OpMemberDecorate %B 0 Offset 0
        OpMemberDecorate %B 1 Offset 64
        OpDecorate %b DescriptorSet 0
        OpDecorate %b Binding 0
        %void = OpTypeVoid
        %uint = OpTypeInt 32 0
        %long = OpTypeInt 64 1
        %to_uint = OpTypePointer StorageBuffer %uint
        %zero = OpConstant %uint 0
        %one = OpConstant %uint 1
        %three = OpConstant %uint 3
        %array = OpTypeArray %uint %three
        %B = OpTypeStruct %array %array
        %to_B = OpTypePointer StorageBuffer %B
        %to_array = OpTypePointer StorageBuffer %array
        %to_local = OpTypePointer Function %array
        %plain = OpTypeFunction %void
        %taking = OpTypeFunction %void %to_B
        %b = OpVariable %to_B StorageBuffer
        {functions}
        %main = OpFunction %void None %plain
        %start = OpLabel
        {body}
        OpReturn
        OpFunctionEnd"#
    );
    // Only a module that passes pointers needs the capability, which naga lacks.
    let source = if functions.is_empty() {
        source.replace("OpCapability VariablePointers", "")
    } else {
        source
    };
    tools::assemble(&source, &["--target-env", "vulkan1.1"])
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn a_pointer_into_a_rewritten_block_is_not_passed_on() {
    let callee = "%f = OpFunction %void None %taking
        %given = OpFunctionParameter %to_B
        %inside = OpLabel
        OpReturn
        OpFunctionEnd";
    let code = words(&assemble(callee, "%call = OpFunctionCall %void %f %b"));
    let message = try_shader_module(&code).unwrap_err().to_string();
    assert!(
        message.starts_with("`b` (set 0, binding 0): OpFunctionCall takes a pointer"),
        "{message}"
    );
}

#[test]
fn what_is_no_spirv_is_refused() {
    assert!(matches!(try_shader_module(&[1, 2, 3]), Err(ShaderError::Read(_))));
    let dxil = files::find(&files::fixture("dxil"), ".dxil");
    let code = words(&files::read(&dxil[0]));
    assert_eq!(try_shader_module(&code).unwrap_err(), ShaderError::NotSpirV);
}

#[test]
fn no_damage_makes_the_rewrite_panic() {
    let mut rng = fastrand::Rng::with_seed(0);
    let (mut accepted, mut refused) = (0, 0);
    for name in
        ["portable/wgpu-strides.spv", "portable/wgpu-majorness.spv", "layouts/blocks.dxc-dx.spv"]
    {
        let intact = words(&files::read(&files::fixture(name)));
        for _ in 0..1_000_000 / intact.len() {
            let mut code = intact.clone();
            for _ in 0..rng.u32(1..=3) {
                let at = rng.usize(5..code.len());
                let near = code[at].wrapping_add(rng.u32(..9)).wrapping_sub(4);
                let choices = [near, near, rng.u32(..code[3]), 1 << rng.u32(..32)];
                code[at] = choices[rng.usize(..choices.len())];
            }
            match try_shader_module(&code) {
                Ok(_) => accepted += 1,
                Err(ShaderError::Portable(_)) => refused += 1,
                Err(_) => {}
            }
        }
    }
    assert!(accepted > 0 && refused > 0);
}
