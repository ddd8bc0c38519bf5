//! Links for programs that load shaders at run time.

use super::Purpose;
use crate::link::{Group, LinkErrors, Program, Setting, Source, Unit};
use crate::model::{EntryPoint, Module};
use crate::vocabulary::OwnedLayout;

impl Program {
    /// Links one pipeline. Its blocks need not make host structs, and their shapes are not kept:
    /// for those, use [`Group::link`].
    pub fn link(sources: &[Source], settings: &[Setting]) -> Result<Program, LinkErrors> {
        let unit = Unit { sources, pipeline: true, settings };
        Ok(Group::link_for(Purpose::Pipeline, &[unit], &[])?.members.remove(0))
    }
}

impl Module {
    /// The layout that serves all entry points, with specialization constants at their defaults.
    ///
    /// Blocks need not make host structs. Members without a layout add nothing to sizes.
    pub fn layout(&self) -> Result<OwnedLayout, LinkErrors> {
        layout(self, Purpose::Layout(None), &[])
    }
}

impl EntryPoint<'_> {
    /// Like [`Module::layout`], but without what only the other entry points use.
    pub fn layout(self) -> Result<OwnedLayout, LinkErrors> {
        let purpose = Purpose::Layout(Some(self.stage()));
        layout(self.module, purpose, &[Setting::EntryPoint(self.name())])
    }
}

fn layout(
    module: &Module,
    purpose: Purpose,
    settings: &[Setting],
) -> Result<OwnedLayout, LinkErrors> {
    let unit =
        Unit { sources: &[Source { name: "the module", module }], pipeline: false, settings };
    Ok(Group::link_for(purpose, &[unit], &[])?.members.remove(0).layout.unwrap_or_default())
}
