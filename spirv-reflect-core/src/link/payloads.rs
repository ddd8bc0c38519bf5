//! Checks what task shaders pass to mesh shaders, and ray-tracing shaders to each other.
//!
//! A payload has no offsets, so its types must agree member for member.

use std::collections::HashMap;

use super::error::{LinkErrorKind, Parties, Party};
use super::faults::{Faults, Origin};
use super::shaders::{Entry, Shader};
use crate::model::{Type, TypeId, TypeKind, Variable};
use crate::shape::Spelling;
use crate::spirv::StorageClass;
use crate::vocabulary::{Scalar, Stage};

/// A payload, or a part of one.
#[derive(Clone, Copy)]
struct Payload<'a> {
    origin: Origin<'a>,
    name: &'a str,
    ty: Type<'a>,
}

/// How much two types must have in common to count as one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Likeness {
    /// The types of their members, in order.
    Types,
    /// The types and names of their members, in order.
    Members,
    /// The types and names of their members, in any order.
    ShuffledMembers,
}

/// A type, with those that it holds given by their number in [`Forms`].
#[derive(PartialEq, Eq, Hash)]
enum Form<'a> {
    Plain(TypeKind),
    Address,
    Array(usize, u32),
    Struct(Vec<(Option<&'a str>, usize)>),
}

/// Numbers the types of a pipeline's modules, so that those which are alike have one number.
#[derive(Default)]
struct Forms<'a> {
    numbers: HashMap<Form<'a>, usize>,
    /// By the index of the source.
    known: HashMap<(usize, TypeId, Likeness), usize>,
}

pub(super) fn check_task(task: Entry, mesh: Entry, faults: &mut Faults) {
    #[cfg(feature = "dxil")]
    super::direct3d::check_task_payload(task, mesh, faults);
    fn payload(entry: Entry) -> Option<Payload> {
        let mut variables = entry.point.variables().map(|(variable, _)| variable);
        let class = StorageClass::TASK_PAYLOAD_WORKGROUP_EXT;
        Some(Payload::new(entry.origin, variables.find(|it| it.storage_class() == class)?))
    }
    let Some(read) = payload(mesh) else { return };
    let parties = match payload(task) {
        None => Some([task.origin.party(task.point.name(), "no payload".to_owned()), read.party()]),
        Some(sent) => Forms::default().mismatches(&[sent], &[read]).pop().map(|(_, it)| it),
    };
    if let Some(parties) = parties {
        faults.blame(mesh.origin, LinkErrorKind::PayloadMismatch(Parties::from(parties)));
    }
}

/// Which shader calls which is up to the shader binding table, so what a shader receives need only
/// be one of the things that are sent. Without a ray generation shader the senders are elsewhere.
pub(super) fn check_rays(shaders: &[Shader], faults: &mut Faults) {
    let has = |shader: &Shader, stage| shader.entries().any(|it| it.point.stage() == stage);
    if !shaders.iter().any(|shader| has(shader, Stage::RayGeneration)) {
        return;
    }
    #[cfg(feature = "dxil")]
    super::direct3d::check_rays(shaders, faults);
    for (what, outgoing, incoming) in [
        ("ray payload", StorageClass::RAY_PAYLOAD_KHR, StorageClass::INCOMING_RAY_PAYLOAD_KHR),
        (
            "callable's parameter",
            StorageClass::CALLABLE_DATA_KHR,
            StorageClass::INCOMING_CALLABLE_DATA_KHR,
        ),
        ("hit attribute", StorageClass::HIT_ATTRIBUTE_KHR, StorageClass::HIT_ATTRIBUTE_KHR),
    ] {
        let is_attribute = outgoing == incoming;
        let (mut sent, mut received) = (Vec::new(), Vec::new());
        for shader in shaders {
            for (variable, reach) in shader.module.variables().zip(&shader.reach) {
                let (class, payload) =
                    (variable.storage_class(), Payload::new(shader.origin, variable));
                let reports = reach.stages.contains(Stage::Intersection.flag());
                // `OpTraceNV` names its payload by location, so one that is sent may seem unused.
                if class == outgoing && !reach.is_dropped() && (reports || !is_attribute) {
                    sent.push(payload);
                } else if class == incoming && reach.is_used() {
                    received.push(payload);
                }
            }
        }
        if is_attribute {
            // A triangle gives two floats. Many shaders declare a `vec3` for them, which works.
            received.retain(|payload| !matches!(floats(payload.ty), Some(..=3)));
            for payload in received.iter().filter(|_| sent.is_empty()) {
                faults.blame(payload.origin, LinkErrorKind::NoIntersection(payload.party().into()));
            }
        }
        for (origin, parties) in Forms::default().mismatches(&sent, &received) {
            faults.blame(
                origin,
                LinkErrorKind::RayMismatch { what, parties: Parties::from(parties) },
            );
        }
    }
}

