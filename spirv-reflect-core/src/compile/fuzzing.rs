//! The fuzz target for what reads sources, compilers' messages and the cache. It starts no compiler.

use std::fs;
use std::path::{Component, Path};

use super::constants::{Candidate, candidates};
use super::entry_points::Selection;
use super::inputs::{Inputs, Reader, references};
use super::process::Scratch;
use super::stage_names::stage_of_function;
use super::tokens::Tokens;
use super::{Compiled, FileName, MemberComments, NamedConstant, Options, Recipe};
use super::{builds_of, cache, has_entry_point, probe};
use crate::vocabulary::{Language, Scalar};

const LANGUAGES: [Language; 4] = [Language::Glsl, Language::Hlsl, Language::Slang, Language::Wgsl];

thread_local!(static FOLDER: Scratch = Scratch::new().unwrap());

/// Panics on a finding, and otherwise tells whether the input has constants.
pub fn sources(input: &[u8]) -> bool {
    outputs(input);
    let text = &*String::from_utf8_lossy(input);
    file_name(text.lines().next().unwrap_or_default());
    let language = LANGUAGES[input.len() % LANGUAGES.len()];
    tokens(text, language);
    let found = candidates(&[text], language, &Options::DEFAULT);
    constants(text, &found);

    // A licence above it and another system's line ends change nothing.
    let text = text.replace(['\r', '\u{feff}'], "");
    let saved = format!("\u{feff}/* const int A = 1; {{ */\n\n{text}").replace('\n', "\r\n");
    assert_eq!(scan(&text, language), scan(&saved, language));
    !found.is_empty()
}

/// The input as what a probe compiled to, and as an entry of the cache.
fn outputs(input: &[u8]) {
    let asked = ["A", "B"].map(|name| Candidate { name: name.to_owned(), scalar: Scalar::U32 });
    assert!(probe::values(input, &asked).iter().all(|it| ["A", "B"].contains(&&*it.name)));
    if let Some(compiled) = cache::decode(input) {
        assert_eq!(cache::decode(&cache::encode(&compiled).unwrap()).unwrap().code, compiled.code);
    }
}

fn file_name(name: &str) {
    assert!(name.contains(FileName::of(name).stem));
    assert!(stage_of_function(name).is_none() || name.contains(['s', 'S']));
}

/// Each token is a part of the text, and stays the same token with space around it.
fn tokens(text: &str, language: Language) {
    let found = Tokens::of(text, language);
    let lists = found.directives.iter().chain([&found.code, &found.comments]);
    let mut all: Vec<_> = lists.flatten().collect();
    all.sort_by_key(|token| token.offset);
    assert!(all.iter().all(|it| !it.text.is_empty() && text[it.span()] == *it.text));
    assert!(all.array_windows().all(|[token, next]| token.span().end <= next.offset));

    let words: Vec<_> = found.code.iter().map(|token| token.text).collect();
    let spaced = words.join(" ");
    assert!(Tokens::of(&spaced, language).code.iter().map(|token| token.text).eq(words));
}

fn constants(text: &str, found: &[Candidate]) {
    assert!(found.is_sorted_by(|a, b| a.name < b.name));
    assert!(found.iter().all(|it| text.contains(&it.name)));
    // Each name is pasted into code for a compiler.
    let pasted = probe::code(found, Language::Glsl);
    assert_eq!(Tokens::of(&pasted, Language::Glsl).declarations().len(), found.len());

    let mut left = found.to_vec();
    probe::drop_refused(&mut left, text);
    if let Some(refused) = left.first().cloned() {
        let (before, message) = (left.len(), format!("error: '{}' : undeclared", refused.name));
        assert_eq!(probe::drop_refused(&mut left, &message), before > 1);
        assert_eq!(left.len(), before - 1);
    }

    let named =
        |it: &Candidate| NamedConstant { name: it.name.clone(), scalar: it.scalar, bits: 7 };
    let (code, constants) = (text.into(), found.iter().map(named).collect());
    let compiled = Compiled { code, optimized: None, files: vec!["a".into()], constants };
    assert_eq!(cache::decode(&cache::encode(&compiled).unwrap()), Some(compiled));
}

/// All that the scanners say of a source.
fn scan(text: &str, language: Language) -> String {
    let constants = candidates(&[text], language, &Options::DEFAULT);
    let mut comments = MemberComments::default();
    comments.add_source(text, language);
    let code = Tokens::of(text, language).code;
    let words: Vec<_> = code.iter().filter(|it| it.is_word()).take(24).map(|it| it.text).collect();
    let comments: Vec<_> = words.iter().map(|name| comments.of(name, &words)).collect();
    assert!(comments.iter().flatten().flatten().all(|it| !it.contains(['\n', '\r'])));
    format!("{constants:?} {comments:?} {}", entry_points(text, language))
}

/// What follows a form feed is the header `a.h`.
fn entry_points(text: &str, language: Language) -> String {
    let (source, header) = text.split_once('\x0c').unwrap_or((text, ""));
    let stays_inside = |name: &String| {
        Path::new(&name.replace('\\', "/"))
            .components()
            .all(|it| matches!(it, Component::Normal(_)))
    };
    if !references(source).iter().chain(&references(header)).all(stays_inside) {
        return String::new();
    }
    let [path, _] = [("source", source), ("a.h", header)].map(|(name, text)| {
        let path = FOLDER.with(|folder| folder.path().join(name));
        // Some file systems wait for the disk when a file is overwritten.
        _ = fs::remove_file(&path);
        fs::write(&path, text).unwrap();
        path
    });
    let recipe =
        Recipe { path: path.to_str().unwrap(), language, entry: None, options: Options::DEFAULT };
    let reader = &mut Reader::default();
    let inputs = Inputs::of(&recipe, reader).unwrap();
    assert!(inputs.covers(std::slice::from_ref(&path)));
    let builds = builds_of(&recipe, &[], reader);
    assert!(!builds.is_empty() && builds.iter().flatten().all(|name| text.contains(name)));
    let selections =
        builds.iter().map(|it| Selection::of(&Recipe { entry: it.as_deref(), ..recipe }, &inputs));
    format!(
        "{} {} {:?}",
        inputs.files.len(),
        has_entry_point(&recipe, reader),
        Vec::from_iter(selections)
    )
}

#[test]
fn mutated_sources_keep_the_scanners_consistent() {
    use spirv_reflect_fuzz::seeded;
    seeded::run(sources, &seeded::texts("sources"), 300);
}

#[test]
fn a_definition_without_a_name_is_no_constant() {
    assert!(!sources(b"#define ; 16"));
}
