//! Modules with names that could steer a terminal, or that are built to be costly.

use spirv_reflect::bytemuck::cast_slice;
use spirv_reflect::spirv::{Decoration, ExecutionModel, Op, StorageClass};
use spirv_reflect_tests::builder::{Builder, string};
use spirv_reflect_tests::costly;

use crate::command_line::{Run, run_words, with_stdin};

const NAME: &str = "a\"\\`*/\n\r\x1b[2J\x1b]0;x\x07\x7f\u{9b}31m\u{202e}é😀";

/// Everything that can have a name has this one. Two members overlap, so that faults name them.
fn named(name: &str, offsets: [u32; 2]) -> Vec<u32> {
    let mut module = Builder::new();
    let uint = module.uint;
    let inner = module.structure(&[(uint, 0)]);
    let block = module.block(&[(inner, offsets[0]), (uint, offsets[1])]);
    let buffer = module.buffer(block, 0);
    let constant = module.constant(Op::SPEC_CONSTANT, uint, &[1]);
    module.decorate(constant, Decoration::SPEC_ID, &[0]);
    let input = module.variable(StorageClass::INPUT, uint);
    module.decorate(input, Decoration::LOCATION, &[0]);
    let semantic = [&[input, Decoration::USER_SEMANTIC.0], &string(name)[..]].concat();
    module.global(Op::DECORATE_STRING, &semantic);
    let function = module.function(|module| _ = module.compute(Op::LOAD, block, &[buffer]));
    for id in [inner, block, buffer, constant, input, function] {
        module.name(id, name);
    }
    for member in [[inner, 0], [block, 0], [block, 1]] {
        module.global(Op::MEMBER_NAME, &[&member, &string(name)[..]].concat());
    }
    module.entry_point(ExecutionModel::VERTEX, function, name, &[input]);
    module.entry_point(ExecutionModel::GL_COMPUTE, function, name, &[]);
    module.finish()
}

#[test]
fn names_stay_inert_in_a_terminal() {
    for offsets in [[0, 4], [0, 0]] {
        for line in ["-", "check --pipeline -", "diff - lit.frag.spv"] {
            let mut command = with_stdin(line, cast_slice(&named(NAME, offsets)));
            // Without colour, escapes would be stripped from the names too.
            let Run { stdout, stderr, .. } = Run::of(command.env("CLICOLOR_FORCE", "1"));
            let text = stdout + &stderr;
            assert!(text.contains("\\u{1b}[2J"), "{text}");
            for raw in ["*/\n", "\r", "\x1b[2J", "\x1b]", "\x07", "\x7f", "\u{9b}", "\u{202e}"] {
                assert!(!text.contains(raw), "{raw:?} in {text:?}");
            }
        }
    }
}

#[test]
fn json_keeps_any_name_in_printable_ascii() {
    let run = run_words("--json -", &named(NAME, [0, 4])).exits(0);
    assert!(run.stdout.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')));
    let module = &run.json()[0]["module"];
    for table in ["entry_points", "bindings", "spec_constants", "functions"] {
        assert_eq!(module[table][0]["name"], NAME);
    }
}

#[test]
fn a_very_long_name_is_cut_short() {
    let run = run_words("-", &named(&"n".repeat(100_000), [0, 4])).exits(0).prints("n…");
    assert!(run.stdout.len() < 10_000);
}

#[test]
fn types_that_double_give_short_output() {
    // The first is small enough to have a layout.
    for (levels, says) in [(25, "nested struct"), (60, "its layout has faults")] {
        let words = costly::doubling_types(levels);
        assert!(run_words("-", &words).exits(0).prints(says).stdout.lines().count() < 200);
        assert!(run_words("--json -", &words).exits(0).stdout.len() < 50_000);
    }
}

#[test]
fn inputs_past_the_limit_are_a_fault_and_the_rest_is_printed() {
    let words = costly::doubling_inputs(60);
    run_words("-", &words).exits(1).prints("Entry point").complains("past the limit");
    let files = run_words("--json -", &words).exits(1).json();
    assert!(files[0]["module"]["entry_points"][0]["inputs"].is_null());
}

#[test]
#[ignore = "needs some seconds without optimisation"]
fn entry_points_that_share_huge_inputs_are_cut_short() {
    for is_empty in [false, true] {
        let mut module = Builder::new();
        let element = if is_empty { module.structure(&[]) } else { module.uint };
        let length = module.number(16_000);
        let array = module.array(element, length, 4);
        let input = module.variable(StorageClass::INPUT, array);
        let function = module.function(|_| ());
        for index in 0..10_000 {
            module.entry_point(ExecutionModel::VERTEX, function, &format!("e{index}"), &[input]);
        }
        run_words("-", &module.finish()).exits(1).complains("of all entry points is");
    }
}

#[test]
#[ignore = "needs some seconds without optimisation"]
fn no_costly_module_crashes_it() {
    // Millions of uses are hundreds of megabytes of JSON, which takes minutes unoptimised.
    for (name, generate) in costly::ALL.into_iter().filter(|(name, _)| !name.contains("sharing")) {
        let words = generate();
        for line in ["-", "--json -", "check -", "diff lit.frag.spv -"] {
            let mut command = with_stdin(line, cast_slice(&words));
            let run = Run::of(command.stdout(std::process::Stdio::null()));
            assert!(matches!(run.status, Some(0 | 1)), "{name}, `{line}`: {run:?}");
        }
    }
}
