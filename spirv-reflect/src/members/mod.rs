//! The types of the fields in generated structs.

mod address;
mod checked;
mod floats;
#[cfg(any(feature = "glam", feature = "mint", feature = "nalgebra"))]
mod matrices;
mod padding;
mod row_major;
#[cfg(feature = "serde")]
mod serialization;
mod strided;

pub use address::DeviceAddress;
pub use checked::{Checked, InvalidBits};
pub use floats::{BF16, F8E4M3, F8E5M2, F16};
pub use padding::Padding;
pub use row_major::RowMajor;
pub use strided::{Aligned16, Strided};
