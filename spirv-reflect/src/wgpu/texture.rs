//! The binding types of textures.

use wgpu::{
    BindingType, StorageTextureAccess, TextureFormat, TextureSampleType, TextureViewDimension,
};

use crate::spirv::ImageFormat;
use crate::vocabulary::{Access, Dimension, ImageInfo, ScalarClass};
use crate::{BindingFault, LayoutBinding};

fn shape(binding: &LayoutBinding) -> Result<(ImageInfo, TextureViewDimension), BindingFault> {
    let image = binding.image.ok_or(BindingFault::ImageShape)?;
    let sampled = binding.kind == crate::DescriptorKind::SampledImage;
    let view = match (image.dimension, image.arrayed, image.multisampled) {
        (Dimension::D1, false, false) => TextureViewDimension::D1,
        (Dimension::D2, false, false) => TextureViewDimension::D2,
        (Dimension::D2, true, false) => TextureViewDimension::D2Array,
        (Dimension::D3, false, false) => TextureViewDimension::D3,
        (Dimension::D2, false, true) if sampled => TextureViewDimension::D2,
        (Dimension::Cube, false, false) if sampled => TextureViewDimension::Cube,
        (Dimension::Cube, true, false) if sampled => TextureViewDimension::CubeArray,
        _ => return Err(BindingFault::ImageShape),
    };
    Ok((image, view))
}

pub(super) fn sampled_texture(binding: &LayoutBinding) -> Result<BindingType, BindingFault> {
    let (image, view_dimension) = shape(binding)?;
    let sample_type = match image.sample_type.class() {
        _ if image.depth || binding.comparison => TextureSampleType::Depth,
        ScalarClass::Signed => TextureSampleType::Sint,
        ScalarClass::Unsigned => TextureSampleType::Uint,
        _ => TextureSampleType::Float {
            filterable: binding.filterable && !binding.only_fetched && !image.multisampled,
        },
    };
    Ok(BindingType::Texture { sample_type, view_dimension, multisampled: image.multisampled })
}

pub(super) fn storage_texture(binding: &LayoutBinding) -> Result<BindingType, BindingFault> {
    let (image, view_dimension) = shape(binding)?;
    let format = storage_format(image.format).ok_or(BindingFault::StorageFormat(image.format))?;
    let access = match binding.access {
        _ if binding.atomic => StorageTextureAccess::Atomic,
        Access::ReadOnly => StorageTextureAccess::ReadOnly,
        Access::WriteOnly => StorageTextureAccess::WriteOnly,
        Access::ReadWrite => StorageTextureAccess::ReadWrite,
        Access::QueryOnly => return Err(BindingFault::Access(binding.access)),
    };
    Ok(BindingType::StorageTexture { access, format, view_dimension })
}

fn storage_format(format: ImageFormat) -> Option<TextureFormat> {
    Some(match format {
        ImageFormat::R8 => TextureFormat::R8Unorm,
        ImageFormat::R8_SNORM => TextureFormat::R8Snorm,
        ImageFormat::R8UI => TextureFormat::R8Uint,
        ImageFormat::R8I => TextureFormat::R8Sint,
        ImageFormat::RG8 => TextureFormat::Rg8Unorm,
        ImageFormat::RG8_SNORM => TextureFormat::Rg8Snorm,
        ImageFormat::RG8UI => TextureFormat::Rg8Uint,
        ImageFormat::RG8I => TextureFormat::Rg8Sint,
        ImageFormat::RGBA8 => TextureFormat::Rgba8Unorm,
        ImageFormat::RGBA8_SNORM => TextureFormat::Rgba8Snorm,
        ImageFormat::RGBA8UI => TextureFormat::Rgba8Uint,
        ImageFormat::RGBA8I => TextureFormat::Rgba8Sint,
        ImageFormat::R16 => TextureFormat::R16Unorm,
        ImageFormat::R16_SNORM => TextureFormat::R16Snorm,
        ImageFormat::R16UI => TextureFormat::R16Uint,
        ImageFormat::R16I => TextureFormat::R16Sint,
        ImageFormat::R16F => TextureFormat::R16Float,
        ImageFormat::RG16 => TextureFormat::Rg16Unorm,
        ImageFormat::RG16_SNORM => TextureFormat::Rg16Snorm,
        ImageFormat::RG16UI => TextureFormat::Rg16Uint,
        ImageFormat::RG16I => TextureFormat::Rg16Sint,
        ImageFormat::RG16F => TextureFormat::Rg16Float,
        ImageFormat::RGBA16 => TextureFormat::Rgba16Unorm,
        ImageFormat::RGBA16_SNORM => TextureFormat::Rgba16Snorm,
        ImageFormat::RGBA16UI => TextureFormat::Rgba16Uint,
        ImageFormat::RGBA16I => TextureFormat::Rgba16Sint,
        ImageFormat::RGBA16F => TextureFormat::Rgba16Float,
        ImageFormat::R32UI => TextureFormat::R32Uint,
        ImageFormat::R32I => TextureFormat::R32Sint,
        ImageFormat::R32F => TextureFormat::R32Float,
        ImageFormat::RG32UI => TextureFormat::Rg32Uint,
        ImageFormat::RG32I => TextureFormat::Rg32Sint,
        ImageFormat::RG32F => TextureFormat::Rg32Float,
        ImageFormat::RGBA32UI => TextureFormat::Rgba32Uint,
        ImageFormat::RGBA32I => TextureFormat::Rgba32Sint,
        ImageFormat::RGBA32F => TextureFormat::Rgba32Float,
        ImageFormat::R64UI => TextureFormat::R64Uint,
        ImageFormat::RGB10A2 => TextureFormat::Rgb10a2Unorm,
        ImageFormat::RGB10A2UI => TextureFormat::Rgb10a2Uint,
        ImageFormat::R11FG11FB10F => TextureFormat::Rg11b10Ufloat,
        _ => return None,
    })
}
