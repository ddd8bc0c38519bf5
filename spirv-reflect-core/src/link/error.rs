//! Why shaders do not link.

use std::fmt;

use super::settings::BindingFact;
use crate::model::Error;
use crate::rewrite::SpecializeError;
use crate::shape::MemberFault;
use crate::vocabulary::{Inert, Language, Scalar, Slot, Stage, Value};

/// Every fault that a link found. Never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct LinkErrors(pub Vec<LinkError>);

/// One fault, and the input to blame.
#[derive(Clone, Debug, PartialEq)]
pub struct LinkError {
    /// The cause.
    pub kind: LinkErrorKind,
    /// The index of the unit.
    pub unit: Option<usize>,
    /// The index of the source within the unit.
    pub source: Option<usize>,
    /// The index of the setting: among the unit's, or among the group's if `unit` is `None`.
    pub setting: Option<usize>,
}

/// Something that a shader declares, as a message names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Party {
    /// The name of its source.
    pub file: String,
    /// The variable, member, constant or entry point.
    pub name: String,
    /// Its type, kind or stage.
    pub ty: String,
}

/// The two sides of a disagreement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parties(pub Box<[Party; 2]>);

/// The cause of a [`LinkError`].
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum LinkErrorKind {
    /// The module is SPIR-V for OpenGL. The message says what shows it.
    OpenGl { file: String, message: String },
    /// A member of a block cannot become a field.
    Member { file: String, member: String, fault: Box<MemberFault> },
    /// A SPIR-V buffer, image or sampler has no `Binding` decoration.
    NoBinding { file: String, name: String },
    /// Stages put a member of one name at two offsets.
    TwoOffsets(Parties),
    /// Stages give the same bytes two types.
    TwoTypes(Parties),
    /// Members of a group, or shaders of one stage, call the same bytes of a block differently.
    TwoNames(Parties),
    /// Variables that no one descriptor can serve share a slot.
    TwoKinds { slot: Slot, variables: Parties },
    /// Members of a group call the image, sampler or array in a shared slot differently.
    TwoResources { slot: Slot, variables: Parties },
    /// Two entry points of a pipeline have one stage.
    DuplicateStage(Parties),
    /// No kind of pipeline has both stages.
    IncompatibleStages(Parties),
    /// The stage between two entry points is left out.
    MissingStage { missing: Stage, between: Parties },
    /// A root parameter holds fewer 32-bit values than its constant buffer needs.
    RootConstants { file: String, name: String, needed: u64, words: u32 },
    /// These files of one pipeline carry different root signatures.
    TwoRootSignatures([String; 2]),
    /// A stage uses a register that the root signature in the file `carrier` does not bind for it.
    NotInRootSignature { variable: Box<Party>, carrier: String },
    /// A SPIR-V and a DXIL file are in one pipeline.
    MixedFormats { spirv: String, dxil: String },
    /// The language that was `given` and the one that the module `told` disagree on matrices.
    WrongLanguage { file: String, given: Language, told: Language },
    /// The stage before, in the file `producer`, has no output for an input.
    MissingOutput { input: Box<Party>, place: String, producer: String },
    /// An output, first, does not fit its input, second.
    VaryingMismatch { place: String, varyings: Parties },
    /// By its location, an input of HLSL or Slang would `read` another output than the one with its
    /// semantic or name. That one is first, and the input is second.
    MisplacedInput { read: Box<Party>, varyings: Parties },
    /// A task shader's payload, first, is not the mesh shader's, second.
    PayloadMismatch(Parties),
    /// A ray-tracing shader receives, second, what none sends. First is the likeliest that one does.
    RayMismatch { what: &'static str, parties: Parties },
    /// A hit shader reads more than a triangle gives, and no intersection shader reports it.
    NoIntersection(Box<Party>),
    /// The shaders of a DXIL library's hit group take payloads or attributes of two sizes.
    HitGroup { what: &'static str, group: String, shaders: Parties },
    /// Vertex inputs of different scalar types share a location.
    MixedAttribute { location: u32, inputs: Parties },
    /// Specialization constants have one id, and different names, types or defaults.
    ConstantClash { id: u32, constants: Parties },
    /// A setting gives a constant a value that its type cannot hold.
    ConstantValue { name: String, scalar: Scalar, value: Value },
    /// With its constants fixed, a module would be invalid.
    Specialize { file: String, error: Box<SpecializeError> },
    /// A setting names no specialization constant. `known` lists some that there are.
    UnknownConstant { name: String, known: Vec<String> },
    /// A setting names no entry point. `known` lists some that there are.
    UnknownEntryPoint { name: String, known: Vec<String> },
    /// A setting or a fact names a slot that no shader declares.
    UnknownSlot(Slot),
    /// A setting shares a set that no shader declares.
    UnknownSet(u32),
    /// A setting shares push constants, and no shader has any.
    NoPushConstants,
    /// A fact does not apply to its binding, which is described in `found`.
    UnfitFact { slot: Slot, fact: BindingFact, found: String },
    /// Vulkan does not allow the flags of the binding in this slot.
    UnfitFlags { slot: Slot, fault: super::FlagFault },
    /// The host's layout does not serve a variable.
    Misfit { name: String, misfit: super::Misfit },
    /// A given count is below the length of a fixed array in the same slot.
    CountTooLow { slot: Slot, least: u32 },
    /// The inputs or outputs of a module could not be listed.
    Module { file: String, error: Error },
    /// The input is past one of the [`limits`](crate::vocabulary::limits).
    Limit { what: &'static str, limit: u64 },
}

impl fmt::Display for Party {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` ({}) in {}", Inert(&self.name), Inert(&self.ty), Inert(&self.file))
    }
}

impl From<[Party; 2]> for Parties {
    fn from(both: [Party; 2]) -> Self {
        Self(Box::new(both))
    }
}

impl fmt::Display for Parties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} and {}", self.0[0], self.0[1])
    }
}

fn unknown(what: &str, name: &str, known: &[String]) -> String {
    let known =
        if known.is_empty() { "none".to_owned() } else { format!("`{}`", known.join("`, `")) };
    format!("there is no {what} `{name}`; the shaders have {known}")
}

impl fmt::Display for LinkErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = match self {
            Self::OpenGl { file, message } => format!("{file}: {message}"),
            Self::Member { file, member, fault } => {
                format!("`{member}` in {file} {fault}")
            }
            Self::NoBinding { file, name } => format!(
                "`{name}` in {file} has no Binding decoration, so nothing can be bound to it; \
                 give it a set and a binding in the source"
            ),
            Self::TwoOffsets(members) => {
                format!("one member has two offsets: {members}; declare the block alike in both")
            }
            Self::TwoTypes(members) => format!(
                "the same bytes have two types: {members}; declare the block alike in both, or \
                 move one to a binding or an offset of its own"
            ),
            Self::TwoNames(members) => format!(
                "the same bytes of a shared block have two names: {members}; declare the block \
                 alike in both, or do not share it"
            ),
            Self::TwoKinds { slot, variables } => format!(
                "{slot} holds two kinds of descriptor: {variables}; give one another binding (for \
                 HLSL compiled to SPIR-V, shift the registers with -fvk-b-shift, -fvk-t-shift, \
                 -fvk-s-shift and -fvk-u-shift)"
            ),
            Self::TwoResources { slot, variables } => format!(
                "the shared {slot} has two names: {variables}; if they are one resource, give \
                 them one name in the source or with `rename`, and else give one another binding"
            ),
            Self::DuplicateStage(entries) => format!(
                "a pipeline has one shader for each stage, but here are {entries}; leave one out, \
                 or choose with `entry_points`"
            ),
            Self::IncompatibleStages(entries) => format!(
                "no pipeline has the stages of both {entries}; link them separately, or choose \
                 with `entry_points`"
            ),
            Self::MissingStage { missing, between } => {
                format!("a {missing} shader must come between {between}; add one")
            }
            Self::RootConstants { file, name, needed, words } => format!(
                "`{name}` in {file} takes {needed} root constants, but the root signature gives \
                 it {words}; raise num32BitConstants"
            ),
            Self::TwoRootSignatures([first, second]) => format!(
                "a pipeline has one root signature, but those of {first} and {second} differ; \
                 give both the same, or only one"
            ),
            Self::NotInRootSignature { variable, carrier } => format!(
                "the root signature in {carrier} does not bind {variable}; add the register, or \
                 make it visible to that stage"
            ),
            Self::MixedFormats { spirv, dxil } => format!(
                "{spirv} is SPIR-V and {dxil} is DXIL; compile a pipeline's shaders to one format"
            ),
            Self::WrongLanguage { file, given, told } => format!(
                "{file} was compiled from {told}, and reading it as {given} would transpose its \
                 matrices; give `language` only to shaders that were written in it"
            ),
            Self::MissingOutput { input, place, producer } => format!(
                "the input {input} has no output at {place} in {producer}; add the output, remove \
                 the input, or list the stage that comes between them"
            ),
            Self::VaryingMismatch { place, varyings } => format!(
                "at {place}, the output {} does not fit the input {}; declare them alike",
                varyings.0[0], varyings.0[1]
            ),
            Self::MisplacedInput { read, varyings } => format!(
                "the input {} would read {read} and not {}, because Vulkan matches stages by \
                 location; declare the same inputs as outputs, in the same order, or give each a \
                 `[[vk::location(N)]]`",
                varyings.0[1], varyings.0[0]
            ),
            Self::PayloadMismatch(payloads) => {
                format!("the task payloads differ: {payloads}; declare them alike")
            }
            Self::RayMismatch { what, parties } => format!(
                "a shader receives a {what} that no shader of the pipeline sends: it has {} where \
                 the sender has {}; declare them alike",
                parties.0[1], parties.0[0]
            ),
            Self::NoIntersection(attributes) => format!(
                "the hit attributes {attributes} are not a triangle's two floats; declare those, \
                 or add the intersection shader that reports them"
            ),
            Self::HitGroup { what, group, shaders } => format!(
                "the shaders of the hit group `{group}` differ in their {what}: {shaders}; \
                 declare them alike"
            ),
            Self::MixedAttribute { location, inputs } => format!(
                "vertex inputs of two scalar types share location {location}: {inputs}; give \
                 each its own"
            ),
            Self::ConstantClash { id, constants } => format!(
                "specialization constant {id} is both {constants}; declare them alike, give one \
                 another id, or fix one with `specialize`"
            ),
            Self::ConstantValue { name, scalar, value } => {
                format!(
                    "the constant `{name}` is of type {scalar}, which cannot hold {value}; give it a value of that type"
                )
            }
            Self::Specialize { file, error } => format!("in {file}, {error}"),
            Self::UnknownConstant { name, known } => {
                unknown("specialization constant", name, known)
            }
            Self::UnknownEntryPoint { name, known } => unknown("entry point", name, known),
            Self::UnknownSlot(slot) => format!(
                "no shader declares {slot}; check the numbers, and that the compiler did not \
                 delete an unused binding"
            ),
            Self::UnknownSet(set) => {
                format!("no shader declares set {set}, so it cannot be shared")
            }
            Self::NoPushConstants => {
                "no shader has push constants, so they cannot be shared".to_owned()
            }
            Self::UnfitFact { slot, fact, found } => {
                let need = match fact {
                    BindingFact::Dynamic => "`dynamic` needs a Vulkan uniform or storage buffer",
                    BindingFact::Flags(_) => "binding flags need a Vulkan descriptor",
                    BindingFact::Count(0) => "`count` needs a number above 0",
                    BindingFact::Count(_) => "`count` needs an array without a length",
                    BindingFact::Unfilterable => {
                        "`unfilterable` needs a sampled image or a sampler"
                    }
                };
                format!("{need}; {slot} holds: {found}")
            }
            Self::UnfitFlags { slot, fault } => format!("{slot}: {fault}"),
            Self::Misfit { name, misfit } => {
                format!("`{name}` does not fit `layout`: {}", misfit.reason())
            }
            Self::CountTooLow { slot, least } => format!(
                "`count` must be at least {least}: {slot} also holds an array of that length"
            ),
            Self::Module { file, error } => format!("{file}: {error}"),
            Self::Limit { what, limit } => format!("{what} is past the limit of {limit}"),
        };
        Inert(&message).fmt(f)
    }
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)
    }
}

impl fmt::Display for LinkErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, error) in self.0.iter().enumerate() {
            write!(f, "{}{error}", if index == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}

impl From<LinkErrorKind> for LinkError {
    fn from(kind: LinkErrorKind) -> Self {
        Self { kind, unit: None, source: None, setting: None }
    }
}

impl std::error::Error for LinkErrorKind {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Specialize { error, .. } => Some(&**error),
            Self::Module { error, .. } => Some(error),
            _ => None,
        }
    }
}

impl std::error::Error for LinkError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.kind.source()
    }
}

impl std::error::Error for LinkErrors {
    /// The first cause that any of the errors has.
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.iter().find_map(LinkError::source)
    }
}
