//! What a check finds.

use std::fmt;

/// A place where a module breaks a rule of SPIR-V or Vulkan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(super) rule: Rule,
    pub(super) offset: usize,
    pub(super) message: String,
    pub(super) instruction: Option<String>,
}

impl Fault {
    /// The rule that is broken.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Where the instruction or the header's field starts in the file, in bytes.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// What is wrong, with the names and numbers involved. One line, safe to print.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The instruction as assembly with friendly names, shortened if it is very long. One line,
    /// safe to print. `None` for a fault of the header or of the whole module.
    pub fn instruction(&self) -> Option<&str> {
        self.instruction.as_deref()
    }

    /// Vulkan's id for the rule, where it has one.
    pub fn vuid(&self) -> Option<&'static str> {
        self.rule.vuid()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (at byte {:#x})", self.message, self.offset)?;
        if let Some(vuid) = self.vuid() {
            write!(f, " [{vuid}]")?;
        }
        self.instruction().map_or(Ok(()), |instruction| write!(f, "\n    {instruction}"))
    }
}

impl std::error::Error for Fault {}

macro_rules! rules {
    ($($(#[$doc:meta])* $name:ident $($vuid:literal)?,)*) => {
        /// A rule that [`Module::check`](crate::model::Module::check) applies.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Rule { $($(#[$doc])* $name,)* }

        impl Rule {
            /// Every rule.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Vulkan's id for the rule, where it has one.
            pub fn vuid(self) -> Option<&'static str> {
                match self {
                    $($(Self::$name => Some(concat!("VUID-StandaloneSpirv-", $vuid)),)?)*
                    _ => None,
                }
            }
        }
    };
}

rules! {
    /// The module is for Vulkan, not for OpenGL. If not, this is the only fault reported.
    OpenGl,
    /// The header names a version of SPIR-V from 1.0 to 1.6.
    Version,
    /// Every id is above 0 and below the header's bound.
    IdBound,
    /// There is exactly one `OpMemoryModel`.
    MemoryModel,
    /// Instructions come in the order of their sections, and code is inside whole functions.
    SectionOrder,
    /// An id is defined once.
    DuplicateId,
    /// Every id that is used is defined.
    UndefinedId,
    /// An id is defined before its use, except where SPIR-V allows otherwise.
    ForwardReference,
    /// A type that is not a struct, an array or a pointer is declared once.
    DuplicateType,
    /// A type, a decoration or a mode has a capability that enables it.
    Capability,
    /// A capability, a type, a decoration or a mode is in the module's version or extensions.
    Extension,
    /// There is an entry point, and each names a function.
    EntryPoint,
    /// No two entry points have one name and one stage.
    DuplicateEntryPoint,
    /// An entry point lists the variables that it uses, and nothing but variables.
    Interface,
    /// No function that an entry point reaches calls itself, directly or not.
    Recursion "None-04634",
    /// A compute, task or mesh shader has a workgroup size.
    WorkgroupSize "None-10685",
    /// An entry point uses at most one push-constant block.
    SeveralPushConstants "OpEntryPoint-06674",
    /// A member decoration names a member of a struct.
    DecorationTarget,
    /// A decoration that shapes the interface is applied once.
    DuplicateDecoration,
    /// Nothing is both `Block` and `BufferBlock`, or both `RowMajor` and `ColMajor`.
    ConflictingDecorations,
    /// A descriptor that is used has `DescriptorSet` and `Binding`.
    MissingBinding "UniformConstant-06677",
    /// Only descriptors have `DescriptorSet` and `Binding`.
    StrayBinding "DescriptorSet-06491",
    /// The struct of a storage buffer or of push constants is a `Block`.
    MissingBlock "PushConstant-06675",
    /// The struct of a `Uniform` variable is a `Block` or a `BufferBlock`.
    MissingUniformBlock "Uniform-06676",
    /// A runtime array is the last member of its struct.
    RuntimeArray "OpTypeRuntimeArray-04680",
    /// Members of blocks have `Offset`, arrays `ArrayStride`, and matrices `MatrixStride` and a majorness.
    MissingLayout,
    /// Members of blocks, and the elements of their arrays, do not overlap.
    MemberOverlap,
    /// Offsets and strides keep to the rules of the [`LayoutRules`](crate::validate::LayoutRules).
    BlockLayout,
    /// Either all members of a struct are built-ins, or none is.
    MixedBuiltIns,
    /// A built-in has no `Location` or `Component`.
    BuiltInLocation "Location-04915",
    /// An entry point has each built-in input once.
    DuplicateBuiltInInput "OpEntryPoint-09658",
    /// An entry point has each built-in output once.
    DuplicateBuiltInOutput "OpEntryPoint-09659",
    /// An input or an output that is not a block has a `Location`.
    MissingLocation "Location-04916",
    /// If a block of inputs or outputs has no `Location`, each of its members has one.
    MissingMemberLocation "Location-04919",
    /// No two inputs share a component of a location.
    InputOverlap "OpEntryPoint-08721",
    /// No two outputs share a component of a location.
    OutputOverlap "OpEntryPoint-08722",
    /// The module is within the [`limits`](crate::vocabulary::limits) of checking. If not, faults may be missing.
    Limit,
}
