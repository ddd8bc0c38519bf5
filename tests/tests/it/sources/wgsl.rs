//! WGSL through naga.

use spirv_reflect::Value::{Bool, Float, Signed, Unsigned};
use spirv_reflect::compile::{Options, wgsl};
use spirv_reflect::link::Unit;
use spirv_reflect::shape::Shape;
use spirv_reflect::{Module, Source, relink};
use spirv_reflect_tests::tools;

use crate::sources::folder::{Folder, assert_has, constants, module, workgroup_x};

const SOURCE: &str = "
const COUNT = 4; const LOW = -2; const MASK = 0xffffffff; const HALF = 1.0 / 2; const TYPED: i32 = COUNT * 2;
const HUGE = 1e39; const WIDE = 5000000000;
const AXIS = vec3(0, 1, 0);
@id(7) override gain: f32 = 1.5;
override width = 8u;
override flip: bool = true;
override unset: i32;
override twice = gain * 2;
override cells = 3u;
var<workgroup> tile: array<f32, cells * 2>;
@group(0) @binding(0) var<storage, read_write> out: array<f32>;
@compute @workgroup_size(width, 2)
fn main() {
    if flip { workgroupBarrier(); }
    out[unset] = twice + tile[0] + f32(width);
}
";

fn open_constants(module: &Module) -> Vec<(u32, String, spirv_reflect::Value)> {
    module
        .spec_constants()
        .map(|it| (it.id(), it.name().unwrap().to_owned(), it.default()))
        .collect()
}

#[test]
fn overrides_are_specialization_constants_unless_they_are_derived_or_size_an_array() {
    let compiled = Folder::new(&[("a.wgsl", SOURCE)]).compile("a.wgsl", Options::DEFAULT);
    let expected = [
        (7, "gain", Float(1.5)),
        (9, "flip", Bool(true)),
        (11, "unset", Signed(0)),
        (12, "width", Unsigned(8)),
    ];
    assert_eq!(
        open_constants(&module(&compiled)),
        expected.map(|(id, name, value)| (id, name.to_owned(), value))
    );
    assert_eq!(workgroup_x(&compiled), 8);
    assert_eq!(wgsl::text_of(module(&compiled).words()).unwrap(), SOURCE);

    let fixed = module(&compiled).specialize(&[(12, Unsigned(32)), (9, Bool(false))]).unwrap();
    assert_eq!(fixed.entry_points().next().unwrap().workgroup_size().unwrap().size, [32, 2, 1]);
    let expected =
        SOURCE.replace("width = 8u", "width: u32 = 32").replace("bool = true", "bool = false");
    assert_eq!(wgsl::text_of(fixed.words()).unwrap(), expected);
}

#[test]
#[ignore = "needs spirv-val"]
fn the_spirv_is_valid() {
    let long = format!("{SOURCE}// {}", "é".repeat(200_000));
    let given = Options { overrides: &[("CELLS", "5"), ("twice", "1.0")], ..Options::DEFAULT };
    for (source, options) in [(SOURCE, given), (&long, Options::DEFAULT)] {
        let compiled = Folder::new(&[("a.wgsl", source)]).compile("a.wgsl", options);
        assert_eq!(tools::validate(&compiled.code, &["--target-env", "vulkan1.3"]), Ok(()));
        assert!(
            wgsl::text_of(module(&compiled).words())
                .unwrap()
                .ends_with(source.rsplit(';').next().unwrap())
        );
    }
}

#[test]
fn constants_are_told_with_and_without_a_type() {
    let options = Options { defines: &[("GIVEN", Some("3"))], ..Options::DEFAULT };
    let compiled = Folder::new(&[("a.wgsl", SOURCE)]).compile("a.wgsl", options);
    let expected = [
        ("COUNT", Unsigned(4)),
        ("GIVEN", Unsigned(3)),
        ("HALF", Float(0.5)),
        ("LOW", Signed(-2)),
        ("MASK", Unsigned(0xffff_ffff)),
        ("TYPED", Signed(8)),
    ];
    assert_eq!(constants(&compiled), expected);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let folder = Folder::new(&[
        ("a.wgsl", SOURCE),
        ("b.wgsl", &format!("\u{feff}{}", SOURCE.replace('\n', "\r\n"))),
    ]);
    let [plain, saved] = ["a.wgsl", "b.wgsl"].map(|name| folder.compile(name, Options::DEFAULT));
    assert_eq!(
        (open_constants(&module(&plain)), plain.constants.clone()),
        (open_constants(&module(&saved)), saved.constants)
    );
}

#[test]
fn faults_name_the_line_or_the_override() {
    let folder = Folder::new(&[
        ("syntax.wgsl", "\nfn f() { let x = nowhere; }"),
        ("imports.wgsl", "#import common"),
        ("invalid.wgsl", "\n\n@vertex fn f() {}"),
        ("sized.wgsl", "override n: u32; @compute @workgroup_size(n) fn f() {}"),
    ]);
    assert_has(&folder.refusal("syntax.wgsl", Options::DEFAULT), &["syntax.wgsl:2:18", "nowhere"]);
    assert_has(&folder.refusal("invalid.wgsl", Options::DEFAULT), &["invalid.wgsl", "position"]);
    assert_has(&folder.refusal("sized.wgsl", Options::DEFAULT), &["`n`", "specialize(n = "]);
    assert_has(
        &folder.refusal("imports.wgsl", Options::DEFAULT),
        &["imports.wgsl:1", "preprocessor"],
    );
    let given = Options { overrides: &[("n", "4")], ..Options::DEFAULT };
    assert_eq!(workgroup_x(&folder.compile("sized.wgsl", given)), 4);
}

