//! The resources of `dx.resources`, as variables with descriptors.

use std::collections::HashMap;

use super::bitcode::{Bitcode, List, LlvmType, LlvmTypeId, ValueId};
use super::budget::Budget;
use super::codes::{self, CLASSES, resource_field as field, view};
use super::layout::StructLayouts;
use super::misreads::Misreads;
use super::packing::{Laid, ROW};
use super::types::Builder;
use crate::model::dxil::{DxilError, ResourceInfo, ResourceKind, RootConstants};
use crate::model::records::{Decorations, MemberRecord, Span, TypeRecord, VariableRecord};
use crate::model::{Error, Qualifiers, TypeId, TypeKind};
use crate::spirv::{ImageFormat, StorageClass};
use crate::vocabulary::{
    Access, Count, DescriptorKind, Dimension, ImageInfo, LayoutBinding, RegisterClass, Scalar, Slot,
};

// The tags of a resource's properties.
const COMPONENT_TYPE_TAG: u64 = 0;
const STRIDE_TAG: u64 = 1;

/// The ways in which code names a resource.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Id(RegisterClass, u64),
    Register(Slot),
    Global(ValueId),
}

/// A module's resources. Their positions are those of their variables.
#[derive(Default)]
pub(super) struct Resources {
    pub infos: Vec<ResourceInfo>,
    pub stripped: bool,
    pub misreads: Misreads,
    by_key: HashMap<Key, u32>,
}

/// What the steps of reading one resource share.
struct Declaration<'a> {
    name: &'a str,
    class: RegisterClass,
    kind: ResourceKind,
    /// One of `codes::view`, which also tells a texture's dimension.
    view: u32,
    /// The type of one resource, without the arrays of them.
    ty: LlvmTypeId,
    tags: List<'a>,
}

