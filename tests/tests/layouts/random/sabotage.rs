//! The check must be able to fail. Here the macro reads one number that the device does not.

use spirv_reflect::bytemuck;

use super::blocks::{Block, FLOAT, Kind, Member, Shader, Type};
use super::{Build, Case, case, program};

const ARRAY_STRIDE: u32 = 6;
const MATRIX_STRIDE: u32 = 7;
const OFFSET: u32 = 35;

/// Under std140: `float m0[3]` at 0 with stride 16, `mat2 m1` at 48 with stride 16, `float m2` at
/// 80 and `vec4 m3` at 96.
fn shader() -> Shader {
    let members = [
        Type::Array(Box::new(Type::Scalar(FLOAT)), 3),
        Type::Matrix { scalar: FLOAT, rows: 2, columns: 2 },
        Type::Scalar(FLOAT),
        Type::Vector(FLOAT, 4),
    ];
    let members = members.map(|ty| Member { ty, row_major: false, offset: None }).into();
    let (name, kind) = ("Block1".to_owned(), Kind::Storage);
    let block = Block { name, kind, rules: "std140", members, runtime_len: None };
    Shader { structs: Vec::new(), blocks: vec![block] }
}

fn broken(name: &str, decoration: u32, right: u32, wrong: u32) -> Case {
    let case = case(name, &shader(), Build::Plain, "");
    let mut words: Vec<u32> = bytemuck::pod_collect_to_vec(&case.code);
    let at = words.windows(2).position(|pair| pair == [decoration, right]).unwrap();
    words[at + 1] = wrong;
    Case { code: bytemuck::pod_collect_to_vec(&words), executed: Some(case.code.clone()), ..case }
}

#[test]
#[ignore = "needs glslang and a Vulkan device"]
fn a_wrong_offset_or_stride_fails_in_both_directions() {
    let cases = [
        case("intact", &shader(), Build::Plain, ""),
        broken("array_stride", ARRAY_STRIDE, 16, 8),
        broken("matrix_stride", MATRIX_STRIDE, 16, 8),
        broken("offset", OFFSET, 80, 84),
    ];
    let verdicts = program::judge("sabotage", &cases);
    // The scalars that move: two elements, the second column, and the member.
    for ((case, verdict), moved) in cases.iter().zip(verdicts).zip([0, 2, 2, 1]) {
        let count = |words| verdict.faults.iter().filter(|fault| fault.contains(words)).count();
        let counts = (count("the shader read"), count("the host read"));
        assert_eq!(counts, (moved, moved), "{}: {:#?}", case.name, verdict.faults);
    }
}
