//! Runs the steps of a link in order.

use std::borrow::Cow;

use super::choices::Choice;
use super::declarations::Declarations;
use super::layouts::{Bindings, assemble};
use super::linker::{Linker, Purpose};
use super::push::{self, PushConstants};
use super::shaders::{self, Entry, Shader};
use super::{constants, payload, stages, varyings, vertex_inputs};
use crate::interface::{Draft, ShapeId};
use crate::sort::sort_by_key;
use crate::{
    Format, Group, LayoutBinding, LinkError, LinkErrorKind, LinkErrors, LinkedEntry, OwnedLayout,
    OwnedRequirements, Program, PushBlock, PushConstantRange, Resource, Setting, Stage, Unit,
    limits,
};

/// A unit whose constants are fixed and whose declarations are listed.
struct Member<'a> {
    choices: Vec<&'a Choice<'a>>,
    shaders: Vec<Shader<'a>>,
    declared: Declarations<'a>,
}

/// What all members have in common.
struct Shared<'a> {
    sets: Vec<u32>,
    bindings: Bindings<'a>,
    push_constants: Option<PushConstants>,
}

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

        let shared = Shared::merge(&members, &choices, linker);
        for (index, member) in members.iter().enumerate() {
            member.link(units[index].pipeline, &shared, &mut group.members[index], linker);
        }
        group.shared_resources = shared.bindings.resources;
        group.shared_push_blocks = shared.push_constants.unwrap_or_default().blocks;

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

impl<'a> Shared<'a> {
    fn merge(members: &'a [Member], choices: &[Choice], linker: &mut Linker) -> Self {
        let (mut sets, mut variables, mut push_constants) = (Vec::new(), Vec::new(), None);
        for choice in choices {
            match choice.setting {
                Setting::SharedSet(set) if sets.contains(&set) => choice.matched.set(true),
                Setting::SharedSet(set) => {
                    sets.push(set);
                    for variable in members.iter().flat_map(|member| &member.declared.descriptors) {
                        if variable.binding.set == set {
                            choice.matched.set(true);
                            variables.push(variable);
                        }
                    }
                }
                Setting::SharedPushConstants => {
                    let mut pushes = Vec::new();
                    for member in members {
                        pushes.extend(&member.declared.pushes);
                    }
                    choice.matched.set(!pushes.is_empty());
                    push_constants = Some(push::merge(&pushes, false, linker));
                }
                _ => {}
            }
        }
        let bindings = Bindings::merge(variables, false, &Vec::from_iter(choices), linker);
        Self { sets, bindings, push_constants }
    }

    /// The layout of a member's own bindings and the shared ones.
    fn layout(
        &self,
        mut own: Vec<LayoutBinding>,
        ranges: &[PushConstantRange],
        linker: &mut Linker,
    ) -> OwnedLayout {
        if linker.proceed(self.bindings.resources.len()) {
            own.extend_from_slice(&self.bindings.entries);
        }
        assemble(own, ranges, linker)
    }
}

