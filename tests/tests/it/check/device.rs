//! What a device lacks, against `vulkaninfo`; what a shader needs, against the validation layers.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use ash::vk;
use spirv_reflect::ash::{DeviceFeatures, DeviceNeeds, Lack};
use spirv_reflect::validate::OwnedRequirements;
use spirv_reflect::{Layout, Module, PushConstantRange, Requirements, ShaderEntry, Stage, Stages};
use spirv_reflect_examples::{Gpu, Message};
use spirv_reflect_tests::{files, tools};

fn lacking(gpu: &Gpu, needs: &DeviceNeeds) -> Vec<Lack> {
    // SAFETY: the harness made its instance for Vulkan 1.3, and took the device from it.
    unsafe { needs.lacking(gpu.instance(), gpu.physical, vk::API_VERSION_1_3) }.unwrap()
}

fn needing(requirements: OwnedRequirements) -> DeviceNeeds {
    DeviceNeeds { requirements, ..Default::default() }
}

/// What `vulkaninfo` prints about the first device.
fn vulkaninfo() -> &'static str {
    let text =
        String::from_utf8(Command::new("vulkaninfo").output().unwrap().stdout).unwrap().leak();
    let device = text.split_once("\nGPU0:").unwrap().1;
    device.split("\nGPU1:").next().unwrap()
}

#[test]
#[ignore = "needs a Vulkan device and vulkaninfo"]
fn features_and_properties_agree_with_vulkaninfo() {
    let gpu = Gpu::validated().unwrap();
    let (info, mut in_features, mut compared) = (vulkaninfo(), false, [0; 2]);
    for line in info.lines() {
        if line.starts_with(char::is_alphabetic) {
            in_features = line.starts_with("VkPhysicalDevice") && line.contains("Features");
        }
        let [name, "=", value] = line.split_whitespace().collect::<Vec<_>>()[..] else { continue };
        let is_float_control = ["shaderDenorm", "shaderRounding", "shaderSignedZero"]
            .iter()
            .any(|it| name.starts_with(it));
        let mut requirements = OwnedRequirements { vulkan_version: (1, 3), ..Default::default() };
        requirements.require_feature(name);
        // The harness's instance cannot reach what only Vulkan 1.4 has.
        if (in_features || is_float_control) && requirements.vulkan_version == (1, 3) {
            let lacks = lacking(&gpu, &needing(requirements));
            let named = lacks.contains(&if in_features {
                Lack::Feature(name)
            } else {
                Lack::Property(name)
            });
            assert_eq!(named, value == "false", "{name}: {lacks:?}");
            compared[usize::from(named)] += 1;
        }
    }
    assert!(compared[0] > 100 && compared[1] > 10, "{compared:?}");

    for name in [
        "VK_SUBGROUP_FEATURE_BALLOT_BIT",
        "VK_SUBGROUP_FEATURE_QUAD_BIT",
        "VK_SUBGROUP_FEATURE_PARTITIONED_BIT_EXT",
    ] {
        let lacks = lacking(
            &gpu,
            &needing(OwnedRequirements { properties: vec![name], ..Default::default() }),
        );
        assert_eq!(lacks.is_empty(), info.contains(&name[3..]), "{name}");
    }
    for name in ["VK_EXT_mesh_shader", "VK_NV_mesh_shader", "VK_QCOM_image_processing"] {
        let lacks = lacking(
            &gpu,
            &needing(OwnedRequirements { extensions: vec![name], ..Default::default() }),
        );
        assert_eq!(lacks.contains(&Lack::Extension(name)), !info.contains(name), "{name}");
    }
}

#[test]
#[ignore = "needs a Vulkan device and glslang"]
fn limits_are_those_of_the_device() {
    let gpu = Gpu::validated().unwrap();
    let (push, sets) = (gpu.limits.max_push_constants_size, gpu.limits.max_bound_descriptor_sets);
    let (width, invocations) =
        (gpu.limits.max_compute_work_group_size[0], gpu.limits.max_compute_work_group_invocations);
    let lacks = |push: u32, sets: u32, [x, y]: [u32; 2]| {
        let source = format!(
            "#version 450
            layout(local_size_x = {x}, local_size_y = {y}) in;
            layout(push_constant) uniform Push {{ layout(offset = {}) int value; }};
            layout(set = {}, binding = 0) buffer Out {{ int result; }};
            void main() {{ result = value; }}",
            push - 4,
            sets - 1
        );
        lacking(&gpu, &(&Module::from_bytes(&tools::glslang("comp", &source, &[])).unwrap()).into())
    };
    let limit = |name, needed: u32, available: u32| Lack::Limit {
        name,
        needed: needed.into(),
        available: available.into(),
    };
    assert_eq!(lacks(push, sets, [invocations / 2, 2]), []);
    assert_eq!(
        lacks(push + 4, sets + 1, [invocations / 2, 3]),
        [
            limit("maxPushConstantsSize", push + 4, push),
            limit("maxBoundDescriptorSets", sets + 1, sets),
            limit("maxComputeWorkGroupInvocations", invocations / 2 * 3, invocations),
        ]
    );

    let ranges = vec![PushConstantRange { stages: Stages::COMPUTE, offset: push, size: 8 }].leak();
    let layout = Layout { sets: &[][..], push_constant_ranges: &*ranges };
    let entry = ShaderEntry::new(c"main", Stage::Compute, &[], layout, Some([width + 1, 1, 1]));
    let constants: Requirements =
        Requirements { vulkan_version: (1, 4), features: &["noSuchFeature"], ..Default::default() };
    assert_eq!(
        lacking(&gpu, &DeviceNeeds::new(&constants, &[entry]))[..4],
        [
            Lack::Version { needed: (1, 4), available: (1, 3) },
            Lack::Feature("noSuchFeature"),
            limit("maxPushConstantsSize", push + 8, push),
            limit("maxComputeWorkGroupSize[0]", width + 1, width),
        ]
    );
}

