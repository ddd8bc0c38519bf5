//! Compares entry points, their vertex inputs, and what the device needs.

use std::collections::HashMap;

use super::comparison::Comparison;
use super::{Aspect, Difference, Doubt};
use crate::link::LinkedEntry;
use crate::model::Axis;
use crate::shape::names;
use crate::validate::SharedMemory;
use crate::vocabulary::{OwnedLayout, VertexInput};

/// How a vertex input finds its attribute.
#[derive(PartialEq, Eq, Hash)]
enum Place {
    Location(u32),
    /// Direct3D's name, in upper case, and index.
    Semantic(String, u32),
}

impl Place {
    fn of(input: &VertexInput) -> Self {
        match &input.semantic {
            Some((name, index)) => Self::Semantic(name.to_ascii_uppercase(), *index),
            None => Self::Location(input.location),
        }
    }
}

fn is_nameless(input: &VertexInput) -> bool {
    names::is_numbered(&input.name, "location_")
}

impl Comparison<'_> {
    pub(super) fn entries(&mut self) {
        let key = |entry: &LinkedEntry| (entry.source, entry.stage, entry.name.clone());
        let by_key: HashMap<_, _> = self.new.entries.iter().map(|new| (key(new), new)).collect();
        for old in &self.old.entries {
            let Some(new) = by_key.get(&key(old)) else {
                let (name, stage) = (old.name.clone(), old.stage);
                self.found.push(Difference::EntryPointRemoved { name, stage });
                continue;
            };
            // The host is told a new size only if no specialization constant has a say in it.
            let is_fixed =
                |it: &LinkedEntry| it.workgroup_size.is_some_and(|it| it.axes == [Axis::Fixed; 3]);
            let is_followed = self.leeway.workgroup_size && is_fixed(old) && is_fixed(new);
            if old.workgroup_size != new.workgroup_size && !is_followed {
                let [from, to] = [old, new]
                    .map(|it| it.workgroup_size.map_or("none".to_owned(), |size| size.to_string()));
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
        self.compared += new.sets.iter().map(|set| 1 + set.len()).sum::<usize>();
        if self.is_past_limit() {
            return;
        }
        for binding in
            new.sets.iter().flatten().filter(|it| it.stages.intersects(entry.stage.flag()))
        {
            let name = format!("{} of {}", binding.slot().to_name(), entry.name);
            let set = old.sets.get(binding.set as usize).map_or_default(Vec::as_slice);
            match set.binary_search_by_key(&binding.slot(), |old| old.slot()) {
                Ok(index) => _ = self.descriptor(&name, &set[index], binding),
                Err(_) => self.found.push(Difference::BindingAdded { name, slot: binding.slot() }),
            }
        }
    }

    fn vertex_inputs(&mut self, old: &[VertexInput], new: &[VertexInput]) {
        let spelling = self.old.spelling;
        let by_place: HashMap<_, _> = old.iter().map(|old| (Place::of(old), old)).collect();
        let by_name: HashMap<_, _> = old.iter().map(|old| (&old.name, old)).collect();
        let mut by_type: HashMap<_, Vec<_>> = HashMap::new();
        for input in old {
            by_type.entry((input.scalar, input.len, &input.dims)).or_default().push(input);
        }
        for input in new {
            let (name, location) = (input.name.clone(), input.location);
            let twin = match (by_place.get(&Place::of(input)), by_name.get(&name)) {
                (Some(&twin), _) if twin.name == name || twin.semantic.is_some() => twin,
                (_, Some(&namesake)) => {
                    self.changed(&name, Aspect::Location, namesake.location, location);
                    namesake
                }
                (Some(&twin), None) if is_nameless(twin) || is_nameless(input) => {
                    if let [a, b, ..] = by_type[&(twin.scalar, twin.len, &twin.dims)][..] {
                        self.doubt(&format!("{} and {}", a.name, b.name), Doubt::Swapped);
                    }
                    twin
                }
                _ => {
                    self.found.push(Difference::InputAdded { name, location });
                    continue;
                }
            };
            let is_stored_alike =
                (twin.scalar, twin.len, &twin.dims) == (input.scalar, input.len, &input.dims);
            match twin.matrix.zip(input.matrix) {
                _ if is_stored_alike && twin.matrix == input.matrix => {}
                Some((was, is)) if is_stored_alike && was.merged(is).is_some() => {
                    self.doubt(&twin.name, Doubt::MatrixOrder);
                }
                // Slang's matrices are arrays without their names.
                None if is_stored_alike && twin.name != input.name => {
                    self.doubt(&twin.name, Doubt::MatrixOrder);
                }
                _ => self.changed(
                    &twin.name,
                    Aspect::Type,
                    spelling.input(twin),
                    spelling.input(input),
                ),
            }
        }
    }

    pub(super) fn requirements(&mut self) {
        let (Some(old), Some(new)) = (&self.old.requirements, &self.new.requirements) else {
            return;
        };
        let mut old = old.clone();
        self.leeway.device.into_iter().for_each(|device| old.merge(device));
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
        let available = old.shared_memory.max(SharedMemory::GUARANTEED);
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
