//! Turns options into the linker's settings.

use spirv_reflect_core::link::{ConstantKey, Setting};

use crate::names::{Case, not_among};
use crate::request::{Choice, Options, Problem, Request, ShaderFile};

/// One for each choice, in order. Linking appends those of `bindings(...)`.
pub struct Settings<'a> {
    /// Those of the group, if this is one.
    pub group: Option<Vec<Setting<'a>>>,
    pub members: Vec<Vec<Setting<'a>>>,
}

impl<'a> Settings<'a> {
    pub fn new(request: &'a Request, files: &[Vec<ShaderFile>]) -> Result<Self, Vec<Problem>> {
        let (mut settings, mut problems) = (Self { group: None, members: Vec::new() }, Vec::new());
        for (scope, Options { choices, .. }) in request.scopes() {
            let mut own = Vec::new();
            for choice in choices {
                match setting(&choice.value, files) {
                    Ok(setting) => own.push(setting),
                    Err(message) => problems.push(Problem { site: choice.site, message }),
                }
            }
            match scope {
                Some(_) => settings.members.push(own),
                None => settings.group = Some(own),
            }
        }
        if problems.is_empty() { Ok(settings) } else { Err(problems) }
    }
}

fn setting<'a>(choice: &'a Choice, files: &[Vec<ShaderFile>]) -> Result<Setting<'a>, String> {
    Ok(match choice {
        Choice::EntryPoint(name) => Setting::EntryPoint(name),
        Choice::ConstantByName(name, value) => Setting::Specialize(ConstantKey::Name(name), *value),
        Choice::ConstantById(id, value) => Setting::Specialize(ConstantKey::Id(*id), *value),
        Choice::Language(language) => Setting::Language(*language),
        Choice::Rename(slot, name) => Setting::Rename(*slot, name),
        Choice::SharedSet(set) => Setting::SharedSet(*set),
        Choice::SharedSetOf(binding) => Setting::SharedSet(set_of(binding, files)?),
        Choice::Stages(stages) => Setting::Stages(*stages),
        Choice::SharedPushConstants => Setting::SharedPushConstants,
    })
}

/// The one set in which the shaders declare the binding `name`.
fn set_of(name: &str, files: &[Vec<ShaderFile>]) -> Result<u32, String> {
    let (mut known, mut found) = (Vec::new(), None);
    let named = files.iter().flatten().flat_map(|file| {
        let names = file.module.source_names();
        file.module.bindings().filter_map(move |it| Some((it, names.variable(it.variable())?)))
    });
    for (binding, source_name) in named {
        let (constant, set) = (Case::Constant.of(&source_name), binding.slot().set);
        if constant == name
            && let Some(other) = found.replace(set).filter(|&other| other != set)
        {
            return Err(format!("`{name}` is in set {other} and in set {set}; give the number"));
        }
        known.push(constant);
    }
    found.ok_or_else(|| not_among("binding", name, known.iter().map(String::as_str)))
}
