//! The shader binding table: against the rules of `vkCmdTraceRaysKHR`, and on a device.

use ash::vk;
use spirv_reflect::ash::{
    ShaderTable, TableError, TableRecord, VkSet, create_pipeline_layout, create_set_layouts,
    pool_sizes,
};
use spirv_reflect::{DeviceAddress, Stage, include_shader, init, member_address};
use spirv_reflect_examples::{Gpu, Placed};

include_shader!(mod table = [
    "fixtures/rays/table.rgen.spv",
    "fixtures/rays/table.rmiss.spv",
    "fixtures/rays/table.rahit.spv",
    "fixtures/rays/table.rchit.spv",
    "fixtures/rays/table.rcall.spv",
]);
include_shader!(mod open = "fixtures/rays/unsized.rcall.spv");

use table::shader_records::{ANY_HIT, CALLABLE, CLOSEST_HIT, MISS, RAY_GENERATION};
use table::{Launch, Missed, Report, Row, Struck, Terms, Touched};

type Properties = vk::PhysicalDeviceRayTracingPipelinePropertiesKHR<'static>;

fn properties(handle_alignment: u32, base_alignment: u32) -> Properties {
    Properties::default()
        .shader_group_handle_size(32)
        .shader_group_handle_alignment(handle_alignment)
        .shader_group_base_alignment(base_alignment)
        .max_shader_group_stride(4096)
}

fn miss(value: u32) -> TableRecord {
    MISS.vk_record(&Missed { value })
}

fn any_hit(hundreds: u32) -> TableRecord {
    ANY_HIT.vk_record(&Touched { hundreds })
}

fn closest_hit(hundreds: u32, one: u32) -> TableRecord {
    CLOSEST_HIT.vk_record(&init!(Struck { hundreds, ones: [0, 0, one] }))
}

/// A record that ends in a runtime array.
fn call(terms: &[u32]) -> TableRecord {
    let header = init!(open::Terms { count: terms.len() as u32 });
    let terms = Vec::from_iter(terms.iter().map(|&term| [0, 0, term]));
    open::shader_records::CALLABLE.vk_record(&header, &terms)
}

#[test]
fn every_region_keeps_to_the_devices_alignments() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..200 {
        let (aligned, base) = (1 << rng.u32(2..=5), 1 << rng.u32(2..=6));
        let (mut table, starts, misses) = (ShaderTable::default(), rng.u32(1..4), rng.u32(0..4));
        for row in 0..starts {
            assert_eq!(table.add(RAY_GENERATION.vk_record(&Launch { row, ..Launch::ZERO })), row);
        }
        let terms = rng.usize(0..5);
        table.add(call(&[]));
        table.add(call(&vec![9; terms]));
        for index in 0..misses {
            assert_eq!(table.add(miss(100 + index)), index);
        }
        let layout = table.layout(&properties(aligned, base)).unwrap();
        let (mut bytes, address) = (vec![0xff; layout.size() as usize], rng.u64(1..1 << 40));
        // Each byte of a handle is the number of its group.
        let handles = Vec::from_iter((1..=3).flat_map(|group| [group; 32]));
        let regions = layout.write(&mut bytes, address, &handles).unwrap();

        let record = |region: vk::StridedDeviceAddressRegionKHR, index: u64| {
            let start = region.device_address + index * region.stride - address;
            let bytes = &bytes[start as usize..][..region.stride as usize];
            (bytes[0], bytes[31], u32::from_ne_bytes(bytes[32..36].try_into().unwrap()))
        };
        let others = [regions.miss, regions.hit, regions.callable];
        for region in regions.ray_generation.iter().chain(&others) {
            assert!(region.device_address.is_multiple_of(base.into()));
            assert!(region.stride.is_multiple_of(aligned.into()));
        }
        assert_eq!(regions.ray_generation.len(), starts as usize);
        for (row, &region) in (0..).zip(&regions.ray_generation) {
            assert_eq!((region.size, record(region, 0)), (region.stride, (1, 1, row)));
        }
        assert_eq!(regions.miss.size, regions.miss.stride * u64::from(misses));
        for index in 0..misses {
            assert_eq!(record(regions.miss, index.into()), (3, 3, 100 + index));
        }
        assert_eq!(record(regions.callable, 1), (2, 2, terms as u32));
        // After the handle and a header of 16 bytes, each term is the third word of 16.
        let start = regions.callable.device_address + regions.callable.stride + 48 - address;
        let found = bytes[start as usize..].chunks(16).take(terms);
        assert_eq!(found.filter(|term| term[8..12] == 9_u32.to_ne_bytes()).count(), terms);
        assert_eq!((regions.hit.device_address, regions.hit.size), (0, 0));
    }
}

#[test]
fn records_of_the_same_shaders_share_a_group() {
    use vk::RayTracingShaderGroupTypeKHR as Type;
    let mut table = ShaderTable::default();
    let both = any_hit(1).and(closest_hit(1, 2)).unwrap();
    let records = [closest_hit(0, 1), miss(0), both, closest_hit(0, 3), TableRecord::default()];
    assert_eq!(records.map(|record| table.add(record)), [0, 0, 1, 2, 3]);
    let stages = Vec::from_iter(table.entries().iter().map(|entry| entry.stage));
    assert_eq!(stages, [Stage::ClosestHit, Stage::Miss, Stage::AnyHit]);
    let groups = table.groups().into_iter();
    let groups =
        groups.map(|it| (it.ty, it.general_shader, it.closest_hit_shader, it.any_hit_shader));
    let (hit, none) = (Type::TRIANGLES_HIT_GROUP, vk::SHADER_UNUSED_KHR);
    assert_eq!(
        Vec::from_iter(groups),
        [
            (hit, none, 0, none),
            (Type::GENERAL, 1, none, none),
            (hit, none, 0, 2),
            (hit, none, none, none)
        ]
    );
}

