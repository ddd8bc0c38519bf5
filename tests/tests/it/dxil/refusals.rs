//! Files that cannot give a right answer get an error that names the cause and the place.

use spirv_reflect::dxil::DxilError;
use spirv_reflect::model::ErrorKind;
use spirv_reflect::{Error, Module};
use spirv_reflect_tests::tools;

use crate::dxil::bytes;
use crate::dxil::writer::{Bits, Shader, container, part};

#[track_caller]
fn refused(bytes: &[u8], cause: DxilError, words: &str) -> Error {
    let error = Module::from_bytes(bytes).unwrap_err();
    assert_eq!(error.kind(), &ErrorKind::Dxil(cause));
    assert!(error.to_string().contains(words), "{error}");
    error
}

#[test]
fn files_that_hold_no_dxil_shader() {
    for name in ["SHDR", "SHEX"] {
        // Shader model 5 has a `STAT` part too, with instruction counts.
        let bytecode =
            container(&[("RDEF", &[0; 28]), ("STAT", &[0; 148]), (name, &[0x50, 0, 0, 0])]);
        refused(&bytecode, DxilError::ShaderModel5, "shader model 4 or 5");
    }
    refused(&bytes("refused/root_signature.bin"), DxilError::RootSignatureOnly, "root signature");
    let reflection = bytes("refused/reflection.bin");
    refused(&reflection, DxilError::ReflectionOnly, "reflection data");
    refused(
        &container(&[("STAT", &reflection[8..])]),
        DxilError::ReflectionOnly,
        "reflection data",
    );
    refused(&container(&[]), DxilError::NoShader, "no `DXIL` part");
}

#[test]
fn matrices_that_dxc_does_not_read_where_it_puts_them() {
    for (file, offset) in [("array", 0), ("columns", 16), ("nested", 32), ("packed", 4)] {
        let cause = DxilError::ContestedMatrix { buffer: "Matrices".into(), offset };
        refused(&bytes(&format!("refused/contested.{file}.bin")), cause, "`Matrices`");
    }
}

#[test]
fn a_subscript_into_a_16_bit_matrix() {
    let cause = DxilError::ContestedMatrix { buffer: "b".into(), offset: 0 };
    refused(&bytes("refused/half-matrix.bin"), cause, "array of vectors");
}

#[test]
#[ignore = "needs dxc"]
fn only_accesses_that_a_subscript_can_make_are_refused() {
    // The members after `float first[2]`, the code, and the offset of the matrix that is blamed.
    for (members, code, blamed) in [
        ("half2x3 m;", "o[0] = b[i].m[1][2];", Some(8)),
        ("row_major half2x3 m;", "o[0] = dot(b[i].m[0], o[1]);", Some(8)),
        ("half2x2 m;", "o[0] = b[0].m[i][0];", Some(8)),
        ("half2x2 m;", "b[i].m._m01 = 1;", Some(8)),
        ("half1x3 m;", "o[0] = b[i].m[0][1];", Some(8)),
        ("int16_t4x1 m;", "o[0] = b[i].m[3][0];", Some(8)),
        ("struct { half4 v; half2x2 m[2]; } s[2];", "o[0] = b[i].s[1].m[1][1][1];", Some(48)),
        ("half2x2 m;", "o[0] = b[i].m[0][0];", None),
        ("half2x2 m;", "o[0] = determinant(b[i].m); b[0].m = o[1];", None),
        ("half4x4 m; float f; uint16_t u;", "o[0] = b[i].f + b[i].u + determinant(b[i].m);", None),
        ("half2x2 m; half h[8]; half2x2 n;", "o[0] = b[i].h[1] + b[i].h[4] + b[i].first[i];", None),
        ("half1x3 m; half pad[9]; half3 v;", "o[0] = b[i].v.z;", None),
        ("float2x2 m; half h[2];", "o[0] = b[i].m[1][1] + b[0].h[i];", None),
    ] {
        let source = format!(
            "struct E {{ float first[2]; {members} }};
            RWStructuredBuffer<E> b; RWStructuredBuffer<float> o;
            [shader(\"compute\")] [numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {{ {code} }}"
        );
        for profile in ["cs_6_2", "lib_6_6"] {
            let found = Module::from_bytes(&tools::dxc(profile, &source, &["-enable-16bit-types"]));
            let cause =
                |offset| ErrorKind::Dxil(DxilError::ContestedMatrix { buffer: "b".into(), offset });
            assert_eq!(
                found.err().map(|it| it.kind().clone()),
                blamed.map(cause),
                "{profile}: {source}"
            );
        }
    }
}

#[test]
fn reflection_data_of_another_shader() {
    let (shader, other) = (bytes("cb_packing.dxil"), bytes("cb_matrices.dxil"));
    let parts =
        [("DXIL", part(&shader, "DXIL").unwrap().0), ("STAT", part(&other, "STAT").unwrap().0)];
    refused(&container(&parts), DxilError::ForeignReflection, "another shader");
}

#[test]
fn parts_that_contradict_the_metadata() {
    // The offsets are those of the first element's register and of the first binding's space.
    for (name, offset, what) in [
        ("ISG1", 28, "the `ISG1` part"),
        ("OSG1", 28, "the `OSG1` part"),
        ("PSV0", 68, "the `PSV0` part"),
    ] {
        let mut bytes = bytes("rootsig.dxil");
        let (_, at) = part(&bytes, name).unwrap();
        bytes[at + offset] += 1;
        refused(&bytes, DxilError::Disagreement(what), "contradicts");
    }
}

#[test]
fn every_truncation() {
    let bytes = bytes("rootsig.dxil");
    for len in 4..bytes.len() {
        let error = Module::from_bytes(&bytes[..len]).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::Dxil(DxilError::Truncated(_))), "{len}: {error}");
    }
}

#[test]
fn unknown_versions() {
    let cause = DxilError::Version { of: "the LLVM bitcode", found: 2 };
    refused(&Bits::module().record(1, &[2]).container(), cause, "version 2");

    let mut bytes = bytes("rootsig.dxil");
    let (_, at) = part(&bytes, "RTS0").unwrap();
    bytes[at] = 9;
    let cause = DxilError::Version { of: "the root signature", found: 9 };
    assert_eq!(refused(&bytes, cause, "version 9").offset(), at);
}

#[test]
fn bodies_must_decode_to_their_end() {
    let with = |instruction| {
        let body = vec![(1, vec![1]), instruction, (10, vec![])];
        Shader { body, ..Shader::default() }.container()
    };
    Module::from_bytes(&with((2, vec![1, 1, 0]))).unwrap();
    let (body, instruction) = ("a function's body", "an instruction");
    for (record, what) in [
        ((2, vec![1, u32::MAX.into(), 0]), body), // adds a value that never comes
        ((16, vec![1, 3, 0]), body),              // a phi of such a value
        ((10, vec![]), body),                     // ends more blocks than there are
        ((2, vec![1]), instruction),              // lacks an operand
        ((11, vec![1]), instruction),             // branches to no block
        ((34, vec![0, 1 << 15, 1, 6]), instruction), // calls with the type `i32`
    ] {
        refused(&with(record), DxilError::Malformed(what), what);
    }
    refused(&with((13, vec![])), DxilError::Instruction(13), "instruction 13");
}
