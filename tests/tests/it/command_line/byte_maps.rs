//! The maps, against the offsets and sizes in the fixtures' headers.

use spirv_reflect::spirv::Op;
use spirv_reflect_tests::builder::Builder;

use crate::command_line::{Run, all_cases, run, run_on, run_words};

/// The output, with one space in place of each run of them.
fn squeezed(file: &str) -> Run {
    let mut run = run(file).exits(0);
    let lines = run.stdout.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    run.stdout = Vec::from_iter(lines).join("\n") + "\n";
    run
}

fn case(name: &str) -> Run {
    squeezed(&format!("../spirv/{name}.spv"))
}

/// Checks that in each map the top-level rows follow each other without a gap or an overlap and
/// fill the block, and that a picture starts in its offset's column. Gives the number of maps.
pub fn assert_tiled(output: &str) -> usize {
    let mut maps = 0;
    for section in output.split("\n\n") {
        let mut lines = section.lines();
        let (Some(title), Some(headings)) = (lines.next(), lines.next()) else { continue };
        let Some(ruler) = headings.find("0   4   8   12") else { continue };
        let (mut next, mut total) = (None, 0);
        for line in lines.filter(|line| !line.contains('│')) {
            let [offset, size] = Vec::from_iter(line[..ruler].split_whitespace())[..] else {
                continue;
            };
            let offset: u64 = offset.parse().unwrap();
            assert_eq!(next.unwrap_or(offset), offset, "{section}");
            if let Some(column) = line.find(['■', '·']) {
                assert_eq!((column - ruler) as u64, offset % 16, "{section}");
            }
            let size = if size.ends_with('n') { 0 } else { size.parse().unwrap() };
            (next, total) = (Some(offset + size), total + size);
        }
        assert!(total == 0 || title.contains(&format!("): {total} byte")), "{section}");
        maps += 1;
    }
    maps
}

#[test]
fn members_and_gaps_fill_every_block() {
    assert!(assert_tiled(&run_on("", &all_cases()).exits(0).stdout) > 50);
}

#[test]
fn a_gap_has_a_row() {
    case("vec3-packing").prints("Fog (fog at set 0 binding 0): 40 bytes, 4 wasted (10%)").prints(
        "0 12 ■■■■■■■■■■■■ tint vec3\n12 4 ···· (padding)\n16 12 ■■■■■■■■■■■■ wind vec3\n28 4 ■■■■ density",
    );
}

#[test]
fn padding_inside_arrays_and_matrices_is_drawn_and_counted() {
    // 3 floats, 2 vec3, 6 vec2 and a uint are 88 bytes.
    case("array-stride")
        .prints("180 bytes, 92 wasted")
        .prints("0 48 ■■■■············ ×3 weights float[3] stride 16")
        .prints("80 96 ■■■■■■■■········ ×6 grid vec2[2][3] stride 48, stride 16");
    case("matrix-stride")
        .prints("binding 0): 84 bytes, 28 wasted")
        .prints("binding 2): 56 bytes, none wasted")
        .prints("0 48 ■■■■■■■■■■■■···· ×3 basis mat3 matrix stride 16");
}

#[test]
fn matrices_are_spelled_as_in_the_source() {
    case("row-major-nonsquare").prints("by_row row_major mat4x3").prints("by_col mat4x3");
    case("hlsl-matrix-flip").prints("said_row row_major float3x4").prints("said_col float3x4");
}

#[test]
fn a_member_may_sit_in_the_padding_before_it() {
    case("member-in-array-tail").prints("44 bytes, 16 wasted").prints(
        "0 40 ■■■■■■■■········ ×2 offsets vec2[3] stride 16\n■■■■■■■■\n40 4 ■■■■ radius float",
    );
}

#[test]
fn a_runtime_array_is_measured_by_the_element() {
    case("struct-tail-padding")
        .prints("48 bytes, 24 wasted (50%) + 32 bytes per element, 12 wasted (38%)")
        .prints("16 4 ■■■■ │ age float\n20 12 ············ (padding)\n32 4 ■■■■ rate")
        .prints(
            "48 32n ■■■■■■■■■■■■■■■■ live Spark[] stride 32, listed elsewhere\n■■■■············\n",
        );
}

#[test]
fn push_constants_start_at_their_first_member() {
    case("push-constant-offset").prints("24 bytes from offset 68, 8 wasted");
}

#[test]
fn each_pointee_is_drawn_once() {
    let run = case("address-cycle").prints("roots Room*[2]").prints("16 8 ■■■■■■■■ next Room*");
    for title in ["Room (behind an address): 24 bytes", "Door (behind an address): 12 bytes"] {
        assert_eq!(run.stdout.matches(title).count(), 1, "{}", run.stdout);
    }
}

#[test]
fn a_huge_block_takes_a_few_lines() {
    // 12 bytes after `scale`, 4 in each cell, 16 before the dvec3s and 8 in each of them.
    let run = squeezed("huge.comp.spv").prints("11360032 bytes, 2840028 wasted").prints("⋮");
    assert!(run.stdout.lines().count() < 30, "{}", run.stdout);
}

#[test]
fn a_block_without_offsets_is_listed() {
    squeezed("faulty.spv")
        .prints("its layout has faults\noffset member type\n? tint vec3\n? density float\n")
        .prints("`Fog.tint` has no Offset");
}

#[test]
fn a_member_without_a_stride_is_not_drawn_as_padding() {
    let mut module = Builder::new();
    let (float, two) = (module.ty(Op::TYPE_FLOAT, &[32]), module.number(2));
    let column = module.ty(Op::TYPE_VECTOR, &[float, 4]);
    let matrix = module.ty(Op::TYPE_MATRIX, &[column, 4]);
    let matrices = module.array(matrix, two, 64);
    let shared = module.structure(&[(matrices, 0), (float, 128)]);
    for binding in 0..2 {
        let block = module.block(&[(shared, 0)]);
        module.buffer(block, binding);
    }
    let output = run_words("-", &module.finish_with_main(|_| ())).exits(0).stdout;
    assert_eq!(output.matches("has no MatrixStride").count(), 2, "{output}");
    assert!(!output.contains("padding"), "{output}");
}

#[test]
fn stripped_members_are_not_invented() {
    let run = squeezed("../dxil/cb_packing.strip_reflect.dxil").prints("-Qstrip_reflect");
    assert!(!run.prints("bytes, members stripped").stdout.contains("wasted ("));
}

#[test]
fn bindings_tell_their_counts_and_users() {
    case("descriptor-counts")
        .prints("0 0 samplers[4] sampler")
        .prints("0 1 shadows[2] combined image sampler")
        .prints("1 0 cubes[] sampled image cube");
    case("two-entry-points").prints("as_uniform uniform buffer Table read in gather");
    case("nonsemantic-debug-info").prints("unread uniform buffer Unread unused");
    case("workgroup-size-id").prints("workgroup 24 (constant 9) × 2 × 1");
}
