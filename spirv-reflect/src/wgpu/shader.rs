//! Shader modules.

use std::borrow::Cow;
use std::fmt;

use crate::constants::SpecializationData;
use crate::rewrite::{PortableError, SpecializeError};
use crate::spirv::{MAGIC, Op, literal_string};
use crate::{Error, Module};

/// Why code cannot be given to wgpu.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ShaderError {
    /// It cannot be read.
    Read(Error),
    /// It is DXIL.
    NotSpirV,
    /// wgpu would misread a part of it that cannot be rewritten.
    Portable(PortableError),
    /// The values of its specialization constants cannot be written in.
    Specialize(SpecializeError),
}

/// Describes the shader module for an entry point's `code`, or for what `reload` returns.
///
/// The module reads and writes the host's bytes on every back end. To that end, blocks whose layout
/// WGSL cannot say are rewritten; code that needs no change is borrowed. For a WGSL source, it is
/// the text.
///
/// Code that [`try_shader_module`] refuses never reaches the device. `create_shader_module` then
/// raises a validation error with the same message, as it does for any invalid shader.
pub fn shader_module(code: &[u32]) -> wgpu::ShaderModuleDescriptor<'_> {
    try_shader_module(code).unwrap_or_else(|error| refusal(&error))
}

/// [`shader_module`], for a caller that wants the refusal as a value.
///
/// # Errors
/// If the code cannot be read, or wgpu would misread it and no rewriting helps.
///
/// | Refused | Instead |
/// | --- | --- |
/// | 8-bit scalars, device addresses, empty structs | Pack into 32-bit integers, or use indices |
/// | A pointer into a rewritten block that is passed, or chosen at run time | Pass a value or an index |
/// | An atomic in an array of mixed scalars whose last padding holds the next member | Use std430 |
/// | An atomic operation on an image | Use a storage buffer |
/// | An array of storage images, or of what compares depths | Use layers, or a binding for each |
/// | A sampler or a texture that is used with and without a comparison | Declare it twice |
pub fn try_shader_module(code: &[u32]) -> Result<wgpu::ShaderModuleDescriptor<'_>, ShaderError> {
    if let Some(text) = wgsl_text(code) {
        return Ok(text);
    }
    Ok(describe(match read(code)?.portable_words().map_err(ShaderError::Portable)? {
        // They differ if the code has the other byte order.
        Cow::Borrowed(words) if words == code => Cow::Borrowed(code),
        words => Cow::Owned(words.into_owned()),
    }))
}

/// [`try_shader_module`] with a generated `Specialization` written into the code.
///
/// This serves every constant. wgpu's own `constants` cannot set one that sizes a workgroup or an
/// array, or that another constant is computed from.
///
/// # Errors
/// As [`try_shader_module`], and if a value gives an invalid length or workgroup size.
pub fn specialized_shader_module(
    code: &[u32],
    values: &impl SpecializationData,
) -> Result<wgpu::ShaderModuleDescriptor<'static>, ShaderError> {
    let module = values.apply(&read(code)?).map_err(ShaderError::Specialize)?;
    if let Some(text) = wgsl_text(module.words()) {
        return Ok(text);
    }
    Ok(describe(module.portable_words().map_err(ShaderError::Portable)?.into_owned().into()))
}

/// The text of code that `include_shader!` compiled from WGSL.
#[cfg(feature = "wgsl")]
fn wgsl_text(code: &[u32]) -> Option<wgpu::ShaderModuleDescriptor<'static>> {
    let source = wgpu::ShaderSource::Wgsl(spirv_reflect_core::compile::wgsl::text_of(code)?.into());
    Some(wgpu::ShaderModuleDescriptor { label: None, source })
}

#[cfg(not(feature = "wgsl"))]
fn wgsl_text(_: &[u32]) -> Option<wgpu::ShaderModuleDescriptor<'static>> {
    None
}

fn read(code: &[u32]) -> Result<Module, ShaderError> {
    let module = Module::from_words(code).map_err(ShaderError::Read)?;
    if module.words().first() == Some(&MAGIC) { Ok(module) } else { Err(ShaderError::NotSpirV) }
}

fn describe(code: Cow<'_, [u32]>) -> wgpu::ShaderModuleDescriptor<'_> {
    wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::SpirV(code) }
}

/// A module that wgpu rejects with the error's text. Its validation error quotes the label, and its
/// compilation info an extension that it does not know.
fn refusal(error: &ShaderError) -> wgpu::ShaderModuleDescriptor<'static> {
    const VERSION_1_0: u32 = 0x0001_0000;
    const LONGEST: usize = 4096;
    let message: String = format!("refused: {error}").chars().take(LONGEST).collect();
    let name = literal_string(&message);
    let extension = (name.len() as u32 + 1) << 16 | Op::EXTENSION.0;
    let code = [&[MAGIC, VERSION_1_0, 0, 1, 0, extension], &name[..]].concat();
    // A descriptor only borrows its label, and nothing here could own it.
    wgpu::ShaderModuleDescriptor { label: Some(message.leak()), ..describe(code.into()) }
}

impl fmt::Display for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(error) => error.fmt(f),
            Self::NotSpirV => f.write_str("wgpu takes no DXIL; compile the shader to SPIR-V"),
            Self::Portable(error) => error.fmt(f),
            Self::Specialize(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for ShaderError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Read(error) => error.source(),
            Self::NotSpirV => None,
            Self::Portable(error) => error.source(),
            Self::Specialize(error) => error.source(),
        }
    }
}
