//! Rewrites what stands before the functions.

use super::HashSet;
use super::blocks::{Block, Space};
use super::builder::Builder;
use super::cells::Cells;
use super::definitions::type_id;
use super::rows::Rows;
use super::values::Memory;
use super::{PortableError, PortableFault};
use crate::model::{Module, Type, TypeKind};
use crate::spirv::instruction::split_string;
use crate::spirv::{Capability, Decoration, Id, Instruction, Op, StorageClass};

const STORAGE_BUFFER_EXTENSION: &str = "SPV_KHR_storage_buffer_storage_class";

const LAYOUT_DECORATIONS: [Decoration; 7] = [
    Decoration::BLOCK,
    Decoration::BUFFER_BLOCK,
    Decoration::OFFSET,
    Decoration::ARRAY_STRIDE,
    Decoration::MATRIX_STRIDE,
    Decoration::ROW_MAJOR,
    Decoration::COL_MAJOR,
];

/// The imports whose instructions mean nothing. They are dropped, since debug information refers to
/// the old variables and pointers, and naga ignores it.
#[derive(Default)]
pub(super) struct NonSemantic(HashSet<u32>);

impl NonSemantic {
    pub fn has(&self, this: Instruction<'_>) -> bool {
        matches!(this.op(), Op::EXT_INST | Op::EXT_INST_WITH_FORWARD_REFS_KHR)
            && this.words.get(3).is_some_and(|set| self.0.contains(set))
    }
}

/// Copies the declarations but for the variables of `blocks`. The types that only those used lose
/// their layout, and those that can be no value go.
pub(super) fn copy<'m>(
    module: &Module,
    globals: impl Iterator<Item = Instruction<'m>>,
    blocks: &[Block<'_>],
    builder: &mut Builder<'_>,
) -> Result<NonSemantic, PortableFault> {
    let variables: HashSet<Id> = blocks.iter().map(|block| block.id).collect();
    let kept = kept_types(module, blocks);
    let freed = &aggregates_in(blocks.iter().map(|block| block.variable.ty())) - &kept;
    if module.version() > (1, 4) {
        builder.never_local = kept;
    }
    let mut runtime_arrays = HashSet::default();
    let is_freed = |id: u32| freed.contains(&Id(id));
    let (mut non_semantic, mut gone) = (NonSemantic::default(), HashSet::default());
    for this in globals {
        let mut remove = None;
        match (this.op(), this.words) {
            (Op::DECORATION_GROUP, _) => return Err(PortableFault::Instruction(this.op())),
            (Op::CAPABILITY, &[_, capability])
                if Capability(capability) == Capability::STORAGE_PUSH_CONSTANT16 =>
            {
                continue;
            }
            (Op::DECORATE, &[_, ty, decoration, ..])
            | (Op::MEMBER_DECORATE, &[_, ty, _, decoration, ..])
                if LAYOUT_DECORATIONS.contains(&Decoration(decoration)) && is_freed(ty) =>
            {
                continue;
            }
            (Op::VARIABLE, &[_, _, id, ..]) if variables.contains(&Id(id)) => continue,
            (Op::EXT_INST_IMPORT, [_, id, name @ ..])
                if split_string(name).0.starts_with("NonSemantic.") =>
            {
                non_semantic.0.insert(*id);
                remove = Some(*id);
            }
            (_, &[_, _, id, ..]) if non_semantic.has(this) => remove = Some(id),
            (Op::TYPE_RUNTIME_ARRAY, &[_, id, ..]) => {
                runtime_arrays.insert(id);
                remove = is_freed(id).then_some(id);
            }
            (Op::TYPE_STRUCT, &[_, id, .., last])
                if runtime_arrays.contains(&last) && is_freed(id) =>
            {
                remove = Some(id)
            }
            (Op::TYPE_STRUCT, &[_, id, .., part]) | (Op::TYPE_POINTER, &[_, id, _, part])
                if gone.contains(&part) =>
            {
                remove = Some(id);
            }
            _ => {}
        }
        match remove {
            Some(id) => {
                gone.insert(id);
                builder.editor.forget(Id(id));
            }
            None => builder.editor.keep(this),
        }
    }
    Ok(non_semantic)
}

