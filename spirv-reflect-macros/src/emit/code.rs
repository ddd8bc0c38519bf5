//! Prints the shaders' code, and `reload`.

use spirv_reflect_core::{Format, Setting, Slot, Value};

use super::list;
use crate::host::PathPart;
use crate::host::{MemberPlan, Plan};

/// Includes each file, which also makes Cargo build again when it changes.
pub fn files(out: &mut String, plan: &Plan<'_>) {
    for (index, member) in plan.members.iter().enumerate() {
        for (source, file) in member.files.iter().enumerate() {
            let names = std::iter::once(format!("__FILE{index}_{source}"))
                .chain(std::iter::repeat("_".to_owned()));
            for (name, path) in names.zip(&file.paths) {
                line!(out, "const {name}: &[u8] = ::core::include_bytes!({path:?});");
            }
        }
        for part in member.request.paths.iter().flat_map(|path| &path.value.0) {
            if let PathPart::Variable(name) = part {
                line!(out, "const _: &str = ::core::env!({name:?});");
            }
        }
    }
    if plan.is_group() {
        line!(out, "const __SHADERS: __::Shaders<'_> = {};", shaders(plan));
    }
}

/// The name of the constant that holds a file's code.
pub fn constant(member: &MemberPlan<'_>, source: usize) -> String {
    match member.files {
        [file] if file.module.format() == Format::Dxil => "DXIL".to_owned(),
        [_] => "SPIRV".to_owned(),
        _ => format!("__CODE{source}"),
    }
}

pub fn items(out: &mut String, plan: &Plan<'_>, index: usize, root: &str) {
    let member = &plan.members[index];
    let dxil = member.files[0].module.format() == Format::Dxil;
    let unit = if dxil { "u8" } else { "u32" };
    for (source, file) in member.files.iter().enumerate() {
        let included = format!("{root}__FILE{index}_{source}");
        let changed = member.program.rewritten[source]
            .as_deref()
            .or(file.big_endian.then(|| file.module.words()));
        let value = match changed {
            _ if dxil => included,
            Some(words) => format!("&__::words::<{}>({})", words.len(), byte_string(words)),
            None => format!("&__::words::<{}>({included})", file.module.words().len()),
        };
        let public = if member.files.len() == 1 { "/// The shader's code.\npub " } else { "" };
        line!(out, "{public}const {}: &[{unit}] = {value};", constant(member, source));
    }
    let call = match member.files {
        _ if plan.is_group() => format!("reload(super::__SHADERS, {index}, files)"),
        [file] if !member.request.pipeline && plan.settings.members[index].is_empty() => {
            format!("reload_file({:?}, __FILE0_0, files)", file.name)
        }
        _ => format!("reload({}, 0, files)", shaders(plan)),
    };
    let count = member.files.len();
    line!(
        out,
        "/// Takes new builds of the same files. Gives the code to use, or how they no longer fit this module."
    );
    line!(
        out,
        "#[inline]\npub fn reload(files: [&[u8]; {count}]) -> __::Reloaded<{unit}, {count}> {{ __::{call} }}"
    );
}

/// One token, however long the code is.
fn byte_string(words: &[u32]) -> String {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    let mut text = Vec::with_capacity(words.len() * 16);
    for word in words {
        let digit = |shift: u32| DIGITS[(word >> shift & 15) as usize];
        let (a, b, c, d, e, f, g, h) =
            (digit(4), digit(0), digit(12), digit(8), digit(20), digit(16), digit(28), digit(24));
        text.extend_from_slice(&[
            b'\\', b'x', a, b, b'\\', b'x', c, d, b'\\', b'x', e, f, b'\\', b'x', g, h,
        ]);
    }
    format!("b\"{}\"", String::from_utf8_lossy(&text))
}

/// What `reload` needs in order to link the old shaders again.
fn shaders(plan: &Plan<'_>) -> String {
    let members = plan.members.iter().enumerate().map(|(index, member)| {
        let files = member
            .files
            .iter()
            .enumerate()
            .map(|(source, file)| format!("({:?}, __FILE{index}_{source})", file.name));
        format!(
            "(&[{}], {}, {})",
            files.collect::<Vec<_>>().join(", "),
            member.request.pipeline,
            settings(&plan.settings.members[index])
        )
    });
    format!(
        "(&[{}], {})",
        members.collect::<Vec<_>>().join(", "),
        settings(plan.settings.group.as_deref().unwrap_or_default())
    )
}

fn settings(settings: &[Setting<'_>]) -> String {
    format!("&[{}]", list(settings, &|value| format!("__::Setting::{}", setting(*value))))
}

fn setting(setting: Setting<'_>) -> String {
    match setting {
        Setting::Specialize(key, value) => {
            let value = match value {
                // A bare call would keep the list of settings from being `'static`.
                Value::Float(float) => {
                    format!("Float(const {{ f64::from_bits({:#x}) }})", float.to_bits())
                }
                _ => format!("{value:?}"),
            };
            format!("Specialize(__::ConstantKey::{key:?}, __::Value::{value})")
        }
        Setting::Language(language) => format!("Language(__::Language::{language:?})"),
        Setting::Rename(at, name) => format!("Rename({}, {name:?})", slot(at)),
        Setting::Binding(at, fact) => format!("Binding({}, __::BindingFact::{fact:?})", slot(at)),
        Setting::EntryPoint(_) | Setting::SharedSet(_) | Setting::SharedPushConstants => {
            format!("{setting:?}")
        }
    }
}

fn slot(Slot { set, binding, class }: Slot) -> String {
    let class =
        class.map_or("None".to_owned(), |class| format!("Some(__::RegisterClass::{class:?})"));
    format!("__::Slot {{ set: {set}, binding: {binding}, class: __::{class} }}")
}
