//! Entry points and what they use.

use super::records::EntryPointRecord;
use crate::model::{Binding, Error, Member, Module, Variable, Varying};
use crate::spirv::{ExecutionMode, Instruction, StorageClass};
use crate::vocabulary::Stage;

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

impl Usage {
    /// Whether the contents are read.
    pub const fn reads(self) -> bool {
        self.contains(Self::READ)
    }

    /// Whether the contents are written.
    pub const fn writes(self) -> bool {
        self.contains(Self::WRITE)
    }
}

/// Finer uses that wgpu's layouts depend on. Only the SPIR-V reader finds them.
impl Usage {
    /// The image is read through a sampler, or the sampler reads one, without a comparison.
    pub(crate) const SAMPLE: Self = Self::from_bits_retain(1 << 5);
    /// The length of the buffer's runtime array is asked for.
    pub(crate) const LENGTH: Self = Self::from_bits_retain(1 << 6);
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
        self.fine_uses().map(|(variable, usage)| (variable, usage & Usage::all()))
    }

    /// The same, with the flags that only this crate sees.
    pub(crate) fn fine_uses(self) -> impl ExactSizeIterator<Item = (Variable<'m>, Usage)> + Clone {
        let module = self.module;
        let uses = module.uses[self.record.uses.range()].iter();
        uses.map(move |used| (Variable { module, index: used.variable }, used.usage))
    }

    /// What it does with a variable of its module.
    pub fn usage(self, variable: Variable<'_>) -> Usage {
        let uses = &self.module.uses[self.record.uses.range()];
        let found = uses.binary_search_by_key(&variable.index, |used| used.variable);
        found.map_or(Usage::empty(), |index| uses[index].usage & Usage::all())
    }

    /// The descriptors that it uses.
    pub fn bindings(self) -> impl Iterator<Item = (Binding<'m>, Usage)> + Clone {
        self.variables().filter_map(|(variable, usage)| {
            Some((variable.binding().filter(|_| usage.contains(Usage::STATIC))?, usage))
        })
    }

    /// The push-constant blocks that it uses. Vulkan allows one.
    pub fn push_constants(self) -> impl Iterator<Item = Variable<'m>> + Clone {
        self.in_class(StorageClass::PUSH_CONSTANT, Usage::STATIC)
    }

    /// Its input variables, used or not, built-ins among them.
    pub fn inputs(self) -> impl Iterator<Item = Variable<'m>> + Clone {
        self.in_class(StorageClass::INPUT, Usage::empty())
    }

    /// Its output variables, used or not, built-ins among them.
    pub fn outputs(self) -> impl Iterator<Item = Variable<'m>> + Clone {
        self.in_class(StorageClass::OUTPUT, Usage::empty())
    }

    fn in_class(
        self,
        class: StorageClass,
        least: Usage,
    ) -> impl Iterator<Item = Variable<'m>> + Clone {
        self.variables().filter_map(move |(variable, usage)| {
            (variable.storage_class() == class && usage.contains(least)).then_some(variable)
        })
    }

    /// The scalars and vectors of its inputs, for one vertex. Fails only past a limit.
    pub fn input_varyings(self) -> Result<Vec<Varying<'m>>, Error> {
        super::varying::flatten(self, StorageClass::INPUT)
    }

    /// The scalars and vectors of its outputs, for one vertex or primitive. Fails only past a limit.
    pub fn output_varyings(self) -> Result<Vec<Varying<'m>>, Error> {
        super::varying::flatten(self, StorageClass::OUTPUT)
    }

    /// The top-level members of a block that its call tree touches. That is all of them where it
    /// loads the whole block or hands it to a function, and in DXIL.
    pub fn touched_members(self, block: Variable<'m>) -> impl Iterator<Item = Member<'m>> + Clone {
        let bits = &self.module.touched[self.record.touched.range()];
        let first = block.record().first_bit as usize;
        let is_set =
            move |bit: usize| bits.get(bit / 32).is_some_and(|word| word >> (bit % 32) & 1 != 0);
        let all = is_set(first) || bits.is_empty() && self.usage(block).contains(Usage::STATIC);
        block
            .ty()
            .innermost()
            .members()
            .filter(move |member| all || is_set(first + 1 + member.index()))
    }

    /// Its SPIR-V execution modes with their operands. An operand that is an integer constant is
    /// given by its value, and any other id as it is.
    pub fn modes(self) -> impl ExactSizeIterator<Item = (ExecutionMode, &'m [u32])> + Clone {
        let module = self.module;
        module.modes[self.record.modes.range()].iter().map(move |record| {
            let words = if record.by_id { &module.mode_values } else { &module.words };
            (record.mode, &words[record.operands.range()])
        })
    }

    /// Its `OpEntryPoint`.
    pub fn instruction(self) -> Option<Instruction<'m>> {
        self.module.origin(self.record.origin)
    }
}