/// The structs and arrays that keep their layout, as memory other than `blocks` holds them.
fn kept_types(module: &Module, blocks: &[Block<'_>]) -> HashSet<Id> {
    let rewritten: HashSet<usize> = blocks.iter().map(|block| block.variable.index()).collect();
    let others = module.variables().filter(|variable| {
        let class = variable.storage_class();
        !rewritten.contains(&variable.index())
            && ![StorageClass::PRIVATE, StorageClass::INPUT].contains(&class)
            && (class != StorageClass::WORKGROUP || variable.ty().is_block())
    });
    let pointees = module.types().filter_map(|ty| match ty.kind() {
        TypeKind::Pointer {
            storage_class: StorageClass::PHYSICAL_STORAGE_BUFFER, pointee, ..
        } => pointee.map(|pointee| module.ty(pointee)),
        _ => None,
    });
    aggregates_in(others.map(|variable| variable.ty()).chain(pointees))
}

fn aggregates_in<'m>(roots: impl Iterator<Item = Type<'m>>) -> HashSet<Id> {
    let (mut pending, mut found): (Vec<_>, _) = (roots.collect(), HashSet::default());
    while let Some(ty) = pending.pop() {
        let mut is_new = || type_id(ty).is_ok_and(|id| found.insert(id));
        match ty.kind() {
            TypeKind::Struct if is_new() => pending.extend(ty.members().map(|member| member.ty())),
            TypeKind::Array { element, .. } | TypeKind::RuntimeArray { element, .. }
                if is_new() =>
            {
                pending.push(ty.module.ty(element));
            }
            _ => {}
        }
    }
    found
}

pub(super) fn mark_read_only(variables: &[Id], builder: &mut Builder<'_>) {
    for variable in variables {
        builder.editor.add(Op::DECORATE, &[variable.0, Decoration::NON_WRITABLE.0]);
    }
}

/// Declares each block in its new form, under the old variable's id.
pub(super) fn redeclare(
    module: &Module,
    blocks: &[Block<'_>],
    builder: &mut Builder<'_>,
) -> Result<Vec<Memory>, PortableError> {
    let declare = |block: &Block<'_>| declare(block, builder).map_err(|fault| block.refuse(fault));
    let memories = blocks.iter().map(declare).collect::<Result<Vec<_>, _>>()?;

    let has_cells = |test: fn(&Cells) -> bool| {
        memories.iter().any(|memory| matches!(memory, Memory::Cells(cells) if test(cells)))
    };
    if has_cells(|_| true)
        && module.version() < (1, 3)
        && !module.extensions().any(|name| name == STORAGE_BUFFER_EXTENSION)
    {
        builder.editor.add_with_text(Op::EXTENSION, &[], STORAGE_BUFFER_EXTENSION);
    }
    // A module that only stores 16-bit scalars may not take them apart. wgpu asks for the same
    // features either way.
    let scalars = || blocks.iter().map(|block| block.layout.scalars);
    let has_int16 = scalars().any(|it| it.has_int16) || has_cells(Cells::has_u16);
    let has_f16 = scalars().any(|it| it.has_f16);
    for (capability, needed) in [(Capability::INT16, has_int16), (Capability::FLOAT16, has_f16)] {
        if needed && !module.capabilities().any(|declared| declared == capability) {
            builder.editor.add(Op::CAPABILITY, &[capability.0]);
        }
    }
    Ok(memories)
}

fn declare(block: &Block<'_>, builder: &mut Builder<'_>) -> Result<Memory, PortableFault> {
    let extent = block.layout.extent;
    let (class, size) = match block.space {
        Space::Storage => (StorageClass::STORAGE_BUFFER, None),
        // With the padding that ends a last array, which saves choosing among loose words.
        Space::Uniform => {
            let size = block.variable.ty().size().and_then(|size| i32::try_from(size).ok());
            (StorageClass::UNIFORM, Some(extent.max(size.unwrap_or(0) as u32)))
        }
        // wgpu wants each word set that the block declares.
        Space::Push => (StorageClass::PUSH_CONSTANT, Some(extent)),
    };
    let memory = match size {
        Some(size) => Memory::Rows(Rows::declare(builder, class, size)?),
        None => Memory::Cells(Cells::declare(builder, &block.layout, None)?),
    };
    let (Memory::Cells(Cells { ty, .. }) | Memory::Rows(Rows { ty, .. })) = memory;
    builder.editor.add(Op::DECORATE, &[ty.0, Decoration::BLOCK.0]);
    // naga merges equal structs of one name, and would take over another's address space.
    builder.editor.add_with_text(Op::NAME, &[ty.0], "Portable");
    let pointer = builder.pointer(class, ty);
    builder.editor.add(Op::VARIABLE, &[pointer.0, block.id.0, class.0]);
    Ok(memory)
}
