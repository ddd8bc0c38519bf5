//! Makes every decision about the generated code, and finds every fault. The result is plain data.

mod blocks;
mod checks;
mod comments;
mod constants;
pub mod docs;
mod fingerprints;
mod given;
mod limit;
mod linking;
mod lowering;
mod math;
mod members;
mod namesakes;
mod options;
mod rules;
#[cfg(feature = "sdl3")]
pub mod sdl;
mod sets;
mod settings;
mod sizes;
mod sources;
mod specialization;
mod step_mode;
mod steps;
mod structs;
mod types;
mod vertex;

use std::collections::BTreeSet;

use spirv_reflect_core::compile::MemberComments;
use spirv_reflect_core::link::Program;

use self::blocks::Blocks;
pub use self::checks::{Demand, Part, Route, TypeCheck};
pub use self::constants::{BindingClass, BindingPlan, Constants, PushPlan};
pub use self::given::{Condition, Given, Rule};
pub use self::sets::{SetField, SetPlan, SetsPlan};
use self::settings::Settings;
use self::sources::SourcesPlan;
pub use self::specialization::{AxisPlan, SpecializationPlan, WorkgroupPlan};
pub use self::structs::*;
use self::types::{Alias, Use};
use self::vertex::VertexPlanner;
pub use self::vertex::{AttributePlan, BufferPlan, VertexPlan};
use crate::request::{MemberRequest, Problem, Request, ShaderFile};

pub struct Plan<'a> {
    pub settings: Settings<'a>,
    /// The structs of all blocks.
    pub structs: Vec<HostStruct>,
    /// The order in which to print them.
    pub order: Vec<StructId>,
    /// One for each of them that the user replaces.
    pub checks: Vec<TypeCheck>,
    pub shared: Constants,
    pub shared_sets: SetsPlan,
    pub members: Vec<MemberPlan<'a>>,
}

impl Plan<'_> {
    pub fn is_group(&self) -> bool {
        self.settings.group.is_some()
    }

    /// Every file that was read for a member with sources.
    pub fn source_files(&self) -> BTreeSet<&str> {
        let sources = self.members.iter().filter_map(|member| member.sources.as_ref());
        sources.flat_map(|it| it.files.iter().copied()).collect()
    }
}

pub struct MemberPlan<'a> {
    pub request: &'a MemberRequest,
    pub files: &'a [ShaderFile],
    pub program: Program,
    pub aliases: Vec<Alias>,
    pub constants: Constants,
    /// One for each of the program's entry points.
    pub entry_names: Vec<String>,
    pub sets: Vec<SetsPlan>,
    pub vertex: VertexPlan,
    pub specialization: Option<SpecializationPlan>,
    pub sources: Option<SourcesPlan<'a>>,
    #[cfg(feature = "sdl3")]
    pub sdl: Vec<Result<sdl::SdlEntry, String>>,
}

impl MemberPlan<'_> {
    /// Whether one layout serves all its entry points.
    pub fn has_layout(&self) -> bool {
        self.program.layout.is_some() || self.constants.given.layout.is_some()
    }
}

pub fn plan<'a>(
    request: &'a Request,
    files: &'a [Vec<ShaderFile>],
    comments: &MemberComments,
) -> Result<Plan<'a>, Vec<Problem>> {
    let mut settings = Settings::new(request, files)?;
    let group = linking::link(request, files, &mut settings)?;
    let mut problems = Vec::new();

    let Blocks { structs, order, uses, mut shared, mut constants, aliases } =
        blocks::plan(request, files, comments, &group, &mut problems);
    given::plan(request, &group, &mut shared, &mut constants, &mut problems);

    let shared_sets = if request.has_sets { sets::shared(&shared) } else { SetsPlan::default() };
    let (checks, members) = (Vec::new(), Vec::new());
    let mut plan = Plan { settings, structs, order, checks, shared, shared_sets, members };
    for (index, ((mut program, constants), aliases)) in
        group.members.into_iter().zip(constants).zip(aliases).enumerate()
    {
        let (member, files) = (&request.members[index], &files[index]);
        let scopes = || request.group.iter().chain([&member.options]);
        let entry_names = constants::entry_names(&program, files);
        let vertex = VertexPlanner {
            buffers: scopes()
                .map(|options| &options.buffers[..])
                .rfind(|buffers| !buffers.is_empty())
                .unwrap_or_default(),
            formats: &scopes().flat_map(|options| &options.formats).collect::<Vec<_>>(),
            math: request.math(),
            site: member.paths[0].site,
            problems: &mut problems,
        }
        .plan(&program, &entry_names);
        sources::use_optimized(&mut program, files, &mut problems);
        let specialization = specialization::plan(&program, &entry_names);
        let sets = if request.has_sets {
            sets::member(&program, &entry_names, &constants, &plan.shared.bindings)
        } else {
            Vec::new()
        };
        plan.members.push(MemberPlan {
            request: member,
            files,
            program,
            aliases,
            constants,
            entry_names,
            sets,
            vertex,
            specialization,
            sources: sources::plan(files),
            #[cfg(feature = "sdl3")]
            sdl: Vec::new(),
        });
    }
    #[cfg(feature = "sdl3")]
    for member in &mut plan.members {
        member.sdl = sdl::plan(member);
    }
    if problems.is_empty() {
        for (scope, options) in request.scopes() {
            problems.extend(plan.unused_vertex_options(scope, options));
        }
        use_own_types(request, &mut plan, &uses, &mut problems);
    }
    plan.derive(request);
    members::check_names(&plan, &mut problems);
    problems
        .extend(limit::exceeded(&plan).map(|message| Problem { site: request.site(), message }));
    if problems.is_empty() { Ok(plan) } else { Err(problems) }
}

/// Applies `types(...)`, and plans its checks.
fn use_own_types(
    request: &Request,
    plan: &mut Plan<'_>,
    uses: &[Use],
    problems: &mut Vec<Problem>,
) {
    for (scope, options) in request.scopes() {
        for option in &options.types {
            problems.extend(plan.replace(scope, option).err().map(|it| option.problem(it)));
        }
    }
    types::hide_replaced(&mut plan.structs, uses);
    for (scope, options) in request.scopes() {
        for option in &options.member_types {
            problems.extend(plan.vouch(scope, &option.value).err().map(|it| option.problem(it)));
        }
    }
    plan.checks = checks::plan(&plan.structs, problems);
    for MemberPlan { vertex, .. } in &mut plan.members {
        vertex.checks = checks::plan(&vertex.structs, problems);
    }
}
