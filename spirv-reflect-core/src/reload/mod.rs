//! Tells whether new shaders still fit host code that was compiled against old ones.
//!
//! Only what is shown to fit is accepted. What cannot be compared is a [`Difference`] too.
//!
//! New builds are linked with the settings of the old ones. Fixed constants keep their old values.
//!
//! # Changes that fit
//!
//! - The code changes, with no new read or write of a binding.
//! - A binding, a push block or a vertex input is dropped.
//! - A descriptor array shrinks, or gets a length within the host's `count`.
//! - A descriptor variable or a struct is renamed.
//! - An open constant is dropped, or added on a new id.
//! - A member is missing from a shared block, or from one that a stage has dropped.
//!
//! # Changes that do not
//!
//! A [`Leeway`] accepts those that are marked with a star.
//!
//! - A member is added, removed, renamed, moved or retyped, or changes its majorness, also behind
//!   an address.
//! - The shader starts to step through an address, or steps by another distance.
//! - A binding is added or moved, or has another kind, image type or attachment index, or more
//!   descriptors, stages or access.
//! - The code starts to use, to read or to write a binding. (\*)
//! - A sampler or an image starts or stops comparing depths.
//! - A texture that was only fetched from is sampled, unless the host called it `unfilterable`.
//! - The shader starts to ask for the length of a runtime array.
//! - A push range grows or moves, or a root signature changes.
//! - A DXIL ray payload or hit attribute grows, or a shader gets a new or another shader record.
//! - A vertex input is added, renamed, moved or retyped, or an entry point is removed.
//! - A workgroup size changes. (\*)
//! - An open constant changes its id, name, type or default, or now sizes something.
//! - An integer or a `bool` of the generated `constants` changes. A float may change. (\*)
//! - The code needs more of the device. (\*)
//!
//! # Stripped builds
//!
//! A stripped build with the same instructions as the old one fits. A host that was built from
//! stripped SPIR-V knows its members by position, so those are compared by position. In other
//! cases, once the code differs, these cannot be compared:
//!
//! | What | Remedy |
//! | --- | --- |
//! | Two items of one type, or a fixed constant's new default, where a build has no names | Keep the names in both builds |
//! | Matrices, where only one build tells its language | Keep the debug information, or give `language` |
//! | A buffer of DXIL without reflection data | Leave out `-Qstrip_reflect` |

mod bindings;
mod blocks;
mod comparison;
mod constants;
mod difference;
mod entries;
mod error;
mod leeway;
mod modules;
mod relink;

pub use difference::{Aspect, Difference, Doubt};
pub use error::ReloadError;
pub use leeway::{Leeway, NewUse, Relinked};
pub use relink::{relink, relink_program};
