//! DXIL through the code that links and compares SPIR-V.

use spirv_reflect::link::{LinkErrorKind, LinkErrors};
use spirv_reflect::{Module, Program, Source};

use crate::dxil::{bytes, module};

fn link_modules(modules: &[Module]) -> Result<Program, LinkErrors> {
    let sources: Vec<_> = modules.iter().map(|module| Source { name: "shader", module }).collect();
    Program::link(&sources, &[])
}

fn link(names: &[&str]) -> Result<Program, LinkErrors> {
    link_modules(&names.iter().map(|name| module(name)).collect::<Vec<_>>())
}

#[test]
fn stages_link_by_semantic() {
    link(&["signatures.vs", "signatures.ps"]).unwrap();
    link(&["mesh.as", "mesh.ms"]).unwrap();
    // The pixel shader spells its semantic in lower case.
    let stages = ["vs", "hs", "ds", "gs", "ps"].map(|stage| format!("tessellation.{stage}"));
    let program = link(&stages.each_ref().map(String::as_str)).unwrap();
    assert_eq!(
        program.resources.iter().map(|it| it.name.as_str()).collect::<Vec<_>>(),
        ["Detail", "Shape"]
    );
}

#[test]
fn the_right_register_with_another_semantic_does_not_link() {
    let message = link(&["tessellation.vs", "tessellation.color"]).unwrap_err().to_string();
    assert!(message.contains("no output at semantic COLOR0"), "{message}");
}

#[test]
fn registers_of_different_classes_do_not_clash() {
    let layout = link(&["structured"]).unwrap().layout.unwrap();
    assert_eq!(layout.sets[0].iter().filter(|it| it.binding == 0).count(), 3);
}

#[test]
fn vertex_inputs_keep_their_semantics() {
    let program = link(&["signatures.vs"]).unwrap();
    let semantics: Vec<_> = (program.entries[0].vertex_inputs.iter())
        .map(|input| {
            input.semantic.as_ref().map(|(name, index)| format!("{name} {index}")).unwrap()
        })
        .collect();
    let expected =
        "POSITION 0,TEXCOORD 3,TEXCOORD 4,BLENDINDICES 0,Layer 0,MODEL 0,MODEL 1,MODEL 2,COLOR 1";
    assert_eq!(semantics.join(","), expected);
}

#[test]
fn each_root_parameter_is_a_block_of_its_own() {
    let program = link(&["root_visibility.vs"]).unwrap();
    let blocks =
        program.push_blocks.iter().map(|it| (it.name.as_str(), it.root_parameter, it.range.size));
    assert_eq!(blocks.collect::<Vec<_>>(), [("Color", Some(1), 16), ("Scale", Some(2), 4)]);
}

#[test]
fn root_constants_fit_their_parameter() {
    assert_eq!(link(&["root_words"]).unwrap().push_blocks[0].range.size, 5 * 4);

    let too_few = Module::from_bytes(&bytes("refused/root_words.bin")).unwrap();
    let errors = link_modules(&[too_few]).unwrap_err();
    let kind = &errors.0[0].kind;
    assert!(matches!(kind, LinkErrorKind::RootConstants { needed: 5, words: 2, .. }), "{errors}");
}
