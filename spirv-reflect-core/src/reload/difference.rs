//! The ways in which new shaders can fail to fit.

use std::fmt;

use crate::vocabulary::{Inert, Slot, Stage, limits};

/// One way in which new shaders do not fit host code that was compiled against old ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Difference {
    /// A member, named as in `Fog.density`, has another offset.
    MemberMoved { member: String, from: u64, to: u64 },
    /// The shader reads a member that the host does not fill.
    MemberAdded { member: String, offset: u64 },
    /// The host fills a member that the shader no longer has.
    MemberRemoved { member: String },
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
    /// The device needs a version, an extension, a feature or a property that it did not.
    RequirementAdded(String),
    /// One fact about a member, a variable, a constant or an entry point is another.
    Changed { subject: String, aspect: Aspect, from: String, to: String },
    /// One side is SPIR-V and the other DXIL.
    Format,
    /// The comparison stopped at [`limits::LINK_STEPS`].
    TooComplex,
}

/// What a [`Difference::Changed`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    PushRange,
    Location,
    ConstantId,
    WorkgroupSize,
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
            Self::Comparison => "use",
            Self::PushRange => "range",
            Self::Location => "location",
            Self::ConstantId => "id",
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
            Self::RequirementAdded(what) => write!(f, "the device now needs {what}"),
            Self::Changed { subject, aspect, from, to } => {
                let (subject, from, to) = (Inert(subject), Inert(from), Inert(to));
                write!(f, "{subject} changed its {aspect} from {from} to {to}")
            }
            Self::Format => f.write_str("the format changed between SPIR-V and DXIL"),
            Self::TooComplex => {
                write!(f, "the comparison stopped at its limit of {} steps", limits::LINK_STEPS)
            }
        }
    }
}
