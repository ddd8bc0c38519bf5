//! New builds under an old host: whatever `reload` accepts must read the host's bytes.

use crate::layouts::random::blocks::{
    self, Block, FLOAT, IndexForm, Kind, Maker, Member, RULES, Shader, Type,
};
use crate::layouts::random::glsl::{self, Build};
use crate::layouts::random::program;
use crate::layouts::random::{MATHS, host, judge_seeds, nth, sabotage};

use super::pointers;

/// Changes after which the shader still has the same scalars under the same names. Whether one
/// moves any of them depends on the block, and is for `reload` to find out.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Edit {
    Nothing,
    Rules,
    Majorness,
    Swap,
    Insert,
    PointeeAlignment,
}

const EDITS: [Edit; 6] =
    [Edit::Nothing, Edit::Rules, Edit::Majorness, Edit::Swap, Edit::Insert, Edit::PointeeAlignment];

fn shader(seed: u64) -> Shader {
    let mut shader = blocks::shader(seed, 3);
    // It has no structs, whose names would clash with the shader's.
    let mut maker = Maker::new(seed, |ty| !matches!(ty, Type::Struct(_)));
    // Loading a first member shows the alignment, so that optimised builds settle the step too.
    let rest =
        [(); 2].map(|()| Member { row_major: maker.one_in(3), ..Member::plain(maker.ty(5)) });
    let members = [Member::plain(Type::Scalar(FLOAT))].into_iter().chain(rest).collect();
    let mut pointer = pointers::indexed_with(&mut maker, IndexForm::Subscript, members);
    if let Type::Address(pointee) = &mut pointer {
        pointee.name = "Element".into();
    }
    shader
        .blocks
        .insert(0, Block::new("Table", Kind::Uniform, "std140", vec![Member::plain(pointer)]));
    shader
}

/// False if the edit cannot be made to this block.
fn apply(edit: Edit, block: &mut Block, rng: &mut fastrand::Rng) -> bool {
    let sized = block.split().0.len();
    let placed = block.members.iter().filter(|member| member.offset.is_some()).count();
    let chosen = rng.usize(..block.members.len());
    match edit {
        Edit::Nothing => {}
        Edit::Rules if placed == 0 => {
            let others: Vec<_> = RULES.into_iter().filter(|&rules| rules != block.rules).collect();
            block.rules = rng.choice(others).unwrap();
        }
        Edit::Majorness => block.members[chosen].row_major ^= true,
        Edit::Swap if chosen + 1 < sized && [0, block.members.len()].contains(&placed) => {
            block.members.swap(chosen, chosen + 1);
        }
        Edit::Insert if placed == 0 => {
            let member =
                Member { number: block.members.len(), ..Member::plain(Type::Scalar(FLOAT)) };
            block.members.insert(rng.usize(..=sized), member);
        }
        Edit::PointeeAlignment => match &mut block.indexing {
            Some(indexing) => indexing.alignment = rng.choice([8, 16, 32, 64]),
            None => return false,
        },
        _ => return false,
    }
    true
}

/// Makes the edit to one block or pointee, if a few tries find one that can take it.
fn edited(shader: &Shader, edit: Edit, rng: &mut fastrand::Rng) -> Shader {
    let mut shader = shader.clone();
    for _ in 0..32 {
        let block = rng.choice(&mut shader.blocks).unwrap();
        let done = match &mut rng.choice(&mut block.members).unwrap().ty {
            Type::Address(pointee) => apply(edit, pointee, rng),
            _ => apply(edit, block, rng),
        };
        if done {
            break;
        }
    }
    shader
}

#[test]
#[ignore = "needs glslang, SPIRV-Tools and a Vulkan device"]
fn a_reloaded_module_reads_what_the_old_host_writes() {
    let runs = judge_seeds("reload", super::shaders(6), |case, seed| {
        let (old, mut rng) = (shader(seed), fastrand::Rng::with_seed(seed));
        let source = glsl::source(&old);
        case.file("glsl", &source);
        case.include("shader", &glsl::compile(&source, Build::Plain), nth(&MATHS, seed));
        case.item(&format!("const WALK: fn(&mut Probe<'_>) = {};", host::walk(&old, false)));
        for (edit, turn) in EDITS.into_iter().zip(seed..) {
            let source = glsl::source_visiting(&edited(&old, edit, &mut rng), &old.blocks);
            case.file(&format!("{edit:?}.glsl"), &source);
            let build = match nth(&[Build::Plain, Build::Optimized, Build::Stripped], turn) {
                // Without names, nothing shows that two members of one type have changed places.
                Build::Stripped if edit == Edit::Swap => Build::Plain,
                build => build,
            };
            case.run_reloaded(
                &format!("{edit:?}, {build:?}"),
                &glsl::compile(&source, build),
                "WALK",
            );
        }
    });
    for run in runs.iter().step_by(EDITS.len()) {
        assert_eq!(run.refusal, None, "{}: an unchanged source must fit", run.name);
    }
    let refused = runs.iter().filter(|run| run.refusal.is_some()).count();
    println!("{} new builds were accepted and {refused} refused", runs.len() - refused);
    assert!(refused > 0);
}

#[test]
#[ignore = "needs glslang and a Vulkan device"]
fn a_build_that_reload_refuses_fails_if_it_is_run_anyway() {
    let shader = sabotage::one_block(Kind::Storage, "std430", vec![Type::Scalar(FLOAT); 3]);
    let old = glsl::compile(&glsl::source(&shader), Build::Plain);
    let (new, walk) = (sabotage::with_members_swapped(&shader), host::walk(&shader, false));
    let mut case = sabotage::case("swapped", [&old, &new], "", "COMPUTE", &walk);
    case.run_reloaded("the new build", &new, &walk);
    case.run_reloaded("the old build", &old, &walk);
    let runs = program::judge("sabotage-reload", &[case]);
    let outcomes: Vec<_> =
        runs.iter().map(|run| (sabotage::wrong(run), run.refusal.is_some())).collect();
    assert_eq!(outcomes, [((2, 2), false), ((0, 0), true), ((0, 0), false)]);
}
