//! Finds the names and decorations of ids and members, duplicates included, which the model drops.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::model::Module;
use crate::spirv::{Decoration, Instruction, Op, Walk};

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

/// A decoration of an id or of one of its members.
#[derive(Clone, Copy)]
pub(super) struct Applied<'m> {
    pub target: u32,
    pub member: Option<u32>,
    pub decoration: Decoration,
    pub instruction: Instruction<'m>,
}

impl Applied<'_> {
    fn key(&self) -> (u32, Option<u32>, u32) {
        (self.target, self.member, self.decoration.0)
    }
}

/// The words of the first name of each id and member.
type Names<'m> = HashMap<(u32, Option<u32>), &'m [u32]>;

pub(super) struct Annotations<'m> {
    preamble: Walk<'m>,
    /// Only the message of a fault asks for them.
    names: OnceCell<Names<'m>>,
    /// Sorted by [`Applied::key`].
    decorations: Vec<Applied<'m>>,
}

impl<'m> Annotations<'m> {
    pub fn new(module: &'m Module) -> Self {
        let preamble = module.walk_until(module.preamble_end);
        let decorations = Vec::with_capacity(2 * (module.members.len() + module.variables.len()));
        let mut own = Self { preamble, names: OnceCell::new(), decorations };
        let mut groups = Vec::new();
        for instruction in own.preamble.clone() {
            match (instruction.op(), instruction.words) {
                (Op::DECORATE, &[_, target, decoration, ..]) => {
                    own.add(target, None, Decoration(decoration), instruction);
                }
                (
                    Op::MEMBER_DECORATE | Op::MEMBER_DECORATE_ID_EXT,
                    &[_, target, member, decoration, ..],
                ) => own.add(target, Some(member), Decoration(decoration), instruction),
                (Op::GROUP_DECORATE | Op::GROUP_MEMBER_DECORATE, _) => groups.push(instruction),
                _ => {}
            }
        }
        own.decorations.sort_by_key(Applied::key);
        let through_groups: Vec<_> =
            groups.into_iter().flat_map(|it| own.through_group(it)).collect();
        own.decorations.extend(through_groups);
        own.decorations.sort_by_key(Applied::key);
        own
    }

    fn add(
        &mut self,
        target: u32,
        member: Option<u32>,
        decoration: Decoration,
        instruction: Instruction<'m>,
    ) {
        if TRACKED.contains(&decoration) {
            self.decorations.push(Applied { target, member, decoration, instruction });
        }
    }

    /// What an `OpGroupDecorate` or an `OpGroupMemberDecorate` applies.
    fn through_group(&self, application: Instruction<'m>) -> Vec<Applied<'m>> {
        let &[_, group, ref targets @ ..] = application.words else { return Vec::new() };
        let words_per_target = if application.op() == Op::GROUP_DECORATE { 1 } else { 2 };
        let held = TRACKED.into_iter().filter_map(|it| Some((it, self.get(group, None, it)?)));
        held.flat_map(|(decoration, instruction)| {
            targets.chunks_exact(words_per_target).map(move |target| Applied {
                target: target[0],
                member: target.get(1).copied(),
                decoration,
                instruction,
            })
        })
        .collect()
    }

    /// The first instruction that gives the id or its member this decoration.
    pub fn get(
        &self,
        id: u32,
        member: Option<u32>,
        decoration: Decoration,
    ) -> Option<Instruction<'m>> {
        let wanted = (id, member, decoration.0);
        let first = self.decorations.partition_point(|it| it.key() < wanted);
        self.decorations.get(first).filter(|it| it.key() == wanted).map(|it| it.instruction)
    }

    pub fn has(&self, id: u32, decoration: Decoration) -> bool {
        self.get(id, None, decoration).is_some()
    }

    /// The words of the name of an id or of its member.
    pub fn name(&self, id: u32, member: Option<u32>) -> Option<&'m [u32]> {
        self.names.get_or_init(|| self.find_names()).get(&(id, member)).copied()
    }

    fn find_names(&self) -> Names<'m> {
        let mut names = Names::new();
        for instruction in self.preamble.clone() {
            let (key, name) = match (instruction.op(), instruction.words) {
                (Op::NAME, &[_, id, ref name @ ..]) => ((id, None), name),
                (Op::MEMBER_NAME, &[_, id, member, ref name @ ..]) => ((id, Some(member)), name),
                _ => continue,
            };
            names.entry(key).or_insert(name);
        }
        names
    }

    /// Every tracked decoration, with equal ones of one target next to each other.
    pub fn all(&self) -> impl Iterator<Item = Applied<'m>> {
        self.decorations.iter().copied()
    }
}
