//! Tells which compiler's habits a module follows.

use std::collections::HashSet;

use super::habits::without_number;
use crate::model::{Format, Generator, Module, Type, TypeKind, Variable};
use crate::spirv::{SourceLanguage, StorageClass};
use crate::vocabulary::{DescriptorKind, Language};

/// The language of a module's source, and the road by which it was compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dialect {
    /// `None` where nothing tells.
    pub language: Option<Language>,
    /// Whether every name ends in a number, as in the GLSL and HLSL that Slang writes.
    pub numbered: bool,
}

impl Dialect {
    pub fn of(module: &Module) -> Self {
        let stated = stated_language(module);
        let numbered = stated != Some(Language::Slang) && has_only_numbered_names(module);
        let language = match (module.format(), stated) {
            (Format::Dxil, _) if numbered && has_slang_resources(module) => Some(Language::Slang),
            (Format::SpirV, Some(Language::Glsl)) if has_slang_name(module, numbered) => {
                Some(Language::Slang)
            }
            // Slang or a person may have numbered them.
            (Format::SpirV, Some(Language::Glsl)) if numbered => None,
            _ => stated,
        };
        Self { language, numbered }
    }

    /// The dialect once the user has named the language. `None` if the module's matrices are
    /// known to follow the other convention.
    pub fn given(module: &Module, language: Language) -> Option<Self> {
        let own = Self::of(module);
        match own.language {
            None => Some(Self { language: Some(language), ..own }),
            Some(told) => {
                let agrees = told.swaps_rows_and_columns() == language.swaps_rows_and_columns();
                let is_matrix = |ty: Type| matches!(ty.kind(), TypeKind::Matrix { .. });
                (agrees || !module.types().any(is_matrix)).then_some(own)
            }
        }
    }
}

impl Module {
    /// The language of its source, by `OpSource`, by the compiler's id or by the names in it.
    /// `None` where nothing tells, as after `glslc -O`.
    pub fn language(&self) -> Option<Language> {
        Dialect::of(self).language
    }
}

/// Generators by their ids in SPIRV-Headers' `spir-v.xml`, with the language whose matrices they
/// always write. glslang and shaderc compile both GLSL and HLSL.
const GENERATORS: &[(u16, &str, Option<Language>)] = &[
    (6, "llvm-spirv", None),
    (7, "spirv-as", None),
    (8, "glslang", None),
    (13, "shaderc", None),
    (14, "DXC", Some(Language::Hlsl)),
    (15, "rspirv", None),
    (17, "spirv-link", None),
    (18, "vkd3d", None),
    (21, "clspv", None),
    (22, "MLIR", None),
    (23, "Tint", Some(Language::Wgsl)),
    (24, "ANGLE", Some(Language::Glsl)),
    (27, "Rust GPU", Some(Language::Glsl)),
    (NAGA, "naga", Some(Language::Wgsl)),
    (31, "SkSL", Some(Language::Glsl)),
    (39, "NZSL", Some(Language::Glsl)),
    (40, "Slang", Some(Language::Slang)),
    (41, "Zig", None),
    (43, "LLVM", Some(Language::Hlsl)),
];

const NAGA: u16 = 28;

impl Generator {
    /// The tool's name, if it is a well-known one.
    pub fn name(self) -> Option<&'static str> {
        Some(self.row()?.1)
    }

    fn row(self) -> Option<(u16, &'static str, Option<Language>)> {
        // naga writes its id where the version belongs.
        let tool = if (self.tool, self.version) == (0, NAGA) { NAGA } else { self.tool };
        GENERATORS.iter().copied().find(|row| row.0 == tool)
    }
}

fn stated_language(module: &Module) -> Option<Language> {
    if module.format() == Format::Dxil {
        return Some(Language::Hlsl);
    }
    let compiled = module.generator().row().and_then(|row| row.2);
    match module.source_language() {
        None | Some(SourceLanguage::UNKNOWN) => compiled,
        Some(SourceLanguage::SLANG) => Some(Language::Slang),
        // Slang says HLSL of a file with that extension.
        Some(SourceLanguage::HLSL) if compiled == Some(Language::Slang) => compiled,
        Some(SourceLanguage::HLSL) => Some(Language::Hlsl),
        Some(SourceLanguage::WGSL) => Some(Language::Wgsl),
        Some(_) => Some(Language::Glsl),
    }
}

/// The names of variables that come from the source. DXIL calls a varying by its semantic.
fn variable_names(module: &Module) -> impl Iterator<Item = &str> {
    let is_semantic = |variable: &Variable| {
        module.format() == Format::Dxil
            && matches!(variable.storage_class(), StorageClass::INPUT | StorageClass::OUTPUT)
    };
    module.variables().filter(move |it| !is_semantic(it)).filter_map(Variable::name)
}

fn has_only_numbered_names(module: &Module) -> bool {
    let members = module.types().flat_map(Type::members).filter_map(|member| member.name());
    let is_made_up = |name: &&str| name.starts_with("gl_") || name.starts_with('_');
    let mut names = variable_names(module).chain(members).filter(|it| !is_made_up(it)).peekable();
    names.peek().is_some() && names.all(|name| without_number(name, "_").is_some())
}

/// Whether the module has a name that Slang makes up in GLSL. A person might choose the first two
/// kinds too, so those count only among `numbered` names.
fn has_slang_name(module: &Module, numbered: bool) -> bool {
    const STARTS: [&str; 5] =
        ["block_", "StructuredBuffer_", "block_SLANG_", "entryPointParam_", "_MatrixStorage_"];
    let starts = if numbered { &STARTS[..] } else { &STARTS[2..] };
    let mut names = variable_names(module).chain(module.types().filter_map(Type::name));
    names.any(|name| starts.iter().any(|start| name.starts_with(start)))
}

/// In Slang's HLSL each `cbuffer` holds one member of its own name, and no resources differ only
/// in their number, as a person's `layer_0` and `layer_1` do.
fn has_slang_resources(module: &Module) -> bool {
    let mut stems = HashSet::new();
    module.bindings().all(|binding| {
        let name = binding.variable().name();
        let members = binding.element().members().map(|member| member.name());
        (binding.kind() != DescriptorKind::UniformBuffer || members.eq([name]))
            && stems.insert(name.and_then(|name| without_number(name, "_")))
    })
}