/// How many 32-bit floats a type is, if it is a few of them and nothing else.
fn floats(ty: Type) -> Option<u32> {
    match ty.kind() {
        TypeKind::Scalar(Scalar::F32) => Some(1),
        TypeKind::Vector { scalar: Scalar::F32, len } => Some(len),
        TypeKind::Array { element, len, .. } => floats(ty.module.ty(element))?.checked_mul(len),
        TypeKind::Struct => ty.members().try_fold(0, |sum: u32, member| {
            sum.checked_add(floats(member.ty()).filter(|&len| len > 0)?).filter(|&sum| sum <= 4)
        }),
        _ => None,
    }
}

impl<'a> Forms<'a> {
    /// For each of `received` that is none of `sent`: its first difference from the likeliest one.
    fn mismatches(
        &mut self,
        sent: &[Payload<'a>],
        received: &[Payload<'a>],
    ) -> Vec<(Origin<'a>, [Party; 2])> {
        let Some(&first) = sent.first() else { return Vec::new() };
        let (mut by_form, mut by_name) = (HashMap::new(), HashMap::new());
        for &payload in sent {
            by_name.entry(payload.ty.name()).or_insert(payload);
            for likeness in [Likeness::Types, Likeness::Members, Likeness::ShuffledMembers] {
                by_form.entry((likeness, self.number(payload, likeness))).or_insert(payload);
            }
        }
        let mut mismatches = Vec::new();
        for &payload in received {
            let mut find = |likeness| by_form.get(&(likeness, self.number(payload, likeness)));
            let (likeliest, likeness) = match find(Likeness::ShuffledMembers) {
                Some(_) if find(Likeness::Members).is_some() => continue,
                Some(&shuffled) => (shuffled, Likeness::Members),
                None if find(Likeness::Types).is_some() => continue,
                None => (*by_name.get(&payload.ty.name()).unwrap_or(&first), Likeness::Types),
            };
            let parts = self.first_difference([likeliest, payload], likeness);
            mismatches.push((payload.origin, parts.map(Payload::party)));
        }
        mismatches
    }

    /// Recurses no deeper than `limits::TYPE_DEPTH`.
    fn number(&mut self, payload: Payload<'a>, likeness: Likeness) -> usize {
        let payload = payload.unwrapped();
        let key = (payload.origin.source, payload.ty.id(), likeness);
        if let Some(&number) = self.known.get(&key) {
            return number;
        }
        let mut parts = Vec::from_iter(payload.parts().into_iter().map(|part| {
            let name = (likeness != Likeness::Types).then_some(part.name);
            (name, self.number(part, likeness))
        }));
        // Members without names cannot be told to have moved.
        if likeness == Likeness::ShuffledMembers && parts.iter().all(|it| it.0 != Some("")) {
            parts.sort();
        }
        let form = match payload.ty.kind() {
            TypeKind::Struct => Form::Struct(parts),
            TypeKind::Array { len, .. } => Form::Array(parts[0].1, len),
            TypeKind::Pointer { .. } => Form::Address,
            plain => Form::Plain(plain),
        };
        let next = self.numbers.len();
        let number = *self.numbers.entry(form).or_insert(next);
        self.known.insert(key, number);
        number
    }

    fn first_difference(&mut self, pair: [Payload<'a>; 2], likeness: Likeness) -> [Payload<'a>; 2] {
        let [a, b] = pair.map(Payload::unwrapped);
        let is_comparable = match (a.ty.kind(), b.ty.kind()) {
            (TypeKind::Array { len, .. }, TypeKind::Array { len: other, .. }) => len == other,
            kinds => kinds == (TypeKind::Struct, TypeKind::Struct),
        };
        for (x, y) in a.parts().into_iter().zip(b.parts()).filter(|_| is_comparable) {
            if likeness == Likeness::Members && a.ty.kind() == TypeKind::Struct && x.name != y.name
            {
                return [x, y];
            } else if self.number(x, likeness) != self.number(y, likeness) {
                return self.first_difference([x, y], likeness);
            }
        }
        [a, b]
    }
}

impl<'a> Payload<'a> {
    fn new(origin: Origin<'a>, variable: Variable<'a>) -> Self {
        Self { origin, name: variable.name().unwrap_or_default(), ty: variable.ty() }
    }

    /// The members of a struct, or the element of an array.
    fn parts(self) -> Vec<Self> {
        if let TypeKind::Array { element, .. } = self.ty.kind() {
            return vec![Self { ty: self.ty.module.ty(element), ..self }];
        }
        let members = self.ty.members();
        members
            .map(|it| Self { name: it.name().unwrap_or_default(), ty: it.ty(), ..self })
            .collect()
    }

    /// HLSL and Slang put a struct around what GLSL passes bare, and Slang does so only at times.
    fn unwrapped(self) -> Self {
        if self.ty.members().len() == 1 { self.parts()[0].unwrapped() } else { self }
    }

    fn party(self) -> Party {
        let mut described = Spelling::of([self.ty.module]).declared(self.ty);
        if self.ty.kind() == TypeKind::Struct {
            described += &format!(", member count {}", self.ty.members().len());
        }
        self.origin.party(if self.name.is_empty() { "payload" } else { self.name }, described)
    }
}
