//! The blocks of one module on their own, for tools that show a module whether or not it links.

use super::{Dialect, Draft, Lowering, MemberFault, ShapeId, Shapes, names};
use crate::link::LinkErrorKind;
use crate::model::{Module, Type, TypeKind, Variable};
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
        let (what, limit) = ("the work of laying out blocks", limits::LINK_STEPS);
        let (types, steps) = (self.block_types(), lowering_steps(self) as u64);
        let (mut draft, dialect) = (Draft::default(), Dialect::of(self));
        let mut lowering = Lowering::new(self, dialect, &mut draft);
        let (mut blocks, mut lowerings) = (Vec::new(), 1);
        for (variable, ty, made_name) in types {
            if steps.saturating_mul(lowerings) > limit {
                return Err(LinkErrorKind::Limit { what, limit });
            }
            let shape = lowering.block(ty, variable, &made_name);
            let faults = std::mem::take(&mut lowering.faults);
            // A lowering reports a struct's faults once, and the next block may hold it too.
            if !faults.is_empty() {
                (lowering, lowerings) = (Lowering::new(self, dialect, &mut draft), lowerings + 1);
            }
            blocks.push(Block { variable, ty, shape, faults });
        }
        let shapes = draft.intern(&mut Vec::from_iter(blocks.iter_mut().map(|it| &mut it.shape)));
        Ok(Blocks { shapes: shapes.ok_or(LinkErrorKind::Limit { what, limit })?, blocks })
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

/// Estimates the work of turning a module's types into shapes. See [`limits::LINK_STEPS`].
pub(crate) fn lowering_steps(module: &Module) -> usize {
    // A struct's fields may be copied for each member or variable that holds it.
    let holders = module.members.iter().map(|member| (member.ty, member.name));
    let holders = holders.chain(module.variables.iter().map(|it| (it.ty, it.name)));
    let (mut pieces, mut longest_name) = (module.types.len(), 0);
    for (ty, name) in holders {
        let held = &module.types[module.innermost(ty).0.index()];
        pieces = pieces.saturating_add(1 + held.members.len as usize);
        longest_name = longest_name.max(name.len).max(held.name.len);
    }
    // A nameless pointee is named after the whole chain of addresses that leads to it.
    let mut addresses = 0_usize;
    for ty in module.types() {
        if let TypeKind::Pointer { storage_class, pointee: Some(pointee), .. } = ty.kind()
            && storage_class == StorageClass::PHYSICAL_STORAGE_BUFFER
            && let pointee = &module.types[module.innermost(pointee).0.index()]
            && matches!(pointee.kind, TypeKind::Struct | TypeKind::Pointer { .. })
        {
            addresses += 1;
            longest_name = longest_name.max(pointee.name.len);
        }
    }
    let name_steps = 1 + longest_name as usize / 64;
    pieces.saturating_mul(name_steps).saturating_add(addresses.saturating_mul(addresses))
}
