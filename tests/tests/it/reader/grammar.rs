//! Names and operands, against the specification and against `spirv-dis`.

use std::process::Command;

use spirv_reflect::Module;
use spirv_reflect::spirv::{Capability, Instruction, Instructions, Op, Operand, StorageClass};
use spirv_reflect_tests::builder::Builder;
use spirv_reflect_tests::files;

#[test]
fn enumerants_show_their_name_or_their_number() {
    assert_eq!(
        format!("{} {:?}", Op::TYPE_INT, StorageClass::PUSH_CONSTANT),
        "OpTypeInt PushConstant"
    );
    assert_eq!(Capability(999_999).to_string(), "Capability(999999)");
}

#[test]
fn masks_wide_cases_and_unknown_words_are_decoded() {
    let mut builder = Builder::new();
    let long = builder.ty(Op::TYPE_INT, &[64, 0]);
    let selector = builder.compute(Op::UNDEF, long, &[]);
    builder.code(Op::SWITCH, &[selector, 9, 1, 2, 10, 3, 0, 11]);
    builder.code(Op::SWITCH, &[8, 9, 1, 2, 10, 3, 0, 11]);
    builder.code(Op::STORE, &[7, 8, 0b1011, 16, 9]);
    builder.code(Op::DECORATE, &[7, 999_999, 5]);
    builder.code(Op(60_000), &[1]);
    let words = builder.finish();
    assert_eq!(
        Vec::from_iter(Instructions::new(&words).skip(6).map(|each| each.to_string())),
        [
            "%5 = OpUndef %4",
            "OpSwitch %5 %9 0x0000000200000001 %10 0x0000000000000003 %11",
            "OpSwitch %8 %9 1 %2 10 %3 0 %11",
            "OpStore %7 %8 Volatile|Aligned|MakePointerAvailable 16 %9",
            "OpDecorate %7 Decoration(999999) !5",
            "Op(60000) !1",
        ]
    );
}

/// The disassembler spells typed numbers and extended instructions, and does not escape strings.
fn is_spelled_alike(instruction: Instruction<'_>) -> bool {
    ![Op::EXT_INST, Op::EXT_INST_WITH_FORWARD_REFS_KHR, Op::SPEC_CONSTANT_OP]
        .contains(&instruction.op())
        && instruction
            .operands()
            .all(|operand| !matches!(operand, Operand::Number(_) | Operand::String(_)))
}

#[test]
#[ignore = "needs the corpus and SPIRV-Tools"]
fn real_modules_disassemble_as_with_spirv_dis() {
    for path in files::find(&files::corpus(), ".spv").iter().step_by(7) {
        let output =
            Command::new("spirv-dis").args(["--raw-id", "--no-indent"]).arg(path).output().unwrap();
        let theirs = String::from_utf8_lossy(&output.stdout);
        let mut lines = theirs.lines();
        for instruction in Module::from_bytes(&files::read(path)).unwrap().instructions() {
            let line = instruction.to_string();
            assert!(
                !is_spelled_alike(instruction) || lines.any(|theirs| theirs == line),
                "{}: {line}",
                path.display()
            );
        }
    }
}
