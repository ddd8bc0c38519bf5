//! Compares entry points, and what a pipeline is created with.

use std::collections::HashMap;

use super::{Aspect, Comparison, Difference};
use crate::link::{LinkedConstant, LinkedEntry};
use crate::model::{Axis, WorkgroupSize};
use crate::vocabulary::OwnedLayout;
use crate::vocabulary::{MatrixOrder, VertexInput};

impl Comparison<'_> {
    pub(super) fn entries(&mut self) {
        let key = |entry: &LinkedEntry| format!("{} {} {}", entry.source, entry.stage, entry.name);
        let mut by_key = HashMap::new();
        for (index, new) in self.new.entries.iter().enumerate() {
            by_key.insert(key(new), index);
        }
        for old in &self.old.entries {
            let Some(&index) = by_key.get(&key(old)) else {
                let (name, stage) = (old.name.clone(), old.stage);
                self.found.push(Difference::EntryPointRemoved { name, stage });
                continue;
            };
            let new = &self.new.entries[index];
            if old.workgroup_size != new.workgroup_size {
                let (from, to) =
                    (workgroup_name(old.workgroup_size), workgroup_name(new.workgroup_size));
                self.changed(&old.name, Aspect::WorkgroupSize, from, to);
            }
            self.vertex_inputs(&old.vertex_inputs, &new.vertex_inputs);
            if let Some(layout) = &old.own_layout {
                self.own_layout(layout, new);
            }
        }
    }

    /// An entry point with a layout of its own has only the bindings that it used.
    fn own_layout(&mut self, old: &OwnedLayout, entry: &LinkedEntry) {
        let Some(new) = entry.own_layout.as_ref().or(self.new.layout.as_ref()) else { return };
        if !self.budget.spend(new.sets.len()) {
            return;
        }
        for binding in new.sets.iter().flatten() {
            if !self.budget.spend_on_text(&entry.name) {
                return;
            } else if !binding.stages.intersects(entry.stage.flag()) {
                continue;
            }
            let name = format!("{} of {}", binding.slot().to_name(), entry.name);
            let set = old.sets.get(binding.set as usize).map_or(&[][..], Vec::as_slice);
            match set.binary_search_by_key(&binding.slot(), |old| old.slot()) {
                Ok(index) => _ = self.descriptor(&name, &set[index], binding),
                Err(_) => self.found.push(Difference::BindingAdded { name, slot: binding.slot() }),
            }
        }
    }

    fn vertex_inputs(&mut self, old: &[VertexInput], new: &[VertexInput]) {
        for input in new {
            if !self.budget.spend(old.len()) {
                return;
            }
            // Direct3D finds an attribute by its semantic, and Vulkan by its location.
            let is_in_place = |old: &&VertexInput| match (&old.semantic, &input.semantic) {
                (Some(a), Some(b)) => a.0.eq_ignore_ascii_case(&b.0) && a.1 == b.1,
                _ => old.location == input.location,
            };
            let in_place = old.iter().find(is_in_place);
            let namesake = old.iter().find(|old| old.name == input.name);
            let Some(twin) =
                in_place.filter(|old| old.name == input.name).or(namesake).or(in_place)
            else {
                let (name, location) = (input.name.clone(), input.location);
                self.found.push(Difference::InputAdded { name, location });
                continue;
            };
            if !is_in_place(&twin) {
                let (from, to) = (twin.location.to_string(), input.location.to_string());
                self.changed(&twin.name, Aspect::Location, from, to);
            }
            let (from, to) = (input_type(twin), input_type(input));
            if from != to {
                self.changed(&twin.name, Aspect::Type, from, to);
            } else if let (Some(old), Some(new)) = (twin.matrix, input.matrix)
                && old.merged(new).is_none()
            {
                self.changed(&twin.name, Aspect::Type, from + vectors(old), to + vectors(new));
            }
        }
    }

    /// A constant that is new or gone fits: the first keeps its default, and Vulkan ignores a
    /// value for the second.
    pub(super) fn constants(&mut self) {
        let new = &self.new.open_constants;
        let by_name = index_by_name(new);
        for old in &self.old.open_constants {
            let with_id =
                |list: &[LinkedConstant]| list.binary_search_by_key(&old.id, |it| it.id).ok();
            let in_place = with_id(new).map(|index| &new[index]);
            if let Some(&index) = by_name.get(old.name.as_str())
                && in_place.is_none_or(|twin| twin.name != old.name)
            {
                let (from, to) = (old.id.to_string(), new[index].id.to_string());
                self.changed(&old.name, Aspect::ConstantId, from, to);
            } else if let Some(twin) = in_place.filter(|twin| twin.scalar != old.scalar) {
                let (from, to) = (old.scalar.to_string(), twin.scalar.to_string());
                self.changed(&old.name, Aspect::Type, from, to);
            } else if in_place.is_none() && with_id(&self.new.fixed_constants).is_some() {
                self.found.push(Difference::ConstantFixed { name: old.name.clone() });
            }
        }
    }

    pub(super) fn requirements(&mut self) {
        let (Some(old), Some(new)) = (&self.old.requirements, &self.new.requirements) else {
            return;
        };
        // Merging drops what the old version already brings.
        let mut both = old.clone();
        both.merge(new);
        if both.vulkan_version > old.vulkan_version {
            let (major, minor) = both.vulkan_version;
            self.found.push(Difference::RequirementAdded(format!("Vulkan {major}.{minor}")));
        }
        self.added(&old.extensions, &both.extensions);
        self.added(&old.features, &both.features);
        self.added(&old.properties, &both.properties);
        self.added(&old.unknown, &both.unknown);
        let available = old.shared_memory.max(crate::validate::SharedMemory::GUARANTEED);
        for (limit, bytes, _) in new.shared_memory.beyond(available) {
            self.found.push(Difference::RequirementAdded(format!("{limit} of {bytes}")));
        }
    }

    fn added(&mut self, old: &[&str], new: &[&str]) {
        for &name in new {
            if !old.contains(&name) {
                self.found.push(Difference::RequirementAdded(name.to_owned()));
            }
        }
    }
}

pub(super) fn index_by_name(constants: &[LinkedConstant]) -> HashMap<&str, usize> {
    let mut by_name = HashMap::with_capacity(constants.len());
    for (index, constant) in constants.iter().enumerate() {
        by_name.insert(constant.name.as_str(), index);
    }
    by_name
}

fn input_type(input: &VertexInput) -> String {
    let mut name = input.scalar.glsl_vector(input.len);
    for len in &input.dims {
        name += &format!("[{len}]");
    }
    name
}

fn vectors(order: MatrixOrder) -> &'static str {
    match order {
        MatrixOrder::Columns => " of columns",
        MatrixOrder::Rows => " of rows",
        MatrixOrder::Unknown { .. } => " in an unknown language",
    }
}

fn workgroup_name(size: Option<WorkgroupSize>) -> String {
    let Some(WorkgroupSize { size, axes }) = size else { return "none".to_owned() };
    let axis = |index: usize| match axes[index] {
        Axis::Fixed => size[index].to_string(),
        Axis::Constant(id) => format!("{} (constant {id})", size[index]),
        Axis::Computed => format!("{} (computed)", size[index]),
    };
    format!("{} x {} x {}", axis(0), axis(1), axis(2))
}
