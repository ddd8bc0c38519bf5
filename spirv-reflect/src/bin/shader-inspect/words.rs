//! Names and turns of phrase that several kinds of output share.

use std::fmt::Display;

use spirv_reflect::dxil::ResourceKind;
use spirv_reflect::validate::{OwnedRequirements, SharedMemory};

/// `1 byte`, `2 bytes`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The items with commas between them.
pub fn listed(items: impl IntoIterator<Item: Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

/// A flag's name in lower case, as in `no_perspective`.
pub fn flag_name<Flag>((name, _): (&str, Flag)) -> String {
    name.to_ascii_lowercase()
}

/// As in `a, b, c and 97 more`.
pub fn first_few(items: impl ExactSizeIterator<Item: Display>) -> String {
    const FEW: usize = 6;
    match items.len().saturating_sub(FEW) {
        0 => listed(items),
        more => format!("{} and {more} more", listed(items.take(FEW))),
    }
}

/// As in `Vulkan 1.2, scalarBlockLayout`.
pub fn needs(requirements: &OwnedRequirements) -> String {
    let OwnedRequirements {
        vulkan_version,
        extensions,
        features,
        properties,
        unknown,
        shared_memory,
    } = requirements;
    let version = format!("Vulkan {}.{}", vulkan_version.0, vulkan_version.1);
    let names = extensions.iter().chain(features).chain(properties).map(ToString::to_string);
    let limits = shared_memory.beyond(SharedMemory::GUARANTEED);
    let limits = limits.map(|(name, bytes, _)| format!("{name} of {bytes}"));
    let unknown = unknown.iter().map(|name| format!("whatever {name} needs"));
    listed([version].into_iter().chain(names).chain(limits).chain(unknown))
}

pub fn resource_kind(kind: ResourceKind) -> &'static str {
    match kind {
        ResourceKind::ConstantBuffer { .. } => "constant buffer",
        ResourceKind::StructuredBuffer { .. } => "structured buffer",
        ResourceKind::TextureBuffer => "texture buffer",
        ResourceKind::TypedBuffer => "typed buffer",
        ResourceKind::RawBuffer => "raw buffer",
        ResourceKind::Texture { .. } => "texture",
        ResourceKind::FeedbackTexture => "feedback texture",
        ResourceKind::Sampler { comparison: false } => "sampler",
        ResourceKind::Sampler { comparison: true } => "comparison sampler",
        ResourceKind::AccelerationStructure => "acceleration structure",
        _ => "other",
    }
}
