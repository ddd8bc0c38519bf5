//! Gathers what a module declares, and what its interface needs without declaring it.

use super::generated::{CAPABILITIES, SPIRV_EXTENSIONS};
use super::needs::{OwnedRequirements, SharedMemory};
use super::registry::Provider;
use super::resolve::insert;
use crate::model::{Format, Module, TypeKind};
use crate::spirv::{BuiltIn, Capability, ImageFormat, StorageClass};
use crate::validate::block_layout::{LayoutRules, Rules};
use crate::validate::lookup::find;
use crate::vocabulary::{DescriptorKind, Stage};

/// SPIR-V extensions that need a feature which `vk.xml` does not tie to them.
const EXTENSION_FEATURES: [(&str, &str); 7] = [
    ("SPV_AMD_shader_early_and_late_fragment_tests", "shaderEarlyAndLateFragmentTests"),
    ("SPV_EXT_shader_invocation_reorder", "rayTracingInvocationReorder"),
    ("SPV_KHR_maximal_reconvergence", "shaderMaximalReconvergence"),
    ("SPV_KHR_relaxed_extended_instruction", "shaderRelaxedExtendedInstruction"),
    ("SPV_KHR_subgroup_uniform_control_flow", "shaderSubgroupUniformControlFlow"),
    ("SPV_KHR_terminate_invocation", "shaderTerminateInvocation"),
    ("SPV_NV_shader_invocation_reorder", "rayTracingInvocationReorder"),
];

/// Features that cannot be enabled, or are of no use, without another.
const PREREQUISITES: [(&str, &str); 7] = [
    ("geometryStreams", "transformFeedback"),
    ("rayQuery", "accelerationStructure"),
    ("rayTracingPipeline", "accelerationStructure"),
    ("shaderImageInt64Atomics", "shaderInt64"),
    ("taskShader", "meshShader"),
    ("variablePointers", "variablePointersStorageBuffer"),
    ("vulkanMemoryModelDeviceScope", "vulkanMemoryModel"),
];

impl Module {
    /// What a Vulkan device needs in order to run every entry point. Empty for DXIL.
    ///
    /// The version is the least that will do, with extensions in place of a higher one.
    pub fn requirements(&self) -> OwnedRequirements {
        let mut needs = OwnedRequirements::default();
        if self.format != Format::SpirV {
            return needs;
        }
        needs.add_provider(match self.version {
            (..=1, 0) => Provider::Core((1, 0)),
            (..=1, 1..=3) => Provider::Core((1, 1)),
            (..=1, 4) => Provider::Extension("VK_KHR_spirv_1_4"),
            (..=1, 5) => Provider::Core((1, 2)),
            _ => Provider::Core((1, 3)),
        });
        // Extensions and code go first, since they choose among a capability's alternatives.
        for name in self.extensions() {
            needs.add_spirv_extension(&name);
        }
        needs.add_code(self);
        for capability in self.capabilities() {
            needs.add_capability(capability);
        }
        needs.add_dynamic_indexing(self);
        needs.add_subgroup_stages(self);
        needs.add_interface(self);
        needs.add_narrow_storage(self);
        needs.add_block_layout(self);
        needs.add_implied(&PREREQUISITES, &needs.features.clone());
        needs.drop_promoted();
        needs.shared_memory = SharedMemory::of(self);
        needs
    }
}

impl OwnedRequirements {
    fn add_spirv_extension(&mut self, name: &str) {
        match find(SPIRV_EXTENSIONS, name) {
            Some(ways) => self.add_any(ways),
            None => insert(&mut self.unknown, "an unknown SPIR-V extension"),
        }
        self.add_implied(&EXTENSION_FEATURES, &[name]);
    }

    fn add_capability(&mut self, capability: Capability) {
        match find(CAPABILITIES, capability.0) {
            Some(ways) => self.add_any(ways),
            None => insert(&mut self.unknown, capability.name().unwrap_or("an unknown capability")),
        }
        // VUID-RuntimeSpirv-shaderSampleRateInterpolationFunctions-06325
        if capability == Capability::INTERPOLATION_FUNCTION {
            self.add_member("shaderSampleRateInterpolationFunctions");
        }
    }

    fn add_implied(&mut self, pairs: &[(&str, &'static str)], present: &[&str]) {
        for (cause, feature) in pairs {
            if present.contains(cause) {
                self.add_member(feature);
            }
        }
    }

    fn add_interface(&mut self, module: &Module) {
        for entry in module.entry_points() {
            let stores = match entry.stage() {
                Stage::Task | Stage::Mesh => {
                    self.add_member(if entry.stage() == Stage::Task {
                        "taskShader"
                    } else {
                        "meshShader"
                    });
                    continue;
                }
                // VUID-RuntimeSpirv-NonWritable-06340 and 06341
                Stage::Fragment => "fragmentStoresAndAtomics",
                Stage::Vertex
                | Stage::TessellationControl
                | Stage::TessellationEvaluation
                | Stage::Geometry => "vertexPipelineStoresAndAtomics",
                _ => continue,
            };
            for (variable, _) in entry.variables() {
                if let Some(descriptor) = variable.record().descriptor
                    && descriptor.access.writes()
                    && descriptor.kind != DescriptorKind::Unknown
                {
                    self.add_member(stores);
                    break;
                }
            }
        }
        for variable in &module.variables {
            if variable.decorations.built_in == Some(BuiltIn::PRIMITIVE_SHADING_RATE_KHR) {
                self.add_member("primitiveFragmentShadingRate");
            }
            // VUID-RuntimeSpirv-apiVersion-07954 and 07955 go by the declaration, not by the code.
            if let Some(descriptor) = variable.descriptor
                && descriptor.kind != DescriptorKind::InputAttachment
                && let Some(image) = descriptor.image
                && image.storage
                && image.format == ImageFormat::UNKNOWN
            {
                if descriptor.access.reads() {
                    self.add_capability(Capability::STORAGE_IMAGE_READ_WITHOUT_FORMAT);
                }
                if descriptor.access.writes() {
                    self.add_capability(Capability::STORAGE_IMAGE_WRITE_WITHOUT_FORMAT);
                }
            }
            // VUID-RuntimeSpirv-shaderUniformBufferUnsizedArray-11806
            if variable.storage_class == StorageClass::UNIFORM
                && let Some(descriptor) = variable.descriptor
                && descriptor.kind == DescriptorKind::UniformBuffer
                && let [.., last] = &module.members
                    [module.types[module.innermost(variable.ty).0.index()].members.range()]
                && let TypeKind::RuntimeArray { .. } = module.types[last.ty.index()].kind
            {
                self.add_member("shaderUniformBufferUnsizedArray");
            }
        }
    }

    fn add_block_layout(&mut self, module: &Module) {
        let relaxed_anyway = usize::from(self.vulkan_version >= (1, 1));
        match module.buffer_blocks().strictest(&Rules::ALL[relaxed_anyway..]) {
            Rules::Unrelaxed => {}
            Rules::Relaxed(layout) => match layout.feature() {
                Some(feature) => self.add_member(feature),
                None => self.add_provider(Provider::Extension("VK_KHR_relaxed_block_layout")),
            },
        }
        if self.features.contains(&"workgroupMemoryExplicitLayout")
            && module.workgroup_blocks().strictest(&Rules::ALL[1..])
                == Rules::Relaxed(LayoutRules::Scalar)
        {
            self.add_member("workgroupMemoryExplicitLayoutScalarBlockLayout");
        }
    }
}
