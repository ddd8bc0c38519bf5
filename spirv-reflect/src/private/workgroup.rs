//! The workgroup size of a shader under the values of a generated `Specialization`.

use crate::constants::SpecializationData;
use crate::rewrite::SpecializeError;
use crate::{Module, ShaderEntry};

pub fn workgroup_size<S: SpecializationData>(
    entry: &ShaderEntry,
    values: &S,
) -> Result<[u32; 3], SpecializeError> {
    let module = values.apply(&Module::from_words(entry.code)?)?;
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
