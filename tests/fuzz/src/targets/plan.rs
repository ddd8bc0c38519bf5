//! The macro's planning and emission.

use std::collections::HashSet;

use spirv_reflect_core::limits::GENERATED_BYTES;
use syn::Item;

use super::assert_inert;
use super::request::{modules, request};
use crate::args::{Header, Syntax};
use crate::{emit, host};

pub fn plan(input: &[u8]) -> bool {
    let Some(modules) = modules(input) else { return false };
    let (request, files) = request(&modules);
    let header = |name: &str| Header {
        attributes: Vec::new(),
        visibility: syn::Visibility::Inherited,
        name: syn::parse_str(name).unwrap(),
    };
    let members = request.members.iter().filter(|_| request.group.is_some());
    let syntax = Syntax {
        facade: syn::parse_quote!(facade),
        root: header("root"),
        members: members.map(|member| header(&member.name)).collect(),
        spans: vec![proc_macro2::Span::call_site()],
        user_types: (0..2).map(|_| syn::parse_quote!(Own)).collect(),
    };
    match host::plan(&request, &files) {
        Ok(plan) => {
            let source = &emit::module(&plan, &syntax).to_string();
            assert!(source.len() <= GENERATED_BYTES + 4 * input.len());
            assert_inert(source);
            let file = syn::parse_file(source).unwrap_or_else(|error| panic!("{error}\n{source}"));
            assert_distinct_names(&file.items, source);
        }
        Err(problems) => {
            assert!(!problems.is_empty());
            problems.iter().for_each(|problem| assert_inert(&problem.message));
        }
    }
    true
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
