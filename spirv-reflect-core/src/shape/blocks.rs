//! The blocks of one module on their own, for tools that show a module whether or not it links.

use super::{Dialect, Draft, Lowering, MemberFault, ShapeId, Shapes, names};
use crate::link::LinkErrorKind;
use crate::model::{Module, Type, Variable};
use crate::spirv::StorageClass;
use crate::vocabulary::limits;

/// The layouts of a module's blocks. See [`Module::blocks`].
#[derive(Clone, Debug)]
pub struct Blocks<'m> {
    /// The table that the blocks refer to.
    pub shapes: Shapes,
    /// Buffers by slot, then push constants and shader records, then the blocks of heaps.
    pub blocks: Vec<Block<'m>>,
}

/// One of the [`Blocks`].
#[derive(Clone, Debug)]
pub struct Block<'m> {
    /// The variable that holds it. `None` in a descriptor heap.
    pub variable: Option<Variable<'m>>,
    /// Its type as the compiler wrote it.
    pub ty: Type<'m>,
    /// Its layout. Offsets are the module's, in push constants too.
    pub shape: ShapeId,
    /// Each with its member, as in `Fog.density`. If there are any, the shape may lack members.
    pub faults: Vec<(String, MemberFault)>,
}

impl Module {
    /// The layout of each block, with specialization constants at their defaults. Nothing is
    /// merged, so this fails only past [`limits::LINK_STEPS`].
    pub fn blocks(&self) -> Result<Blocks<'_>, LinkErrorKind> {
        let (mut draft, dialect) = (Draft::default(), Dialect::of(self));
        let mut lowering = Lowering::new(self, dialect, &mut draft);
        let mut blocks = Vec::new();
        for (variable, ty, made_name) in self.block_types() {
            let shape = lowering.block(ty, variable, &made_name);
            let faults = std::mem::take(&mut lowering.faults);
            // A lowering reports a struct's faults once, and the next block may hold it too.
            if !faults.is_empty()
                && lowering.draft.budget.spend(self.types.len() / 64 + faults.len())
            {
                lowering = Lowering::new(self, dialect, &mut draft);
            }
            blocks.push(Block { variable, ty, shape, faults });
        }
        if !draft.budget.is_spent() {
            let mut roots = Vec::new();
            for block in &mut blocks {
                roots.push(&mut block.shape);
            }
            let shapes = draft.intern(&mut roots);
            if !draft.budget.is_spent() {
                return Ok(Blocks { shapes, blocks });
            }
        }
        let (what, limit) = ("the work of laying out blocks", limits::LINK_STEPS);
        Err(LinkErrorKind::Limit { what, limit })
    }

    /// Each with its variable, and the name that it takes if it has none.
    fn block_types(&self) -> Vec<(Option<Variable<'_>>, Type<'_>, String)> {
        let mut all = Vec::new();
        for binding in self.bindings_by_slot() {
            if let Some(ty) = binding.block() {
                all.push((Some(binding.variable()), ty, binding.slot().to_name()));
            }
        }
        for variable in self.variables() {
            let made_name = match variable.storage_class() {
                StorageClass::PUSH_CONSTANT => names::PUSH_CONSTANTS,
                StorageClass::SHADER_RECORD_BUFFER_KHR => names::SHADER_RECORD,
                _ => continue,
            };
            all.push((Some(variable), variable.ty(), made_name.to_owned()));
        }
        for (index, ty) in self.heap_blocks().enumerate() {
            all.push((None, ty, names::of_heap_block(index)));
        }
        all
    }
}

impl Variable<'_> {
    /// Its name without the compiler's noise, such as `in.var.`. A block that the source gives no
    /// instance name goes by the name of its type.
    pub fn source_name(self) -> Option<String> {
        let block = || names::of_struct(self.ty().innermost().name(), self.module.language());
        names::of_variable(self.name().map(names::of_varying)).or_else(|| block().map(String::from))
    }
}
