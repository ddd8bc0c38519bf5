//! Creates a device with every feature that a shader can need and the hardware has.

use std::ffi::CStr;

use ash::{ext, khr, vk};

use crate::Result;

/// Extensions that have no feature struct.
const PLAIN_EXTENSIONS: &[&CStr] = &[
    ext::post_depth_coverage::NAME,
    ext::shader_stencil_export::NAME,
    ext::shader_subgroup_ballot::NAME,
    ext::shader_subgroup_vote::NAME,
    ext::shader_viewport_index_layer::NAME,
    ash::google::decorate_string::NAME,
    ash::google::hlsl_functionality1::NAME,
    ash::google::user_type::NAME,
    khr::deferred_host_operations::NAME,
    khr::push_descriptor::NAME,
];

/// Gives the device and the extensions that are enabled on it.
///
/// # Safety
/// `physical` must belong to `instance`, support Vulkan 1.3, and have the queue family.
pub unsafe fn create_device(
    instance: &ash::Instance,
    physical: vk::PhysicalDevice,
    queue_family: u32,
) -> Result<(ash::Device, Vec<&'static CStr>)> {
    // SAFETY: the caller vouches for `physical`.
    let available = unsafe { instance.enumerate_device_extension_properties(physical) }?;
    let has = |name: &CStr| available.iter().any(|it| it.extension_name_as_c_str() == Ok(name));
    let mut extensions: Vec<_> = PLAIN_EXTENSIONS.iter().copied().filter(|it| has(it)).collect();

    let mut vulkan11 = vk::PhysicalDeviceVulkan11Features::default();
    let mut vulkan12 = vk::PhysicalDeviceVulkan12Features::default();
    let mut vulkan13 = vk::PhysicalDeviceVulkan13Features::default();
    let mut features = vk::PhysicalDeviceFeatures2::default()
        .push_next(&mut vulkan11)
        .push_next(&mut vulkan12)
        .push_next(&mut vulkan13);
    macro_rules! chain {
        ($($vendor:ident::$extension:ident => $features:ident,)*) => {$(
            let mut link = vk::$features::default();
            if has($vendor::$extension::NAME) {
                extensions.push($vendor::$extension::NAME);
                features = features.push_next(&mut link);
            }
        )*};
    }
    chain! {
        ext::fragment_shader_interlock => PhysicalDeviceFragmentShaderInterlockFeaturesEXT,
        ext::mesh_shader => PhysicalDeviceMeshShaderFeaturesEXT,
        ext::mutable_descriptor_type => PhysicalDeviceMutableDescriptorTypeFeaturesEXT,
        ext::shader_atomic_float => PhysicalDeviceShaderAtomicFloatFeaturesEXT,
        ext::shader_atomic_float2 => PhysicalDeviceShaderAtomicFloat2FeaturesEXT,
        ext::shader_image_atomic_int64 => PhysicalDeviceShaderImageAtomicInt64FeaturesEXT,
        ext::transform_feedback => PhysicalDeviceTransformFeedbackFeaturesEXT,
        khr::acceleration_structure => PhysicalDeviceAccelerationStructureFeaturesKHR,
        khr::cooperative_matrix => PhysicalDeviceCooperativeMatrixFeaturesKHR,
        khr::dynamic_rendering_local_read => PhysicalDeviceDynamicRenderingLocalReadFeaturesKHR,
        khr::fragment_shader_barycentric => PhysicalDeviceFragmentShaderBarycentricFeaturesKHR,
        khr::fragment_shading_rate => PhysicalDeviceFragmentShadingRateFeaturesKHR,
        khr::maintenance5 => PhysicalDeviceMaintenance5FeaturesKHR,
        khr::ray_query => PhysicalDeviceRayQueryFeaturesKHR,
        khr::ray_tracing_maintenance1 => PhysicalDeviceRayTracingMaintenance1FeaturesKHR,
        khr::ray_tracing_pipeline => PhysicalDeviceRayTracingPipelineFeaturesKHR,
        khr::ray_tracing_position_fetch => PhysicalDeviceRayTracingPositionFetchFeaturesKHR,
        khr::shader_clock => PhysicalDeviceShaderClockFeaturesKHR,
        khr::shader_expect_assume => PhysicalDeviceShaderExpectAssumeFeaturesKHR,
        khr::shader_float_controls2 => PhysicalDeviceShaderFloatControls2FeaturesKHR,
        khr::shader_maximal_reconvergence => PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR,
        khr::shader_quad_control => PhysicalDeviceShaderQuadControlFeaturesKHR,
        khr::shader_subgroup_rotate => PhysicalDeviceShaderSubgroupRotateFeaturesKHR,
        khr::workgroup_memory_explicit_layout => PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR,
    }
    // SAFETY: the chain holds only structs of extensions that the device has.
    unsafe { instance.get_physical_device_features2(physical, &mut features) };

    let queues = [vk::DeviceQueueCreateInfo::default()
        .queue_family_index(queue_family)
        .queue_priorities(&[1.0])];
    let names: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
    let info = vk::DeviceCreateInfo::default()
        .queue_create_infos(&queues)
        .enabled_extension_names(&names)
        .push_next(&mut features);
    // SAFETY: the device itself reported every feature and extension that is asked for.
    Ok((unsafe { instance.create_device(physical, &info, None) }?, extensions))
}
