//! Lists what each shader declares, before anything is merged.

use super::linker::{BlockPart, Linker, Origin, Purpose};
use super::reach::Reach;
use super::shaders::Shader;
use crate::link::LinkErrorKind;
use crate::model::{Binding, Format, Module, Usage, Variable};
use crate::shape::{Lowering, MemberFault, Shape, ShapeId, names};
use crate::spirv::StorageClass;
use crate::vocabulary::{LayoutBinding, Stages, limits};

/// Where a variable's name comes from, worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Naming {
    Made,
    Block,
    Own,
}

/// A descriptor variable.
pub(super) struct Descriptor<'a> {
    pub origin: Origin<'a>,
    pub variable: usize,
    pub name: String,
    pub naming: Naming,
    pub binding: LayoutBinding,
    pub used: bool,
    pub block: Option<ShapeId>,
}

/// A push-constant variable. Its offsets are not rebased yet.
pub(super) struct Push<'a> {
    pub origin: Origin<'a>,
    pub variable: usize,
    pub name: String,
    pub naming: Naming,
    pub stages: Stages,
    pub block: ShapeId,
    pub root_parameter: Option<u32>,
}

impl Push<'_> {
    pub fn part(&self) -> BlockPart<'_> {
        BlockPart { origin: self.origin, variable: &self.name, shape: self.block }
    }
}

/// What the shaders of one unit declare.
#[derive(Default)]
pub(super) struct Declarations<'a> {
    pub descriptors: Vec<Descriptor<'a>>,
    pub pushes: Vec<Push<'a>>,
    pub unbound_blocks: Vec<ShapeId>,
}

impl<'a> Declarations<'a> {
    pub fn add(&mut self, shader: &Shader<'a>, linker: &mut Linker) {
        let (module, origin) = (&*shader.module, shader.origin);
        let reach = Reach::of(shader);
        let mut lowering = Lowering::new(module, shader.dialect, &mut linker.draft);

        // In slot order, so that a nameless struct is named after the first slot that holds it.
        let mut highest_set = 0;
        for binding in module.bindings_by_slot() {
            let reach = reach[binding.variable().index()];
            if !reach.is_dropped() && lowering.draft.budget.spend(1) {
                highest_set = binding.slot().set;
                self.descriptors.push(descriptor(origin, binding, reach, &mut lowering));
            }
        }

        let first_push = self.pushes.len();
        self.add_pushes(origin, module, &reach, &mut lowering);

        let mut undecorated = Vec::new();
        for variable in module.variables() {
            let reach = reach[variable.index()];
            if reach.is_dropped() {
                continue;
            }
            let (class, element) = (variable.storage_class(), variable.ty().innermost());
            if class == StorageClass::SHADER_RECORD_BUFFER_KHR {
                self.unbound_blocks.push(shader_record(variable, reach, &mut lowering));
            } else if !variable.lacks_slot() {
                continue;
            } else if module.format() == Format::Dxil {
                // A library may leave its registers to the linker, which keeps the layouts.
                if class != StorageClass::UNIFORM_CONSTANT && lowering.draft.budget.spend(1) {
                    self.unbound_blocks.push(lowering.block(element, Some(variable), "unbound"));
                }
            } else if undecorated.len() < limits::LINK_ERRORS {
                undecorated.push(name(variable, lowering.name_of(element), "unnamed").0);
            }
        }
        for (index, ty) in module.heap_blocks().enumerate() {
            self.unbound_blocks.push(lowering.block(ty, None, &names::of_heap_block(index)));
        }

        let faults = lowering.faults;
        for name in undecorated {
            linker.blame(origin, LinkErrorKind::NoBinding { file: origin.file.to_owned(), name });
        }
        if highest_set > limits::SET_NUMBER {
            let (what, limit) = ("a descriptor set's number", limits::SET_NUMBER.into());
            linker.blame(origin, LinkErrorKind::Limit { what, limit });
        }
        if linker.wants_interface() {
            for push in &self.pushes[first_push..] {
                check_room(module, push, linker);
            }
        }
        if matches!(linker.purpose, Purpose::Host | Purpose::Reload) {
            for (member, fault) in faults {
                let (file, fault) = (origin.file.to_owned(), Box::new(fault));
                linker.blame(origin, LinkErrorKind::Member { file, member, fault });
            }
        }
    }

