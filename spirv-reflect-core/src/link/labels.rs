//! Finds the output that an input of HLSL or Slang was meant to read.
//!
//! Their compilers number locations in order of declaration. So a stage that skips one output reads
//! all later ones from the wrong place, and often with the right type.

use std::collections::HashMap;

use super::shaders::Entry;
use crate::model::{Format, Varying};
use crate::shape::{Dialect, names};
use crate::vocabulary::Language;

/// The outputs of a stage, by what the source calls them.
pub(super) struct Labels<'v, 'm> {
    outputs: HashMap<String, &'v Varying<'m>>,
    dialects: [Dialect; 2],
    by_semantic: bool,
}

impl<'v, 'm> Labels<'v, 'm> {
    /// `None` where the sources give locations themselves, or where stages meet by semantic.
    pub fn of(producer: Entry, consumer: Entry, outputs: &'v [Varying<'m>]) -> Option<Self> {
        let numbers_in_order = |entry: &Entry| {
            entry.module.format() == Format::SpirV
                && matches!(entry.dialect.language, Some(Language::Hlsl | Language::Slang))
        };
        let stages = [producer, consumer];
        if !stages.iter().all(numbers_in_order) {
            return None;
        }
        let has_semantics =
            |entry: &Entry| entry.module.variables().any(|it| it.semantic().is_some());
        let mut labels = Self {
            outputs: HashMap::new(),
            dialects: stages.map(|entry| entry.dialect),
            by_semantic: stages.iter().all(has_semantics),
        };
        let located = outputs.iter().rev().filter(|output| output.location.is_some());
        labels.outputs = located.map(|it| (labels.label(it, producer.dialect), it)).collect();
        Some(labels)
    }

    /// The output that is called as `input` is, if `read` is called otherwise.
    pub fn meant_instead(&self, read: &Varying, input: &Varying) -> Option<&'v Varying<'m>> {
        let [producer, consumer] = self.dialects;
        let wanted = self.label(input, consumer);
        self.outputs.get(&wanted).copied().filter(|_| self.label(read, producer) != wanted)
    }

    /// DXC names a varying after its semantic, and the others after its field.
    fn label(&self, varying: &Varying, dialect: Dialect) -> String {
        let semantic = varying.semantic.clone().filter(|_| self.by_semantic);
        let name = semantic.unwrap_or_else(|| names::of_varying(varying, dialect));
        let last = name.rsplit('.').next().unwrap_or_default().to_ascii_uppercase();
        // `COLOR` means `COLOR0`.
        if last.ends_with(|c: char| c.is_ascii_digit()) { last } else { last + "0" }
    }
}
