//! Adds to naga's SPIR-V what it does not write: specialization constants, and the source's text.

use std::collections::HashMap;

use super::embedded::TEXT_FILE;
use super::layouts::LaidOut;
use super::open::variable_name;
use super::overrides::{Default, Override, WorkgroupSize};
use crate::spirv::instruction::split_string;
use crate::spirv::{
    Decoration, ExecutionMode, HEADER_WORDS, Instructions, Op, SourceLanguage, StorageClass,
};
use crate::vocabulary::Scalar;

/// The header's words.
const VERSION: usize = 1;
const BOUND: usize = 3;

/// The first version that has `LocalSizeId`.
const SPIRV_1_2: u32 = 0x0001_0200;

/// An instruction has at most 65,535 words.
const TEXT_BYTES_PER_INSTRUCTION: usize = 1 << 17;

/// The instructions of each section that gains some.
#[derive(Default)]
struct Sections {
    preamble: Vec<u32>,
    debug: Vec<u32>,
    annotations: Vec<u32>,
    rest: Vec<u32>,
}

fn push(section: &mut Vec<u32>, op: Op, operands: &[u32]) {
    section.push((operands.len() as u32 + 1) << 16 | op.0);
    section.extend(operands);
}

fn push_with_text(section: &mut Vec<u32>, op: Op, operands: &[u32], text: &str) {
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(text.len() / 4 * 4 + 4, 0);
    let words = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
    push(section, op, &operands.iter().copied().chain(words).collect::<Vec<_>>());
}

pub(super) fn apply(
    words: &[u32],
    text: &str,
    overrides: &[Override],
    sizes: &[WorkgroupSize],
) -> Vec<u32> {
    let mut header = words[..HEADER_WORDS].to_vec();
    let mut new_id = || {
        header[BOUND] += 1;
        header[BOUND] - 1
    };
    let constant_ids: HashMap<u32, u32> = overrides.iter().map(|it| (it.id, new_id())).collect();
    let by_variable: HashMap<String, &Override> =
        overrides.iter().map(|it| (variable_name(it), it)).collect();
    let mut out = Sections::default();
    embed(&mut out.debug, new_id(), text);

    let (mut named, mut pointees, mut open_sizes) =
        (HashMap::new(), HashMap::new(), HashMap::new());
    // The literal axes beside an open one: that override, and the id and the value of each.
    let mut literals: Vec<(u32, u32, u32)> = Vec::new();
    let laid_out = LaidOut::of(words);
    for instruction in Instructions::new(words).filter(|&it| !laid_out.is_needless(it)) {
        let (op, operands) = (instruction.op(), &instruction.words()[1..]);
        match (op, operands) {
            (Op::ENTRY_POINT, &[_, function, ref name @ ..]) => {
                let name = split_string(name).0;
                open_sizes.extend(sizes.iter().find(|it| it.0 == name).map(|it| (function, it.1)));
            }
            (Op::EXECUTION_MODE, &[function, mode, x, y, z])
                if ExecutionMode(mode) == ExecutionMode::LOCAL_SIZE
                    && open_sizes.contains_key(&function) =>
            {
                let axes = open_sizes[&function];
                let mut operands = vec![function, ExecutionMode::LOCAL_SIZE_ID.0];
                for (axis, value) in axes.into_iter().zip([x, y, z]) {
                    operands.push(axis.map_or_else(
                        || {
                            let id = new_id();
                            literals.extend(
                                axes.iter().flatten().next().map(|&beside| (beside, id, value)),
                            );
                            id
                        },
                        |id| constant_ids[&id],
                    ));
                }
                push(&mut out.preamble, Op::EXECUTION_MODE_ID, &operands);
                continue;
            }
            (Op::NAME, &[id, ref name @ ..]) => {
                named.extend(by_variable.get(&*split_string(name).0).map(|&found| (id, found)));
            }
            (Op::TYPE_POINTER, &[id, _, pointee]) => _ = pointees.insert(id, pointee),
            (Op::VARIABLE, &[pointer, id, class, ..])
                if StorageClass(class) == StorageClass::PRIVATE && named.contains_key(&id) =>
            {
                let (found, ty) = (named[&id], pointees[&pointer]);
                declare(&mut out, found, ty, constant_ids[&found.id]);
                for &(_, id, value) in literals.iter().filter(|it| it.0 == found.id) {
                    push(&mut out.rest, Op::CONSTANT, &[ty, id, value]);
                }
                push(&mut out.rest, op, &[pointer, id, class, constant_ids[&found.id]]);
                continue;
            }
            _ => {}
        }
        let section = match op {
            Op::CAPABILITY
            | Op::EXTENSION
            | Op::EXT_INST_IMPORT
            | Op::MEMORY_MODEL
            | Op::ENTRY_POINT
            | Op::EXECUTION_MODE
            | Op::STRING => &mut out.preamble,
            Op::NAME | Op::MEMBER_NAME => &mut out.debug,
            Op::DECORATE | Op::MEMBER_DECORATE => &mut out.annotations,
            _ => &mut out.rest,
        };
        section.extend(instruction.words());
    }
    if !sizes.is_empty() {
        header[VERSION] = header[VERSION].max(SPIRV_1_2);
    }
    [header, out.preamble, out.debug, out.annotations, out.rest].concat()
}

fn embed(debug: &mut Vec<u32>, file: u32, mut text: &str) {
    let mut next_part = || {
        let end = (0..=TEXT_BYTES_PER_INSTRUCTION).rfind(|&end| text.is_char_boundary(end));
        let (part, rest) = text.split_at(end.unwrap_or(0));
        text = rest;
        Some(part).filter(|part| !part.is_empty())
    };
    push_with_text(debug, Op::STRING, &[file], TEXT_FILE);
    let source = [SourceLanguage::WGSL.0, 100, file];
    push_with_text(debug, Op::SOURCE, &source, next_part().unwrap_or_default());
    while let Some(part) = next_part() {
        push_with_text(debug, Op::SOURCE_CONTINUED, &[], part);
    }
}

fn declare(out: &mut Sections, found: &Override, ty: u32, id: u32) {
    let bits = if let Default::Bits(bits) = found.default { bits } else { 0 };
    let (op, value) = match found.scalar {
        Scalar::Bool if bits == 0 => (Op::SPEC_CONSTANT_FALSE, vec![]),
        Scalar::Bool => (Op::SPEC_CONSTANT_TRUE, vec![]),
        Scalar::I16 => (Op::SPEC_CONSTANT, vec![Scalar::I16.sign_extend(bits) as u32]),
        wide if wide.size() == 8 => (Op::SPEC_CONSTANT, vec![bits as u32, (bits >> 32) as u32]),
        _ => (Op::SPEC_CONSTANT, vec![bits as u32]),
    };
    push(&mut out.rest, op, &[&[ty, id], &value[..]].concat());
    push(&mut out.annotations, Op::DECORATE, &[id, Decoration::SPEC_ID.0, found.id]);
    push_with_text(&mut out.debug, Op::NAME, &[id], &found.name);
}
