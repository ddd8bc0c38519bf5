//! The type table. Types refer to each other by index, so none is written twice.

use serde::Serialize;
use spirv_reflect::model::TypeId;
use spirv_reflect::spirv::{Op, StorageClass};
use spirv_reflect::vocabulary::ImageInfo;
use spirv_reflect::{Member, Qualifiers, Scalar, Type, TypeKind};

use super::stream::{List, Text, object};
use crate::words::flag_name;

#[derive(Serialize)]
struct Entry<'m, Members, Image> {
    #[serde(flatten)]
    kind: Kind<Members, Image>,
    name: Option<&'m str>,
    size: Option<u64>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Kind<Members, Image> {
    Void,
    Scalar { scalar: Text<Scalar> },
    Vector { scalar: Text<Scalar>, length: u32 },
    Matrix { scalar: Text<Scalar>, columns: u32, rows: u32 },
    Array { element: usize, length: u32, stride: Option<u32>, specialized: bool },
    RuntimeArray { element: usize, stride: Option<u32> },
    Struct { block: bool, members: Members },
    Pointer { storage_class: Text<StorageClass>, pointee: Option<usize>, stride: Option<u32> },
    Image { image: Image },
    Sampler,
    SampledImage { image: Image },
    AccelerationStructure,
    Bytes,
    Other { opcode: Option<Text<Op>> },
}

pub fn ty(ty: Type<'_>) -> impl Serialize {
    let kind = match ty.kind() {
        TypeKind::Void => Kind::Void,
        TypeKind::Scalar(scalar) => Kind::Scalar { scalar: Text(scalar) },
        TypeKind::Vector { scalar, len } => Kind::Vector { scalar: Text(scalar), length: len },
        TypeKind::Matrix { scalar, columns, rows } => {
            Kind::Matrix { scalar: Text(scalar), columns, rows }
        }
        TypeKind::Array { element, len, stride, specialized } => {
            Kind::Array { element: element.index(), length: len, stride, specialized }
        }
        TypeKind::RuntimeArray { element, stride } => {
            Kind::RuntimeArray { element: element.index(), stride }
        }
        TypeKind::Struct => {
            Kind::Struct { block: ty.is_block(), members: List(ty.members().map(member)) }
        }
        TypeKind::Pointer { storage_class, pointee, stride } => {
            let (storage_class, pointee) = (Text(storage_class), pointee.map(TypeId::index));
            Kind::Pointer { storage_class, pointee, stride }
        }
        TypeKind::Image(info) => Kind::Image { image: image(info) },
        TypeKind::Sampler => Kind::Sampler,
        TypeKind::SampledImage(info) => Kind::SampledImage { image: image(info) },
        TypeKind::AccelerationStructure => Kind::AccelerationStructure,
        TypeKind::Bytes(_) => Kind::Bytes,
        _ => Kind::Other { opcode: ty.instruction().map(|instruction| Text(instruction.op())) },
    };
    Entry { kind, name: ty.name(), size: ty.size() }
}

fn member(member: Member<'_>) -> impl Serialize {
    object! {
        name: member.name(),
        r#type: member.ty().id().index(),
        offset: member.offset(),
        size: member.size(),
        matrix_stride: member.matrix_stride(),
        qualifiers: qualifiers(member.qualifiers()),
        location: member.location(),
        component: member.component(),
        built_in: member.built_in().map(Text),
        semantic: member.semantic(),
        user_type: member.user_type(),
    }
}

pub fn image(image: ImageInfo) -> impl Serialize {
    object! {
        dimension: Text(image.dimension),
        arrayed: image.arrayed,
        multisampled: image.multisampled,
        depth: image.depth,
        storage: image.storage,
        format: Text(image.format),
        sample_type: Text(image.sample_type),
    }
}

pub fn qualifiers(qualifiers: Qualifiers) -> Vec<String> {
    qualifiers.iter_names().map(flag_name).collect()
}
