//! Compiling WGSL, which edits both the text and naga's SPIR-V. naga alone is the judge.

use std::io::Write;
use std::panic;

use naga::back::{pipeline_constants::process_overrides, spv};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{ArraySize, TypeInner};
use spirv_reflect_core::compile::wgsl::text_of;
use spirv_reflect_core::compile::{
    CompileErrorKind, Compiled, Compilers, NamedConstant, Options, Recipe,
};
use spirv_reflect_core::model::Module;
use spirv_reflect_core::vocabulary::{Language, Value};

use super::assert_inert;

pub fn wgsl(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let text = text.trim_start_matches('\u{feff}');
    match compile(text) {
        Ok(compiled) => assert_faithful(text, &compiled),
        Err(CompileErrorKind::OverrideWithoutValue(name)) => assert!(text.contains(&name)),
        Err(CompileErrorKind::NullCharacter { .. }) => assert!(text.contains('\0')),
        Err(error) => {
            assert_inert(&error.to_string());
            let is_right =
                naga_compiles(text).is_none() || sizes_an_array(text) || hides_a_type(text);
            let is_right = is_right || has_an_ill_typed_override(text, &error);
            assert!(is_right, "naga alone takes it, but {error}");
            return false;
        }
    }
    true
}

fn compile(text: &str) -> Result<Compiled, CompileErrorKind> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    let (path, language) = (file.path().to_str().unwrap(), Language::Wgsl);
    let recipe = Recipe { path, language, entry: None, options: Options::DEFAULT };
    Compilers::from_environment().compile(&[recipe]).remove(0).map_err(|error| error.kind)
}

fn naga_reads(text: &str) -> Option<(naga::Module, ModuleInfo)> {
    let module = panic::catch_unwind(|| naga::front::wgsl::parse_str(text).ok()).ok()??;
    let validate =
        || Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).ok();
    let info = panic::catch_unwind(validate).ok()??;
    Some((module, info))
}

/// Such an override becomes a `const`, so that even code that no entry point uses has to suit it.
fn sizes_an_array(text: &str) -> bool {
    let is_open =
        |ty: &TypeInner| matches!(ty, TypeInner::Array { size: ArraySize::Pending(_), .. });
    naga_reads(text).is_some_and(|(module, _)| module.types.iter().any(|it| is_open(&it.1.inner)))
}

/// naga does not check the default of an override, as in `1i * 1u`, but does the same in a function.
fn has_an_ill_typed_override(text: &str, error: &CompileErrorKind) -> bool {
    let statements = text.split(';').filter(|statement| statement.contains("override"));
    let mut defaults = statements.filter_map(|statement| Some(statement.split_once('=')?.1));
    error.to_string().contains("derive_overrides")
        && defaults
            .any(|it| naga_reads(&format!("{text}\n;fn probe() {{ _ = {it}\n; }}")).is_none())
}

/// The types of overrides are spelled out, which fails where a declaration is called `u32`, say.
fn hides_a_type(text: &str) -> bool {
    let words =
        Vec::from_iter(text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()));
    words.array_windows().any(|[keyword, name]| {
        ["override", "const", "alias", "struct", "fn", "private", "workgroup"].contains(keyword)
            && ["bool", "i32", "u32", "f16", "f32"].contains(name)
    })
}

/// With each override at its default.
fn naga_compiles(text: &str) -> Option<Vec<u32>> {
    let (module, info) = naga_reads(text)?;
    let write = || {
        let (module, info) = process_overrides(&module, &info, None, &Default::default()).ok()?;
        spv::write_vec(&module, &info, &spv::Options::default(), None).ok()
    };
    panic::catch_unwind(write).ok()?
}

fn assert_constants(text: &str, compiled: &Compiled) {
    let mut claims = text.to_owned();
    for NamedConstant { name, scalar, bits } in &compiled.constants {
        if let Value::Signed(_) | Value::Unsigned(0..=0xffff_ffff) = scalar.decode(*bits) {
            claims += &format!("\nconst_assert {name} == {};", scalar.decode(*bits));
        }
    }
    assert!(claims == text || naga::front::wgsl::parse_str(&claims).is_ok(), "{claims}");
}

fn assert_faithful(text: &str, compiled: &Compiled) {
    let (source, _) = naga_reads(text).unwrap();
    let module = match Module::from_bytes(&compiled.code) {
        Ok(module) => module,
        Err(error) => {
            let alone = naga_compiles(text).map(|words| Module::from_words(&words));
            return assert!(!matches!(alone, Some(Ok(_))), "{error}");
        }
    };
    assert_eq!(text_of(module.words()).unwrap(), text);
    assert_constants(text, compiled);

    let slots = source.global_variables.iter().filter_map(|(_, it)| it.binding);
    let mut declared: Vec<_> = slots.map(|it| (it.group, it.binding)).collect();
    let mut found: Vec<_> =
        module.bindings().map(|it| (it.slot().set, it.slot().binding)).collect();
    declared.sort_unstable();
    found.sort_unstable();
    assert_eq!(found, declared);
    let names = source.entry_points.iter().map(|entry| &*entry.name);
    assert!(module.entry_points().map(|entry| entry.name()).eq(names));

    for constant in module.spec_constants() {
        let own = source.overrides.iter().find(|it| it.1.name.as_deref() == constant.name());
        assert!(own.unwrap().1.id.is_none_or(|id| u32::from(id) == constant.id()));
    }
    // A value that is fixed in the SPIR-V is the default in the text that wgpu gets.
    let Some(first) = module.spec_constants().next() else { return };
    let value = first.scalar().decode(1 << 4);
    let Ok(fixed) = module.specialize(&[(first.id(), value)]) else { return };
    let edited = text_of(fixed.words()).unwrap();
    let Ok(compiled) = compile(&edited) else {
        return assert!(naga::front::wgsl::parse_str(&edited).is_ok(), "{edited}");
    };
    let again = Module::from_bytes(&compiled.code).unwrap();
    for (old, new) in module.spec_constants().zip(again.spec_constants()) {
        let expected = if old.id() == first.id() { value } else { old.default() };
        assert_eq!((new.id(), new.default()), (old.id(), expected), "{edited}");
    }
}
