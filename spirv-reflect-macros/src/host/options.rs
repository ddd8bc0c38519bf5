//! Matches the names in `types`, `vertex` and `formats` with what was planned.

use super::Plan;
use super::structs::{HostField, HostStruct, Role, StructId};
use crate::names::not_among;
use crate::request::{At, MemberType, Options, Problem, Request, UserType};

/// The member that some options belong to, or `None` for the whole request.
type Scope = Option<usize>;

/// A struct of the blocks or, with `vertex_of`, a vertex of that member.
#[derive(Clone, Copy)]
struct Found {
    vertex_of: Option<usize>,
    id: StructId,
}

impl Plan<'_> {
    fn members_in(&self, scope: Scope) -> std::ops::Range<usize> {
        scope.map_or(0..self.members.len(), |member| member..member + 1)
    }

    /// The structs called `name`. Within a member, the member's own names count.
    fn find(&self, scope: Scope, name: &str) -> Result<Vec<Found>, String> {
        let block = |id| Found { vertex_of: None, id };
        let mut known: Vec<(&str, Found)> = match scope {
            Some(member) => {
                self.members[member].aliases.iter().map(|it| (&*it.name, block(it.id))).collect()
            }
            None => self.order.iter().map(|&id| (&*self.structs[id.0].name, block(id))).collect(),
        };
        for member in self.members_in(scope) {
            for (index, host) in self.members[member].vertex.structs.iter().enumerate() {
                known.push((&host.name, Found { vertex_of: Some(member), id: StructId(index) }));
            }
        }
        let found: Vec<_> = known.iter().filter(|it| it.0 == name).map(|it| it.1).collect();
        if found.is_empty() {
            return Err(not_among("generated type", name, known.iter().map(|it| it.0)));
        }
        Ok(found)
    }

    fn host(&mut self, Found { vertex_of, id }: Found) -> &mut HostStruct {
        match vertex_of {
            Some(member) => &mut self.members[member].vertex.structs[id.0],
            None => &mut self.structs[id.0],
        }
    }

    /// Applies `types(Light = crate::Light)`.
    pub(super) fn replace(
        &mut self,
        scope: Scope,
        &At { site, value: (ref name, ty) }: &At<(String, UserType)>,
    ) -> Result<(), String> {
        for found in self.find(scope, name)? {
            let host = self.host(found);
            if matches!(host.role, Role::Replaced { .. }) {
                return Err(format!("`{name}` is replaced twice"));
            }
            host.role = Role::Replaced { ty, site };
        }
        Ok(())
    }

    /// Applies `types(Light.color = crate::Color)`, once all structs have their roles.
    pub(super) fn vouch(&mut self, scope: Scope, option: &MemberType) -> Result<(), String> {
        let MemberType { owner, member, ty } = option;
        for found in self.find(scope, owner)? {
            let host = self.host(found);
            let Some(index) = host.fields.iter().position(|field| field.label() == member) else {
                let known = host.fields.iter().map(HostField::label);
                return Err(not_among("member", member, known));
            };
            if host.vouched.insert(index, *ty).is_some() {
                return Err(format!("`{owner}.{member}` is given twice"));
            }
        }
        Ok(())
    }

    /// Applies `derive(...)`.
    pub(super) fn derive(&mut self, request: &Request) {
        let derives: Vec<_> = request.scopes().flat_map(|(_, it)| &it.derives).copied().collect();
        let of_members = self.members.iter_mut().flat_map(|member| {
            let specialization = member.specialization.as_mut().map(|it| &mut it.host);
            member.vertex.structs.iter_mut().chain(specialization)
        });
        for host in self.structs.iter_mut().chain(of_members).filter(|host| !host.is_foreign()) {
            host.derives.clone_from(&derives);
        }
    }

    /// The vertex options that have nothing to apply to.
    pub(super) fn unused_vertex_options(&self, scope: Scope, options: &Options) -> Vec<Problem> {
        let vertices =
            self.members[self.members_in(scope)].iter().flat_map(|it| &it.vertex.structs);
        let inputs = vertices.flat_map(|host| &host.fields).map(HostField::label);
        let buffer = options.buffers.first().filter(|_| inputs.clone().next().is_none());
        let buffer =
            buffer.map(|it| it.problem("there is no vertex shader with inputs here; list it with these, or remove this option".into()));
        let formats =
            options.formats.iter().filter(|it| inputs.clone().all(|name| name != it.value.0));
        let formats =
            formats.map(|it| it.problem(not_among("vertex input", &it.value.0, inputs.clone())));
        buffer.into_iter().chain(formats).collect()
    }
}
