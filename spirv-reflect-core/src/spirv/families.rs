//! Names for the runs of opcodes that belong together.

use super::enumerants::Op;

impl Op {
    const fn is_in(self, first: Self, last: Self) -> bool {
        first.0 <= self.0 && self.0 <= last.0
    }

    /// Whether it declares a constant or a specialization constant.
    pub(crate) const fn declares_constant(self) -> bool {
        self.is_in(Self::CONSTANT_TRUE, Self::SPEC_CONSTANT_OP)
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
