//! What shaders need, by the Vulkan specification's "SPIR-V Environment" appendix.

use std::path::Path;
use std::process::Command;

use spirv_reflect::Module;
use spirv_reflect::spirv::{Capability, Op};
use spirv_reflect::validate::{OwnedRequirements, SharedMemory};
use spirv_reflect_tests::builder::Builder;
use spirv_reflect_tests::{files, tools};

fn summary(needs: &OwnedRequirements) -> String {
    let (major, minor) = needs.vulkan_version;
    let version = format!("{major}.{minor}");
    [&[&*version][..], &needs.extensions, &needs.features, &needs.properties, &needs.unknown]
        .concat()
        .join(" ")
}

/// The stage, the Vulkan version to compile for, GLSL extensions, the source, and what it needs.
#[rustfmt::skip]
const SHADERS: &[(&str, &str, &[&str], &str, &str)] = &[
    ("comp", "1.0", &[], "void main() {}", "1.0"),
    ("comp", "1.1", &[], "void main() {}", "1.1"),
    ("comp", "1.3", &[], "void main() {}", "1.3"),
    ("comp", "1.3", &[], "layout(local_size_x_id = 0) in; void main() {}", "1.3 maintenance4"),
    ("comp", "1.0", &[], "BUFFER { double d; }; void main() { d = 1; }", "1.0 shaderFloat64"),
    ("vert", "1.0", &[], "void main() { gl_Position = vec4(gl_DrawID); }", "1.0 VK_KHR_shader_draw_parameters"),
    ("vert", "1.1", &[], "void main() { gl_Position = vec4(gl_DrawID); }", "1.1 shaderDrawParameters"),
    ("vert", "1.0", &[], "BUFFER { vec4 v; }; void main() { gl_Position = v; }", "1.0 vertexPipelineStoresAndAtomics"),
    ("vert", "1.0", &[], "readonly BUFFER { vec4 v; }; void main() { gl_Position = v; }", "1.0"),
    ("frag", "1.0", &[], "BUFFER { int n; }; void main() { atomicAdd(n, 1); }", "1.0 fragmentStoresAndAtomics"),
    ("comp", "1.0", &[], "BUFFER { float a; layout(offset = 4) float b; }; void main() { a = b; }", "1.0"),
    ("comp", "1.0", &["EXT_scalar_block_layout"], "layout(scalar) BUFFER { float a; vec2 b; }; void main() { a = b.x; }", "1.0 VK_KHR_relaxed_block_layout"),
    ("comp", "1.1", &["EXT_scalar_block_layout"], "layout(scalar) BUFFER { vec3 a[2]; }; void main() { a[0] = a[1]; }", "1.1 VK_EXT_scalar_block_layout scalarBlockLayout"),
    ("comp", "1.2", &["EXT_scalar_block_layout"], "layout(scalar) BUFFER { vec3 a[2]; }; void main() { a[0] = a[1]; }", "1.2 scalarBlockLayout"),
    ("comp", "1.2", &["EXT_scalar_block_layout"], "layout(std430, binding = 0) uniform U { float a[2]; }; void main() {}", "1.2 uniformBufferStandardLayout"),
    ("comp", "1.0", &["EXT_shader_16bit_storage"], "BUFFER { float16_t h; }; void main() { h = float16_t(1.0 + float(h)); }", "1.1 storageBuffer16BitAccess"),
    ("comp", "1.1", &["EXT_buffer_reference"], "layout(buffer_reference) buffer R { int n; }; BUFFER { R r; }; void main() { r.n = 1; }", "1.1 VK_KHR_buffer_device_address bufferDeviceAddress"),
    ("comp", "1.2", &["EXT_shader_atomic_float"], "BUFFER { float f; }; void main() { atomicAdd(f, 1.0); }", "1.2 VK_EXT_shader_atomic_float shaderBufferFloat32AtomicAdd"),
    ("comp", "1.2", &["EXT_shader_atomic_float"], "shared float f; void main() { atomicAdd(f, 1.0); }", "1.2 VK_EXT_shader_atomic_float shaderSharedFloat32AtomicAdd"),
    ("comp", "1.2", &["EXT_shader_atomic_float"], "layout(binding = 0, r32f) uniform image2D i; void main() { imageAtomicExchange(i, ivec2(0), 1.0); }", "1.2 VK_EXT_shader_atomic_float shaderImageFloat32Atomics"),
    ("comp", "1.2", &["EXT_shader_atomic_int64", "ARB_gpu_shader_int64"], "shared int64_t n; void main() { atomicAdd(n, 1l); }", "1.2 shaderInt64 shaderSharedInt64Atomics"),
    ("comp", "1.1", &["KHR_shader_subgroup_ballot"], "BUFFER { uvec4 v; }; void main() { v = subgroupBallot(true); }", "1.1 VK_SUBGROUP_FEATURE_BALLOT_BIT VK_SUBGROUP_FEATURE_BASIC_BIT"),
    ("comp", "1.2", &["KHR_shader_subgroup_arithmetic", "ARB_gpu_shader_int64", "EXT_shader_subgroup_extended_types_int64"], "BUFFER { int64_t n; }; void main() { n = subgroupAdd(n); }", "1.2 shaderInt64 shaderSubgroupExtendedTypes VK_SUBGROUP_FEATURE_ARITHMETIC_BIT VK_SUBGROUP_FEATURE_BASIC_BIT"),
    ("comp", "1.2", &["EXT_shader_realtime_clock"], "BUFFER { uvec2 t; }; void main() { t = clockRealtime2x32EXT(); }", "1.2 VK_KHR_shader_clock shaderDeviceClock"),
    ("comp", "1.2", &["EXT_null_initializer"], "shared int n = {}; void main() { n++; }", "1.2 VK_KHR_zero_initialize_workgroup_memory shaderZeroInitializeWorkgroupMemory"),
    ("comp", "1.2", &["EXT_spirv_intrinsics"], "spirv_execution_mode(capabilities = [4467], 4462, 64); void main() {}", "1.2 shaderRoundingModeRTEFloat64"),
    ("comp", "1.2", &[], "layout(binding = 0) writeonly uniform image2D i; void main() { imageStore(i, ivec2(0), vec4(0)); }", "1.2 shaderStorageImageWriteWithoutFormat"),
    ("comp", "1.3", &[], "layout(binding = 0) writeonly uniform image2D i; void main() { imageStore(i, ivec2(0), vec4(0)); }", "1.3"),
    ("comp", "1.0", &["EXT_shader_image_load_formatted"], "layout(binding = 0) uniform image2D i; void main() {}", "1.0 shaderStorageImageReadWithoutFormat shaderStorageImageWriteWithoutFormat"),
    ("comp", "1.0", &[], "BUFFER { int n[9]; } b[2]; void main() { b[1].n[b[0].n[0]] = 1; }", "1.0"),
    ("comp", "1.0", &[], "layout(constant_id = 0) const int I = 0; BUFFER { int n; } b[2]; void main() { b[I + 1].n = 1; }", "1.0"),
    ("comp", "1.0", &[], "BUFFER { int n; } b[2]; void main() { b[b[0].n].n = 1; }", "1.0 shaderStorageBufferArrayDynamicIndexing"),
    ("comp", "1.2", &[], "BUFFER { int n; } b[2]; void main() { b[b[0].n].n = 1; }", "1.2 shaderStorageBufferArrayDynamicIndexing"),
    ("vert", "1.0", &[], "layout(binding = 0) uniform U { int n; } u[2]; void main() { gl_PointSize = u[u[0].n].n; }", "1.0 shaderUniformBufferArrayDynamicIndexing"),
    ("comp", "1.0", &[], "layout(binding = 0) uniform sampler2D t[2]; void f(sampler2D s[2]) { textureLod(s[gl_WorkGroupID.x], vec2(0), 0); } void main() { f(t); }", "1.0 shaderSampledImageArrayDynamicIndexing"),
    ("comp", "1.0", &[], "layout(binding = 0, r32f) uniform image2D i[2]; void main() { imageStore(i[gl_WorkGroupID.x], ivec2(0), vec4(0)); }", "1.0 shaderStorageImageArrayDynamicIndexing"),
    ("frag", "1.1", &["KHR_shader_subgroup_quad"], "void main() { gl_FragDepth = subgroupQuadSwapVertical(1.0); }", "1.1 VK_SUBGROUP_FEATURE_BASIC_BIT VK_SUBGROUP_FEATURE_QUAD_BIT subgroupSupportedStages:FRAGMENT"),
    ("vert", "1.1", &["KHR_shader_subgroup_quad"], "float f() { return subgroupQuadSwapVertical(1.0); } void main() { gl_PointSize = f(); }", "1.1 VK_SUBGROUP_FEATURE_BASIC_BIT VK_SUBGROUP_FEATURE_QUAD_BIT quadOperationsInAllStages subgroupSupportedStages:VERTEX"),
    ("tese", "1.0", &[], "layout(isolines, point_mode) in; void main() {}", "1.0 tessellationIsolines tessellationPointMode tessellationShader"),
    ("frag", "1.0", &[], "layout(location = 0) in float v; void main() { gl_FragDepth = interpolateAtCentroid(v); }", "1.0 sampleRateShading shaderSampleRateInterpolationFunctions"),
    ("mesh", "1.2", &["EXT_mesh_shader"], "layout(points, max_vertices = 1, max_primitives = 1) out; void main() { SetMeshOutputsEXT(0, 0); }", "1.2 VK_EXT_mesh_shader meshShader"),
    ("mesh", "1.2", &["NV_mesh_shader"], "layout(points, max_vertices = 1, max_primitives = 1) out; void main() {}", "1.2 VK_NV_mesh_shader meshShader"),
    ("rgen", "1.2", &["EXT_ray_tracing"], "void main() {}", "1.2 VK_KHR_acceleration_structure VK_KHR_deferred_host_operations VK_KHR_ray_tracing_pipeline accelerationStructure rayTracingPipeline"),
];

