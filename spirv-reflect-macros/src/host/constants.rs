//! The constants of bindings, push constants and entry points.

use std::cell::LazyCell;

use spirv_reflect_core::link::{Program, PushBlock, Resource};
use spirv_reflect_core::model::Usage;
use spirv_reflect_core::shape::{ShapeId, Shapes};
use spirv_reflect_core::vocabulary::{DescriptorKind, LayoutBinding, PushConstantRange};

use super::docs;
use super::fingerprints::{Fingerprints, source_type};
use super::given::Given;
use super::lowering::Lowering;
use super::structs::{HostBlock, HostType};
use super::types::Use;
use crate::names::{Case, Mark, file_stem, unique};
use crate::request::ShaderFile;

#[derive(Default)]
pub struct Constants {
    pub bindings: Vec<BindingPlan>,
    pub push_blocks: Vec<PushPlan>,
    pub given: Given,
    /// The index of each ray-tracing entry point, and its shader record.
    pub records: Vec<(usize, HostBlock)>,
}

pub struct BindingPlan {
    pub name: String,
    pub doc: String,
    pub class: BindingClass,
    pub descriptor: LayoutBinding,
    pub usage: Usage,
    pub is_bindless: bool,
    pub block: Option<HostBlock>,
}

/// The facade's type for a binding.
#[derive(Clone, Copy)]
pub enum BindingClass {
    UniformBuffer,
    StorageBuffer,
    Sampler,
    AccelerationStructure,
    CombinedImageSampler,
    TexelBuffer,
    Image,
    OtherDescriptor,
}

impl BindingClass {
    fn of(Resource { descriptor, block, .. }: &Resource) -> Self {
        match descriptor.kind {
            _ if block.is_some() && is_uniform(descriptor) => Self::UniformBuffer,
            _ if block.is_some() => Self::StorageBuffer,
            DescriptorKind::Sampler => Self::Sampler,
            DescriptorKind::AccelerationStructure => Self::AccelerationStructure,
            _ if descriptor.image.is_none() => Self::OtherDescriptor,
            DescriptorKind::CombinedImageSampler => Self::CombinedImageSampler,
            DescriptorKind::UniformTexelBuffer | DescriptorKind::StorageTexelBuffer => {
                Self::TexelBuffer
            }
            _ => Self::Image,
        }
    }
}

pub struct PushPlan {
    pub name: String,
    pub doc: String,
    pub range: PushConstantRange,
    pub root_parameter: Option<u32>,
    pub ty: HostType,
}

pub fn is_uniform(descriptor: &LayoutBinding) -> bool {
    matches!(descriptor.kind, DescriptorKind::UniformBuffer | DescriptorKind::UniformBufferDynamic)
}

/// Variables of one name get their slot, and those that share it too what they hold.
pub fn binding_names(resources: &[Resource], shapes: &Shapes) -> Vec<String> {
    let sources: Vec<&str> = resources.iter().map(|resource| resource.name.as_str()).collect();
    let descriptor = |index: usize| resources[index].descriptor;
    let layouts = LazyCell::new(|| Fingerprints::of_layouts(shapes));
    let block = |index: usize, text: &dyn Fn(ShapeId) -> String| {
        resources[index].block.map(text).unwrap_or_default()
    };
    unique(
        Case::Constant,
        &sources,
        &[
            Mark::Suffix(&|index| descriptor(index).slot().to_name()),
            // In Direct3D, each stage may have its own resource in a register.
            Mark::Suffix(&|index| {
                descriptor(index)
                    .class
                    .map(|_| descriptor(index).stages.to_string())
                    .unwrap_or_default()
            }),
            Mark::Suffix(&|index| descriptor(index).kind.to_string()),
            Mark::Suffix(&|index| {
                descriptor(index).image.map(|it| it.to_string()).unwrap_or_default()
            }),
            Mark::Suffix(&|index| block(index, &|shape| source_type(shapes, shape))),
            Mark::Suffix(&|index| descriptor(index).access.to_string()),
            Mark::Suffix(&|index| block(index, &|shape| layouts.mark(shape))),
        ],
    )
}

