//! Lists what must hold of each type in `types(...)`, part by part.

use std::collections::{HashMap, VecDeque};

use spirv_reflect_core::shape::MatrixOrder;

use super::structs::{Fit, HostStruct, HostType, Role, StructId};
use crate::request::{Problem, Site, UserType};

/// The places at which the members of one struct are checked. Its further places must hold one of
/// the types that were seen there, or the checks could double with each level of nesting.
const FULL_CHECKS: usize = 4;

pub struct TypeCheck {
    pub site: Site,
    pub replaced: StructId,
    /// The first is the whole type. Each of the others comes after the one that it lies in.
    pub parts: Vec<Part>,
}

/// A value within a user's type, or behind an address in it.
pub struct Part {
    /// As in `Light.color`.
    pub path: String,
    pub route: Route,
    /// What the shader has there.
    pub ty: HostType,
    pub demand: Demand,
}

/// Where a part is. `of` is the index of an earlier part.
pub enum Route {
    Whole(UserType),
    /// A vertex may have its fields at any offset.
    Field {
        of: usize,
        name: String,
        offset: Option<u64>,
    },
    Element {
        of: usize,
        len: u32,
        stride: u32,
    },
    /// Where the user's address has no pointee, the generated one stands in.
    Pointee {
        of: usize,
        must_step: bool,
    },
}

pub enum Demand {
    /// Later parts check what is inside.
    Inside,
    /// It has the bytes of the shader's scalar, vector, matrix or address.
    Bytes,
    /// It has the type of one of these parts, or is the generated struct.
    Repeat(Vec<usize>),
    /// It has this type and size.
    Vouched { ty: UserType, size: u64 },
}

/// A check for each replaced struct.
pub fn plan(structs: &[HostStruct], problems: &mut Vec<Problem>) -> Vec<TypeCheck> {
    let mut checks = Vec::new();
    for (index, host) in structs.iter().enumerate() {
        let Role::Replaced { ty, site } = host.role else { continue };
        let whole = Part::new(&host.name, Route::Whole(ty), &HostType::Struct(StructId(index)));
        let parts = parts(whole, structs);
        problems.extend(parts.iter().find(|part| has_unknown_majorness(part)).map(|part| {
            let message = format!(
                "the module does not tell whether `{}` holds rows or columns; \
                 `types` needs `language = glsl`, `hlsl` or `slang`",
                part.path
            );
            Problem { site, message }
        }));
        checks.push(TypeCheck { site, replaced: StructId(index), parts });
    }
    checks
}

/// Plain arrays serve the other decoration, so that a change between the two never goes unseen.
fn has_unknown_majorness(part: &Part) -> bool {
    matches!(part.demand, Demand::Bytes)
        && matches!(
            part.ty,
            HostType::Matrix { order: MatrixOrder::Unknown { row_major: true }, .. }
        )
}

/// Goes breadth first, so that the outermost places of a struct get the full checks.
fn parts(whole: Part, structs: &[HostStruct]) -> Vec<Part> {
    let (mut parts, mut pending) = (Vec::new(), VecDeque::from([whole]));
    let mut checked_at: HashMap<StructId, Vec<usize>> = HashMap::new();
    while let Some(mut part) = pending.pop_front() {
        let of = parts.len();
        match part.ty {
            _ if matches!(part.demand, Demand::Vouched { .. }) => {}
            HostType::Struct(id) => match checked_at.entry(id).or_default() {
                places if places.len() == FULL_CHECKS => {
                    part.demand = Demand::Repeat(places.clone());
                }
                places => {
                    places.push(of);
                    pending.extend(fields(of, &structs[id.0]));
                }
            },
            HostType::Array { ref element, len, stride, .. } => {
                let route = Route::Element { of, len, stride };
                // At once, since a wrong stride is the cause of the wrong offsets after it.
                pending.push_front(Part::new(&format!("{}[]", part.path), route, element));
            }
            HostType::Address(ref pointee) if !matches!(**pointee, HostType::Unit) => {
                let must_step = match **pointee {
                    HostType::Struct(id) => matches!(structs[id.0].fit, Fit::Exact { .. }),
                    _ => true,
                };
                let route = Route::Pointee { of, must_step };
                pending.push_back(Part::new(&format!("*{}", part.path), route, pointee));
            }
            _ => {}
        }
        parts.push(part);
    }
    parts
}

fn fields(of: usize, host: &HostStruct) -> impl Iterator<Item = Part> {
    host.fields.iter().enumerate().map(move |(index, field)| {
        let offset = (!matches!(host.fit, Fit::Vertex { .. })).then_some(field.offset);
        let route = Route::Field { of, name: field.name.clone(), offset };
        let mut part = Part::new(&format!("{}.{}", host.name, field.label()), route, &field.ty);
        if let Some(&ty) = host.vouched.get(&index) {
            part.demand = Demand::Vouched { ty, size: field.size };
        }
        part
    })
}

impl Part {
    fn new(path: &str, route: Route, ty: &HostType) -> Self {
        let demand = match ty {
            HostType::Unit | HostType::Array { .. } | HostType::Struct(_) => Demand::Inside,
            _ => Demand::Bytes,
        };
        Self { path: path.to_owned(), route, ty: ty.clone(), demand }
    }
}
