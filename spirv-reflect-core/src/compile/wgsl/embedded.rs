//! Puts the WGSL into the SPIR-V that was made from it, and gets it back out.

use std::collections::HashMap;

use super::text::with_defaults;
use crate::spirv::instruction::{literal_bits, split_string};
use crate::spirv::{Editor, Instructions, Op, SourceLanguage, StorageClass};
use crate::vocabulary::Scalar;

/// The file name that marks the embedded text as ours.
const TEXT_FILE: &str = "spirv-reflect.wgsl";

/// An instruction has at most 65,535 words.
const BYTES_PER_INSTRUCTION: usize = 1 << 17;

pub(super) fn embed(editor: &mut Editor, mut text: &str) {
    let mut next_part = || {
        let (part, rest) = text.split_at(text.floor_char_boundary(BYTES_PER_INSTRUCTION));
        text = rest;
        Some(part).filter(|part| !part.is_empty())
    };
    let file = editor.fresh_id().0;
    editor.add_with_text(Op::STRING, &[file], TEXT_FILE);
    editor.add_with_text(
        Op::SOURCE,
        &[SourceLanguage::WGSL.0, 100, file],
        next_part().unwrap_or_default(),
    );
    while let Some(part) = next_part() {
        editor.add_with_text(Op::SOURCE_CONTINUED, &[], part);
    }
}

/// The WGSL of a module that was compiled here. `None` for any other SPIR-V.
///
/// An override whose specialization constant has been fixed has that value as its default.
pub fn text_of(code: &[u32]) -> Option<String> {
    let (mut is_ours, mut text, mut defaults) = (false, String::new(), Vec::new());
    let (mut names, mut scalars, mut values) = (HashMap::new(), HashMap::new(), HashMap::new());
    for instruction in Instructions::new(code) {
        match (instruction.op(), &instruction.words()[1..]) {
            (Op::STRING, [_, name @ ..]) => is_ours |= split_string(name).0 == TEXT_FILE,
            (Op::SOURCE, [_, _, _, part @ ..]) | (Op::SOURCE_CONTINUED, part) if is_ours => {
                text += &split_string(part).0;
            }
            (Op::SOURCE | Op::NAME | Op::DECORATE, _) if !is_ours => break,
            (Op::NAME, &[id, ref name @ ..]) => _ = names.insert(id, name),
            (Op::TYPE_INT, &[id, width, signed]) => {
                let kinds = match signed {
                    0 => [Scalar::U16, Scalar::U32, Scalar::U64],
                    _ => [Scalar::I16, Scalar::I32, Scalar::I64],
                };
                scalars.extend(scalar(kinds, width).map(|it| (id, it)));
            }
            (Op::TYPE_FLOAT, &[id, width]) => {
                scalars.extend(
                    scalar([Scalar::F16, Scalar::F32, Scalar::F64], width).map(|it| (id, it)),
                );
            }
            (Op::CONSTANT_TRUE, &[_, id]) => _ = values.insert(id, (Scalar::Bool, 1)),
            (Op::CONSTANT_FALSE, &[_, id]) => _ = values.insert(id, (Scalar::Bool, 0)),
            (Op::CONSTANT, &[ty, id, ref value @ ..]) => {
                let bits = literal_bits(value);
                values.extend(scalars.get(&ty).map(|&scalar| (id, (scalar, bits))));
            }
            (Op::VARIABLE, &[_, id, class, first])
                if StorageClass(class) == StorageClass::PRIVATE =>
            {
                if let (Some(name), Some(&(scalar, bits))) = (names.get(&id), values.get(&first)) {
                    defaults.push((
                        split_string(name).0.into_owned(),
                        scalar,
                        scalar.decode(bits).to_string(),
                    ));
                }
            }
            (Op::FUNCTION, _) => break,
            _ => {}
        }
    }
    is_ours.then(|| with_defaults(&text, &defaults))
}

fn scalar(by_width: [Scalar; 3], width: u32) -> Option<Scalar> {
    by_width.into_iter().find(|scalar| scalar.size() * 8 == width)
}
