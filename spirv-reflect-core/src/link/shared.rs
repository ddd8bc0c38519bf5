//! Merges the sets and the push constants that the members of a group share.

use super::choices::Choice;
use super::declarations::Declarations;
use super::layouts::{Bindings, assemble};
use super::linker::Linker;
use super::push::{self, PushConstants};
use crate::link::Setting;
use crate::vocabulary::{LayoutBinding, OwnedLayout, PushConstantRange};

/// What all members have in common.
pub(super) struct Shared<'a> {
    pub sets: Vec<u32>,
    pub bindings: Bindings<'a>,
    pub push_constants: Option<PushConstants>,
}

impl<'a> Shared<'a> {
    pub fn merge(
        members: &[&'a Declarations<'a>],
        choices: &[Choice],
        linker: &mut Linker,
    ) -> Self {
        let (mut sets, mut variables, mut push_constants) = (Vec::new(), Vec::new(), None);
        for choice in choices {
            match choice.setting {
                Setting::SharedSet(set) if sets.contains(&set) => choice.matched.set(true),
                Setting::SharedSet(set) => {
                    sets.push(set);
                    for member in members {
                        for variable in &member.descriptors {
                            if variable.binding.set == set {
                                choice.matched.set(true);
                                variables.push(variable);
                            }
                        }
                    }
                }
                Setting::SharedPushConstants => {
                    let mut pushes = Vec::new();
                    for member in members {
                        pushes.extend(&member.pushes);
                    }
                    choice.matched.set(!pushes.is_empty());
                    push_constants = Some(push::merge(&pushes, false, linker));
                }
                _ => {}
            }
        }
        let bindings = Bindings::merge(variables, false, &Vec::from_iter(choices), linker);
        Self { sets, bindings, push_constants }
    }

    /// The layout of a member's own bindings and the shared ones.
    pub fn layout(
        &self,
        mut own: Vec<LayoutBinding>,
        ranges: &[PushConstantRange],
        linker: &mut Linker,
    ) -> OwnedLayout {
        if linker.proceed(self.bindings.resources.len()) {
            own.extend_from_slice(&self.bindings.entries);
        }
        assemble(own, ranges, linker)
    }
}
