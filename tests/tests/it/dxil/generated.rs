//! The macro's output for every fixture. Expected offsets are those of DXC's listings.

use std::mem::offset_of;

use spirv_reflect::{Count, RegisterClass, VertexFormat, include_shader, init};

use crate::dxil::{bytes, cases};

macro_rules! include_all {
    ($($path:literal,)*) => {
        $(include_shader!($path);)*
        const INCLUDED: &[&str] = &[$($path),*];
    };
}

include_all! {
    "fixtures/dxil/bitfields.dxil",
    "fixtures/dxil/calls.dxil",
    "fixtures/dxil/calls.debug.dxil",
    "fixtures/dxil/cb_matrices.dxil",
    "fixtures/dxil/cb_matrices.dxc16.dxil",
    "fixtures/dxil/cb_matrices.zpr.dxil",
    "fixtures/dxil/cb_packing.dxil",
    "fixtures/dxil/cb_packing.debug.dxil",
    "fixtures/dxil/cb_packing.debug_only.dxil",
    "fixtures/dxil/cb_packing.dxc16.dxil",
    "fixtures/dxil/cb_packing.keep_reflect.dxil",
    "fixtures/dxil/cb_packing.sm68.dxil",
    "fixtures/dxil/cb_packing.strip_reflect.dxil",
    "fixtures/dxil/cb_packing.val14.dxil",
    "fixtures/dxil/cb_packoffset.dxil",
    "fixtures/dxil/cb_structs.dxil",
    "fixtures/dxil/cb_structs.dxc16.dxil",
    "fixtures/dxil/cb_widths.min16.dxil",
    "fixtures/dxil/cb_widths.native16.dxil",
    "fixtures/dxil/control_flow.dxil",
    "fixtures/dxil/control_flow.debug.dxil",
    "fixtures/dxil/from_slang.dxil",
    "fixtures/dxil/globals.dxil",
    "fixtures/dxil/heap.dxil",
    "fixtures/dxil/members.dxil",
    "fixtures/dxil/members.native16.dxil",
    "fixtures/dxil/mesh.as.dxil",
    "fixtures/dxil/mesh.ms.dxil",
    "fixtures/dxil/mixed_library.dxil",
    "fixtures/dxil/raytracing.dxil",
    "fixtures/dxil/raytracing.sm68.dxil",
    "fixtures/dxil/raytracing.strip_reflect.dxil",
    "fixtures/dxil/resources.dxil",
    "fixtures/dxil/resources.sm66.dxil",
    "fixtures/dxil/resources.strip_reflect.dxil",
    "fixtures/dxil/root_visibility.ps.dxil",
    "fixtures/dxil/root_visibility.vs.dxil",
    "fixtures/dxil/root_words.dxil",
    "fixtures/dxil/rootsig.dxil",
    "fixtures/dxil/rootsig.v10.dxil",
    "fixtures/dxil/signatures.ps.dxil",
    "fixtures/dxil/signatures.vs.dxil",
    "fixtures/dxil/signatures.vs.dxc16.dxil",
    "fixtures/dxil/signatures.vs.unaligned.dxil",
    "fixtures/dxil/strides.min16.dxil",
    "fixtures/dxil/strides.native16.dxil",
    "fixtures/dxil/structured.dxil",
    "fixtures/dxil/structured.dxc16.dxil",
    "fixtures/dxil/structured.sm66.dxil",
    "fixtures/dxil/subobjects.dxil",
    "fixtures/dxil/system_values.ms.dxil",
    "fixtures/dxil/system_values.ps.dxil",
    "fixtures/dxil/tessellation.color.dxil",
    "fixtures/dxil/tessellation.ds.dxil",
    "fixtures/dxil/tessellation.gs.dxil",
    "fixtures/dxil/tessellation.hs.dxil",
    "fixtures/dxil/tessellation.ps.dxil",
    "fixtures/dxil/tessellation.streams.dxil",
    "fixtures/dxil/tessellation.vs.dxil",
    "fixtures/dxil/twin.dxil",
}

/// Checks the size of a struct and the offsets of some of its fields, in several modules.
macro_rules! assert_layout {
    ([$($module:ident),*] $ty:ident, $size:literal, $fields:tt) => {
        $(assert_layout!($module::$ty, $size, $fields);)*
    };
    ($ty:path, $size:literal, { $($field:ident: $offset:literal),* }) => {
        let read = (size_of::<$ty>(), [$(offset_of!($ty, $field)),*]);
        assert_eq!(read, ($size, [$($offset),*]), stringify!($ty));
    };
}

fn float_at(bytes: &[u8], offset: usize) -> f32 {
    bytemuck::pod_read_unaligned(&bytes[offset..offset + 4])
}

#[test]
fn every_fixture_is_included() {
    for name in cases() {
        assert!(INCLUDED.contains(&format!("fixtures/dxil/{name}.dxil").as_str()), "{name}");
    }
    assert_eq!(cb_packing::DXIL, bytes("cb_packing.dxil"));
}

