//! Names the structs of the blocks, and puts the user's types in place of some.

use spirv_reflect_core::shape::{Shape, Shapes, Struct};

use super::lowering::Variant;
use super::sizes::Sizing;
use super::structs::{HostStruct, HostType, Role, StructId};
use crate::names::{Case, unique};

/// A type that a member's constants name.
pub struct Use {
    pub ty: HostType,
    pub member: usize,
    /// The slot or the stage, as a name's suffix.
    pub place: String,
    /// The name of its variable or its entry point, for those that share a place.
    pub owner: String,
    pub uniform: bool,
}

/// A struct as one member of a group knows it.
pub struct Alias {
    pub id: StructId,
    pub name: String,
}

pub struct Naming<'a> {
    pub shapes: &'a Shapes,
    pub sizings: &'a [Sizing],
    pub variants: &'a [Variant],
    pub uses: &'a [Use],
    pub member_names: &'a [&'a str],
}

impl<'a> Naming<'a> {
    pub(super) fn shape(&self, id: StructId) -> &'a Struct {
        match &self.shapes[self.variants[id.0].shape] {
            Shape::Struct(shape) => shape,
            _ => unreachable!("only a struct has variants"),
        }
    }

    /// Names `structs`. Gives them in reading order, and as each member knows them.
    pub fn name(&self, structs: &mut [HostStruct]) -> (Vec<StructId>, Vec<Vec<Alias>>) {
        let all = reach(structs, self.uses.iter());
        for (id, name) in self.names(self.uses.iter(), structs) {
            structs[id.0].name = name;
            name_fields(&mut structs[id.0]);
        }
        let aliases = (0..self.member_names.len()).map(|member| {
            let uses = self.uses.iter().filter(|used| used.member == member);
            let own = reach(structs, uses.clone());
            let names = (own.len() < all.len()).then(|| self.names(uses, structs));
            let name = |id: StructId| names.as_ref().map_or(&structs[id.0].name, |own| &own[&id]);
            own.iter().map(|&(id, _)| Alias { id, name: name(id).clone() }).collect()
        });
        let aliases = aliases.collect();
        (all.into_iter().map(|(id, _)| id).collect(), aliases)
    }
}

pub fn name_fields(host: &mut HostStruct) {
    let sources: Vec<&str> = host.fields.iter().map(|field| field.source_name.as_str()).collect();
    let names = unique(Case::Field, &sources, &[]);
    host.fields.iter_mut().zip(names).for_each(|(field, name)| field.name = name);
}

/// The structs that a struct holds or leads to, and whether an address is on the way.
fn targets(host: &HostStruct) -> impl DoubleEndedIterator<Item = (StructId, bool)> {
    let elements =
        host.elements.iter().filter_map(|elements| Some((elements.ty.target()?.0, true)));
    host.fields.iter().filter_map(|field| field.ty.target()).chain(elements)
}

/// Each struct that `uses` lead to, with the first use that does.
pub fn reach<'a>(
    structs: &[HostStruct],
    uses: impl Iterator<Item = &'a Use>,
) -> Vec<(StructId, &'a Use)> {
    let (mut seen, mut reached) = (vec![false; structs.len()], Vec::new());
    for used in uses {
        let mut pending: Vec<_> = used.ty.target().into_iter().collect();
        while let Some((id, _)) = pending.pop() {
            if !std::mem::replace(&mut seen[id.0], true) {
                reached.push((id, used));
                pending.extend(targets(&structs[id.0]).rev());
            }
        }
    }
    reached
}

/// Hides the structs that lie only inside replaced ones.
pub fn hide_replaced(structs: &mut [HostStruct], uses: &[Use]) {
    // Each struct is visited at most once in the open and once inside a replaced one.
    let mut seen = vec![[false; 2]; structs.len()];
    let mut pending: Vec<_> =
        uses.iter().filter_map(|used| Some((used.ty.target()?.0, false))).collect();
    while let Some((id, inside)) = pending.pop() {
        if !std::mem::replace(&mut seen[id.0][usize::from(inside)], true) {
            let inside = inside || structs[id.0].role != Role::Generated;
            pending
                .extend(targets(&structs[id.0]).map(|(target, apart)| (target, inside && !apart)));
        }
    }
    for (host, [open, _]) in structs.iter_mut().zip(seen) {
        if !open && host.role == Role::Generated {
            host.role = Role::Hidden;
        }
    }
}
