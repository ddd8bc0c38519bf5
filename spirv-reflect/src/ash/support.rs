//! Tells what a physical device lacks in order to run some shaders.

use std::fmt;

use ash::vk;

use super::features::{AnyStruct, is_portability_subset, on_version};
use crate::validate::{OwnedRequirements, SharedMemory};
use crate::vocabulary::AnyLayout;
use crate::{Module, Pipeline, PipelineCode, Requirements, ShaderEntry, Stage};

/// Something that shaders need and a physical device does not offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lack {
    /// A version of Vulkan, as major and minor.
    #[allow(missing_docs)]
    Version { needed: (u32, u32), available: (u32, u32) },
    /// A device extension.
    Extension(&'static str),
    /// A member of a feature struct.
    Feature(&'static str),
    /// A subgroup operation, a stage for those, or a float control.
    Property(&'static str),
    /// One of [`Requirements::unknown`], for which the device cannot be asked.
    Unknown(&'static str),
    /// A limit, by its name in Vulkan, such as `maxPushConstantsSize`.
    #[allow(missing_docs)]
    Limit { name: &'static str, needed: u64, available: u64 },
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Version { needed: (a, b), available: (c, d) } => {
                write!(f, "Vulkan {a}.{b} is needed, but only {c}.{d} is available")
            }
            Self::Extension(name) => write!(f, "the device lacks the extension {name}"),
            Self::Feature(name) => write!(f, "the device lacks the feature {name}"),
            Self::Property(name) => write!(f, "the device lacks the property {name}"),
            Self::Unknown(name) => write!(
                f,
                "a shader declares {name}, which is newer than spirv-reflect or not for Vulkan; \
                 enable what it needs yourself, and clear `requirements.unknown`"
            ),
            Self::Limit { name, needed, available } => {
                write!(f, "{name} is {available} on the device, but {needed} is needed")
            }
        }
    }
}

impl std::error::Error for Lack {}

/// All that some shaders ask of a device. Made from generated constants, or from a [`Module`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DeviceNeeds {
    /// The version, extensions, features and properties.
    pub requirements: OwnedRequirements,
    /// Where the push constants end, in bytes.
    pub push_constant_bytes: u64,
    /// The highest set number plus one.
    pub sets: u64,
    /// The workgroup sizes of compute, task and mesh shaders.
    pub workgroups: Vec<(Stage, [u32; 3])>,
}

impl DeviceNeeds {
    /// From a generated `REQUIREMENTS` and the `entry_points::` in use, whose layouts count too.
    /// A workgroup size that is still open to specialization is for the host to add.
    pub fn new(
        requirements: &Requirements<impl AsRef<[&'static str]>>,
        entry_points: &[ShaderEntry],
    ) -> Self {
        let mut needs = Self { requirements: requirements.into(), ..Self::default() };
        for entry in entry_points {
            needs.add_layout(&entry.layout);
            needs.workgroups.extend(entry.workgroup_size.map(|size| (entry.stage, size)));
        }
        needs
    }

    /// From a group's `PIPELINES`, with all that their layouts need.
    pub fn of_pipelines<'a>(pipelines: impl IntoIterator<Item = &'a Pipeline>) -> Self {
        let mut needs = Self::default();
        for pipeline in pipelines {
            needs.add_layout(&pipeline.layout);
            needs.add_code(&pipeline.code());
        }
        needs
    }

    /// Adds the requirements and the workgroup sizes of some code, such as a reload's.
    pub fn add_code(&mut self, code: &PipelineCode) {
        self.requirements.merge(&code.requirements);
        self.workgroups
            .extend(code.entry_points().filter_map(|it| Some((it.stage, it.workgroup_size?))));
    }

    /// Makes room for the sets and the push constants of a layout, and adds what its flags need.
    pub fn add_layout(&mut self, layout: &impl AnyLayout) {
        self.requirements.require_layout(layout);
        self.sets = self.sets.max(layout.sets().len() as u64);
        for range in layout.push_constant_ranges() {
            let end = u64::from(range.offset) + u64::from(range.size);
            self.push_constant_bytes = self.push_constant_bytes.max(end);
        }
    }

    /// Everything that `device` lacks. Empty if it can run the shaders.
    ///
    /// `api_version` is the one that `instance` was created with, which caps the device's own.
    ///
    /// # Safety
    ///
    /// `device` must come from `instance`, which must not have been destroyed, and `api_version`
    /// must be no higher than the instance's.
    pub unsafe fn lacking(
        &self,
        instance: &ash::Instance,
        device: vk::PhysicalDevice,
        api_version: u32,
    ) -> Result<Vec<Lack>, vk::Result> {
        // SAFETY: the caller vouches for both handles.
        let (properties, extensions) = unsafe {
            (
                instance.get_physical_device_properties(device),
                instance.enumerate_device_extension_properties(device)?,
            )
        };
        let api_version = api_version.min(properties.api_version);
        let available = on_version(&OwnedRequirements::default(), api_version).vulkan_version;
        let mut needed = on_version(&self.requirements, api_version);
        needed.settle_portability(is_portability_subset(&extensions));

        let mut lacks = Vec::new();
        if needed.vulkan_version > available {
            lacks.push(Lack::Version { needed: needed.vulkan_version, available });
        }
        let mut offered = OwnedRequirements { vulkan_version: available, ..Default::default() };
        for &name in &needed.extensions {
            let mut names = extensions.iter().flat_map(|it| it.extension_name_as_c_str());
            if names.any(|it| it.to_bytes() == name.as_bytes()) {
                offered.extensions.push(name);
            } else {
                lacks.push(Lack::Extension(name));
            }
        }
        let query = Query { instance, device, offered };
        let features = needed.features.iter().filter(|name| !query.has_feature(name));
        lacks.extend(features.map(|&name| Lack::Feature(name)));
        let missing = needed.properties.iter().filter(|name| !query.has_property(name));
        lacks.extend(missing.map(|&name| Lack::Property(name)));
        lacks.extend(needed.unknown.iter().map(|&name| Lack::Unknown(name)));
        self.limits(&properties.limits, query.mesh_limits(), &mut lacks);
        Ok(lacks)
    }

    fn limits(
        &self,
        limits: &vk::PhysicalDeviceLimits,
        mesh: Option<vk::PhysicalDeviceMeshShaderPropertiesEXT<'_>>,
        lacks: &mut Vec<Lack>,
    ) {
        let mut compare = |name, needed, available: u32| {
            let lack = Lack::Limit { name, needed, available: available.into() };
            if needed > available.into() && !lacks.contains(&lack) {
                lacks.push(lack);
            }
        };
        compare("maxPushConstantsSize", self.push_constant_bytes, limits.max_push_constants_size);
        compare("maxBoundDescriptorSets", self.sets, limits.max_bound_descriptor_sets);

        macro_rules! names {
            ($prefix:literal) => {
                [
                    concat!($prefix, "WorkGroupSize[0]"),
                    concat!($prefix, "WorkGroupSize[1]"),
                    concat!($prefix, "WorkGroupSize[2]"),
                    concat!($prefix, "WorkGroupInvocations"),
                ]
            };
        }
        for &(stage, size) in &self.workgroups {
            let (names, axes, invocations) = match (stage, mesh) {
                (Stage::Compute, _) => (
                    names!("maxCompute"),
                    limits.max_compute_work_group_size,
                    limits.max_compute_work_group_invocations,
                ),
                (Stage::Task, Some(it)) => (
                    names!("maxTask"),
                    it.max_task_work_group_size,
                    it.max_task_work_group_invocations,
                ),
                (Stage::Mesh, Some(it)) => (
                    names!("maxMesh"),
                    it.max_mesh_work_group_size,
                    it.max_mesh_work_group_invocations,
                ),
                _ => continue,
            };
            let size = size.map(u64::from);
            (0..3).for_each(|axis| compare(names[axis], size[axis], axes[axis]));
            compare(names[3], size.into_iter().fold(1, u64::saturating_mul), invocations);
        }

        // Only `VK_EXT_mesh_shader` has the limits for task and mesh shaders.
        let shared = SharedMemory {
            compute: limits.max_compute_shared_memory_size.into(),
            task: mesh.map_or(u64::MAX, |it| it.max_task_shared_memory_size.into()),
            mesh: mesh.map_or(u64::MAX, |it| it.max_mesh_shared_memory_size.into()),
        };
        let beyond = self.requirements.shared_memory.beyond(shared);
        lacks.extend(beyond.map(|(name, needed, available)| Lack::Limit {
            name,
            needed,
            available,
        }));
    }
}

/// With specialization constants at their current values.
impl From<&Module> for DeviceNeeds {
    fn from(module: &Module) -> Self {
        let sets = module.bindings().map(|binding| u64::from(binding.slot().set) + 1);
        let push_ends = module.push_constants().filter_map(|block| block.ty().size());
        Self {
            requirements: module.requirements(),
            push_constant_bytes: push_ends.max().unwrap_or(0).saturating_add(3) & !3,
            sets: sets.max().unwrap_or(0),
            workgroups: module
                .entry_points()
                .filter_map(|entry| Some((entry.stage(), entry.workgroup_size()?.size)))
                .collect(),
        }
    }
}

/// Asks a device about the structs that it knows. Its handles are valid.
struct Query<'a> {
    instance: &'a ash::Instance,
    device: vk::PhysicalDevice,
    /// The usable version, and those of the needed extensions that the device has.
    offered: OwnedRequirements,
}

