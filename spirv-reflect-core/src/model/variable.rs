//! Variables outside functions, and the descriptors among them.

use super::records::VariableRecord;
use crate::model::{EntryPoint, Module, Type, TypeKind, Usage};
use crate::spirv::{BuiltIn, Instruction, StorageClass};
use crate::vocabulary::{Access, Count, DescriptorKind, ImageInfo, LayoutBinding, Slot};

bitflags::bitflags! {
    /// The decorations without operands of a variable or a member.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Qualifiers: u32 {
        /// SPIR-V's `RowMajor`. HLSL and Slang compilers write the opposite of the source's.
        const ROW_MAJOR = 1;
        /// SPIR-V's `ColMajor`.
        const COLUMN_MAJOR = 1 << 1;
        /// `readonly`.
        const NON_WRITABLE = 1 << 2;
        /// `writeonly`.
        const NON_READABLE = 1 << 3;
        /// `coherent`.
        const COHERENT = 1 << 4;
        /// Not interpolated.
        const FLAT = 1 << 5;
        /// Interpolated in screen space.
        const NO_PERSPECTIVE = 1 << 6;
        /// Interpolated within the covered part of the pixel.
        const CENTROID = 1 << 7;
        /// Interpolated for each sample.
        const SAMPLE = 1 << 8;
        /// One for each tessellation patch.
        const PATCH = 1 << 9;
        /// One for each mesh primitive.
        const PER_PRIMITIVE = 1 << 10;
        /// A fragment input with a value for each vertex.
        const PER_VERTEX = 1 << 11;
        /// A mesh output with a value for each view.
        const PER_VIEW = 1 << 12;
        /// The payload of `NV_mesh_shader`.
        const PER_TASK = 1 << 13;
        /// `mediump` or `min16float`.
        const RELAXED_PRECISION = 1 << 14;
        /// `invariant`.
        const INVARIANT = 1 << 15;
        /// `restrict`.
        const RESTRICT = 1 << 16;
        /// It may share memory with another variable.
        const ALIASED = 1 << 17;
        /// `volatile`.
        const VOLATILE = 1 << 18;
        /// SPIR-V's `Block`, on a struct.
        const BLOCK = 1 << 19;
        /// SPIR-V's `BufferBlock`, on a struct.
        const BUFFER_BLOCK = 1 << 20;
    }
}

/// The transform feedback decorations of an output. In a block, the members have the offsets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Feedback {
    /// `XfbBuffer`.
    pub buffer: Option<u32>,
    /// `XfbStride`.
    pub stride: Option<u32>,
    /// `Offset`.
    pub offset: Option<u32>,
    /// The vertex `Stream` of a geometry shader.
    pub stream: u32,
}

/// A variable outside any function.
#[derive(Clone, Copy, Debug)]
pub struct Variable<'m> {
    pub(crate) module: &'m Module,
    pub(crate) index: u32,
}

