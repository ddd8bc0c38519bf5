//! Compiles WGSL with naga.
//!
//! The SPIR-V holds the text too, since that is what wgpu is given.

mod constants;
mod embedded;
mod layouts;
mod open;
mod overrides;
mod patch;
mod sizes;
mod text;

pub use embedded::text_of;

use std::collections::HashSet;
use std::thread;

use naga::back::spv;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use self::sizes::Lengthened;
use self::text::with_defaults;
use super::compiler::Tool;
use super::error::CompileErrorKind;
use super::inputs::File;
use super::recipe::{Compiled, Options, Target};
use super::tokens::Tokens;
use crate::vocabulary::Language;

/// naga recurses for each term of a sum and each `else if`, so that generated code can overflow a
/// usual stack. Only what is used of this one takes memory.
const STACK_BYTES: usize = 256 << 20;

pub(super) fn compile(source: &File, options: &Options) -> Result<Compiled, CompileErrorKind> {
    let work = || compile_on_this_thread(source, options);
    let joined = thread::scope(|scope| {
        let worker = thread::Builder::new().name("naga".to_owned()).stack_size(STACK_BYTES);
        worker.spawn_scoped(scope, work).map_or_else(|_| Ok(work()), |worker| worker.join())
    });
    // A program that rebuilds its shaders must outlive any edit of them.
    joined.unwrap_or_else(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let message = owned.or_else(|| panic.downcast_ref::<&str>().copied());
        Err(CompileErrorKind::NagaPanicked(message.unwrap_or_default().to_owned()))
    })
}

fn compile_on_this_thread(source: &File, options: &Options) -> Result<Compiled, CompileErrorKind> {
    if !options.flags.is_empty() {
        return Err(CompileErrorKind::WgslFlags);
    }
    let path = source.path.to_string_lossy();
    let mut text = source.text().into_owned();
    for (name, value) in options.defines {
        text += &format!("\nconst {name} = {};", value.unwrap_or("true"));
    }
    // naga lets one pass in a comment, but it would end the text that the SPIR-V holds.
    if let Some(at) = text.find('\0') {
        return Err(CompileErrorKind::NullCharacter { line: text[..=at].lines().count() });
    }
    let mut module = parse(&text, &path)?;
    let mut overrides = overrides::of(&module, &text);
    let given = overrides::given(&overrides, options.overrides);
    if !given.is_empty() {
        text = with_defaults(&text, &given);
        module = parse(&text, &path)?;
        overrides = overrides::of(&module, &text);
    }
    let mut info = validate(&module, &text, &path, ValidationFlags::all())?;
    let constants = constants::of(&module, &text);
    let workgroup_sizes = overrides::workgroup_sizes(&module, &overrides);
    if !module.overrides.is_empty() {
        (module, info) = open::without_overrides(&text, &path, &overrides)?;
    }
    // The linker looks for the constants that `specialize` names.
    let named: HashSet<_> = given.iter().map(|(name, ..)| name).collect();
    overrides.retain(|it| it.is_open() || named.contains(&it.name));
    let words = write(&module, &info, options.target)?;
    let words = patch::apply(&words, &text, &overrides, &workgroup_sizes, &Lengthened::of(&module));
    let code = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    Ok(Compiled { code, optimized: None, files: vec![source.path.clone()], constants })
}

fn refused(messages: String) -> CompileErrorKind {
    CompileErrorKind::Refused { tool: Tool::Naga, messages }
}

fn parse(text: &str, path: &str) -> Result<naga::Module, CompileErrorKind> {
    const NO_DIRECTIVES: &str = "WGSL has no `#` directives; run this file's preprocessor in \
                                 build.rs, and include its output from `$OUT_DIR`";
    naga::front::wgsl::parse_str(text).map_err(|error| {
        let messages = error.emit_to_string_with_path(text, path).trim_end().to_owned();
        let has_directives = !Tokens::of(text, Language::Wgsl).directives.is_empty();
        refused(if has_directives { format!("{messages}\n{NO_DIRECTIVES}") } else { messages })
    })
}

fn validate(
    module: &naga::Module,
    text: &str,
    path: &str,
    flags: ValidationFlags,
) -> Result<ModuleInfo, CompileErrorKind> {
    let mut validator = Validator::new(flags, Capabilities::all());
    validator.validate(module).map_err(|error| refused(error.emit_to_string_with_path(text, path)))
}

fn write(
    module: &naga::Module,
    info: &ModuleInfo,
    target: Option<Target>,
) -> Result<Vec<u32>, CompileErrorKind> {
    use naga::ShaderStage::{Compute, Fragment, Vertex};
    let is_classic =
        module.entry_points.iter().all(|it| matches!(it.stage, Vertex | Fragment | Compute));
    let vulkan = match target {
        Some(Target::Vulkan1(minor)) => minor,
        _ if is_classic => 1,
        _ => 2,
    };
    let options = spv::Options {
        lang_version: (1, Target::spirv_minor(vulkan)),
        // With Y flipped, ash draws the picture that wgpu does.
        flags: spv::WriterFlags::DEBUG
            | spv::WriterFlags::LABEL_VARYINGS
            | spv::WriterFlags::ADJUST_COORDINATE_SPACE
            | spv::WriterFlags::CLAMP_FRAG_DEPTH,
        ..spv::Options::default()
    };
    spv::write_vec(module, info, &options, None).map_err(|error| refused(error.to_string()))
}
