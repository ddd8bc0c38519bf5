//! Functions, blocks the call graph and source files.

use spirv_reflect::model::{Function, SourceFile};
use spirv_reflect::spirv::{Op, SourceLanguage};
use spirv_reflect::{EntryPoint, Module, TypeKind};
use spirv_reflect_tests::builder::{Builder, string};

use crate::reader::{load, main_of};

#[test]
fn the_call_graph_links_functions_and_entry_points() {
    let module = load("reader/handles");
    let graph = module.call_graph();
    let [first, second, looping, put, pick] = graph.functions() else { panic!("five functions") };
    assert_eq!(graph.root(main_of(&module)).unwrap().id, first.id);
    assert_eq!(
        [&first.callees, &second.callees, &looping.callees],
        [&vec![put.id], &vec![pick.id, put.id], &vec![]]
    );
    assert_eq!(put.callers, [first.id, second.id]);
    let reaching = |function: &Function<'_>| {
        Vec::from_iter(graph.entry_points_reaching(function.id).into_iter().map(EntryPoint::name))
    };
    assert_eq!(
        [put, pick, looping].map(reaching),
        [vec!["first", "second"], vec!["second"], vec!["looping"]]
    );
}

#[test]
fn functions_have_parameters_and_blocks() {
    let module = load("reader/handles");
    let graph = module.call_graph();
    let named =
        |name| graph.functions().iter().find(|each| each.name.as_deref() == Some(name)).unwrap();
    let [target] = &named("put").parameters[..] else { panic!("one parameter") };
    assert_eq!(target.name.as_deref(), Some("target"));
    assert_eq!(target.ty.unwrap().id(), named("pick").returns.unwrap().id());
    assert_eq!(named("put").returns.unwrap().kind(), TypeKind::Void);

    let [start, head, done] = &named("looping").blocks[..] else { panic!("three blocks") };
    assert_eq!(
        [&start.successors, &head.successors, &done.successors],
        [&vec![head.label], &vec![done.label, head.label], &vec![]]
    );
    assert_eq!(
        Vec::from_iter(start.instructions.iter().map(|each| each.op())),
        [Op::ACCESS_CHAIN, Op::BRANCH]
    );
}

#[test]
fn embedded_source_is_joined() {
    let mut builder = Builder::new();
    let file = builder.ty(Op::STRING, &string("sky.frag"));
    builder
        .global(Op::SOURCE, &[vec![SourceLanguage::GLSL.0, 450, file], string("void ")].concat());
    builder.global(Op::SOURCE_CONTINUED, &string("main() {}"));
    let module = Module::from_words(&builder.finish_with_main(|_| ())).unwrap();
    let (name, text) = (Some("sky.frag".into()), Some("void main() {}".into()));
    assert_eq!(
        module.source_files(),
        [SourceFile { language: SourceLanguage::GLSL, version: 450, name, text }]
    );
}
