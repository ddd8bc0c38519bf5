//! The stages in which subgroup operations run (VUID-RuntimeSpirv-None-06343).

use super::needs::OwnedRequirements;
use crate::model::{CallGraph, EntryPoint, Module};
use crate::spirv::{Capability, ExecutionMode, Op};
use crate::vocabulary::Stage;

/// `None` for compute shaders, which have subgroup operations on every device.
fn property(stage: Stage) -> Option<&'static str> {
    Some(match stage {
        Stage::Vertex => "subgroupSupportedStages:VERTEX",
        Stage::TessellationControl => "subgroupSupportedStages:TESSELLATION_CONTROL",
        Stage::TessellationEvaluation => "subgroupSupportedStages:TESSELLATION_EVALUATION",
        Stage::Geometry => "subgroupSupportedStages:GEOMETRY",
        Stage::Task => "subgroupSupportedStages:TASK_EXT",
        Stage::Mesh => "subgroupSupportedStages:MESH_EXT",
        Stage::Fragment => "subgroupSupportedStages:FRAGMENT",
        Stage::RayGeneration => "subgroupSupportedStages:RAYGEN_KHR",
        Stage::AnyHit => "subgroupSupportedStages:ANY_HIT_KHR",
        Stage::ClosestHit => "subgroupSupportedStages:CLOSEST_HIT_KHR",
        Stage::Miss => "subgroupSupportedStages:MISS_KHR",
        Stage::Intersection => "subgroupSupportedStages:INTERSECTION_KHR",
        Stage::Callable => "subgroupSupportedStages:CALLABLE_KHR",
        Stage::Compute | Stage::Other(_) => return None,
    })
}

impl OwnedRequirements {
    pub(super) fn add_subgroup_stages(&mut self, module: &Module) {
        let others = || module.entry_points().filter(|entry| entry.stage() != Stage::Compute);
        // VUID-RuntimeSpirv-SubgroupUniformControlFlowKHR-06379
        if self.features.contains(&"shaderSubgroupUniformControlFlow") {
            let uniform = ExecutionMode::SUBGROUP_UNIFORM_CONTROL_FLOW_KHR;
            for entry in others().filter(|entry| entry.modes().any(|(mode, _)| mode == uniform)) {
                self.add_stage(entry.stage());
            }
        }
        if others().next().is_none() || !module.capabilities().any(allows_subgroup_operations) {
            return;
        }
        let graph = module.call_graph();
        for entry in running(&graph, Op::is_subgroup_operation) {
            self.add_stage(entry.stage());
        }
        let mut quad_stages = running(&graph, Op::is_quad_operation).into_iter();
        if quad_stages.any(|entry| !matches!(entry.stage(), Stage::Fragment | Stage::Compute)) {
            self.add_member("quadOperationsInAllStages");
        }
    }

    fn add_stage(&mut self, stage: Stage) {
        if let Some(property) = property(stage) {
            self.add_member(property);
        }
    }
}

fn allows_subgroup_operations(capability: Capability) -> bool {
    capability == Capability::QUAD_CONTROL_KHR
        || capability.name().is_some_and(|name| name.starts_with("GroupNonUniform"))
}

/// The entry points whose call trees hold such an instruction.
fn running<'m>(graph: &CallGraph<'m>, is_wanted: fn(Op) -> bool) -> Vec<EntryPoint<'m>> {
    let holders = graph.functions().iter().filter(|function| {
        function.blocks.iter().flat_map(|block| &block.instructions).any(|it| is_wanted(it.op()))
    });
    graph.entry_points_reaching_any(holders.map(|function| function.id).collect())
}