#[test]
fn constant_buffers() {
    assert_layout!(
        [cb_packing, cb_packing_sm68, cb_packing_keep_reflect, cb_packing_debug, cb_packing_val14, cb_packing_dxc16]
        Packing, 368, { after_v3: 12, v3_after_scalar: 20, scalars: 80, after_scalars: 116, unused_tail: 360 }
    );
    assert_layout!(
        [cb_matrices, cb_matrices_zpr, cb_matrices_dxc16]
        Matrices, 656, { after_r23: 92, after_c23: 136, after_m22s: 360, r12: 388, c21: 436, last: 640 }
    );
    assert_layout!(
        [cb_structs, cb_structs_dxc16]
        Nested, 256, { after_small: 20, after_lights: 120, after_outer: 220, after_empty: 232, after_fog: 252 }
    );
    assert_layout!(cb_widths_min16::Widths, 368, { mf: 40, f: 48, after_d3: 152, after_hm: 264, last: 360 });
    assert_layout!(cb_widths_native16::Widths, 336, { mf: 20, after_halves: 50, after_hm: 232, last: 328 });
    assert_layout!(cb_packoffset::Explicit, 96, { late: 80, w: 12, yz: 4, m: 32, early: 16 });
    assert_layout!(globals::Globals, 96, { scale: 16, basis: 32, material: 80 });
    assert_layout!(bitfields::Modern, 48, { bits: 0, pair: 16 });
    assert_layout!([raytracing, raytracing_sm68] Camera, 80, { origin: 64, far: 76 });
}

#[test]
fn structured_buffers() {
    assert_layout!(
        [structured, structured_sm66, structured_dxc16]
        Particle, 124, { size: 12, weights: 36, inner: 48, alive: 72, r: 76, c: 100 }
    );
    assert_layout!(structured::Wide, 24, { d: 8, tail: 16 });
    assert_layout!(cb_widths_native16::Mixed, 32, { h3: 8, d: 16, u: 24 });
    assert_eq!(structured::bindings::POSITIONS.offset_of(3), 3 * 12);
    assert_eq!(structured::bindings::TRANSFORMS.offset_of(1), 48);
}

#[test]
fn values_land_where_the_shader_reads_them() {
    let mut packing = cb_packing::Packing { after_scalars: 4.0, ..Default::default() };
    packing.scalars = [1.0, 2.0, 3.0].into();
    let bytes = cb_packing::bindings::PACKING.bytes(&packing);
    assert_eq!([80, 96, 112, 116].map(|offset| float_at(bytes, offset)), [1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn slots_are_spaces_and_registers() {
    let bindless = resources::bindings::BINDLESS;
    assert_eq!((bindless.set, bindless.binding, bindless.count), (100, 5, Count::Unbounded));
    assert_eq!(bindless.class, Some(RegisterClass::ShaderResource));
}

#[test]
fn stripped_buffers_keep_their_sizes() {
    let layout = cb_packing_strip_reflect::LAYOUT.sets[0];
    assert_eq!(layout.iter().map(|binding| binding.min_size).collect::<Vec<_>>(), [364, 4]);
    assert_eq!(raytracing_strip_reflect::bindings::CAMERA.size(), 80);
    assert_eq!(raytracing_strip_reflect::bindings::VERTICES.size_for(2), 64);
}

#[test]
fn root_constants_are_pushed_whole_and_no_further() {
    let (push, value) =
        (rootsig::push_constants::PUSH, init!(rootsig::Push { tint: [0.0; 4], index: 7 }));
    assert_eq!((push.root_parameter, push.size), (Some(0), 5 * 4));
    assert_eq!(push.bytes(&value)[16..], 7u32.to_ne_bytes());

    let weights = init!(root_words::Weights { weights: [1.0, 2.0].into() });
    let bytes = root_words::push_constants::WEIGHTS.bytes(&weights);
    assert_eq!((bytes.len(), float_at(bytes, 16)), (5 * 4, 2.0));
}

#[test]
fn a_pipeline_has_a_vertex_with_semantics() {
    include_shader!(mod pipeline = ["fixtures/dxil/signatures.vs.dxil", "fixtures/dxil/signatures.ps.dxil"]);
    let attribute = pipeline::vertex::Vertex::ATTRIBUTES[2];
    assert_eq!(
        (attribute.semantic, attribute.format),
        (Some(("TEXCOORD", 4)), VertexFormat::Float32x2)
    );
    assert_eq!(attribute.offset as usize, offset_of!(pipeline::vertex::Vertex, texcoord4));
}

include_shader!(pub mod vulkan = "fixtures/dxil/twin.spv");
include_shader!(mod direct3d = "fixtures/dxil/twin.dxil", types(Light = vulkan::Light));
include_shader!(
    mod dx_layout = "fixtures/dxil/twin.dx_layout.spv", types(Light = twin::Light, Wave = twin::Wave)
);

/// `ui/types-dxil-twin.rs` has the struct whose layouts differ.
#[test]
fn one_struct_serves_both_builds() {
    let light = vulkan::Light { power: 2.0, ..Default::default() };
    assert_eq!(direct3d::bindings::LIGHT.bytes(&light), vulkan::bindings::LIGHT.bytes(&light));
    let wave = twin::Wave { speed: 3.0, ..Default::default() };
    assert_eq!(float_at(dx_layout::bindings::WAVE.bytes(&wave), 20), 3.0);
}

#[test]
fn reload_takes_other_builds_and_refuses_other_layouts() {
    for name in ["sm68", "debug", "dxc16", "strip_reflect"] {
        let new = bytes(&format!("cb_packing.{name}.dxil"));
        assert_eq!(cb_packing::reload([&new]).unwrap(), [new]);
    }
    let refusal = |name| cb_widths_min16::reload([&bytes(name)]).unwrap_err().to_string();
    let moved = refusal("cb_widths.native16.dxil");
    assert!(moved.contains("last moved from 360 to 328"), "{moved}");
    assert!(refusal("twin.spv").contains("SPIR-V"));
}

#[test]
fn a_resource_without_a_register_keeps_its_struct_and_is_named_in_the_docs() {
    assert_eq!(raytracing::Unbound::BLOCK.size(), size_of::<raytracing::Unbound>() as u64);
    let source =
        spirv_reflect::__private::generated_source!(facade "fixtures/dxil/raytracing.dxil");
    let source = spirv_reflect_tests::pretty(source);
    assert!(source.contains("//! These have no register, and so no constant: `Unbound`."));
}
