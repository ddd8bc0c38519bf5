//! The settings of a link, and which of them found what they name.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::error::{LinkError, LinkErrorKind};
use super::faults::Faults;
use super::linked::LinkedConstant;
use super::settings::{ConstantKey, Setting, Unit};

/// How many names an error offers in place of an unknown one.
const NAMES_OFFERED: usize = 16;

/// A setting, and where it was given.
pub(super) struct Choice<'a> {
    pub setting: Setting<'a>,
    /// `None` for the group's.
    pub unit: Option<usize>,
    index: usize,
    pub matched: Cell<bool>,
}

impl<'a> Choice<'a> {
    /// The group's settings and then each unit's, so that of two the later overrides.
    pub fn all(units: &[Unit<'a>], settings: &[Setting<'a>]) -> Vec<Self> {
        let own = units.iter().enumerate().map(|(index, unit)| (Some(index), unit.settings));
        let choices = [(None, settings)].into_iter().chain(own).flat_map(|(unit, settings)| {
            let choice =
                move |(index, &setting)| Self { setting, unit, index, matched: false.into() };
            settings.iter().enumerate().map(choice)
        });
        choices.collect()
    }

    pub fn applies_to(&self, unit: usize) -> bool {
        self.unit.is_none_or(|own| own == unit)
    }

    pub fn error(&self, kind: LinkErrorKind) -> LinkError {
        LinkError { kind, unit: self.unit, source: None, setting: Some(self.index) }
    }

    /// Reports the setting if it named nothing.
    pub fn check_matched(&self, units: &[Unit], faults: &mut Faults) {
        let units = units.iter().enumerate().filter(|&(index, _)| self.applies_to(index));
        let modules = units.flat_map(|(_, unit)| unit.sources).map(|source| source.module);
        faults.report(self.error(match self.setting {
            _ if self.matched.get() => return,
            Setting::Language(_)
            | Setting::Binding(..)
            | Setting::Stages(_)
            | Setting::Layout(_) => return,
            Setting::EntryPoint(name) => {
                let entries = modules.flat_map(|module| module.entry_points());
                let known = offer(entries.map(|entry| entry.name().to_owned()));
                LinkErrorKind::UnknownEntryPoint { name: name.to_owned(), known }
            }
            Setting::Specialize(key, _) => {
                let name = match key {
                    ConstantKey::Id(id) => id.to_string(),
                    ConstantKey::Name(name) => name.to_owned(),
                };
                let constants = modules.flat_map(LinkedConstant::all_of);
                LinkErrorKind::UnknownConstant { name, known: offer(constants.map(|it| it.name)) }
            }
            Setting::Rename(slot, _) => LinkErrorKind::UnknownSlot(slot),
            Setting::SharedSet(set) => LinkErrorKind::UnknownSet(set),
            Setting::SharedPushConstants => LinkErrorKind::NoPushConstants,
        }));
    }
}

fn offer(names: impl Iterator<Item = String>) -> Vec<String> {
    BTreeSet::from_iter(names).into_iter().take(NAMES_OFFERED).collect()
}