#[test]
fn untyped_constants_are_told_whatever_stands_beside_them() {
    let source = "const FAR = 3e9; const LEAST = -2147483648; const LESS = LEAST - 1;
        const TABLE = array(1, 2); const SAME = TABLE; const LAST = array(1, 2)[1];
        const TURN = mat2x2(0, 1, 1, 0); const TWICE = TURN * 2;";
    let compiled = Folder::new(&[("a.wgsl", source)]).compile("a.wgsl", Options::DEFAULT);
    let expected = [("FAR", Float(3e9)), ("LAST", Unsigned(2)), ("LEAST", Signed(-2147483648))];
    assert_eq!(constants(&compiled), expected);
}

#[test]
fn a_null_character_is_refused() {
    let folder = Folder::new(&[("a.wgsl", "\n// \0\n@compute @workgroup_size(1) fn f() {}")]);
    assert_has(&folder.refusal("a.wgsl", Options::DEFAULT), &["line 2", "null character"]);
}

#[test]
fn overrides_are_found_among_all_the_spaces_and_letters_of_wgsl() {
    let source = "// A line.\u{2028}override\u{200e}e\u{301} = 4u; override n = 2;
        var<workgroup> tile: array<f32, 0xe-n>;
        @compute @workgroup_size(e\u{301}) fn f() { tile[0] = 1; }";
    let compiled = Folder::new(&[("a.wgsl", source)]).compile("a.wgsl", Options::DEFAULT);
    assert_eq!(open_constants(&module(&compiled)), [(0, "e\u{301}".to_owned(), Unsigned(4))]);
}

#[test]
fn long_chains_fit_the_stack_of_any_caller() {
    let sum = format!("fn f(x: u32) -> u32 {{ return x{}; }}", " + x".repeat(10_000));
    let cases = format!("fn f(x: u32) {{ {} {{}} }}", "if x == 1 {} else ".repeat(3_000));
    let folder = Folder::new(&[("sum.wgsl", &sum), ("cases.wgsl", &cases)]);
    for result in folder.compile_all(&["sum.wgsl", "cases.wgsl"], Options::DEFAULT) {
        result.unwrap();
    }
}

#[test]
fn a_panic_in_naga_is_an_error() {
    // No instruction of SPIR-V can hold this name.
    let folder = Folder::new(&[("a.wgsl", &format!("override {} = 1;", "a".repeat(1 << 18)))]);
    assert_has(&folder.refusal("a.wgsl", Options::DEFAULT), &["a.wgsl", "naga crashed"]);
}

#[test]
fn stray_attributes_are_ignored_as_naga_ignores_them() {
    let source = "override n = 8u; @compute @workgroup_size(n) override flip = true; @compute";
    let compiled = Folder::new(&[("a.wgsl", source)]).compile("a.wgsl", Options::DEFAULT);
    assert_eq!(module(&compiled).spec_constants().len(), 2);
}

/// The members of a block, and the size that the WGSL specification's `SizeOf` gives it.
const LENGTHENED: [(&str, u64); 6] = [
    ("@size(16) a: f32", 16),
    ("@align(16) a: f32, @align(16) b: f32", 32),
    ("@align(64) a: f32, turn: mat2x2f", 64),
    ("a: f32, @align(16) inner: Inner", 64),
    ("a: f32, @size(252) b: f32", 256),
    ("a: f32, b: vec3f", 32),
];

fn reading_block(space: &str, members: &str) -> Module {
    let source = format!(
        "struct Inner {{ @size(48) x: f32 }} struct Block {{ {members} }}
        @group(0) @binding(0) var<{space}> block: Block;
        @compute @workgroup_size(1) fn main() {{ let value = block.a; }}"
    );
    module(&Folder::new(&[("a.wgsl", &source)]).compile("a.wgsl", Options::DEFAULT))
}

#[test]
fn attributes_lengthen_a_block() {
    for space in ["uniform", "storage"] {
        for (members, size) in LENGTHENED {
            let module = reading_block(space, members);
            assert_eq!(module.layout().unwrap().sets[0][0].min_size, size, "{space} {members}");
            let blocks = module.blocks().unwrap();
            let Shape::Struct(block) = &blocks.shapes[blocks.blocks[0].shape] else { panic!() };
            assert_eq!(block.name, "Block");
        }
    }
    let with_array = reading_block("storage", "@align(32) a: f32, rest: array<f32>");
    assert_eq!(with_array.layout().unwrap().sets[0][0].min_size, 32);
}

#[test]
fn a_reload_may_shorten_a_block_but_not_lengthen_it() {
    let [short, long] = ["a: f32", "@size(32) a: f32"].map(|it| reading_block("storage", it));
    let reload = |old, new| {
        let [old, new] = [old, new].map(|module| [Source { name: "a.wgsl", module }]);
        relink(&[Unit { sources: &old, pipeline: false, settings: &[] }], &[], 0, &new)
    };
    assert_has(&reload(&short, &long).unwrap_err().to_string(), &["size", "4", "32"]);
    reload(&long, &short).unwrap();
}

#[test]
fn an_open_bracket_does_not_draw_the_body_into_the_workgroup_size() {
    let source = "override n = 8u; @compute @workgroup_size(n, 1, 1, fn f() { let n = 2; }";
    assert_eq!(
        workgroup_x(&Folder::new(&[("a.wgsl", source)]).compile("a.wgsl", Options::DEFAULT)),
        8
    );
}