/// What the validation layers say of each module on a device with nothing but `requirements`.
fn complaints(
    gpu: &Gpu,
    requirements: &OwnedRequirements,
    modules: &[&Module],
) -> Vec<Vec<Message>> {
    let (major, minor) = requirements.vulkan_version;
    let mut features = DeviceFeatures::new(requirements, vk::make_api_version(0, major, minor, 0));
    let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
    let info = features.create_info().queue_create_infos(&queues);
    // SAFETY: the device has all that is enabled. The modules are valid, and never run.
    unsafe {
        let device = gpu.instance().create_device(gpu.physical, &info, None).unwrap();
        let create = |module: &&Module| {
            let info = vk::ShaderModuleCreateInfo::default().code(module.words());
            if let Ok(shader) = device.create_shader_module(&info, None) {
                device.destroy_shader_module(shader, None);
            }
            gpu.take_messages()
        };
        let complaints = modules.iter().map(create).collect();
        device.destroy_device(None);
        complaints
    }
}

#[test]
#[ignore = "needs a Vulkan device"]
fn a_feature_that_is_left_out_is_missed() {
    let gpu = Gpu::validated().unwrap();
    let module = Module::from_path(files::fixture("spirv/address-cycle.spv")).unwrap();
    let mut requirements = module.requirements();
    assert!(complaints(&gpu, &requirements, &[&module])[0].is_empty());
    requirements.features.retain(|&name| name != "bufferDeviceAddress");
    assert!(complaints(&gpu, &requirements, &[&module])[0][0].text.contains("bufferDeviceAddress"));
}

#[test]
#[ignore = "needs a Vulkan device"]
fn a_promoted_extension_still_enables_what_it_brought() {
    let gpu = Gpu::validated().unwrap();
    let module = Module::from_path(files::fixture("spirv/address-cycle.spv")).unwrap();
    let mut requirements = OwnedRequirements { vulkan_version: (1, 3), ..Default::default() };
    requirements.require_extension("VK_KHR_buffer_device_address");
    assert!(complaints(&gpu, &requirements, &[&module])[0].is_empty());
}

#[test]
#[ignore = "needs a Vulkan device and glslang"]
fn shared_memory_is_held_against_the_limit_of_the_device() {
    let gpu = Gpu::validated().unwrap();
    let available = u64::from(gpu.limits.max_compute_shared_memory_size);
    let lacks = |bytes: u64| {
        let source =
            format!("#version 450\nshared int a[{bytes} / 4]; void main() {{ a[0] = 1; }}");
        lacking(&gpu, &(&Module::from_bytes(&tools::glslang("comp", &source, &[])).unwrap()).into())
    };
    assert_eq!(lacks(available), []);
    let needed = available + 4;
    assert_eq!(
        lacks(needed),
        [Lack::Limit { name: "maxComputeSharedMemorySize", needed, available }]
    );
}

#[test]
#[ignore = "needs a Vulkan device and SHADER_CORPUS"]
fn the_requirements_suffice_for_the_corpus() {
    let gpu = Gpu::validated().unwrap();
    let mut groups: BTreeMap<String, Vec<(PathBuf, Module)>> = BTreeMap::new();
    for (path, module, _) in
        crate::check::corpus::answered().filter(|(.., answer)| answer["valid"] == true)
    {
        if lacking(&gpu, &needing(module.requirements())).is_empty() {
            groups.entry(format!("{:?}", module.requirements())).or_default().push((path, module));
        }
    }
    let mut wrong = Vec::new();
    for group in groups.values() {
        let modules: Vec<_> = group.iter().map(|(_, module)| module).collect();
        for (messages, (path, _)) in
            complaints(&gpu, &modules[0].requirements(), &modules).iter().zip(group)
        {
            // The number of locations is a limit of the device, not a requirement.
            let messages = messages.iter().filter(|it| it.id != "VUID-RuntimeSpirv-Location-06272");
            wrong.extend(messages.map(|it| format!("{}: {}: {}", path.display(), it.id, it.text)));
        }
    }
    println!(
        "{} modules on {} devices",
        groups.values().map(Vec::len).sum::<usize>(),
        groups.len()
    );
    assert!(!groups.is_empty() && wrong.is_empty(), "{}", wrong.join("\n"));
}
