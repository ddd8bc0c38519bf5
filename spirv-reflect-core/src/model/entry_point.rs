//! Entry points and what they use.

use super::records::EntryPointRecord;
use crate::spirv::BuiltIn;
use crate::{Module, Qualifiers, Scalar, Stage, Variable};

bitflags::bitflags! {
    /// What an entry point's call tree does with a variable. Empty if it only lists it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Usage: u8 {
        /// An instruction names it: Vulkan's static use.
        const STATIC = 1;
        /// Its contents are read.
        const READ = 1 << 1;
        /// Its contents are written.
        const WRITE = 1 << 2;
        /// Its contents are accessed atomically.
        const ATOMIC = 1 << 3;
        /// The image or sampler takes part in a depth comparison.
        const COMPARE = 1 << 4;
    }
}

/// The size of a workgroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WorkgroupSize {
    /// The size, with specialization constants at their current values.
    pub size: [u32; 3],
    /// What decides each axis.
    pub axes: [Axis; 3],
}

/// What decides one axis of a [`WorkgroupSize`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Nothing can change it.
    Fixed,
    /// It is the specialization constant with this id.
    Constant(u32),
    /// It is computed from specialization constants.
    Computed,
}

/// A scalar or a vector that enters or leaves a stage: one leaf of an input or output variable.
#[derive(Clone, Debug)]
pub struct Varying<'m> {
    /// The variable that it is part of.
    pub variable: Variable<'m>,
    /// The way from the variable to the leaf, as in `.frame[2]`. Empty for the whole variable.
    pub path: String,
    /// The first location. `None` for a built-in.
    pub location: Option<u32>,
    /// The first component within the location.
    pub component: u32,
    /// The scalar type.
    pub scalar: Scalar,
    /// The number of scalars.
    pub len: u32,
    /// Which built-in it is.
    pub built_in: Option<BuiltIn>,
    /// Interpolation and rate, from the variable and from the members on the way.
    pub qualifiers: Qualifiers,
    /// The HLSL semantic with its index, as in `TEXCOORD1`.
    pub semantic: Option<String>,
}

/// A function where a stage starts.
#[derive(Clone, Copy, Debug)]
pub struct EntryPoint<'m> {
    pub(crate) module: &'m Module,
    pub(crate) record: &'m EntryPointRecord,
}

impl<'m> EntryPoint<'m> {
    /// The name that a pipeline asks for.
    pub fn name(self) -> &'m str {
        self.module.text(self.record.name).unwrap_or_default()
    }

    /// The stage.
    pub fn stage(self) -> Stage {
        self.record.stage
    }

    /// The workgroup size of a compute, task or mesh shader.
    pub fn workgroup_size(self) -> Option<WorkgroupSize> {
        self.record.workgroup_size
    }

    /// The variables that it lists or uses, in the module's order.
    pub fn variables(self) -> impl ExactSizeIterator<Item = (Variable<'m>, Usage)> + Clone {
        let module = self.module;
        let uses = module.uses[self.record.uses.range()].iter();
        uses.map(move |used| (Variable { module, index: used.variable }, used.usage))
    }
}
