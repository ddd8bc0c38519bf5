//! Entry points, their signatures and what they use, against the HLSL sources.

use spirv_reflect::{EntryPoint, Module, Qualifiers, Stage, TypeKind, Usage};

use crate::dxil::{cases, module};

fn entry<'m>(module: &'m Module, name: &str) -> EntryPoint<'m> {
    module.entry_points().find(|entry| entry.name() == name).expect(name)
}

/// The resources that an entry point uses, as `name:letters`, sorted.
fn uses(file: &str, name: &str) -> String {
    let module = module(file);
    let letters =
        [(Usage::READ, 'r'), (Usage::WRITE, 'w'), (Usage::ATOMIC, 'a'), (Usage::COMPARE, 'c')];
    let mut uses: Vec<_> = (entry(&module, name).variables())
        .filter(|(variable, _)| module.dxil().unwrap().resource(*variable).is_some())
        .map(|(variable, usage)| {
            assert!(usage.contains(Usage::STATIC));
            let letters = letters.iter().filter(|it| usage.contains(it.0)).map(|it| it.1);
            format!("{}:{}", variable.name().unwrap_or_default(), letters.collect::<String>())
        })
        .collect();
    uses.sort();
    uses.join(" ")
}

#[test]
fn stages_and_thread_counts() {
    for (file, name, stage, threads) in [
        ("cb_packing.strip_reflect", "main", Stage::Compute, Some([8, 4, 2])),
        ("mesh.as", "as_main", Stage::Task, Some([4, 1, 1])),
        ("mesh.ms", "ms_main", Stage::Mesh, Some([32, 2, 1])),
        ("signatures.vs", "vs_main", Stage::Vertex, None),
        ("raytracing", "raygen", Stage::RayGeneration, None),
        ("raytracing", "miss", Stage::Miss, None),
        ("raytracing.strip_reflect", "hit", Stage::ClosestHit, None),
        ("raytracing.sm68", "clear", Stage::Compute, Some([4, 2, 1])),
        ("calls", "direct", Stage::Compute, Some([2, 3, 4])),
        ("mixed_library", "spread", Stage::Other(15), Some([4, 2, 1])),
        ("mixed_library", "pixel", Stage::Fragment, None),
    ] {
        let module = module(file);
        let entry = entry(&module, name);
        assert_eq!(
            (entry.stage(), entry.workgroup_size().map(|it| it.size)),
            (stage, threads),
            "{file}"
        );
    }
    assert_eq!(module("raytracing").entry_points().len(), 4);
    assert_eq!(module("raytracing.sm68").version(), (6, 8));
}

#[test]
fn payload_sizes() {
    let sizes = |file, name| {
        let module = module(file);
        let index = module.entry_points().position(|entry| entry.name() == name).unwrap();
        let info = module.dxil().unwrap().entry_points()[index];
        (info.payload_size, info.attribute_size)
    };
    assert_eq!(sizes("raytracing", "hit"), (Some(16), Some(8)));
    assert_eq!(sizes("raytracing", "raygen"), (None, None));
    assert_eq!(sizes("mesh.as", "as_main"), (Some(16), None));
    assert_eq!(sizes("mesh.ms", "ms_main"), (Some(16), None));
}

#[test]
fn reads_and_writes_with_either_kind_of_handle() {
    for file in ["resources", "resources.sm66"] {
        assert_eq!(
            uses(file, "main"),
            "bindless:r bounded:r buffers:r compare:rc constants:r counters:w cube:r cubes:r grid:r \
             image:w layers:r ordered:rw raw:r samplers:r shadow:rc t1d:r t2d:r t3d:r tms:r \
             typed:r typed_rw:w"
        );
    }
    for file in ["structured", "structured.sm66", "structured.dxc16"] {
        assert_eq!(
            uses(file, "main"),
            "free_list:r pairs:r particles:r positions:r shared_constants:r shared_items:r \
             signed_pairs:r spawned:w transforms:r updated:w wide:r"
        );
    }
    assert_eq!(uses("control_flow", "main"), "data:rw");
    assert_eq!(uses("control_flow.debug", "main"), "data:rw");
    assert_eq!(uses("rootsig", "main"), "Frame:r Push:r feedback:w nearest:r textures:r");
}

