//! The table "Resource Bindings".

use spirv_reflect::dxil::{ResourceInfo, ResourceKind};
use spirv_reflect::vocabulary::{Access, Dimension, ImageInfo};
use spirv_reflect::{Count, DescriptorKind, Module, RegisterClass, Type, TypeKind, Variable};

use super::{Comparison, table};

/// The variables that are resources, with their declarations.
pub fn resources(module: &Module) -> impl Iterator<Item = (Variable<'_>, ResourceInfo)> {
    module.variables().filter_map(|variable| Some((variable, *module.dxil()?.resource(variable)?)))
}

/// The type of one descriptor, also for resources that have no binding.
pub fn element<'m>(module: &'m Module, variable: Variable<'m>) -> Type<'m> {
    match variable.ty().kind() {
        TypeKind::Array { element, .. } | TypeKind::RuntimeArray { element, .. } => {
            module.ty(element)
        }
        _ => variable.ty(),
    }
}

pub fn compare(module: &Module, lines: &[&str], out: &mut Comparison) {
    let title = lines.iter().position(|line| *line == "Resource Bindings:").unwrap_or(lines.len());
    let listed: Vec<_> = table(&lines[title..]).collect();
    out.equal("number of bindings", resources(module).count(), listed.len());
    let mut ids = [0; 4];
    for ((variable, info), listed) in resources(module).zip(listed) {
        let row = row(module, variable, info, ids[info.class as usize]);
        ids[info.class as usize] += 1;
        out.equal("binding", normalize(module, &row), normalize(module, listed));
        out.bindings += 1;

        let is_bound = info.slot.is_some() && info.root_constants.is_none();
        let access = match info.class {
            RegisterClass::UnorderedAccess => Access::ReadWrite,
            _ => Access::ReadOnly,
        };
        out.equal(
            &format!("descriptor of {listed}"),
            variable.binding().map(|it| (Some(it.slot()), it.count(), it.kind(), it.access())),
            is_bound.then_some((info.slot, info.count, kind(info), access)),
        );
    }
}

/// Columns may touch, so spaces do not count. Nor does what the model folds into its storage.
fn normalize(module: &Module, row: &str) -> String {
    let row = row.replace("unorm_", "").replace("snorm_", "").replace(' ', "");
    let is_native = module.dxil().is_some_and(|info| info.has_16_bit_types());
    let widen = |row: String, class| row.replace(&format!("{class}16"), &format!("{class}32"));
    if is_native { row } else { ['f', 'i', 'u'].into_iter().fold(row, widen) }
}

fn kind(info: ResourceInfo) -> DescriptorKind {
    match (info.kind, info.class == RegisterClass::UnorderedAccess) {
        (ResourceKind::ConstantBuffer { .. }, _) => DescriptorKind::UniformBuffer,
        (ResourceKind::Sampler { .. }, _) => DescriptorKind::Sampler,
        (ResourceKind::AccelerationStructure, _) => DescriptorKind::AccelerationStructure,
        (ResourceKind::TypedBuffer, false) => DescriptorKind::UniformTexelBuffer,
        (ResourceKind::TypedBuffer, true) => DescriptorKind::StorageTexelBuffer,
        (ResourceKind::Texture { .. }, false) => DescriptorKind::SampledImage,
        (ResourceKind::Texture { .. } | ResourceKind::FeedbackTexture, _) => {
            DescriptorKind::StorageImage
        }
        _ => DescriptorKind::StorageBuffer,
    }
}

/// The row that DXC would print for a resource.
fn row(module: &Module, variable: Variable<'_>, info: ResourceInfo, id: u32) -> String {
    let (class, register, access) = match info.class {
        RegisterClass::ConstantBuffer => ("cbuffer", "cb", ""),
        RegisterClass::Sampler => ("sampler", "s", ""),
        RegisterClass::ShaderResource => ("texture", "t", "r/o"),
        RegisterClass::UnorderedAccess => {
            ("UAV", "u", if info.has_counter { "r/w+cnt" } else { "r/w" })
        }
    };
    let shape = match (info.kind, element(module, variable).kind()) {
        (_, TypeKind::Image(image)) => image_shape(info.kind, image),
        (ResourceKind::RawBuffer, _) => format!("byte {access}"),
        (ResourceKind::StructuredBuffer { .. }, _) => format!("struct {access}"),
        (ResourceKind::TextureBuffer, _) => "u32 tbuffer".into(),
        (ResourceKind::AccelerationStructure, _) => "i32 ras".into(),
        _ => "NA NA".into(),
    };
    let (space, first) = info.slot.map_or((u32::MAX, u32::MAX), |slot| (slot.set, slot.binding));
    let space = if space == 0 { String::new() } else { format!(",space{space}") };
    let count = match info.count {
        Count::Fixed(count) => count.to_string(),
        Count::Unbounded => "unbounded".into(),
    };
    let (name, prefix) = (variable.name().unwrap_or_default(), register.to_uppercase());
    format!("{name} {class} {shape} {prefix}{id} {register}{first}{space} {count}")
}

fn image_shape(kind: ResourceKind, image: ImageInfo) -> String {
    let dimension = match image.dimension {
        Dimension::D1 => "1d",
        Dimension::D2 => "2d",
        Dimension::D3 => "3d",
        Dimension::Cube => "cube",
        _ => "buf",
    };
    let array = if image.arrayed { "array" } else { "" };
    let samples = match kind {
        ResourceKind::Texture { samples: samples @ 1.. } => format!("MS{samples}"),
        _ if image.multisampled => "MS".into(),
        _ => String::new(),
    };

    let format = format!("{:?}", image.sample_type).to_lowercase();
    let prefix = if kind == ResourceKind::FeedbackTexture { "invalid fbtex" } else { &format };
    format!("{prefix} {dimension}{array}{samples}")
}
