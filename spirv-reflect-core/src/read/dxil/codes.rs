//! What DXIL's numbers stand for, where several parts of a container use them.

use crate::vocabulary::{Count, RegisterClass, Stage};

/// The classes of register, by DXIL's and Direct3D's number for them.
pub(super) const CLASSES: [RegisterClass; 4] = [
    RegisterClass::ShaderResource,
    RegisterClass::UnorderedAccess,
    RegisterClass::ConstantBuffer,
    RegisterClass::Sampler,
];

pub(super) fn class(number: u64) -> Option<RegisterClass> {
    CLASSES.get(usize::try_from(number).ok()?).copied()
}

pub(super) fn count(registers: u32) -> Count {
    if registers == u32::MAX { Count::Unbounded } else { Count::Fixed(registers) }
}

/// The stage of one of DXIL's shader kinds, or `None` for a library.
pub(super) fn stage(kind: u32) -> Option<Stage> {
    Some(match kind {
        0 => Stage::Fragment,
        1 => Stage::Vertex,
        2 => Stage::Geometry,
        3 => Stage::TessellationControl,
        4 => Stage::TessellationEvaluation,
        5 => Stage::Compute,
        6 => return None,
        7 => Stage::RayGeneration,
        8 => Stage::Intersection,
        9 => Stage::AnyHit,
        10 => Stage::ClosestHit,
        11 => Stage::Miss,
        12 => Stage::Callable,
        13 => Stage::Mesh,
        14 => Stage::Task,
        other => Stage::Other(other),
    })
}
