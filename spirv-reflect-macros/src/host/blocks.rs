//! Plans the structs of all blocks, and the constants that name them.

use spirv_reflect_core::compile::MemberComments;
use spirv_reflect_core::link::{Group, Program};
use spirv_reflect_core::model::Format;
use spirv_reflect_core::shape::{ShapeId, Spelling, Struct};

use super::constants::{Constants, add_unbound_uses, is_uniform};
use super::lowering::Lowering;
use super::structs::{HostBlock, HostStruct, HostType, StructId};
use super::types::{Alias, Naming, Use};
use super::{comments, sizes, steps};
use crate::names::Case;
use crate::request::{Problem, Request, ShaderFile};

pub struct Blocks {
    pub structs: Vec<HostStruct>,
    /// The order in which a reader meets them.
    pub order: Vec<StructId>,
    pub uses: Vec<Use>,
    pub shared: Constants,
    /// One for each member, like `aliases`.
    pub constants: Vec<Constants>,
    pub aliases: Vec<Vec<Alias>>,
}

pub fn plan(
    request: &Request,
    files: &[Vec<ShaderFile>],
    comments: &MemberComments,
    group: &Group,
    problems: &mut Vec<Problem>,
) -> Blocks {
    let Group { shapes, members: programs, shared_resources, shared_push_blocks, .. } = group;
    let (site, math) = (request.site(), request.math());
    let replaced = |shape: &Struct| may_be_replaced(request, shape);
    let retyped = |shape: &Struct| may_have_own_fields(request, shape);
    let steps = steps::settle(request, shapes, site, problems);
    let sizings = sizes::plan(shapes, uniform_blocks(programs), &steps, math, replaced, retyped);
    let spelling = Spelling::of(files.iter().flatten().map(|file| &file.module));
    let mut lowering = Lowering::new(shapes, &sizings, &steps, math, spelling);
    let shared = Constants::new(shared_resources, shared_push_blocks, shapes, &mut lowering);
    let (mut uses, mut constants) = (Vec::new(), Vec::new());
    for (member, program) in programs.iter().enumerate() {
        constants.push(Constants::new(
            &program.resources,
            &program.push_blocks,
            shapes,
            &mut lowering,
        ));
        constants[member].add_uses(member, &mut uses);
        add_unbound_uses(program, &files[member], member, &mut lowering, &mut uses);
        constants[member].records = records(program, &files[member], &mut lowering);
    }
    lowering.finish();
    let Lowering { mut structs, variants, mut faults, .. } = lowering;
    faults.dedup();
    problems.extend(faults.into_iter().map(|message| Problem { site, message }));

    let member_names: Vec<&str> =
        request.members.iter().map(|member| member.name.as_str()).collect();
    let naming = Naming {
        shapes,
        sizings: &sizings,
        variants: &variants,
        uses: &uses,
        member_names: &member_names,
    };
    let (order, aliases) = naming.name(&mut structs);

    for &id in &order {
        comments::add(comments, naming.shape(id), &mut structs[id.0]);
    }
    Blocks { structs, order, uses, shared, constants, aliases }
}

/// A shader without a record gets `()`, so that the host stops compiling when it gains one. In DXIL,
/// a record holds the arguments of a local root signature, and is no block.
fn records(
    program: &Program,
    files: &[ShaderFile],
    lowering: &mut Lowering<'_>,
) -> Vec<(usize, HostBlock)> {
    let entries = program.entries.iter().enumerate().filter(|(_, entry)| {
        entry.stage.is_ray_tracing() && files[entry.source].module.format() == Format::SpirV
    });
    let records = entries.map(|(index, entry)| match entry.shader_record {
        Some(shape) => (index, lowering.unbound_block(shape)),
        None => (index, HostBlock { header: HostType::Unit, header_size: 0, elements: None }),
    });
    records.collect()
}

/// Structs are named after they are sized, so this goes by the source's name, to which naming only
/// adds. A false yes costs at most some padding.
fn may_be_replaced(request: &Request, shape: &Struct) -> bool {
    let mut options = request.scopes().flat_map(|(_, options)| &options.types);
    options.any(|option| option.value.0.contains(&Case::Type.of(&shape.name)))
}

fn may_have_own_fields(request: &Request, shape: &Struct) -> bool {
    let mut options = request.scopes().flat_map(|(_, options)| &options.member_types);
    options.any(|option| option.value.owner.contains(&Case::Type.of(&shape.name)))
}

fn uniform_blocks(programs: &[Program]) -> impl Iterator<Item = ShapeId> {
    let resources = programs.iter().flat_map(|program| &program.resources);
    resources.filter(|it| is_uniform(&it.descriptor)).filter_map(|it| it.block)
}
