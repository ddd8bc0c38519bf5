//! Runs the steps of a link in order.

use super::choices::Choice;
use super::linker::{Linker, Purpose};
use super::member::Member;
use super::shared::Shared;
use crate::link::{
    Group, LinkError, LinkErrorKind, LinkErrors, PushBlock, Resource, Setting, Unit,
};
use crate::shape::{Draft, ShapeId};
use crate::vocabulary::limits;

impl Group {
    /// Links each unit, and merges what the settings share among them.
    ///
    /// `settings` apply to every unit, and are an error only if they name nothing in any.
    pub fn link(units: &[Unit], settings: &[Setting]) -> Result<Group, LinkErrors> {
        Self::link_for(Purpose::Host, units, settings)
    }

    pub(crate) fn link_for(
        purpose: Purpose,
        units: &[Unit],
        settings: &[Setting],
    ) -> Result<Group, LinkErrors> {
        let linker = &mut Linker { purpose, draft: Draft::default(), errors: Vec::new() };
        let choices = Choice::all(units, settings);
        let mut members = Vec::with_capacity(units.len());
        let mut group = Group::default();
        for (index, unit) in units.iter().enumerate() {
            let (member, program) = Member::prepare(index, unit, &choices, linker);
            members.push(member);
            group.members.push(program);
        }

        let mut declared = Vec::with_capacity(members.len());
        for member in &members {
            declared.push(&member.declared);
        }
        let shared = Shared::merge(&declared, &choices, linker);
        for (index, member) in members.iter().enumerate() {
            member.link(units[index].pipeline, &shared, &mut group.members[index], linker);
        }
        group.shared_resources = shared.bindings.resources;
        group.shared_push_blocks = shared.push_constants.unwrap_or_default().blocks;

        if linker.errors.is_empty() {
            for choice in &choices {
                if let Setting::Binding(slot, fact) = choice.setting
                    && let Err(error) = group.describe(choice.unit, slot, fact)
                    && (purpose != Purpose::Reload
                        || matches!(error.kind, LinkErrorKind::CountTooLow { .. }))
                {
                    linker.report(choice.error(error.kind));
                }
            }
        }
        if purpose != Purpose::Reload && linker.proceed(0) {
            for choice in &choices {
                choice.check_matched(units, linker);
            }
        }
        if linker.wants_interface() && linker.errors.is_empty() && linker.proceed(0) {
            group.intern(&mut linker.draft);
        }
        if linker.draft.budget.is_spent() {
            // Steps were cut short, so the other errors may be false.
            let kind =
                LinkErrorKind::Limit { what: "the work of linking", limit: limits::LINK_STEPS };
            linker.errors = vec![LinkError { kind, unit: None, source: None, setting: None }];
        }
        if linker.errors.is_empty() {
            Ok(group)
        } else {
            Err(LinkErrors(linker.errors.split_off(0)))
        }
    }

    /// Moves the shapes from the draft to the group, and drops the blocks that prove equal.
    fn intern(&mut self, draft: &mut Draft) {
        let (mut roots, mut unbound) = (Vec::new(), Vec::new());
        add_blocks(&mut self.shared_resources, &mut self.shared_push_blocks, &mut roots);
        for member in &mut self.members {
            add_blocks(&mut member.resources, &mut member.push_blocks, &mut roots);
            for block in &mut member.unbound_blocks {
                unbound.push(block);
            }
        }
        roots.append(&mut unbound);
        self.shapes = draft.intern(&mut roots);
        self.synonyms = std::mem::take(&mut draft.synonyms);
        for member in &mut self.members {
            let mut seen = vec![false; self.shapes.entries.len()];
            member
                .unbound_blocks
                .retain(|block| !std::mem::replace(&mut seen[block.index()], true));
            member.push_blocks.dedup_by(|a, b| {
                (a.block, a.range, a.root_parameter) == (b.block, b.range, b.root_parameter)
                    && a.name == b.name
            });
        }
    }
}

fn add_blocks<'a>(
    resources: &'a mut [Resource],
    pushes: &'a mut [PushBlock],
    roots: &mut Vec<&'a mut ShapeId>,
) {
    for resource in resources {
        if let Some(block) = &mut resource.block {
            roots.push(block);
        }
    }
    for push in pushes {
        roots.push(&mut push.block);
    }
}
