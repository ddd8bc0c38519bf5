//! The root of the model.

use super::records::{
    EntryPointRecord, MemberRecord, Span, SpecConstantRecord, TypeRecord, UseRecord, VariableRecord,
};
use crate::spirv::{Instructions, SourceLanguage, StorageClass};
use crate::{Binding, EntryPoint, Type, TypeId, Variable};

/// The binary format of a module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Format {
    /// SPIR-V, for Vulkan.
    #[default]
    SpirV,
    /// DXIL, for Direct3D 12.
    Dxil,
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
    pub(crate) names: String,
    /// Each after the types that it holds; only pointers refer forward.
    pub(crate) types: Vec<TypeRecord>,
    pub(crate) members: Vec<MemberRecord>,
    pub(crate) variables: Vec<VariableRecord>,
    pub(crate) entry_points: Vec<EntryPointRecord>,
    pub(crate) uses: Vec<UseRecord>,
    pub(crate) spec_constants: Vec<SpecConstantRecord>,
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

    /// Every declared push-constant block.
    pub fn push_constants(&self) -> impl Iterator<Item = Variable<'_>> + Clone {
        self.variables().filter(|variable| variable.storage_class() == StorageClass::PUSH_CONSTANT)
    }

    /// The type with this id.
    pub fn ty(&self, id: TypeId) -> Type<'_> {
        Type { module: self, id }
    }

    pub(crate) fn text(&self, span: Span) -> Option<&str> {
        self.names.get(span.range()).filter(|text| !text.is_empty())
    }

    /// Stores a name.
    pub(crate) fn intern(&mut self, text: &str) -> Span {
        let start = self.names.len() as u32;
        self.names.push_str(text);
        Span { start, len: text.len() as u32 }
    }
}
