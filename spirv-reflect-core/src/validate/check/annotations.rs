//! Finds the names and decorations of ids and members, duplicates included, which the model drops.

use super::names::shortened;
use crate::spirv::{Decoration, Instruction, Instructions, Op};

/// The decorations that rules ask about.
const TRACKED: [Decoration; 16] = [
    Decoration::ARRAY_STRIDE,
    Decoration::BINDING,
    Decoration::BLOCK,
    Decoration::BUFFER_BLOCK,
    Decoration::BUILT_IN,
    Decoration::COL_MAJOR,
    Decoration::COMPONENT,
    Decoration::DESCRIPTOR_SET,
    Decoration::INDEX,
    Decoration::INPUT_ATTACHMENT_INDEX,
    Decoration::LOCATION,
    Decoration::MATRIX_STRIDE,
    Decoration::OFFSET,
    Decoration::OFFSET_ID_EXT,
    Decoration::ROW_MAJOR,
    Decoration::SPEC_ID,
];

/// Stands in an entry for the id itself, and for a name.
const NONE: u32 = u32::MAX;

/// A decoration of an id or of one of its members.
#[derive(Clone, Copy)]
pub(super) struct Applied<'m> {
    pub target: u32,
    pub member: Option<u32>,
    pub decoration: Decoration,
    pub instruction: Instruction<'m>,
}

pub(super) struct Annotations<'m> {
    words: &'m [u32],
    /// Target, member, decoration and the instruction's place. Sorted.
    entries: Vec<[u32; 4]>,
}

impl<'m> Annotations<'m> {
    pub fn new(words: &'m [u32]) -> Self {
        let mut own = Self { words, entries: Vec::new() };
        let mut groups = Vec::new();
        for instruction in Instructions::new(words) {
            let (target, member, decoration) = match (instruction.op(), instruction.words) {
                (Op::NAME, &[_, target, ..]) => (target, NONE, NONE),
                (Op::MEMBER_NAME, &[_, target, member, ..]) => (target, member, NONE),
                (Op::DECORATE, &[_, target, decoration, ..]) if is_tracked(decoration) => {
                    (target, NONE, decoration)
                }
                (
                    Op::MEMBER_DECORATE | Op::MEMBER_DECORATE_ID_EXT,
                    &[_, target, member, decoration, ..],
                ) if is_tracked(decoration) => (target, member, decoration),
                (Op::GROUP_DECORATE | Op::GROUP_MEMBER_DECORATE, _) => {
                    groups.push(instruction);
                    continue;
                }
                _ => continue,
            };
            own.entries.push([target, member, decoration, instruction.at]);
        }
        own.entries.sort_by_key(key);

        let mut entries = Vec::new();
        for instruction in groups {
            let &[_, group, ref targets @ ..] = instruction.words else { continue };
            let width = if instruction.op() == Op::GROUP_DECORATE { 1 } else { 2 };
            for decoration in TRACKED {
                let Some(source) = own.get(group, None, decoration) else { continue };
                for target in targets.chunks_exact(width) {
                    let member = target.get(1).copied().unwrap_or(NONE);
                    entries.push([target[0], member, decoration.0, source.at]);
                }
            }
        }
        if !entries.is_empty() {
            own.entries.append(&mut entries);
            own.entries.sort_by_key(key);
        }
        own
    }

    /// The instruction that gives the id or its member this decoration.
    pub fn get(
        &self,
        id: u32,
        member: Option<u32>,
        decoration: Decoration,
    ) -> Option<Instruction<'m>> {
        let wanted = key(&[id, member.unwrap_or(NONE), decoration.0, 0]);
        let entry = self.entries.get(self.entries.partition_point(|entry| key(entry) < wanted))?;
        Instruction::at(self.words, entry[3]).filter(|_| key(entry) == wanted)
    }

    pub fn has(&self, id: u32, decoration: Decoration) -> bool {
        self.get(id, None, decoration).is_some()
    }

    pub fn name(&self, id: u32, member: Option<u32>) -> Option<String> {
        let instruction = self.get(id, member, Decoration(NONE))?;
        Some(shortened(instruction.words.get(2 + usize::from(member.is_some())..)?))
    }

    /// Every tracked decoration, with equal ones of one target next to each other.
    pub fn all(&self) -> impl Iterator<Item = Applied<'m>> {
        self.entries.iter().filter_map(|&[target, member, decoration, at]| {
            Some(Applied {
                target,
                member: (member != NONE).then_some(member),
                decoration: Decoration(decoration),
                instruction: Instruction::at(self.words, at).filter(|_| decoration != NONE)?,
            })
        })
    }
}

fn key(entry: &[u32; 4]) -> u128 {
    u128::from(entry[0]) << 64 | u128::from(entry[1]) << 32 | u128::from(entry[2])
}

fn is_tracked(decoration: u32) -> bool {
    TRACKED.contains(&Decoration(decoration))
}
