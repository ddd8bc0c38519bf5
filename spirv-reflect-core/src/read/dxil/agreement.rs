//! Holds the model against the parts that Direct3D itself reads.
//!
//! The model comes from the metadata, which the driver compiles. The runtime checks root signatures
//! against `PSV0` and input layouts against the signature parts. Where these differ, the file is
//! damaged and neither is the right answer.

use super::budget::Budget;
use super::container::{Container, Region};
use super::resources::{Key, Resources};
use crate::model::dxil::{DxilError, SignatureRow};
use crate::model::{Error, Module};
use crate::vocabulary::{Count, RegisterClass, Slot};

fn disagreement(part: Region<'_>) -> Error {
    DxilError::Disagreement(part.what).at(part.start)
}

/// Compares the bindings that `PSV0` lists with the resources.
pub(super) fn check_bindings(
    container: &Container<'_>,
    resources: &Resources,
) -> Result<(), Error> {
    let Some(part) = container.validation else { return Ok(()) };
    let [info_len] = part.words(0)?;
    let table = info_len.saturating_add(4);
    let [count] = part.words(table as usize)?;
    if count as usize != resources.infos.len() {
        return Err(disagreement(part));
    }
    if count == 0 {
        return Ok(());
    }
    let [stride] = part.words(table as usize + 4)?;
    for record in part.table(table + 8, count, stride as usize)? {
        let [kind, space, first, last] = record.words(0)?;
        let class = match kind {
            1 => RegisterClass::Sampler,
            2 => RegisterClass::ConstantBuffer,
            3..=5 => RegisterClass::ShaderResource,
            6..=9 => RegisterClass::UnorderedAccess,
            _ => continue,
        };
        let found =
            resources.find(Key::Register(Slot { set: space, binding: first, class: Some(class) }));
        let expected = found.map(|index| match resources.infos[index as usize].count {
            Count::Fixed(count) => first.wrapping_add(count).wrapping_sub(1),
            Count::Unbounded => u32::MAX,
        });
        if expected != Some(last) {
            return Err(disagreement(record));
        }
    }
    Ok(())
}

/// Compares the elements of the signature parts with the rows, which are the module's last variables.
pub(super) fn check_signatures(
    container: &Container<'_>,
    rows: &[SignatureRow],
    module: &Module,
    budget: &Budget,
) -> Result<(), Error> {
    let variables = &module.variables[module.variables.len() - rows.len()..];
    for part in container.signatures.iter().flatten() {
        let [count, offset] = part.words(0)?;
        for record in part.table(offset, count, 32)? {
            let [stream, name, index, _, _, register, masks] = record.words(0)?;
            let name = part.text(name, budget)?;
            budget.spend(rows.len().saturating_mul(1 + name.len() / 16), record.start)?;
            let is_listed = rows.iter().zip(variables).any(|(row, variable)| {
                let component = u32::from(variable.decorations.component);
                (row.stream, row.index, row.register.unwrap_or(u32::MAX))
                    == (stream, index, register)
                    && row.name.eq_ignore_ascii_case(name)
                    && (row.register.is_none() || masks.trailing_zeros() == component)
            });
            if !is_listed {
                return Err(disagreement(record));
            }
        }
    }
    Ok(())
}
