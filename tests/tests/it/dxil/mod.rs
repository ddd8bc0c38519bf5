//! The DXIL reader, on the containers in `fixtures/dxil` and on handmade ones.

mod costly;
mod entry_points;
mod generated;
mod layouts;
mod linking;
mod listings;
mod mutations;
mod refusals;
mod root_signatures;
mod writer;

use spirv_reflect::{Module, Variable};
use spirv_reflect_tests::files;

fn bytes(name: &str) -> Vec<u8> {
    files::read(&files::fixture(&format!("dxil/{name}")))
}

fn module(name: &str) -> Module {
    Module::from_bytes(&bytes(&format!("{name}.dxil")))
        .unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn variable<'m>(module: &'m Module, name: &str) -> Variable<'m> {
    let found = module.variables().find(|variable| variable.name() == Some(name));
    found.unwrap_or_else(|| panic!("no variable `{name}`"))
}

/// The name of every case in `cases.tsv`.
fn cases() -> Vec<String> {
    let table = String::from_utf8(bytes("cases.tsv")).unwrap();
    let listed = table.lines().map(|line| line.split('\t').next().unwrap());
    listed.chain(["from_slang"]).map(String::from).collect()
}
