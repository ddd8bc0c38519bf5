//! What only DXIL tells.

use serde::Serialize;
use spirv_reflect::Variable;
use spirv_reflect::dxil::{
    DescriptorRange, DxilInfo, EntryPointInfo, Library, ResourceInfo, ResourceKind, RootParameter,
    RootParameterKind, RootSignature, StaticSampler,
};

use super::stream::{List, Text, float, object};
use super::variables::{count, slot};
use crate::words::resource_kind;

pub fn module(info: &DxilInfo) -> impl Serialize {
    object! {
        stage: info.stage().map(Text),
        compiler: info.compiler(),
        stripped: info.is_stripped(),
        native_16_bit_types: info.has_16_bit_types(),
        root_signature: info.root_signature().map(root_signature),
        library: info.library().map(library),
    }
}

fn library(library: &Library) -> impl Serialize {
    object! {
        functions: &library.functions,
        global_root_signatures: List(library.global_root_signatures.iter().map(subobject)),
        local_root_signatures: List(library.local_root_signatures.iter().map(subobject)),
        hit_groups: List(library.hit_groups.iter().map(|group| object! {
            name: &group.name,
            procedural: group.procedural,
            any_hit: &group.any_hit,
            closest_hit: &group.closest_hit,
            intersection: &group.intersection,
        })),
    }
}

fn subobject((name, root): &(String, RootSignature)) -> impl Serialize {
    object! { name: name, root_signature: root_signature(root) }
}

pub fn entry_point(info: &EntryPointInfo) -> impl Serialize {
    object! {
        uses_resource_heap: info.uses_resource_heap,
        uses_sampler_heap: info.uses_sampler_heap,
        payload_size: info.payload_size,
        attribute_size: info.attribute_size,
    }
}

pub fn variable(info: &DxilInfo, variable: Variable<'_>) -> impl Serialize {
    object! {
        resource: info.resource(variable).map(resource),
        signature_row: info.signature_row(variable).map(|row| object! {
            name: &row.name,
            index: row.index,
            register: row.register,
            stream: row.stream,
        }),
    }
}

fn resource(info: &ResourceInfo) -> impl Serialize {
    object! {
        kind: resource_kind(info.kind),
        class: info.class.letter(),
        slot: info.slot.map(slot),
        count: count(info.count),
        size: match info.kind {
            ResourceKind::ConstantBuffer { size } => Some(size),
            ResourceKind::StructuredBuffer { stride } => Some(stride),
            _ => None,
        },
        samples: match info.kind {
            ResourceKind::Texture { samples: samples @ 1.. } => Some(samples),
            _ => None,
        },
        has_counter: info.has_counter,
        rasterizer_ordered: info.rasterizer_ordered,
        root_parameter: info.root_constants.map(|constants| constants.parameter),
    }
}

fn root_signature(root: &RootSignature) -> impl Serialize {
    object! {
        version: root.version,
        flags: root.flags,
        parameters: List(root.parameters.iter().map(parameter)),
        static_samplers: List(root.static_samplers.iter().map(static_sampler)),
    }
}

fn parameter(parameter: &RootParameter) -> impl Serialize {
    let (kind, register, words, flags, ranges) = match parameter.kind {
        RootParameterKind::Table(ref ranges) => ("table", None, None, None, &ranges[..]),
        RootParameterKind::Constants { slot, words } => {
            ("constants", Some(slot), Some(words), None, &[][..])
        }
        RootParameterKind::Descriptor { slot, flags } => {
            ("descriptor", Some(slot), None, flags, &[][..])
        }
    };
    object! {
        kind: kind,
        visibility: parameter.visibility.map(Text),
        slot: register.map(slot),
        words: words,
        flags: flags,
        ranges: List(ranges.iter().map(range)),
    }
}

fn range(range: &DescriptorRange) -> impl Serialize {
    object! {
        slot: slot(range.slot),
        count: count(range.count),
        flags: range.flags,
        offset: range.offset,
    }
}

fn static_sampler(sampler: &StaticSampler) -> impl Serialize {
    object! {
        slot: slot(sampler.slot),
        visibility: sampler.visibility.map(Text),
        filter: sampler.filter,
        address: sampler.address,
        mip_lod_bias: float(sampler.mip_lod_bias.into()),
        max_anisotropy: sampler.max_anisotropy,
        comparison: sampler.comparison,
        border_color: sampler.border_color,
        min_lod: float(sampler.min_lod.into()),
        max_lod: float(sampler.max_lod.into()),
        flags: sampler.flags,
    }
}
