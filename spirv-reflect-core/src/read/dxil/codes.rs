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

/// The types of scalars in annotations, signatures and views.
pub mod component {
    pub const BOOL: u32 = 1;
    pub const I16: u32 = 2;
    pub const U16: u32 = 3;
    pub const I32: u32 = 4;
    pub const U32: u32 = 5;
    pub const I64: u32 = 6;
    pub const U64: u32 = 7;
    pub const F16: u32 = 8;
    pub const F32: u32 = 9;
    pub const F64: u32 = 10;
    pub const SNORM_F16: u32 = 11;
    pub const UNORM_F16: u32 = 12;
    pub const SNORM_F32: u32 = 13;
    pub const UNORM_F32: u32 = 14;
    pub const SNORM_F64: u32 = 15;
    pub const UNORM_F64: u32 = 16;
    pub const PACKED_I8: u32 = 17;
    pub const PACKED_U8: u32 = 18;
}

/// The kinds of `t` and `u` resource. 2 and 7 are the plain 2D texture and its array.
pub mod view {
    pub const TEXTURE_1D: u32 = 1;
    pub const TEXTURE_2D_MS: u32 = 3;
    pub const TEXTURE_3D: u32 = 4;
    pub const TEXTURE_CUBE: u32 = 5;
    pub const TEXTURE_1D_ARRAY: u32 = 6;
    pub const TEXTURE_2D_MS_ARRAY: u32 = 8;
    pub const TEXTURE_CUBE_ARRAY: u32 = 9;
    pub const TYPED_BUFFER: u32 = 10;
    pub const RAW_BUFFER: u32 = 11;
    pub const STRUCTURED_BUFFER: u32 = 12;
    pub const TEXTURE_BUFFER: u32 = 15;
    pub const ACCELERATION_STRUCTURE: u32 = 16;
    pub const FEEDBACK_TEXTURE: u32 = 17;
    pub const FEEDBACK_TEXTURE_ARRAY: u32 = 18;
}

/// The items of a resource's record. From `KIND` on, they depend on its class.
pub mod resource_field {
    pub const ID: usize = 0;
    pub const SYMBOL: usize = 1;
    pub const NAME: usize = 2;
    pub const SPACE: usize = 3;
    pub const REGISTER: usize = 4;
    pub const COUNT: usize = 5;
    pub const KIND: usize = 6;
    pub const SAMPLES: usize = 7;
    pub const COHERENT: usize = 7;
    pub const HAS_COUNTER: usize = 8;
    pub const RASTERIZER_ORDERED: usize = 9;
}

/// The items of the record of a signature's element.
pub mod element_field {
    pub const NAME: usize = 1;
    pub const COMPONENT_TYPE: usize = 2;
    pub const SYSTEM_VALUE: usize = 3;
    pub const INDICES: usize = 4;
    pub const INTERPOLATION: usize = 5;
    pub const ROWS: usize = 6;
    pub const COLUMNS: usize = 7;
    pub const FIRST_ROW: usize = 8;
    pub const FIRST_COLUMN: usize = 9;
    pub const PROPERTIES: usize = 10;
}
