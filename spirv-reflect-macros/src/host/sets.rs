//! Plans `sets::`: a struct for each descriptor set, with a field for each of its slots.

use spirv_reflect_core::link::Program;
use spirv_reflect_core::vocabulary::{Count, LayoutBinding, OwnedLayout};

use super::constants::{BindingClass, BindingPlan, Constants};
use crate::names::{Case, unique};

/// A longer array counts as bindless: its writes would not fit on a small stack.
const LONGEST_ARRAY: u32 = 1024;
/// How many of a slot's variables its field is named after.
const NAMED_ALIASES: usize = 3;

/// The sets of one layout.
#[derive(Default)]
pub struct SetsPlan {
    /// The module of an entry point that has a layout of its own.
    pub entry: Option<String>,
    pub own: Vec<SetPlan>,
}

pub struct SetPlan {
    pub number: u32,
    pub fields: Vec<SetField>,
    /// Whether every binding of the set's layout has a field.
    pub is_whole: bool,
}

pub struct SetField {
    pub name: String,
    /// The length of an array.
    pub len: Option<u32>,
    /// Indices of the constants in the slot, sorted by name.
    pub aliases: Vec<usize>,
    /// Where the slot may hold one of several blocks.
    pub choice: Option<BlockChoice>,
}

/// An enum with a variant for each alias.
pub struct BlockChoice {
    pub name: String,
    pub variants: Vec<String>,
}

impl SetPlan {
    pub fn name(&self) -> String {
        format!("Set{}", self.number)
    }
}

/// One slot of a layout, and the indices of its constants.
struct Place {
    set: u32,
    aliases: Vec<usize>,
}

/// The sets that all members of a group share.
pub fn shared(constants: &Constants) -> SetsPlan {
    SetsPlan { entry: None, own: sets(constants, all_places(&constants.bindings)) }
}

/// The sets of a member besides the shared ones: once, or for each entry point where those clash.
pub fn member(
    program: &Program,
    entry_names: &[String],
    constants: &Constants,
    shared: &[BindingPlan],
) -> Vec<SetsPlan> {
    let bindings = &constants.bindings;
    let plan = |entry, mut places: Vec<Place>| {
        places.retain(|place| {
            shared.binary_search_by_key(&place.set, |it| it.descriptor.set).is_err()
        });
        SetsPlan { entry, own: sets(constants, places) }
    };
    if program.layout.is_some() {
        return vec![plan(None, all_places(bindings))];
    }
    let names = unique(Case::Field, &Vec::from_iter(entry_names.iter().map(String::as_str)), &[]);
    let entries = program.entries.iter().zip(names);
    entries
        .filter_map(|(entry, name)| {
            Some(plan(Some(name), places_in(entry.own_layout.as_ref()?, bindings)))
        })
        .collect()
}

fn all_places(bindings: &[BindingPlan]) -> Vec<Place> {
    let indices = Vec::from_iter(0..bindings.len());
    let descriptor = |index: usize| &bindings[index].descriptor;
    let slots = indices.chunk_by(|&a, &b| descriptor(a).slot() == descriptor(b).slot());
    slots.map(|slot| Place { set: descriptor(slot[0]).set, aliases: slot.to_vec() }).collect()
}

/// Leaves out the constants that another entry point has in the same slots.
fn places_in(layout: &OwnedLayout, bindings: &[BindingPlan]) -> Vec<Place> {
    let place = |entry: &LayoutBinding| {
        let start = bindings.partition_point(|it| it.descriptor.slot() < entry.slot());
        let end = bindings.partition_point(|it| it.descriptor.slot() <= entry.slot());
        let form = |it: &LayoutBinding| (it.kind, it.count, it.array);
        let aliases = (start..end).filter(|&it| form(&bindings[it].descriptor) == form(entry));
        Place { set: entry.set, aliases: aliases.collect() }
    };
    layout.sets.iter().flatten().map(place).collect()
}

fn sets(Constants { bindings, given, .. }: &Constants, places: Vec<Place>) -> Vec<SetPlan> {
    let set = |places: &[Place]| {
        let fields = Vec::from_iter(places.iter().filter_map(|it| field(bindings, &it.aliases)));
        // The host's layout may hold bindings that these shaders do not declare.
        let is_whole = fields.len() == places.len() && given.layout.is_none();
        let mut set = SetPlan { number: places[0].set, fields, is_whole };
        settle_names(&mut set);
        set
    };
    places.chunk_by(|a, b| a.set == b.set).map(set).filter(|set| !set.fields.is_empty()).collect()
}

/// A slot's field, with names that may still clash.
fn field(bindings: &[BindingPlan], aliases: &[usize]) -> Option<SetField> {
    if aliases.iter().any(|&index| bindings[index].is_bindless) {
        return None;
    }
    // That leaves out the sampler's half of a combined image sampler, and kinds without a type.
    let has_type = |&index: &usize| !matches!(bindings[index].class, BindingClass::OtherDescriptor);
    let mut aliases = Vec::from_iter(aliases.iter().copied().filter(has_type));
    aliases.sort_by_key(|&index| &bindings[index].name);
    let first = &bindings[*aliases.first()?];
    let len = match first.descriptor {
        // Direct3D's registers are not written through ash or wgpu.
        LayoutBinding { class: Some(_), .. } => return None,
        LayoutBinding { array: false, .. } => None,
        LayoutBinding { count: Count::Fixed(len @ 1..=LONGEST_ARRAY), .. } => Some(len),
        _ => return None,
    };
    let has_choice = aliases.len() > 1 && first.block.is_some();
    if has_choice && len.is_some() {
        // The views of a table, in which each element may hold another block.
        return None;
    }
    let names = Vec::from_iter(aliases.iter().map(|&index| bindings[index].name.as_str()));
    let name = match names.len() {
        ..=NAMED_ALIASES => names.join("_OR_"),
        _ => format!("{}_OR_OTHER", names[0]),
    };
    let choice = has_choice
        .then(|| BlockChoice { name: name.clone(), variants: unique(Case::Type, &names, &[]) });
    Some(SetField { name, len, aliases, choice })
}

fn settle_names(set: &mut SetPlan) {
    let sources = Vec::from_iter(set.fields.iter().map(|field| field.name.as_str()));
    let (fields, types) = (unique(Case::Field, &sources, &[]), unique(Case::Type, &sources, &[]));
    let set_name = set.name();
    for ((field, name), ty) in set.fields.iter_mut().zip(fields).zip(types) {
        field.name = name;
        if let Some(choice) = &mut field.choice {
            choice.name = format!("{set_name}{ty}");
        }
    }
}
