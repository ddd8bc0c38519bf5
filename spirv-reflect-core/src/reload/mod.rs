//! Tells whether new shaders still fit host code that was compiled against old ones.
//!
//! Only what is shown to fit is accepted. What cannot be compared is a [`Difference`] too.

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
