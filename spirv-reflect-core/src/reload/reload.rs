//! Links new builds in the place of old ones.

use std::fmt;

use super::Difference;
use super::entries::index_by_name;
use crate::link::{ConstantKey, Group, Link, LinkErrors, LinkedConstant, Setting, Source, Unit};
use crate::shape::Dialect;

/// Why new builds cannot replace the old ones.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ReloadError {
    /// There is not one new source for each old one.
    SourceCount {
        /// How many old ones there are.
        expected: usize,
        /// How many new ones.
        found: usize,
    },
    /// A new file is not a readable module.
    Unreadable {
        /// The name of the file that it should replace.
        name: String,
        /// What is wrong with it.
        error: crate::model::Error,
    },
    /// The shaders do not link. For the new ones, `unit` is 0 and no `setting` is given.
    Link(LinkErrors),
    /// They link, but do not fit the host. Never empty.
    Differences(Vec<Difference>),
}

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
    let unit = old_units[member];
    if new.len() != unit.sources.len() {
        return Err(ReloadError::SourceCount { expected: unit.sources.len(), found: new.len() });
    }
    let old = Group::link(old_units, settings).map_err(ReloadError::Link)?;

    // What the old build implies comes first, so that the host's own settings override it.
    let language = unit.sources.iter().find_map(|source| source.module.language());
    let language =
        language.filter(|&it| new.iter().all(|new| Dialect::given(new.module, it).is_some()));
    let mut carried = language.map_or(Vec::new(), |language| vec![Setting::Language(language)]);
    let mut constants = Vec::new();
    for source in new {
        constants.append(&mut LinkedConstant::all_of(source.module));
    }
    let is_declared = index_by_name(&constants);
    for constant in &old.members[member].fixed_constants {
        let key = match is_declared.contains_key(constant.name.as_str()) {
            true => ConstantKey::Name(&constant.name),
            false => ConstantKey::Id(constant.id),
        };
        carried.push(Setting::Specialize(key, constant.scalar.decode(constant.bits)));
    }
    // What is shared is in the old group's layouts already.
    for &setting in settings.iter().chain(unit.settings) {
        if !matches!(setting, Setting::SharedSet(_) | Setting::SharedPushConstants) {
            carried.push(setting);
        }
    }
    // What any member says of a shared binding holds for all.
    for &setting in old_units.iter().flat_map(|unit| unit.settings) {
        if let Setting::Binding(slot, _) = setting
            && old.shared_resources.iter().any(|shared| shared.descriptor.set == slot.set)
        {
            carried.push(setting);
        }
    }

    let new_unit = Unit { sources: new, pipeline: unit.pipeline, settings: &[] };
    let mut new = Link::new(&[new_unit], &carried)
        .and_then(|link| link.require_structs().into_group())
        .map_err(|mut errors| {
            for error in &mut errors.0 {
                (error.unit, error.setting) = (Some(0), None);
            }
            ReloadError::Link(errors)
        })?;
    let differences = old.differences(member, &new);
    if differences.is_empty() {
        Ok(new.members.remove(0).rewritten)
    } else {
        Err(ReloadError::Differences(differences))
    }
}

impl fmt::Display for ReloadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SourceCount { expected, found } => {
                write!(f, "{found} shaders were given in place of {expected}; give one for each")
            }
            Self::Unreadable { name, error } => {
                write!(f, "cannot read the new `{}`: {error}", crate::vocabulary::Inert(name))
            }
            Self::Link(errors) => errors.fmt(f),
            Self::Differences(differences) => {
                f.write_str("the new shaders do not fit the host code, which must be rebuilt:")?;
                differences.iter().try_for_each(|difference| write!(f, "\n  {difference}"))
            }
        }
    }
}

impl std::error::Error for ReloadError {}
