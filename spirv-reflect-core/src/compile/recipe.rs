//! What to compile, and what comes of it.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use crate::vocabulary::{Language, Scalar};

/// One build of one source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recipe<'a> {
    /// The source file.
    pub path: &'a str,
    /// Its language, which picks the compiler.
    pub language: Language,
    /// In HLSL and Slang, the function to compile. Without one, it is every function that has a
    /// `[shader("…")]` attribute, or else `main`.
    pub entry: Option<&'a str>,
    /// How to compile it.
    pub options: Options<'a>,
}

/// The options of `include_shader!` that reach the compiler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options<'a> {
    /// Preprocessor definitions, each with its value if it has one. In WGSL they become `const`s.
    pub defines: &'a [(&'a str, Option<&'a str>)],
    /// Where includes and imports are found, after the including file's own folder.
    pub include_dirs: &'a [&'a str],
    /// Without one, it is the lowest Vulkan, from 1.1, that the stage allows.
    pub target: Option<Target>,
    /// Further arguments for the compiler, each passed as it is.
    pub flags: &'a [&'a str],
    /// New defaults for WGSL's overrides: a name or an id, and a literal.
    pub overrides: &'a [(&'a str, &'a str)],
}

impl Options<'_> {
    /// No option at all.
    pub const DEFAULT: Self =
        Self { defines: &[], include_dirs: &[], target: None, flags: &[], overrides: &[] };

    pub(super) fn is_dxil(&self) -> bool {
        matches!(self.target, Some(Target::ShaderModel6(_)))
    }
}

/// The environment to compile for. It parses from `vulkan1.3` or `sm6.6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// SPIR-V for Vulkan 1 with this minor version.
    Vulkan1(u8),
    /// DXIL for shader model 6 with this minor version.
    ShaderModel6(u8),
}

impl Target {
    /// The minor version of the newest SPIR-V that Vulkan 1 with this minor version must take.
    pub(super) fn spirv_minor(vulkan_minor: u8) -> u8 {
        match vulkan_minor {
            0 => 0,
            1 => 3,
            2 => 5,
            _ => 6,
        }
    }
}

/// Text that names no [`Target`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownTarget;

impl FromStr for Target {
    type Err = UnknownTarget;

    fn from_str(text: &str) -> Result<Self, UnknownTarget> {
        match text.split_once('.').map(|(name, minor)| (name, minor.parse())) {
            Some(("vulkan1", Ok(minor @ 0..=4))) => Ok(Self::Vulkan1(minor)),
            Some(("sm6", Ok(minor))) => Ok(Self::ShaderModel6(minor)),
            _ => Err(UnknownTarget),
        }
    }
}

impl fmt::Display for UnknownTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"expected "vulkan1.0" to "vulkan1.4", or a shader model such as "sm6.6""#)
    }
}

impl std::error::Error for UnknownTarget {}

/// What a [`Recipe`] gave.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Compiled {
    /// SPIR-V or DXIL, with the source's names and, in SPIR-V, its unused bindings.
    pub code: Vec<u8>,
    /// The SPIR-V to run in place of `code`, where the flags ask for optimisation. Optimisers drop
    /// names and declarations, so it does not tell the interface.
    pub optimized: Option<Vec<u8>>,
    /// Every file that the compiler read, the source first.
    pub files: Vec<PathBuf>,
    /// The named scalar constants whose values the compiler told, sorted by name.
    pub constants: Vec<NamedConstant>,
}

/// A constant of a shader's source, such as `const uint LIGHTS = 8;`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedConstant {
    /// Its name in the source.
    pub name: String,
    /// Its type. An integer that has none is `U32`, or `I32` if it is negative.
    pub scalar: Scalar,
    /// Its value, for [`Scalar::decode`].
    pub bits: u64,
}
