//! Whether the stored vectors of a matrix are the source's rows or its columns. The expected
//! orders follow from the indices in each compiler's code for `m[1][2]`.

use spirv_reflect::Language;
use spirv_reflect::link::Setting;
use spirv_reflect::shape::MatrixOrder::{self, Columns, Rows, Unknown};
use spirv_reflect::shape::Shape;
use spirv_reflect_tests::tools;

use crate::link::support::*;

const UNDECORATED: MatrixOrder = Unknown { row_major: false };

/// The dimensions, the vector length and the order of each input.
fn inputs(shader: &Shader, settings: &[Setting]) -> Vec<(Vec<u32>, u32, Option<MatrixOrder>)> {
    let group = alone(shader, settings).unwrap();
    let inputs = group.members[0].entries[0].vertex_inputs.iter();
    inputs.map(|input| (input.dims.clone(), input.len, input.matrix)).collect()
}

/// The vectors, their length and the order of each matrix in a block.
fn matrices(shader: &Shader, settings: &[Setting]) -> Vec<(u32, u32, MatrixOrder)> {
    let group = alone(shader, settings).unwrap();
    let matrices = group.shapes.iter().filter_map(|(_, shape)| match *shape {
        Shape::Matrix { vectors, len, order, .. } => Some((vectors, len, order)),
        _ => None,
    });
    matrices.collect()
}

const INPUTS: &str = "
    struct In { row_major float2x3 r : R; column_major float2x3 c : C; float2x3 a[2] : A;
                float4 v[4] : V; };
    float4 main(In i) : SV_Position {
        return i.r[1][2] + i.c[1][2] + i.a[0][1][2] + i.a[1][1][2] + i.v[3];
    }";

#[test]
#[ignore = "needs DXC, glslc and SPIRV-Tools"]
fn an_hlsl_input_takes_a_row_for_each_location_whatever_it_says() {
    let rows = (vec![2], 3, Some(Rows));
    let expected = [rows.clone(), rows.clone(), (vec![2, 2], 3, Some(Rows)), (vec![4], 4, None)];
    let dxc = Shader::new("dxc", &tools::dxc("vs_6_0", INPUTS, &["-spirv"]));
    assert_eq!(inputs(&dxc, &[]), expected);
    assert_eq!(inputs(&dxc.stripped(), &[]), expected);

    // glslang splits arrays.
    let glslc = Shader::new("glslc", &tools::glslc("vert", INPUTS, &["-xhlsl"]));
    assert_eq!(inputs(&glslc, &[])[..4], [(); 4].map(|()| rows.clone()));
    let optimized = Shader::new("glslc", &tools::glslc("vert", INPUTS, &["-xhlsl", "-O"]));
    assert_eq!(inputs(&optimized, &[])[0], (vec![2], 3, Some(UNDECORATED)));
    assert_eq!(inputs(&optimized, &[Setting::Language(Language::Hlsl)])[0], rows);
}

#[test]
#[ignore = "needs Slang and SPIRV-Tools"]
fn a_slang_input_is_stored_as_it_says() {
    let args = ["-entry", "main", "-stage", "vertex"];
    let shader = Shader::new("slang", &tools::slangc("spirv", INPUTS, &args));
    let expected = [
        (vec![2], 3, Some(Rows)),
        (vec![3], 2, Some(Columns)),
        (vec![2, 3], 2, Some(Columns)),
        (vec![4], 4, None),
    ];
    assert_eq!(inputs(&shader, &[]), expected);
    // Only the wrapper's name told rows from columns.
    assert_eq!(inputs(&shader.stripped(), &[]), expected.map(|(dims, len, _)| (dims, len, None)));
}

#[test]
#[ignore = "needs Slang"]
fn a_slang_input_through_glsl_is_never_taken_for_columns() {
    let source = "float4 main(float2x3 m : M) : SV_Position { return m[1][2]; }";
    let args = ["-entry", "main", "-stage", "vertex", "-emit-spirv-via-glsl"];
    let shader = Shader::new("slang", &tools::slangc("spirv", source, &args));
    assert_eq!(inputs(&shader, &[]), [(vec![2], 3, Some(UNDECORATED))]);
    assert_eq!(inputs(&shader, &[Setting::Language(Language::Slang)]), [(vec![2], 3, Some(Rows))]);
}

#[test]
#[ignore = "needs DXC"]
fn dxil_has_an_input_for_each_register_and_claims_no_matrix() {
    let found = inputs(&Shader::new("dxil", &tools::dxc("vs_6_0", INPUTS, &[])), &[]);
    let lens = [3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 4, 4, 4, 4];
    assert_eq!(found, lens.map(|len| (vec![], len, None)));
}

#[test]
fn slang_through_glsl_is_slang() {
    let shader = fixture("matrices/slang-via-glsl.spv");
    for settings in [&[][..], &[Setting::Language(Language::Slang)]] {
        assert_eq!(matrices(&shader, settings), [(2, 3, Rows), (3, 2, Columns)]);
    }
}

#[test]
fn an_undecorated_matrix_waits_for_its_language_too() {
    let shader = fixture("matrices/stripped-row-major.spv");
    assert_eq!(matrices(&shader, &[]), [(4, 4, UNDECORATED)]);
    assert_eq!(matrices(&shader, &[Setting::Language(Language::Hlsl)]), [(4, 4, Rows)]);
    assert_eq!(matrices(&shader, &[Setting::Language(Language::Wgsl)]), [(4, 4, Columns)]);
}

#[test]
fn a_language_that_the_module_contradicts_is_refused() {
    let cases = [
        ("spirv/row-major-nonsquare.spv", Language::Hlsl, "from GLSL"),
        ("matrices/instance-matrix.spv", Language::Glsl, "from HLSL"),
        ("matrices/slang-via-glsl.spv", Language::Glsl, "from Slang"),
        ("link/wrappers.dxil", Language::Wgsl, "from HLSL"),
    ];
    for (file, language, told) in cases {
        let outcome = alone(&fixture(file), &[Setting::Language(language)]);
        assert_eq!(assert_refused(outcome, &[told, "transpose"]).setting, Some(0));
    }
}

#[test]
#[ignore = "needs glslang, DXC and SPIRV-Tools"]
fn builds_of_one_matrix_fit_each_other_only_in_one_order() {
    let block = "layout(binding = 0) uniform Camera { mat4 view; };";
    let body = "layout(location = 0) in mat4 model; void main() { gl_Position = model[1]; }";
    let vertex = glsl("a.vert", &format!("{block} {body}"));
    assert!(pipeline(&[&vertex.stripped(), &declares("a.frag", block)], &[]).is_ok());
    assert!(reload(&[&vertex], &[], &[&vertex.stripped()]).is_ok());

    let source = "float4 main(float4x4 m : model) : SV_Position { return m[1]; }";
    let by_rows = Shader::new("b.vert", &tools::dxc("vs_6_0", source, &["-spirv"]));
    let differences = reload(&[&glsl("a.vert", body)], &[], &[&by_rows]).unwrap_err();
    assert!(differences[0].ends_with("from mat4 to row_major mat4"), "{differences:?}");
}
