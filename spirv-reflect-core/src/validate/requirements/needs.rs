//! Requirements as plain data.

/// The Vulkan version, extensions and features that a device needs.
///
/// A generated `REQUIREMENTS` borrows a static slice; [`OwnedRequirements`] holds a vector.
///
/// | Taken from | For example |
/// | --- | --- |
/// | The SPIR-V version | 1.4 needs Vulkan 1.1 and `VK_KHR_spirv_1_4` |
/// | Capabilities and extensions, by `vk.xml` | `shaderFloat64`, `VK_EXT_mesh_shader` |
/// | The code, where a capability has several features | `shaderSharedFloat32AtomicAdd` |
/// | The code, where no capability tells | `fragmentStoresAndAtomics` |
/// | The block layout | `scalarBlockLayout` |
/// | A computed index into an array of descriptors | `shaderSampledImageArrayDynamicIndexing` |
/// | Subgroup operations outside compute shaders | `subgroupSupportedStages:VERTEX` |
/// | A storage image without a format, before Vulkan 1.3 | `shaderStorageImageReadWithoutFormat` |
/// | What only a `VK_KHR_portability_subset` device can lack | `tessellationIsolines` |
///
/// Extensions come with their dependencies, and none is listed that the version includes. Shared
/// memory is Vulkan's upper bound, with arrays at the current values of their constants.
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
    /// The SPIR-V capabilities and extensions that this library's `vk.xml` does not list. They are
    /// newer than it, or not for Vulkan, so what they need is missing from the other fields.
    pub unknown: Names,
    /// The memory that workgroups share.
    pub shared_memory: SharedMemory,
}

/// [`Requirements`] made at run time.
pub type OwnedRequirements = Requirements<Vec<&'static str>>;

/// The most bytes that a device may take for the variables that one workgroup shares, by stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SharedMemory {
    /// What `maxComputeSharedMemorySize` must reach.
    pub compute: u64,
    /// What `maxTaskSharedMemorySize` must reach.
    pub task: u64,
    /// What `maxMeshSharedMemorySize` must reach.
    pub mesh: u64,
}

impl SharedMemory {
    /// What every device with these stages offers.
    pub const GUARANTEED: Self = Self { compute: 16_384, task: 32_768, mesh: 28_672 };

    /// The larger need for each stage.
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self {
            compute: self.compute.max(other.compute),
            task: self.task.max(other.task),
            mesh: self.mesh.max(other.mesh),
        }
    }

    /// The limits for which `available` is not enough: the name in Vulkan, the bytes needed and
    /// the bytes available.
    pub fn beyond(self, available: Self) -> impl Iterator<Item = (&'static str, u64, u64)> {
        [
            ("maxComputeSharedMemorySize", self.compute, available.compute),
            ("maxTaskSharedMemorySize", self.task, available.task),
            ("maxMeshSharedMemorySize", self.mesh, available.mesh),
        ]
        .into_iter()
        .filter(|(_, needed, available)| needed > available)
    }
}
