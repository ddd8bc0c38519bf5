//! Checks that a mesh shader reads the payload that its task shader writes.

use std::collections::HashSet;

use super::linker::Linker;
use super::shaders::Entry;
use crate::link::{LinkErrorKind, Party};
use crate::model::{Type, TypeKind, Variable};
use crate::shape::names;
use crate::spirv::StorageClass;

/// Part of a payload, and what a message calls it.
type Piece<'a> = (Type<'a>, &'a str);

pub(super) fn check(task: Entry, mesh: Entry, linker: &mut Linker) {
    #[cfg(feature = "dxil")]
    check_size(task, mesh, linker);
    let Some(read) = payload(mesh) else { return };
    let parties = match payload(task) {
        None => [task.origin.party(task.point.name(), "no payload".to_owned()), party(mesh, read)],
        Some(written) => match first_difference(written, read, linker) {
            Some([written, read]) => [party(task, written), party(mesh, read)],
            None => return,
        },
    };
    linker.blame(mesh.origin, LinkErrorKind::PayloadMismatch(Box::new(parties)));
}

/// DXIL records only the size of a payload.
#[cfg(feature = "dxil")]
fn check_size(task: Entry, mesh: Entry, linker: &mut Linker) {
    let size = |entry: Entry| {
        let mut all = entry.module.entry_points().zip(entry.module.dxil()?.entry_points());
        all.find(|(point, _)| point.name() == entry.point.name())?.1.payload_size
    };
    if let (Some(written), Some(read @ 1..)) = (size(task), size(mesh))
        && written != read
    {
        let party = |entry: Entry, size| entry.origin.party("payload", format!("{size} bytes"));
        let parties = Box::new([party(task, written), party(mesh, read)]);
        linker.blame(mesh.origin, LinkErrorKind::PayloadMismatch(parties));
    }
}

fn payload(entry: Entry) -> Option<Piece> {
    let is_payload =
        |variable: &Variable| variable.storage_class() == StorageClass::TASK_PAYLOAD_WORKGROUP_EXT;
    let variable = entry.point.variables().map(|(variable, _)| variable).find(is_payload)?;
    Some((variable.ty(), variable.name().unwrap_or("payload")))
}

/// A payload has no offsets, so the types must agree member for member.
fn first_difference<'a>(
    written: Piece<'a>,
    read: Piece<'a>,
    linker: &mut Linker,
) -> Option<[Piece<'a>; 2]> {
    let mut seen = HashSet::new();
    let mut stack = vec![[written, read]];
    while let Some(pair @ [(a, a_name), (b, b_name)]) = stack.pop() {
        if !seen.insert([a.id().0, b.id().0]) || !linker.proceed(1 + a.members().len()) {
            continue;
        }
        match (a.kind(), b.kind()) {
            (
                TypeKind::Array { element: x, len, .. },
                TypeKind::Array { element: y, len: n, .. },
            ) if len == n => {
                stack.push([(a.module.ty(x), a_name), (b.module.ty(y), b_name)]);
            }
            (TypeKind::Struct, TypeKind::Struct) if a.members().len() == b.members().len() => {
                for (x, y) in a.members().zip(b.members()) {
                    let names = (x.name().unwrap_or(a_name), y.name().unwrap_or(b_name));
                    stack.push([(x.ty(), names.0), (y.ty(), names.1)]);
                }
            }
            (TypeKind::Pointer { .. }, TypeKind::Pointer { .. }) => {}
            (TypeKind::Struct | TypeKind::Array { .. }, _) => return Some(pair),
            (x, y) if x != y => return Some(pair),
            _ => {}
        }
    }
    None
}

fn party(entry: Entry, (ty, name): Piece) -> Party {
    let described = match ty.kind() {
        TypeKind::Scalar(scalar) => scalar.glsl_vector(1),
        TypeKind::Vector { scalar, len } => scalar.glsl_vector(len),
        TypeKind::Matrix { scalar, columns, rows } => scalar.glsl_matrix(columns, rows),
        TypeKind::Array { len, .. } => format!("array of {len}"),
        TypeKind::Struct => {
            let name = names::of_struct(ty.name(), None).unwrap_or("struct");
            format!("{name}, member count {}", ty.members().len())
        }
        TypeKind::Bytes(size) => format!("{size} bytes"),
        other => format!("{other:?}"),
    };
    entry.origin.party(name, described)
}
