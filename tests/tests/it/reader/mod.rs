//! The SPIR-V reader and the run-time model.

mod cases;
mod costly;
mod damage;
mod folding;
mod grammar;
mod specialize;
mod tools;
mod types;
mod usage;
mod variants;
mod varyings;

use spirv_reflect::{EntryPoint, Module, Variable};
use spirv_reflect_tests::files;

/// The module in `tests/fixtures/NAME.spv`.
fn load(name: &str) -> Module {
    Module::from_bytes(&files::read(&files::fixture(&format!("{name}.spv")))).unwrap()
}

/// The name and the code of each of the reader's fixtures.
fn all_fixtures() -> Vec<(String, Vec<u8>)> {
    let paths = ["spirv", "reader"].map(|folder| files::find(&files::fixture(folder), ".spv"));
    paths.concat().iter().map(|path| (path.display().to_string(), files::read(path))).collect()
}

fn variable<'m>(module: &'m Module, name: &str) -> Variable<'m> {
    module.variables().find(|each| each.name() == Some(name)).unwrap_or_else(|| panic!("no {name}"))
}

fn main_of(module: &Module) -> EntryPoint<'_> {
    module.entry_points().next().unwrap()
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn the_model_is_owned_and_shareable() {
    let module = std::sync::Arc::new(load("spirv/vec3-packing"));
    assert_eq!(std::thread::spawn(move || module.bindings().count()).join().unwrap(), 1);
}
