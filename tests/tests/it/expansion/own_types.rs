//! What `types(...)` accepts, and the steps of pointees. What it refuses is in `ui/types-*.rs`.

use bytemuck::{Pod, TransparentWrapper, Zeroable};
use spirv_reflect::{DeviceAddress, RowMajor, include_shader};

use crate::expansion::float_at;

/// Declares `Pod` structs.
macro_rules! plain {
    ($(struct $name:ident { $($field:ident: $ty:ty),* })*) => {$(
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C)]
        struct $name { $($field: $ty),* }
    )*};
}

#[derive(Clone, Copy, Pod, Zeroable, TransparentWrapper)]
#[repr(transparent)]
struct Handle(u32);

plain! {
    struct GlamWide {
        view: glam::Mat4, basis: glam::Mat3A, affine: glam::Affine3A, spin: glam::Mat2,
        turn: glam::Quat, place: glam::Vec3A
    }
    struct GlamTight {
        basis: glam::Mat3, frame: [glam::Vec3; 2], place: glam::Vec3, cell: glam::IVec2, handle: Handle
    }
    struct NalgebraTight {
        basis: nalgebra::Matrix3<f32>, frame: nalgebra::Matrix3x2<f32>, place: nalgebra::Point3<f32>,
        cell: nalgebra::Vector2<i32>, handle: u32
    }
}

include_shader!(mod with_glam = "fixtures/macro/math-members.spv", types(Wide = GlamWide, Wide.affine = glam::Affine3A, Tight = GlamTight));
include_shader!(mod with_nalgebra = "fixtures/macro/math-members.spv", types(Tight = NalgebraTight));

#[test]
fn math_types_are_shown_to_fit() {
    let mut wide = GlamWide::zeroed();
    (wide.basis.y_axis.z, wide.affine.translation.x, wide.place.z) = (1.0, 2.0, 3.0);
    let bytes = with_glam::bindings::WIDE.bytes(&wide);
    assert_eq!([88, 160, 216].map(|offset| float_at(bytes, offset)), [1.0, 2.0, 3.0]);

    let mut tight = NalgebraTight::zeroed();
    (tight.frame[(2, 1)], tight.place.y) = (4.0, 5.0);
    let bytes = with_nalgebra::bindings::TIGHT.bytes(&tight);
    assert_eq!([56, 64].map(|offset| float_at(bytes, offset)), [4.0, 5.0]);
}

plain! {
    struct Rgba { r: f32, g: f32, b: f32, a: f32 }
    struct Tone { color: Rgba }
    struct Camera { view: RowMajor<[[f32; 4]; 4]> }
    struct PlainCamera { view: [[f32; 4]; 4] }
    struct Paint { tint: [f32; 3], gap: u32, glow: [f32; 3] }
    struct Job { paint: DeviceAddress<Paint> }
    struct UntypedJob { paint: u64 }
    struct Corner { position: [f32; 3], color: u32 }
}

include_shader!(
    mod typed = "fixtures/macro/own-types.spv",
    types(Tone = Tone, Tone.color = Rgba, Camera = Camera, Job = Job)
);
include_shader!(
    mod untyped = "fixtures/macro/own-types.spv",
    types(Camera = PlainCamera, Camera.view = [[f32; 4]; 4], Job = UntypedJob)
);
include_shader!(
    mod mesh = "fixtures/macro/mesh.vert.spv",
    vertex(Vertex = 0..4, Instance = 4..), formats(color = Unorm8x4),
    types(Vertex = Corner, Vertex.color = u32)
);

#[test]
fn the_users_word_stands_in_for_a_proof() {
    let tone = Tone { color: Rgba { a: 0.5, ..Rgba::zeroed() } };
    assert_eq!(float_at(typed::bindings::TONE.bytes(&tone), 12), 0.5);
    assert_eq!(untyped::bindings::CAMERA.bytes(&PlainCamera::zeroed()).len(), 64);
    assert_eq!(mesh::vertex::Vertex::ATTRIBUTES[1].offset, 12);
}

#[test]
fn an_address_has_a_pointee_that_fits_or_none() {
    let bytes = 7u64.to_ne_bytes();
    assert_eq!(typed::push_constants::JOB.bytes(&Job { paint: DeviceAddress::new(7) }), bytes);
    assert_eq!(untyped::push_constants::JOB.bytes(&UntypedJob { paint: 7 }), bytes);
}

plain! {
    struct Near { near: f32, far: f32 }
    struct Far { near: f32, far: f32 }
    struct Ranges { a: Near, b: Far, c: Near, d: Near, e: Far }
}

include_shader!(mod ranges = "fixtures/macro/math-members.spv", types(Ranges = Ranges));
include_shader!(mod tree = "fixtures/macro/doubling.spv");
include_shader!(mod same_tree = "fixtures/macro/doubling.spv", types(Tree = tree::Tree));
include_shader!(mod cycle = "fixtures/spirv/address-cycle.spv");
include_shader!(mod same_cycle = "fixtures/spirv/address-cycle.spv", types(Walk = cycle::Walk));

#[test]
fn the_checks_grow_with_the_types_and_not_with_the_paths() {
    assert_eq!(ranges::bindings::RANGES.bytes(&Ranges::zeroed()).len(), 40);
    assert_eq!(same_tree::bindings::TREE.bytes(&tree::Tree::default()).len(), 8 << 13);
    assert_eq!(same_cycle::push_constants::WALK.bytes(&cycle::Walk::ZERO).len(), 32);
    let source = spirv_reflect::__private::generated_source!(
        facade "fixtures/macro/doubling.spv", types(Tree = tree::Tree)
    );
    assert!(source.matches("must be at offset").count() <= 15 * 2 * 4);
}

#[test]
fn a_slice_of_pointees_steps_as_the_shader_does() {
    include_shader!(mod indexed = "fixtures/macro/reference-index.spv");
    include_shader!(mod open = "fixtures/macro/open-step.spv", steps(Spark = 32));
    assert_eq!([size_of::<indexed::Spark>(), size_of::<open::Spark>()], [32, 32]);
}

#[test]
fn a_workgroup_without_a_size_is_an_error() {
    include_shader!(mod divided = "fixtures/macro/divided-size.spv");
    let size = |lanes| divided::Specialization { lanes }.try_workgroup_size();
    assert_eq!(divided::Specialization::DEFAULT.workgroup_size(), [64, 1, 1]);
    assert_eq!(size(4), Ok([16, 1, 1]));
    // A division by zero, and a width of zero.
    for lanes in [0, 256] {
        assert!(size(lanes).unwrap_err().to_string().contains("workgroup of `main`"));
        assert!(
            std::panic::catch_unwind(|| divided::Specialization { lanes }.workgroup_size())
                .is_err()
        );
    }
}
