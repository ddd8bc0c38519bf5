//! Flattens inputs and outputs into scalars and vectors with their locations.

use super::records::Decorations;
use crate::model::{EntryPoint, Error, ErrorKind, Module, Qualifiers, Type, TypeKind, Variable};
use crate::spirv::{BuiltIn, StorageClass};
use crate::vocabulary::{Scalar, Stage, limits};

/// A scalar or a vector that enters or leaves a stage: one leaf of an input or output variable.
#[derive(Clone, Debug)]
pub struct Varying<'m> {
    /// The variable that it is part of.
    pub variable: Variable<'m>,
    /// The way from the variable to the leaf, as in `.frame[2]`. Empty for the whole variable.
    pub path: String,
    /// The first location. `None` for a built-in.
    pub location: Option<u32>,
    /// The first component within the location.
    pub component: u32,
    /// The scalar type.
    pub scalar: Scalar,
    /// The number of scalars. A built-in array of scalars, such as `ClipDistance`, is one leaf.
    pub len: u32,
    /// Which built-in it is.
    pub built_in: Option<BuiltIn>,
    /// Interpolation and rate, from the variable and from the members on the way.
    pub qualifiers: Qualifiers,
    /// The HLSL semantic with its index, as in `TEXCOORD1`.
    pub semantic: Option<String>,
}

/// The leaves that enter and leave one entry point.
#[derive(Clone, Debug)]
pub struct Varyings<'m> {
    /// As [`EntryPoint::input_varyings`] gives them.
    pub inputs: Vec<Varying<'m>>,
    /// As [`EntryPoint::output_varyings`] gives them.
    pub outputs: Vec<Varying<'m>>,
}

/// Flattening this much text costs about as much as one more part.
const TEXT_BYTES_PER_PART: usize = 256;

impl Module {
    /// The inputs and outputs of each entry point, in order. It ends after the first error.
    ///
    /// Entry points can share their variables, so the sum can be far larger than the module, and
    /// is held to [`limits::CHECKED_VARYING_PARTS`].
    pub fn varyings(&self) -> impl Iterator<Item = Result<Varyings<'_>, Error>> {
        let mut total = 0;
        let mut leaves = move |entry, class| {
            let (leaves, parts, text_bytes) = flatten_counting(entry, class)?;
            total += (parts + text_bytes / TEXT_BYTES_PER_PART) as u64;
            let (found, limit) = (total, limits::CHECKED_VARYING_PARTS as u64);
            if found <= limit {
                return Ok(leaves);
            }
            let what = "the number of parts in the inputs and outputs of all entry points";
            let offset = entry.instruction().map_or(0, |instruction| instruction.offset());
            Err(Error::new(ErrorKind::Limit { what, found, limit }, offset))
        };
        self.entry_points().scan(true, move |goes_on, entry| {
            let varyings = goes_on.then(|| {
                let inputs = leaves(entry, StorageClass::INPUT)?;
                Ok(Varyings { inputs, outputs: leaves(entry, StorageClass::OUTPUT)? })
            })?;
            *goes_on = varyings.is_ok();
            Some(varyings)
        })
    }
}

/// A part of a variable that is yet to be visited.
#[derive(Clone)]
struct Part<'m> {
    kind: TypeKind,
    /// The type of a struct.
    ty: Type<'m>,
    path: String,
    /// Its own location and semantic, and everything else as inherited.
    decorations: Decorations,
}

struct Flattener<'m> {
    stage: Stage,
    leaves: Vec<Varying<'m>>,
    pending: Vec<Part<'m>>,
    parts: usize,
    text_bytes: usize,
}

pub(super) fn flatten(
    entry: EntryPoint<'_>,
    class: StorageClass,
) -> Result<Vec<Varying<'_>>, Error> {
    Ok(flatten_counting(entry, class)?.0)
}

/// Also gives the parts and the bytes of text that it went through.
fn flatten_counting(
    entry: EntryPoint<'_>,
    class: StorageClass,
) -> Result<(Vec<Varying<'_>>, usize, usize), Error> {
    let stage = entry.stage();
    let mut flattener =
        Flattener { stage, leaves: Vec::new(), pending: Vec::new(), parts: 0, text_bytes: 0 };
    for (variable, _) in entry.variables() {
        if variable.storage_class() == class {
            let offset = variable.record().origin as usize * 4;
            flattener.add_variable(variable).map_err(|kind| Error::new(kind, offset))?;
        }
    }
    Ok((flattener.leaves, flattener.parts, flattener.text_bytes))
}

impl<'m> Flattener<'m> {
    fn add_variable(&mut self, variable: Variable<'m>) -> Result<(), ErrorKind> {
        let mut ty = variable.ty();
        if has_vertex_level(variable, self.stage) {
            ty = without_array(ty);
        }
        self.push(ty, String::new(), variable.record().decorations)?;
        let (mut location, mut semantic, mut row) = (None, None, 0);
        while let Some(part) = self.pending.pop() {
            location = part.decorations.location.or(location);
            if let Some(own) = variable.module.text(part.decorations.semantic) {
                (semantic, row) = (Some(own), 0);
            }
            let Some((scalar, len)) = leaf(&part) else {
                self.push_children(part)?;
                continue;
            };
            self.spend(0, semantic.map_or(0, str::len))?;
            let Decorations { built_in, qualifiers, component, .. } = part.decorations;
            self.leaves.push(Varying {
                variable,
                path: part.path,
                location: location.filter(|_| built_in.is_none()),
                component: component.into(),
                scalar,
                len,
                built_in,
                qualifiers,
                semantic: semantic.map(|first| semantic_of_row(first, row)),
            });
            // A location holds four components of up to 32 bits.
            let locations = len.saturating_mul(scalar.size().div_ceil(4)).div_ceil(4);
            location = location.map(|location| location.saturating_add(locations));
            row += 1;
        }
        Ok(())
    }

