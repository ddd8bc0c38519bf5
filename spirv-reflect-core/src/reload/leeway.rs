//! The edits that a host says it can follow.

use crate::link::Program;
use crate::model::Usage;
use crate::validate::OwnedRequirements;
use crate::vocabulary::Slot;

/// What a reload may change although the host was built without it. Each field is a promise.
#[derive(Clone, Copy, Debug)]
pub struct Leeway<'a> {
    /// The host dispatches by the workgroup size that the reload gives it.
    pub workgroup_size: bool,
    /// The host keeps every binding of its layout filled and bound, and its barriers cover any use,
    /// or follow the [`NewUse`]s that the reload gives it.
    pub new_uses: bool,
    /// What the device was created with. New code may need any of it.
    pub device: Option<&'a OwnedRequirements>,
    /// Tells, by its name in the source, that the host does not count on an integer or a `bool` of
    /// `constants::`. Only a rebuild from source sees those.
    pub free_constants: fn(&str) -> bool,
}

impl Leeway<'_> {
    /// No promise, as in a generated `reload` or `rebuild`.
    pub const NONE: Self =
        Self { workgroup_size: false, new_uses: false, device: None, free_constants: |_| false };
}

impl Default for Leeway<'_> {
    fn default() -> Self {
        Self::NONE
    }
}

/// A binding of which the new code does more than the host's constants say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewUse {
    /// The variable's name in the source.
    pub name: String,
    /// Where it is bound.
    pub slot: Slot,
    /// All that the new code does with it.
    pub usage: Usage,
}

/// New builds that fit the host.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Relinked {
    /// Their interface and their code.
    pub program: Program,
    /// Empty without [`Leeway::new_uses`].
    pub new_uses: Vec<NewUse>,
}
