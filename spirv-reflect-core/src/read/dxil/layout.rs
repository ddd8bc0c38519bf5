//! Turns LLVM structs and their annotations into types with explicit offsets and strides.

use super::bitcode::{Bitcode, List, LlvmType, LlvmTypeId, Node};
use super::budget::Budget;
use super::names;
use super::packing::{Contested, Laid, Packing, ROW, array, bytes, check_depth, repeat, vector};
use super::types::Builder;
use crate::model::dxil::DxilError;
use crate::model::error::within;
use crate::model::records::{Decorations, MemberRecord, Span};
use crate::model::{Error, Qualifiers, TypeKind};
use crate::vocabulary::{Scalar, limits};

// The tags of a member's annotation.
const MATRIX: u64 = 2;
const OFFSET: u64 = 3;
const NAME: u64 = 6;
const COMPONENT_TYPE: u64 = 7;
const BIT_FIELDS: u64 = 11;

// The orientations in a matrix's annotation.
const ROW_MAJOR: u32 = 1;
const COLUMN_MAJOR: u32 = 2;

#[derive(Clone, Copy)]
enum Progress {
    Unseen,
    /// A struct whose annotation, or that of a struct in it, is not in the module.
    Stripped,
    /// A struct with no data in it.
    Empty,
    Laid(Laid),
}

/// The structs of a module, laid out on demand.
pub(super) struct StructLayouts<'a> {
    pub bitcode: &'a Bitcode<'a>,
    /// By LLVM type: the size in a constant buffer, then a list of tags for each member.
    annotations: Vec<Option<Node<'a>>>,
    /// By LLVM type and packing.
    states: Vec<[Progress; 2]>,
}

impl<'a> StructLayouts<'a> {
    pub fn new(bitcode: &'a Bitcode<'a>) -> Result<Self, Error> {
        let count = bitcode.types.ids().len();
        bitcode.budget.spend(count * 4 * Budget::RECORD, bitcode.at)?;
        let mut annotations = vec![None; count];
        for node in bitcode.named("dx.typeAnnotations").iter() {
            let pairs = node.list("the list of annotations")?;
            if pairs.u32(0)? == 0 {
                for index in (1..pairs.len()).step_by(2) {
                    annotations[pairs.get(index).value()?.0.index()] = Some(pairs.get(index + 1));
                }
            }
        }
        Ok(Self { bitcode, annotations, states: vec![[Progress::Unseen; 2]; count] })
    }

    /// The block of a constant or texture buffer, unless its members were stripped.
    pub fn block(&mut self, id: LlvmTypeId, out: &mut Builder) -> Result<Option<Laid>, Error> {
        Ok(match self.lay_out(id, Packing::Rows, out)? {
            Progress::Laid(laid) => Some(laid),
            Progress::Empty => {
                Some(Laid::new(out.structure(names::struct_name(self.name(id)), &[], 0), 0, 1))
            }
            _ => None,
        })
    }

    /// The element of a structured buffer, whose type is a struct around it, as a member at offset
    /// 0 and the room that it takes. `None` if it has no members to tell of.
    pub fn element(
        &mut self,
        wrapper: LlvmTypeId,
        out: &mut Builder,
    ) -> Result<Option<(MemberRecord, u64)>, Error> {
        let (Some(annotation), &[element, ..]) =
            (self.annotations[wrapper.index()], self.bitcode.types.members(wrapper))
        else {
            return Ok(None);
        };
        let tags =
            annotation.list("a struct's annotation")?.get(1).list("a member's annotation")?;
        if let Some(inner) = self.struct_in(element)? {
            self.lay_out(inner, Packing::Tight, out)?;
        }
        Ok(match self.member(element, tags, Packing::Tight, out)? {
            Progress::Laid(laid) => Some((record(laid, Span::default(), 0), laid.room)),
            _ => None,
        })
    }

