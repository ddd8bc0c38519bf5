//! The exported functions and the subobjects of a library.

use super::root_signature::RootSignature;

/// What a library holds besides its entry points.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Library {
    /// The names of the exported functions that are not entry points.
    pub functions: Vec<String>,
    /// The `GlobalRootSignature` subobjects, with their names.
    pub global_root_signatures: Vec<(String, RootSignature)>,
    /// The `LocalRootSignature` subobjects, with their names.
    pub local_root_signatures: Vec<(String, RootSignature)>,
    /// The `TriangleHitGroup` and `ProceduralPrimitiveHitGroup` subobjects.
    pub hit_groups: Vec<HitGroup>,
}

/// The shaders that handle a hit, by name, as in `D3D12_HIT_GROUP_DESC`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct HitGroup {
    pub name: String,
    /// Whether it is for procedural primitives rather than triangles.
    pub procedural: bool,
    pub any_hit: Option<String>,
    pub closest_hit: Option<String>,
    pub intersection: Option<String>,
}

impl Library {
    /// The global root signature, if the library leaves no choice.
    pub(crate) fn only_root_signature(&self) -> Option<RootSignature> {
        let ((_, first), others) = self.global_root_signatures.split_first()?;
        others.iter().all(|(_, other)| other == first).then(|| first.clone())
    }
}
