//! Small inputs that stand for much work. Each must end at once, in little memory.

use spirv_reflect::dxil::DxilError;
use spirv_reflect::model::ErrorKind;
use spirv_reflect::{Error, Module, TypeKind, limits};

use spirv_reflect_tests::allocations::measure;

use crate::dxil::writer::{self, Bits, METADATA, Shader, TYPES};

#[track_caller]
fn read(container: &[u8]) -> Result<Module, Error> {
    let (result, allocations) = measure(|| Module::from_bytes(container));
    assert!(allocations.peak < 8 << 20, "{} bytes took {allocations:?}", container.len());
    result
}

#[track_caller]
fn assert_past_limit(container: &[u8], word: &str) {
    let error = read(container).unwrap_err();
    assert!(
        matches!(error.kind(), ErrorKind::Limit { what, .. } if what.contains(word)),
        "{error}"
    );
}

#[track_caller]
fn assert_fault(container: &[u8], fault: DxilError) {
    assert_eq!(read(container).unwrap_err().kind(), &ErrorKind::Dxil(fault));
}

/// Structs, each of which holds the one before it `width` times.
fn nested_structs(depth: u64, width: usize) -> Shader {
    let types = (0..depth).map(|level| if level == 0 { 1 } else { level + 2 });
    let types = types.map(|inner| (20, [vec![0], vec![inner; width]].concat())).collect();
    Shader { types, ..Shader::default() }
}

/// A body that calls its own function `count` times.
fn self_calls(count: usize) -> Vec<(u64, Vec<u64>)> {
    let call = (34, vec![0, 1 << 15, 2, Shader::FIRST_LOCAL]);
    [vec![(1, vec![1])], vec![call; count], vec![(10, vec![])]].concat()
}

#[test]
fn the_handmade_shader_is_sound() {
    let module = read(&Shader::default().container()).unwrap();
    let [binding] = module.bindings().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(
        (binding.variable().name(), binding.element().kind()),
        (Some("buffer"), TypeKind::Struct)
    );
    assert_eq!(module.entry_points().next().unwrap().name(), "main");
}

#[test]
fn an_array_of_zero_width_elements() {
    for encoding in [1, 2] {
        let mut bits = Bits::module();
        bits.fixed(2, 4).vbr(2, 5).fixed(0, 1).fixed(3, 3).fixed(0, 1).fixed(encoding, 3).vbr(0, 5);
        bits.fixed(4, 4).vbr(1 << 23, 6);
        assert_fault(&bits.container(), DxilError::Malformed("an abbreviation"));
    }
}

#[test]
fn an_abbreviation_of_literals_used_over_and_over() {
    let mut bits = Bits::module();
    bits.fixed(2, 4).vbr(20_000, 5);
    for _ in 0..20_000 {
        bits.fixed(1, 1).vbr(99, 8);
    }
    for _ in 0..50_000 {
        bits.fixed(4, 4);
    }
    assert_past_limit(&bits.container(), "work");
}

#[test]
fn counts_far_past_the_input() {
    assert_past_limit(&Bits::module().fixed(3, 4).vbr(2, 6).vbr(u64::MAX, 6).container(), "record");
    assert_past_limit(&Bits::module().fixed(2, 4).vbr(u64::MAX, 5).container(), "work");
    let long =
        Bits::module().fixed(3, 4).vbr(2, 6).vbr(limits::DXIL_RECORD_OPERANDS, 6).container();
    assert_fault(&long, DxilError::Truncated("a block of the bitcode"));

    let mut parts = Shader::default().container();
    parts[28..32].fill(0xff);
    assert_fault(&parts, DxilError::Truncated("the container"));
}

#[test]
fn root_parameters_that_share_one_long_table() {
    let (count, table) = (5_000, 24 + 12 * 5_000);
    let mut root = vec![2, count, 24, 0, 0, 0];
    root.extend([0, 0, table].repeat(count as usize));
    root.extend([count, table + 8]);
    root.extend([0, 1, 0, 0, 0, 0].repeat(count as usize));
    let shader = Shader::default().container();
    let (program, _) = writer::part(&shader, "DXIL").unwrap();
    assert_past_limit(
        &writer::container(&[("DXIL", program), ("RTS0", &writer::words(&root))]),
        "work",
    );
}

#[test]
fn deeply_nested_blocks() {
    let mut bits = Bits::module();
    for _ in 0..50_000 {
        bits.enter(METADATA);
    }
    assert_fault(&bits.container(), DxilError::Malformed("dx.entryPoints"));
}

#[test]
fn deeply_nested_types() {
    let limit = u64::from(limits::TYPE_DEPTH);
    read(&nested_structs(limit, 1).container()).unwrap();
    assert_past_limit(&nested_structs(limit + 1, 1).container(), "depth");
    assert_past_limit(&nested_structs(20_000, 1).container(), "depth");

    let mut types = vec![(11, vec![1, 1])];
    types.extend((3..20_000).map(|inner| (11, vec![1, inner])));
    types.push((20, vec![0, 20_000]));
    assert_past_limit(&Shader { types, ..Shader::default() }.container(), "depth");
}

#[test]
fn structs_that_double_at_each_level_are_laid_out_once() {
    read(&nested_structs(200, 2).container()).unwrap();
}

#[test]
fn huge_arrays_and_structs() {
    for len in [1 << 28, 1 << 32, u64::MAX] {
        let types = vec![(11, vec![len, 1]), (20, vec![0, 3])];
        assert_past_limit(&Shader { types, ..Shader::default() }.container(), "size");
    }
    assert_past_limit(
        &nested_structs(1, limits::STRUCT_MEMBERS as usize + 1).container(),
        "members",
    );
}

#[test]
fn one_long_name_on_many_resources() {
    let buffers = ("n".repeat(20_000), 20_000);
    assert_past_limit(&Shader { buffers, ..Shader::default() }.container(), "work");
}

#[test]
fn many_entry_points_that_share_a_long_function() {
    let shader = Shader { body: self_calls(10_000), entry_points: 10_000, ..Shader::default() };
    assert_past_limit(&shader.container(), "work");
}

#[test]
fn cycles() {
    read(&Shader { body: self_calls(1), ..Shader::default() }.container()).unwrap();

    let cast_of_itself = Shader { symbol: (11, vec![11, 1, 1]), ..Shader::default() };
    assert_past_limit(&cast_of_itself.container(), "work");

    let struct_in_itself = Bits::module().enter(TYPES).record(20, &[0, 0]).container();
    assert_fault(&struct_in_itself, DxilError::Malformed("a type"));

    let mut bits = Bits::module();
    bits.enter(METADATA).record(3, &[1; 5]).text(4, "dx.entryPoints").record(10, &[0]);
    assert_fault(&bits.container(), DxilError::Malformed("an element of a signature"));
}

#[test]
fn a_file_past_the_size_limit() {
    let mut bytes = vec![0; limits::MODULE_BYTES + 4];
    bytes[..4].copy_from_slice(b"DXBC");
    assert_past_limit(&bytes, "size");
}
