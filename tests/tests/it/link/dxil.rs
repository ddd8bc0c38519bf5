//! What differs for Direct3D.

use spirv_reflect::link::LinkErrors;
use spirv_reflect::{Group, Stages};
use spirv_reflect_tests::{files, tools};

use crate::link::support::*;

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

fn hlsl(profile: &str, source: &str) -> Shader {
    Shader::new(&format!("{}.dxil", &profile[..2]), &tools::dxc(profile, source, &[]))
}

#[test]
#[ignore = "needs DXC"]
fn system_values_and_minimum_precision_must_agree() {
    let vertex = hlsl(
        "vs_6_0",
        "void main(out min16float2 uv : UV, out float4 at : SV_Position) { uv = 0; at = 0; }",
    );
    let link = |inputs| {
        let pixel = hlsl("ps_6_0", &format!("float main({inputs}) : SV_Target {{ return x.x; }}"));
        pipeline(&[&vertex, &pixel], &[])
    };
    link("min16float2 uv : UV, float4 x : SV_Position, bool front : SV_IsFrontFace").unwrap();
    assert_refused(link("float4 x : SV_Position"), &["SV_POSITION0", "register 1", "register 0"]);
    assert_refused(link("float2 x : UV"), &["semantic UV0", "minimum-precision"]);
    assert_refused(link("float x : SV_ClipDistance"), &["no output at semantic SV_CLIPDISTANCE0"]);
}

#[test]
fn one_stage_carries_the_root_signature_for_all() {
    let shaders = ["ps", "vs"].map(|it| fixture(&format!("link/one-root-signature.{it}.dxil")));
    let group = pipeline(&shaders.each_ref(), &[]).unwrap();
    let [block] = &group.members[0].push_blocks[..] else { panic!("one block") };
    assert_eq!((block.root_parameter, block.range.size), (Some(0), 16));
    assert_eq!(block.range.stages, Stages::VERTEX | Stages::FRAGMENT);
    assert!(layout(&group).sets.is_empty() && resources(&group).is_empty());
    assert_eq!(reload(&shaders.each_ref(), &[], &shaders.each_ref()), Ok(vec![None, None]));
}

#[test]
#[ignore = "needs DXC"]
fn the_root_signature_must_be_one_and_serve_every_stage() {
    let vertex = |root: &str| {
        let source =
            format!("[RootSignature(\"{root}\")] float4 main() : SV_Position {{ return 0; }}");
        hlsl("vs_6_0", &source)
    };
    let source =
        "cbuffer Draw : register(b0) { float4 tint; }; Buffer<float> maps[2] : register(t1);
                  # float4 main() : SV_Target { return tint + maps[1][0]; }";
    let pixel = hlsl("ps_6_0", &source.replace('#', ""));
    let whole = "CBV(b0), DescriptorTable(SRV(t0, numDescriptors = 3))";
    assert_eq!(resources(&pipeline(&[&vertex(whole), &pixel], &[]).unwrap()).len(), 2);
    for (root, message) in [
        ("CBV(b0), DescriptorTable(SRV(t0, numDescriptors = 2))", "does not bind `maps` (t1"),
        (&whole.replace("b0", "b0, visibility = SHADER_VISIBILITY_VERTEX"), "does not bind `Draw`"),
        (&whole.replace("CBV(", "RootConstants(num32BitConstants = 3, "), "takes 4 root constants"),
    ] {
        assert_refused(pipeline(&[&vertex(root), &pixel], &[]), &[message, "ps.dxil"]);
    }
    let carrier = hlsl("ps_6_0", &source.replace('#', &format!("[RootSignature(\"{whole}\")]")));
    pipeline(&[&vertex(whole), &carrier], &[]).unwrap();
    assert_refused(pipeline(&[&vertex("CBV(b0)"), &carrier], &[]), &["vs.dxil and ps.dxil differ"]);
}

#[test]
#[ignore = "needs DXC"]
fn two_resources_that_only_visibility_tells_apart_are_not_merged() {
    let root = "[RootSignature(\"CBV(b0, visibility = SHADER_VISIBILITY_VERTEX), \
                CBV(b0, visibility = SHADER_VISIBILITY_PIXEL)\")]";
    let source = |block: &str, output: &str| {
        format!(
            "cbuffer {block} : register(b0) {{ float4 x; }};
             {root} float4 main() : {output} {{ return x; }}"
        )
    };
    let vertex = hlsl("vs_6_0", &source("Shift", "SV_Position"));
    let pixel = |block| hlsl("ps_6_0", &source(block, "SV_Target"));
    assert_eq!(resources(&pipeline(&[&vertex, &pixel("Shift")], &[]).unwrap()), ["Shift: Shift"]);
    let group = pipeline(&[&vertex, &pixel("Tint")], &[]).unwrap();
    assert_eq!(resources(&group), ["Shift: Shift", "Tint: Tint"]);
    let entries = layout(&group).sets[0].iter().map(|it| (it.binding, it.stages));
    assert_eq!(Vec::from_iter(entries), [(0, Stages::VERTEX), (0, Stages::FRAGMENT)]);

    let old = [&vertex, &pixel("Tint")];
    assert_eq!(reload(&old, &[], &old), Ok(vec![None, None]));
    let retyped = hlsl("ps_6_0", &source("Tint", "SV_Target").replace("float4 x", "int4 x"));
    let differences = reload(&old, &[], &[&vertex, &retyped]).unwrap_err();
    assert!(differences[0].contains("Tint.x"), "{differences:?}");
}

spirv_reflect::include_shader!(
    mod apart = ["fixtures/link/by-visibility.vs.dxil", "fixtures/link/by-visibility.ps.dxil"]
);

#[test]
fn each_stage_has_its_own_constant_for_a_register_that_visibility_divides() {
    use apart::bindings::{CONSTANTS_FRAGMENT, CONSTANTS_VERTEX, OFFSETS, PAINT};
    assert_eq!((CONSTANTS_VERTEX.size(), CONSTANTS_FRAGMENT.size()), (32, 16));
    let entries = apart::LAYOUT.sets[0].iter().map(|it| (it.name, it.stages));
    assert_eq!(
        Vec::from_iter(entries),
        [
            ("CONSTANTS_VERTEX", Stages::VERTEX),
            ("CONSTANTS_FRAGMENT", Stages::FRAGMENT),
            ("OFFSETS", Stages::VERTEX),
            ("PAINT", Stages::FRAGMENT),
        ]
    );
    assert_eq!(OFFSETS.descriptor().slot(), PAINT.descriptor().slot());

    // No root signature can show both to all stages.
    let shaders = ["vs", "ps"].map(|it| fixture(&format!("link/by-visibility.{it}.dxil")));
    let everywhere = spirv_reflect::link::Setting::Stages(Stages::VERTEX | Stages::FRAGMENT);
    let group = pipeline(&shaders.each_ref(), &[everywhere]).unwrap();
    let stages = Vec::from_iter(layout(&group).sets[0].iter().map(|it| it.stages));
    assert_eq!(stages, [Stages::VERTEX, Stages::FRAGMENT].repeat(2));
}
