//! Root signatures, as serialized in an `RTS0` part.

use super::budget::Budget;
use super::codes;
use super::container::Region;
use crate::model::Error;
use crate::model::dxil::{
    DescriptorRange, DxilError, RootParameter, RootParameterKind, RootSignature, StaticSampler,
};
use crate::vocabulary::{RegisterClass, Slot, Stage};

// `D3D12_ROOT_PARAMETER_TYPE`.
const TABLE: u32 = 0;
const CONSTANTS: u32 = 1;
const CBV: u32 = 2;
const SRV: u32 = 3;
const UAV: u32 = 4;

pub(super) fn read(part: Region<'_>, budget: &Budget) -> Result<RootSignature, Error> {
    let [version, count, offset, sampler_count, sampler_offset, flags] = part.words(0)?;
    if !(1..=3).contains(&version) {
        let found = version.into();
        return Err(DxilError::Version { of: "the root signature", found }.at(part.start));
    }
    let minor = version as u8 - 1;
    let mut parameters = Vec::new();
    for record in part.table(offset, count, 12)? {
        parameters.push(parameter(part, record, minor, budget)?);
    }
    let mut static_samplers = Vec::new();
    for record in part.table(sampler_offset, sampler_count, if minor < 2 { 52 } else { 56 })? {
        static_samplers.push(static_sampler(record)?);
    }
    Ok(RootSignature { version: (1, minor), flags, parameters, static_samplers })
}

fn parameter(
    part: Region<'_>,
    record: Region<'_>,
    minor: u8,
    budget: &Budget,
) -> Result<RootParameter, Error> {
    use RegisterClass::{ConstantBuffer, ShaderResource, UnorderedAccess};
    let [kind, visible_to, body] = record.words(0)?;
    let body = body as usize;
    let [first, second] = part.words(body)?;
    let third = || part.words(body + 8).map(|[word]| word);
    let slot = |class| Slot { set: second, binding: first, class: Some(class) };
    let descriptor = |class| {
        let flags = if minor == 0 { None } else { Some(third()?) };
        Ok::<_, Error>(RootParameterKind::Descriptor { slot: slot(class), flags })
    };
    let kind = match kind {
        TABLE => {
            let mut ranges = Vec::new();
            for record in part.table(second, first, if minor == 0 { 20 } else { 24 })? {
                budget.spend(16 * Budget::RECORD, record.start)?;
                ranges.push(range(record)?);
            }
            RootParameterKind::Table(ranges)
        }
        CONSTANTS => RootParameterKind::Constants { slot: slot(ConstantBuffer), words: third()? },
        CBV => descriptor(ConstantBuffer)?,
        SRV => descriptor(ShaderResource)?,
        UAV => descriptor(UnorderedAccess)?,
        _ => return Err(record.malformed()),
    };
    Ok(RootParameter { visibility: visibility(visible_to, record)?, kind })
}

fn range(record: Region<'_>) -> Result<DescriptorRange, Error> {
    let [class, count, binding, set] = record.words(0)?;
    let class = codes::class(class.into()).ok_or_else(|| record.malformed())?;
    let (flags, [offset]) = match record.words(16) {
        Ok([flags, offset]) => (Some(flags), [offset]),
        Err(_) => (None, record.words(16)?),
    };
    Ok(DescriptorRange {
        slot: Slot { set, binding, class: Some(class) },
        count: codes::count(count),
        flags,
        offset: (offset != u32::MAX).then_some(offset),
    })
}

fn static_sampler(record: Region<'_>) -> Result<StaticSampler, Error> {
    let [filter, u, v, w, bias, max_anisotropy, comparison, border_color] = record.words(0)?;
    let [min_lod, max_lod, binding, set, visible_to] = record.words(32)?;
    Ok(StaticSampler {
        slot: Slot { set, binding, class: Some(RegisterClass::Sampler) },
        visibility: visibility(visible_to, record)?,
        filter,
        address: [u, v, w],
        mip_lod_bias: f32::from_bits(bias),
        max_anisotropy,
        comparison,
        border_color,
        min_lod: f32::from_bits(min_lod),
        max_lod: f32::from_bits(max_lod),
        flags: record.words(52).ok().map(|[flags]| flags),
    })
}

fn visibility(number: u32, record: Region<'_>) -> Result<Option<Stage>, Error> {
    Ok(Some(match number {
        0 => return Ok(None),
        1 => Stage::Vertex,
        2 => Stage::TessellationControl,
        3 => Stage::TessellationEvaluation,
        4 => Stage::Geometry,
        5 => Stage::Fragment,
        6 => Stage::Task,
        7 => Stage::Mesh,
        _ => return Err(record.malformed()),
    }))
}
