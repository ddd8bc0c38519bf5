//! The device.

use std::ffi::CStr;
use std::fmt;
use std::sync::Mutex;

use ash::vk;

use crate::instance::Instance;
use crate::{Message, Result, features};

/// A headless Vulkan 1.3 device with one queue, and every shader feature that it supports enabled.
///
/// # Panics
/// When dropped, if the validation layers said anything that [`take_messages`](Self::take_messages)
/// has not taken. That includes objects that were never destroyed.
pub struct Gpu {
    /// The device.
    pub device: ash::Device,
    /// The hardware.
    pub physical: vk::PhysicalDevice,
    /// The hardware's limits.
    pub limits: vk::PhysicalDeviceLimits,
    /// The extensions that are enabled.
    pub extensions: Vec<&'static CStr>,
    pub(crate) queue_family: u32,
    pub(crate) queue: Mutex<vk::Queue>,
    instance: Instance,
}

impl Gpu {
    /// Opens a device, with the validation layers if they are installed and a warning if not.
    pub fn new() -> Result<Self> {
        let instance = Instance::new()?;
        if !instance.validates() {
            eprintln!("warning: the Vulkan validation layers are not installed");
        }
        Self::open(instance)
    }

    /// Opens a device for a test: it is an error if the validation layers are not installed.
    pub fn validated() -> Result<Self> {
        let instance = Instance::new()?;
        if !instance.validates() {
            return Err("the Vulkan validation layers are not installed".into());
        }
        Self::open(instance)
    }

    fn open(instance: Instance) -> Result<Self> {
        let raw = &instance.raw;
        let wanted = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        // SAFETY: each handle comes from `raw`, and the version and the queue family are checked
        // before the device is created.
        unsafe {
            for physical in raw.enumerate_physical_devices()? {
                let properties = raw.get_physical_device_properties(physical);
                let families = raw.get_physical_device_queue_family_properties(physical);
                let family = families.iter().position(|it| it.queue_flags.contains(wanted));
                let Some(family) = family.filter(|_| properties.api_version >= vk::API_VERSION_1_3)
                else {
                    continue;
                };
                let queue_family = family as u32;
                let (device, extensions) = features::create_device(raw, physical, queue_family)?;
                let queue = Mutex::new(device.get_device_queue(queue_family, 0));
                let limits = properties.limits;
                return Ok(Self {
                    device,
                    physical,
                    limits,
                    extensions,
                    queue_family,
                    queue,
                    instance,
                });
            }
        }
        Err("no device supports Vulkan 1.3".into())
    }

    /// The instance.
    pub fn instance(&self) -> &ash::Instance {
        &self.instance.raw
    }

    /// What the validation layers have said since the last call.
    pub fn take_messages(&self) -> Vec<Message> {
        self.instance.take_messages()
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: every submission is waited for, and every `Owned` borrows `self`, so is gone.
        unsafe { self.device.destroy_device(None) };
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gpu").field("device", &self.device.handle()).finish_non_exhaustive()
    }
}
