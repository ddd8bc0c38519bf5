//! Carries the values of fixed specialization constants over, and compares the open ones.

use std::collections::{HashMap, HashSet};

use super::comparison::Comparison;
use super::modules::Rebuilt;
use super::{Aspect, Difference, Doubt};
use crate::link::{ConstantKey, LinkedConstant, Program, Setting};
use crate::model::Module;
use crate::shape::names;

fn is_nameless(constant: &LinkedConstant) -> bool {
    constant.name == names::of_constant(constant.id)
        || names::WORKGROUP_AXES.contains(&constant.name.as_str())
}

/// The settings that fix the constants of the new builds as the old ones were fixed, and the
/// constants of which it cannot be told whether they are the old ones.
pub(super) fn carried<'a>(
    old: &'a Program,
    files: &[Rebuilt],
) -> (Vec<Setting<'a>>, Vec<Difference>) {
    let (mut settings, mut doubts) = (Vec::new(), Vec::new());
    if old.fixed_constants.is_empty() {
        return (settings, doubts);
    }
    let was = Vec::from_iter(files.iter().flat_map(|file| LinkedConstant::all_of(file.old.module)));
    let is = Vec::from_iter(files.iter().flat_map(|file| LinkedConstant::all_of(file.new.module)));
    let old_defaults: HashSet<_> = was.iter().map(|it| (it.id, it.scalar, it.bits)).collect();
    let new_names: HashSet<_> = is.iter().map(|it| &it.name).collect();
    let by_id: HashMap<_, _> = is.iter().map(|it| (it.id, it)).collect();
    let sizing: HashSet<_> = files.iter().flat_map(|file| sizing(file.new.module)).collect();
    let open_names: HashSet<_> = old.open_constants.iter().map(|it| &it.name).collect();
    for constant in &old.fixed_constants {
        let key = match by_id.get(&constant.id) {
            // Its name would also fix the namesake that the host still sets.
            Some(twin) if twin.name == constant.name && open_names.contains(&twin.name) => {
                ConstantKey::Id(constant.id)
            }
            _ if new_names.contains(&constant.name) => ConstantKey::Name(&constant.name),
            Some(twin) if is_nameless(twin) || is_nameless(constant) => {
                // A wrong length would show in the layout. Otherwise only the default is a sign.
                let default = (twin.id, twin.scalar, twin.bits);
                if !sizing.contains(&twin.id) && !old_defaults.contains(&default) {
                    let subject = constant.name.clone();
                    doubts.push(Difference::NotCompared { subject, doubt: Doubt::Constant });
                }
                ConstantKey::Id(constant.id)
            }
            _ => continue,
        };
        settings.push(Setting::Specialize(key, constant.scalar.decode(constant.bits)));
    }
    (settings, doubts)
}

/// The ids of the constants that give any array its length.
fn sizing(module: &Module) -> Vec<u32> {
    module.sizing_constants(&Vec::from_iter(module.types().map(|ty| ty.id())))
}

fn all(program: &Program) -> impl Iterator<Item = &LinkedConstant> {
    program.open_constants.iter().chain(&program.fixed_constants)
}

impl Comparison<'_> {
    /// A constant that is new or gone fits: the first keeps its default, and Vulkan ignores a
    /// value for the second.
    pub(super) fn constants(&mut self) {
        self.reused_ids();
        let open = &self.new.open_constants;
        let by_name: HashMap<_, _> = all(self.new).map(|new| (&new.name, new)).collect();
        let by_id: HashMap<_, _> = open.iter().map(|new| (new.id, new)).collect();
        let fixed: HashSet<_> = self.new.fixed_constants.iter().map(|new| new.id).collect();
        let mut by_default = HashMap::new();
        for old in &self.old.open_constants {
            let twin = by_id.get(&old.id).filter(|twin| !is_another(old, twin));
            match (twin, by_name.get(&old.name)) {
                (_, Some(new)) if new.id != old.id && twin.is_none_or(|it| it.name != old.name) => {
                    self.changed(&old.name, Aspect::ConstantId, old.id, new.id);
                }
                (Some(twin), _) if twin.scalar != old.scalar => {
                    self.changed(&old.name, Aspect::Type, old.scalar, twin.scalar);
                }
                // The host's `Specialization` starts from the old default, and would set it.
                (Some(twin), _) if twin.bits != old.bits => {
                    let (from, to) = (old.scalar.decode(old.bits), old.scalar.decode(twin.bits));
                    self.changed(&old.name, Aspect::Default, from, to);
                }
                (Some(twin), _) if twin.name != old.name => {
                    if let Some(other) = by_default.insert((old.scalar, old.bits), &old.name) {
                        self.doubt(&format!("{other} and {}", old.name), Doubt::Swapped);
                    }
                }
                (None, _) if fixed.contains(&old.id) && !by_id.contains_key(&old.id) => {
                    self.found.push(Difference::ConstantFixed { name: old.name.clone() });
                }
                _ => {}
            }
        }
    }

    /// The host gives values by id, so another constant on an old id would get the old one's.
    fn reused_ids(&mut self) {
        let known: HashSet<_> = all(self.old).map(|old| (old.id, &old.name)).collect();
        let by_id: HashMap<_, _> = all(self.old).map(|old| (old.id, old)).collect();
        for new in all(self.new).filter(|new| !known.contains(&(new.id, &new.name))) {
            if let Some(old) = by_id.get(&new.id).filter(|old| is_another(old, new)) {
                let (id, from, to) = (new.id, old.name.clone(), new.name.clone());
                self.found.push(Difference::ConstantReplaced { id, from, to });
            }
        }
    }
}

fn is_another(old: &LinkedConstant, new: &LinkedConstant) -> bool {
    old.name != new.name && !is_nameless(old) && !is_nameless(new)
}
