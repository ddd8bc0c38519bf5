//! What a user might write in `include_shader!` for some modules.

use fastrand::Rng;
use spirv_reflect_core::model::Module;
use spirv_reflect_core::vocabulary::VertexFormat;
use spirv_reflect_fuzz::targets::{settings_of, value_for};

/// One pipeline of all the modules, or a group with a member for each. A path is a module's index.
pub fn arguments(modules: &[Module]) -> String {
    let random = &mut settings_of(&modules[0]);
    if random.u8(..3) > 0 {
        let paths: Vec<_> = (0..modules.len()).map(|index| format!("\"{index}\"")).collect();
        let paths = if paths.len() > 1 || random.bool() {
            format!("[{}]", paths.join(", "))
        } else {
            paths.concat()
        };
        return format!("mod root = {paths}{}{}", options(&modules[0], random), math(random));
    }
    let members = modules.iter().enumerate().map(|(index, module)| {
        format!("mod member{index} = \"{index}\"{};", options(module, random))
    });
    let members: String = members.collect();
    let second = if random.u8(..8) == 0 { "set CAMERA" } else { "set 1" };
    let shared = ["set 0", second, "push_constants"].into_iter().filter(|_| random.bool());
    let shared = shared.collect::<Vec<_>>().join(", ");
    format!("mod root {{ {members} }}, shared({shared}){}", math(random))
}

fn math(random: &mut Rng) -> &'static str {
    ["", ", math = glam", ", math = nalgebra"][random.usize(..3)]
}

fn options(module: &Module, random: &mut Rng) -> String {
    let options = (0..random.u8(..3)).filter_map(|_| option(module, random));
    options.map(|option| format!(", {option}")).collect()
}

/// `None` if the module has nothing for the option to refer to.
fn option(module: &Module, random: &mut Rng) -> Option<String> {
    let binding = random.choice(module.bindings().collect::<Vec<_>>());
    let entry = random.choice(module.entry_points());
    let input = entry.and_then(|entry| random.choice(entry.inputs().collect::<Vec<_>>()));
    Some(match random.u8(..8) {
        0 => format!("language = {}", random.choice(["glsl", "hlsl", "slang"])?),
        1 => format!("entry_points({})", proc_macro2::Literal::string(entry?.name())),
        2 => format!("rename({}:{} = Renamed)", binding?.slot().set, binding?.slot().binding),
        3 => {
            let count = format!("count = {}", random.u32(1..));
            let fact = random.choice(["dynamic", &count, "unfilterable"])?;
            format!("bindings({}({fact}))", identifier(binding?.variable().name()).to_uppercase())
        }
        4 => format!("types({} = Own)", identifier(binding?.element().name())),
        5 => format!(
            "formats({} = {})",
            identifier(input?.name()),
            random.choice(VertexFormat::ALL)?
        ),
        6 => {
            let split = input.and(random.choice(["color", "position", "1", "2", "3", "4", "5"]))?;
            format!(
                "vertex(Vertex = ..{}{split}, Instance = {split}..)",
                random.choice(["", "", "="])?
            )
        }
        _ => {
            let constant = random.choice(module.spec_constants())?;
            let key =
                if random.bool() { constant.id().to_string() } else { identifier(constant.name()) };
            format!("specialize({key} = {})", value_for(constant, random))
        }
    })
}

/// A name as it might be written in Rust. Options match it only if the macro spells it alike.
fn identifier(name: Option<&str>) -> String {
    let mut name = name.unwrap_or_default().to_owned();
    name.retain(|c| c.is_ascii_alphanumeric() || c == '_');
    if name.starts_with(char::is_alphabetic) { name } else { "name".into() }
}
