//! The ways in which new shaders can fail to fit.

use std::fmt;

use crate::vocabulary::{Inert, Slot, Stage, limits};

/// One way in which new shaders do not fit host code that was compiled against old ones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Difference {
    /// A member, named as in `Fog.density`, has another offset.
    MemberMoved { member: String, from: u64, to: u64 },
    /// The shader reads a member that the host does not fill.
    MemberAdded { member: String, offset: u64 },
    /// The host fills a member that the shader no longer has.
    MemberRemoved { member: String },
    /// The shader steps through what an address points to in a way that the host's type was not
    /// made for.
    StepChanged { member: String },
    /// The host's layout has no entry for a variable.
    BindingAdded { name: String, slot: Slot },
    /// A variable is in another slot.
    BindingMoved { name: String, from: Slot, to: Slot },
    /// The host has no struct for a push-constant, heap or shader-record block.
    BlockAdded { name: String },
    /// The host has no attribute for a vertex input.
    InputAdded { name: String, location: u32 },
    /// An entry point that the host may ask for is gone from its file.
    EntryPointRemoved { name: String, stage: Stage },
    /// A constant that the host may set now sizes something, and so is fixed.
    ConstantFixed { name: String },
    /// Another constant has this id, and would get the value that the host means for the old one.
    ConstantReplaced { id: u32, from: String, to: String },
    /// The device needs a version, an extension, a feature or a property that it did not.
    RequirementAdded(String),
    /// One fact about a member, a variable, a constant or an entry point is another.
    Changed { subject: String, aspect: Aspect, from: String, to: String },
    /// Nothing shows that this has changed, and nothing that it has not.
    NotCompared { subject: String, doubt: Doubt },
    /// A DXIL file holds another root signature.
    RootSignature,
    /// One side is SPIR-V and the other DXIL.
    Format,
    /// The comparison stopped at [`limits::COMPARED_MEMBERS`].
    TooComplex,
}

/// What a [`Difference::Changed`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Aspect {
    /// The type, with its lengths, strides and majorness.
    Type,
    DescriptorKind,
    DescriptorCount,
    Stages,
    Access,
    ImageType,
    /// Whether an image or a sampler takes part in depth comparisons.
    Comparison,
    /// Whether a texture is sampled, or the length of a runtime array is read.
    Use,
    /// Whether the code reads it, writes it, or leaves it alone.
    Usage,
    PushRange,
    /// The size of a block that WGSL's `@size` or `@align` lengthens.
    Size,
    Location,
    ConstantId,
    /// The default of an open constant.
    Default,
    AttachmentIndex,
    WorkgroupSize,
    /// The size of a DXIL ray payload, for which the host has set a maximum.
    PayloadSize,
    /// The size of DXIL hit attributes, likewise.
    AttributeSize,
}

/// Why something is [`Difference::NotCompared`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Doubt {
    /// Two things have one type, and one build lacks the names that would tell them apart.
    Swapped,
    /// A DXIL build has the size of a block, but not its members.
    Members,
    /// One build does not tell whether a matrix is stored as rows or as columns.
    MatrixOrder,
    /// One build has no name for a fixed constant's id, and the defaults differ.
    Constant,
}

impl Difference {
    /// Whether it is [`Self::NotCompared`]: the shaders may well fit.
    pub fn is_doubt(&self) -> bool {
        matches!(self, Self::NotCompared { .. })
    }

    /// The field of [`Leeway`](super::Leeway) that may accept it.
    pub(super) fn leeway(&self) -> Option<&'static str> {
        match self {
            Self::Changed { aspect: Aspect::WorkgroupSize, .. } => Some("workgroup_size"),
            Self::Changed { aspect: Aspect::Usage, .. } => Some("new_uses"),
            Self::RequirementAdded(_) => Some("device"),
            _ => None,
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Swapped => {
                "they have one type and one build has no names, so they may have swapped; keep the \
                 names in both builds"
            }
            Self::Members => {
                "a stripped build has only its size; compile both builds without -Qstrip_reflect"
            }
            Self::MatrixOrder => {
                "one build does not tell rows from columns; keep the debug information in both \
                 builds, or give `language`"
            }
            Self::Constant => {
                "the constant with its id has another default and one build has no names, so it \
                 may be another; keep the names in both builds"
            }
        })
    }
}

impl fmt::Display for Aspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Type => "type",
            Self::DescriptorKind => "kind",
            Self::DescriptorCount => "count",
            Self::Stages => "stages",
            Self::Access => "access",
            Self::ImageType => "image type",
            Self::Comparison | Self::Use => "use",
            Self::Usage => "usage",
            Self::PayloadSize => "ray payload's size",
            Self::AttributeSize => "hit attributes' size",
            Self::PushRange => "range",
            Self::Size => "size",
            Self::Location => "location",
            Self::ConstantId => "id",
            Self::Default => "default",
            Self::AttachmentIndex => "input attachment index",
            Self::WorkgroupSize => "workgroup size",
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MemberMoved { member, from, to } => {
                write!(f, "{} moved from {from} to {to}", Inert(member))
            }
            Self::MemberAdded { member, offset } => {
                write!(f, "{} was added at {offset}", Inert(member))
            }
            Self::MemberRemoved { member } => write!(f, "{} was removed", Inert(member)),
            Self::StepChanged { member } => {
                write!(f, "the shader now steps differently through {}", Inert(member))
            }
            Self::BindingAdded { name, slot } => write!(f, "{} was added at {slot}", Inert(name)),
            Self::BindingMoved { name, from, to } => {
                write!(f, "{} moved from {from} to {to}", Inert(name))
            }
            Self::BlockAdded { name } => write!(f, "the block {} was added", Inert(name)),
            Self::InputAdded { name, location } => {
                write!(f, "the vertex input {} was added at location {location}", Inert(name))
            }
            Self::EntryPointRemoved { name, stage } => {
                write!(f, "the {stage} entry point {} was removed", Inert(name))
            }
            Self::ConstantFixed { name } => {
                write!(f, "the constant {} now sizes an array, so it cannot be set", Inert(name))
            }
            Self::ConstantReplaced { id, from, to } => {
                write!(f, "constant {id} was {} and is now {}", Inert(from), Inert(to))
            }
            Self::RequirementAdded(what) => write!(f, "the device now needs {what}"),
            Self::Changed { subject, aspect, from, to } => {
                let (subject, from, to) = (Inert(subject), Inert(from), Inert(to));
                write!(f, "{subject} changed its {aspect} from {from} to {to}")
            }
            Self::NotCompared { subject, doubt } => {
                write!(f, "{} could not be compared: {doubt}", Inert(subject))
            }
            Self::RootSignature => f.write_str("the root signature changed"),
            Self::Format => f.write_str("the format changed between SPIR-V and DXIL"),
            Self::TooComplex => {
                write!(
                    f,
                    "the comparison stopped at its limit of {} members",
                    limits::COMPARED_MEMBERS
                )
            }
        }
    }
}
