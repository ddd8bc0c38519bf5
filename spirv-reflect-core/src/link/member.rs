//! Links one member of a group.

use std::borrow::Cow;

use super::choices::Choice;
use super::declarations::Declarations;
use super::layouts::Bindings;
use super::linker::Linker;
use super::push::{self, PushConstants};
use super::shaders::{self, Entry, Shader};
use super::shared::Shared;
use super::{constants, payload, stages, varyings, vertex_inputs};
use crate::link::{LinkedEntry, Program, Setting, Unit};
use crate::model::Format;
use crate::validate::OwnedRequirements;
use crate::vocabulary::Stage;

/// A unit whose constants are fixed and whose declarations are listed.
pub(super) struct Member<'a> {
    choices: Vec<&'a Choice<'a>>,
    shaders: Vec<Shader<'a>>,
    pub declared: Declarations<'a>,
}

impl<'a> Member<'a> {
    /// Also gives the part of the result that is known so far.
    pub fn prepare(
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

    pub fn link(
        &self,
        pipeline: bool,
        shared: &Shared,
        program: &mut Program,
        linker: &mut Linker,
    ) {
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
        program.resources.sort_by_key(|resource| resource.descriptor.slot().key());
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
