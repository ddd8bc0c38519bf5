//! Makes every decision about the generated code, and finds every fault. The result is plain data.

mod checks;
mod constants;
pub mod docs;
mod fingerprints;
mod limit;
pub mod linking;
mod lowering;
mod math;
mod members;
mod names;
mod namesakes;
mod options;
mod recipe;
mod request;
mod rules;
pub mod settings;
mod sizes;
mod sources;
mod specialization;
mod step_mode;
mod steps;
mod structs;
mod types;
mod vertex;

use spirv_reflect_core::shape::{ShapeId, Spelling, Struct};
use spirv_reflect_core::{Group, Program};

pub use self::checks::{Demand, Part, Route, TypeCheck};
use self::constants::is_uniform;
pub use self::constants::{BindingClass, BindingPlan, Constants, PushPlan};
use self::lowering::Lowering;
pub use self::names::{member_name, module_name};
pub use self::recipe::{Built, OwnedRecipe};
pub use self::request::*;
use self::settings::Settings;
pub use self::sources::SourcesPlan;
pub use self::specialization::{AxisPlan, SpecializationPlan, WorkgroupPlan};
pub use self::structs::*;
use self::types::{Alias, Naming, Use};
use self::vertex::VertexPlanner;
pub use self::vertex::{AttributePlan, BufferPlan, VertexPlan};

pub struct Plan<'a> {
    pub settings: Settings<'a>,
    /// The structs of all blocks.
    pub structs: Vec<HostStruct>,
    /// The order in which to print them.
    pub order: Vec<StructId>,
    /// One for each of them that the user replaces.
    pub checks: Vec<TypeCheck>,
    pub shared: Constants,
    pub members: Vec<MemberPlan<'a>>,
}

impl Plan<'_> {
    pub fn is_group(&self) -> bool {
        self.settings.group.is_some()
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
    pub vertex: VertexPlan,
    pub specialization: Option<SpecializationPlan>,
    pub sources: Option<SourcesPlan<'a>>,
}

pub fn plan<'a>(
    request: &'a Request,
    files: &'a [Vec<ShaderFile>],
) -> Result<Plan<'a>, Vec<Problem>> {
    let mut settings = Settings::new(request, files)?;
    let Group { shapes, members: programs, shared_resources, shared_push_blocks, .. } =
        linking::link(request, files, &mut settings)?;
    let first_path = request.members[0].paths[0].site;
    let math = request.scopes().find_map(|(_, options)| options.math);
    let mut problems = Vec::new();

    let replaced = |shape: &Struct| {
        let mut names =
            request.scopes().flat_map(|(_, options)| &options.types).map(|option| &option.value.0);
        names.any(|name| name.contains(&names::Case::Type.of(&shape.name)))
    };
    let steps = steps::settle(request, &shapes, first_path, &mut problems);
    let sizings = sizes::plan(&shapes, uniform_blocks(&programs), &steps, math, replaced);
    let spelling = Spelling::of(files.iter().flatten().map(|file| &file.module));
    let mut lowering = Lowering::new(&shapes, &sizings, &steps, math, spelling);
    let shared = Constants::new(&shared_resources, &shared_push_blocks, &shapes, &mut lowering);
    let (mut uses, mut constants) = (Vec::new(), Vec::new());
    for (member, program) in programs.iter().enumerate() {
        constants.push(Constants::new(
            &program.resources,
            &program.push_blocks,
            &shapes,
            &mut lowering,
        ));
        constants[member].add_uses(member, &mut uses);
        for &shape in &program.unbound_blocks {
            let block = lowering.unbound_block(shape);
            uses.extend(block.types().map(|ty| Use {
                ty: ty.clone(),
                member,
                place: "unbound".to_owned(),
                owner: String::new(),
                uniform: false,
            }));
        }
    }
    lowering.finish();
    let Lowering { mut structs, variants, mut faults, .. } = lowering;
    faults.dedup();
    problems.extend(faults.into_iter().map(|message| Problem { site: first_path, message }));

    let member_names: Vec<&str> =
        request.members.iter().map(|member| member.name.as_str()).collect();
    let naming = Naming {
        shapes: &shapes,
        sizings: &sizings,
        variants: &variants,
        uses: &uses,
        member_names: &member_names,
    };
    let (order, aliases) = naming.name(&mut structs);

    let mut plan =
        Plan { settings, structs, order, checks: Vec::new(), shared, members: Vec::new() };
    for (index, ((mut program, constants), aliases)) in
        programs.into_iter().zip(constants).zip(aliases).enumerate()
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
            math,
            site: member.paths[0].site,
            problems: &mut problems,
        }
        .plan(&program, &entry_names);
        sources::use_optimized(&mut program, files, &mut problems);
        let specialization = specialization::plan(&program, &entry_names);
        plan.members.push(MemberPlan {
            request: member,
            files,
            program,
            aliases,
            constants,
            entry_names,
            vertex,
            specialization,
            sources: sources::plan(files),
        });
    }
    if problems.is_empty() {
        for (scope, options) in request.scopes() {
            problems.extend(plan.unused_vertex_options(scope, options));
        }
        use_own_types(request, &mut plan, &uses, &mut problems);
    }
    members::check_names(&plan, &mut problems);
    problems.extend(limit::exceeded(&plan).map(|message| Problem { site: first_path, message }));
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

fn uniform_blocks(programs: &[Program]) -> impl Iterator<Item = ShapeId> {
    let resources = programs.iter().flat_map(|program| &program.resources);
    resources.filter(|it| is_uniform(&it.descriptor)).filter_map(|it| it.block)
}
