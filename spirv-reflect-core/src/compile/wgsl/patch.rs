//! Adds to naga's SPIR-V what it does not write: specialization constants, the sizes of structs, and
//! the source's text.

use std::collections::HashMap;

use super::embedded::embed;
use super::layouts::LaidOut;
use super::open::variable_name;
use super::overrides::{Default, Override, WorkgroupSizes};
use super::sizes::Lengthened;
use crate::spirv::instruction::split_string;
use crate::spirv::{Decoration, Editor, ExecutionMode, Id, Instructions, Op, StorageClass};
use crate::vocabulary::Scalar;

/// The header's word for the version, and the first version that has `LocalSizeId`.
const VERSION: usize = 1;
const SPIRV_1_2: u32 = 0x0001_0200;

/// An axis of a workgroup that is a number, beside an axis that an override sets.
struct LiteralAxis {
    id: Id,
    value: u32,
}

pub(super) fn apply(
    words: &[u32],
    text: &str,
    overrides: &[Override],
    sizes: &WorkgroupSizes,
    lengthened: &Lengthened,
) -> Vec<u32> {
    let (mut editor, laid_out) = (Editor::new(words, 0), LaidOut::of(words));
    let constant_ids: HashMap<u32, Id> =
        overrides.iter().map(|it| (it.id, editor.fresh_id())).collect();
    let by_variable: HashMap<String, &Override> =
        overrides.iter().map(|it| (variable_name(it), it)).collect();
    embed(&mut editor, text);

    let (mut named, mut pointees, mut open_sizes) =
        (HashMap::new(), HashMap::new(), HashMap::new());
    // By the id of the override that they stand beside, whose type they take.
    let mut literals: HashMap<u32, Vec<LiteralAxis>> = HashMap::new();
    for instruction in Instructions::new(words).filter(|&it| !laid_out.is_needless(it)) {
        match (instruction.op(), &instruction.words()[1..]) {
            (Op::ENTRY_POINT, &[_, function, ref name @ ..]) => {
                let name = split_string(name).0;
                open_sizes.extend(sizes.get(&*name).map(|&axes| (function, axes)));
            }
            (Op::EXECUTION_MODE, &[function, mode, x, y, z])
                if ExecutionMode(mode) == ExecutionMode::LOCAL_SIZE
                    && open_sizes.contains_key(&function) =>
            {
                let axes = open_sizes[&function];
                let beside = axes.into_iter().flatten().next().unwrap_or_default();
                let literals = literals.entry(beside).or_default();
                let mut operands = vec![function, ExecutionMode::LOCAL_SIZE_ID.0];
                for (axis, value) in axes.into_iter().zip([x, y, z]) {
                    let id = axis.map_or_else(|| editor.fresh_id(), |axis| constant_ids[&axis]);
                    literals.extend(axis.is_none().then_some(LiteralAxis { id, value }));
                    operands.push(id.0);
                }
                editor.push(Op::EXECUTION_MODE_ID, &operands);
                continue;
            }
            (Op::NAME, &[id, ref name @ ..])
                if laid_out.contains(id)
                    && let Some(marked) = lengthened.marked(&split_string(name).0) =>
            {
                editor.add_with_text(Op::NAME, &[id], &marked);
                continue;
            }
            (Op::NAME, &[id, ref name @ ..]) => {
                named.extend(by_variable.get(&*split_string(name).0).map(|&found| (id, found)));
            }
            (Op::TYPE_POINTER, &[id, _, pointee]) => _ = pointees.insert(id, Id(pointee)),
            (Op::VARIABLE, &[pointer, id, class, ..])
                if StorageClass(class) == StorageClass::PRIVATE && named.contains_key(&id) =>
            {
                let (found, ty) = (named[&id], pointees[&pointer]);
                declare(&mut editor, found, ty, constant_ids[&found.id]);
                for axis in literals.remove(&found.id).unwrap_or_default() {
                    editor.push_value(Op::CONSTANT, ty, axis.id, &[axis.value]);
                }
                editor.push(Op::VARIABLE, &[pointer, id, class, constant_ids[&found.id].0]);
                continue;
            }
            _ => {}
        }
        editor.keep(instruction);
    }
    let mut words = editor.finish();
    if !sizes.is_empty() {
        words[VERSION] = words[VERSION].max(SPIRV_1_2);
    }
    words
}

fn declare(editor: &mut Editor, found: &Override, ty: Id, id: Id) {
    let bits = if let Default::Bits(bits) = found.default { bits } else { 0 };
    let (op, value) = match found.scalar {
        Scalar::Bool if bits == 0 => (Op::SPEC_CONSTANT_FALSE, vec![]),
        Scalar::Bool => (Op::SPEC_CONSTANT_TRUE, vec![]),
        Scalar::I16 => (Op::SPEC_CONSTANT, vec![Scalar::I16.sign_extend(bits) as u32]),
        wide if wide.size() == 8 => (Op::SPEC_CONSTANT, vec![bits as u32, (bits >> 32) as u32]),
        _ => (Op::SPEC_CONSTANT, vec![bits as u32]),
    };
    editor.push_value(op, ty, id, &value);
    editor.add(Op::DECORATE, &[id.0, Decoration::SPEC_ID.0, found.id]);
    editor.add_with_text(Op::NAME, &[id.0], &found.name);
}
