//! Picks a unit's entry points, and sums up what they do with each variable.

use std::borrow::Cow;

use super::choices::Choice;
use super::error::{LinkErrorKind, Party};
use super::faults::{Faults, Origin};
use super::settings::{Setting, Unit};
use crate::model::{EntryPoint, Module, Usage};
use crate::shape::Dialect;
use crate::vocabulary::{Stage, Stages};

/// Graphics stages in the order that data flows, then those of the other kinds of pipeline.
const STAGE_ORDER: [Stage; 14] = {
    use Stage::*;
    [
        Vertex,
        TessellationControl,
        TessellationEvaluation,
        Geometry,
        Task,
        Mesh,
        Fragment,
        Compute,
        RayGeneration,
        Miss,
        Intersection,
        AnyHit,
        ClosestHit,
        Callable,
    ]
};

pub(super) fn rank(stage: Stage) -> usize {
    STAGE_ORDER.iter().position(|&known| known == stage).unwrap_or(STAGE_ORDER.len())
}

/// A source, as it is linked.
pub(super) struct Shader<'a> {
    pub origin: Origin<'a>,
    /// The module as it was given.
    pub source: &'a Module,
    /// Owned once constants or a root signature are written into it.
    pub module: Cow<'a, Module>,
    pub dialect: Dialect,
    /// For each entry point, whether it is kept.
    kept: Vec<bool>,
    /// The [`rank`] of its earliest stage.
    pub rank: usize,
    /// For each variable.
    pub reach: Vec<Reach>,
}

/// What the kept entry points of a module do with a variable.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The stages that use it or, in a module of one entry point, declare it.
    pub stages: Stages,
    pub usage: Usage,
    by_dropped_entry: bool,
    /// The index of the last entry point that uses it.
    pub entry: usize,
}

impl Reach {
    pub fn is_used(self) -> bool {
        !self.usage.is_empty()
    }

    /// Whether it goes with the entry points that are left out.
    pub fn is_dropped(self) -> bool {
        self.by_dropped_entry && !self.is_used()
    }
}

/// An entry point that is kept.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub origin: Origin<'a>,
    pub module: &'a Module,
    pub dialect: Dialect,
    pub point: EntryPoint<'a>,
    /// Its position in the module.
    #[cfg_attr(not(feature = "dxil"), expect(dead_code))]
    pub index: usize,
}

impl Entry<'_> {
    pub fn party(self) -> Party {
        self.origin.party(self.point.name(), self.point.stage().to_string())
    }
}

impl<'a> Shader<'a> {
    pub fn new(origin: Origin<'a>, module: &'a Module, keep: impl Fn(EntryPoint) -> bool) -> Self {
        let kept = Vec::from_iter(module.entry_points().map(keep));
        let stages = match (module.entry_points().next(), &kept[..]) {
            (Some(only), [true]) => only.stage().flag(),
            _ => Stages::empty(),
        };
        let by_dropped_entry = !kept.is_empty() && !kept.contains(&true);
        let unused = Reach { stages, usage: Usage::empty(), by_dropped_entry, entry: 0 };
        let mut reach = vec![unused; module.variables().len()];
        for (index, entry) in module.entry_points().enumerate() {
            for (variable, usage) in entry.fine_uses().filter(|it| it.1.contains(Usage::STATIC)) {
                let reach = &mut reach[variable.index()];
                if kept[index] {
                    reach.entry = index;
                    reach.stages |= entry.stage().flag();
                    reach.usage |= usage;
                } else {
                    reach.by_dropped_entry = true;
                }
            }
        }
        let (source, dialect, module) = (module, Dialect::of(module), Cow::Borrowed(module));
        let mut shader = Self { origin, source, module, dialect, kept, rank: 0, reach };
        shader.rank = shader.entries().map(|it| rank(it.point.stage())).min().unwrap_or(usize::MAX);
        shader
    }

    /// The sources of a unit, sorted by [`Self::identity`].
    pub fn all(index: usize, unit: &Unit<'a>, choices: &[&Choice]) -> Vec<Self> {
        let mut picks = Vec::new();
        for choice in choices {
            let Setting::EntryPoint(name) = choice.setting else { continue };
            let mut entries = unit.sources.iter().flat_map(|it| it.module.entry_points());
            let is_here = entries.any(|entry| entry.name() == name);
            choice.matched.set(choice.matched.get() || is_here);
            // A group's pick that names nothing here is meant for another member.
            picks.extend((is_here || choice.unit.is_some()).then_some(name));
        }
        let keep = |entry: EntryPoint| picks.is_empty() || picks.contains(&entry.name());
        let mut shaders = Vec::from_iter(unit.sources.iter().enumerate().map(|(source, it)| {
            let origin = Origin { unit: index, source, file: it.name };
            Self::new(origin, it.module, keep)
        }));
        shaders.sort_by(|a, b| a.identity().cmp(&b.identity()));
        shaders
    }

    /// Takes the language that the last setting gives, unless the module contradicts it.
    pub fn take_language(&mut self, choices: &[&Choice], faults: &mut Faults) {
        let last = choices.iter().rev().find_map(|choice| match choice.setting {
            Setting::Language(given) => Some((choice, given)),
            _ => None,
        });
        let Some((choice, given)) = last else { return };
        self.dialect = Dialect::given(&self.module, given).unwrap_or_else(|| {
            let (file, told) =
                (self.origin.file.to_owned(), self.dialect.language.unwrap_or(given));
            faults.report(choice.error(LinkErrorKind::WrongLanguage { file, given, told }));
            self.dialect
        });
    }

    /// Orders shaders by stage and then by what they are, never by how they were listed.
    pub fn identity(&self) -> impl Ord {
        (self.rank, self.origin.file, self.module.words(), &self.module.names, &self.kept)
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let (origin, module, dialect) = (self.origin, &*self.module, self.dialect);
        let kept = module.entry_points().enumerate().filter(|&(index, _)| self.kept[index]);
        kept.map(move |(index, point)| Entry { origin, module, dialect, point, index })
    }
}
