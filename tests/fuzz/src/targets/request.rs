//! Turns an input of one or more modules into what a user might ask of the macro.

use fastrand::Rng;
use spirv_reflect_core::spirv::MAGIC;
use spirv_reflect_core::{
    BindingFact, Language, Module, Setting, StepMode, Unit, Value, VertexFormat,
};

use crate::host::linking;
use crate::host::settings::Settings;
use crate::host::{
    At, Bound, BufferRequest, Choice, Math, MemberRequest, Options, PathPart, Request, ShaderFile,
    ShaderPath, Site, UserType,
};

const MODULES: usize = 4;

/// The modules that stand in a row in `input`, if all of them read.
pub fn modules(input: &[u8]) -> Option<Vec<Module>> {
    let is_start = |&at: &usize| {
        at == 0 || input[at..].starts_with(&MAGIC.to_le_bytes()) || input[at..].starts_with(b"DXBC")
    };
    let mut starts: Vec<_> =
        (0..input.len().max(1)).step_by(4).filter(is_start).take(MODULES).collect();
    starts.push(input.len());
    starts.windows(2).map(|pair| Module::from_bytes(&input[pair[0]..pair[1]]).ok()).collect()
}

/// One pipeline of all the modules, or a group with a member for each.
pub fn request(modules: &[Module]) -> (Request, Vec<Vec<ShaderFile>>) {
    let random = &mut super::settings_of(&modules[0]);
    let is_group = random.u8(..3) == 0;
    let (mut request, mut files) = (Request::default(), Vec::new());
    for (index, modules) in modules.chunks(if is_group { 1 } else { MODULES }).enumerate() {
        let name = |part| format!("{index}.{part}.spv");
        let file = |(part, module): (usize, &Module)| ShaderFile {
            name: name(part),
            paths: vec![name(part)],
            module: module.clone(),
            big_endian: false,
            stripped: module.dxil().is_some_and(|dxil| dxil.is_stripped()),
        };
        files.push(modules.iter().enumerate().map(file).collect());
        request.members.push(MemberRequest {
            name: if is_group { format!("member{index}") } else { String::new() },
            site: Site(0),
            paths: (0..modules.len())
                .map(|part| at(ShaderPath(vec![PathPart::Text(name(part))])))
                .collect(),
            pipeline: modules.len() > 1 || random.bool(),
            options: options(&modules[0], is_group, random),
        });
    }
    request.group = is_group.then(|| {
        let second = match random.u8(0..8) {
            0 => Choice::SharedSetOf("CAMERA".into()),
            _ => Choice::SharedSet(1),
        };
        let shared = [Choice::SharedSet(0), second, Choice::SharedPushConstants];
        Options {
            choices: shared.into_iter().filter(|_| random.bool()).map(at).collect(),
            ..Options::default()
        }
    });
    (request, files)
}

/// Calls `work` with the request in the linker's terms.
pub fn with_units(
    request: &Request,
    files: &[Vec<ShaderFile>],
    work: impl FnOnce(&[Unit], &[Setting]),
) {
    if let Ok(settings) = Settings::new(request, files) {
        linking::with_units(request, files, &settings, work);
    }
}

fn at<T>(value: T) -> At<T> {
    At { site: Site(0), value }
}

/// A name as it might be written in Rust. Options match it only if the macro spells it alike.
fn identifier(name: Option<&str>) -> String {
    let name: String = name
        .unwrap_or_default()
        .chars()
        .filter(|&c| c.is_ascii_alphanumeric() || c == '_')
        .collect();
    if name.starts_with(char::is_alphabetic) { name } else { "name".into() }
}

fn options(module: &Module, is_group: bool, random: &mut Rng) -> Options {
    let math = [None, Some(Math::Glam), Some(Math::Nalgebra)][random.usize(..3)];
    let mut options = Options { math, ..Options::default() };
    for _ in 0..random.u8(..3) {
        add_option(&mut options, module, is_group, random);
    }
    options
}

/// Adds nothing if the module has nothing for the option to refer to.
fn add_option(options: &mut Options, module: &Module, is_group: bool, random: &mut Rng) {
    let binding = random.choice(module.bindings().collect::<Vec<_>>());
    let entry = random.choice(module.entry_points());
    let input = entry.and_then(|entry| random.choice(entry.inputs().collect::<Vec<_>>()));
    let constant = random.choice(module.spec_constants());
    let Options { choices, facts, types, formats, buffers, .. } = options;
    match (random.u8(..8), binding, entry, input, constant) {
        (0, ..) => {
            let language = [Language::Glsl, Language::Hlsl, Language::Slang][random.usize(..3)];
            choices.push(at(Choice::Language(language)));
        }
        (1, _, Some(entry), ..) => choices.push(at(Choice::EntryPoint(entry.name().into()))),
        (2, Some(binding), ..) => {
            choices.push(at(Choice::Rename(binding.slot(), "Renamed".into())))
        }
        (3, Some(binding), ..) => {
            let all = [
                BindingFact::Dynamic,
                BindingFact::Count(random.u32(1..)),
                BindingFact::Unfilterable,
            ];
            let name = identifier(binding.variable().name()).to_uppercase();
            facts.push(at((name, all[random.usize(..3)])));
        }
        (4, Some(binding), ..) if !is_group => {
            types.push(at((identifier(binding.element().name()), UserType(types.len()))));
        }
        (5, .., Some(input), _) => {
            let format = VertexFormat::ALL[random.usize(..VertexFormat::ALL.len())];
            formats.push(at((identifier(input.name()), format)));
        }
        (6, .., Some(_), _) => {
            let split = match random.u64(0..7) {
                0 => Bound::StartOf("color".into()),
                6 => Bound::EndOf("position".into()),
                location => Bound::Location(location),
            };
            let buffer = |name: &str, step, locations| {
                at(BufferRequest { name: name.into(), step, locations })
            };
            *buffers = vec![
                buffer("Vertex", StepMode::Vertex, Bound::Location(0)..split.clone()),
                buffer("Instance", StepMode::Instance, split..Bound::Location(1 << 32)),
            ];
        }
        (.., Some(constant)) => {
            let bits = if random.bool() { random.u64(..9) } else { random.u64(..) };
            let value = if random.u8(..4) == 0 {
                Value::Float(bits as f64)
            } else {
                constant.scalar().decode(bits)
            };
            choices.push(at(match random.bool() {
                true => Choice::ConstantById(constant.id(), value),
                false => Choice::ConstantByName(identifier(constant.name()), value),
            }));
        }
        _ => {}
    }
}