impl Resources {
    /// Reads the resources of the program that runs, with names and members from `reflection`.
    pub fn read<'a>(
        program: &'a Bitcode<'a>,
        reflection: &'a Bitcode<'a>,
        root_constants: &dyn Fn(Slot) -> Result<Option<RootConstants>, Error>,
        out: &mut Builder,
    ) -> Result<Self, Error> {
        let mut resources = Self::default();
        let mut layouts = StructLayouts::new(reflection)?;
        use RegisterClass::{ConstantBuffer, Sampler, ShaderResource, UnorderedAccess};
        // In the order of `PSV0` and of DXC's listing.
        for class in [ConstantBuffer, Sampler, ShaderResource, UnorderedAccess] {
            let (records, twins) = (records(program, class)?, records(reflection, class)?);
            if records.len() != twins.len() {
                return Err(mismatch(twins));
            }
            for (record, twin) in records.iter().zip(twins.iter()) {
                let (record, twin) = (record.list("a resource")?, twin.list("a resource")?);
                program.budget.spend(32 * Budget::RECORD, record.at)?;
                let mut info = info(record, class)?;
                if self::info(twin, class)? != info {
                    return Err(mismatch(twin));
                }
                if let (Some(slot), Count::Fixed(1)) = (info.slot, info.count) {
                    info.root_constants = root_constants(slot)?;
                }
                resources.add_keys(program, record, class)?;
                resources.add_variable(reflection, twin, info, &mut layouts, out)?;
            }
        }
        Ok(resources)
    }

    pub fn find(&self, key: Key) -> Option<u32> {
        self.by_key.get(&key).copied()
    }

    fn add_keys(
        &mut self,
        program: &Bitcode<'_>,
        record: List<'_>,
        class: RegisterClass,
    ) -> Result<(), Error> {
        let index = self.infos.len() as u32;
        let slot = Slot {
            set: record.u32(field::SPACE)?,
            binding: record.u32(field::REGISTER)?,
            class: Some(class),
        };
        self.by_key.insert(Key::Id(class, record.get(field::ID).u64()?), index);
        self.by_key.insert(Key::Register(slot), index);
        let (_, symbol) = record.get(field::SYMBOL).value()?;
        if let Some(global) = program.global_behind(symbol, &|id| program.value(id))? {
            self.by_key.insert(Key::Global(global), index);
        }
        Ok(())
    }

    fn add_variable<'a>(
        &mut self,
        reflection: &Bitcode<'_>,
        record: List<'a>,
        info: ResourceInfo,
        layouts: &mut StructLayouts<'a>,
        out: &mut Builder,
    ) -> Result<(), Error> {
        let LlvmType::Pointer(pointee) = reflection.types[record.get(field::SYMBOL).value()?.0]
        else {
            return Err(record.malformed());
        };
        let (ty, lengths) = layouts.peel(pointee)?;
        let is_view =
            matches!(info.class, RegisterClass::ShaderResource | RegisterClass::UnorderedAccess);
        let declaration = Declaration {
            name: record.get(field::NAME).text()?,
            class: info.class,
            kind: info.kind,
            view: if is_view { record.u32(field::KIND)? } else { 0 },
            ty,
            tags: tags(record, info.class)?,
        };
        self.stripped |= declaration.name.is_empty();
        let (kind, element) = self.descriptor(&declaration, layouts, out)?;
        if let record @ TypeRecord { kind: TypeKind::Struct, .. } =
            &mut out.module.types[element.index()]
        {
            record.qualifiers = Qualifiers::BLOCK;
        }
        let ty = match info.count {
            Count::Unbounded => out.ty(TypeKind::RuntimeArray { element, stride: None }),
            Count::Fixed(1) if lengths.is_empty() || info.root_constants.is_some() => element,
            Count::Fixed(len) => out.array(element, len, None),
        };

        let writable = info.class == RegisterClass::UnorderedAccess;
        let mut qualifiers = Qualifiers::empty();
        qualifiers.set(Qualifiers::COHERENT, writable && record.u32(field::COHERENT)? != 0);
        qualifiers
            .set(Qualifiers::NON_WRITABLE, !writable && kind == DescriptorKind::StorageBuffer);
        let access = if writable { Access::ReadWrite } else { Access::ReadOnly };
        let slot = info.slot.filter(|_| info.root_constants.is_none());
        let storage_class = match kind {
            _ if info.root_constants.is_some() => StorageClass::PUSH_CONSTANT,
            DescriptorKind::UniformBuffer => StorageClass::UNIFORM,
            DescriptorKind::StorageBuffer => StorageClass::STORAGE_BUFFER,
            _ => StorageClass::UNIFORM_CONSTANT,
        };
        let variable = VariableRecord {
            decorations: Decorations { qualifiers, ..Decorations::default() },
            descriptor: slot.map(|slot| LayoutBinding {
                count: info.count,
                access,
                ..out.module.descriptor(slot, kind, ty)
            }),
            ..VariableRecord::new(out.module.intern(declaration.name), ty, storage_class)
        };
        out.module.variables.push(variable);
        self.infos.push(info);
        Ok(())
    }

    /// The kind and the type of one descriptor.
    fn descriptor(
        &mut self,
        declaration: &Declaration<'_>,
        layouts: &mut StructLayouts<'_>,
        out: &mut Builder,
    ) -> Result<(DescriptorKind, TypeId), Error> {
        let wrong_size = |members, recorded| {
            DxilError::Size { name: declaration.name.into(), members, recorded }
                .at(declaration.tags.at)
        };
        let storage = match declaration.kind {
            ResourceKind::ConstantBuffer { size } => {
                let block = match layouts.block(declaration.ty, out)? {
                    Some(block) if block.room <= size.into() => self.keep(block, declaration),
                    Some(block) => return Err(wrong_size(block.room, size)),
                    None => self.stripped_bytes(size, out),
                };
                return Ok((DescriptorKind::UniformBuffer, block));
            }
            ResourceKind::TextureBuffer => match layouts.block(declaration.ty, out)? {
                Some(block) => self.keep(block, declaration),
                // Not even its size is recorded.
                None => buffer_of(plain(self.stripped_bytes(ROW, out)), ROW, out),
            },
            ResourceKind::StructuredBuffer { stride } => {
                let element = match layouts.element(declaration.ty, out)? {
                    Some((element, room)) if room == stride.into() => element,
                    Some((_, room)) => return Err(wrong_size(room, stride)),
                    None => plain(self.stripped_bytes(stride, out)),
                };
                let (index, Bitcode { budget, at, .. }) =
                    (self.infos.len() as u32, layouts.bitcode);
                self.misreads.add_element(index, declaration.name, element.ty, out, budget, *at)?;
                buffer_of(element, stride, out)
            }
            ResourceKind::RawBuffer => buffer_of(plain(out.vector(Scalar::U32, 1)), 4, out),
            ResourceKind::Sampler { .. } => {
                return Ok((DescriptorKind::Sampler, out.ty(TypeKind::Sampler)));
            }
            ResourceKind::AccelerationStructure => {
                let ty = out.ty(TypeKind::AccelerationStructure);
                return Ok((DescriptorKind::AccelerationStructure, ty));
            }
            ResourceKind::Other(_) => return Ok((DescriptorKind::Unknown, out.ty(TypeKind::Void))),
            _ => return image(declaration, out),
        };
        Ok((DescriptorKind::StorageBuffer, storage))
    }

    fn keep(&mut self, block: Laid, declaration: &Declaration<'_>) -> TypeId {
        if let Some(bytes) = block.contested {
            self.misreads.add_rows(self.infos.len() as u32, declaration.name, bytes);
        }
        block.ty
    }

    fn stripped_bytes(&mut self, size: u32, out: &mut Builder) -> TypeId {
        self.stripped |= size > 0;
        out.ty(TypeKind::Bytes(size))
    }
}

