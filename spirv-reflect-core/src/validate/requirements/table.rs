//! The facts of `vk.xml`, looked up in `vulkan.txt`.
//!
//! A provider is a version (`1.2`) or an extension.
//!
//! | Key | Fields |
//! | --- | --- |
//! | A capability's number, a SPIR-V extension | `provider:name`, where the name of a feature or a property may be empty |
//! | A feature | `provider:sType.member` |
//! | A property | `provider:sType.member.mask` |
//! | A device extension | Its least version; the version that replaces it, and the feature needed there, or `-`; its dependencies |

use crate::validate::lookup::{Table, Version, version};

const TABLE: Table = Table(include_str!("vulkan.txt"));

/// What brings a feature, a property or a capability.
#[derive(Clone, Copy)]
pub(super) enum Provider {
    Version(Version),
    Extension(&'static str),
}

/// One of the alternatives that `vk.xml` allows.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub provider: Provider,
    pub detail: &'static str,
}

pub(super) struct Extension {
    pub least_version: Version,
    /// From this version on, the extension is not needed.
    pub promoted: Option<Version>,
    /// The feature that stands in for it then.
    pub successor: Option<&'static str>,
    /// Direct and indirect, on the least version.
    pub dependencies: Vec<&'static str>,
}

/// The table's own copy of a key.
pub(super) fn interned(key: &str) -> Option<&'static str> {
    TABLE.line(key).map(|line| &line[..key.len()])
}

/// The alternatives for a key: versions, newest first, and then extensions.
pub(super) fn ways(key: &str) -> Vec<Way> {
    let mut ways = Vec::new();
    for field in TABLE.fields(key) {
        if let Some((provider, detail)) = field.split_once(':') {
            let provider =
                version(provider).map_or(Provider::Extension(provider), Provider::Version);
            ways.push(Way { provider, detail });
        }
    }
    ways
}

pub(super) fn extension(name: &str) -> Option<Extension> {
    let [least, promoted, successor, ref dependencies @ ..] = TABLE.fields(name)[..] else {
        return None;
    };
    Some(Extension {
        least_version: version(least)?,
        promoted: version(promoted),
        successor: (successor != "-").then_some(successor),
        dependencies: dependencies.to_vec(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_found_and_refers_to_other_lines() {
        for line in TABLE.0.lines().skip(1) {
            let (key, rest) = line.split_once(' ').unwrap();
            assert_eq!(TABLE.fields(key).join(" "), rest);
            for way in ways(key) {
                if let Provider::Extension(name) = way.provider {
                    assert!(extension(name).is_some(), "{line}");
                }
                if way.detail.starts_with(char::is_alphabetic) {
                    assert!(!ways(way.detail).is_empty(), "{line}");
                }
            }
        }
        assert!(["", "!", "zzz", "shaderInt"].iter().all(|key| TABLE.fields(key).is_empty()));
    }
}
