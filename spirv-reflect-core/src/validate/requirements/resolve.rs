//! Chooses among the alternatives of `vk.xml`, and keeps requirements free of what is implied.

use super::OwnedRequirements;
use super::table::{self, Provider, Way};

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

fn insert(names: &mut Vec<&'static str>, name: &'static str) {
    if let Err(at) = names.binary_search(&name) {
        names.insert(at, name);
    }
}

fn insert_all(names: &mut Vec<&'static str>, more: &[&'static str]) {
    for name in more {
        insert(names, name);
    }
}

impl OwnedRequirements {
    /// Adds what `other` needs.
    pub fn merge<Names: AsRef<[&'static str]>>(&mut self, other: &super::Requirements<Names>) {
        insert_all(&mut self.extensions, other.extensions.as_ref());
        insert_all(&mut self.features, other.features.as_ref());
        insert_all(&mut self.properties, other.properties.as_ref());
        self.require_version(other.vulkan_version);
    }

    /// Adds a member of one of Vulkan's feature structs, with the extension or the version that
    /// brings it. A name that `vk.xml` does not hold is added alone.
    pub fn require_feature(&mut self, name: &'static str) {
        self.add_member(name);
        self.drop_promoted();
    }

    /// Adds a device extension, with the version and the extensions that it depends on.
    pub fn require_extension(&mut self, name: &'static str) {
        self.add_provider(Provider::Extension(name));
        self.drop_promoted();
    }

    /// Raises the version to at least this one, and drops the extensions that are part of it.
    pub fn require_version(&mut self, version: (u32, u32)) {
        self.add_provider(Provider::Version(version));
        self.drop_promoted();
    }

    /// Where a device with these requirements' version and extensions reports the feature or the
    /// property, if they bring it. From Vulkan 1.2 on, that may be `VkPhysicalDeviceVulkan12Features`
    /// or its like.
    pub fn locate(&self, name: &str) -> Option<StructMember> {
        let way = self.choose(&table::ways(name)).filter(|way| self.has(way.provider))?;
        let mut numbers = way.detail.split('.');
        let mut next = || numbers.next()?.parse::<u32>().ok();
        Some(StructMember {
            structure_type: next()? as i32,
            index: next()? as usize,
            mask: next().unwrap_or(1),
        })
    }

    fn names(&self, member: &'static str) -> bool {
        self.features.contains(&member) || self.properties.contains(&member)
    }

    fn has(&self, provider: Provider) -> bool {
        match provider {
            Provider::Version(version) => version <= self.vulkan_version,
            Provider::Extension(name) => self.extensions.contains(&name),
        }
    }

    /// The alternative that adds least. An extension that the shader needs anyway settles which
    /// vendor's variant is meant, and a new extension is less than a higher version.
    fn choose(&self, ways: &[Way]) -> Option<Way> {
        let mut best: Option<(u32, Way)> = None;
        for &way in ways {
            let cost = match (way.provider, self.has(way.provider)) {
                (_, true) if self.names(way.detail) => 0,
                (Provider::Extension(_), true) => 1,
                (Provider::Version(_), true) => 2,
                (Provider::Extension(_), false) => 3,
                (Provider::Version((_, minor)), false) => 4 + minor,
            };
            if best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, way));
            }
        }
        Some(best?.1)
    }

    /// Adds what a capability or a SPIR-V extension needs.
    pub(super) fn add_declared(&mut self, key: &str) {
        let Some(way) = self.choose(&table::ways(key)) else { return };
        self.add_provider(way.provider);
        if !way.detail.is_empty() {
            self.add_member(way.detail);
        }
    }

    /// Adds a feature or a property.
    pub(super) fn add_member(&mut self, name: &'static str) {
        if self.names(name) {
            return;
        }
        let way = self.choose(&table::ways(name));
        let is_property = way.is_some_and(|way| way.detail.split('.').count() == 3);
        insert(if is_property { &mut self.properties } else { &mut self.features }, name);
        if let Some(way) = way {
            self.add_provider(way.provider);
        }
    }

    pub(super) fn add_provider(&mut self, provider: Provider) {
        match provider {
            Provider::Version(version) => self.vulkan_version = self.vulkan_version.max(version),
            Provider::Extension(name) => {
                insert(&mut self.extensions, name);
                let Some(extension) = table::extension(name) else { return };
                self.add_provider(Provider::Version(extension.least_version));
                insert_all(&mut self.extensions, &extension.dependencies);
            }
        }
    }

    pub(super) fn drop_promoted(&mut self) {
        let (version, features) = (self.vulkan_version, &mut self.features);
        self.extensions.retain(|name| {
            let Some(extension) = table::extension(name) else { return true };
            let needed = extension.promoted.is_none_or(|promoted| version < promoted);
            if let (false, Some(successor)) = (needed, extension.successor) {
                insert(features, successor);
            }
            needed
        });
        // VUID-VkDeviceCreateInfo-ppEnabledExtensionNames-02835
        if version >= (1, 2) && self.extensions.contains(&"VK_EXT_shader_viewport_index_layer") {
            insert(features, "shaderOutputLayer");
            insert(features, "shaderOutputViewportIndex");
        }
    }
}
