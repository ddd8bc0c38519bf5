//! The verdicts of `check` and `diff`.

use crate::command_line::run;

#[test]
fn check_lists_every_fault_of_a_file() {
    let checked = run("check faulty.spv").exits(1).prints("2 faults").prints("OpTypeStruct");
    checked.prints("tint").prints("density").prints("Offset");
    run("check ../spirv/matrix-stride.spv").exits(0).prints("scalarBlockLayout");
    run("check ../dxil/rootsig.dxil").exits(0).prints("rootsig.dxil: ok\n");
}

#[test]
fn several_files_are_linked_in_any_order() {
    run("check lit.frag.spv lit.vert.spv").exits(0).prints("lit.frag.spv, lit.vert.spv: ok");
    run("check edited.frag.spv lit.vert.spv").exits(1).prints("`uv` (vec2) in lit.vert.spv");
    assert!(!run("check --each lit.vert.spv edited.frag.spv").exits(0).stdout.contains("pipeline"));
    run("check lit.vert.spv ../dxil/signatures.ps.dxil").exits(1).prints("is DXIL");
}

#[test]
fn files_that_are_not_one_pipeline_are_linked_by_name() {
    let files = "edited.frag.spv huge.comp.spv lit.frag.spv lit.vert.spv";
    let by_name = run(&format!("check {files}")).exits(0);
    by_name.prints("pipeline of lit.frag.spv, lit.vert.spv: ok").prints("2 of 4");
    run(&format!("check --pipeline {files}")).exits(1).prints("one shader for each stage");

    let folder = tempfile::tempdir().unwrap();
    let paths = [("a.vert", "lit.vert"), ("a.frag", "edited.frag"), ("b.frag", "lit.frag")].map(
        |(name, source)| {
            let path = folder.path().join(format!("{name}.spv"));
            std::fs::write(&path, crate::command_line::fixture(&format!("{source}.spv"))).unwrap();
            path
        },
    );
    crate::command_line::run_on("check", &paths).exits(1).prints("a.frag.spv: 1 fault");
}

#[test]
fn a_pipeline_with_an_unreadable_stage_is_not_linked() {
    run("check lit.vert.spv lit.frag edited.frag.spv").exits(1).prints("not linked");
}

#[test]
fn entry_points_can_be_picked() {
    let file = "../spirv/two-entry-points.spv";
    run(&format!("check {file}")).exits(0);
    run(&format!("check --pipeline {file}")).exits(1).prints("one shader for each stage");
    run(&format!("check -e gather {file}")).exits(0).prints("pipeline of");
    run(&format!("check -e absent {file}")).exits(1).prints("no entry point `absent`");
}

#[test]
fn diff_fails_if_the_new_shader_does_not_fit() {
    // By std140, `density` follows the vec3 at 12, or else the vec2 at 16.
    run("diff lit.frag.spv edited.frag.spv").exits(1).prints("Scene.density moved from 12 to 24");
    run("diff lit.frag.spv lit.frag.spv").exits(0).prints("fits");
    run("diff ../dxil/cb_packing.dxil ../dxil/cb_packing.sm68.dxil").exits(0);
    run("diff ../dxil/cb_matrices.dxil ../dxil/cb_matrices.zpr.dxil").exits(1).prints("row_major");
    run("diff lit.frag.spv ../dxil/rootsig.dxil").exits(1).prints("format");
    run("diff faulty.spv lit.frag.spv").exits(1).complains("`Fog.tint` in faulty.spv");
}
