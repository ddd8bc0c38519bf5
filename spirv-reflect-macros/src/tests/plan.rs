//! The fuzz target for modules: any of them modules give either well-formed Rust or clear errors.

use std::collections::HashSet;

use spirv_reflect_core::model::Module;
use spirv_reflect_core::vocabulary::limits::{GENERATED_BYTES, STRUCT_MEMBERS};
use spirv_reflect_fuzz::targets::{assert_inert, modules};
use spirv_reflect_tests::builder::Builder;
use syn::Item;

use super::arguments::arguments;
use crate::args::Arguments;
use crate::request::{At, MemberRequest, ShaderFile, ShaderPath};
use crate::{emit, host, load};

pub fn plan(input: &[u8]) -> bool {
    let Some(modules) = modules(input) else { return false };
    // An option that does not parse, such as a constant of NaN, is left out.
    let Arguments { mut request, syntax, .. } =
        syn::parse_str(&format!("facade {}", arguments(&modules))).unwrap();
    request.has_sets = true;
    let files: Vec<_> = request.members.iter().map(|member| files(member, &modules)).collect();
    match host::plan(&request, &files, &load::comments(&files, &mut Default::default())) {
        Ok(plan) => {
            let source = &emit::module(&plan, &syntax).to_string();
            assert!(source.len() <= GENERATED_BYTES + 4 * input.len());
            assert_inert(source);
            assert_well_formed(source);
        }
        Err(problems) => {
            assert!(!problems.is_empty());
            problems.iter().for_each(|problem| assert_inert(&problem.message));
        }
    }
    true
}

fn files(member: &MemberRequest, modules: &[Module]) -> Vec<ShaderFile> {
    let module = |path: &ShaderPath| modules[path.to_string().parse::<usize>().unwrap()].clone();
    member.paths.iter().map(|path| file(path, module(&path.value))).collect()
}

pub fn file(path: &At<ShaderPath>, module: Module) -> ShaderFile {
    let name = path.value.to_string();
    let stripped = module.dxil().is_some_and(|dxil| dxil.is_stripped());
    let (site, paths) = (path.site, vec![name.clone()]);
    ShaderFile { name, site, paths, module, big_endian: false, stripped, built: None }
}

pub fn assert_well_formed(source: &str) {
    let file = syn::parse_file(source).unwrap_or_else(|error| panic!("{error}\n{source}"));
    assert_distinct_names(&file.items, source);
}

#[test]
fn code_past_the_limit_is_refused() {
    let mut module = Builder::new();
    for binding in 0..3 {
        let members = (0..STRUCT_MEMBERS - binding).map(|index| (module.uint, 4 * index));
        let block = module.block(&Vec::from_iter(members));
        module.buffer(block, binding);
    }
    let modules = [Module::from_words(&module.finish_with_main(|_| {})).unwrap()];
    let Arguments { request, .. } = syn::parse_str(r#"facade mod wide = "0""#).unwrap();
    let files = [files(&request.members[0], &modules)];
    let Err(problems) = host::plan(&request, &files, &Default::default()) else { panic!() };
    assert!(problems[0].message.contains(&format!("limit of {GENERATED_BYTES} bytes")));
}

fn assert_distinct_names(items: &[Item], source: &str) {
    let mut seen = HashSet::new();
    for item in items {
        let (is_type, name) = match item {
            Item::Const(item) if item.ident != "_" => (false, &item.ident),
            Item::Static(item) => (false, &item.ident),
            Item::Type(item) => (true, &item.ident),
            Item::Mod(item) => {
                item.content.iter().for_each(|(_, items)| assert_distinct_names(items, source));
                (true, &item.ident)
            }
            Item::Struct(item) => {
                let fields: HashSet<_> = item.fields.iter().map(|field| &field.ident).collect();
                assert!(
                    fields.len() == item.fields.len(),
                    "{} repeats a field\n{source}",
                    item.ident
                );
                (true, &item.ident)
            }
            _ => continue,
        };
        assert!(seen.insert((is_type, name)), "{name} is defined twice\n{source}");
    }
}