impl Query<'_> {
    fn has_feature(&self, name: &str) -> bool {
        let Some(member) = self.offered.locate_feature(name) else { return false };
        let mut features = AnyStruct::new(member);
        if features.is_core() {
            // SAFETY: the handles are valid.
            *features.as_core() =
                unsafe { self.instance.get_physical_device_features(self.device) };
        } else if self.offered.vulkan_version >= (1, 1) {
            let mut chain = vk::PhysicalDeviceFeatures2::default().push_next(&mut features);
            // SAFETY: the handles are valid, the call is in 1.1, and the device knows the struct.
            unsafe { self.instance.get_physical_device_features2(self.device, &mut chain) };
        }
        features.has(member)
    }

    fn has_property(&self, name: &str) -> bool {
        self.offered
            .locate_property(name)
            .is_some_and(|member| self.properties(AnyStruct::new(member)).has(member))
    }

    fn mesh_limits(&self) -> Option<vk::PhysicalDeviceMeshShaderPropertiesEXT<'static>> {
        let known = self.offered.vulkan_version >= (1, 1)
            && self.offered.extensions.contains(&"VK_EXT_mesh_shader");
        known.then(|| self.properties(vk::PhysicalDeviceMeshShaderPropertiesEXT::default()))
    }

    /// Fills a struct that the device knows.
    fn properties<T: vk::ExtendsPhysicalDeviceProperties2>(&self, mut properties: T) -> T {
        if self.offered.vulkan_version >= (1, 1) {
            let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut properties);
            // SAFETY: the handles are valid, and the call is in 1.1.
            unsafe { self.instance.get_physical_device_properties2(self.device, &mut chain) };
        }
        properties
    }
}
