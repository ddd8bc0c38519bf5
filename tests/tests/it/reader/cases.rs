//! Each shader in `fixtures/spirv` against the answers in its header.

use spirv_reflect::model::Axis;
use spirv_reflect::spirv::{BuiltIn, Capability, ExecutionMode, SourceLanguage};
use spirv_reflect::{
    Count, Member, Module, Qualifiers, Scalar, Type, TypeKind, Usage, Value, Variable,
};
use spirv_reflect_tests::files;

use crate::reader::{load, main_of, variable};

macro_rules! cases {
    ($($test:ident)*) => {
        $(#[test] fn $test() { check_header(&stringify!($test).replace('_', "-")); })*

        #[test]
        fn every_case_has_a_test() {
            let present = files::find(&files::fixture("spirv"), ".spv");
            assert_eq!(present.len(), [$(stringify!($test)),*].len());
        }
    };
}

cases! {
    address_cycle array_stride awkward_identifiers descriptor_counts descriptor_heap
    hlsl_generated_names hlsl_matrix_flip interface_block matrix_stride member_in_array_tail
    newer_enumerants nonsemantic_debug_info push_constant_offset row_major_nonsquare
    same_struct_two_layouts spec_sized_array stripped_names struct_tail_padding two_entry_points
    vec3_packing workgroup_size_id
}

fn check_header(name: &str) {
    let module = load(&format!("spirv/{name}"));
    let mut sources = files::find(&files::fixture("spirv"), "");
    sources.retain(|path| path.file_stem().unwrap() == name && path.extension().unwrap() != "spv");
    // The one computed length is 7, as its header's note says.
    let source = String::from_utf8(files::read(&sources[0])).unwrap().replace("specop", "spec:7");
    let header = |key: &str| {
        let lines =
            source.lines().filter_map(|line| line.strip_prefix("// ").or(line.strip_prefix("; ")));
        sorted(lines.filter_map(|line| line.strip_prefix(key)).map(String::from))
    };
    let structs =
        || module.types().filter(|ty| ty.kind() == TypeKind::Struct && ty.size().is_some());

    assert_eq!(sorted(structs().map(|ty| describe_struct(&module, ty))), header("struct "));
    let resources = module.bindings().map(|each| each.variable()).chain(module.push_constants());
    assert_eq!(sorted(resources.map(describe_variable)), header("var "));
    let sizes =
        sorted(structs().map(|ty| format!("{}: {}", name_of(ty.name()), ty.size().unwrap())));
    for size in header("size ") {
        assert!(sizes.contains(&size), "{size} is not in {sizes:?}");
    }
    let uses = sorted(module.entry_points().map(|entry| {
        let used = entry.bindings().map(|(each, _)| each.variable()).chain(entry.push_constants());
        format!(
            "{}: {}",
            entry.name(),
            sorted(used.map(|each| name_of(each.name()).into())).join(" ")
        )
    }));
    for used in header("used ") {
        assert!(uses.contains(&used), "{used} is not in {uses:?}");
    }
}

fn sorted(lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<_> = lines.collect();
    lines.sort();
    lines
}

fn name_of(name: Option<&str>) -> &str {
    name.unwrap_or("(unnamed)")
}

fn describe_struct(module: &Module, ty: Type<'_>) -> String {
    let members = ty.members().map(|member| {
        let name = member.name().map_or(format!("#{}", member.index()), String::from);
        format!("{name} {} @{}", describe_member(module, member), member.offset().unwrap())
    });
    format!("{}: {}", name_of(ty.name()), Vec::from_iter(members).join("; "))
}

fn describe_member<'m>(module: &'m Module, member: Member<'m>) -> String {
    let (mut ty, mut arrays) = (member.ty(), String::new());
    loop {
        let (element, len, stride) = match ty.kind() {
            TypeKind::Array { element, len, stride, specialized } => {
                (element, format!("{}{len}", if specialized { "spec:" } else { "" }), stride)
            }
            TypeKind::RuntimeArray { element, stride } => (element, String::new(), stride),
            _ => break,
        };
        arrays += &format!("[{len}/{}]", stride.unwrap());
        ty = module.ty(element);
    }
    let base = match ty.kind() {
        TypeKind::Scalar(Scalar::F16) => "f16".into(),
        TypeKind::Scalar(Scalar::BF16) => "bf16".into(),
        TypeKind::Scalar(scalar) => scalar.to_string(),
        TypeKind::Vector { scalar: Scalar::F32, len } => format!("vec{len}"),
        TypeKind::Matrix { scalar: Scalar::F32, columns, rows } => {
            let major =
                if member.qualifiers().contains(Qualifiers::ROW_MAJOR) { "row" } else { "col" };
            format!("mat{columns}x{rows}({major}/{})", member.matrix_stride().unwrap())
        }
        TypeKind::Pointer { pointee: Some(to), .. } => {
            format!("*{}", name_of(module.ty(to).name()))
        }
        TypeKind::Struct => name_of(ty.name()).into(),
        other => format!("{other:?}"),
    };
    base + &arrays
}

