//! The checks that only DXIL has: its root signature, and payloads of which it records the size.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use super::error::{LinkErrorKind, Parties, Party};
use super::faults::{Faults, Origin};
use super::shaders::{Entry, Shader};
use crate::model::Module;
use crate::model::dxil::{EntryPointInfo, RayData, RootSignature};
use crate::vocabulary::Stage;

/// A triangle's attributes are two floats. As in SPIR-V, a third is let through.
const TRIANGLE_BYTES: u32 = 12;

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
    for shader in shaders.iter_mut() {
        if shader.module.dxil().is_some_and(|info| info.root_signature().is_none()) {
            shader.module = Cow::Owned(shader.module.with_root_signature(&root));
        }
    }
    check_registers(shaders, &root, carrier, faults);
}

/// The compiler held the root signature against its carrier alone.
fn check_registers(shaders: &[Shader], root: &RootSignature, carrier: Origin, faults: &mut Faults) {
    for Shader { origin, module, .. } in shaders {
        // A library may have local root signatures too.
        let Some(stage) = module.dxil().and_then(|info| info.stage()) else { continue };
        for binding in module.bindings() {
            let (slot, name) = (binding.slot(), binding.variable().name());
            if root.visibility(slot, binding.count(), stage).is_none() {
                let variable = origin.party(name.unwrap_or("resource"), slot.to_string()).into();
                let carrier = carrier.file.to_owned();
                faults.blame(*origin, LinkErrorKind::NotInRootSignature { variable, carrier });
            }
        }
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

/// As in SPIR-V, what a shader receives must be one of the things that are sent.
pub(super) fn check_rays(shaders: &[Shader], faults: &mut Faults) {
    let mut sent = BTreeMap::new();
    for shader in shaders {
        for &data in shader.module.dxil().map_or(&[][..], |info| &info.sent) {
            sent.entry(data).or_insert(shader.origin);
        }
    }
    for entry in shaders.iter().flat_map(Shader::entries) {
        let EntryPointInfo { payload_size, attribute_size, .. } = info(entry);
        let parameter = match entry.point.stage() {
            Stage::Callable => ("callable's parameter", RayData::Callable, payload_size),
            _ => ("ray payload", RayData::Payload, payload_size),
        };
        let attributes = attribute_size.filter(|&size| size > TRIANGLE_BYTES);
        for (what, kind, size) in [parameter, ("hit attribute", RayData::Attributes, attributes)] {
            let Some(size) = size.filter(|&size| !sent.contains_key(&(kind, size))) else {
                continue;
            };
            let received = sized(entry, entry.point.name(), size);
            if let Some((&(_, other), sender)) = sent.range((kind, 0)..=(kind, u32::MAX)).next() {
                let parties =
                    Parties::from([sender.party("payload", format!("{other} bytes")), received]);
                faults.blame(entry.origin, LinkErrorKind::RayMismatch { what, parties });
            } else if kind == RayData::Attributes {
                faults.blame(entry.origin, LinkErrorKind::NoIntersection(received.into()));
            }
        }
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
            if let Some(size) = info(hit).attribute_size.filter(|&size| size > TRIANGLE_BYTES) {
                let party = sized(hit, hit.point.name(), size);
                faults.blame(hit.origin, LinkErrorKind::NoIntersection(party.into()));
            }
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
