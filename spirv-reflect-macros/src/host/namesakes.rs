//! Tells apart different structs of one name, by nothing that depends on an order.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use spirv_reflect_core::shape::{Field, ShapeId};

use super::fingerprints::{Fingerprints, source_type};
use super::rules::Rules;
use super::structs::{HostStruct, StructId};
use super::types::{Naming, Use, reach};
use crate::names::{Case, Mark, unique};

impl Naming<'_> {
    /// The name of each struct that `uses` lead to.
    pub(super) fn names<'u>(
        &self,
        uses: impl Iterator<Item = &'u Use>,
        structs: &[HostStruct],
    ) -> HashMap<StructId, String> {
        // A struct takes its marks from its first use. Those of one member are in slot order.
        let mut uses = Vec::from_iter(uses);
        uses.sort_by_key(|used| self.member_names[used.member]);
        let reached = reach(structs, uses.iter().copied());
        let id = |index: usize| reached[index].0;
        let shape = |index: usize| self.variants[id(index).0].shape;

        let rules = LazyCell::new(|| Rules::new(self.shapes, self.sizings));
        let sources = LazyCell::new(|| Fingerprints::of_sources(self.shapes));
        let layouts = LazyCell::new(|| Fingerprints::of_layouts(self.shapes));
        let uniform = LazyCell::new(|| {
            let reached = reach(structs, uses.iter().copied().filter(|used| used.uniform));
            HashSet::<_>::from_iter(reached.into_iter().map(|(id, _)| id))
        });
        let homes = LazyCell::new(|| homes(&uses, &reached, structs));

        let layout = |clash: &[usize]| {
            let source = |index: usize| sources.get(shape(index));
            let name = |&it: &usize| {
                rules.name(shape(it), structs[id(it).0].size, uniform.contains(&id(it))).to_owned()
            };
            let is_one_source = clash.iter().all(|&index| source(index) == source(clash[0]));
            is_one_source.then(|| clash.iter().map(name).collect())
        };
        let unpadded = |index: usize| {
            let demanded = &self.sizings[shape(index).index()].demanded;
            let size = structs[id(index).0].size;
            let is_cut = !demanded.is_empty() && demanded.iter().all(|&full| full > size);
            if is_cut { "unpadded".to_owned() } else { String::new() }
        };
        let member = |index: usize| {
            self.member_names[reached[index].1.member].trim_start_matches("r#").to_owned()
        };
        let arguments = |clash: &[usize]| {
            self.type_arguments(&Vec::from_iter(clash.iter().map(|&index| shape(index))))
        };
        let names = Vec::from_iter(reached.iter().map(|&(id, _)| self.shape(id).name.as_str()));
        let names = unique(
            Case::Type,
            &names,
            &[
                Mark::Among(&layout),
                Mark::Suffix(&unpadded),
                Mark::Prefix(&member),
                Mark::Among(&arguments),
                Mark::Among(&layout),
                Mark::Suffix(&|index| homes.get(&id(index)).map_or("", |home| home).to_owned()),
                Mark::Suffix(&|index| reached[index].1.owner.clone()),
                Mark::Among(&layout),
                Mark::Suffix(&|index| layouts.mark(shape(index))),
                Mark::Suffix(&|index| format!("{} bytes", structs[id(index).0].size)),
            ],
        );
        reached.iter().map(|&(id, _)| id).zip(names).collect()
    }

    /// SPIR-V drops the arguments of a generic struct. If `instances` have the same members, the
    /// type of the first that differs stands in for them.
    fn type_arguments(&self, instances: &[ShapeId]) -> Option<Vec<String>> {
        let shapes = self.shapes;
        let members: Vec<&[Field]> = instances.iter().map(|&id| shapes.fields(id)).collect();
        let are_alike = |a: &[Field], b: &[Field]| {
            a.iter().map(|field| &field.name).eq(b.iter().map(|field| &field.name))
        };
        if !members.iter().all(|own| are_alike(own, members[0])) {
            return None;
        }
        let differing = |part: &dyn Fn(ShapeId) -> ShapeId| {
            (0..members[0].len()).find_map(|index| {
                let types = members.iter().map(|own| source_type(shapes, part(own[index].shape)));
                Some(Vec::from_iter(types)).filter(|all| all.iter().any(|it| *it != all[0]))
            })
        };
        // The length of an array counts only where no element differs.
        differing(&|id| shapes.innermost(id)).or_else(|| differing(&|id| id))
    }
}

/// For a block, its place. For any other struct, the first in the alphabet of the members that
/// hold it.
fn homes<'a>(
    uses: &[&'a Use],
    reached: &[(StructId, &Use)],
    structs: &'a [HostStruct],
) -> HashMap<StructId, &'a str> {
    let mut homes = HashMap::new();
    for field in reached.iter().flat_map(|(id, _)| &structs[id.0].fields) {
        if let Some((target, _)) = field.ty.target() {
            let home = homes.entry(target).or_insert(field.source_name.as_str());
            *home = field.source_name.as_str().min(*home);
        }
    }
    homes.extend(uses.iter().rev().filter_map(|it| Some((it.ty.target()?.0, it.place.as_str()))));
    homes
}
