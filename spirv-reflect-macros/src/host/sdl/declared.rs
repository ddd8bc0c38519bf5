//! Finds the bindings of one entry point, which a pipeline's layout no longer tells apart.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;

use spirv_reflect_core::link::LinkedEntry;
use spirv_reflect_core::model::{Binding, EntryPoint, Module, Usage, Variable};
use spirv_reflect_core::vocabulary::{DescriptorKind, LayoutBinding, Slot, Stage};

use crate::host::{BindingPlan, MemberPlan};

/// SDL has four sets, and its limits keep every binding below this number.
const SETS: u32 = 4;
const BINDINGS: u32 = 32;

/// A variable, as one entry point sees it.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    /// The name of its constant in `bindings::`.
    pub name: &'a str,
    pub descriptor: LayoutBinding,
    pub usage: Usage,
    /// Whether no entry point of its module uses it.
    pub is_idle: bool,
}

impl Declared<'_> {
    pub fn is_sampler(&self) -> bool {
        self.descriptor.kind == DescriptorKind::Sampler
    }
}

impl fmt::Display for Declared<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` ({})", self.name, self.descriptor.slot())
    }
}

#[derive(Default)]
pub struct EntryBindings<'a> {
    pub used: Vec<Declared<'a>>,
    /// What else its module declares in places that SDL has.
    pub unused: Vec<Declared<'a>>,
    /// The name of a push-constant block that it uses.
    pub push_block: Option<&'a str>,
}

/// The variables of a member's files.
pub struct Declarations<'a> {
    constants: ConstantIndex<'a>,
    entries: HashMap<(usize, &'a str, Stage), EntryPoint<'a>>,
    /// For each file, one variable and one sampler for each slot that SDL has.
    in_reach: Vec<Vec<Declared<'a>>>,
}

impl<'a> Declarations<'a> {
    pub fn of(member: &'a MemberPlan<'_>) -> Self {
        let constants = ConstantIndex::of(member);
        let entries = member.files.iter().enumerate().flat_map(|(source, file)| {
            file.module.entry_points().map(move |it| ((source, it.name(), it.stage()), it))
        });
        let in_reach = member.files.iter().map(|it| in_reach(&it.module, &constants)).collect();
        Self { constants, entries: entries.collect(), in_reach }
    }

    pub fn of_entry(&self, entry: &LinkedEntry) -> EntryBindings<'a> {
        let mut bindings = EntryBindings::default();
        let Some(point) = self.entries.get(&(entry.source, entry.name.as_str(), entry.stage))
        else {
            return bindings;
        };
        bindings.push_block = point.push_constants().next().map(name_of);
        let mut names = HashSet::new();
        for (binding, usage) in point.bindings() {
            match self.constants.declared(binding) {
                Some(declared) if names.insert(declared.name) => {
                    bindings.used.push(Declared { usage, ..declared });
                }
                Some(_) => {}
                // Another stage's root signature has turned it into root constants.
                None => bindings.push_block = Some(name_of(binding.variable())),
            }
        }
        let taken: HashSet<_> = bindings.used.iter().map(place).collect();
        let unused = self.in_reach[entry.source].iter().copied();
        bindings.unused = unused.filter(|it| !taken.contains(&place(it))).collect();
        bindings
    }
}

fn name_of(variable: Variable<'_>) -> &str {
    variable.name().unwrap_or_default()
}

/// In SPIR-V a sampler shares the slot of its texture.
fn place(declared: &Declared<'_>) -> (Slot, bool) {
    (declared.descriptor.slot(), declared.is_sampler())
}

fn in_reach<'a>(module: &Module, constants: &ConstantIndex<'a>) -> Vec<Declared<'a>> {
    let uses = module.entry_points().flat_map(EntryPoint::bindings);
    let used: HashSet<_> = uses.map(|(binding, _)| binding.variable().index()).collect();
    let mut by_place = BTreeMap::new();
    for binding in module.bindings() {
        let Slot { set, binding: number, .. } = binding.slot();
        if set < SETS
            && number < BINDINGS
            && let Some(declared) = constants.declared(binding)
        {
            let is_idle = !used.contains(&binding.variable().index());
            by_place.entry(place(&declared)).or_insert(Declared { is_idle, ..declared });
        }
    }
    by_place.into_values().collect()
}

/// Finds the constant of a variable. Stages may name one variable differently.
#[derive(Default)]
struct ConstantIndex<'a> {
    by_name: HashMap<(Slot, &'a str), &'a BindingPlan>,
    by_place: HashMap<(Slot, bool), &'a BindingPlan>,
}

impl<'a> ConstantIndex<'a> {
    fn of(member: &'a MemberPlan<'_>) -> Self {
        let mut index = Self::default();
        for (resource, constant) in member.program.resources.iter().zip(&member.constants.bindings)
        {
            let slot = constant.descriptor.slot();
            index.by_name.insert((slot, &resource.name), constant);
            index.by_place.entry((slot, constant.descriptor.image.is_none())).or_insert(constant);
        }
        index
    }

    fn declared(&self, binding: Binding<'_>) -> Option<Declared<'a>> {
        let (slot, name) = (binding.slot(), name_of(binding.variable()));
        let by_place = || self.by_place.get(&(slot, binding.image().is_none())).copied();
        let constant = self.by_name.get(&(slot, name)).copied().or_else(by_place)?;
        let descriptor =
            LayoutBinding { kind: binding.kind(), access: binding.access(), ..constant.descriptor };
        Some(Declared { name: &constant.name, descriptor, usage: Usage::empty(), is_idle: false })
    }
}
