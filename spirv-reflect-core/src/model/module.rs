//! The root of the model.

use std::borrow::Cow;

#[cfg(feature = "dxil")]
use super::dxil::DxilInfo;
use super::records::{
    EntryPointRecord, MemberRecord, ModeRecord, Span, SpecConstantRecord, TypeRecord, UseRecord,
    VariableRecord,
};
use crate::model::{Binding, EntryPoint, SpecConstant, Type, TypeId, TypeKind, Variable};
use crate::spirv::instruction::split_string;
use crate::spirv::{
    self, Capability, HEADER_WORDS, Instructions, Op, SourceLanguage, StorageClass, Walk,
};
use crate::vocabulary::{DescriptorKind, LayoutBinding, Slot};

/// The binary format of a module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Format {
    /// SPIR-V, for Vulkan.
    #[default]
    SpirV,
    /// DXIL, for Direct3D 12.
    Dxil,
}

/// The tool that wrote a SPIR-V module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Generator {
    /// Its number in the Khronos registry: 8 is glslang, 13 shaderc, 14 DXC and 40 Slang.
    pub tool: u16,
    /// The tool's own version number.
    pub version: u16,
}

/// Everything that a compiled shader tells about its interface.
#[derive(Clone, Debug, Default)]
pub struct Module {
    pub(crate) format: Format,
    pub(crate) version: (u8, u8),
    pub(crate) generator: u32,
    pub(crate) source_language: Option<SourceLanguage>,
    /// SPIR-V in the host's byte order. Empty for DXIL.
    pub(crate) words: Vec<u32>,
    /// Where the last capability or extension ends in `words`.
    pub(crate) extensions_end: u32,
    /// Where the last of those, or the last name or decoration, ends.
    pub(crate) preamble_end: u32,
    /// Where the first function starts in `words`, or their end.
    pub(crate) functions_start: u32,
    pub(crate) names: String,
    /// Each after the types that it holds; only pointers refer forward.
    pub(crate) types: Vec<TypeRecord>,
    pub(crate) members: Vec<MemberRecord>,
    pub(crate) variables: Vec<VariableRecord>,
    pub(crate) entry_points: Vec<EntryPointRecord>,
    pub(crate) uses: Vec<UseRecord>,
    /// Sorted by id.
    pub(crate) spec_constants: Vec<SpecConstantRecord>,
    /// The further constants that have the id of one of those, sorted by id.
    pub(crate) spec_twins: Vec<SpecConstantRecord>,
    /// Sorted by function.
    pub(crate) modes: Vec<ModeRecord>,
    pub(crate) mode_values: Vec<u32>,
    /// For each entry point, a bit for each member of each block.
    pub(crate) touched: Vec<u32>,
    pub(crate) heap_blocks: Vec<TypeId>,
    #[cfg(feature = "dxil")]
    pub(crate) dxil: Option<Box<DxilInfo>>,
}

impl Module {
    /// The format that it was read from.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The SPIR-V version or the shader model, as major and minor.
    pub fn version(&self) -> (u8, u8) {
        self.version
    }

    /// What only DXIL tells. `None` for SPIR-V.
    #[cfg(feature = "dxil")]
    pub fn dxil(&self) -> Option<&DxilInfo> {
        self.dxil.as_deref()
    }

    /// The tool that wrote a SPIR-V module.
    pub fn generator(&self) -> Generator {
        Generator { tool: (self.generator >> 16) as u16, version: self.generator as u16 }
    }

    /// The capabilities that a SPIR-V module declares.
    pub fn capabilities(&self) -> impl Iterator<Item = Capability> + Clone {
        self.operands_of(Op::CAPABILITY).filter_map(|words| words.first().copied().map(Capability))
    }