    fn push_children(&mut self, part: Part<'m>) -> Result<(), ErrorKind> {
        let first = self.pending.len();
        let inherited =
            Decorations { location: None, semantic: Default::default(), ..part.decorations };
        match part.kind {
            TypeKind::Struct => {
                for member in part.ty.members() {
                    let own = member.record.decorations;
                    let qualifiers = own.qualifiers | inherited.qualifiers;
                    let built_in = own.built_in.or(inherited.built_in);
                    let path = match member.name() {
                        Some(name) => format!("{}.{name}", part.path),
                        None => format!("{}.{}", part.path, member.index()),
                    };
                    self.push(member.ty(), path, Decorations { qualifiers, built_in, ..own })?;
                }
            }
            TypeKind::Array { element, len, .. } => {
                let element = part.ty.module.ty(element);
                self.push_elements(&part.path, len, Part::new(element, String::new(), inherited))?;
            }
            TypeKind::Matrix { scalar, columns, rows } => {
                let kind = TypeKind::Vector { scalar, len: rows };
                let column = Part { kind, ..Part::new(part.ty, String::new(), inherited) };
                self.push_elements(&part.path, columns, column)?;
            }
            _ => {}
        }
        self.pending[first..].reverse();
        Ok(())
    }

    fn push_elements(&mut self, path: &str, len: u32, element: Part<'m>) -> Result<(), ErrorKind> {
        for index in 0..len {
            self.spend(1, path.len())?;
            self.pending.push(Part { path: format!("{path}[{index}]"), ..element.clone() });
        }
        Ok(())
    }

    /// Adds a variable or a member, which may have an array level for the views.
    fn push(
        &mut self,
        mut ty: Type<'m>,
        path: String,
        decorations: Decorations,
    ) -> Result<(), ErrorKind> {
        self.spend(1, path.len())?;
        if self.stage == Stage::Mesh && decorations.qualifiers.contains(Qualifiers::PER_VIEW) {
            ty = without_array(ty);
        }
        self.pending.push(Part::new(ty, path, decorations));
        Ok(())
    }

    fn spend(&mut self, parts: usize, text_bytes: usize) -> Result<(), ErrorKind> {
        self.parts += parts;
        self.text_bytes += text_bytes;
        let (what, found, limit) = if self.parts > limits::VARYING_PARTS {
            ("the number of parts in the inputs or outputs", self.parts, limits::VARYING_PARTS)
        } else if self.text_bytes > limits::VARYING_TEXT_BYTES {
            let what = "the length of all names in the inputs or outputs";
            (what, self.text_bytes, limits::VARYING_TEXT_BYTES)
        } else {
            return Ok(());
        };
        Err(ErrorKind::Limit { what, found: found as u64, limit: limit as u64 })
    }
}

impl<'m> Part<'m> {
    fn new(ty: Type<'m>, path: String, decorations: Decorations) -> Self {
        Self { kind: ty.kind(), ty, path, decorations }
    }
}

fn leaf(part: &Part<'_>) -> Option<(Scalar, u32)> {
    match part.kind {
        TypeKind::Scalar(scalar) => Some((scalar, 1)),
        TypeKind::Vector { scalar, len } => Some((scalar, len)),
        TypeKind::Pointer { .. } => Some((Scalar::U64, 1)),
        TypeKind::Array { element, len, .. } if part.decorations.built_in.is_some() => {
            match part.ty.module.ty(element).kind() {
                TypeKind::Scalar(scalar) => Some((scalar, len)),
                _ => None,
            }
        }
        _ => None,
    }
}

fn without_array(ty: Type<'_>) -> Type<'_> {
    match ty.kind() {
        TypeKind::Array { element, .. } | TypeKind::RuntimeArray { element, .. } => {
            ty.module.ty(element)
        }
        _ => ty,
    }
}

/// Whether a variable's outermost array, if it has one, runs over vertices or primitives.
fn has_vertex_level(variable: Variable<'_>, stage: Stage) -> bool {
    let block = variable.ty().innermost().id();
    let qualifiers = variable.qualifiers() | variable.module.types[block.index()].qualifiers;
    let is_for_all = qualifiers.intersects(Qualifiers::PATCH | Qualifiers::PER_TASK)
        || matches!(
            variable.built_in(),
            Some(BuiltIn::TESS_LEVEL_OUTER | BuiltIn::TESS_LEVEL_INNER)
        );
    match (stage, variable.storage_class()) {
        (Stage::TessellationControl, _)
        | (Stage::TessellationEvaluation | Stage::Geometry, StorageClass::INPUT)
        | (Stage::Mesh, StorageClass::OUTPUT) => !is_for_all,
        (Stage::Fragment, StorageClass::INPUT) => qualifiers.contains(Qualifiers::PER_VERTEX),
        _ => false,
    }
}

/// Each row of an array or a matrix takes the next index.
fn semantic_of_row(first: &str, row: u64) -> String {
    if row == 0 {
        return first.into();
    }
    let name = first.trim_end_matches(|c: char| c.is_ascii_digit());
    format!("{name}{}", first[name.len()..].parse().unwrap_or(0_u64).saturating_add(row))
}
