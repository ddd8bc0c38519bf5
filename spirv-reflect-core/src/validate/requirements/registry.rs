//! The kinds of fact that `generated.rs` takes from `vk.xml`.

use crate::validate::lookup::Version;

/// What brings a feature, a property or a capability.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Provider {
    Core(Version),
    Extension(&'static str),
}

/// One way to allow a SPIR-V capability or extension: a provider, and the feature or the property
/// that must hold too. Versions come first, the newest foremost, and then extensions.
pub(super) type Way = (Provider, Option<&'static str>);

/// One struct in which a feature or a property is reported, in the order of a [`Way`].
pub(super) type ReportedIn = (Provider, StructMember);

/// Where Vulkan reports a feature or a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StructMember {
    /// The struct's `sType`. 0 stands for `VkPhysicalDeviceFeatures`, which has none.
    pub structure_type: i32,
    /// The member's place among the 32-bit members that follow `pNext`.
    pub index: usize,
    /// The bits that must be set in it.
    pub mask: u32,
}

pub(super) struct DeviceExtension {
    pub least_version: Version,
    /// Direct and indirect, on the least version.
    pub dependencies: &'static [&'static str],
    pub promotion: Option<Promotion>,
}

/// How a version of Vulkan took over all that an extension does.
pub(super) struct Promotion {
    pub version: Version,
    /// The features that every device with the extension has.
    pub features: &'static [&'static str],
    /// The feature that the version has in place of the extension.
    pub successor: Option<&'static str>,
}
