//! Matches the names in `types`, `vertex` and `formats` with what was planned.

use super::lowering::Variant;
use super::names::not_among;
use super::request::{Problem, Request};
use super::structs::{Fit, HostStruct, Role};
use super::{MemberPlan, Plan};

/// Puts the user's types in place. Within a member, the member's own names count too.
pub fn replace_types(
    request: &Request,
    plan: &mut Plan<'_>,
    variants: &[Variant],
    problems: &mut Vec<Problem>,
) {
    for (scope, options) in request.scopes() {
        for option in &options.types {
            let (name, ty) = &option.value;
            let (mut known, mut found) = (Vec::new(), false);
            let mut offer = |host: &mut HostStruct, known_as: String, fit: Fit| {
                if known_as == *name {
                    if matches!(host.role, Role::Replaced { ty: other, .. } if other != *ty) {
                        problems.push(Problem {
                            site: option.site,
                            message: format!("`{name}` is replaced twice"),
                        });
                    }
                    host.role = Role::Replaced { ty: *ty, site: option.site, fit };
                    found = true;
                }
                known.push(known_as);
            };
            let blocks: Vec<_> = match scope {
                Some(member) => plan.members[member]
                    .aliases
                    .iter()
                    .map(|alias| (alias.id, alias.name.clone()))
                    .collect(),
                None => {
                    plan.order.iter().map(|&id| (id, plan.structs[id.0].name.clone())).collect()
                }
            };
            for (id, known_as) in blocks {
                let Variant { max_alignment, uploaded, .. } = variants[id.0];
                let fit = uploaded
                    .map_or(Fit::Exact { max_alignment }, |uploaded| Fit::Alone { uploaded });
                offer(&mut plan.structs[id.0], known_as, fit);
            }
            for member in in_scope(&mut plan.members, scope) {
                for host in &mut member.vertex.structs {
                    offer(host, host.name.clone(), Fit::Vertex);
                }
            }
            if !found {
                let message =
                    not_among("generated type", name, &mut known.iter().map(String::as_str));
                problems.push(Problem { site: option.site, message });
            }
        }
    }
}

/// Reports vertex options that had nothing to apply to.
pub fn check_vertex_options(request: &Request, plan: &mut Plan<'_>, problems: &mut Vec<Problem>) {
    for (scope, options) in
        request.scopes().filter(|(_, options)| options.buffers.len() + options.formats.len() > 0)
    {
        let structs =
            in_scope(&mut plan.members, scope).iter().flat_map(|member| &member.vertex.structs);
        let inputs: Vec<&str> = structs
            .flat_map(|host| &host.fields)
            .map(|field| field.name.trim_start_matches("r#"))
            .collect();
        if let Some(buffer) = options.buffers.first().filter(|_| inputs.is_empty()) {
            problems.push(Problem {
                site: buffer.site,
                message: "there is no vertex shader with inputs here".to_owned(),
            });
        }
        for format in
            options.formats.iter().filter(|format| !inputs.contains(&format.value.0.as_str()))
        {
            let message = not_among("vertex input", &format.value.0, &mut inputs.iter().copied());
            problems.push(Problem { site: format.site, message });
        }
    }
}

fn in_scope<'m, 'a>(
    members: &'m mut [MemberPlan<'a>],
    scope: Option<usize>,
) -> &'m mut [MemberPlan<'a>] {
    match scope {
        Some(member) => &mut members[member..=member],
        None => members,
    }
}