    fn add_pushes<'m>(
        &mut self,
        origin: Origin<'a>,
        module: &'m Module,
        reach: &[Reach],
        lowering: &mut Lowering<'m>,
    ) {
        let has_several = module.push_constants().nth(1).is_some();
        let uses_a_push = module.push_constants().any(|push| reach[push.index()].is_used());
        for variable in module.push_constants() {
            let reach = reach[variable.index()];
            // A stage has one push block, so an unused one yields to a used one.
            let yields = uses_a_push && !reach.is_used() && root_constants(variable).is_none();
            if reach.stages.is_empty() || yields || !lowering.draft.budget.spend(1) {
                continue;
            }
            let mut push = push(origin, variable, reach.stages, lowering);
            if has_several && push.name == names::SLANG_PARAMETERS {
                push.name = parameters_name(module, reach);
                push.block = lowering.draft.renamed(push.block, &push.name).unwrap_or(push.block);
            }
            self.pushes.push(push);
        }
    }
}

/// Slang calls the parameters of every entry point the same.
fn parameters_name(module: &Module, reach: Reach) -> String {
    let entry = module.text(module.entry_points[reach.entry].name);
    format!("{}_params", entry.unwrap_or_default())
}

fn shader_record<'m>(variable: Variable<'m>, reach: Reach, lowering: &mut Lowering<'m>) -> ShapeId {
    let block = lowering.block(variable.ty(), Some(variable), names::SHADER_RECORD);
    let is_shared_name =
        variable.name() == Some(names::SLANG_PARAMETERS) && variable.module.entry_points.len() > 1;
    if !is_shared_name || !reach.is_used() {
        return block;
    }
    lowering.draft.renamed(block, &parameters_name(variable.module, reach)).unwrap_or(block)
}

fn name(variable: Variable, block: Option<&str>, made: &str) -> (String, Naming) {
    match (names::of_variable(variable.name()), block) {
        (Some(name), _) => (name, Naming::Own),
        (None, Some(name)) => (name.to_owned(), Naming::Block),
        (None, None) => (made.to_owned(), Naming::Made),
    }
}

fn descriptor<'a, 'm>(
    origin: Origin<'a>,
    declared: Binding<'m>,
    reach: Reach,
    lowering: &mut Lowering<'m>,
) -> Descriptor<'a> {
    let (variable, slot, kind) = (declared.variable(), declared.slot(), declared.kind());
    let (element, made) = (declared.element(), slot.to_name());
    let block = declared.block().map(|ty| lowering.block(ty, Some(variable), &made));
    let (name, naming) = name(variable, block.and(lowering.name_of(element)), &made);
    lowering.draft.budget.spend_on_text(&name);
    let min_size = block.map_or(0, |block| lowering.draft.shapes.min_binding_size(block));
    let binding = LayoutBinding {
        class: slot.class,
        count: declared.count(),
        array: variable.ty().id() != element.id(),
        access: declared.access(),
        image: declared.image(),
        comparison: reach.usage.contains(Usage::COMPARE),
        ..LayoutBinding::new("", slot.set, slot.binding, kind, reach.stages.bits(), min_size)
    };
    let used = reach.is_used();
    Descriptor { origin, variable: variable.index(), name, naming, binding, used, block }
}

fn push<'a, 'm>(
    origin: Origin<'a>,
    variable: Variable<'m>,
    stages: Stages,
    lowering: &mut Lowering<'m>,
) -> Push<'a> {
    let root_parameter = root_constants(variable).map(|(parameter, _)| parameter);
    let made = match root_parameter {
        Some(index) => format!("{}{index}", names::PUSH_CONSTANTS),
        None => names::PUSH_CONSTANTS.to_owned(),
    };
    let (name, naming) = name(variable, lowering.name_of(variable.ty()), &made);
    lowering.draft.budget.spend_on_text(&name);
    let mut block = lowering.block(variable.ty(), Some(variable), &made);
    let shapes = &lowering.draft.shapes;
    if shapes.runtime_stride(block).is_some() {
        lowering.faults.push((name.clone(), MemberFault::MisplacedRuntimeArray));
    } else if !matches!(shapes[block], Shape::Struct(_) | Shape::Bytes(_)) {
        block = lowering.draft.wrapped(block, made);
    }
    Push { origin, variable: variable.index(), name, naming, stages, block, root_parameter }
}

/// DXC accepts a root parameter that is too small for its constant buffer.
fn check_room(module: &Module, push: &Push, linker: &mut Linker) {
    let needed = linker.draft.shapes.extent(push.block).div_ceil(4);
    if let Some((_, words)) = root_constants(Variable { module, index: push.variable as u32 })
        && needed > words.into()
    {
        let (file, name) = (push.origin.file.to_owned(), push.name.clone());
        linker.blame(push.origin, LinkErrorKind::RootConstants { file, name, needed, words });
    }
}

/// The index of the root parameter that fills a variable, and how many words it holds.
#[cfg_attr(not(feature = "dxil"), expect(unused_variables))]
fn root_constants(variable: Variable) -> Option<(u32, u32)> {
    #[cfg(feature = "dxil")]
    if let Some(info) = variable.module.dxil() {
        return info.resource(variable)?.root_constants.map(|root| (root.parameter, root.words));
    }
    None
}
