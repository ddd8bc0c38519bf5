//! Chooses among the alternatives of `vk.xml`, and keeps requirements free of what is implied.

use super::generated::{DEVICE_EXTENSIONS, FEATURES, PROPERTIES};
use super::needs::{OwnedRequirements, Requirements};
use super::registry::{Promotion, Provider, ReportedIn, StructMember, Way};
use crate::validate::lookup::find;

/// Its features take away from Vulkan, so a device that lacks it has them all.
const PORTABILITY_SUBSET: &str = "VK_KHR_portability_subset";

/// What one alternative would add to some requirements, from the least to the most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Cost {
    Nothing,
    /// An extension that is needed anyway settles which vendor's variant is meant.
    InNeededExtension,
    InNeededVersion,
    NewExtension,
    NewVersion((u32, u32)),
}

/// Keeps the names sorted, each once.
pub(super) fn insert(names: &mut Vec<&'static str>, name: &'static str) {
    if let Err(at) = names.binary_search(&name) {
        names.insert(at, name);
    }
}

fn insert_all(names: &mut Vec<&'static str>, more: &[&'static str]) {
    for name in more {
        insert(names, name);
    }
}

fn places(member: &str) -> &'static [ReportedIn] {
    find(FEATURES, member).or_else(|| find(PROPERTIES, member)).copied().unwrap_or_default()
}

fn promotion(extension: &str) -> Option<&Promotion> {
    find(DEVICE_EXTENSIONS, extension)?.promotion.as_ref()
}

fn is_portability_feature(name: &str) -> bool {
    matches!(places(name), [(Provider::Extension(PORTABILITY_SUBSET), _)])
}

impl<Names: AsRef<[&'static str]>> From<&Requirements<Names>> for OwnedRequirements {
    fn from(other: &Requirements<Names>) -> Self {
        let mut owned = Self::default();
        owned.merge(other);
        owned
    }
}

impl OwnedRequirements {
    /// Adds what `other` needs.
    pub fn merge<Names: AsRef<[&'static str]>>(&mut self, other: &Requirements<Names>) {
        insert_all(&mut self.extensions, other.extensions.as_ref());
        insert_all(&mut self.features, other.features.as_ref());
        insert_all(&mut self.properties, other.properties.as_ref());
        insert_all(&mut self.unknown, other.unknown.as_ref());
        self.shared_memory = self.shared_memory.max(other.shared_memory);
        self.require_version(other.vulkan_version);
    }

    /// Adds a member of one of Vulkan's feature structs, with the extension or the version that
    /// brings it. A name that `vk.xml` does not hold is added alone.
    pub fn require_feature(&mut self, name: &'static str) {
        self.add_member(name);
        self.drop_promoted();
    }

    /// Adds a device extension, with the version and the extensions that it depends on. One that
    /// some version of Vulkan includes also adds the features that every device with it has, so
    /// that the same things are enabled on each version.
    pub fn require_extension(&mut self, name: &'static str) {
        self.add_provider(Provider::Extension(name));
        for feature in promotion(name).into_iter().flat_map(|promotion| promotion.features) {
            self.add_member(feature);
        }
        self.drop_promoted();
    }

    /// Raises the version to at least this one, and drops what that makes needless.
    pub fn require_version(&mut self, version: (u32, u32)) {
        self.add_provider(Provider::Core(version));
        self.drop_promoted();
    }

    /// Adapts them to a device that has `VK_KHR_portability_subset`, which must then be enabled,
    /// or to one that lacks it and so needs none of its features.
    pub fn settle_portability(&mut self, is_subset: bool) {
        if is_subset {
            insert(&mut self.extensions, PORTABILITY_SUBSET);
        } else {
            self.features.retain(|name| !is_portability_feature(name));
        }
    }

    /// Where a device with these requirements' version and extensions reports the feature, if they
    /// bring it. From Vulkan 1.2 on, that may be `VkPhysicalDeviceVulkan12Features` or its like.
    pub fn locate_feature(&self, name: &str) -> Option<StructMember> {
        self.locate(find(FEATURES, name)?)
    }

    /// As [`locate_feature`](Self::locate_feature), in Vulkan's property structs.
    pub fn locate_property(&self, name: &str) -> Option<StructMember> {
        self.locate(find(PROPERTIES, name)?)
    }

    fn locate(&self, places: &[ReportedIn]) -> Option<StructMember> {
        let (provider, member) = self.cheapest(places)?;
        self.has(provider).then_some(member)
    }

    fn lists(&self, member: &str) -> bool {
        self.features.contains(&member) || self.properties.contains(&member)
    }

