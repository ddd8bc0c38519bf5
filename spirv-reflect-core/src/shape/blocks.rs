//! The blocks of one module on their own, for tools that show a module whether or not it links.

use super::{Dialect, Draft, Lowering, MemberFault, ShapeId, Shapes};
use crate::model::{Error, ErrorKind, Module, Type, TypeKind, Variable};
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
    pub fn blocks(&self) -> Result<Blocks<'_>, Error> {
        let past = |what, found, limit| Error::new(ErrorKind::Limit { what, found, limit }, 0);
        let (mut draft, dialect) = (Draft::default(), Dialect::of(self));
        let mut lowering = Lowering::new(self, dialect, &mut draft);
        let steps = lowering_steps(self) as u64;
        let (mut blocks, mut work) = (Vec::new(), steps);
        let variables = self.block_variables().map(|it| (Some(it), it.ty().innermost()));
        for (variable, ty) in variables.chain(self.heap_blocks().map(|ty| (None, ty))) {
            if work > limits::LINK_STEPS {
                return Err(past("the work of laying out blocks", work, limits::LINK_STEPS));
            }
            let shape = match variable {
                Some(variable) => lowering.block(variable),
                None => lowering.heap_block(ty),
            };
            let faults = std::mem::take(&mut lowering.faults);
            // A lowering reports a struct's faults once, and the next block may hold it too.
            if !faults.is_empty() {
                (lowering, work) = (Lowering::new(self, dialect, &mut draft), work + steps);
            }
            blocks.push(Block { variable, ty, shape, faults });
        }
        let shapes = draft.intern(&mut Vec::from_iter(blocks.iter_mut().map(|it| &mut it.shape)));
        let limit = limits::POINTEE_CHAIN.into();
        let shapes = shapes.ok_or_else(|| past("a chain of like pointees", limit + 1, limit))?;
        Ok(Blocks { shapes, blocks })
    }

    /// Buffers by slot, then push constants and shader records.
    fn block_variables(&self) -> impl Iterator<Item = Variable<'_>> {
        const UNBOUND: [StorageClass; 2] =
            [StorageClass::PUSH_CONSTANT, StorageClass::SHADER_RECORD_BUFFER_KHR];
        let buffers = self.bindings_by_slot().into_iter().filter(|it| it.block().is_some());
        let others = self.variables().filter(|it| UNBOUND.contains(&it.storage_class()));
        buffers.map(|binding| binding.variable()).chain(others)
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
