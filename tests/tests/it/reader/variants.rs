//! The same shader gives the same facts in any form that a file takes.

use spirv_reflect::spirv::{HEADER_WORDS, Op};
use spirv_reflect::{Module, Type, TypeKind, Usage};
use spirv_reflect_tests::{files, tools};

use crate::reader::all_fixtures;

/// The interface, without names or ids, as sorted lines.
pub fn facts(module: &Module) -> Vec<String> {
    let mut lines = Vec::new();
    for binding in module.bindings() {
        let (slot, kind, count, access) =
            (binding.slot(), binding.kind(), binding.count(), binding.access());
        lines.push(format!(
            "{slot} {kind} {count:?} {access:?} {:?} {}",
            binding.image(),
            layout(binding.element())
        ));
    }
    lines.extend(module.push_constants().map(|block| format!("push {}", layout(block.ty()))));
    lines.extend(
        module.spec_constants().map(|each| format!("constant {} {:?}", each.id(), each.bits())),
    );
    for entry in module.entry_points() {
        let name = format!("{} {}", entry.stage(), entry.name());
        lines.push(format!(
            "{name} {:?} {:?}",
            entry.workgroup_size(),
            Vec::from_iter(entry.modes())
        ));
        for (binding, usage) in entry.bindings() {
            let members =
                Vec::from_iter(entry.touched_members(binding.variable()).map(|each| each.index()));
            lines.push(format!(
                "{name} uses {} {:?} {members:?}",
                binding.slot(),
                usage - Usage::STATIC
            ));
        }
        for each in
            [entry.input_varyings(), entry.output_varyings()].into_iter().flatten().flatten()
        {
            let place =
                (each.variable.storage_class(), each.location, each.component, each.built_in);
            lines.push(format!("{name} passes {place:?} {}{}", each.scalar, each.len));
        }
    }
    lines.sort();
    lines
}

fn layout(block: Type<'_>) -> String {
    let members = block.members().map(|member| {
        let held = member.ty().innermost();
        let kind = Some(held.kind()).filter(|kind| !matches!(kind, TypeKind::Pointer { .. }));
        (member.offset(), member.size(), member.matrix_stride(), kind, held.size())
    });
    format!("{:?} {:?}", block.size(), Vec::from_iter(members))
}

fn facts_of(code: &[u8]) -> Vec<String> {
    facts(&Module::from_bytes(code).unwrap())
}

#[test]
fn byte_order_and_alignment_change_nothing() {
    for (name, code) in all_fixtures() {
        let module = Module::from_bytes(&code).unwrap();
        let swapped = Vec::from_iter(module.words().iter().map(|word| word.swap_bytes()));
        let mut forms = vec![Module::from_words(&swapped).unwrap()];
        for (shift, code) in [(1, &code), (2, &crate::reader::bytes(&swapped)), (3, &code)] {
            forms.push(Module::from_bytes(&[&[0; 3][..shift], code].concat()[shift..]).unwrap());
        }
        for form in forms {
            assert_eq!(format!("{form:?}"), format!("{module:?}"), "{name}");
        }
    }
}

#[test]
fn global_instructions_count_wherever_they_stand() {
    for (name, code) in all_fixtures() {
        let module = Module::from_bytes(&code).unwrap();
        for moved in [Op::DECORATE, Op::MEMBER_DECORATE, Op::ENTRY_POINT] {
            let (last, first): (Vec<_>, Vec<_>) =
                module.instructions().partition(|each| each.op() == moved);
            let mut words = module.words()[..HEADER_WORDS].to_vec();
            words.extend(first.iter().chain(&last).flat_map(|each| each.words()));
            // A group gives only the decorations that it has when it is applied.
            if first.iter().all(|each| each.op() != Op::DECORATION_GROUP) {
                assert_eq!(facts(&Module::from_words(&words).unwrap()), facts(&module), "{name}");
            }
        }
    }
}

const STRIP: [&str; 5] = [
    "--skip-validation",
    "--preserve-bindings",
    "--strip-debug",
    "--strip-nonsemantic",
    "--compact-ids",
];

#[test]
#[ignore = "needs SPIRV-Tools"]
fn stripping_and_optimising_change_nothing() {
    let optimise = [
        "--skip-validation",
        "--preserve-bindings",
        "--preserve-interface",
        "--preserve-spec-constants",
        "-O",
    ];
    for (name, code) in all_fixtures() {
        let expected = facts_of(&code);
        assert_eq!(facts_of(&tools::optimize(&code, &STRIP).unwrap()), expected, "{name}");
        // An optimiser removes dead uses, and with them the reason to list a variable.
        let declared = |facts: Vec<String>| {
            Vec::from_iter(facts.into_iter().filter(|line| line.starts_with("set ")))
        };
        assert_eq!(
            declared(facts_of(&tools::optimize(&code, &optimise).unwrap())),
            declared(expected),
            "{name}"
        );
    }
}

/// Inlining turns the flow of pointers and images through calls into direct uses.
#[test]
#[ignore = "needs the corpus and SPIRV-Tools"]
fn inlining_real_modules_changes_no_use() {
    let uses = |code: &[u8]| {
        Vec::from_iter(facts_of(code).into_iter().filter(|line| line.contains(" uses ")))
    };
    for path in files::find(&files::corpus(), ".spv") {
        let code = files::read(&path);
        let has_calls = Module::from_bytes(&code)
            .unwrap()
            .instructions()
            .any(|each| each.op() == Op::FUNCTION_CALL);
        if has_calls
            && code.len() < 20_000
            && let Ok(inlined) = tools::optimize(
                &code,
                &["--scalar-block-layout", "--merge-return", "--inline-entry-points-exhaustive"],
            )
        {
            assert_eq!(uses(&inlined), uses(&code), "{}", path.display());
        }
    }
}
