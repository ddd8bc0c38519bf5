//! What the grammar says a module must declare in order to use an enumerant.

use crate::spirv::Capability;
use crate::validate::lookup::Version;

pub(super) struct Enabling {
    /// The first version of SPIR-V that holds it, if any does.
    pub first: Option<Version>,
    /// The last version that holds it, if it was removed.
    pub last: Option<Version>,
    /// Any one of these enables it. Those of a capability are the ones that it implies.
    pub capabilities: &'static [Capability],
    /// Any one of these brings it to an earlier version.
    pub extensions: &'static [&'static str],
}