fn records<'a>(bitcode: &'a Bitcode<'a>, class: RegisterClass) -> Result<List<'a>, Error> {
    let classes = bitcode.named("dx.resources").get(0).list("the list of resources")?;
    let position = CLASSES.iter().position(|&it| it == class).unwrap_or(usize::MAX);
    classes.get(position).list("the list of resources")
}

fn mismatch(list: List<'_>) -> Error {
    DxilError::ForeignReflection.at(list.at)
}

fn tags(record: List<'_>, class: RegisterClass) -> Result<List<'_>, Error> {
    let index = match class {
        RegisterClass::ShaderResource => 8,
        RegisterClass::UnorderedAccess => 10,
        RegisterClass::ConstantBuffer | RegisterClass::Sampler => 7,
    };
    record.get(index).list("a resource's properties")
}

fn info(record: List<'_>, class: RegisterClass) -> Result<ResourceInfo, Error> {
    let (set, binding) = (record.u32(field::SPACE)?, record.u32(field::REGISTER)?);
    let writable = class == RegisterClass::UnorderedAccess;
    let kind = match (class, record.u32(field::KIND)?) {
        (RegisterClass::ConstantBuffer, size) => ResourceKind::ConstantBuffer { size },
        (RegisterClass::Sampler, mode) => ResourceKind::Sampler { comparison: mode == 1 },
        (RegisterClass::ShaderResource, view::TEXTURE_2D_MS | view::TEXTURE_2D_MS_ARRAY) => {
            ResourceKind::Texture { samples: record.u32(field::SAMPLES)? }
        }
        (_, view::TEXTURE_1D..=view::TEXTURE_CUBE_ARRAY) => ResourceKind::Texture { samples: 0 },
        (_, view::TYPED_BUFFER) => ResourceKind::TypedBuffer,
        (_, view::RAW_BUFFER) => ResourceKind::RawBuffer,
        (_, view::STRUCTURED_BUFFER) => ResourceKind::StructuredBuffer {
            stride: tags(record, class)?.tag(STRIDE_TAG).u64()? as u32,
        },
        (_, view::TEXTURE_BUFFER) => ResourceKind::TextureBuffer,
        (_, view::ACCELERATION_STRUCTURE) => ResourceKind::AccelerationStructure,
        (_, view::FEEDBACK_TEXTURE | view::FEEDBACK_TEXTURE_ARRAY) => ResourceKind::FeedbackTexture,
        (_, other) => ResourceKind::Other(other),
    };
    Ok(ResourceInfo {
        class,
        slot: (set != u32::MAX && binding != u32::MAX).then_some(Slot {
            set,
            binding,
            class: Some(class),
        }),
        count: codes::count(record.u32(field::COUNT)?),
        kind,
        has_counter: writable && record.u32(field::HAS_COUNTER)? != 0,
        rasterizer_ordered: writable && record.u32(field::RASTERIZER_ORDERED)? != 0,
        root_constants: None,
    })
}

fn image(
    declaration: &Declaration<'_>,
    out: &mut Builder,
) -> Result<(DescriptorKind, TypeId), Error> {
    let storage = declaration.class == RegisterClass::UnorderedAccess;
    let dimension = match declaration.view {
        view::TEXTURE_1D | view::TEXTURE_1D_ARRAY => Dimension::D1,
        view::TEXTURE_3D => Dimension::D3,
        view::TEXTURE_CUBE | view::TEXTURE_CUBE_ARRAY => Dimension::Cube,
        view::TYPED_BUFFER => Dimension::Buffer,
        _ => Dimension::D2,
    };
    // A feedback texture's contents are opaque, and it has no component type.
    let component_type = declaration.tags.tag(COMPONENT_TYPE_TAG).optional()?;
    let image = ImageInfo {
        dimension,
        arrayed: matches!(
            declaration.view,
            view::TEXTURE_1D_ARRAY..=view::TEXTURE_CUBE_ARRAY | view::FEEDBACK_TEXTURE_ARRAY
        ),
        multisampled: matches!(declaration.view, view::TEXTURE_2D_MS | view::TEXTURE_2D_MS_ARRAY),
        depth: false,
        storage,
        format: ImageFormat::UNKNOWN,
        sample_type: component_type.and_then(|number| out.scalar(number)).unwrap_or(Scalar::U32),
    };
    let kind = image.descriptor_kind(DescriptorKind::SampledImage);
    Ok((kind, out.ty(TypeKind::Image(image))))
}

/// An unnamed member at offset 0 that holds no matrix.
fn plain(ty: TypeId) -> MemberRecord {
    let (name, decorations) = (Span::default(), Decorations::default());
    MemberRecord { name, ty, offset: Some(0), matrix_stride: None, decorations }
}

/// A block whose only member is a runtime array, as DXC writes these buffers in SPIR-V.
fn buffer_of(element: MemberRecord, stride: u32, out: &mut Builder) -> TypeId {
    let ty = out.ty(TypeKind::RuntimeArray { element: element.ty, stride: Some(stride) });
    out.structure("", &[MemberRecord { ty, ..element }], 0)
}
