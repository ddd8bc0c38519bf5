//! Links one member of a group.

use std::borrow::Cow;

use super::choices::Choice;
use super::constants::{self, Constants};
use super::declarations::Declarations;
use super::faults::Faults;
use super::layouts::{self, Bindings, Shared};
use super::linked::{LinkedEntry, Program};
use super::merger::Merger;
use super::settings::{Setting, Unit};
use super::shaders::{Entry, Shader};
use super::{payloads, push, stages, usage, varyings, vertex_inputs};
use crate::model::Format;
use crate::shape::Spelling;
use crate::validate::OwnedRequirements;
use crate::vocabulary::Stage;

/// A unit whose entry points are picked and whose constants are fixed.
pub(super) struct Member<'a> {
    /// The index of the unit.
    pub index: usize,
    choices: Vec<&'a Choice<'a>>,
    pub shaders: Vec<Shader<'a>>,
    is_pipeline: bool,
    constants: Constants,
    pub declared: Declarations<'a>,
}

impl<'a> Member<'a> {
    /// One for each unit, in an order that does not depend on how units and sources were listed.
    /// Every later step keeps to it, so neither does anything that they find.
    pub fn all(units: &[Unit<'a>], choices: &'a [Choice<'a>], faults: &mut Faults) -> Vec<Self> {
        let by_shaders = |a: &Self, b: &Self| {
            a.shaders.iter().map(Shader::identity).cmp(b.shaders.iter().map(Shader::identity))
        };
        let units = units.iter().enumerate();
        let mut members =
            Vec::from_iter(units.map(|(index, unit)| Self::new(index, unit, choices)));
        members.sort_by(by_shaders);
        for Self { shaders, choices, is_pipeline, constants, .. } in &mut members {
            stages::check_formats(shaders, faults);
            shaders.iter_mut().for_each(|shader| shader.take_language(choices, faults));
            if *is_pipeline {
                #[cfg(feature = "dxil")]
                super::direct3d::share_root_signature(shaders, faults);
            }
            *constants = constants::fix(shaders, choices, faults);
        }
        // Members may have the same files and differ only in their constants.
        members.sort_by(by_shaders);
        members
    }

    fn new(index: usize, unit: &Unit<'a>, choices: &'a [Choice<'a>]) -> Self {
        let choices = Vec::from_iter(choices.iter().filter(|choice| choice.applies_to(index)));
        let shaders = Shader::all(index, unit, &choices);
        let entries = || shaders.iter().flat_map(Shader::entries);
        let is_picked = |entry: Entry| {
            choices.iter().any(|choice| choice.setting == Setting::EntryPoint(entry.point.name()))
        };
        let is_pipeline =
            unit.pipeline || entries().all(is_picked) && stages::are_graphics_stages(entries());
        let (constants, declared) = Default::default();
        Self { index, choices, shaders, is_pipeline, constants, declared }
    }

    pub fn link(&self, shared: &Shared, merger: &mut Merger) -> Program {
        let entries = Vec::from_iter(self.shaders.iter().flat_map(Shader::entries));
        let faults = &mut merger.faults;
        let narrows_vector = self.is_pipeline && self.check_stages(&entries, faults);
        #[cfg(feature = "dxil")]
        super::direct3d::check_hit_groups(&self.shaders, faults);
        let mut program = Program {
            entries: entries
                .iter()
                .map(|&entry| linked_entry(entry, &self.declared, faults))
                .collect(),
            unbound_blocks: self.declared.unbound_blocks.clone(),
            open_constants: self.constants.open.clone(),
            fixed_constants: self.constants.fixed.clone(),
            spelling: Spelling::of(self.shaders.iter().map(|shader| &*shader.module)),
            rewritten: vec![None; self.shaders.len()],
            ..Program::default()
        };
        for shader in &self.shaders {
            if let (Cow::Owned(module), Format::SpirV) = (&shader.module, shader.module.format()) {
                program.rewritten[shader.origin.source] = Some(module.words().to_vec());
            }
        }
        self.lay_out(&entries, shared, &mut program, merger);
        // The host refers to ray-tracing stages by position, so they stay as they were listed.
        program.entries.sort_by_key(|entry| entry.source);
        program.requirements = self.requirements(&program, narrows_vector);
        program
    }

    /// Tells whether a vector feeds a narrower one.
    fn check_stages(&self, entries: &[Entry], faults: &mut Faults) -> bool {
        payloads::check_rays(&self.shaders, faults);
        let mut narrows_vector = false;
        for &[producer, consumer] in stages::chain(entries, faults).array_windows() {
            match producer.point.stage() {
                _ if producer.module.format() != consumer.module.format() => {}
                Stage::Task => payloads::check_task(producer, consumer, faults),
                _ => narrows_vector |= varyings::check(producer, consumer, faults),
            }
        }
        narrows_vector
    }

    fn lay_out(
        &self,
        entries: &[Entry],
        shared: &Shared,
        program: &mut Program,
        merger: &mut Merger,
    ) {
        let independent = !self.is_pipeline && entries.len() > 1;
        let own =
            self.declared.descriptors.iter().filter(|it| !shared.sets.contains(&it.binding.set));
        let mut bindings = Bindings::merge(own.collect(), independent, &self.choices, merger);
        let pushes = Vec::from_iter(&self.declared.pushes);
        let layout = |mut own: Vec<_>, ranges| {
            own.extend_from_slice(&shared.bindings.entries);
            Some(layouts::assemble(own, ranges))
        };
        if bindings.disputed.is_empty() {
            let merged = (shared.push_constants.clone())
                .unwrap_or_else(|| push::merge(&pushes, independent, merger));
            program.push_blocks = merged.blocks;
            program.layout = layout(std::mem::take(&mut bindings.entries), merged.ranges);
        } else {
            let (push_blocks, ranges) = match &shared.push_constants {
                Some(shared) => (shared.blocks.clone(), vec![shared.ranges.clone(); entries.len()]),
                None => push::separate(&pushes, entries, merger),
            };
            program.push_blocks = push_blocks;
            let separate = bindings.separate(entries, &self.choices, merger);
            for ((entry, own), ranges) in program.entries.iter_mut().zip(separate).zip(ranges) {
                entry.own_layout = layout(own, ranges);
            }
        }
        program.resources = bindings.resources;
        program.resources.extend_from_slice(&shared.bindings.resources);
        program.resources.sort_by_key(|resource| resource.descriptor.slot());
        usage::assign(&mut program.resources, &self.declared.descriptors);
    }

    fn requirements(&self, program: &Program, narrows_vector: bool) -> Option<OwnedRequirements> {
        if self.shaders.iter().any(|shader| shader.module.format() == Format::Dxil) {
            return None;
        }
        let mut each = self.shaders.iter().map(|shader| shader.module.requirements());
        let mut all = each.next().unwrap_or_default();
        each.for_each(|other| all.merge(&other));
        if narrows_vector {
            all.require_feature("maintenance4");
        }
        if program.resources.iter().any(|it| it.descriptor.is_mutable()) {
            all.require_feature("mutableDescriptorType");
        }
        Some(all)
    }
}

fn linked_entry(entry: Entry, declared: &Declarations, faults: &mut Faults) -> LinkedEntry {
    let stage = entry.point.stage();
    LinkedEntry {
        name: entry.point.name().to_owned(),
        stage,
        source: entry.origin.source,
        workgroup_size: entry.point.workgroup_size(),
        own_layout: None,
        shader_record: entry.point.variables().find_map(|(variable, _)| {
            declared.records.get(&(entry.origin.source, variable.index())).copied()
        }),
        vertex_inputs: match stage {
            Stage::Vertex => vertex_inputs::of(entry, faults),
            _ => Vec::new(),
        },
    }
}
