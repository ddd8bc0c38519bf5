//! The structs for each case in `fixtures/spirv`, against the answers in its header.

use std::mem::offset_of;

use spirv_reflect::{BF16, DeviceAddress, F16, RowMajor, Strided, include_shader, init};

use crate::expansion::float_at;

include_shader!("fixtures/spirv/address-cycle.spv");
include_shader!("fixtures/spirv/array-stride.spv");
include_shader!("fixtures/spirv/awkward-identifiers.spv");
include_shader!("fixtures/spirv/descriptor-heap.spv");
include_shader!("fixtures/spirv/hlsl-generated-names.spv");
include_shader!("fixtures/spirv/hlsl-matrix-flip.spv");
include_shader!("fixtures/spirv/matrix-stride.spv");
include_shader!("fixtures/spirv/member-in-array-tail.spv");
include_shader!("fixtures/spirv/newer-enumerants.spv");
include_shader!("fixtures/spirv/nonsemantic-debug-info.spv");
include_shader!("fixtures/spirv/push-constant-offset.spv");
include_shader!("fixtures/spirv/row-major-nonsquare.spv");
include_shader!("fixtures/spirv/same-struct-two-layouts.spv");
include_shader!("fixtures/spirv/stripped-names.spv");
include_shader!("fixtures/spirv/struct-tail-padding.spv");
include_shader!("fixtures/spirv/vec3-packing.spv");
include_shader!("fixtures/macro/huge.comp.spv");

#[test]
fn arrays_are_padded_inside_each_element() {
    let blur = init!(array_stride::Blur {
        weights: [0.2, 0.3, 0.5].into(),
        taps: Strided::new([[1.0; 3], [2.0, 3.0, 4.0]]),
        grid: [[[0.0; 2]; 3], [[0.0; 2], [0.0; 2], [6.0, 7.0]]].map(Into::into),
        passes: 1,
    });
    let bytes = array_stride::bindings::BLUR.bytes(&blur);
    assert_eq!([16, 32, 72, 164].map(|offset| float_at(bytes, offset)), [0.3, 0.5, 4.0, 7.0]);
    assert_eq!((bytes[176], bytes.len()), (1, 192));
    assert_eq!(blur.weights.iter().sum::<f32>(), 1.0);
    assert_eq!(blur.weights.get(3), None);
}

#[test]
fn one_matrix_type_has_three_layouts() {
    use matrix_stride::*;
    assert_eq!(
        [offset_of!(Wide, gain), offset_of!(Mid, gain), offset_of!(Tight, gain)],
        [80, 64, 52]
    );
    assert_eq!([bindings::WIDE.size(), bindings::MID.size(), bindings::TIGHT.size()], [96, 68, 56]);
    let _: Strided<[f32; 2], 2> = Wide::ZERO.spin;
    let _: ([[f32; 2]; 2], [[f32; 3]; 3]) = (Mid::ZERO.spin, Tight::ZERO.basis);
}

#[test]
fn row_major_follows_the_source() {
    let mut pose = row_major_nonsquare::Pose::ZERO;
    let _: (RowMajor<[[f32; 4]; 3]>, Strided<[f32; 3], 4>) = (pose.by_row, pose.by_col);
    pose.last = [[0.0; 2], [0.0; 2], [0.0; 2], [0.0, 9.0]].into();
    assert_eq!(float_at(bytemuck::bytes_of(&pose), 208 + 52), 9.0);

    let mut rig = hlsl_matrix_flip::Rig::ZERO;
    let _: RowMajor<[[f32; 4]; 3]> = rig.said_row;
    (rig.said_col[3], rig.scale) = ([1.0, 2.0, 3.0], 4.0);
    assert_eq!(bytemuck::bytes_of(&rig)[96..], *bytemuck::bytes_of(&[1f32, 2.0, 3.0, 4.0]));
}

#[test]
fn a_member_sits_in_the_last_elements_padding() {
    let mut taps = member_in_array_tail::Taps { radius: 3.0, ..Default::default() };
    taps.offsets = [[0.0; 2], [0.0; 2], [1.0, 2.0]].into();
    assert_eq!(bytemuck::bytes_of(&taps)[32..], *bytemuck::bytes_of(&[1f32, 2.0, 3.0, 0.0]));
}

#[test]
fn one_struct_in_two_layouts_is_two_types() {
    use same_struct_two_layouts::*;
    assert_eq!([offset_of!(CurveStd140, bias), offset_of!(CurveStd430, bias)], [32, 8]);
    assert_eq!(
        [
            size_of::<SpanStd140>(),
            size_of::<SpanStd430>(),
            size_of::<Source>(),
            size_of::<Target>()
        ],
        [16, 8, 80, 28]
    );
}

#[test]
fn a_struct_in_an_array_is_as_large_as_the_stride() {
    use struct_tail_padding::*;
    let _: Spark = Emitter::ZERO.seed;
    assert_eq!(
        (size_of::<Spark>(), size_of::<Emitter>(), bindings::EMITTER.size_for(2)),
        (32, 48, 112)
    );
}

#[test]
fn push_constants_start_at_their_offset() {
    use push_constant_offset::*;
    let overlay = push_constants::OVERLAY;
    assert_eq!((overlay.offset, overlay.size, offset_of!(Overlay, tint)), (68, 24, 12));
}

