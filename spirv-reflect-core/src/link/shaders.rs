//! Picks a unit's entry points.

use std::borrow::Cow;

use super::choices::Choice;
use super::linker::{Linker, Origin, Purpose};
use super::stages::rank;
use crate::link::{LinkErrorKind, Party, Setting, Source, Unit};
use crate::model::{EntryPoint, Format, Module};
use crate::shape::Dialect;
use crate::vocabulary::Language;

/// A source, as it is linked.
pub(super) struct Shader<'a> {
    pub origin: Origin<'a>,
    /// Owned once constants are written into it.
    pub module: Cow<'a, Module>,
    pub dialect: Dialect,
    /// For each entry point, whether it is kept.
    pub kept: Vec<bool>,
}

/// An entry point that is kept.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub origin: Origin<'a>,
    pub module: &'a Module,
    pub dialect: Dialect,
    pub point: EntryPoint<'a>,
}

impl Entry<'_> {
    pub fn party(self) -> Party {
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
            Setting::Language(chosen) => language = Some((chosen, choice)),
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
            dialect: dialect(source, language, linker),
            kept,
        });
    }
    if !picking {
        for shader in &mut shaders {
            shader.kept.fill(true);
        }
    }
    shaders.sort_by_key(|shader| {
        shader.module.entry_points().next().map_or(0, |entry| rank(entry.stage()))
    });
    check_formats(&shaders, linker);
    shaders
}

/// Refuses a language that the module contradicts.
fn dialect(source: &Source, given: Option<(Language, &Choice)>, linker: &mut Linker) -> Dialect {
    let own = Dialect::of(source.module);
    let Some((given, choice)) = given else { return own };
    Dialect::given(source.module, given).unwrap_or_else(|| {
        let (file, told) = (source.name.to_owned(), own.language.unwrap_or(given));
        linker.report(choice.error(LinkErrorKind::WrongLanguage { file, given, told }));
        own
    })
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
                entries.push(Entry {
                    origin: shader.origin,
                    module: &shader.module,
                    dialect: shader.dialect,
                    point,
                });
            }
        }
    }
    entries.sort_by_key(|entry| entry.origin.source);
    entries
}
