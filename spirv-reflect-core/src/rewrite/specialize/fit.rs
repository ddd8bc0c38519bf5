//! Checks that what the new values resize is still valid, and still fits its place.

use super::SpecializeError;
use crate::model::{Member, Module, Type, TypeId, TypeKind};

/// Both modules have the same types and entry points, in the same order.
pub(super) fn check(old: &Module, new: &Module) -> Result<(), SpecializeError> {
    for (before, after) in old.entry_points().zip(new.entry_points()) {
        let size =
            |entry: crate::model::EntryPoint<'_>| entry.workgroup_size().map(|group| group.size);
        if size(before) != size(after) && size(after).is_none_or(|size| size.contains(&0)) {
            return Err(SpecializeError::WorkgroupSize { entry_point: after.name().into() });
        }
    }
    for index in 0..old.types.len().min(new.types.len()) as u32 {
        let (before, after) = (old.ty(TypeId(index)), new.ty(TypeId(index)));
        match (before.kind(), after.kind()) {
            (TypeKind::Array { .. }, TypeKind::Other(_))
            | (
                TypeKind::Array { len: 1.., .. } | TypeKind::Other(_),
                TypeKind::Array { len: 0, .. },
            ) => {
                return Err(SpecializeError::ArrayLength);
            }
            (
                _,
                TypeKind::Array { element, stride: Some(stride), .. }
                | TypeKind::RuntimeArray { element, stride: Some(stride) }
                | TypeKind::Pointer { pointee: Some(element), stride: Some(stride), .. },
            ) => check_stride(old.ty(element), new.ty(element), stride)?,
            (_, TypeKind::Struct) => check_members(before, after)?,
            _ => {}
        }
    }
    Ok(())
}

fn check_stride(before: Type<'_>, after: Type<'_>, stride: u32) -> Result<(), SpecializeError> {
    match after.size() {
        Some(size) if after.size() > before.size() && size > stride.into() => {
            let element = after.name().unwrap_or("an element").into();
            Err(SpecializeError::OverrunsStride { element, size, stride })
        }
        _ => Ok(()),
    }
}

fn check_members(before: Type<'_>, after: Type<'_>) -> Result<(), SpecializeError> {
    let mut members = Vec::new();
    for (old, new) in before.members().zip(after.members()) {
        members.push((new, new.size() > old.size()));
    }
    members.sort_by_key(|(member, _)| member.offset().unwrap_or(0));
    for &[(member, has_grown), (next, _)] in members.array_windows() {
        let (true, Some(offset), Some(size), Some(next_offset)) =
            (has_grown, member.offset(), member.size(), next.offset())
        else {
            continue;
        };
        let end = size.saturating_add(offset.into());
        if end > next_offset.into() {
            let (member, next) = (describe(after, member), describe(after, next));
            return Err(SpecializeError::OverrunsMember { member, end, next, next_offset });
        }
    }
    Ok(())
}

fn describe(parent: Type<'_>, member: Member<'_>) -> String {
    let name = member.name().map_or_else(|| format!("member {}", member.index()), String::from);
    parent.name().map_or_else(|| name.clone(), |parent| format!("{parent}.{name}"))
}