#[test]
fn addresses_are_typed_through_cycles() {
    use address_cycle::*;
    let (room, door) = (DeviceAddress::<Room>::new(0x1000), DeviceAddress::<Door>::NULL);
    let walk = init!(Walk { hops: 1, roots: [room; 2], exit: door });
    assert_eq!(push_constants::WALK.bytes(&walk)[16..24], 0x1000u64.to_le_bytes());
    assert_eq!(init!(Room { visits: 0, door, next: room }).next.get(), 0x1000);
    assert_eq!((Room::BLOCK.size(), Door::BLOCK.size()), (24, 12));
}

#[test]
fn heap_blocks_and_small_floats_are_generated() {
    assert_eq!(
        (offset_of!(descriptor_heap::Swatch, colour), descriptor_heap::Swatch::BLOCK.size()),
        (16, 32)
    );
    let weights =
        init!(newer_enumerants::Weights { ieee: F16(0x3c00), brain: BF16(0x3f80), sum: 0.0 });
    assert_eq!(bytemuck::bytes_of(&weights)[..4], [0, 0x3c, 0x80, 0x3f]);
    assert_eq!(nonsemantic_debug_info::Flash::ZERO.enabled, 0u32);
}

#[test]
fn names_are_legal_and_free_of_noise() {
    use awkward_identifiers::CellF32 as Cell;
    assert_eq!(
        [
            offset_of!(Cell, r#type),
            offset_of!(Cell, self_),
            offset_of!(Cell, _0),
            offset_of!(Cell, r#gen)
        ],
        [0, 4, 8, 40]
    );
    assert_eq!(
        [offset_of!(Cell, a_b_1), offset_of!(Cell, a_b_2), offset_of!(Cell, pad0)],
        [16, 20, 24]
    );
    assert_eq!(awkward_identifiers::bindings::CRATE.size(), 48);

    use hlsl_generated_names::bindings::*;
    assert_eq!(
        [HEIGHTS.binding, DEPTHS.binding, HITS.binding, HITS_COUNTER.binding, GLOBALS.binding],
        [4, 5, 6, 1, 0]
    );

    assert_eq!(offset_of!(stripped_names::Set1Binding2, member_1), 16);
    assert_eq!(stripped_names::bindings::SET1_BINDING2.size(), 32);
    assert_eq!(stripped_names::push_constants::PUSH_CONSTANTS.size, 4);
}

#[test]
fn debug_and_equality_see_members_and_not_padding() {
    use vec3_packing::Fog;
    let dirty: Fog = bytemuck::cast([0, 0, 0, !0, 0, 0, 0, 0, 0, 0, !0, !0u32]);
    assert_eq!(dirty, Fog::default());
    assert_eq!(Fog { density: -0.0, ..Fog::ZERO }, Fog::ZERO);
    assert_ne!(Fog { scroll: [0.0, 1.0], ..Fog::ZERO }, Fog::ZERO);
    assert_ne!(Fog { density: f32::NAN, ..Fog::ZERO }, Fog { density: f32::NAN, ..Fog::ZERO });
    assert_eq!(
        format!("{dirty:?}"),
        "Fog { tint: [0.0, 0.0, 0.0], wind: [0.0, 0.0, 0.0], density: 0.0, scroll: [0.0, 0.0] }"
    );
    assert_eq!(
        format!("{:?}", struct_tail_padding::Emitter::ZERO),
        "Emitter { seed: Spark { velocity: [0.0, 0.0, 0.0, 0.0], age: 0.0 }, rate: 0.0 }"
    );
}

/// Neither `Debug` nor `PartialEq`, and less aligned than the shader's struct.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, packed)]
struct Ember {
    velocity: [f32; 4],
    age: f32,
    unused: [u32; 3],
}

include_shader!(mod own_spark = "fixtures/spirv/struct-tail-padding.spv", types(Spark = Ember));

#[test]
fn debug_and_equality_see_a_users_type_as_the_shader_declares_it() {
    use own_spark::Emitter;
    let emitter =
        |age, unused| Emitter { seed: Ember { velocity: [0.0; 4], age, unused }, ..Emitter::ZERO };
    assert_eq!(emitter(-0.0, [7; 3]), Emitter::ZERO);
    assert_ne!(emitter(1.0, [0; 3]), Emitter::ZERO);
    assert_eq!(
        format!("{:?}", emitter(1.0, [7; 3])),
        "Emitter { seed: Spark { velocity: [0.0, 0.0, 0.0, 0.0], age: 1.0 }, rate: 0.0 }"
    );
    // Where a member is misaligned, it is seen through a copy.
    let words = [u32::from_ne_bytes([0, 1, 2, 3]), u32::from_ne_bytes([4, 5, 6, 7])];
    let seen = *spirv_reflect::__private::view::<u32, _>(&words, 1);
    assert_eq!(seen.to_ne_bytes(), [1, 2, 3, 4]);
}

#[test]
fn a_block_far_larger_than_the_stack_works() {
    use huge_comp::{Grid, bindings::GRID};
    let (mut grid, mut back) = (bytemuck::zeroed_box::<Grid>(), bytemuck::zeroed_box::<Grid>());
    (grid.cells[699_999], grid.generation) = (1.5, 7);
    let mut buffer = vec![0; GRID.size() as usize];
    GRID.write(&mut buffer, &grid).unwrap();
    assert_eq!((float_at(&buffer, 699_999 * 16), buffer[700_000 * 16]), (1.5, 7));
    assert!(grid != back);
    GRID.read_into(&buffer, &mut back).unwrap();
    assert!(grid == back);
}

#[test]
fn no_constant_of_a_huge_block_is_evaluated_unasked() {
    let source = spirv_reflect::__private::generated_source!(facade "fixtures/macro/huge.comp.spv");
    assert!(!spirv_reflect_tests::pretty(source).contains("::ZERO"), "{source}");
}
