//! Plans `layout = CONST` and `count = CONST`, whose values only rustc knows.

use std::collections::BTreeMap;

use spirv_reflect_core::link::{Group, Program};
use spirv_reflect_core::vocabulary::{Contents, LayoutBinding, Slot};

use super::constants::Constants;
use crate::names::not_among;
use crate::request::{At, Choice, Options, Problem, Request, Site, Symbolic, UserValue};

/// What the host says about the bindings of a member, or about the shared ones.
#[derive(Default)]
pub struct Given {
    pub layout: Option<UserValue>,
    pub counts: BTreeMap<Slot, UserValue>,
    /// What must hold of the values.
    pub conditions: Vec<Condition>,
}

/// A check for rustc to make, about the variable that `subject` describes.
pub struct Condition {
    pub site: Site,
    pub subject: String,
    pub rule: Rule,
}

pub enum Rule {
    /// The layout meets this demand.
    Serves(UserValue, LayoutBinding),
    /// The layout holds the push block with this index.
    Holds(UserValue, usize),
    AtLeast(UserValue, u32),
    Equal(UserValue, UserValue),
}

/// Fills in `given` and the contents, for the shared constants and for those of each member.
pub fn plan(
    request: &Request,
    group: &Group,
    shared: &mut Constants,
    members: &mut [Constants],
    problems: &mut Vec<Problem>,
) {
    let resources = group.members.iter().map(|it| &it.resources).chain([&group.shared_resources]);
    for (constants, resources) in members.iter_mut().chain([&mut *shared]).zip(resources) {
        let contents = Contents::of(resources, &group.shapes);
        constants
            .bindings
            .iter_mut()
            .zip(contents)
            .for_each(|(it, is)| it.descriptor.contents = is);
    }
    for (scope, options) in request.scopes() {
        problems.extend(conflict(request, scope, options));
        for fact in &options.symbolic {
            problems.extend(
                apply(fact, scope, group, shared, members).err().map(|it| fact.problem(it)),
            );
        }
    }
    let of_group = request.group.as_ref().and_then(|options| options.layout.as_ref());
    if let Some(layout) = of_group {
        shared.take_layout(layout.value);
    }
    for ((member, program), constants) in request.members.iter().zip(&group.members).zip(members) {
        if let Some(layout) = member.options.layout.as_ref().or(of_group) {
            run_under(layout, program, constants);
        }
    }
}

fn conflict(request: &Request, scope: Option<usize>, options: &Options) -> Option<Problem> {
    let layout = options.layout.as_ref()?;
    let mut of_group = request.group.iter().flat_map(|it| &it.choices).map(|it| &it.value);
    let shares = of_group.any(|it| {
        matches!(it, Choice::SharedSet(_) | Choice::SharedSetOf(_) | Choice::SharedPushConstants)
    });
    let message = if scope.is_some() && shares {
        "members that share bindings have one layout; give `layout` to the whole group"
    } else if options.choices.iter().any(|it| matches!(it.value, Choice::Stages(_)))
        || !options.facts.is_empty()
        || options.symbolic.iter().any(|it| it.value.1 != Symbolic::Untyped)
    {
        "`layout` decides stages, counts and flags; give `stages` and `bindings` where it is made"
    } else {
        return None;
    };
    Some(layout.problem(message.to_owned()))
}

/// As with the other facts, a shared slot changes in all members.
fn apply(
    &At { site, value: (ref name, fact) }: &At<(String, Symbolic)>,
    scope: Option<usize>,
    group: &Group,
    shared: &mut Constants,
    members: &mut [Constants],
) -> Result<(), String> {
    let in_scope = scope.map_or(0..members.len(), |member| member..member + 1);
    let mut found = Vec::new();
    for member in in_scope.clone() {
        let index = members[member].bindings.iter().position(|it| it.name == *name);
        found.extend(index.map(|index| (member, &group.members[member].resources[index])));
    }
    if found.is_empty() {
        let known = members[in_scope].iter().flat_map(|it| &it.bindings);
        return Err(not_among("binding", name, known.map(|it| it.name.as_str())));
    }
    for (member, resource) in found {
        let slot = resource.descriptor.slot();
        if let Symbolic::Count(count) = fact {
            if !resource.descriptor.takes_count() {
                return Err(format!(
                    "`count` needs an array without a length, and `{name}` is none"
                ));
            }
            let given = &mut members[member].given;
            let earlier = given.counts.get(&slot).filter(|&&earlier| earlier != count);
            let rule = match earlier {
                Some(&earlier) => Rule::Equal(earlier, count),
                None => Rule::AtLeast(count, resource.least_count()),
            };
            given.conditions.push(Condition { site, subject: format!("`{name}`"), rule });
        }
        let is_shared = shared.bindings.iter().any(|it| it.descriptor.slot() == slot);
        let own = if is_shared { &mut *members } else { &mut members[member..=member] };
        for constants in own.iter_mut().chain(is_shared.then_some(&mut *shared)) {
            let there = constants.bindings.iter_mut().filter(|it| it.descriptor.slot() == slot);
            match fact {
                Symbolic::Count(count) => {
                    constants.given.counts.entry(slot).or_insert(count);
                    there.for_each(|it| it.is_bindless = true);
                }
                Symbolic::Untyped => there.for_each(|it| it.descriptor.contents = Contents::ANY),
            }
        }
    }
    Ok(())
}

fn run_under(
    &At { site, value: layout }: &At<UserValue>,
    program: &Program,
    constants: &mut Constants,
) {
    let bindings = constants.bindings.iter().zip(&program.resources).map(|(binding, resource)| {
        let (name, LayoutBinding { kind, contents, .. }) = (&binding.name, binding.descriptor);
        let subject = format!("`{name}` ({kind} at {})", binding.descriptor.slot());
        Condition { site, subject, rule: Rule::Serves(layout, resource.demand(contents)) }
    });
    // A root signature has already placed Direct3D's root constants.
    let blocks = constants.push_blocks.iter().enumerate();
    let blocks = blocks.filter(|(_, it)| it.root_parameter.is_none()).map(|(index, block)| {
        let (name, range) = (&block.name, block.range);
        let subject =
            format!("`{name}` (push constants at bytes {}..{})", range.offset, range.end());
        Condition { site, subject, rule: Rule::Holds(layout, index) }
    });
    constants.given.conditions.extend(bindings.chain(blocks));
    constants.take_layout(layout);
}

impl Constants {
    fn take_layout(&mut self, layout: UserValue) {
        self.given.layout = Some(layout);
        self.bindings.iter_mut().for_each(|it| it.is_bindless |= it.descriptor.takes_count());
    }
}
