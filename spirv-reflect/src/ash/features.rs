//! Vulkan's feature structs by number, so that those newer than ash's headers work too.

use std::ffi::{CString, c_char, c_void};
use std::ptr;

use ash::vk;

use crate::Requirements;
use crate::validate::{OwnedRequirements, StructMember};

/// Any struct whose members after `pNext` are all 32 bits wide. It is larger than each of them.
#[derive(Debug)]
#[repr(C)]
pub(super) struct AnyStruct {
    s_type: vk::StructureType,
    p_next: *mut c_void,
    members: [u32; 64],
}

// SAFETY: it starts with `sType` and `pNext`, and its users give it an `sType` that fits the chain.
unsafe impl vk::ExtendsDeviceCreateInfo for AnyStruct {}
// SAFETY: as above.
unsafe impl vk::ExtendsPhysicalDeviceFeatures2 for AnyStruct {}
// SAFETY: as above.
unsafe impl vk::ExtendsPhysicalDeviceProperties2 for AnyStruct {}

impl AnyStruct {
    pub fn new(member: StructMember) -> Self {
        let s_type = vk::StructureType::from_raw(member.structure_type);
        Self { s_type, p_next: ptr::null_mut(), members: [0; 64] }
    }

    pub fn has(&self, member: StructMember) -> bool {
        self.members[member.index] & member.mask == member.mask
    }

    /// Whether it stands for `VkPhysicalDeviceFeatures`, which is in no chain.
    pub fn is_core(&self) -> bool {
        self.s_type.as_raw() == 0
    }

    pub fn as_core(&mut self) -> &mut vk::PhysicalDeviceFeatures {
        const { assert!(size_of::<vk::PhysicalDeviceFeatures>() <= size_of::<[u32; 64]>()) };
        // SAFETY: the target is no larger, and is `repr(C)` with nothing but `u32` fields.
        unsafe { &mut *ptr::from_mut(&mut self.members).cast() }
    }
}

/// The requirements as they are on `api_version`, where promoted extensions are not needed.
pub(super) fn on_version(requirements: &OwnedRequirements, api_version: u32) -> OwnedRequirements {
    let mut raised = requirements.clone();
    raised
        .require_version((vk::api_version_major(api_version), vk::api_version_minor(api_version)));
    raised
}

/// Whether a device with these extensions implements only a part of Vulkan, as MoltenVK does.
pub(super) fn is_portability_subset(extensions: &[vk::ExtensionProperties]) -> bool {
    extensions.iter().any(|it| it.extension_name_as_c_str() == Ok(vk::KHR_PORTABILITY_SUBSET_NAME))
}

/// Exactly the extensions and features of some [`Requirements`], ready for `vkCreateDevice`.
///
/// Add what the host itself needs with [`OwnedRequirements::require_feature`] and
/// [`OwnedRequirements::require_extension`] first.
#[derive(Debug)]
pub struct DeviceFeatures {
    _names: Vec<CString>,
    extensions: Vec<*const c_char>,
    structs: Vec<AnyStruct>,
}

impl DeviceFeatures {
    /// For this device: on its version of Vulkan, and with `VK_KHR_portability_subset` if it has
    /// that. `api_version` is the one that `instance` was created with.
    ///
    /// # Safety
    ///
    /// `device` must come from `instance`, which must not have been destroyed.
    pub unsafe fn for_device(
        requirements: &Requirements<impl AsRef<[&'static str]>>,
        instance: &ash::Instance,
        device: vk::PhysicalDevice,
        api_version: u32,
    ) -> Result<Self, vk::Result> {
        // SAFETY: the caller vouches for both handles.
        let (properties, extensions) = unsafe {
            (
                instance.get_physical_device_properties(device),
                instance.enumerate_device_extension_properties(device)?,
            )
        };
        let mut requirements = OwnedRequirements::from(requirements);
        requirements.settle_portability(is_portability_subset(&extensions));
        Ok(Self::new(&requirements, api_version.min(properties.api_version)))
    }

    /// For a device that implements all of Vulkan; [`for_device`](Self::for_device) serves any.
    ///
    /// `api_version` is the lower of the application's and the physical device's. A name that
    /// `vk.xml` does not hold cannot be enabled; [`DeviceNeeds::lacking`] reports it.
    ///
    /// [`DeviceNeeds::lacking`]: super::DeviceNeeds::lacking
    pub fn new(requirements: &Requirements<impl AsRef<[&'static str]>>, api_version: u32) -> Self {
        let requirements = on_version(&requirements.into(), api_version);
        let mut structs: Vec<AnyStruct> = Vec::new();
        for member in
            requirements.features.iter().filter_map(|name| requirements.locate_feature(name))
        {
            let known = structs.iter().position(|it| it.s_type.as_raw() == member.structure_type);
            let index = known.unwrap_or_else(|| {
                structs.push(AnyStruct::new(member));
                structs.len() - 1
            });
            structs[index].members[member.index] = vk::TRUE;
        }
        let names: Vec<_> =
            requirements.extensions.iter().flat_map(|&it| CString::new(it)).collect();
        Self {
            extensions: names.iter().map(|name| name.as_ptr()).collect(),
            _names: names,
            structs,
        }
    }

    /// A `VkDeviceCreateInfo` with the extensions and the features, which lacks only its queues.
    pub fn create_info(&mut self) -> vk::DeviceCreateInfo<'_> {
        let mut info = vk::DeviceCreateInfo::default().enabled_extension_names(&self.extensions);
        for features in &mut self.structs {
            features.p_next = ptr::null_mut();
            info = if features.is_core() {
                info.enabled_features(features.as_core())
            } else {
                info.push_next(features)
            };
        }
        info
    }
}
