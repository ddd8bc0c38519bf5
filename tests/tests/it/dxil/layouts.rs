//! What the listings do not show: strides, names and the shape of blocks.

use spirv_reflect::model::Format;
use spirv_reflect::spirv::SourceLanguage;
use spirv_reflect::{Module, Qualifiers, Scalar, Type, TypeKind};

use crate::dxil::{cases, module, variable};

/// The byte offset of a path such as `lights.1.cone`. An index into a matrix picks a stored vector.
fn offset_of(module: &Module, buffer: &str, path: &str) -> u32 {
    let (mut ty, mut offset, mut matrix_stride) = (variable(module, buffer).ty(), 0, None);
    for step in path.split('.') {
        match (ty.kind(), step.parse::<u32>()) {
            (
                TypeKind::Array { element, stride, .. }
                | TypeKind::RuntimeArray { element, stride },
                Ok(index),
            ) => {
                (ty, offset) = (module.ty(element), offset + index * stride.unwrap());
            }
            (TypeKind::Matrix { .. }, Ok(index)) => offset += index * matrix_stride.unwrap(),
            _ => {
                let member =
                    ty.members().find(|it| it.name().unwrap_or_default() == step).expect(step);
                (ty, offset) = (member.ty(), offset + member.offset().unwrap());
                matrix_stride = member.matrix_stride();
            }
        }
    }
    offset
}

fn member<'m>(ty: Type<'m>, name: &str) -> Type<'m> {
    ty.members().find(|member| member.name() == Some(name)).expect(name).ty()
}

fn member_names(ty: Type<'_>) -> Vec<&str> {
    ty.members().map(|member| member.name().unwrap_or_default()).collect()
}

fn buffer_element<'m>(module: &'m Module, name: &str) -> Type<'m> {
    let [member] = variable(module, name).ty().members().collect::<Vec<_>>()[..] else { panic!() };
    let TypeKind::RuntimeArray { element, .. } = member.ty().kind() else { panic!("{name}") };
    assert_eq!((member.name(), member.offset()), (None, Some(0)));
    module.ty(element)
}

/// The rows and bytes are those of the `cbufferLoadLegacy` calls in DXC's disassembly.
#[test]
fn constant_buffer_strides_lead_to_where_the_code_reads() {
    for name in ["strides.min16", "strides.native16"] {
        let module = module(name);
        for (path, row, byte) in [
            ("h33.1.2", 5, 0),
            ("halves.1.a", 9, 8),
            ("flags.1.m.1", 13, 0),
            ("low.1.c.1", 19, 0),
            ("wide.1.m.2", 30, 0),
            ("d4.1", 34, 0),
            ("pairs.1.1", 39, 0),
            ("c13.1.2", 45, 0),
            ("c31.1", 47, 0),
            ("branches.1.leaves.1.2.m.1.2", 121, 0),
        ] {
            assert_eq!(offset_of(&module, "Strides", path), 16 * row + byte, "{name}: {path}");
        }
    }
}

#[test]
fn one_struct_has_a_type_for_each_packing() {
    let module = module("structured");
    assert_eq!(offset_of(&module, "shared_constants", "shared_constants.a.1"), 16);
    assert_eq!(offset_of(&module, "shared_items", ".1.a.1"), 28 + 4);
    assert_eq!(buffer_element(&module, "particles").id(), buffer_element(&module, "updated").id());
}

#[test]
fn structured_buffers_are_tight() {
    let module = module("structured");
    assert_eq!(offset_of(&module, "particles", ".0.inner.1.id"), 48 + 12 + 8);
    assert_eq!(offset_of(&module, "particles", ".0.r.1"), 76 + 12);
    assert_eq!(offset_of(&module, "particles", ".0.c.2"), 100 + 2 * 8);
    assert_eq!(offset_of(&module, "transforms", ".1.3"), 48 + 3 * 12);
}

#[test]
fn matrices_are_as_in_the_spirv_build() {
    let spirv = Module::from_bytes(&crate::dxil::bytes("twin.dx_layout.spv")).unwrap();
    let dxil = module("twin");
    let describe = |ty: Type<'_>| {
        let members = ty
            .members()
            .map(|it| (it.ty().kind(), it.offset(), it.matrix_stride(), it.qualifiers()));
        (members.collect::<Vec<_>>(), ty.size())
    };
    let light = describe(member(variable(&dxil, "light").ty(), "light"));
    assert_eq!(light, describe(variable(&spirv, "light").ty()));
    assert_eq!(light.0[2].3, Qualifiers::ROW_MAJOR);
    assert_eq!((dxil.format(), dxil.source_language()), (Format::Dxil, Some(SourceLanguage::HLSL)));
}

#[test]
fn a_matrix_with_one_row_or_column_is_a_vector_or_an_array() {
    let module = module("cb_matrices");
    let block = variable(&module, "Matrices").ty();
    assert_eq!(member(block, "r13").kind(), TypeKind::Vector { scalar: Scalar::F32, len: 3 });
    assert_eq!(member(block, "c21").kind(), TypeKind::Vector { scalar: Scalar::F32, len: 2 });
    assert!(matches!(
        member(block, "c13").kind(),
        TypeKind::Array { len: 3, stride: Some(16), .. }
    ));
}

#[test]
fn members_that_take_no_room_are_left_out() {
    for name in ["members", "members.native16"] {
        let module = module(name);
        let block = variable(&module, "Members").ty();
        assert_eq!(member_names(member(block, "material")), ["gloss", "metal"]);
        assert_eq!(member_names(member(block, "plain")), ["a", "b"]);
        assert_eq!(member_names(member(block, "info")), ["size"]);
    }
}

#[test]
fn bit_fields_give_their_names_to_their_integer() {
    let module = module("members.native16");
    assert_eq!(
        member_names(buffer_element(&module, "bit_items")),
        ["low", "next", "f", "a_b_c", "big"]
    );
}

#[test]
fn raw_buffers_are_arrays_of_words() {
    let module = module("resources");
    assert_eq!(buffer_element(&module, "raw").kind(), TypeKind::Scalar(Scalar::U32));
    assert_eq!(variable(&module, "raw").qualifiers(), Qualifiers::NON_WRITABLE);
    assert_eq!(variable(&module, "counters").qualifiers(), Qualifiers::COHERENT);
    let is_ordered =
        |name| module.dxil().unwrap().resource(variable(&module, name)).unwrap().rasterizer_ordered;
    assert!(is_ordered("ordered") && !is_ordered("image"));
}

#[test]
fn only_stripped_builds_say_so() {
    for name in cases() {
        assert_eq!(
            module(&name).dxil().unwrap().is_stripped(),
            name.contains("strip_reflect"),
            "{name}"
        );
    }
}

#[test]
fn debug_information_makes_up_for_stripped_reflection() {
    assert_eq!(offset_of(&module("cb_packing.debug_only"), "Packing", "after_scalars"), 116);
}

#[test]
fn a_library_resource_without_a_register_is_no_binding() {
    let module = module("raytracing");
    let unbound = variable(&module, "Unbound");
    assert!(unbound.binding().is_none());
    assert_eq!(member_names(unbound.ty()), ["sky"]);
}