    fn name(&self, id: LlvmTypeId) -> &'a str {
        match &self.bitcode.types[id] {
            LlvmType::Struct { name, .. } => name,
            _ => "",
        }
    }

    /// A type without its arrays, and their lengths from the outermost in.
    pub fn peel(&self, mut id: LlvmTypeId) -> Result<(LlvmTypeId, Vec<u64>), Error> {
        let mut lengths = Vec::new();
        while let LlvmType::Array(element, len) = self.bitcode.types[id] {
            lengths.push(len);
            check_depth(lengths.len() as u32, self.bitcode.at)?;
            id = element;
        }
        self.bitcode.budget.spend(lengths.len() * Budget::RECORD, self.bitcode.at)?;
        Ok((id, lengths))
    }

    /// The struct of the source that a member is, or is an array of.
    fn struct_in(&self, member: LlvmTypeId) -> Result<Option<LlvmTypeId>, Error> {
        let (leaf, _) = self.peel(member)?;
        let LlvmType::Struct { name, .. } = &self.bitcode.types[leaf] else { return Ok(None) };
        self.bitcode.budget.spend(name.len(), self.bitcode.at)?;
        Ok((!name.starts_with("class.matrix.") && !names::is_resource(name)).then_some(leaf))
    }

    /// Lays out a struct after the structs in it.
    fn lay_out(
        &mut self,
        root: LlvmTypeId,
        packing: Packing,
        out: &mut Builder,
    ) -> Result<Progress, Error> {
        let mut stack = vec![(root, 0)];
        while let Some((id, next)) = stack.pop() {
            if !matches!(self.states[id.index()][packing as usize], Progress::Unseen) {
                continue;
            }
            let Some(&member) = self.bitcode.types.members(id).get(next) else {
                self.states[id.index()][packing as usize] = self.structure(id, packing, out)?;
                continue;
            };
            stack.push((id, next + 1));
            check_depth(stack.len() as u32, self.bitcode.at)?;
            stack.extend(self.struct_in(member)?.map(|inner| (inner, 0)));
        }
        Ok(self.states[root.index()][packing as usize])
    }

    fn structure(
        &self,
        id: LlvmTypeId,
        packing: Packing,
        out: &mut Builder,
    ) -> Result<Progress, Error> {
        let types = self.bitcode.types.members(id);
        let Some(annotation) = self.annotations[id.index()] else {
            return self.without_annotation(id, packing);
        };
        let annotation = annotation.list("a struct's annotation")?;
        let (count, at) = (types.len() as u64, annotation.at);
        within("the number of members in a struct", count, limits::STRUCT_MEMBERS.into(), at)?;
        self.bitcode.budget.spend(types.len() * 8 * Budget::RECORD + self.name(id).len(), at)?;
        if annotation.len() <= types.len() {
            return Err(annotation.malformed());
        }

        let (mut members, mut contested) = (Vec::new(), None);
        let (mut end, mut size, mut alignment, mut depth) = (0u64, 0, 1, 0);
        for (index, &ty) in types.iter().enumerate() {
            let tags = annotation.get(index + 1).list("a member's annotation")?;
            let laid = match self.member(ty, tags, packing, out)? {
                Progress::Laid(laid) => laid,
                Progress::Empty => continue,
                stripped => return Ok(stripped),
            };
            let offset = match packing {
                Packing::Rows => tags.tag(OFFSET).u64()? as u32,
                Packing::Tight => bytes(end.next_multiple_of(laid.alignment.into()), at)?,
            };
            members.push(record(laid, out.module.intern(&member_name(tags)?), offset));
            end = end.max(u64::from(offset) + laid.room);
            size = size.max(u64::from(offset) + laid.size);
            alignment = alignment.max(laid.alignment);
            depth = depth.max(laid.depth + 1);
            if let Some(own) = laid.contested {
                contested = Some(own.join(offset, contested));
            }
        }
        if members.is_empty() {
            return Ok(Progress::Empty);
        }
        check_depth(depth, at)?;

        let name = names::struct_name(self.name(id));
        let room = match packing {
            Packing::Tight => end.next_multiple_of(alignment.into()),
            // DXC steps through an array by the size that it recorded, whatever the rules give.
            Packing::Rows => match annotation.u32(0)? {
                recorded if end <= recorded.into() => recorded.into(),
                recorded => {
                    return Err(
                        DxilError::Size { name: name.into(), members: end, recorded }.at(at)
                    );
                }
            },
        };
        let ty = out.structure(name, &members, size);
        Ok(Progress::Laid(Laid { room, depth, contested, ..Laid::new(ty, size, alignment) }))
    }

    /// DXC does not annotate a struct that holds nothing but empty structs.
    fn without_annotation(&self, id: LlvmTypeId, packing: Packing) -> Result<Progress, Error> {
        if !matches!(self.bitcode.types[id], LlvmType::Struct { .. }) {
            return Ok(Progress::Stripped);
        }
        for &member in self.bitcode.types.members(id) {
            let inner = self.struct_in(member)?;
            if !matches!(
                inner.map(|id| self.states[id.index()][packing as usize]),
                Some(Progress::Empty)
            ) {
                return Ok(Progress::Stripped);
            }
        }
        Ok(Progress::Empty)
    }

    /// The type of a member. Any struct in it has been laid out.
    fn member(
        &self,
        ty: LlvmTypeId,
        tags: List<'_>,
        packing: Packing,
        out: &mut Builder,
    ) -> Result<Progress, Error> {
        let (leaf, mut lengths) = self.peel(ty)?;
        let mut laid = match self.struct_in(leaf)? {
            Some(inner) => match self.states[inner.index()][packing as usize] {
                Progress::Laid(laid) => laid,
                other => return Ok(other),
            },
            None if names::is_resource(self.name(leaf)) => return Ok(Progress::Empty),
            None => match self.numbers(leaf, &mut lengths, tags, packing, out)? {
                Some(laid) => laid,
                None => return Err(DxilError::MemberType { name: member_name(tags)? }.at(tags.at)),
            },
        };
        for &len in lengths.iter().rev() {
            if len == 0 {
                return Ok(Progress::Empty);
            }
            laid = array(laid, bytes(len, tags.at)?, packing, tags.at, out)?;
        }
        Ok(Progress::Laid(laid))
    }

    /// A scalar, a vector or a matrix. A matrix that LLVM holds as an array takes that length.
    fn numbers(
        &self,
        leaf: LlvmTypeId,
        lengths: &mut Vec<u64>,
        tags: List<'_>,
        packing: Packing,
        out: &mut Builder,
    ) -> Result<Option<Laid>, Error> {
        let types = &self.bitcode.types;
        let is_matrix_struct = matches!(types[leaf], LlvmType::Struct { .. });
        let stored = match types.members(leaf) {
            &[rows] => self.peel(rows)?.0,
            _ => leaf,
        };
        let (component, len) = match types[stored] {
            LlvmType::Vector(component, len @ 1..=0xffff) => (component, len as u32),
            _ => (stored, 1),
        };
        let Some(scalar) = scalar(&types[component], tags.tag(COMPONENT_TYPE).optional()?, out)
        else {
            return Ok(None);
        };
        let matrix = tags.tag(MATRIX).list("a matrix's annotation")?;
        if matrix.len() == 0 {
            return Ok((!is_matrix_struct).then(|| vector(scalar, len, out)));
        }

        let (hlsl_rows, hlsl_columns) = (matrix.u32(0)?, matrix.u32(1)?);
        // SPIR-V calls HLSL's rows columns, so its majorness is the opposite of the source's.
        let (vectors, vector_len, majorness) = match (hlsl_rows, hlsl_columns, matrix.u32(2)?) {
            (1..=4, 1..=4, ROW_MAJOR) => (hlsl_rows, hlsl_columns, Qualifiers::COLUMN_MAJOR),
            (1..=4, 1..=4, COLUMN_MAJOR) => (hlsl_columns, hlsl_rows, Qualifiers::ROW_MAJOR),
            _ => return Err(matrix.malformed()),
        };
        if !is_matrix_struct
            && (len != vector_len || vectors > 1 && lengths.pop() != Some(vectors.into()))
        {
            return Ok(None);
        }
        let mut stored = vector(scalar, vector_len, out);
        if packing == Packing::Rows {
            let is_array = lengths.iter().any(|&len| len > 1);
            let starts_row = tags.tag(OFFSET).u64()?.is_multiple_of(ROW.into());
            stored.contested = Contested::of_vector(stored, vectors, is_array, starts_row);
        }
        // As in SPIR-V, a matrix with one row or column is no matrix.
        let mut laid = match (vectors, vector_len, packing) {
            (1, ..) => stored,
            (_, 1, Packing::Tight) => vector(scalar, vectors, out),
            (_, 1, Packing::Rows) => array(stored, vectors, packing, tags.at, out)?,
            _ => {
                let ty =
                    out.ty(TypeKind::Matrix { scalar, columns: hlsl_rows, rows: hlsl_columns });
                let (stride, repeated) = repeat(stored, vectors, packing, tags.at)?;
                Laid { ty, matrix_stride: Some(stride), majorness, depth: 0, ..repeated }
            }
        };
        if packing == Packing::Tight && scalar.size() == 2 {
            laid.ty = out.narrow_matrix(laid.ty, scalar, vectors * vector_len);
        }
        Ok(Some(laid))
    }
}

