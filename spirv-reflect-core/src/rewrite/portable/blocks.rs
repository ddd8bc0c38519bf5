//! Chooses the blocks that have to change.

use std::rc::Rc;

use super::layout::{Layout, Layouts};
use super::survey::Survey;
use super::{PortableError, PortableFault};
use crate::model::{Module, Qualifiers, TypeKind, Variable};
use crate::spirv::{Id, Op};
use crate::vocabulary::{Access, DescriptorKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Space {
    Uniform,
    Storage,
    Push,
}

pub(super) struct Block<'m> {
    pub variable: Variable<'m>,
    pub id: Id,
    pub space: Space,
    pub layout: Rc<Layout>,
}

impl Block<'_> {
    pub fn refuse(&self, fault: PortableFault) -> PortableError {
        PortableError::from(fault).in_block(self.variable)
    }

    fn is_natural(&self) -> bool {
        self.layout.natural.is_some_and(|natural| match self.space {
            Space::Uniform => natural.suits_uniform,
            Space::Storage => true,
            Space::Push => natural.suits_immediates,
        })
    }
}

pub(super) fn to_rewrite<'m>(
    module: &'m Module,
    survey: &Survey,
) -> Result<Vec<Block<'m>>, PortableError> {
    let buffers = module.bindings().filter_map(|binding| match binding.kind() {
        DescriptorKind::UniformBuffer => Some((binding.variable(), Space::Uniform)),
        DescriptorKind::StorageBuffer => Some((binding.variable(), Space::Storage)),
        _ => None,
    });
    let (mut layouts, mut blocks) = (Layouts::default(), Vec::new());
    for (variable, space) in buffers.chain(module.push_constants().map(|it| (it, Space::Push))) {
        let block = layouts
            .of_block(variable.ty().innermost())
            .and_then(|layout| Ok(Block { variable, id: variable_id(variable)?, space, layout }));
        let block = block.map_err(|error| error.in_block(variable))?;
        if variable.ty().kind() == TypeKind::Struct {
            blocks.push(block);
        } else if !block.is_natural() {
            // In any layout, an array of buffers is refused with the bind group layout.
            return Err(block.refuse(PortableFault::BufferArray));
        }
    }
    let awkward = survey.awkward_blocks(module, &blocks)?;
    blocks.retain(|block| !block.is_natural() || awkward.contains(&block.id));
    Ok(blocks)
}

/// DXC marks only the members of a read-only buffer `NonWritable`. naga looks at the variable, and
/// wgpu would refuse the read-only layout.
pub(super) fn unmarked_read_only(module: &Module) -> Vec<Id> {
    let unmarked = module.bindings().filter(|binding| {
        binding.kind() == DescriptorKind::StorageBuffer
            && binding.access() == Access::ReadOnly
            && !binding.variable().qualifiers().contains(Qualifiers::NON_WRITABLE)
    });
    unmarked.filter_map(|binding| variable_id(binding.variable()).ok()).collect()
}

fn variable_id(variable: Variable<'_>) -> Result<Id, PortableFault> {
    let declaration = variable.instruction().ok_or(PortableFault::Type)?;
    let id = declaration.result_id().filter(|_| declaration.op() == Op::VARIABLE);
    id.ok_or(PortableFault::Instruction(declaration.op()))
}