    /// The extensions that a SPIR-V module declares.
    pub fn extensions(&self) -> impl Iterator<Item = Cow<'_, str>> + Clone {
        self.operands_of(Op::EXTENSION).map(|words| split_string(words).0)
    }

    fn operands_of(&self, op: Op) -> impl Iterator<Item = &[u32]> + Clone {
        let head = self.walk_until(self.extensions_end);
        head.filter(move |this| this.op() == op).map(|this| &this.words[1..])
    }

    /// The language that it says it was compiled from.
    pub fn source_language(&self) -> Option<SourceLanguage> {
        self.source_language
    }

    /// The SPIR-V code in the host's byte order. Empty for DXIL.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The SPIR-V instructions, decoded on demand. None for DXIL.
    pub fn instructions(&self) -> Instructions<'_> {
        Instructions::new(&self.words)
    }

    pub(crate) fn walk(&self) -> Walk<'_> {
        self.walk_until(self.words.len() as u32)
    }

    pub(crate) fn walk_functions(&self) -> Walk<'_> {
        Walk::new(&self.words, self.functions_start, self.words.len() as u32)
    }

    pub(crate) fn walk_until(&self, end: u32) -> Walk<'_> {
        Walk::new(&self.words, HEADER_WORDS as u32, end)
    }

    /// The entry points, in the module's order.
    pub fn entry_points(&self) -> impl ExactSizeIterator<Item = EntryPoint<'_>> + Clone {
        self.entry_points.iter().map(|record| EntryPoint { module: self, record })
    }

    /// Every variable outside a function, in the module's order.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = Variable<'_>> + Clone {
        (0..self.variables.len() as u32).map(|index| Variable { module: self, index })
    }

    /// Every declared descriptor variable, used or not. Aliases appear separately.
    pub fn bindings(&self) -> impl Iterator<Item = Binding<'_>> + Clone {
        self.variables().filter_map(Variable::binding)
    }

    pub(crate) fn bindings_by_slot(&self) -> Vec<Binding<'_>> {
        let mut bindings = Vec::from_iter(self.bindings());
        bindings.sort_by_key(|binding| binding.slot());
        bindings
    }

    /// Every declared push-constant block.
    pub fn push_constants(&self) -> impl Iterator<Item = Variable<'_>> + Clone {
        self.variables().filter(|variable| variable.storage_class() == StorageClass::PUSH_CONSTANT)
    }

    /// The specialization constants, one for each id, in ascending order.
    pub fn spec_constants(&self) -> impl ExactSizeIterator<Item = SpecConstant<'_>> + Clone {
        self.spec_constants.iter().map(|record| SpecConstant { module: self, record })
    }

    /// The structs that no variable holds, and that the code reaches through a descriptor heap.
    pub fn heap_blocks(&self) -> impl ExactSizeIterator<Item = Type<'_>> + Clone {
        self.heap_blocks.iter().map(|&id| self.ty(id))
    }

    /// Every type but those of functions, each after the types that it holds.
    pub fn types(&self) -> impl ExactSizeIterator<Item = Type<'_>> + Clone {
        (0..self.types.len() as u32).map(|index| self.ty(TypeId(index)))
    }

    /// The type with this id.
    pub fn ty(&self, id: TypeId) -> Type<'_> {
        Type { module: self, id }
    }

    pub(crate) fn text(&self, span: Span) -> Option<&str> {
        if span.len == 0 {
            return None;
        }
        if span.start & Span::IN_CODE == 0 {
            return self.names.get(span.range());
        }
        let code: &[u8] = bytemuck::cast_slice(&self.words);
        str::from_utf8(&code[Span { start: span.start ^ Span::IN_CODE, ..span }.range()]).ok()
    }

    pub(crate) fn origin(&self, at: u32) -> Option<spirv::Instruction<'_>> {
        spirv::Instruction::at(&self.words, at).filter(|_| at != 0)
    }

    pub(crate) fn spec_constant_index(&self, id: u32) -> Option<usize> {
        self.spec_constants.binary_search_by_key(&id, |constant| constant.id).ok()
    }

    /// A type without its arrays, and how many there are.
    #[inline]
    pub(crate) fn innermost(&self, mut ty: TypeId) -> (TypeId, u8) {
        let mut levels = 0_u8;
        while let TypeKind::Array { element, .. } | TypeKind::RuntimeArray { element, .. } =
            self.types[ty.index()].kind
        {
            (ty, levels) = (element, levels.saturating_add(1));
        }
        (ty, levels)
    }

    /// What a variable of type `ty` in `slot` declares, but for its count and its access.
    pub(crate) fn descriptor(&self, slot: Slot, kind: DescriptorKind, ty: TypeId) -> LayoutBinding {
        let (element, levels) = self.innermost(ty);
        let image = match self.types[element.index()].kind {
            TypeKind::Image(image) | TypeKind::SampledImage(image) => Some(image),
            _ => None,
        };
        LayoutBinding { array: levels > 0, image, ..LayoutBinding::at(slot, kind) }
    }

    /// Whether a type can be the element of an array in memory. A matrix has its stride from the
    /// member that holds it.
    pub(crate) fn has_layout(&self, ty: TypeId) -> bool {
        let record = &self.types[ty.index()];
        record.size.is_some() || matches!(record.kind, TypeKind::Matrix { .. })
    }

    #[inline]
    pub(crate) fn member_size(&self, member: &MemberRecord) -> Option<u64> {
        let record = &self.types[member.ty.index()];
        let TypeKind::Matrix { columns, rows, .. } = record.kind else { return record.size };
        let (vectors, _) = member.stored_vectors(columns, rows);
        Some(u64::from(member.matrix_stride?) * u64::from(vectors))
    }

    /// Stores a name.
    pub(crate) fn intern(&mut self, text: &str) -> Span {
        let start = self.names.len() as u32;
        self.names.push_str(text);
        Span { start, len: text.len() as u32 }
    }
}