/// The annotation tells what a scalar means, and LLVM's type has to agree on its width.
fn scalar(llvm: &LlvmType, component_type: Option<u32>, out: &Builder) -> Option<Scalar> {
    let (bits, unannotated) = match *llvm {
        LlvmType::Float(16) => (16, Scalar::F16),
        LlvmType::Float(32) => (32, Scalar::F32),
        LlvmType::Float(64) => (64, Scalar::F64),
        LlvmType::Integer(16) => (16, Scalar::U16),
        LlvmType::Integer(1 | 32) => (32, Scalar::U32),
        LlvmType::Integer(64) => (64, Scalar::U64),
        _ => return None,
    };
    let scalar = component_type.map_or(Some(unannotated), |number| out.scalar(number))?;
    let bits = if out.native_16_bit { bits } else { bits.max(32) };
    (scalar.size() * 8 == bits).then_some(scalar)
}

fn record(laid: Laid, name: Span, offset: u32) -> MemberRecord {
    MemberRecord {
        name,
        ty: laid.ty,
        offset: Some(offset),
        matrix_stride: laid.matrix_stride,
        decorations: Decorations { qualifiers: laid.majorness, ..Decorations::default() },
    }
}

/// A member's name. The integer that holds a run of bit fields is named after all of them.
fn member_name(tags: List<'_>) -> Result<String, Error> {
    let mut name = tags.tag(NAME).text()?.to_owned();
    for field in tags.tag(BIT_FIELDS).list("a list of bit fields")?.iter() {
        let field = field.list("a bit field's annotation")?.tag(NAME).text()?;
        if !name.is_empty() && !field.is_empty() {
            name.push('_');
        }
        name.push_str(field);
    }
    Ok(name)
}