#[test]
#[ignore = "needs glslang"]
fn shaders_need_what_the_specification_says() {
    let mut wrong = Vec::new();
    for &(stage, version, extensions, body, expected) in SHADERS {
        let extensions: String =
            extensions.iter().map(|it| format!("#extension GL_{it} : require\n")).collect();
        let source = format!(
            "#version 460\n{extensions}#define BUFFER layout(binding = 0) buffer B\n{body}"
        );
        let code = tools::glslang(stage, &source, &["--target-env", &format!("vulkan{version}")]);
        let found = summary(&Module::from_bytes(&code).unwrap().requirements());
        if found != expected {
            wrong.push(format!("{body}\n   found {found}\nexpected {expected}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs slangc"]
fn only_the_stages_that_reach_a_subgroup_operation_need_it() {
    let source = r#"
        [shader("vertex")] float4 first() : SV_Position { return 0; }
        [shader("fragment")] float second(float v : V) : SV_Target { return WaveActiveSum(v); }"#;
    let needs = Module::from_bytes(&tools::slangc("spirv", source, &[])).unwrap().requirements();
    let stages =
        needs.properties.iter().filter_map(|it| it.strip_prefix("subgroupSupportedStages:"));
    assert_eq!(stages.collect::<Vec<_>>(), ["FRAGMENT"]);
}

#[test]
#[ignore = "needs glslang"]
fn shared_memory_is_std430_in_the_worst_order() {
    for (declarations, code, bytes) in [
        ("shared float unused[9];", "", 0),
        ("shared float a[100]; shared bool b;", "b = a[0] > 0;", 404),
        ("shared vec3 a[10]; shared mat2x3 b;", "b[0] = a[0];", 160 + 32),
        ("shared float a; shared vec4 b[2];", "b[0].x = a;", 4 + 12 + 32),
        ("struct S { float f; vec2 v; float g; }; shared S a[2];", "a[0].f = 1;", 48),
        ("layout(constant_id = 0) const int N = 7; shared int a[2 * N];", "a[0] = 1;", 56),
        ("shared A { int a[8]; }; shared B { vec3 b; };", "b.x = a[0];", 32),
    ] {
        let source = format!(
            "#version 460\n#extension GL_EXT_shared_memory_block : enable\n\
             {declarations} void main() {{ {code} }}"
        );
        let code = tools::glslang("comp", &source, &["--target-env", "vulkan1.2"]);
        let found = Module::from_bytes(&code).unwrap().requirements().shared_memory;
        assert_eq!(found, SharedMemory { compute: bytes, task: 0, mesh: 0 }, "{declarations}");
    }
}

#[test]
fn a_capability_that_vulkan_does_not_list_is_kept_as_unknown() {
    let mut module = Builder::new();
    module.global(Op::CAPABILITY, &[Capability::LINKAGE.0]);
    module.global(Op::CAPABILITY, &[0x7fff_0000]);
    let needs = Module::from_words(&module.finish_with_main(|_| ())).unwrap().requirements();
    assert_eq!(needs.unknown, ["Linkage", "an unknown capability"]);
    assert_eq!(OwnedRequirements::from(&needs), needs);
}

#[test]
fn a_promoted_extension_is_replaced_by_its_features() {
    for (extension, version, expected) in [
        ("VK_KHR_dynamic_rendering", (1, 3), "1.3 dynamicRendering"),
        ("VK_KHR_synchronization2", (1, 2), "1.2 VK_KHR_synchronization2 synchronization2"),
        ("VK_KHR_timeline_semaphore", (1, 2), "1.2 timelineSemaphore"),
        ("VK_EXT_subgroup_size_control", (1, 3), "1.3 computeFullSubgroups subgroupSizeControl"),
        ("VK_KHR_draw_indirect_count", (1, 1), "1.1 VK_KHR_draw_indirect_count"),
        ("VK_KHR_draw_indirect_count", (1, 2), "1.2 drawIndirectCount"),
        ("VK_KHR_push_descriptor", (1, 4), "1.4 pushDescriptor"),
    ] {
        // The version may be known before the extension is asked for, or only later.
        let (mut early, mut late) = (OwnedRequirements::default(), OwnedRequirements::default());
        early.require_version(version);
        early.require_extension(extension);
        late.require_extension(extension);
        late.require_version(version);
        assert_eq!([summary(&early), summary(&late)], [expected; 2]);
    }
    let mut needs = OwnedRequirements { vulkan_version: (1, 2), ..Default::default() };
    needs.require_extension("VK_EXT_descriptor_indexing");
    for feature in
        ["descriptorIndexing", "runtimeDescriptorArray", "descriptorBindingPartiallyBound"]
    {
        assert!(needs.features.contains(&feature), "{feature}");
    }
}

#[test]
fn narrow_values_in_a_buffer_need_a_feature_that_no_capability_names() {
    let mut module = Builder::new();
    module.global(Op::CAPABILITY, &[Capability::INT16.0]);
    let short = module.ty(Op::TYPE_INT, &[16, 1]);
    let block = module.block(&[(short, 0)]);
    module.buffer(block, 0);
    let needs = Module::from_words(&module.finish_with_main(|_| ())).unwrap().requirements();
    assert_eq!(summary(&needs), "1.1 shaderInt16 storageBuffer16BitAccess");
}

#[test]
fn fixtures_need_what_they_use() {
    let needs = |name| summary(&Module::from_path(files::fixture(name)).unwrap().requirements());
    assert!(needs("spirv/address-cycle.spv").contains("bufferDeviceAddress"));
    assert!(needs("spirv/descriptor-heap.spv").contains("VK_EXT_descriptor_heap"));
    assert_eq!(needs("dxil/resources.dxil"), "0.0");
}

#[test]
fn a_feature_brings_its_extension_until_a_version_replaces_that() {
    let mut needs = OwnedRequirements { vulkan_version: (1, 0), ..Default::default() };
    needs.require_extension("VK_KHR_shader_draw_parameters");
    assert_eq!(summary(&needs), "1.0 VK_KHR_shader_draw_parameters");
    needs.require_feature("maintenance4");
    assert_eq!(summary(&needs), "1.1 VK_KHR_maintenance4 maintenance4 shaderDrawParameters");

    let mut other = OwnedRequirements { vulkan_version: (1, 3), ..Default::default() };
    other.require_feature("mutableDescriptorType");
    other.require_feature("maintenance4");
    needs.merge(&other);
    let all = "1.3 VK_EXT_mutable_descriptor_type maintenance4 mutableDescriptorType shaderDrawParameters";
    assert_eq!(summary(&needs), all);
}

#[test]
#[ignore = "needs Python, and the headers that .ci/vulkan-tools installs"]
fn the_tables_are_what_their_generators_write() {
    let sdk = std::env::var_os("VK").expect("set VK to the prefix that holds Khronos' headers");
    let registry = Path::new(&sdk).join("share/vulkan/registry/vk.xml");
    let grammar = Path::new(&sdk).join("include/spirv/unified1/spirv.core.grammar.json");
    for (script, inputs, table) in [
        ("vulkan_table.py", &[&registry, &grammar][..], "validate/requirements/generated.rs"),
        ("enabling_table.py", &[&grammar], "validate/check/generated.rs"),
    ] {
        let script = files::workspace().join("tests/tools").join(script);
        let output = Command::new("python3").arg(&script).args(inputs).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let committed = files::read(&files::workspace().join("spirv-reflect-core/src").join(table));
        assert!(output.stdout == committed, "run {} again", script.display());
    }
}
