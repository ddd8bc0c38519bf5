//! Uniform, storage, push-constant and pointee blocks.

use spirv_reflect::bytemuck;
use spirv_reflect::spirv::Decoration;

use crate::layouts::random::blocks::{self, FLOAT, Kind, Type};
use crate::layouts::random::glsl::{self, Build};
use crate::layouts::random::{
    BUILDS, MATHS, add_blocks, host, judge_seeds, nth, sabotage, setting,
};

const BLOCKS_PER_SHADER: usize = 10;

#[test]
#[ignore = "needs glslang, SPIRV-Tools and a Vulkan device"]
fn the_device_and_the_host_agree_on_every_scalar_of_random_blocks() {
    let shaders = setting("LAYOUT_BLOCKS", 240).div_ceil(BLOCKS_PER_SHADER);
    let runs = judge_seeds("blocks", shaders, |case, seed| {
        let shader = blocks::shader(seed, BLOCKS_PER_SHADER);
        add_blocks(case, &shader, nth(&BUILDS, seed), nth(&MATHS, seed));
    });
    let mut math_members = [0; MATHS.len()];
    for (seed, run) in (setting("LAYOUT_SEED", 0)..).zip(&runs) {
        math_members[seed % MATHS.len()] += run.verdict.math_members;
    }
    let [plain, glam, nalgebra] = math_members;
    println!("{glam} members had glam's types and {nalgebra} had nalgebra's");
    assert!(runs.iter().any(|run| run.verdict.downloaded > 0) && plain == 0);
    assert!(shaders < MATHS.len() || glam > 0 && nalgebra > 0);
}

#[test]
#[ignore = "needs glslang and a Vulkan device"]
fn a_wrong_offset_or_stride_fails_in_both_directions() {
    // Under std140: `float m0[3]` at 0 with stride 16, `mat2 m1` at 48 with stride 16, `float m2`
    // at 80 and `vec4 m3` at 96.
    let members = [
        Type::Array(Box::new(Type::Scalar(FLOAT)), 3),
        Type::Matrix { scalar: FLOAT, rows: 2, columns: 2 },
        Type::Scalar(FLOAT),
        Type::Vector(FLOAT, 4),
    ];
    let shader = sabotage::one_block(Kind::Storage, "std140", members);
    let code = glsl::compile(&glsl::source(&shader), Build::Plain);
    let broken = |name, decoration: Decoration, right, wrong| {
        let mut words: Vec<u32> = bytemuck::pod_collect_to_vec(&code);
        let at = words.windows(2).position(|pair| pair == [decoration.0, right]).unwrap();
        words[at + 1] = wrong;
        let modules = [bytemuck::cast_slice(&words), &code];
        sabotage::case(name, modules, "", "COMPUTE", &host::walk(&shader, false))
    };
    // The scalars that move: two elements, the second column, and the member.
    let cases = [
        (broken("intact", Decoration::OFFSET, 80, 80), (0, 0)),
        (broken("array_stride", Decoration::ARRAY_STRIDE, 16, 8), (2, 2)),
        (broken("matrix_stride", Decoration::MATRIX_STRIDE, 16, 8), (2, 2)),
        (broken("offset", Decoration::OFFSET, 80, 84), (1, 1)),
    ];
    sabotage::assert_wrong("blocks", cases);
}