/// One called `main` is named after its stage.
pub fn entry_names(program: &Program, files: &[ShaderFile]) -> Vec<String> {
    let entries = &program.entries;
    let stage = |index: usize| entries[index].stage.to_string();
    let path = |index: usize| files[entries[index].source].name.clone();
    let stem = |index: usize| file_stem(&path(index)).to_owned();
    let file = |index: usize| stem(index).split('.').next().unwrap_or_default().to_owned();
    let name = |index: usize| {
        if entries[index].name == "main" { stage(index) } else { entries[index].name.clone() }
    };
    let names: Vec<String> = (0..entries.len()).map(name).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    unique(
        Case::Constant,
        &names,
        &[Mark::Suffix(&stage), Mark::Suffix(&file), Mark::Suffix(&stem), Mark::Suffix(&path)],
    )
}

/// Adds the types of the blocks that have no constant. A shader record's place is its entry point.
pub fn add_unbound_uses(
    program: &Program,
    files: &[ShaderFile],
    member: usize,
    lowering: &mut Lowering<'_>,
    uses: &mut Vec<Use>,
) {
    let entries = program.entries.iter().zip(entry_names(program, files));
    let mut places =
        Vec::from_iter(entries.filter_map(|(entry, name)| Some((name, entry.shader_record?))));
    places.sort();
    places.extend(program.unbound_blocks.iter().map(|&shape| ("unbound".to_owned(), shape)));
    for (place, shape) in places {
        uses.extend(lowering.unbound_block(shape).types().map(|ty| Use {
            ty: ty.clone(),
            member,
            place: place.clone(),
            owner: String::new(),
            uniform: false,
        }));
    }
}

impl Constants {
    pub fn new<'a>(
        resources: &'a [Resource],
        push_blocks: &'a [PushBlock],
        shapes: &Shapes,
        lowering: &mut Lowering<'a>,
    ) -> Self {
        let bindings =
            resources.iter().zip(binding_names(resources, shapes)).map(|(resource, name)| {
                let descriptor = resource.descriptor;
                let (what, stages) = (docs::descriptor(&descriptor), descriptor.stages.to_string());
                let doc = format!(
                    "{} at {}: {what}. Stages: {stages}.",
                    docs::code(&resource.name),
                    descriptor.slot()
                );
                let block = resource
                    .block
                    .map(|shape| lowering.block(&resource.name, shape, is_uniform(&descriptor), 0));
                let (class, usage) = (BindingClass::of(resource), resource.usage);
                let is_bindless = resource.is_bindless();
                BindingPlan { name, doc, class, descriptor, usage, is_bindless, block }
            });
        let bindings = bindings.collect();

        let sources: Vec<&str> = push_blocks.iter().map(|block| block.name.as_str()).collect();
        let layouts = LazyCell::new(|| Fingerprints::of_layouts(shapes));
        let names = unique(
            Case::Constant,
            &sources,
            &[
                Mark::Suffix(&|index| push_blocks[index].range.stages.to_string()),
                Mark::Suffix(&|index| layouts.mark(push_blocks[index].block)),
            ],
        );
        let push_blocks = push_blocks.iter().zip(names).map(|(block, name)| {
            let PushConstantRange { stages, offset, size } = block.range;
            let doc = format!(
                "{}: {size} bytes at offset {offset}. Stages: {}.",
                docs::code(&block.name),
                stages
            );
            let ty = lowering.block(&block.name, block.block, false, size.into()).header;
            PushPlan { name, doc, range: block.range, root_parameter: block.root_parameter, ty }
        });
        Self {
            bindings,
            push_blocks: push_blocks.collect(),
            given: Given::default(),
            records: Vec::new(),
        }
    }

    /// Adds the types that these constants of `member` name.
    pub fn add_uses(&self, member: usize, uses: &mut Vec<Use>) {
        for binding in &self.bindings {
            for ty in binding.block.iter().flat_map(HostBlock::types) {
                let (place, uniform) =
                    (binding.descriptor.slot().to_name(), is_uniform(&binding.descriptor));
                uses.push(Use {
                    ty: ty.clone(),
                    member,
                    place,
                    owner: binding.name.clone(),
                    uniform,
                });
            }
        }
        for block in &self.push_blocks {
            let place = format!(
                "push {}",
                if self.push_blocks.len() > 1 {
                    block.range.stages.to_string()
                } else {
                    String::new()
                }
            );
            uses.push(Use {
                ty: block.ty.clone(),
                member,
                place,
                owner: block.name.clone(),
                uniform: false,
            });
        }
    }
}
