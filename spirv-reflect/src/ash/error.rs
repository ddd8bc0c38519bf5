//! The error of the functions that create Vulkan objects.

use std::fmt;

use ash::vk;

use crate::ConversionError;

/// An object could not be created. Nothing is left to destroy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CreateError {
    /// Vulkan cannot express the interface.
    Conversion(ConversionError),
    /// The device failed.
    Vulkan(vk::Result),
}

impl fmt::Display for CreateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Conversion(error) => error.fmt(f),
            Self::Vulkan(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for CreateError {}

impl From<ConversionError> for CreateError {
    fn from(error: ConversionError) -> Self {
        Self::Conversion(error)
    }
}

impl From<vk::Result> for CreateError {
    fn from(error: vk::Result) -> Self {
        Self::Vulkan(error)
    }
}
