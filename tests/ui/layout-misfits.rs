use spirv_reflect::{DescriptorKind, Layout, LayoutBinding, PushConstantRange, Stages, include_shader};

include_shader!(mod engine = "../fixtures/engine/engine.spv");
include_shader!(mod stray = "../fixtures/engine/pass.stray.spv", layout = engine::LAYOUT);
include_shader!(mod swapped = "../fixtures/engine/pass.swapped.spv", layout = engine::LAYOUT);

const BY_HAND: Layout = Layout {
    sets: &[
        &[LayoutBinding::new(0, 0, DescriptorKind::StorageBuffer)],
        &[
            LayoutBinding::new(1, 0, DescriptorKind::StorageBuffer).with_stages(Stages::VERTEX),
            LayoutBinding::new(1, 2, DescriptorKind::CombinedImageSampler).with_count(0),
        ],
    ],
    push_constant_ranges: &[PushConstantRange { stages: Stages::COMPUTE, offset: 0, size: 16 }],
};
include_shader!(mod passes { mod cull = "../fixtures/engine/pass.spv"; }, layout = BY_HAND);

const NONE: u32 = 0;
include_shader!(mod empty = "../fixtures/engine/engine.spv", bindings(TEXTURES(count = NONE)));

fn main() {}
