//! Lists what each shader declares, before anything is merged.

use super::error::{LinkErrorKind, Party};
use super::faults::Faults;
use super::merger::{Declared, Merger, Naming};
use super::shaders::{Reach, Shader};
use crate::model::{Binding, Format, Module, Usage, Variable};
use crate::shape::{Lowering, MemberFault, Shape, ShapeId, names};
use crate::spirv::StorageClass;
use crate::vocabulary::{LayoutBinding, Stages};

/// A descriptor variable.
pub(super) struct Descriptor<'a> {
    pub part: Declared<'a>,
    pub binding: LayoutBinding,
    pub used: bool,
}

impl Descriptor<'_> {
    pub fn party(&self) -> Party {
        self.part.origin.party(&self.part.name, self.binding.kind.to_string())
    }
}

/// A push-constant variable. Its offsets are the module's.
pub(super) struct Push<'a> {
    pub part: Declared<'a>,
    pub stages: Stages,
    pub root_parameter: Option<u32>,
}

/// What the shaders of one unit declare.
#[derive(Default)]
pub(super) struct Declarations<'a> {
    pub descriptors: Vec<Descriptor<'a>>,
    pub pushes: Vec<Push<'a>>,
    pub unbound_blocks: Vec<ShapeId>,
}

impl<'a> Declarations<'a> {
    pub fn of(shaders: &[Shader<'a>], merger: &mut Merger) -> Self {
        let mut declared = Self::default();
        for shader in shaders {
            let lowering = &mut Lowering::new(&shader.module, shader.dialect, &mut merger.draft);
            // In slot order, so that a nameless struct is named after the first slot that holds it.
            for binding in shader.module.bindings_by_slot() {
                if !shader.reach[binding.variable().index()].is_dropped() {
                    declared.descriptors.push(descriptor(shader, binding, lowering));
                }
            }
            declared.add_pushes(shader, lowering, &mut merger.faults);
            declared.add_unbound(shader, lowering, &mut merger.faults);
            for (member, fault) in lowering.faults.drain(..) {
                let (file, fault) = (shader.origin.file.to_owned(), Box::new(fault));
                merger
                    .unfit_members
                    .blame(shader.origin, LinkErrorKind::Member { file, member, fault });
            }
        }
        declared
    }

    fn add_pushes<'m>(
        &mut self,
        shader: &'m Shader<'a>,
        lowering: &mut Lowering<'m>,
        faults: &mut Faults,
    ) {
        let module = &*shader.module;
        let has_several = module.push_constants().nth(1).is_some();
        let uses_a_push = module.push_constants().any(|push| shader.reach[push.index()].is_used());
        for variable in module.push_constants() {
            let (reach, root) = (shader.reach[variable.index()], root_constants(variable));
            // A stage has one push block, so an unused one yields to a used one.
            if reach.stages.is_empty() || uses_a_push && !reach.is_used() && root.is_none() {
                continue;
            }
            let root_parameter = root.map(|(parameter, _)| parameter);
            let made = match root_parameter {
                Some(index) => format!("{}{index}", names::PUSH_CONSTANTS),
                None => names::PUSH_CONSTANTS.to_owned(),
            };
            let mut part = declared(shader, variable, lowering.name_of(variable.ty()), &made);
            let mut block = lowering.block(variable.ty(), Some(variable), &made);
            if lowering.draft.shapes.runtime_array(block).is_some() {
                lowering.faults.push((part.name.clone(), MemberFault::MisplacedRuntimeArray));
            } else if !matches!(lowering.draft.shapes[block], Shape::Struct(_) | Shape::Bytes(_)) {
                block = lowering.draft.wrapped(block, made);
            }
            if has_several && part.name == names::SLANG_PARAMETERS {
                part.name = parameters_name(module, reach);
                block = lowering.draft.renamed(block, &part.name).unwrap_or(block);
            }
            // DXC accepts a root parameter that is too small for its constant buffer.
            let needed = lowering.draft.shapes.extent(block).div_ceil(4);
            if let Some((_, words)) = root.filter(|&(_, words)| needed > words.into()) {
                let (file, name) = (shader.origin.file.to_owned(), part.name.clone());
                faults.blame(
                    shader.origin,
                    LinkErrorKind::RootConstants { file, name, needed, words },
                );
            }
            part.block = Some(block);
            self.pushes.push(Push { part, stages: reach.stages, root_parameter });
        }
    }

    fn add_unbound<'m>(
        &mut self,
        shader: &'m Shader,
        lowering: &mut Lowering<'m>,
        faults: &mut Faults,
    ) {
        let (module, origin) = (&*shader.module, shader.origin);
        for (variable, &reach) in
            module.variables().zip(&shader.reach).filter(|it| !it.1.is_dropped())
        {
            let (class, element) = (variable.storage_class(), variable.ty().innermost());
            if class == StorageClass::SHADER_RECORD_BUFFER_KHR {
                self.unbound_blocks.push(shader_record(variable, reach, lowering));
            } else if !variable.lacks_slot() {
                continue;
            } else if module.format() == Format::SpirV {
                let name = declared(shader, variable, lowering.name_of(element), "unnamed").name;
                faults
                    .blame(origin, LinkErrorKind::NoBinding { file: origin.file.to_owned(), name });
            } else if class != StorageClass::UNIFORM_CONSTANT {
                // A DXIL library may leave its registers to the linker, which keeps the layouts.
                self.unbound_blocks.push(lowering.block(element, Some(variable), "unbound"));
            }
        }
        for (index, ty) in module.heap_blocks().enumerate() {
            self.unbound_blocks.push(lowering.block(ty, None, &names::of_heap_block(index)));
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

/// A variable without its block. It goes by its own name, else by its block's, else by `made`.
fn declared<'a>(
    shader: &Shader<'a>,
    variable: Variable,
    block: Option<&str>,
    made: &str,
) -> Declared<'a> {
    let (name, naming) = match (names::of_variable(variable.name()), block) {
        (Some(name), _) => (name, Naming::Own),
        (None, Some(name)) => (name.to_owned(), Naming::Block),
        (None, None) => (made.to_owned(), Naming::Made),
    };
    let Shader { origin, rank, .. } = *shader;
    Declared {
        origin,
        rank,
        variable: variable.index(),
        module: shader.source,
        name,
        naming,
        block: None,
    }
}

fn descriptor<'a, 'm>(
    shader: &Shader<'a>,
    own: Binding<'m>,
    lowering: &mut Lowering<'m>,
) -> Descriptor<'a> {
    let (variable, slot, element) = (own.variable(), own.slot(), own.element());
    let (reach, made) = (shader.reach[variable.index()], slot.to_name());
    let block = own.block().map(|ty| lowering.block(ty, Some(variable), &made));
    let part = declared(shader, variable, block.and(lowering.name_of(element)), &made);
    let min_size = block.map_or(0, |block| lowering.draft.shapes.min_binding_size(block));
    let binding = LayoutBinding {
        stages: reach.stages,
        comparison: reach.usage.contains(Usage::COMPARE),
        min_size,
        ..own.descriptor()
    };
    Descriptor { part: Declared { block, ..part }, binding, used: reach.is_used() }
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
