//! What `sets::` holds, and what each field becomes. The numbers are those of the shaders' sources.

use ash::vk::{self, DescriptorType as Type, Handle};
use spirv_reflect::ash::{VkSet, Vulkan};
use spirv_reflect::{BindingFault, ConversionError, TypedSet, include_shader};

include_shader!(mod both = "fixtures/gpu/sets.comp.spv", bindings(ROW(dynamic)));
include_shader!(mod entries = "fixtures/macro/sets-entries.spv");
include_shader!(mod table = "fixtures/gpu/sets-vulkan.comp.spv", bindings(TABLE(count = 2)));
include_shader! {
    mod group {
        mod a = "fixtures/macro/usage-a.comp.spv";
        mod b = "fixtures/macro/usage-b.comp.spv";
    },
    shared(set 0)
}

/// The set's number, and each write's binding, type and count.
fn writes<S: VkSet>(set: S) -> (u32, Vec<(u32, Type, u32)>) {
    let facts =
        |it: &vk::WriteDescriptorSet<'_>| (it.dst_binding, it.descriptor_type, it.descriptor_count);
    (S::NUMBER, set.with_entries(|writes| writes.iter().map(facts).collect()))
}

#[test]
fn aliases_in_one_slot_are_one_field_that_takes_either_block() -> Result<(), ConversionError> {
    use both::bindings::{PAIR, ROW, WORDS};
    use both::sets::{Set1, Set1PairOrWords};
    let buffer = vk::Buffer::from_raw(7);
    for (pair_or_words, range) in [
        (Set1PairOrWords::<Vulkan>::Pair(PAIR.vk_buffer(buffer, 64)), 8),
        (Set1PairOrWords::Words(WORDS.vk_buffer(buffer, 64, 5)?), 20),
    ] {
        let set = Set1 { row: ROW.vk_buffer(buffer, 0), pair_or_words };
        let expected = vec![(0, Type::UNIFORM_BUFFER_DYNAMIC, 1), (1, Type::STORAGE_BUFFER, 1)];
        assert_eq!(writes(set), (1, expected));
        // SAFETY: a buffer's write points to its range while the entries are lent.
        let info = set.with_entries(|writes| unsafe { *writes[1].p_buffer_info });
        assert_eq!((info.buffer, info.offset, info.range), (buffer, 64, range));
    }
    Ok(())
}

#[test]
fn entry_points_that_clash_have_sets_of_their_own() -> Result<(), ConversionError> {
    use entries::bindings::{COLORS, PALETTE};
    use entries::sets::{from_palette, from_photo};
    let colors = COLORS.vk_buffer(vk::Buffer::null(), 0, 1)?;
    let set = from_palette::Set0 { colors, palette: PALETTE.vk_buffer(vk::Buffer::null(), 0, 1)? };
    assert_eq!(writes(set).1, [(0, Type::STORAGE_BUFFER, 1), (1, Type::STORAGE_BUFFER, 1)]);
    // The texture and the sampler of one slot are one descriptor.
    let set = from_photo::Set0 { colors, photo: Default::default() };
    assert_eq!(writes(set).1, [(0, Type::STORAGE_BUFFER, 1), (1, Type::COMBINED_IMAGE_SAMPLER, 1)]);
    Ok(())
}

#[test]
fn acceleration_structures_are_chained() {
    let scenes = [3, 4].map(vk::AccelerationStructureKHR::from_raw);
    let set = entries::sets::from_photo::Set1 { scenes };
    assert_eq!(writes(set), (1, vec![(0, Type::ACCELERATION_STRUCTURE_KHR, 2)]));
    // SAFETY: the write points to its extension, and that to the handles, while they are lent.
    set.with_entries(|writes| unsafe {
        let chained =
            *writes[0].p_next.cast::<vk::WriteDescriptorSetAccelerationStructureKHR<'_>>();
        assert_eq!(
            chained.s_type,
            vk::StructureType::WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR
        );
        let count = chained.acceleration_structure_count as usize;
        assert_eq!(std::slice::from_raw_parts(chained.p_acceleration_structures, count), scenes);
    });
}

#[test]
fn a_bindless_array_has_no_field_even_with_a_count() {
    let set = table::sets::Set0 { pick: table::bindings::PICK.vk_buffer(vk::Buffer::null(), 0) };
    assert_eq!(writes(set), (0, vec![(1, Type::UNIFORM_BUFFER, 1)]));
}

#[test]
fn a_shared_set_is_one_type() {
    use std::any::TypeId;
    let shared = TypeId::of::<group::sets::Set0<Vulkan>>();
    assert_eq!(TypeId::of::<group::a::sets::Set0<Vulkan>>(), shared);
    assert_eq!(TypeId::of::<group::b::sets::Set0<Vulkan>>(), shared);
    assert_eq!(group::a::sets::Set1::<Vulkan>::NUMBER, 1);
}

#[test]
fn an_empty_range_is_refused() {
    let error = both::bindings::WORDS.vk_buffer(vk::Buffer::null(), 0, 0).unwrap_err();
    let ConversionError::Binding { name, cause, .. } = error else { panic!("{error}") };
    assert_eq!((name, cause), ("WORDS", BindingFault::EmptyRange));
}

#[test]
#[should_panic = "`PADDED` reads an element every 16 bytes, but the buffer was made for a binding that has one every 12"]
fn the_same_elements_at_another_stride_are_refused() {
    use both::bindings::{FRAME, ITEMS, SEEN};
    include_shader!(mod scalar = "fixtures/macro/sets-scalar.comp.spv");
    let buffer = vk::Buffer::null();
    writes(both::sets::Set0 {
        seen: SEEN.vk_buffer(buffer, 0),
        frame: FRAME.vk_buffer(buffer, 0),
        items: ITEMS.vk_buffer(buffer, 0, 1).unwrap(),
        padded: scalar::bindings::TIGHT.vk_buffer(buffer, 0, 1).unwrap(),
        sampled_image: Default::default(),
        nearest: Default::default(),
    });
}
