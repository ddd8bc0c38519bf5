//! Shader stages.

use std::fmt;

/// The stage that an entry point runs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Stage {
    Vertex,
    TessellationControl,
    TessellationEvaluation,
    Geometry,
    Task,
    Mesh,
    Fragment,
    Compute,
    RayGeneration,
    AnyHit,
    ClosestHit,
    Miss,
    Intersection,
    Callable,
    /// A stage that Vulkan has no flag for, with the format's own number for it.
    Other(u32),
}

impl Stage {
    pub(crate) fn has_workgroups(self) -> bool {
        matches!(self, Self::Compute | Self::Task | Self::Mesh)
    }

    /// Whether it is a stage of a ray-tracing pipeline.
    pub const fn is_ray_tracing(self) -> bool {
        use Stage::*;
        matches!(self, RayGeneration | AnyHit | ClosestHit | Miss | Intersection | Callable)
    }

    /// The set that holds only this stage.
    pub const fn flag(self) -> Stages {
        match self {
            Self::Vertex => Stages::VERTEX,
            Self::TessellationControl => Stages::TESSELLATION_CONTROL,
            Self::TessellationEvaluation => Stages::TESSELLATION_EVALUATION,
            Self::Geometry => Stages::GEOMETRY,
            Self::Task => Stages::TASK,
            Self::Mesh => Stages::MESH,
            Self::Fragment => Stages::FRAGMENT,
            Self::Compute => Stages::COMPUTE,
            Self::RayGeneration => Stages::RAY_GENERATION,
            Self::AnyHit => Stages::ANY_HIT,
            Self::ClosestHit => Stages::CLOSEST_HIT,
            Self::Miss => Stages::MISS,
            Self::Intersection => Stages::INTERSECTION,
            Self::Callable => Stages::CALLABLE,
            Self::Other(_) => Stages::empty(),
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Vertex => "vertex",
            Self::TessellationControl => "tessellation control",
            Self::TessellationEvaluation => "tessellation evaluation",
            Self::Geometry => "geometry",
            Self::Task => "task",
            Self::Mesh => "mesh",
            Self::Fragment => "fragment",
            Self::Compute => "compute",
            Self::RayGeneration => "ray generation",
            Self::AnyHit => "any hit",
            Self::ClosestHit => "closest hit",
            Self::Miss => "miss",
            Self::Intersection => "intersection",
            Self::Callable => "callable",
            Self::Other(number) => return write!(f, "stage {number}"),
        })
    }
}

bitflags::bitflags! {
    /// A set of stages. The bits are those of `VkShaderStageFlagBits`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Stages: u32 {
        /// Vertex shaders.
        const VERTEX = 0x1;
        /// Tessellation control (hull) shaders.
        const TESSELLATION_CONTROL = 0x2;
        /// Tessellation evaluation (domain) shaders.
        const TESSELLATION_EVALUATION = 0x4;
        /// Geometry shaders.
        const GEOMETRY = 0x8;
        /// Fragment (pixel) shaders.
        const FRAGMENT = 0x10;
        /// Compute shaders.
        const COMPUTE = 0x20;
        /// Task (amplification) shaders.
        const TASK = 0x40;
        /// Mesh shaders.
        const MESH = 0x80;
        /// Ray generation shaders.
        const RAY_GENERATION = 0x100;
        /// Any-hit shaders.
        const ANY_HIT = 0x200;
        /// Closest-hit shaders.
        const CLOSEST_HIT = 0x400;
        /// Miss shaders.
        const MISS = 0x800;
        /// Intersection shaders.
        const INTERSECTION = 0x1000;
        /// Callable shaders.
        const CALLABLE = 0x2000;
    }
}
