//! The blocks of one module on their own, for tools that show a module whether or not it links.

use super::{Draft, Lowering, MemberFault, ShapeId, Shapes, language_of, names};
use crate::sort::sort_by_key;
use crate::spirv::StorageClass;
use crate::{DescriptorKind, LinkErrorKind, Module, Type, TypeKind, Variable, limits, slot_key};

/// The layouts of a module's blocks. See [`Module::blocks`].
#[derive(Clone, Debug)]
pub struct Blocks<'m> {
    /// The table that the blocks refer to.
    pub shapes: Shapes,
    /// Buffers by slot, then push constants and shader records, then the blocks of heaps.
    pub blocks: Vec<Block<'m>>,
    /// Each with its member, as in `Fog.density`. A member without a place or a size is in no shape.
    pub faults: Vec<(String, MemberFault)>,
}

/// One of the [`Blocks`].
#[derive(Clone, Copy, Debug)]
pub struct Block<'m> {
    /// The variable that holds it. `None` in a descriptor heap.
    pub variable: Option<Variable<'m>>,
    /// Its type as the compiler wrote it.
    pub ty: Type<'m>,
    /// Its layout. Offsets are the module's, in push constants too.
    pub shape: ShapeId,
}

impl Module {
    /// The layout of each block, with specialization constants at their defaults. Nothing is
    /// merged, so this fails only past [`limits::LINK_STEPS`].
    pub fn blocks(&self) -> Result<Blocks<'_>, LinkErrorKind> {
        let mut draft = Draft::default();
        let mut lowering = Lowering::new(self, language_of(self), &mut draft);
        let mut blocks = Vec::new();
        let mut add = |variable, ty, made_name: &str| {
            blocks.push(Block { variable, ty, shape: lowering.block(ty, variable, made_name) });
        };
        let mut bindings = Vec::from_iter(self.bindings());
        sort_by_key(&mut bindings, |binding| slot_key(binding.slot()));
        for binding in bindings {
            let is_buffer = matches!(
                binding.kind(),
                DescriptorKind::UniformBuffer | DescriptorKind::StorageBuffer
            );
            let ty = binding.element();
            if is_buffer && !matches!(ty.kind(), TypeKind::Void | TypeKind::Other(_)) {
                add(Some(binding.variable()), ty, &names::of_slot(binding.slot()));
            }
        }
        for variable in self.variables() {
            match variable.storage_class() {
                StorageClass::PUSH_CONSTANT => {
                    add(Some(variable), variable.ty(), names::PUSH_CONSTANTS)
                }
                StorageClass::SHADER_RECORD_BUFFER_KHR => {
                    add(Some(variable), variable.ty(), "shader_record")
                }
                _ => {}
            }
        }
        for (index, ty) in self.heap_blocks().enumerate() {
            add(None, ty, &format!("heap_block{index}"));
        }
        let faults = lowering.faults;
        if !draft.budget.is_spent() {
            let shapes =
                draft.intern(&mut Vec::from_iter(blocks.iter_mut().map(|it| &mut it.shape)));
            if !draft.budget.is_spent() {
                return Ok(Blocks { shapes, blocks, faults });
            }
        }
        Err(LinkErrorKind::Limit {
            what: "the work of laying out blocks",
            limit: limits::LINK_STEPS,
        })
    }
}

impl Variable<'_> {
    /// Its name without the compiler's noise, such as `in.var.`. A block that the source gives no
    /// instance name goes by the name of its type.
    pub fn source_name(self) -> Option<String> {
        let block = || names::of_struct(self.ty().innermost().name(), language_of(self.module));
        names::of_variable(self.name().map(names::of_varying)).or_else(|| block().map(String::from))
    }
}
