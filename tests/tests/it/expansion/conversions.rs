//! Matrices and half floats of other crates keep their meaning in a member.

use glam::{Affine3A, Mat3, Mat3A, Vec3};
use half::{bf16, f16};
use spirv_reflect::{BF16, F16, RowMajor, Strided, include_shader};

use crate::expansion::float_at;

// uniform Pose { layout(row_major) mat4x3 by_row; mat4x3 by_col; ... }, at 0 and at 48.
include_shader!(mod pose = "fixtures/spirv/row-major-nonsquare.spv");

/// Each element is ten times its row, plus its column.
const ROWS: [[f32; 4]; 3] = [[0., 1., 2., 3.], [10., 11., 12., 13.], [20., 21., 22., 23.]];
const COLUMNS: [[f32; 3]; 4] = [[0., 10., 20.], [1., 11., 21.], [2., 12., 22.], [3., 13., 23.]];

fn assert_keeps_meaning<M>(matrix: M)
where
    M: Copy + PartialEq + std::fmt::Debug,
    M: Into<RowMajor<[[f32; 4]; 3]>> + From<RowMajor<[[f32; 4]; 3]>>,
    M: Into<Strided<[f32; 3], 4>> + From<Strided<[f32; 3], 4>>,
{
    let pose = pose::Pose { by_row: matrix.into(), by_col: matrix.into(), ..pose::Pose::ZERO };
    let bytes = pose::bindings::POSE.bytes(&pose);
    for (row, elements) in ROWS.iter().enumerate() {
        for (column, &element) in elements.iter().enumerate() {
            assert_eq!(float_at(bytes, 16 * row + 4 * column), element);
            assert_eq!(float_at(bytes, 48 + 16 * column + 4 * row), element);
        }
    }
    assert_eq!([M::from(pose.by_row), M::from(pose.by_col)], [matrix; 2]);
}

#[test]
fn matrices_keep_their_meaning() {
    let [x, y, z, translation] = COLUMNS.map(Vec3::from);
    assert_keeps_meaning(Affine3A::from_mat3_translation(Mat3::from_cols(x, y, z), translation));
    assert_keeps_meaning(nalgebra::Matrix3x4::from_fn(|row, column| ROWS[row][column]));
    assert_keeps_meaning(mint::ColumnMatrix3x4::from(COLUMNS));
    assert_keeps_meaning(mint::RowMatrix3x4::from(ROWS));
    assert_eq!(RowMajor::from_columns(COLUMNS), RowMajor(ROWS));
}

/// No type tells the rows of a square matrix from its columns.
#[test]
fn square_matrices_do_too() {
    type Padded = Strided<[f32; 3], 3>;
    fn members<M: Copy + Into<Padded> + Into<RowMajor<Padded>>>(matrix: M) -> [[f32; 3]; 2] {
        let (columns, rows): (Padded, RowMajor<Padded>) = (matrix.into(), matrix.into());
        [columns[2], rows[0]]
    }
    let expected = [[5.0, 7.0, 1.0], [1.0, 0.0, 5.0]];
    assert_eq!(members(Mat3::from_translation(glam::vec2(5.0, 7.0))), expected);
    assert_eq!(members(Mat3A::from_translation(glam::vec2(5.0, 7.0))), expected);
    let shift = nalgebra::Vector2::new(5.0f32, 7.0);
    assert_eq!(members(nalgebra::Matrix3::new_translation(&shift)), expected);
    let rows = [[1.0f32, 0.0, 5.0], [0.0, 1.0, 7.0], [0.0, 0.0, 1.0]];
    assert_eq!(members(mint::RowMatrix3::from(rows)), expected);
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Halves {
    gain: f16,
    gap: u16,
    shift: [f16; 2],
}

// SAFETY: it is four 16-bit numbers.
unsafe impl bytemuck::Zeroable for Halves {}
// SAFETY: it is four 16-bit numbers.
unsafe impl bytemuck::Pod for Halves {}

include_shader!(mod material = "fixtures/macro/material.spv", types(Halves = Halves));

#[test]
fn half_floats_convert_and_fit() {
    assert_eq!((F16::from(1.5), BF16::from(1.5)), (F16(0x3e00), BF16(0x3fc0)));
    assert_eq!((f32::from(F16(0xc000)), f32::from(BF16(0xc000))), (-2.0, -2.0));
    assert_eq!((F16::from(f16::MAX), BF16::from(bf16::ONE)), (F16(0x7bff), BF16(0x3f80)));
    assert_eq!((f16::from(F16(0x3c00)), bf16::from(BF16(0x3f80))), (f16::ONE, bf16::ONE));
    let halves = Halves { gain: f16::ONE, gap: 0, shift: [f16::ZERO, f16::MAX] };
    assert_eq!(material::bindings::HALVES.bytes(&halves), [0, 0x3c, 0, 0, 0, 0, 0xff, 0x7b]);
}
