//! What entry points do with variables, and the facts of descriptors.

use spirv_reflect::spirv::{Decoration, ImageFormat, Op, StorageClass};
use spirv_reflect::vocabulary::{Access, Dimension};
use spirv_reflect::{EntryPoint, Module, Qualifiers, Scalar, Usage};
use spirv_reflect_tests::builder::{Builder, string};

use crate::reader::{load, main_of, variable};

/// Each variable with its flags besides `STATIC`, and the members touched.
fn summary(entry: EntryPoint<'_>) -> Vec<String> {
    let mut lines = Vec::from_iter(entry.variables().map(|(variable, usage)| {
        let mut words = vec![variable.name().unwrap_or("?").to_string()];
        words.extend(usage.is_empty().then(|| "listed".into()));
        words.extend(usage.difference(Usage::STATIC).iter_names().map(|(name, _)| name.into()));
        words.extend(entry.touched_members(variable).map(|member| format!(".{}", member.index())));
        words.join(" ")
    }));
    lines.sort();
    lines
}

#[test]
fn reads_writes_atomics_comparisons_and_members() {
    assert_eq!(
        summary(main_of(&load("reader/usage"))),
        [
            "albedo READ",
            "behind READ",
            "canvas WRITE",
            "colour WRITE",
            "comparing READ COMPARE",
            "filtering READ",
            "ignored listed",
            "measured",
            "push READ .1",
            "queue .1",
            "shadow_maps READ COMPARE",
            "sink WRITE .1",
            "stats READ WRITE ATOMIC .1",
            "tables READ .1",
            "tally READ WRITE ATOMIC",
            "uv READ",
            "weight WRITE",
        ]
    );
}

#[test]
fn pointers_are_followed_for_each_entry_point_apart() {
    let module = load("reader/handles");
    assert_eq!(
        Vec::from_iter(module.entry_points().map(summary)),
        [vec!["a WRITE .0"], vec!["b WRITE .1", "c WRITE .1"], vec!["a READ .1", "c READ .0"]]
    );
    assert_eq!(
        Vec::from_iter(variable(&module, "c").entry_points().map(EntryPoint::name)),
        ["second", "looping"]
    );
    let widths = module.entry_points().map(|entry| entry.workgroup_size().unwrap().size[0]);
    assert_eq!(Vec::from_iter(widths), [1, 2, 3]);
}

#[test]
fn groups_decorate_variables_and_members() {
    let module = load("reader/handles");
    let b = variable(&module, "b");
    assert_eq!((b.binding().unwrap().slot().set, b.qualifiers()), (3, Qualifiers::RESTRICT));
    assert_eq!(Vec::from_iter(b.ty().members().map(|member| member.offset())), [Some(0), Some(4)]);
}

#[test]
fn descriptors_tell_their_declarations() {
    let module = load("reader/usage");
    let binding = |name| variable(&module, name).binding().unwrap();
    let access =
        ["albedo", "canvas", "tally", "stats", "tables"].map(|name| binding(name).access());
    assert_eq!(
        access,
        [
            Access::ReadOnly,
            Access::WriteOnly,
            Access::ReadWrite,
            Access::ReadWrite,
            Access::ReadOnly
        ]
    );
    let image = binding("tally").image().unwrap();
    assert_eq!(
        (image.dimension, image.format, image.sample_type, image.storage),
        (Dimension::D2, ImageFormat::R32UI, Scalar::U32, true)
    );
    assert_eq!(
        ["behind", "albedo"].map(|name| binding(name).input_attachment_index()),
        [Some(2), None]
    );
    assert_eq!(["colour", "weight"].map(|name| variable(&module, name).blend_index()), [0, 1]);
}

#[test]
fn hlsl_buffers_tell_their_counter_and_type() {
    let module = load("reader/semantics");
    let seen = variable(&module, "seen");
    assert_eq!(seen.user_type(), Some("appendstructuredbuffer:<float>"));
    assert_eq!(seen.binding().unwrap().counter().unwrap().slot().binding, 5);
}

/// The usage of a buffer in a shader whose only instruction `add` writes, given the buffer's id.
fn usage_by(add: impl FnOnce(&mut Builder, u32)) -> Usage {
    let mut builder = Builder::new();
    let block = builder.block(&[(builder.uint, 0)]);
    let buffer = builder.buffer(block, 0);
    let module =
        Module::from_words(&builder.finish_with_main(|builder| add(builder, buffer))).unwrap();
    main_of(&module).usage(module.variables().next().unwrap())
}

#[test]
fn an_unknown_instruction_may_do_anything_with_any_operand() {
    let usage = usage_by(|builder, buffer| builder.code(Op(60_000), &[u32::MAX, buffer]));
    assert_eq!(usage, Usage::STATIC | Usage::READ | Usage::WRITE);
}

#[test]
fn a_literal_that_equals_an_id_is_no_use() {
    for op in [Op::COMPOSITE_EXTRACT, Op::LOAD, Op::COOPERATIVE_MATRIX_LOAD_TENSOR_NV] {
        let usage = usage_by(|builder, buffer| {
            let value = builder.compute(Op::UNDEF, builder.uint, &[]);
            let ids = if op == Op::COOPERATIVE_MATRIX_LOAD_TENSOR_NV { 3 } else { 1 };
            builder.compute(op, builder.uint, &[vec![value; ids], vec![2, buffer]].concat());
        });
        assert_eq!(usage, Usage::empty(), "{op}");
    }
}

#[test]
fn only_semantic_instruction_sets_use_variables() {
    let is_used = |name| {
        let usage = usage_by(|builder, buffer| {
            let set = builder.ty(Op::EXT_INST_IMPORT, &string(name));
            builder.compute(Op::EXT_INST, builder.void, &[set, 1, buffer]);
        });
        usage.contains(Usage::STATIC)
    };
    assert_eq!(
        ["NonSemantic.Any", "OpenCL.DebugInfo.100", "Vendor.Set"].map(is_used),
        [false, false, true]
    );
}

#[test]
fn loading_a_type_that_is_unknown_reads_it() {
    let usage = usage_by(|builder, buffer| {
        let newer = builder.ty(Op(60_000), &[]);
        builder.structure(&[(newer, 0)]);
        builder.compute(Op::LOAD, newer, &[buffer]);
    });
    assert_eq!(usage, Usage::STATIC | Usage::READ);
}

#[test]
fn an_untyped_buffer_tells_its_members_only_through_its_own_type() {
    let summary_through = |is_own_type| {
        let mut builder = Builder::new();
        let (uint, one, class) = (builder.uint, builder.number(1), StorageClass::STORAGE_BUFFER.0);
        let [own, other] = [4, 8].map(|offset| builder.block(&[(uint, 0), (uint, offset)]));
        let pointer = builder.ty(Op::TYPE_UNTYPED_POINTER_KHR, &[class]);
        let buffer = builder.constant(Op::UNTYPED_VARIABLE_KHR, pointer, &[class, own]);
        builder.decorate(buffer, Decoration::BINDING, &[0]);
        let words = builder.finish_with_main(|builder| {
            let base = if is_own_type { own } else { other };
            let member =
                builder.compute(Op::UNTYPED_ACCESS_CHAIN_KHR, pointer, &[base, buffer, one]);
            builder.code(Op::STORE, &[member, one]);
        });
        let module = Module::from_words(&words).unwrap();
        assert_eq!(module.bindings().next().unwrap().element().size(), Some(8));
        summary(main_of(&module))
    };
    assert_eq!([true, false].map(summary_through), [["? WRITE .1"], ["? WRITE .0 .1"]]);
}
