//! Names for the runs of opcodes that belong together.

use super::enumerants::Op;

impl Op {
    const fn is_in(self, first: Self, last: Self) -> bool {
        first.0 <= self.0 && self.0 <= last.0
    }

    /// Whether it belongs before the declarations. A decoration group counts as a declaration,
    /// because its decorations come before it.
    pub(crate) const fn is_preamble(self) -> bool {
        matches!(
            self,
            Self::CAPABILITY
                | Self::EXTENSION
                | Self::EXT_INST_IMPORT
                | Self::MEMORY_MODEL
                | Self::ENTRY_POINT
                | Self::EXECUTION_MODE
                | Self::EXECUTION_MODE_ID
                | Self::STRING
                | Self::SOURCE
                | Self::SOURCE_CONTINUED
                | Self::SOURCE_EXTENSION
                | Self::NAME
                | Self::MEMBER_NAME
                | Self::MODULE_PROCESSED
                | Self::DECORATE
                | Self::DECORATE_ID
                | Self::DECORATE_STRING
                | Self::MEMBER_DECORATE
                | Self::MEMBER_DECORATE_ID_EXT
                | Self::MEMBER_DECORATE_STRING
                | Self::GROUP_DECORATE
                | Self::GROUP_MEMBER_DECORATE
        )
    }

    /// Whether it declares one of the types that SPIR-V 1.0 has, or announces a pointer.
    pub(crate) const fn declares_core_type(self) -> bool {
        self.is_in(Self::TYPE_VOID, Self::TYPE_FORWARD_POINTER)
    }

    /// Whether it declares one of those that a shader's values can have.
    pub(crate) const fn declares_value_type(self) -> bool {
        self.is_in(Self::TYPE_VOID, Self::TYPE_POINTER)
    }

    /// Whether it declares a constant or a specialization constant.
    pub(crate) const fn declares_constant(self) -> bool {
        self.is_in(Self::CONSTANT_TRUE, Self::SPEC_CONSTANT_OP)
    }

    /// Whether it computes numbers or booleans from others: no operand is a pointer or an image.
    pub(crate) const fn is_arithmetic(self) -> bool {
        self.is_in(Self::VECTOR_EXTRACT_DYNAMIC, Self::VECTOR_SHUFFLE)
            || self.is_in(Self::CONVERT_F_TO_U, Self::QUANTIZE_TO_F16)
            || self.is_in(Self::S_NEGATE, Self::LOGICAL_NOT)
            || self.is_in(Self::I_EQUAL, Self::FWIDTH_COARSE)
    }

    /// Whether it only steers execution: labels, branches, barriers and emitted vertices.
    pub(crate) const fn is_control(self) -> bool {
        self.is_in(Self::EMIT_VERTEX, Self::MEMORY_BARRIER)
            || self.is_in(Self::LOOP_MERGE, Self::RETURN)
            || matches!(self, Self::UNREACHABLE)
    }

    /// Whether it samples, fetches, gathers or reads texels, dense or sparse.
    pub(crate) const fn reads_texels(self) -> bool {
        self.is_in(Self::IMAGE_SAMPLE_IMPLICIT_LOD, Self::IMAGE_READ)
            || self.is_in(Self::IMAGE_SPARSE_SAMPLE_IMPLICIT_LOD, Self::IMAGE_SPARSE_DREF_GATHER)
            || matches!(self, Self::IMAGE_SPARSE_READ)
    }

    pub(crate) const fn is_image_query(self) -> bool {
        self.is_in(Self::IMAGE_QUERY_FORMAT, Self::IMAGE_QUERY_SAMPLES)
    }

    /// Whether it is one of the atomic operations that SPIR-V 1.0 has for shaders.
    pub(crate) const fn is_core_atomic(self) -> bool {
        self.is_in(Self::ATOMIC_LOAD, Self::ATOMIC_XOR)
    }

    pub(crate) const fn is_subgroup_operation(self) -> bool {
        self.is_in(Self::GROUP_NON_UNIFORM_ELECT, Self::GROUP_NON_UNIFORM_LOGICAL_XOR)
            || matches!(
                self,
                Self::GROUP_NON_UNIFORM_ROTATE_KHR | Self::GROUP_NON_UNIFORM_PARTITION_EXT
            )
            || self.is_quad_operation()
    }

    pub(crate) const fn is_quad_operation(self) -> bool {
        matches!(
            self,
            Self::GROUP_NON_UNIFORM_QUAD_BROADCAST
                | Self::GROUP_NON_UNIFORM_QUAD_SWAP
                | Self::GROUP_NON_UNIFORM_QUAD_ALL_KHR
                | Self::GROUP_NON_UNIFORM_QUAD_ANY_KHR
        )
    }
}
