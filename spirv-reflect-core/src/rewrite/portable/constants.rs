//! Fixes the specialization constants that wgpu cannot set by id.
//!
//! naga makes an override of a constant that code uses as it is. It reads no constant, array or
//! workgroup that is computed from one. If the host passes the id of a constant that was fixed
//! here, wgpu reports that it finds no such constant.

use super::PortableFault;
use super::definitions::Definitions;
use super::{HashMap, HashSet};
use crate::model::{Module, SpecConstant};
use crate::spirv::{Decoration, Editor, ExecutionMode, Id, Op, Operand};
use crate::vocabulary::Scalar;

/// `None` if the module needs no change.
pub(super) fn settle(module: &Module) -> Result<Option<Module>, PortableFault> {
    let built_on = built_on(module);
    let stuck =
        module.spec_constants().filter(|it| built_on.contains(&it.id()) || !can_override(*it));
    let defaults: Vec<_> = stuck.map(|constant| (constant.id(), constant.default())).collect();
    let fixed = (!defaults.is_empty()).then(|| module.specialize(&defaults));
    let fixed = fixed.transpose().map_err(|_| PortableFault::Defaults)?;
    Ok(with_literal_workgroups(fixed.as_ref().unwrap_or(module))?.or(fixed))
}

fn can_override(constant: SpecConstant<'_>) -> bool {
    use Scalar::{Bool, F16, F32, F64, I16, I32, U16, U32};
    matches!(constant.scalar(), Bool | I16 | U16 | I32 | U32 | F16 | F32 | F64)
        && u16::try_from(constant.id()).is_ok()
        && constant.twins().next().is_none()
}

/// The `SpecId`s of the constants that other declarations are made of.
fn built_on(module: &Module) -> HashSet<u32> {
    if module.spec_constants().len() == 0 {
        return HashSet::default();
    }
    let (mut spec_ids, mut operands) = (HashMap::default(), Vec::new());
    for this in module.instructions().take_while(|this| this.op() != Op::FUNCTION) {
        match (this.op(), this.words) {
            (Op::DECORATE, &[_, target, decoration, id]) if decoration == Decoration::SPEC_ID.0 => {
                spec_ids.insert(Id(target), id);
            }
            (
                Op::SPEC_CONSTANT_OP
                | Op::SPEC_CONSTANT_COMPOSITE
                | Op::TYPE_ARRAY
                | Op::EXECUTION_MODE_ID,
                _,
            ) => operands.extend(this.operands()),
            _ => {}
        }
    }
    let spec_id = |operand| match operand {
        Operand::Id(id) => spec_ids.get(&id).copied(),
        _ => None,
    };
    operands.into_iter().filter_map(spec_id).collect()
}

/// naga reads `LocalSize`, but not the `LocalSizeId` that compilers write for Vulkan 1.3.
fn with_literal_workgroups(module: &Module) -> Result<Option<Module>, PortableFault> {
    let is_by_id = |mode: ExecutionMode| mode == ExecutionMode::LOCAL_SIZE_ID;
    if !module.modes.iter().any(|mode| is_by_id(mode.mode)) {
        return Ok(None);
    }
    let refusal = PortableFault::Instruction(Op::EXECUTION_MODE_ID);
    let definitions = Definitions::new(module)?;
    let mut editor = Editor::new(module.words(), definitions.bound());
    for this in module.instructions() {
        match (this.op(), this.words) {
            (Op::EXECUTION_MODE_ID, &[_, entry, mode, x, y, z])
                if is_by_id(ExecutionMode(mode)) =>
            {
                let size = |id| definitions.constant(Id(id)).ok_or(refusal);
                let operands = [entry, ExecutionMode::LOCAL_SIZE.0, size(x)?, size(y)?, size(z)?];
                editor.push(Op::EXECUTION_MODE, &operands);
            }
            _ => editor.keep(this),
        }
    }
    Module::from_words(&editor.finish()).map(Some).map_err(|_| refusal)
}
