//! HLSL and Slang, whose compilers write the opposite majorness to the source's.
//!
//! The shaders index `m[row][column]`, as their languages do. The probe takes a plain matrix for an
//! array of columns and a `RowMajor` for an array of rows, as the manual does.

use std::mem::offset_of;

use spirv_reflect::{F16, RowMajor, ShaderEntry, Strided, include_shader};
use spirv_reflect_examples::Gpu;

use crate::layouts::probe::{self, Probe, Reach};

/// Each member is copied out and back, as a packed struct lends no references.
macro_rules! visit {
    ($p:ident, $v:expr, { $($member:ident: $kind:tt $(($($argument:tt)*))?),* $(,)? }) => {{
        $(
            let mut copy = $v.$member;
            visit!(@$kind $p, copy $(, $($argument)*)?);
            $v.$member = copy;
        )*
    }};
    (@scalar $p:ident, $v:expr, $ty:ty) => { $p.scalar::<$ty>(&mut $v) };
    (@vector $p:ident, $v:expr, $ty:ty, $len:expr) => { $p.vector::<$ty>(&mut $v, $len) };
    (@matrix $p:ident, $v:expr, $rows:expr, $columns:expr) => {
        $p.matrix::<f32>(&mut $v, $rows, $columns)
    };
    (@array $p:ident, $v:expr, $kind:tt $(($($argument:tt)*))?) => {
        for element in $v.iter_mut() {
            visit!(@$kind $p, *element $(, $($argument)*)?);
        }
    };
    (@light $p:ident, $v:expr) => {
        visit!($p, $v, { direction: vector(f32, 3), range: scalar(f32), cone: vector(f32, 2) })
    };
}

