//! Picks a unit's entry points, and checks that their stages form a pipeline.

use std::borrow::Cow;

use super::choices::Choice;
use super::linker::{Linker, Origin, Purpose};
use crate::interface::language_of;
use crate::sort::sort_by_key;
use crate::{EntryPoint, Format, Language, LinkErrorKind, Module, Party, Setting, Stage, Unit};

/// A source, as it is linked.
pub(super) struct Shader<'a> {
    pub origin: Origin<'a>,
    /// Owned once constants are written into it.
    pub module: Cow<'a, Module>,
    pub language: Option<Language>,
    /// For each entry point, whether it is kept.
    pub kept: Vec<bool>,
}

/// An entry point that is kept.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub origin: Origin<'a>,
    pub module: &'a Module,
    pub point: EntryPoint<'a>,
}

impl Entry<'_> {
    fn party(self) -> Party {
        self.origin.party(self.point.name(), self.point.stage().to_string())
    }
}

/// The sources of a unit, in the order of their stages.
pub(super) fn select<'a>(
    index: usize,
    unit: &Unit<'a>,
    choices: &[&Choice],
    linker: &mut Linker,
) -> Vec<Shader<'a>> {
    let mut language = None;
    let mut picks = Vec::new();
    for &choice in choices {
        match choice.setting {
            Setting::Language(chosen) => language = Some(chosen),
            Setting::EntryPoint(name) => picks.push((name, choice)),
            _ => {}
        }
    }
    // A group's pick that names nothing here is meant for another member.
    let mut picking = picks.iter().any(|(_, choice)| choice.unit.is_some());
    let mut shaders = Vec::with_capacity(unit.sources.len());
    for (position, source) in unit.sources.iter().enumerate() {
        let mut kept = vec![false; source.module.entry_points().len()];
        for (entry, kept) in source.module.entry_points().zip(&mut kept) {
            let other_stage =
                matches!(linker.purpose, Purpose::Layout(Some(stage)) if stage != entry.stage());
            for (name, choice) in &picks {
                if *name == entry.name() && !other_stage {
                    choice.matched.set(true);
                    (*kept, picking) = (true, true);
                }
            }
        }
        shaders.push(Shader {
            origin: Origin { unit: index, source: position, file: source.name },
            module: Cow::Borrowed(source.module),
            language: language_of(source.module).or(language),
            kept,
        });
    }
    if !picking {
        shaders.iter_mut().for_each(|shader| shader.kept.fill(true));
    }
    sort_by_key(&mut shaders, |shader| {
        shader.module.entry_points().next().map_or(0, |entry| rank(entry.stage()).into())
    });
    check_formats(&shaders, linker);
    shaders
}

fn check_formats(shaders: &[Shader], linker: &mut Linker) {
    let first = |format| shaders.iter().find(|shader| shader.module.format() == format);
    if let (Some(spirv), Some(dxil)) = (first(Format::SpirV), first(Format::Dxil)) {
        let (spirv, origin) = (spirv.origin.file.to_owned(), dxil.origin);
        linker.blame(origin, LinkErrorKind::MixedFormats { spirv, dxil: origin.file.to_owned() });
    }
}

/// The entry points that are kept, in the order of the sources as they were given.
pub(super) fn entries<'a>(shaders: &'a [Shader]) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for shader in shaders {
        for (point, &kept) in shader.module.entry_points().zip(&shader.kept) {
            if kept {
                entries.push(Entry { origin: shader.origin, module: &shader.module, point });
            }
        }
    }
    sort_by_key(&mut entries, |entry| entry.origin.source as u128);
    entries
}

/// Whether there is one entry point for each of several graphics stages.
pub(super) fn are_graphics_stages(entries: &[Entry]) -> bool {
    let mut seen = 0_u32;
    for entry in entries {
        let rank = rank(entry.point.stage());
        if rank > rank_of::FRAGMENT || seen & 1 << rank != 0 {
            return false;
        }
        seen |= 1 << rank;
    }
    entries.len() > 1
}

/// The graphics stages of a pipeline in their order. Empty if they form none, which is reported.
pub(super) fn chain<'a>(entries: &[Entry<'a>], linker: &mut Linker) -> Vec<Entry<'a>> {
    let mut chain = entries.to_vec();
    sort_by_key(&mut chain, |entry| rank(entry.point.stage()).into());
    let mut sound = true;
    for pair in chain.windows(2) {
        let both = || Box::new([pair[0].party(), pair[1].party()]);
        let missing = |missing| LinkErrorKind::MissingStage { missing, between: both() };
        let stages = (pair[0].point.stage(), pair[1].point.stage());
        let kind = match (stages, rank(stages.0), rank(stages.1)) {
            (_, rank_of::RAY_TRACING, rank_of::RAY_TRACING) | (_, rank_of::OTHER, _) => continue,
            (_, first, second) if first == second => LinkErrorKind::DuplicateStage(both()),
            (_, _, rank_of::COMPUTE..) | (_, ..rank_of::TASK, rank_of::TASK | rank_of::MESH) => {
                LinkErrorKind::IncompatibleStages(both())
            }
            ((Stage::TessellationControl, Stage::TessellationEvaluation), ..)
            | ((Stage::Task, Stage::Mesh), ..) => continue,
            ((Stage::TessellationControl, _), ..) => missing(Stage::TessellationEvaluation),
            ((_, Stage::TessellationEvaluation), ..) => missing(Stage::TessellationControl),
            ((Stage::Task, _), ..) => missing(Stage::Mesh),
            _ => continue,
        };
        sound = false;
        linker.blame(pair[1].origin, kind);
        if !linker.proceed(1) {
            break;
        }
    }
    if sound && are_graphics_stages(&chain) { chain } else { Vec::new() }
}

mod rank_of {
    pub const TASK: u8 = 4;
    pub const MESH: u8 = 5;
    pub const FRAGMENT: u8 = 6;
    pub const COMPUTE: u8 = 7;
    pub const RAY_TRACING: u8 = 8;
    pub const OTHER: u8 = 9;
}

/// Graphics stages in the order that data flows, then the other kinds of pipeline.
fn rank(stage: Stage) -> u8 {
    match stage {
        Stage::Vertex => 0,
        Stage::TessellationControl => 1,
        Stage::TessellationEvaluation => 2,
        Stage::Geometry => 3,
        Stage::Task => rank_of::TASK,
        Stage::Mesh => rank_of::MESH,
        Stage::Fragment => rank_of::FRAGMENT,
        Stage::Compute => rank_of::COMPUTE,
        Stage::Other(_) => rank_of::OTHER,
        _ => rank_of::RAY_TRACING,
    }
}
