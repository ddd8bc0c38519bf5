//! The checks that only DXIL has: its root signature, and payloads of which it records the size.

use std::borrow::Cow;
use std::collections::HashMap;

use super::error::{LinkErrorKind, Parties, Party};
use super::faults::Faults;
use super::shaders::{Entry, Shader};
use crate::model::Module;
use crate::model::dxil::EntryPointInfo;
use crate::vocabulary::Stage;

/// How many runs of registers a module's root signature binds.
pub(super) fn root_ranges(module: &Module) -> usize {
    module.dxil().and_then(|info| info.root_signature()).map_or(0, |root| root.ranges().count())
}

/// A pipeline has one root signature, so the stages that carry none get that of the others.
pub(super) fn share_root_signature(shaders: &mut [Shader], faults: &mut Faults) {
    let mut carried =
        shaders.iter().filter_map(|it| Some((it.origin, it.module.dxil()?.root_signature()?)));
    let Some((carrier, root)) = carried.next().filter(|_| shaders.len() > 1) else { return };
    if let Some((other, _)) = carried.find(|&(_, other)| other != root) {
        let files = [carrier, other].map(|origin| origin.file.to_owned());
        return faults.blame(other, LinkErrorKind::TwoRootSignatures(files));
    }
    let root = root.clone();
    for shader in shaders {
        let Some(info) = shader.module.dxil().filter(|it| it.root_signature().is_none()) else {
            continue;
        };
        // The compiler checked only the carrier. A library may have local root signatures too.
        if let Some(stage) = info.stage()
            && let Some(unbound) =
                shader.module.bindings().find(|it| !root.binds(it.slot(), it.count(), stage))
        {
            let name = unbound.variable().name().unwrap_or("resource");
            let variable = Box::new(shader.origin.party(name, unbound.slot().to_string()));
            let carrier = carrier.file.to_owned();
            faults.blame(shader.origin, LinkErrorKind::NotInRootSignature { variable, carrier });
        }
        shader.module = Cow::Owned(shader.module.with_root_signature(&root));
    }
}

fn info(entry: Entry) -> EntryPointInfo {
    entry.module.dxil().map(|info| info.entry_points()[entry.index]).unwrap_or_default()
}

fn sized(entry: Entry, name: &str, size: u32) -> Party {
    entry.origin.party(name, format!("{size} bytes"))
}

pub(super) fn check_task_payload(task: Entry, mesh: Entry, faults: &mut Faults) {
    if let (Some(sent), Some(read @ 1..)) = (info(task).payload_size, info(mesh).payload_size)
        && sent != read
    {
        let parties = Parties::from([sized(task, "payload", sent), sized(mesh, "payload", read)]);
        faults.blame(mesh.origin, LinkErrorKind::PayloadMismatch(parties));
    }
}

/// Without any intersection shader, every hit is a triangle's.
pub(super) fn check_attributes(shaders: &[Shader], faults: &mut Faults) {
    let entries = || shaders.iter().flat_map(Shader::entries);
    if entries().all(|entry| entry.point.stage() != Stage::Intersection) {
        entries().for_each(|entry| check_triangle_attributes(entry, faults));
    }
}

/// As in SPIR-V, a third float beside a triangle's two is let through.
fn check_triangle_attributes(hit: Entry, faults: &mut Faults) {
    if let Some(size @ 13..) = info(hit).attribute_size {
        let party = Box::new(sized(hit, hit.point.name(), size));
        faults.blame(hit.origin, LinkErrorKind::NoIntersection(party));
    }
}

/// The any-hit and the closest-hit shader of a hit group receive the same ray and the same hit.
pub(super) fn check_hit_groups(shaders: &[Shader], faults: &mut Faults) {
    let libraries = shaders.iter().filter_map(|shader| shader.module.dxil()?.library());
    let mut by_name = HashMap::new();
    for group in libraries.flat_map(|library| &library.hit_groups) {
        if by_name.is_empty() {
            by_name
                .extend(shaders.iter().flat_map(Shader::entries).map(|it| (it.point.name(), it)));
        }
        let hits = [&group.any_hit, &group.closest_hit];
        let hits = hits.map(|name| by_name.get(name.as_deref()?).copied());
        for &hit in hits.iter().flatten().filter(|_| !group.procedural) {
            check_triangle_attributes(hit, faults);
        }
        let [Some(any), Some(closest)] = hits else { continue };
        for (what, sizes) in [
            ("ray payload", [any, closest].map(|hit| info(hit).payload_size)),
            ("hit attribute", [any, closest].map(|hit| info(hit).attribute_size)),
        ] {
            if let [Some(a), Some(b)] = sizes
                && a != b
            {
                let shaders =
                    [sized(any, any.point.name(), a), sized(closest, closest.point.name(), b)];
                let (group, shaders) = (group.name.clone(), Parties::from(shaders));
                faults.blame(closest.origin, LinkErrorKind::HitGroup { what, group, shaders });
            }
        }
    }
}
