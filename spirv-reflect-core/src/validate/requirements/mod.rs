//! What a Vulkan device needs in order to run a shader.

mod code;
mod module;
mod resolve;
mod storage;
mod table;

pub use resolve::StructMember;

/// The Vulkan version, extensions and features that a device needs.
///
/// A generated `REQUIREMENTS` borrows a static slice; [`OwnedRequirements`] holds a vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Requirements<Names = &'static [&'static str]> {
    /// The least Vulkan version, as major and minor.
    pub vulkan_version: (u32, u32),
    /// Device extensions, such as `VK_EXT_mesh_shader`.
    pub extensions: Names,
    /// Members of Vulkan's feature structs, such as `scalarBlockLayout`.
    pub features: Names,
    /// Properties that must hold, such as `VK_SUBGROUP_FEATURE_BALLOT_BIT`.
    pub properties: Names,
}

/// [`Requirements`] made at run time.
pub type OwnedRequirements = Requirements<Vec<&'static str>>;

impl<Names: AsRef<[&'static str]>> From<&Requirements<Names>> for OwnedRequirements {
    fn from(other: &Requirements<Names>) -> Self {
        let mut owned = Self::default();
        owned.merge(other);
        owned
    }
}