impl<'m> Variable<'m> {
    pub(crate) fn record(self) -> &'m VariableRecord {
        &self.module.variables[self.index as usize]
    }

    /// Its position in [`Module::variables`].
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The name that the compiler gave it.
    pub fn name(self) -> Option<&'m str> {
        self.module.text(self.record().name)
    }

    /// The type of what it holds.
    pub fn ty(self) -> Type<'m> {
        self.module.ty(self.record().ty)
    }

    /// Where it lives.
    pub fn storage_class(self) -> StorageClass {
        self.record().storage_class
    }

    /// Its own qualifiers. Its members may have more.
    pub fn qualifiers(self) -> Qualifiers {
        self.record().decorations.qualifiers
    }

    /// Its own `Location`.
    pub fn location(self) -> Option<u32> {
        self.record().decorations.location
    }

    /// The first component within its location.
    pub fn component(self) -> u32 {
        self.record().decorations.component.into()
    }

    /// Which built-in it is.
    pub fn built_in(self) -> Option<BuiltIn> {
        self.record().decorations.built_in
    }

    /// The HLSL semantic, as in `TEXCOORD1`.
    pub fn semantic(self) -> Option<&'m str> {
        self.module.text(self.record().decorations.semantic)
    }

    /// The HLSL type, as in `rwstructuredbuffer:<float>`.
    pub fn user_type(self) -> Option<&'m str> {
        self.module.text(self.record().decorations.user_type)
    }

    /// The input of the blend equation that a fragment output feeds: 1 for the second source.
    pub fn blend_index(self) -> u32 {
        self.record().blend_index
    }

    /// Where transform feedback captures an output, if it is decorated for that.
    pub fn feedback(self) -> Feedback {
        self.record().feedback
    }

    /// The entry points whose call trees name it.
    pub fn entry_points(self) -> impl Iterator<Item = EntryPoint<'m>> + Clone {
        self.module.entry_points().filter(move |entry| entry.usage(self).contains(Usage::STATIC))
    }

    /// The SPIR-V instruction that declares it.
    pub fn instruction(self) -> Option<Instruction<'m>> {
        self.module.origin(self.record().origin)
    }

    /// Its descriptor, if it has one.
    pub fn binding(self) -> Option<Binding<'m>> {
        self.record().descriptor.as_ref().map(|record| Binding { variable: self, record })
    }

    /// Whether it is a buffer, an image or the like that has no [`binding`](Self::binding): in
    /// SPIR-V for want of the decoration, and in a DXIL library for want of a register.
    pub fn lacks_slot(self) -> bool {
        let needs_slot = match self.storage_class() {
            StorageClass::UNIFORM | StorageClass::STORAGE_BUFFER => true,
            StorageClass::UNIFORM_CONSTANT => matches!(
                self.ty().innermost().kind(),
                TypeKind::Image(_)
                    | TypeKind::SampledImage(_)
                    | TypeKind::Sampler
                    | TypeKind::AccelerationStructure
            ),
            _ => false,
        };
        // A descriptor heap is a built-in.
        needs_slot && self.binding().is_none() && self.built_in().is_none()
    }
}

/// A variable that is bound through a descriptor.
#[derive(Clone, Copy, Debug)]
pub struct Binding<'m> {
    variable: Variable<'m>,
    record: &'m LayoutBinding,
}

impl<'m> Binding<'m> {
    /// The variable.
    pub fn variable(self) -> Variable<'m> {
        self.variable
    }

    /// All that the declaration tells.
    pub(crate) fn descriptor(self) -> LayoutBinding {
        *self.record
    }

    /// Where it is bound.
    pub fn slot(self) -> Slot {
        self.record.slot()
    }

    /// The kind of descriptor.
    pub fn kind(self) -> DescriptorKind {
        self.record.kind
    }

    /// How many descriptors, with specialization constants at their current values.
    pub fn count(self) -> Count {
        self.record.count
    }

    /// What the declaration allows.
    pub fn access(self) -> Access {
        self.record.access
    }

    /// The type of one descriptor: a buffer's block, an image or a sampler.
    pub fn element(self) -> Type<'m> {
        self.variable.ty().innermost()
    }

    /// The contents of a buffer. An untyped variable tells nothing of them.
    pub(crate) fn block(self) -> Option<Type<'m>> {
        let is_buffer =
            matches!(self.kind(), DescriptorKind::UniformBuffer | DescriptorKind::StorageBuffer);
        let is_typed = !matches!(self.element().kind(), TypeKind::Void | TypeKind::Other(_));
        (is_buffer && is_typed).then(|| self.element())
    }

    /// Whether the count follows a specialization constant.
    pub fn is_count_specialized(self) -> bool {
        let (module, mut ty) = (self.variable.module, self.variable.ty());
        loop {
            match ty.kind() {
                TypeKind::Array { specialized: true, .. } => return true,
                TypeKind::Array { element, .. } => ty = module.ty(element),
                _ => return false,
            }
        }
    }

    /// The index of an input attachment.
    pub fn input_attachment_index(self) -> Option<u32> {
        self.variable.record().input_attachment
    }

    /// The buffer that holds the counter of an HLSL append, consume or read-write buffer, where
    /// the compiler links the two (`-fspv-reflect`).
    pub fn counter(self) -> Option<Self> {
        Variable { index: self.variable.record().counter?, ..self.variable }.binding()
    }

    /// The other variables in the same slot.
    pub fn aliases(self) -> impl Iterator<Item = Self> + Clone {
        let all = self.variable.module.bindings();
        all.filter(move |other| {
            other.slot() == self.slot() && other.variable.index != self.variable.index
        })
    }

    /// The type of an image or a texel buffer.
    pub fn image(self) -> Option<ImageInfo> {
        self.record.image
    }
}
