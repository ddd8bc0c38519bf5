//! What a layout's entry tells beyond what any one shader declares.

bitflags::bitflags! {
    /// How the host fills a binding. The bits are those of `VkDescriptorBindingFlagBits`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct BindingFlags: u32 {
        /// It may be written after its set is bound.
        const UPDATE_AFTER_BIND = 0x1;
        /// Descriptors that pending commands do not use may be written.
        const UPDATE_UNUSED_WHILE_PENDING = 0x2;
        /// Descriptors that no shader reaches may stay unwritten.
        const PARTIALLY_BOUND = 0x4;
        /// Each set is allocated with a count of its own, up to the layout's.
        const VARIABLE_COUNT = 0x8;
    }
}

/// Digests of a binding's block or image type, by which a constant can tell that two separately
/// included shaders disagree about it. Zero stands for "not known".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// Of types, offsets and strides.
    pub layout: u32,
    /// Of what stripping a module hides: members' names, and the order of matrices.
    pub names: u32,
}

impl Contents {
    /// Agrees with everything.
    pub const ANY: Self = Self { layout: 0, names: 0 };

    /// Whether nothing that both know differs.
    pub const fn agrees_with(self, other: Self) -> bool {
        const fn agree(a: u32, b: u32) -> bool {
            a == 0 || b == 0 || a == b
        }
        agree(self.layout, other.layout) && agree(self.names, other.names)
    }
}
