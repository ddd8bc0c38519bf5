//! The result of linking. Names are the source's, without compiler noise, and need not be unique.

use std::sync::Arc;

use super::error::LinkError;
use crate::model::{Axis, Module, Usage, WorkgroupSize};
use crate::shape::{ShapeId, Shapes, Spelling, names};
use crate::validate::OwnedRequirements;
use crate::vocabulary::{
    BindingFlags, Count, LayoutBinding, OwnedLayout, PushConstantRange, Scalar, Stage, Stages,
    VertexInput,
};

/// Pipelines that were linked together, and the layouts of all their blocks.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// The table that every [`ShapeId`] in the group refers to. Equal shapes have one id.
    pub shapes: Arc<Shapes>,
    /// One for each unit, in order.
    pub members: Vec<Program>,
    /// The resources of the shared sets. Each member holds them too.
    pub shared_resources: Vec<Resource>,
    /// The push constants, if they are shared. Each member holds them too.
    pub shared_push_blocks: Vec<PushBlock>,
    /// Where stages call the same bytes differently: the member's name, and the one that lost.
    pub(crate) synonyms: Vec<(String, String)>,
}

/// The merged interface of a pipeline, or of a module's independent entry points.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The table that its [`ShapeId`]s refer to. In a group, that is [`Group::shapes`]; after
    /// [`Program::link`], equal shapes may have different ids.
    pub shapes: Arc<Shapes>,
    /// The members that cannot become fields of a host struct, and that the shapes may lack.
    /// [`Group::link`] refuses them.
    pub unfit_members: Vec<LinkError>,
    /// How its sources write types.
    pub spelling: Spelling,
    /// The entry points that were kept, in the order of the sources.
    pub entries: Vec<LinkedEntry>,
    /// The descriptor variables, sorted by slot. One that several stages declare appears once.
    pub resources: Vec<Resource>,
    /// The push-constant blocks. Those whose ranges were merged are one.
    pub push_blocks: Vec<PushBlock>,
    /// Blocks that no binding holds: those of descriptor heaps, of shader records, and of a DXIL
    /// library's resources that have no register. Also the addresses that only a cast leads to.
    pub unbound_blocks: Vec<ShapeId>,
    /// The layout that serves every entry point. `None` where independent ones clash.
    pub layout: Option<OwnedLayout>,
    /// The specialization constants that are still open, one for each id, sorted by id.
    pub open_constants: Vec<LinkedConstant>,
    /// The specialization constants that were fixed, by a setting or because they size something.
    pub fixed_constants: Vec<LinkedConstant>,
    /// For each source, its code with the fixed constants written in. `None` if that changed nothing.
    pub rewritten: Vec<Option<Vec<u32>>>,
    /// What a Vulkan device needs. `None` for DXIL.
    pub requirements: Option<OwnedRequirements>,
}

/// An entry point of a [`Program`].
#[derive(Clone, Debug)]
pub struct LinkedEntry {
    /// The name that a pipeline asks for.
    pub name: String,
    /// The stage.
    pub stage: Stage,
    /// The index of the source that holds it.
    pub source: usize,
    /// The workgroup size, after fixing constants.
    pub workgroup_size: Option<WorkgroupSize>,
    /// Its own layout, where [`Program::layout`] is `None`.
    pub own_layout: Option<OwnedLayout>,
    /// Its shader record, which is one of [`Program::unbound_blocks`].
    pub shader_record: Option<ShapeId>,
    /// The inputs of a vertex shader that come from buffers, sorted by location.
    pub vertex_inputs: Vec<VertexInput>,
}

/// A descriptor variable of a [`Program`].
#[derive(Clone, Debug)]
pub struct Resource {
    /// The variable's name, else its block's, else one made from the slot.
    pub name: String,
    /// Its slot's entry in the layout, but with this variable's own image type and access. In a
    /// mutable slot the kind is the variable's own too.
    pub descriptor: LayoutBinding,
    /// A buffer's contents: the union of what the stages declare. A struct, a runtime array where
    /// the block has no other member, a bare value, or bytes.
    pub block: Option<ShapeId>,
    /// Whether the code of any entry point names it.
    pub used: bool,
    /// What the code does with its descriptor, through any variable of the slot. For a shared
    /// resource, that is this member's code, and in [`Group::shared_resources`] that of all.
    pub usage: Usage,
    /// The stages whose code names it.
    pub(crate) used_by: Stages,
    /// The longest array of a fixed length in its slot, which a given count must cover.
    pub(crate) least_count: u32,
}

impl Resource {
    /// Whether it is a table that the host fills element by element: an array that is declared
    /// without a length or may be filled in part, or a mutable descriptor.
    pub fn is_bindless(&self) -> bool {
        let LayoutBinding { count, array, flags, .. } = self.descriptor;
        let partly = BindingFlags::PARTIALLY_BOUND | BindingFlags::VARIABLE_COUNT;
        count != Count::Fixed(self.least_count)
            || array && flags.intersects(partly)
            || self.descriptor.is_mutable()
    }
}

/// A push-constant block of a [`Program`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PushBlock {
    /// The variable's name, else its block's, else `push_constants`.
    pub name: String,
    /// The bytes that it covers, and the stages that a push of them must name.
    pub range: PushConstantRange,
    /// A struct, a bare value, or bytes. Its offsets count from `range.offset`.
    pub block: ShapeId,
    /// In DXIL, the index of the root parameter.
    pub root_parameter: Option<u32>,
}

/// A specialization constant of a [`Program`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LinkedConstant {
    /// The `SpecId`.
    pub id: u32,
    /// Its name, else the workgroup axis that it sets (`workgroup_size_x`), else `constant_` and the id.
    pub name: String,
    /// Its type.
    pub scalar: Scalar,
    /// The bits of its default or of its fixed value, zero-extended.
    pub bits: u64,
}

impl LinkedConstant {
    /// The constants of a module at their defaults, sorted by id.
    pub(crate) fn all_of(module: &Module) -> Vec<Self> {
        let source_names = module.source_names();
        let mut all = Vec::from_iter(module.spec_constants().map(|constant| {
            let (id, scalar, bits) = (constant.id(), constant.scalar(), constant.bits());
            let name = source_names.constant(constant).unwrap_or_else(|| names::of_constant(id));
            Self { id, name, scalar, bits }
        }));
        for size in module.entry_points().filter_map(|entry| entry.workgroup_size()) {
            for (axis, name) in size.axes.into_iter().zip(names::WORKGROUP_AXES) {
                if let Axis::Constant(id) = axis
                    && let Some(index) = module.spec_constant_index(id)
                    && all[index].name == names::of_constant(id)
                {
                    all[index].name = name.to_owned();
                }
            }
        }
        all
    }
}
