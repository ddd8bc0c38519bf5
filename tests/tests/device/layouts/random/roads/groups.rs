//! Blocks that the members of a group share, each declaring a part. One struct serves them all.

use crate::layouts::random::blocks::{self, Block, FLOAT, Kind, Shader, Type};
use crate::layouts::random::glsl::{self, Build};
use crate::layouts::random::program::Case;
use crate::layouts::random::{MATHS, host, judge_seeds, nth, sabotage};

const BLOCKS: usize = 4;
const MEMBERS: usize = 3;

/// Leaves out members in such a way that the others stay where they are. A runtime array stays.
fn part(block: &Block, rng: &mut fastrand::Rng) -> Block {
    let mut part = block.clone();
    if block.members.iter().all(|member| member.offset.is_some()) {
        let last = block.members.len() - 1;
        let kept = if block.runtime_len.is_some() { last } else { rng.usize(..=last) };
        part.members.retain(|member| member.number == kept || rng.bool());
    } else if block.runtime_len.is_none() {
        part.members.truncate(rng.usize(1..=block.members.len()));
    }
    part
}

/// Includes `members` as `group`, with everything shared.
fn include_group(case: &mut Case, members: &[Shader], build: Build, math: &str) {
    let mut list = String::new();
    for (index, member) in members.iter().enumerate() {
        let source = glsl::source(member);
        case.file(&format!("{index}.glsl"), &source);
        let path = case.file(&format!("{index}.spv"), glsl::compile(&source, build));
        list += &format!("mod member{index} = {path:?}; ");
    }
    let pushes = members[0].blocks.iter().any(|block| block.kind == Kind::Push);
    let push = if pushes { ", push_constants" } else { "" };
    case.item(&format!(
        "spirv_reflect::include_shader! {{ pub mod group {{ {list}}}, shared(set 0{push}){math} }}"
    ));
}

/// Visits what member `index` declares, through the bindings of the whole group.
fn walk(member: &Shader, index: usize) -> String {
    format!(
        "{{ #[allow(unused_imports)] mod shader {{ pub use super::group::{{bindings, member{index}::*}}; }}\n{} }}",
        host::walk(member, false)
    )
}

#[test]
#[ignore = "needs glslang, SPIRV-Tools and a Vulkan device"]
fn each_member_of_a_group_finds_its_part_of_a_shared_block() {
    judge_seeds("groups", super::shaders(6), |case, seed| {
        let (whole, mut rng) = (blocks::shader(seed, BLOCKS), fastrand::Rng::with_seed(seed));
        let mut members = vec![whole; MEMBERS];
        for block in members.iter_mut().flat_map(|member| &mut member.blocks) {
            *block = part(block, &mut rng);
        }
        let build = nth(&[Build::Plain, Build::Optimized], seed);
        include_group(case, &members, build, nth(&MATHS, seed));
        for (index, member) in members.iter().enumerate() {
            case.run(&format!("group::member{index}::entry_points::COMPUTE"), &walk(member, index));
        }
    });
}

#[test]
#[ignore = "needs glslang and a Vulkan device"]
fn a_member_that_calls_the_same_bytes_differently_fails() {
    let floats =
        |count| sabotage::one_block(Kind::Storage, "std430", vec![Type::Scalar(FLOAT); count]);
    let members = [floats(3), floats(2)];
    let case = |name, executed: &[u8]| {
        let mut case = Case::new(name);
        include_group(&mut case, &members, Build::Plain, "");
        case.include("executed", executed, "");
        case.run("executed::entry_points::COMPUTE", &walk(&members[1], 1));
        case
    };
    let intact = glsl::compile(&glsl::source(&members[1]), Build::Plain);
    let swapped = sabotage::with_members_swapped(&members[1]);
    let cases = [(case("intact", &intact), (0, 0)), (case("swapped", &swapped), (2, 2))];
    sabotage::assert_wrong("groups", cases);
}
