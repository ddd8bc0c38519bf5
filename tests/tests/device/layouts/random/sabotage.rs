//! A check must be able to fail. In these cases the macro reads another module than the device runs.

use super::blocks::{Block, Kind, Member, Shader, Type};
use super::glsl::{self, Build};
use super::program::{self, Case};

/// How many scalars the shader is to read wrongly, and how many the host.
pub type Wrong = (usize, usize);

/// `stage` is the name of the entry point's constant. `options` go with `believed`.
pub fn case(
    name: &str,
    [believed, executed]: [&[u8]; 2],
    options: &str,
    stage: &str,
    walk: &str,
) -> Case {
    let mut case = Case::new(name);
    case.include("shader", believed, options);
    case.include("executed", executed, "");
    case.run(&format!("executed::entry_points::{stage}"), walk);
    case
}

/// A shader with one block of plain members.
pub fn one_block(kind: Kind, rules: &'static str, members: impl Into<Vec<Type>>) -> Shader {
    let members = members.into().into_iter().map(Member::plain).collect();
    Shader { structs: Vec::new(), blocks: vec![Block::new("Block1", kind, rules, members)] }
}

/// A build of `shader` in which the first two members of the first block have changed places.
pub fn with_members_swapped(shader: &Shader) -> Vec<u8> {
    let mut swapped = shader.clone();
    swapped.blocks[0].members.swap(0, 1);
    glsl::compile(&glsl::source_visiting(&swapped, &shader.blocks), Build::Plain)
}

/// Each case has one run.
pub fn assert_wrong(road: &str, cases: impl IntoIterator<Item = (Case, Wrong)>) {
    let (cases, expected): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    for (run, expected) in program::judge(&format!("sabotage-{road}"), &cases).iter().zip(expected)
    {
        assert_eq!(wrong(run), expected, "{}: {:#?}", run.name, run.verdict.faults);
    }
}

pub fn wrong(run: &program::Run) -> Wrong {
    let count = |words| run.verdict.faults.iter().filter(|fault| fault.contains(words)).count();
    (count("the shader read"), count("the host read"))
}
