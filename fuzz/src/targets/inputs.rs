//! Turns an input into modules, and into what a user might ask of the linker about them.

use fastrand::Rng;
use spirv_reflect_core::link::{BindingFact, ConstantKey, Setting, Source, Unit};
use spirv_reflect_core::model::{Module, SpecConstant};
use spirv_reflect_core::spirv::MAGIC;
use spirv_reflect_core::vocabulary::{Language, Value};

const FILES: [&str; 4] = ["0.spv", "1.spv", "2.spv", "3.spv"];

/// The modules that stand in a row in `input`, if all of them read.
pub fn modules(input: &[u8]) -> Option<Vec<Module>> {
    let is_start = |&at: &usize| {
        at == 0 || input[at..].starts_with(&MAGIC.to_le_bytes()) || input[at..].starts_with(b"DXBC")
    };
    let mut starts: Vec<_> =
        (0..input.len().max(1)).step_by(4).filter(is_start).take(FILES.len()).collect();
    starts.push(input.len());
    starts.windows(2).map(|pair| Module::from_bytes(&input[pair[0]..pair[1]]).ok()).collect()
}

/// The source of a target's choices, seeded by the reserved word of the header.
pub fn settings_of(module: &Module) -> Rng {
    Rng::with_seed(module.words().get(4).map_or(0, |&word| word.into()))
}

/// Calls `work` with one pipeline of all the modules, or with a group that has a member for each.
pub fn with_units(modules: &[Module], work: impl FnOnce(&[Unit], &[Setting])) {
    let random = &mut settings_of(&modules[0]);
    let is_group = random.u8(..3) == 0;
    let sources: Vec<_> =
        modules.iter().zip(FILES).map(|(module, name)| Source { name, module }).collect();
    let members = sources.chunks(if is_group { 1 } else { FILES.len() });
    let members = members.map(|sources| {
        let settings = (0..random.u8(..3)).filter_map(|_| setting(sources[0].module, random));
        (sources, settings.collect::<Vec<_>>())
    });
    let members: Vec<_> = members.collect();
    let units = members.iter().map(|(sources, settings)| Unit {
        sources,
        pipeline: sources.len() > 1 || random.bool(),
        settings,
    });
    let units: Vec<_> = units.collect();
    let shared = [Setting::SharedSet(0), Setting::SharedSet(1), Setting::SharedPushConstants];
    let shared: Vec<_> = shared.into_iter().filter(|_| is_group && random.bool()).collect();
    work(&units, &shared);
}

/// `None` if the module has nothing for the setting to refer to.
fn setting<'m>(module: &'m Module, random: &mut Rng) -> Option<Setting<'m>> {
    let slot = random.choice(module.bindings().collect::<Vec<_>>()).map(|binding| binding.slot());
    Some(match random.u8(..6) {
        0 => Setting::Language(random.choice([Language::Glsl, Language::Hlsl, Language::Slang])?),
        1 => Setting::EntryPoint(random.choice(module.entry_points())?.name()),
        2 => Setting::Rename(slot?, "Renamed"),
        3 => {
            let count = BindingFact::Count(random.u32(1..));
            let facts = [BindingFact::Dynamic, count, BindingFact::Unfilterable];
            Setting::Binding(slot?, random.choice(facts)?)
        }
        _ => {
            let constant = random.choice(module.spec_constants())?;
            let name = constant.name().filter(|_| random.bool());
            let key = name.map_or(ConstantKey::Id(constant.id()), ConstantKey::Name);
            Setting::Specialize(key, value_for(constant, random))
        }
    })
}

/// A value that is mostly of the constant's type, and often small.
pub fn value_for(constant: SpecConstant, random: &mut Rng) -> Value {
    let bits = if random.bool() { random.u64(..9) } else { random.u64(..) };
    if random.u8(..4) == 0 { Value::Float(bits as f64) } else { constant.scalar().decode(bits) }
}
