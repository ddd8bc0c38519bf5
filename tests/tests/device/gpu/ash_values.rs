//! What the `ash` feature computes without a device.

use ash::vk::{self, Handle};
use spirv_reflect::ash::{
    Descriptor, DescriptorWrite, SetLayoutInfo, pool_sizes, stage_flags, vertex_format,
    with_descriptor_writes,
};
use spirv_reflect::vocabulary::{Encoding, ScalarClass};
use spirv_reflect::{
    Count, DescriptorKind as Kind, Layout, LayoutBinding, RegisterClass, Stages, VertexFormat,
};

fn binding(set: u32, kind: Kind, count: u32) -> LayoutBinding {
    let single = LayoutBinding {
        name: "THING",
        set,
        binding: 4,
        kind,
        stages: Stages::FRAGMENT,
        ..LayoutBinding::DEFAULT
    };
    LayoutBinding { count: Count::Fixed(count), ..single }
}

#[test]
fn every_vertex_format_is_the_one_that_vulkan_names_so() {
    for &format in VertexFormat::ALL {
        let (scalar, len, encoding) = format.storage();
        let channels = |order: &str| -> String {
            order
                .chars()
                .take(len as usize)
                .map(|it| format!("{it}{}", scalar.size() * 8))
                .collect()
        };
        let norm = if format.to_string().starts_with('S') { "SNORM" } else { "UNORM" };
        let expected = match (encoding, scalar.class()) {
            (Encoding::Plain, ScalarClass::Float) => channels("RGBA") + "_SFLOAT",
            (Encoding::Plain, ScalarClass::Signed) => channels("RGBA") + "_SINT",
            (Encoding::Plain, _) => channels("RGBA") + "_UINT",
            (Encoding::Normalized, _) => format!("{}_{norm}", channels("RGBA")),
            (Encoding::Bgra, _) => format!("{}_{norm}", channels("BGRA")),
            (Encoding::Packed1010102, _) => format!("A2B10G10R10_{norm}_PACK32"),
        };
        assert_eq!(format!("{:?}", vertex_format(format)), expected);
    }
}

#[test]
fn every_stage_is_the_one_that_vulkan_names_so() {
    for (name, stage) in Stages::all().iter_names() {
        let theirs = format!("{:?}", stage_flags(stage));
        let theirs = theirs.trim_end_matches("_KHR").trim_end_matches("_EXT");
        assert_eq!(theirs.replace("RAYGEN", "RAY_GENERATION"), name);
    }
}

#[test]
fn pool_sizes_add_up_kinds_over_sets_and_copies() {
    let first = vec![binding(0, Kind::Sampler, 2), binding(0, Kind::UniformBufferDynamic, 1)];
    let third = vec![binding(2, Kind::Sampler, 5), binding(2, Kind::StorageImage, u32::MAX)];
    let layout = Layout { sets: vec![first, vec![], third], push_constant_ranges: vec![] };
    let sizes = pool_sizes(&layout, 3).unwrap();
    let sizes: Vec<_> = sizes.iter().map(|size| (size.ty, size.descriptor_count)).collect();
    use vk::DescriptorType as Type;
    assert_eq!(
        sizes,
        [(Type::SAMPLER, 21), (Type::UNIFORM_BUFFER_DYNAMIC, 3), (Type::STORAGE_IMAGE, u32::MAX)]
    );
    assert!(pool_sizes(&layout, 0).unwrap().is_empty());
}

#[test]
fn a_binding_that_vulkan_cannot_hold_is_named() {
    let refusal = |binding| SetLayoutInfo::new(&[binding]).unwrap_err().to_string();
    let image = binding(1, Kind::SampledImage, 1);
    assert_eq!(
        refusal(LayoutBinding { count: Count::Unbounded, ..image }),
        "`THING` (set 1, binding 4): the array has no length; give one with \
         `bindings(NAME(count = N))`, or set the binding's `count`"
    );
    assert_eq!(
        refusal(LayoutBinding { name: "", class: Some(RegisterClass::ShaderResource), ..image }),
        "t4, space1: it is a Direct3D register; compile the shader to SPIR-V"
    );
    assert!(refusal(binding(1, Kind::Unknown, 1)).ends_with("no descriptor of unknown kind"));
}

#[test]
fn a_write_goes_to_its_own_set_or_is_refused() {
    let sets = [10, 11].map(vk::DescriptorSet::from_raw);
    let apply = |write| {
        with_descriptor_writes(1, &sets, &[write], |writes| {
            (writes[0].dst_set.as_raw(), writes[0].dst_binding, writes[0].dst_array_element)
        })
        .map_err(|error| error.to_string().split_once("): ").unwrap().1.to_owned())
    };
    let bytes = |range| Descriptor::Buffer(vk::DescriptorBufferInfo::default().range(range));
    let write =
        |set, descriptor| DescriptorWrite::new(&binding(set, Kind::UniformBuffer, 2), descriptor);

    assert_eq!(apply(write(2, bytes(16)).at(1)), Ok((11, 4, 1)));
    for (write, refusal) in [
        (write(0, bytes(16)), "its set is not among the descriptor sets given"),
        (write(3, bytes(16)), "its set is not among the descriptor sets given"),
        (write(1, bytes(16)).at(2), "it has no element 2"),
        (write(1, bytes(0)), "a descriptor cannot cover zero bytes of a buffer"),
        (
            write(1, Descriptor::Image(Default::default())),
            "the resource does not suit this uniform buffer",
        ),
    ] {
        assert_eq!(apply(write), Err(refusal.to_owned()));
    }
}

#[test]
fn an_acceleration_structure_is_chained_to_its_write() {
    let handle = vk::AccelerationStructureKHR::from_raw(77);
    let binding = binding(0, Kind::AccelerationStructure, 1);
    let write = DescriptorWrite::new(&binding, Descriptor::AccelerationStructure(handle));
    let chained = with_descriptor_writes(0, &[Default::default()], &[write], |writes| {
        let next = writes[0].p_next.cast::<vk::WriteDescriptorSetAccelerationStructureKHR<'_>>();
        // SAFETY: `p_next` is null or points to such a struct, which is alive in this closure.
        let next = unsafe { next.as_ref() }.unwrap();
        assert_eq!((writes[0].descriptor_count, next.acceleration_structure_count), (1, 1));
        // SAFETY: the count is 1.
        unsafe { *next.p_acceleration_structures }
    });
    assert_eq!(chained, Ok(handle));
}