fn describe_variable(variable: Variable<'_>) -> String {
    let (name, held) = (name_of(variable.name()), variable.ty().innermost());
    let block = if held.is_block() { format!(" {}", name_of(held.name())) } else { String::new() };
    let Some(binding) = variable.binding() else { return format!("{name}: push-constant{block}") };
    let count = match binding.count() {
        Count::Fixed(count) if binding.is_count_specialized() => format!("spec:{count}"),
        Count::Fixed(count) => count.to_string(),
        Count::Unbounded => "unbounded".into(),
    };
    let (slot, kind) = (binding.slot(), binding.kind().to_string().replace(' ', "-"));
    format!("{name}: {}.{} {kind} x{count}{block}", slot.set, slot.binding)
}

// The answers that the headers give in prose.

#[test]
fn aliases_name_each_other() {
    let module = load("spirv/descriptor-counts");
    let aliases = |name| {
        Vec::from_iter(
            variable(&module, name)
                .binding()
                .unwrap()
                .aliases()
                .map(|each| each.variable().name().unwrap()),
        )
    };
    assert_eq!(
        [aliases("flats"), aliases("cubes"), aliases("ramp")],
        [vec!["cubes"], vec!["flats"], vec![]]
    );
    assert_eq!(module.sizing_constants(&[variable(&module, "shadows").ty().id()]), [0]);
}

#[test]
fn heaps_are_used_and_lead_to_their_blocks() {
    let module = load("spirv/descriptor-heap");
    let heaps =
        main_of(&module).variables().filter_map(|(each, usage)| Some((each.built_in()?, usage)));
    let read = Usage::STATIC | Usage::READ;
    assert_eq!(
        Vec::from_iter(heaps),
        [(BuiltIn::RESOURCE_HEAP_EXT, read | Usage::WRITE), (BuiltIn::SAMPLER_HEAP_EXT, read)]
    );
    assert_eq!(
        Vec::from_iter(module.heap_blocks().map(|ty| (ty.name(), ty.size()))),
        [(Some("Swatch"), Some(32))]
    );
    assert_eq!(variable(&module, "slots").ty().size(), Some(8));
}

#[test]
fn a_struct_ends_with_its_last_member_in_memory() {
    for (case, name, size) in [
        ("member-in-array-tail", "Taps", 44),
        ("address-cycle", "Room", 24),
        ("address-cycle", "Door", 12),
        ("awkward-identifiers", "scene::Cell<f32>", 44),
        ("newer-enumerants", "Weights", 8),
        ("struct-tail-padding", "Spark", 20),
    ] {
        let module = load(&format!("spirv/{case}"));
        assert_eq!(module.types().find(|ty| ty.name() == Some(name)).unwrap().size(), Some(size));
    }
    let module = load("spirv/row-major-nonsquare");
    let sizes = variable(&module, "pose").ty().members().map(|member| member.size().unwrap());
    assert_eq!(Vec::from_iter(sizes), [48, 64, 96, 64]);
}

#[test]
fn rich_debug_info_tells_the_language_in_place_of_op_source() {
    let module = load("spirv/nonsemantic-debug-info");
    assert_eq!(module.source_language(), Some(SourceLanguage::GLSL));
}

#[test]
fn the_preamble_is_reported() {
    let module = load("spirv/newer-enumerants");
    assert_eq!((module.version(), module.source_language()), ((1, 6), Some(SourceLanguage::SLANG)));
    assert_eq!(module.generator().tool, 7, "the SPIR-V Tools assembler");
    assert_eq!(module.capabilities().last(), Some(Capability::B_FLOAT16_TYPE_KHR));
    assert_eq!(module.capabilities().count(), 4);
    assert_eq!(
        Vec::from_iter(module.extensions()),
        ["SPV_KHR_bfloat16", "SPV_KHR_maximal_reconvergence"]
    );
    assert_eq!(
        Vec::from_iter(main_of(&module).modes()),
        [
            (ExecutionMode::LOCAL_SIZE, &[1, 1, 1][..]),
            (ExecutionMode::MAXIMALLY_RECONVERGES_KHR, &[])
        ]
    );
}

#[test]
fn each_entry_point_has_its_own_workgroup() {
    let module = load("spirv/two-entry-points");
    let sizes = module.entry_points().map(|entry| entry.workgroup_size().unwrap().size);
    assert_eq!(Vec::from_iter(sizes), [[8, 1, 1], [2, 2, 1]]);
}

#[test]
fn a_workgroup_follows_one_constant_that_is_declared_twice() {
    let module = load("spirv/workgroup-size-id");
    let group = main_of(&module).workgroup_size().unwrap();
    assert_eq!(
        (group.size, group.axes),
        ([24, 2, 1], [Axis::Constant(9), Axis::Fixed, Axis::Fixed])
    );
    assert_eq!(
        Vec::from_iter(main_of(&module).modes()),
        [(ExecutionMode::LOCAL_SIZE_ID, &[24, 2, 1][..])]
    );
    let constants =
        module.spec_constants().map(|each| (each.id(), each.default(), each.twins().count()));
    assert_eq!(Vec::from_iter(constants), [(9, Value::Unsigned(24), 1)]);
}
