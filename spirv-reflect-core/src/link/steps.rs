//! The steps of a link, and the calls that are composed of them.

use std::sync::Arc;

use super::choices::Choice;
use super::declarations::Declarations;
use super::error::{LinkErrorKind, LinkErrors};
use super::faults::{Faults, Origin};
use super::layouts::{self, Shared};
use super::linked::{Group, Program};
use super::member::Member;
use super::merger::Merger;
use super::settings::{Setting, Source, Unit};
use super::shaders::Shader;
use super::{admission, byte_views, push, slots, usage};
use crate::model::{EntryPoint, Module};
use crate::vocabulary::OwnedLayout;

impl Group {
    /// Links each unit, and merges what the settings share among them.
    ///
    /// `settings` apply to every unit, and are an error only if they name nothing in any.
    pub fn link(units: &[Unit], settings: &[Setting]) -> Result<Group, LinkErrors> {
        Link::new(units, settings)?.require_structs().require_matches().into_group()
    }
}

impl Program {
    /// Links one pipeline. Its blocks need not make host structs: see [`Program::unfit_members`].
    pub fn link(sources: &[Source], settings: &[Setting]) -> Result<Program, LinkErrors> {
        let unit = Unit { sources, pipeline: true, settings };
        Link::new(&[unit], &[])?.require_matches().into_program()
    }
}

/// Merged units. The methods add the demands that only some callers have, and give the result.
pub(crate) struct Link {
    group: Group,
    merger: Merger,
    /// For each setting that names nothing that it applies to.
    unmatched: Faults,
}

impl Link {
    /// Fails only past a limit. Other faults wait until the result is asked for.
    pub fn new(units: &[Unit], settings: &[Setting]) -> Result<Self, LinkErrors> {
        admission::check(units, settings)?;
        let choices = Choice::all(units, settings);
        let (mut merger, mut unmatched) = (Merger::default(), Faults::default());

        let mut members = Member::all(units, &choices, &mut merger.faults);
        for member in &mut members {
            member.declared = declare(&member.shaders, &mut merger);
        }
        let declared = members.iter().map(|member| &member.declared);
        let shared = Shared::merge(declared, &choices, &mut merger);
        let mut group =
            Group { members: vec![Program::default(); units.len()], ..Group::default() };
        for member in &members {
            group.members[member.index] = member.link(&shared, &mut merger);
        }
        group.shared_resources = shared.bindings.resources;
        if !group.shared_resources.is_empty() {
            let variables = members.iter().flat_map(|member| &member.declared.descriptors);
            usage::assign(&mut group.shared_resources, variables);
        }
        group.shared_push_blocks = shared.push_constants.unwrap_or_default().blocks;

        // A slot with a fault is missing from the layout, so a fact about it would seem wrong too.
        let has_layouts = merger.faults.0.is_empty();
        for choice in &choices {
            match choice.setting {
                Setting::Binding(slot, fact) if has_layouts => {
                    match group.describe(choice.unit, slot, fact).map_err(|error| error.kind) {
                        Ok(()) => {}
                        Err(
                            kind @ (LinkErrorKind::CountTooLow { .. }
                            | LinkErrorKind::UnfitFlags { .. }),
                        ) => {
                            merger.faults.report(choice.error(kind));
                        }
                        Err(kind) => unmatched.report(choice.error(kind)),
                    }
                }
                _ => choice.check_matched(units, &mut unmatched),
            }
        }
        if has_layouts {
            let errors = group.follow_host(&choices, &merger.draft.shapes);
            errors.into_iter().for_each(|error| merger.faults.report(error));
        }
        Ok(Self { group, merger, unmatched })
    }

    /// Demands that every block can become a host struct.
    pub fn require_structs(mut self) -> Self {
        self.merger.faults.append(&mut self.merger.unfit_members);
        self
    }

    /// Demands that every setting names something.
    pub fn require_matches(mut self) -> Self {
        self.merger.faults.append(&mut self.unmatched);
        self
    }

    /// The group, in which equal shapes have one id.
    pub fn into_group(self) -> Result<Group, LinkErrors> {
        self.merger.intern(self.group)
    }

    /// The only member, with its shapes as they are.
    fn into_program(mut self) -> Result<Program, LinkErrors> {
        self.merger.faults.check()?;
        let (shapes, unfit_members) = (self.merger.draft.shapes, self.merger.unfit_members.0);
        Ok(Program { shapes: Arc::new(shapes), unfit_members, ..self.group.members.remove(0) })
    }
}

impl Module {
    /// The layout that serves all entry points, with specialization constants at their defaults.
    ///
    /// Merger need not make host structs. Members without a layout add nothing to sizes.
    pub fn layout(&self) -> Result<OwnedLayout, LinkErrors> {
        layout(self, |_| true)
    }
}

impl EntryPoint<'_> {
    /// Like [`Module::layout`], but without what only the other entry points use.
    pub fn layout(self) -> Result<OwnedLayout, LinkErrors> {
        layout(self.module, |entry| (entry.name(), entry.stage()) == (self.name(), self.stage()))
    }
}

fn layout(module: &Module, keep: impl Fn(EntryPoint) -> bool) -> Result<OwnedLayout, LinkErrors> {
    let origin = Origin { unit: 0, source: 0, file: "the module" };
    let mut merger = Merger::default();
    let sources = &[Source { name: origin.file, module }];
    admission::check(&[Unit { sources, pipeline: false, settings: &[] }], &[])?;
    let shaders = [Shader::new(origin, module, keep)];
    let declared = declare(&shaders, &mut merger);
    let mut entries = Vec::new();
    for slot in slots::each(&mut Vec::from_iter(&declared.descriptors)) {
        match slots::resolve(slot) {
            Ok(entry) => entries.push(entry),
            Err(clash) => clash.report(&mut merger.faults),
        }
    }
    merger.faults.check()?;
    Ok(layouts::assemble(entries, push::ranges(&declared.pushes, &merger.draft.shapes)))
}

fn declare<'a>(shaders: &[Shader<'a>], merger: &mut Merger) -> Declarations<'a> {
    let mut declared = Declarations::of(shaders, merger);
    byte_views::merge(&mut declared.descriptors);
    declared
}
