//! What the source language changes about a module's meaning.

use super::MatrixOrder;
use crate::link::Language;
use crate::model::{Format, Module};
use crate::spirv::SourceLanguage;

const DXC_GENERATOR: u16 = 14;
const SLANG_GENERATOR: u16 = 40;

/// The language whose conventions the module follows, if it tells.
pub(crate) fn language_of(module: &Module) -> Option<Language> {
    if module.format() == Format::Dxil {
        return Some(Language::Hlsl);
    }
    let source = module.source_language().filter(|&source| source != SourceLanguage::UNKNOWN);
    match (source, module.generator().tool) {
        (Some(SourceLanguage::SLANG), _) | (Some(SourceLanguage::HLSL) | None, SLANG_GENERATOR) => {
            Some(Language::Slang)
        }
        (Some(SourceLanguage::HLSL), _) | (None, DXC_GENERATOR) => Some(Language::Hlsl),
        (Some(_), _) => Some(Language::Glsl),
        (None, _) => None,
    }
}

/// HLSL and Slang compilers write the opposite decoration to the source's.
pub(super) fn matrix_order(language: Option<Language>, decorated_row_major: bool) -> MatrixOrder {
    match (language, decorated_row_major) {
        (None, true) => MatrixOrder::Unknown,
        (None | Some(Language::Glsl), false) => MatrixOrder::Columns,
        (Some(Language::Glsl), true) | (Some(_), false) => MatrixOrder::Rows,
        (Some(_), true) => MatrixOrder::Columns,
    }
}
