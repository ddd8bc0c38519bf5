//! Lists what each shader declares, before anything is merged.

use std::collections::HashMap;

use super::error::{LinkErrorKind, Party};
use super::faults::Faults;
use super::merger::{Declared, Merger};
use super::shaders::Shader;
use crate::model::{Binding, Format, Usage, Variable};
use crate::shape::{Lowering, MemberFault, Shape, ShapeId};
use crate::spirv::StorageClass;
use crate::vocabulary::{DescriptorKind, LayoutBinding, ScalarClass, Stage, Stages};

/// A descriptor variable.
pub(super) struct Descriptor<'a> {
    pub part: Declared<'a>,
    pub binding: LayoutBinding,
    pub used: bool,
    /// Without the flags that only this crate sees.
    pub usage: Usage,
    /// Whether it is one of Slang's typed views of a `ByteAddressBuffer`.
    pub is_byte_view: bool,
    /// In DXIL, the one stage for which the root signature binds it.
    pub only_visible_to: Option<Stage>,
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
    /// Whether it is one bare value, which is wrapped in a struct to be merged with others.
    pub is_bare: bool,
}

/// What the shaders of one unit declare.
#[derive(Default)]
pub(super) struct Declarations<'a> {
    pub descriptors: Vec<Descriptor<'a>>,
    pub pushes: Vec<Push<'a>>,
    pub unbound_blocks: Vec<ShapeId>,
    /// The shader records among those, by source and variable.
    pub records: HashMap<(usize, usize), ShapeId>,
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
        let uses_a_push = module.push_constants().any(|push| shader.reach[push.index()].is_used());
        for variable in module.push_constants() {
            let (reach, root) = (shader.reach[variable.index()], root_constants(variable));
            // A stage has one push block, so an unused one yields to a used one.
            if reach.stages.is_empty() || uses_a_push && !reach.is_used() && root.is_none() {
                continue;
            }
            let root_parameter = root.map(|(parameter, _)| parameter);
            let mut part = declared(shader, variable, lowering);
            let mut block = lowering.block(variable);
            let is_bare =
                !matches!(lowering.draft.shapes[block], Shape::Struct(_) | Shape::Bytes(_));
            if lowering.draft.shapes.runtime_array(block).is_some() {
                lowering.faults.push((part.name.clone(), MemberFault::MisplacedRuntimeArray));
            } else if is_bare {
                block = lowering.draft.wrapped(block, part.name.clone());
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
            self.pushes.push(Push { part, stages: reach.stages, root_parameter, is_bare });
        }
    }

    fn add_unbound<'m>(
        &mut self,
        shader: &'m Shader,
        lowering: &mut Lowering<'m>,
        faults: &mut Faults,
    ) {
        let (module, origin) = (&*shader.module, shader.origin);
        for variable in module.variables().filter(|it| !shader.reach[it.index()].is_dropped()) {
            let class = variable.storage_class();
            if class == StorageClass::SHADER_RECORD_BUFFER_KHR {
                let record = lowering.block(variable);
                self.unbound_blocks.push(record);
                self.records.insert((origin.source, variable.index()), record);
            } else if !variable.lacks_slot() {
                continue;
            } else if module.format() == Format::SpirV {
                let name = declared(shader, variable, lowering).name;
                faults
                    .blame(origin, LinkErrorKind::NoBinding { file: origin.file.to_owned(), name });
            } else if class != StorageClass::UNIFORM_CONSTANT {
                // A DXIL library may leave its registers to the linker, which keeps the layouts.
                self.unbound_blocks.push(lowering.block(variable));
            }
        }
        self.unbound_blocks.extend(module.heap_blocks().map(|ty| lowering.heap_block(ty)));
        self.unbound_blocks.extend(lowering.cast_addresses());
    }
}

/// A variable without its block.
fn declared<'a, 'm>(
    shader: &Shader<'a>,
    variable: Variable<'m>,
    lowering: &Lowering<'m>,
) -> Declared<'a> {
    let (name, naming) = lowering.names.variable_or_made(variable);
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
    let variable = own.variable();
    let reach = shader.reach[variable.index()];
    let block = own.block().map(|_| lowering.block(variable));
    let part = declared(shader, variable, lowering);
    let min_size = block.map_or(0, |block| lowering.draft.shapes.min_binding_size(block));
    let binding = LayoutBinding {
        stages: reach.stages,
        comparison: reach.usage.contains(Usage::COMPARE),
        only_fetched: is_only_fetched(own, reach.usage),
        atomic: own.kind() == DescriptorKind::StorageImage && reach.usage.contains(Usage::ATOMIC),
        length_is_read: own.kind() == DescriptorKind::StorageBuffer
            && reach.usage.contains(Usage::LENGTH),
        min_size,
        ..own.descriptor()
    };
    Descriptor {
        part: Declared { block, ..part },
        binding,
        used: reach.is_used(),
        usage: reach.usage & Usage::all(),
        is_byte_view: lowering.names.is_byte_view(variable),
        only_visible_to: only_visible_to(own),
    }
}

/// An unused texture is not, so that a reloaded shader may begin to sample it. Nor is one in DXIL,
/// whose reader does not tell sampling from fetching.
fn is_only_fetched(binding: Binding<'_>, usage: Usage) -> bool {
    let may_be_filtered = binding.image().is_some_and(|image| {
        image.sample_type.class() == ScalarClass::Float && !image.depth && !image.multisampled
    });
    may_be_filtered
        && binding.kind() == DescriptorKind::SampledImage
        && binding.slot().class.is_none()
        && usage.contains(Usage::STATIC)
        && !usage.intersects(Usage::SAMPLE | Usage::COMPARE)
}

#[cfg_attr(not(feature = "dxil"), expect(unused_variables))]
fn only_visible_to(binding: Binding) -> Option<Stage> {
    #[cfg(feature = "dxil")]
    if let Some(info) = binding.variable().module.dxil() {
        return info.root_signature()?.visibility(
            binding.slot(),
            binding.count(),
            info.stage()?,
        )?;
    }
    None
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