#[test]
fn what_makes_no_table_is_refused() {
    let error = |first: TableRecord, second| first.and(second).unwrap_err();
    assert_eq!(error(any_hit(1), closest_hit(2, 0)), TableError::TwoValues { offset: 0 });
    assert_eq!(error(any_hit(1), any_hit(1)), TableError::NoHitGroup([Stage::AnyHit; 2]));
    assert_eq!(error(miss(1), any_hit(1)), TableError::NoHitGroup([Stage::Miss, Stage::AnyHit]));

    let mut table = ShaderTable::default();
    table.add(miss(1));
    assert_eq!(table.layout(&Properties::default()).unwrap_err(), TableError::NoProperties);
    let (layout, mut bytes) = (table.layout(&properties(32, 64)).unwrap(), [0xff; 64]);
    let no_handle = layout.write(&mut bytes, 64, &[0; 31]).unwrap_err();
    assert_eq!(no_handle, TableError::MissingHandles { groups: 1, found: 0 });
    assert!(matches!(layout.write(&mut bytes, 63, &[0; 32]), Err(TableError::TooShort(_))));
    assert_eq!(bytes, [0xff; 64]);

    // A handle, a header of 16 bytes, and 16 for each term.
    table.add(call(&[0; 253]));
    table.layout(&properties(32, 64)).unwrap();
    table.add(call(&[0; 254]));
    let too_large = table.layout(&properties(32, 64)).unwrap_err();
    assert_eq!(too_large, TableError::TooLarge { stride: 4128, limit: 4096 });
}

#[test]
#[ignore = "needs a Vulkan device"]
fn each_shader_reads_its_own_record() {
    let gpu = Gpu::validated().unwrap();
    let (device, tracer) = (&gpu.device, gpu.tracer().unwrap());
    let results = gpu.buffer(Report::BLOCK.size_for(4)).unwrap();
    let report = DeviceAddress::<Report>::new(results.address());
    let spare = Report::BLOCK.address_of(report, 2);
    let words =
        [member_address!(spare, Row, miss), member_address!(spare.at(1), Row, calls).element(1)];

    let mut table = ShaderTable::default();
    let starts = [0, 1].map(|row| {
        let launch = init!(Launch { row, report: report.get(), word: words[row as usize].get() });
        table.add(RAY_GENERATION.vk_record(&launch))
    });
    let sum = |count, terms: [u32; 4]| {
        CALLABLE.vk_record(&init!(Terms { count, terms: terms.map(|term| [0, 0, term]).into() }))
    };
    for record in [miss(11), sum(4, [1, 2, 3, 4]), miss(22), sum(1, [50; 4])] {
        table.add(record);
    }
    let hits = [closest_hit(9, 1), any_hit(2).and(closest_hit(2, 3)).unwrap(), any_hit(4)];
    let copies = [0.0, 4.0, 8.0].into_iter().zip(hits);
    let copies = Vec::from_iter(copies.map(|(x, hit)| Placed { x, record: table.add(hit) }));
    let triangle = [[0.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]];
    let scene = tracer.scene(triangle, &copies).unwrap();

    // The table begins at an address that no device accepts for a region.
    let places = table.layout(&tracer.properties).unwrap();
    let mut records = gpu.buffer(places.size() + 4).unwrap();
    // SAFETY: every object is made on this device from `table`, and outlives the commands.
    unsafe {
        let set_layouts = gpu.own(create_set_layouts(device, &table::LAYOUT).unwrap());
        let layout = gpu.own(create_pipeline_layout(device, &table::LAYOUT, &set_layouts).unwrap());
        let pipeline = tracer.pipeline(&table, &Default::default(), *layout).unwrap();
        let (address, handles) = (records.address(), places.handles(&tracer.device, *pipeline));
        let regions = places.write(&mut records.bytes_mut()[4..], address + 4, &handles.unwrap());
        let (regions, sizes) = (regions.unwrap(), pool_sizes(&table::LAYOUT, 1).unwrap());
        let (_pool, sets) = gpu.descriptor_sets(&set_layouts, &sizes).unwrap();
        table::sets::Set0 { scene: scene.handle() }.vk_update(device, sets[0]);
        let trace = |commands| {
            let tracing = vk::PipelineBindPoint::RAY_TRACING_KHR;
            device.cmd_bind_pipeline(commands, tracing, *pipeline);
            device.cmd_bind_descriptor_sets(commands, tracing, *layout, 0, &sets, &[]);
            for start in starts {
                tracer.trace(commands, &regions, start, [1, 1]);
            }
        };
        gpu.run(trace).unwrap();
    }
    let traced = |miss| Row { hits: [1, 203, 400], miss, calls: [10, 50] };
    let words = [Row { miss: 7, ..Row::ZERO }, Row { calls: [0, 7], ..Row::ZERO }];
    let rows = Report::BLOCK.read_elements(results.bytes(), 4).unwrap();
    assert_eq!(rows, [[traced(11), traced(22)], words].concat());
}