    fn has(&self, provider: Provider) -> bool {
        match provider {
            Provider::Core(version) => version <= self.vulkan_version,
            Provider::Extension(name) => self.extensions.contains(&name),
        }
    }

    fn cost(&self, (provider, member): Way) -> Cost {
        match (provider, self.has(provider)) {
            (_, true) if member.is_some_and(|member| self.lists(member)) => Cost::Nothing,
            (Provider::Extension(_), true) => Cost::InNeededExtension,
            (Provider::Core(_), true) => Cost::InNeededVersion,
            (Provider::Extension(_), false) => Cost::NewExtension,
            (Provider::Core(version), false) => Cost::NewVersion(version),
        }
    }

    fn cheapest(&self, places: &[ReportedIn]) -> Option<ReportedIn> {
        places.iter().copied().min_by_key(|&(provider, _)| self.cost((provider, None)))
    }

    /// Adds the cheapest of the ways to allow a capability or a SPIR-V extension.
    pub(super) fn add_any(&mut self, ways: &[Way]) {
        if let Some(&(provider, member)) = ways.iter().min_by_key(|&&way| self.cost(way)) {
            self.add_provider(provider);
            if let Some(member) = member {
                self.add_member(member);
            }
        }
    }

    /// Adds a feature or a property.
    pub(super) fn add_member(&mut self, name: &'static str) {
        if self.lists(name) {
            return;
        }
        let is_property = find(PROPERTIES, name).is_some();
        insert(if is_property { &mut self.properties } else { &mut self.features }, name);
        if let Some((provider, _)) = self.cheapest(places(name))
            && !is_portability_feature(name)
        {
            self.add_provider(provider);
        }
    }

    pub(super) fn add_provider(&mut self, provider: Provider) {
        match provider {
            Provider::Core(version) => self.vulkan_version = self.vulkan_version.max(version),
            Provider::Extension(name) => {
                insert(&mut self.extensions, name);
                let Some(extension) = find(DEVICE_EXTENSIONS, name) else { return };
                self.add_provider(Provider::Core(extension.least_version));
                insert_all(&mut self.extensions, extension.dependencies);
            }
        }
    }

    pub(super) fn drop_promoted(&mut self) {
        let (version, features) = (self.vulkan_version, &mut self.features);
        self.extensions.retain(|name| {
            let Some(promotion) = promotion(name).filter(|it| it.version <= version) else {
                return true;
            };
            // `descriptorIndexing` stands for all of its extension's features, which is more than
            // a shader that uses one of them needs.
            if let Some(successor) = promotion.successor
                && promotion.features.iter().all(|feature| features.contains(feature))
            {
                insert(features, successor);
            }
            false
        });
        // VUID-VkDeviceCreateInfo-ppEnabledExtensionNames-02835
        if version >= (1, 2) && self.extensions.contains(&"VK_EXT_shader_viewport_index_layer") {
            insert_all(features, &["shaderOutputLayer", "shaderOutputViewportIndex"]);
        }
        // VUID-RuntimeSpirv-apiVersion-07954 and 07955: each format then tells what it allows.
        if version >= (1, 3) || self.extensions.contains(&"VK_KHR_format_feature_flags2") {
            let needless =
                ["shaderStorageImageReadWithoutFormat", "shaderStorageImageWriteWithoutFormat"];
            features.retain(|name| !needless.contains(name));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::generated::{CAPABILITIES, SPIRV_EXTENSIONS};
    use super::*;

    fn rows<K: Ord, V>(table: &'static [(K, V)]) -> impl Iterator<Item = &'static V> {
        assert!(table.is_sorted_by(|a, b| a.0 < b.0));
        table.iter().map(|(_, row)| row)
    }

    #[test]
    fn the_tables_are_sorted_and_refer_to_each_other() {
        let exists = |provider| match provider {
            Provider::Core(_) => true,
            Provider::Extension(name) => find(DEVICE_EXTENSIONS, name).is_some(),
        };
        for &(provider, member) in
            rows(CAPABILITIES).chain(rows(SPIRV_EXTENSIONS)).copied().flatten()
        {
            assert!(exists(provider) && member.is_none_or(|it| !places(it).is_empty()));
        }
        assert!(rows(FEATURES).chain(rows(PROPERTIES)).copied().flatten().all(|it| exists(it.0)));
        for promotion in rows(DEVICE_EXTENSIONS).flat_map(|it| &it.promotion) {
            for feature in promotion.features.iter().chain(&promotion.successor) {
                let in_time = |it: &ReportedIn| matches!(it.0, Provider::Core(since) if since <= promotion.version);
                assert!(places(feature).iter().any(in_time), "{feature}");
            }
        }
        assert!(["", "!", "zzz", "shaderInt"].iter().all(|name| places(name).is_empty()));
    }
}