fn assert_agreement(entry: &ShaderEntry, walk: fn(&mut Probe<'_>)) {
    let verdict = probe::judge(&Gpu::validated().unwrap(), entry, walk);
    assert!(verdict.faults.is_empty(), "{:#?}", verdict.faults);
    assert!(verdict.uploaded > verdict.downloaded && verdict.downloaded > 0);
}

/// The host code for `blocks.hlsl`, which is the same for every build of it.
macro_rules! builds {
    ($($name:ident = $path:literal $(with $math:ident)?,)*) => {$(
        include_shader!(mod $name = $path $(, math = $math)?);

        #[test]
        #[ignore = "needs a Vulkan device"]
        fn $name() {
            use $name::bindings::{CAMERA, FRAME, PARTICLES, POINTS, SKY};
            assert_agreement(&$name::entry_points::COMPUTE, |p| {
                p.sized(Reach::Binding(FRAME.descriptor()), &FRAME, |p, v| {
                    visit!(p, v, {
                        weights: array(scalar(f32)),
                        after_weights: scalar(f32),
                        rows: matrix(2, 3),
                        columns: matrix(2, 3),
                        after_columns: scalar(f32),
                        sun: light,
                        after_sun: scalar(f32),
                        lamps: array(light),
                        after_lamps: scalar(f32),
                        unqualified: matrix(4, 3),
                        bones: array(matrix(4, 2)),
                        square_columns: matrix(3, 3),
                        square_rows: matrix(3, 3),
                        grid: array(array(vector(i32, 2))),
                        after_grid: scalar(u64),
                    });
                });
                p.sized(Reach::Binding(CAMERA.descriptor()), &CAMERA, |p, v| {
                    visit!(p, v, { view: matrix(3, 4), previous: matrix(3, 4), eye: vector(f32, 3) });
                });
                p.with_array(Reach::Binding(PARTICLES.descriptor()), &PARTICLES, 3, |_, ()| {}, |p, v| {
                    visit!(p, v, {
                        mass: scalar(f32),
                        position: vector(f32, 3),
                        rows: matrix(2, 3),
                        columns: matrix(2, 3),
                        tag: scalar(u16),
                        tint: vector(F16, 3),
                        age: scalar(f64),
                        glow: light,
                        trail: array(scalar(f32)),
                    });
                });
                p.with_array(Reach::Binding(POINTS.descriptor()), &POINTS, 3, |_, ()| {}, |p, v| {
                    p.vector::<f32>(v, 3);
                });
                p.sized(Reach::Binding(SKY.descriptor()), &SKY, |p, v| visit!(@light p, v));
                p.push(&$name::push_constants::DRAW, |p, v| {
                    visit!(p, v, {
                        index: scalar(u32),
                        time: scalar(f64),
                        shift: vector(f32, 2),
                        warp: matrix(3, 2),
                    });
                });
            });
        }
    )*};
}

builds! {
    dxc = "fixtures/layouts/blocks.dxc.spv",
    dxc_with_glam = "fixtures/layouts/blocks.dxc.spv" with glam,
    dxc_direct3d = "fixtures/layouts/blocks.dxc-dx.spv",
    dxc_direct3d_with_glam = "fixtures/layouts/blocks.dxc-dx.spv" with glam,
    dxc_scalar = "fixtures/layouts/blocks.dxc-scalar.spv",
    dxc_scalar_with_nalgebra = "fixtures/layouts/blocks.dxc-scalar.spv" with nalgebra,
    dxc_opengl_rows = "fixtures/layouts/blocks.dxc-gl-rows.spv",
    slang = "fixtures/layouts/blocks.slang.spv",
    slang_with_nalgebra = "fixtures/layouts/blocks.slang.spv" with nalgebra,
    slang_direct3d = "fixtures/layouts/blocks.slang-dx.spv",
    slang_scalar_rows = "fixtures/layouts/blocks.slang-scalar-rows.spv",
    slang_scalar_rows_with_glam = "fixtures/layouts/blocks.slang-scalar-rows.spv" with glam,
}

include_shader!(mod pointers = "fixtures/layouts/pointers.spv");

#[test]
#[ignore = "needs a Vulkan device"]
fn slang_pointers_and_parameters() {
    use pointers::bindings::{MATERIAL, TRANSFORMS};
    assert_agreement(&pointers::entry_points::COMPUTE, |p| {
        p.sized(Reach::Binding(MATERIAL.descriptor()), &MATERIAL, |p, v| {
            visit!(p, v, { tint: vector(f32, 3), weights: array(scalar(f32)), uv: matrix(3, 2) });
        });
        let transforms = Reach::Binding(TRANSFORMS.descriptor());
        p.with_array(transforms, &TRANSFORMS, 2, |_, ()| {}, |p, v| p.matrix::<f32>(v, 3, 2));
        p.push(&pointers::push_constants::ENTRY_POINT_PARAMS, |p, v| {
            p.scalar::<u32>(&mut v.frame);
            p.sized(Reach::Address(&mut v.scene), &pointers::Scene::BLOCK, |p, v| {
                p.scalar::<f32>(&mut v.exposure);
                p.slice(&mut v.instances, 3, |p, v| {
                    visit!(p, v, {
                        position: vector(f32, 3),
                        rows: matrix(2, 3),
                        columns: matrix(2, 3),
                        age: scalar(f64),
                        scale: scalar(f32),
                    });
                });
            });
        });
    });
}

/// A `float3x4` has three rows of four.
#[test]
fn the_rust_type_follows_the_majorness_in_the_source() {
    macro_rules! cameras {
        ($($module:ident)*) => {$(
            let camera = $module::Camera::ZERO;
            let columns: Strided<[f32; 3], 4> = camera.view;
            let rows: RowMajor<[[f32; 4]; 3]> = camera.previous;
            assert_eq!((size_of_val(&columns), size_of_val(&rows)), (64, 48));
        )*};
    }
    cameras!(dxc dxc_direct3d dxc_opengl_rows slang);
}

/// Direct3D starts each array element, column and struct on a register of 16 bytes, and lets the
/// next member use what is left of the last.
#[test]
fn the_direct3d_fixture_has_members_in_tail_padding() {
    use dxc_direct3d::Frame;
    assert_eq!(offset_of!(Frame, after_weights) - offset_of!(Frame, weights), 2 * 16 + 4);
    assert_eq!(offset_of!(Frame, after_columns) - offset_of!(Frame, columns), 2 * 16 + 8);
    assert_eq!(offset_of!(Frame, after_sun) - offset_of!(Frame, sun), 16 + 8);
    assert_eq!(offset_of!(Frame, after_lamps) - offset_of!(Frame, lamps), 32 + 16 + 8);
}
