//! Gathers what a module declares, and what its interface needs without declaring it.

use super::OwnedRequirements;
use super::table::{self, Provider};
use crate::model::{Format, Module, TypeKind};
use crate::spirv::{BuiltIn, StorageClass};
use crate::validate::LayoutRules;
use crate::validate::block_layout::Rules;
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
    /// The version is the least that will do, with extensions in place of a higher one. A capability
    /// or an extension that `vk.xml` does not list adds nothing.
    pub fn requirements(&self) -> OwnedRequirements {
        let mut needs = OwnedRequirements::default();
        if self.format != Format::SpirV {
            return needs;
        }
        needs.add_provider(match self.version {
            (..=1, 0) => Provider::Version((1, 0)),
            (..=1, 1..=3) => Provider::Version((1, 1)),
            (..=1, 4) => Provider::Extension("VK_KHR_spirv_1_4"),
            (..=1, 5) => Provider::Version((1, 2)),
            _ => Provider::Version((1, 3)),
        });
        // Extensions and code go first, since they choose among a capability's alternatives.
        let mut seen = Vec::new();
        for name in self.extensions() {
            if let Some(name) =
                table::interned(&name).filter(|it| it.starts_with("SPV_") && !seen.contains(it))
            {
                seen.push(name);
                needs.add_declared(name);
                needs.add_implied(&EXTENSION_FEATURES, &[name]);
            }
        }
        needs.add_code(self);
        for capability in self.capabilities() {
            if let Some(number) =
                table::interned(&capability.0.to_string()).filter(|it| !seen.contains(it))
            {
                seen.push(number);
                needs.add_declared(number);
            }
        }
        needs.add_interface(self);
        needs.add_narrow_storage(self);
        needs.add_block_layout(self);
        needs.add_implied(&PREREQUISITES, &needs.features.clone());
        needs.drop_promoted();
        needs
    }
}

impl OwnedRequirements {
    fn add_implied(&mut self, pairs: &[(&'static str, &'static str)], present: &[&'static str]) {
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
            // VUID-RuntimeSpirv-shaderUniformBufferUnsizedArray-11806
            if variable.storage_class == StorageClass::UNIFORM
                && let Some(descriptor) = variable.descriptor
                && descriptor.kind == DescriptorKind::UniformBuffer
                && let [.., last] =
                    &module.members[module.types[descriptor.element.index()].members.range()]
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
