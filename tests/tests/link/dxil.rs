//! What differs for Direct3D.

use spirv_reflect::{Group, LinkErrors, Stages};
use spirv_reflect_tests::files;

use crate::support::*;

fn link(source: &str, builds: &str) -> Result<Group, LinkErrors> {
    let shaders = builds.split(' ').map(|build| fixture(&format!("dxil/{source}.{build}.dxil")));
    pipeline(&Vec::from_iter(&Vec::from_iter(shaders)), &[])
}

#[test]
fn stages_link_by_semantic() {
    let group = link("tessellation", "vs hs ds gs ps").unwrap();
    assert!(group.members[0].requirements.is_none());
    link("signatures", "vs ps").unwrap();
    link("mesh", "as ms").unwrap();
    assert_refused(link("tessellation", "vs color"), &["semantic COLOR0", "tessellation.vs.dxil"]);
}

#[test]
fn a_semantic_must_keep_its_register() {
    let shaders = [&fixture("dxil/tessellation.vs.dxil"), &fixture("link/order.ps.dxil")];
    let errors = pipeline(&shaders, &[]).unwrap_err().0;
    let expected = [
        ["semantic NORMAL0", "register 3", "register 0"],
        ["semantic SV_POSITION0", "register 0", "register 1"],
    ];
    assert_eq!(errors.len(), expected.len());
    for (error, parts) in errors.iter().zip(expected) {
        assert!(parts.iter().all(|part| error.to_string().contains(part)), "{error}");
    }
}

#[test]
fn vertex_inputs_carry_their_semantics() {
    let group = link("signatures", "vs").unwrap();
    let inputs = group.members[0].entries[0].vertex_inputs.iter();
    let semantics = Vec::from_iter(inputs.map(|input| input.semantic.clone().unwrap()));
    let expected = [("POSITION", 0), ("TEXCOORD", 3), ("TEXCOORD", 4), ("BLENDINDICES", 0)];
    assert_eq!(semantics[..4], expected.map(|(name, index)| (name.to_owned(), index)));
}

#[test]
fn each_root_parameter_is_a_block() {
    let group = link("root_visibility", "vs ps").unwrap();
    let blocks = group.members[0].push_blocks.iter();
    let blocks = blocks.map(|it| (&*it.name, it.root_parameter, it.range.size, it.range.stages));
    assert_eq!(
        Vec::from_iter(blocks),
        [
            ("Color", Some(1), 16, Stages::VERTEX),
            ("Scale", Some(2), 4, Stages::VERTEX | Stages::FRAGMENT)
        ]
    );
    assert_eq!(resources(&group), ["Color: Color"]);
}

#[test]
fn formats_do_not_mix() {
    let (dxil, spirv) = (fixture("dxil/twin.dxil"), fixture("dxil/twin.spv"));
    let vertex = fixture("dxil/signatures.vs.dxil");
    assert_refused(
        pipeline(&[&vertex, &spirv], &[]),
        &["twin.spv is SPIR-V", "signatures.vs.dxil is DXIL"],
    );
    assert_eq!(
        reload(&[&dxil], &[], &[&spirv]).unwrap_err(),
        ["the format changed between SPIR-V and DXIL"]
    );
}

#[test]
fn every_fixture_links_and_reloads_without_its_reflection_data() {
    for path in files::find(&files::fixture("dxil"), ".dxil") {
        if path.parent().unwrap().ends_with("refused") {
            continue;
        }
        let new = file(&path);
        let old = fixture(&format!("dxil/{}", new.name.replace(".strip_reflect", "")));
        assert_eq!(reload(&[&old], &[], &[&new]), Ok(vec![None]), "{}", new.name);
    }
}
