//! Links new builds in the place of old ones.

use super::comparison::Comparison;
use super::modules::Rebuilt;
use super::{Difference, Leeway, Relinked, ReloadError, constants};
use crate::link::{Group, Link, Setting, Source, Unit};
use crate::shape::Dialect;

/// Links `new` as `member` of the old group was linked, and checks that it fits the same host code.
///
/// Constants are fixed at the values that they had, also where that was an old default. Gives each
/// new source's code with those written in, or `None` where it can be used as it is.
///
/// # Panics
///
/// If `old_units` has no such member.
pub fn relink(
    old_units: &[Unit],
    settings: &[Setting],
    member: usize,
    new: &[Source],
) -> Result<Vec<Option<Vec<u32>>>, ReloadError> {
    relink_program(old_units, settings, member, new, &Leeway::NONE).map(|it| it.program.rewritten)
}

/// [`relink`], for a caller that can follow some edits, or wants the whole new program.
pub fn relink_program(
    old_units: &[Unit],
    settings: &[Setting],
    member: usize,
    new: &[Source],
    leeway: &Leeway,
) -> Result<Relinked, ReloadError> {
    let unit = old_units[member];
    if new.len() != unit.sources.len() {
        return Err(ReloadError::SourceCount { expected: unit.sources.len(), found: new.len() });
    }
    let files =
        Vec::from_iter(unit.sources.iter().zip(new).map(|(&old, &new)| Rebuilt { old, new }));
    if files.iter().any(|file| file.old.module.format() != file.new.module.format()) {
        return Err(ReloadError::Differences(vec![Difference::Format]));
    }
    let old = Group::link(old_units, settings).map_err(ReloadError::Link)?;

    // What the old build implies comes first, so that the host's own settings override it.
    let given = given_settings(old_units, settings, member, &old);
    let has_language = given.iter().any(|setting| matches!(setting, Setting::Language(_)));
    let (mut carried, doubts) = constants::carried(&old.members[member], &files);
    carried.extend(old_language(&files).filter(|_| !has_language));
    carried.extend(given);
    let mut linked = link(new, unit.pipeline, &carried)?;

    let mut comparison = Comparison::new(&old, member, &linked);
    comparison.leeway = *leeway;
    comparison.has_given_layout = carried.iter().any(|it| matches!(it, Setting::Layout(_)));
    comparison.interface();
    comparison.extend(doubts);
    let mut is_edited = false;
    for (source, file) in files.iter().enumerate() {
        let has_same_code = file.has_same_code();
        is_edited |= !has_same_code;
        comparison.module(source, file, has_same_code);
        if !has_same_code && !has_language {
            comparison.language(file);
        }
    }
    let new_uses = std::mem::take(&mut comparison.new_uses);
    let mut differences = comparison.finish();
    if !is_edited {
        // The same instructions do the same with the host's bytes, whatever was stripped.
        differences.retain(|difference| !difference.is_doubt());
    }

    // Where stages declare one thing, the names of the first hide what the others did to theirs.
    let entries = &linked.members[0].entries;
    for (source, file) in files.iter().enumerate().filter(|_| files.len() > 1) {
        if differences.is_empty() && entries.iter().any(|entry| entry.source == source) {
            differences = moves_within(file, &carried)?;
        }
    }
    if differences.is_empty() {
        Ok(Relinked { program: linked.members.remove(0), new_uses })
    } else {
        Err(ReloadError::Differences(differences))
    }
}

/// The host's settings that apply to the member.
fn given_settings<'a>(
    units: &[Unit<'a>],
    settings: &[Setting<'a>],
    member: usize,
    old: &Group,
) -> Vec<Setting<'a>> {
    // What is shared is in the old group's layouts already.
    let is_own =
        |it: &&Setting| !matches!(it, Setting::SharedSet(_) | Setting::SharedPushConstants);
    let own = settings.iter().chain(units[member].settings).filter(is_own);
    // What any member says of a shared binding holds for all.
    let is_shared = |set| old.shared_resources.iter().any(|it| it.descriptor.set == set);
    let of_shared = (units.iter().flat_map(|unit| unit.settings))
        .filter(|setting| matches!(setting, Setting::Binding(slot, _) if is_shared(slot.set)));
    own.chain(of_shared).copied().collect()
}

/// The language of the old builds, for new ones that tell none. [`Comparison::language`] doubts it
/// where it decides anything.
fn old_language(files: &[Rebuilt]) -> Option<Setting<'static>> {
    let language = files.iter().find_map(|file| file.old.module.language())?;
    let suits = |source: Source| Dialect::given(source.module, language).is_some();
    let suits_all = files.iter().all(|file| suits(file.old) && suits(file.new));
    suits_all.then_some(Setting::Language(language))
}

/// What has changed places, or may have, between the two builds of one file.
fn moves_within(file: &Rebuilt, settings: &[Setting]) -> Result<Vec<Difference>, ReloadError> {
    let (old, new) = (link(&[file.old], false, settings)?, link(&[file.new], false, settings)?);
    let is_edited = !file.has_same_code();
    let mut differences = old.differences(0, &new);
    differences.retain(|difference| match difference {
        Difference::MemberMoved { .. } | Difference::BindingMoved { .. } => true,
        _ => is_edited && difference.is_doubt(),
    });
    Ok(differences)
}

/// Links with settings that may name what is gone.
fn link(sources: &[Source], pipeline: bool, settings: &[Setting]) -> Result<Group, ReloadError> {
    let unit = Unit { sources, pipeline, settings: &[] };
    let linked = Link::new(&[unit], settings).and_then(|link| link.require_structs().into_group());
    linked.map_err(|mut errors| {
        for error in &mut errors.0 {
            (error.unit, error.setting) = (Some(0), None);
        }
        ReloadError::Link(errors)
    })
}
