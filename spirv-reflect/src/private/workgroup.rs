//! The workgroup size of a shader under the values of a generated `Specialization`.

use crate::{MapEntry, Module, ShaderEntry, SpecializationData, SpecializeError};

pub fn workgroup_size<S: SpecializationData>(
    entry: &ShaderEntry,
    values: &S,
) -> Result<[u32; 3], SpecializeError> {
    let module = Module::from_words(entry.code)?;
    let chosen = module.spec_constants().filter_map(|constant| {
        let place = S::MAP_ENTRIES.iter().find(|place| place.id == constant.id())?;
        Some((place.id, constant.scalar().decode(bits(bytemuck::bytes_of(values), place))))
    });
    let module = module.specialize(&chosen.collect::<Vec<_>>())?;
    let found =
        module.entry_points().find(|it| it.name() == entry.name && it.stage() == entry.stage);
    let size = found.and_then(|found| found.workgroup_size()).map(|workgroup| workgroup.size);
    size.filter(|size| !size.contains(&0))
        .ok_or_else(|| SpecializeError::WorkgroupSize { entry_point: entry.name.to_owned() })
}

/// The size, for callers to whom values without one are a bug, like a division by zero.
#[track_caller]
pub fn expect_workgroup_size(size: Result<[u32; 3], SpecializeError>) -> [u32; 3] {
    match size {
        Ok(size) => size,
        Err(error) => panic!("these specialization constants give no workgroup size: {error}"),
    }
}

/// A constant's bits, which `data` holds in the host's byte order.
fn bits(data: &[u8], place: &MapEntry) -> u64 {
    match data[place.offset as usize..][..place.size as usize] {
        [a] => a.into(),
        [a, b] => u16::from_ne_bytes([a, b]).into(),
        [a, b, c, d] => u32::from_ne_bytes([a, b, c, d]).into(),
        ref eight => bytemuck::pod_read_unaligned(eight),
    }
}
