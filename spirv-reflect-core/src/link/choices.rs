//! The settings of a link, and which of them found what they name.

use std::cell::Cell;

use super::linker::Linker;
use crate::link::{ConstantKey, LinkError, LinkErrorKind, Setting, Unit};

/// How many names an error offers in place of an unknown one.
const NAMES_OFFERED: usize = 16;

/// A setting, and where it was given.
pub(super) struct Choice<'a> {
    pub setting: Setting<'a>,
    /// `None` for the group's.
    pub unit: Option<usize>,
    pub index: usize,
    pub matched: Cell<bool>,
}

impl<'a> Choice<'a> {
    /// The group's settings and then each unit's, so that of two the later overrides.
    pub fn all(units: &[Unit<'a>], settings: &[Setting<'a>]) -> Vec<Self> {
        let mut choices = Vec::new();
        let mut add = |unit, settings: &[Setting<'a>]| {
            for (index, &setting) in settings.iter().enumerate() {
                choices.push(Self { setting, unit, index, matched: Cell::new(false) });
            }
        };
        add(None, settings);
        for (index, unit) in units.iter().enumerate() {
            add(Some(index), unit.settings);
        }
        choices
    }

    pub fn applies_to(&self, unit: usize) -> bool {
        self.unit.is_none_or(|own| own == unit)
    }

    pub fn error(&self, kind: LinkErrorKind) -> LinkError {
        LinkError { kind, unit: self.unit, source: None, setting: Some(self.index) }
    }

    /// Reports the setting if it named nothing.
    pub fn check_matched(&self, units: &[Unit], linker: &mut Linker) {
        let kind = match self.setting {
            _ if self.matched.get() => return,
            Setting::Language(_) | Setting::Binding(..) => return,
            Setting::EntryPoint(name) => {
                let known = self.known_names(units, false);
                LinkErrorKind::UnknownEntryPoint { name: name.to_owned(), known }
            }
            Setting::Specialize(key, _) => {
                let name = match key {
                    ConstantKey::Id(id) => id.to_string(),
                    ConstantKey::Name(name) => name.to_owned(),
                };
                LinkErrorKind::UnknownConstant { name, known: self.known_names(units, true) }
            }
            Setting::Rename(slot, _) => LinkErrorKind::UnknownSlot(slot),
            Setting::SharedSet(set) => LinkErrorKind::UnknownSet(set),
            Setting::SharedPushConstants => LinkErrorKind::NoPushConstants,
        };
        linker.report(self.error(kind));
    }

    /// The first names of the constants, or else of the entry points, in the setting's reach.
    fn known_names(&self, units: &[Unit], of_constants: bool) -> Vec<String> {
        let mut known = Vec::new();
        let mut offer = |name: String| {
            if known.len() < NAMES_OFFERED && !known.contains(&name) {
                known.push(name);
            }
        };
        for (index, unit) in units.iter().enumerate() {
            for source in if self.applies_to(index) { unit.sources } else { &[] } {
                if of_constants {
                    for constant in super::constants::declared(source.module) {
                        offer(constant.name);
                    }
                } else {
                    for entry in source.module.entry_points().take(NAMES_OFFERED) {
                        offer(entry.name().to_owned());
                    }
                }
            }
        }
        known
    }
}