impl<'a> Member<'a> {
    /// Also gives the part of the result that is known so far.
    fn prepare(
        index: usize,
        unit: &Unit<'a>,
        all: &'a [Choice<'a>],
        linker: &mut Linker,
    ) -> (Self, Program) {
        let choices: Vec<&Choice> = all.iter().filter(|choice| choice.applies_to(index)).collect();
        let mut shaders = shaders::select(index, unit, &choices, linker);
        let mut program = Program::default();
        if linker.wants_interface() {
            constants::fix(&mut shaders, &choices, &mut program, linker);
        }
        let mut declared = Declarations::default();
        program.rewritten = vec![None; shaders.len()];
        for shader in &shaders {
            declared.add(shader, linker);
            if let Cow::Owned(module) = &shader.module {
                program.rewritten[shader.origin.source] = Some(module.words().to_vec());
            }
        }
        program.unbound_blocks = std::mem::take(&mut declared.unbound_blocks);
        (Self { choices, shaders, declared }, program)
    }

    fn link(&self, pipeline: bool, shared: &Shared, program: &mut Program, linker: &mut Linker) {
        let entries = shaders::entries(&self.shaders);
        let pipeline = pipeline
            || stages::are_graphics_stages(&entries)
                && entries.iter().all(|entry| self.is_picked(entry));
        let mut narrows_vector = false;
        if pipeline {
            for pair in stages::chain(&entries, linker).windows(2) {
                match pair[0].point.stage() {
                    _ if pair[0].module.format() != pair[1].module.format() => {}
                    Stage::Task => payload::check(pair[0], pair[1], linker),
                    _ => narrows_vector |= varyings::check(pair[0], pair[1], linker),
                }
            }
        }
        for &entry in &entries {
            if !linker.proceed(1) {
                break;
            }
            let takes_vertices = entry.point.stage() == Stage::Vertex && linker.wants_interface();
            program.entries.push(LinkedEntry {
                name: entry.point.name().to_owned(),
                stage: entry.point.stage(),
                source: entry.origin.source,
                workgroup_size: entry.point.workgroup_size(),
                own_layout: None,
                vertex_inputs: if takes_vertices {
                    vertex_inputs::of(entry, linker)
                } else {
                    Vec::new()
                },
            });
        }
        self.lay_out(&entries, !pipeline && entries.len() > 1, shared, program, linker);
        if linker.wants_interface() {
            program.requirements = self.requirements(program, narrows_vector);
        }
    }

    fn is_picked(&self, entry: &Entry) -> bool {
        self.choices.iter().any(|choice| choice.setting == Setting::EntryPoint(entry.point.name()))
    }

    fn lay_out(
        &self,
        entries: &[Entry],
        independent: bool,
        shared: &Shared,
        program: &mut Program,
        linker: &mut Linker,
    ) {
        let mut own = Vec::with_capacity(self.declared.descriptors.len());
        for variable in &self.declared.descriptors {
            if !shared.sets.contains(&variable.binding.set) {
                own.push(variable);
            }
        }
        let may_dispute = independent && linker.wants_interface();
        let mut bindings = Bindings::merge(own, may_dispute, &self.choices, linker);
        let pushes = Vec::from_iter(&self.declared.pushes);
        if bindings.disputed.is_empty() {
            let PushConstants { ranges, blocks } = (shared.push_constants.clone())
                .unwrap_or_else(|| push::merge(&pushes, independent, linker));
            program.push_blocks = blocks;
            program.layout = Some(shared.layout(bindings.entries, &ranges, linker));
        } else {
            let (blocks, ranges) = match &shared.push_constants {
                Some(shared) => (shared.blocks.clone(), vec![shared.ranges.clone(); entries.len()]),
                None => push::separate(pushes, entries, linker),
            };
            program.push_blocks = blocks;
            let separate = bindings.separate(entries, &self.choices, linker);
            for ((entry, own), ranges) in program.entries.iter_mut().zip(separate).zip(ranges) {
                entry.own_layout = Some(shared.layout(own, &ranges, linker));
            }
        }
        program.resources = bindings.resources;
        program.resources.extend_from_slice(&shared.bindings.resources);
        sort_by_key(&mut program.resources, |resource| resource.descriptor.slot().key());
    }

    fn requirements(&self, program: &Program, narrows_vector: bool) -> Option<OwnedRequirements> {
        let mut all = OwnedRequirements::default();
        for shader in &self.shaders {
            if shader.module.format() == Format::Dxil {
                return None;
            }
            all.merge(&shader.module.requirements());
        }
        if narrows_vector {
            all.require_feature("maintenance4");
        }
        if program.resources.iter().any(|it| it.descriptor.is_mutable()) {
            all.require_feature("mutableDescriptorType");
        }
        Some(all)
    }
}
