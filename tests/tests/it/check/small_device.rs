//! What lavapipe has and other devices lack, on a stand-in that only answers queries.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;

use ash::vk::{self, Handle};
use spirv_reflect::ash::{DeviceFeatures, DeviceNeeds, Lack};
use spirv_reflect::validate::OwnedRequirements;

/// A device with no optional feature, and subgroup operations in fragment and compute shaders.
/// Its address is its handle.
struct SmallDevice {
    version: u32,
    is_portability_subset: bool,
}

const CONFORMANT: SmallDevice =
    SmallDevice { version: vk::API_VERSION_1_2, is_portability_subset: false };
const SUBSET: SmallDevice = SmallDevice { is_portability_subset: true, ..CONFORMANT };

/// # Safety
/// The handle must come from `SmallDevice::handle`, and its device must be alive.
unsafe fn device<'a>(handle: vk::PhysicalDevice) -> &'a SmallDevice {
    // SAFETY: the caller vouches for it.
    unsafe { &*(handle.as_raw() as *const SmallDevice) }
}

unsafe extern "system" fn properties(
    handle: vk::PhysicalDevice,
    out: &mut vk::PhysicalDeviceProperties,
) {
    // SAFETY: the tests pass no other handles.
    out.api_version = unsafe { device(handle) }.version;
}

unsafe extern "system" fn properties2(
    _: vk::PhysicalDevice,
    out: &mut vk::PhysicalDeviceProperties2<'_>,
) {
    // SAFETY: Vulkan's structs start alike, and the `sType` tells which one this is.
    unsafe {
        if (*out.p_next.cast::<vk::BaseOutStructure<'_>>()).s_type
            == vk::StructureType::PHYSICAL_DEVICE_SUBGROUP_PROPERTIES
        {
            (*out.p_next.cast::<vk::PhysicalDeviceSubgroupProperties<'_>>()).supported_stages =
                vk::ShaderStageFlags::FRAGMENT | vk::ShaderStageFlags::COMPUTE;
        }
    }
}

extern "system" fn no_features(_: vk::PhysicalDevice, _: *mut c_void) {}

extern "system" fn no_core_features(_: vk::PhysicalDevice, out: *mut vk::PhysicalDeviceFeatures) {
    // SAFETY: ash passes room for one.
    unsafe { out.write(vk::PhysicalDeviceFeatures::default()) };
}

unsafe extern "system" fn extensions(
    handle: vk::PhysicalDevice,
    _layer: *const c_char,
    count: &mut u32,
    out: *mut vk::ExtensionProperties,
) -> vk::Result {
    // SAFETY: the tests pass no other handles.
    *count = unsafe { device(handle) }.is_portability_subset.into();
    if *count == 1 && !out.is_null() {
        let subset = vk::ExtensionProperties::default();
        // SAFETY: ash passes room for the count that it was given before.
        unsafe { out.write(subset.extension_name(vk::KHR_PORTABILITY_SUBSET_NAME).unwrap()) };
    }
    vk::Result::SUCCESS
}

fn instance() -> ash::Instance {
    let load = |name: &CStr| match name.to_bytes() {
        b"vkGetPhysicalDeviceProperties" => properties as *const c_void,
        b"vkGetPhysicalDeviceProperties2" => properties2 as *const c_void,
        b"vkGetPhysicalDeviceFeatures" => no_core_features as *const c_void,
        b"vkGetPhysicalDeviceFeatures2" => no_features as *const c_void,
        b"vkEnumerateDeviceExtensionProperties" => extensions as *const c_void,
        _ => ptr::null(),
    };
    // SAFETY: each function has the signature of its namesake.
    unsafe { ash::Instance::load_with(load, vk::Instance::null()) }
}

impl SmallDevice {
    fn handle(&self) -> vk::PhysicalDevice {
        vk::PhysicalDevice::from_raw(ptr::from_ref(self) as u64)
    }

    fn lacks(&self, requirements: &OwnedRequirements) -> Vec<Lack> {
        // SAFETY: the instance answers for this handle.
        unsafe {
            DeviceNeeds::new(requirements, &[]).lacking(
                &instance(),
                self.handle(),
                vk::API_VERSION_1_3,
            )
        }
        .unwrap()
    }

    /// The extensions that would be enabled, and the first feature struct.
    fn enables(
        &self,
        requirements: &OwnedRequirements,
    ) -> (Vec<String>, Option<vk::StructureType>) {
        // SAFETY: the instance answers for this handle, and `info` points into `features`.
        unsafe {
            let mut features = DeviceFeatures::for_device(
                requirements,
                &instance(),
                self.handle(),
                vk::API_VERSION_1_3,
            )
            .unwrap();
            let info = features.create_info();
            let names = (0..info.enabled_extension_count as usize)
                .map(|index| CStr::from_ptr(*info.pp_enabled_extension_names.add(index)))
                .map(|name| name.to_string_lossy().into_owned());
            let first = info.p_next.cast::<vk::BaseInStructure<'_>>().as_ref();
            (names.collect(), first.map(|it| it.s_type))
        }
    }
}

fn features(names: &[&'static str]) -> OwnedRequirements {
    OwnedRequirements { features: names.into(), ..Default::default() }
}

#[test]
fn the_portability_subset_is_enabled_where_it_exists_and_only_there() {
    let (nothing, isolines) = (features(&[]), features(&["tessellationIsolines"]));
    let subset = vec!["VK_KHR_portability_subset".to_owned()];
    assert_eq!(SUBSET.enables(&nothing), (subset.clone(), None));
    assert_eq!(
        SUBSET.enables(&isolines),
        (subset, Some(vk::StructureType::PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR))
    );
    assert_eq!(SUBSET.lacks(&nothing), []);
    assert_eq!(SUBSET.lacks(&isolines), [Lack::Feature("tessellationIsolines")]);

    assert_eq!(CONFORMANT.enables(&isolines), (Vec::new(), None));
    assert_eq!(CONFORMANT.lacks(&isolines), []);
}

#[test]
fn images_without_a_format_need_no_feature_from_vulkan_1_3_on() {
    let name = "shaderStorageImageReadWithoutFormat";
    assert_eq!(CONFORMANT.lacks(&features(&[name])), [Lack::Feature(name)]);
    let newer = SmallDevice { version: vk::API_VERSION_1_3, ..CONFORMANT };
    assert_eq!(newer.lacks(&features(&[name])), []);
}

#[test]
fn a_property_is_never_taken_for_a_feature() {
    let name = "subgroupSupportedStages:FRAGMENT";
    assert_eq!(CONFORMANT.lacks(&features(&[name])), [Lack::Feature(name)]);
    assert_eq!(CONFORMANT.enables(&features(&[name])), (Vec::new(), None));
}

#[test]
fn subgroup_stages_and_unknown_capabilities_are_reported() {
    let (vertex, fragment) = ("subgroupSupportedStages:VERTEX", "subgroupSupportedStages:FRAGMENT");
    let requirements = OwnedRequirements {
        properties: vec!["quadOperationsInAllStages", fragment, vertex],
        unknown: vec!["Linkage"],
        ..Default::default()
    };
    assert_eq!(
        CONFORMANT.lacks(&requirements),
        [
            Lack::Property("quadOperationsInAllStages"),
            Lack::Property(vertex),
            Lack::Unknown("Linkage")
        ]
    );
}
