//! A Vulkan instance that collects what the validation layers say.

use std::ffi::{CStr, c_void};
use std::sync::{Arc, Mutex, PoisonError};

use ash::{ext, vk};

use crate::Result;

const LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// A warning or an error from the validation layers.
#[derive(Clone, Debug)]
pub struct Message {
    /// The rule that was broken, such as `VUID-VkBufferCreateInfo-size-00912`.
    pub id: String,
    /// The explanation.
    pub text: String,
}

pub struct Instance {
    pub entry: ash::Entry,
    pub raw: ash::Instance,
    messenger: Option<vk::DebugUtilsMessengerEXT>,
    /// The layers hold its address for as long as the instance lives.
    messages: Arc<Mutex<Vec<Message>>>,
}

impl Instance {
    /// Turns the validation layers on if they are installed.
    pub fn new() -> Result<Self> {
        // SAFETY: the system's Vulkan loader is trusted to initialise soundly.
        let entry = unsafe { ash::Entry::load() }
            .map_err(|error| format!("cannot load Vulkan; is a driver installed? {error}"))?;
        // SAFETY: the call has no preconditions.
        let layers = unsafe { entry.enumerate_instance_layer_properties() }?;
        let validates = layers.iter().any(|layer| layer.layer_name_as_c_str() == Ok(LAYER));

        let messages = Arc::new(Mutex::new(Vec::new()));
        let mut listener = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(
                vk::DebugUtilsMessageSeverityFlagsEXT::WARNING
                    | vk::DebugUtilsMessageSeverityFlagsEXT::ERROR,
            )
            .message_type(
                vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION
                    | vk::DebugUtilsMessageTypeFlagsEXT::PERFORMANCE,
            )
            .pfn_user_callback(Some(collect))
            .user_data(Arc::as_ptr(&messages).cast_mut().cast());
        let messenger_info = listener;

        let settings = [
            setting(c"validate_sync", &vk::TRUE),
            setting(c"enable_message_limit", &vk::FALSE),
            setting(c"check_shaders_caching", &vk::FALSE),
        ];
        let mut settings = vk::LayerSettingsCreateInfoEXT::default().settings(&settings);
        let (layers, extensions) = ([LAYER.as_ptr()], [ext::debug_utils::NAME.as_ptr()]);
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        if validates {
            info = info.enabled_layer_names(&layers).enabled_extension_names(&extensions);
            info = info.push_next(&mut settings).push_next(&mut listener);
        }

        // SAFETY: all that `info` points to is alive, and `messages` outlives the instance.
        let raw = unsafe { entry.create_instance(&info, None) }?;
        let mut instance = Self { entry, raw, messenger: None, messages };
        if validates {
            let debug_utils = instance.debug_utils();
            // SAFETY: the extension is enabled, and `messages` outlives the messenger.
            instance.messenger =
                Some(unsafe { debug_utils.create_debug_utils_messenger(&messenger_info, None) }?);
        }
        Ok(instance)
    }

    pub fn validates(&self) -> bool {
        self.messenger.is_some()
    }

    pub fn take_messages(&self) -> Vec<Message> {
        std::mem::take(&mut self.messages.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn debug_utils(&self) -> ext::debug_utils::Instance {
        ext::debug_utils::Instance::new(&self.entry, &self.raw)
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: the `Gpu` that owns this instance has destroyed its only device.
        unsafe {
            if let Some(messenger) = self.messenger {
                self.debug_utils().destroy_debug_utils_messenger(messenger, None);
            }
            self.raw.destroy_instance(None);
        }
        let messages = self.take_messages();
        for Message { id, text } in &messages {
            eprintln!("{id}: {text}");
        }
        assert!(
            messages.is_empty() || std::thread::panicking(),
            "the validation layers reported {} problems",
            messages.len()
        );
    }
}

fn setting(name: &'static CStr, value: &'static vk::Bool32) -> vk::LayerSettingEXT<'static> {
    vk::LayerSettingEXT {
        value_count: 1,
        p_values: (&raw const *value).cast(),
        ..Default::default()
    }
    .layer_name(LAYER)
    .setting_name(name)
    .ty(vk::LayerSettingTypeEXT::BOOL32)
}

unsafe extern "system" fn collect(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    messages: *mut c_void,
) -> vk::Bool32 {
    let owned = |text: Option<&CStr>| text.unwrap_or_default().to_string_lossy().into_owned();
    // SAFETY: Vulkan passes valid data with terminated strings, and the pointer that
    // `Instance::new` registered.
    let (id, text, messages) = unsafe {
        let messages = &*messages.cast::<Mutex<Vec<Message>>>();
        (owned((*data).message_id_name_as_c_str()), owned((*data).message_as_c_str()), messages)
    };
    messages.lock().unwrap_or_else(PoisonError::into_inner).push(Message { id, text });
    vk::FALSE
}