#[test]
fn each_entry_point_of_a_library_has_its_own_uses() {
    for file in ["raytracing", "raytracing.sm68", "raytracing.strip_reflect"] {
        assert_eq!(uses(file, "raygen"), "camera:r scene:r target:w");
        assert_eq!(uses(file, "miss"), "Unbound:r");
        assert_eq!(uses(file, "hit"), "vertices:r");
        assert_eq!(uses(file, "clear"), "target:w");
    }
    let used = ["spread", "finish", "vertex", "pixel"].map(|name| uses("mixed_library", name));
    assert_eq!(used, ["values:w", "values:rw", "values:r", ""]);
    let module = module("mixed_library");
    let inputs =
        |name| entry(&module, name).inputs().map(|it| it.name().unwrap()).collect::<Vec<_>>();
    assert_eq!([inputs("vertex"), inputs("pixel")], [["POSITION"], ["SV_Position"]]);
}

#[test]
fn uses_follow_calls() {
    for file in ["calls", "calls.debug"] {
        assert_eq!(uses(file, "deep"), "several:r written:w");
        assert_eq!(uses(file, "heap"), "Count:r written:w");
        assert_eq!(
            uses(file, "direct"),
            "atomic:rwa compare:rc depth:rc feedback:rw measured: nearest:r several:w streamed:r"
        );
    }
    assert_eq!(uses("tessellation.hs", "hs_main"), "Detail:r Shape:r");
}

#[test]
fn only_the_entry_points_that_index_a_heap_say_so() {
    for file in cases() {
        let module = module(&file);
        for (entry, info) in module.entry_points().zip(module.dxil().unwrap().entry_points()) {
            let expected = (file == "heap" || entry.name() == "heap", file == "heap");
            assert_eq!((info.uses_resource_heap, info.uses_sampler_heap), expected, "{file}");
        }
    }
}

#[test]
fn each_row_of_a_signature_is_a_variable() {
    let module = module("signatures.vs");
    let entry = entry(&module, "vs_main");
    let inputs: Vec<_> = (entry.variables().take(12))
        .map(|(variable, usage)| (variable.name().unwrap(), usage.contains(Usage::READ)))
        .collect();
    let names = "POSITION TEXCOORD3 TEXCOORD4 BLENDINDICES Layer MODEL0 MODEL1 MODEL2 COLOR1 SV_VertexID SV_InstanceID";
    let expected: Vec<_> = names.split(' ').map(|name| (name, name != "COLOR1")).collect();
    assert_eq!(inputs[..11], expected);
}

#[test]
fn arrayed_stages_have_a_value_for_each_vertex() {
    for (file, semantic, inputs, outputs) in [
        ("tessellation.hs", "NORMAL0", Some(Some(3)), Some(Some(4))),
        ("tessellation.hs", "CENTER0", None, Some(None)),
        ("tessellation.ds", "NORMAL0", Some(Some(4)), Some(None)),
        ("tessellation.ds", "CENTER0", Some(None), None),
        ("tessellation.gs", "NORMAL0", Some(Some(3)), Some(None)),
        ("tessellation.gs", "SV_PrimitiveID0", Some(None), None),
        ("tessellation.streams", "TEXCOORD1", Some(Some(6)), Some(None)),
        ("mesh.ms", "COLOR0", None, Some(Some(3))),
        ("mesh.ms", "MESHLET0", None, Some(Some(1))),
    ] {
        let module = module(file);
        let entry = module.entry_points().next().unwrap();
        let repeats =
            [entry.input_varyings().unwrap(), entry.output_varyings().unwrap()].map(|varyings| {
                let varying =
                    varyings.iter().find(|it| it.semantic.as_deref() == Some(semantic))?;
                assert_eq!(varying.path, "", "{file}: {semantic}");
                assert_eq!(varying.qualifiers.contains(Qualifiers::PATCH), semantic == "CENTER0");
                assert_eq!(
                    varying.qualifiers.contains(Qualifiers::PER_PRIMITIVE),
                    semantic == "MESHLET0"
                );
                Some(match varying.variable.ty().kind() {
                    TypeKind::Array { len, .. } => Some(len),
                    _ => None,
                })
            });
        assert_eq!(repeats, [inputs, outputs], "{file}: {semantic}");
    }
}

#[test]
fn every_way_to_read_an_input_counts() {
    for (file, unread) in [("tessellation.gs", &[][..]), ("system_values.ps", &["IDLE"])] {
        let module = module(file);
        let entry = module.entry_points().next().unwrap();
        let inputs = entry.inputs().filter(|&input| !entry.usage(input).contains(Usage::READ));
        assert_eq!(inputs.map(|input| input.name().unwrap()).collect::<Vec<_>>(), unread, "{file}");
    }
}

#[test]
fn only_buffers_that_count_have_a_counter() {
    let module = module("structured");
    let dxil = module.dxil().unwrap();
    let counted =
        module.variables().filter(|&it| dxil.resource(it).is_some_and(|it| it.has_counter));
    assert_eq!(Vec::from_iter(counted.filter_map(|it| it.name())), ["spawned", "free_list"]);
}
