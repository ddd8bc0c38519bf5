//! The validation layers judge generated layouts and vertex input, in real pipelines.

mod corpus;
mod create;

use spirv_reflect::{Layout, include_shader};
use spirv_reflect_examples::Gpu;

use create::Case;

include_shader!(mod tri = ["../examples/shaders/triangle.vert.spv", "../examples/shaders/triangle.frag.spv"]);

#[test]
#[ignore = "needs a Vulkan device"]
fn a_wrong_interface_fails_the_verdict() {
    let gpu = Gpu::validated().unwrap();
    let right = || Case {
        entries: vec![tri::entry_points::VERTEX, tri::entry_points::FRAGMENT],
        layout: tri::LAYOUT,
        buffers: tri::vertex::BUFFERS,
        constants: Default::default(),
        requirements: tri::REQUIREMENTS,
    };
    assert_eq!(right().verdict(&gpu), "created");

    let no_push = Layout { push_constant_ranges: &[][..], ..tri::LAYOUT };
    for (wrong, rule) in [
        (Case { buffers: &[], ..right() }, "VUID-VkGraphicsPipelineCreateInfo-Input-07904"),
        (Case { layout: no_push, ..right() }, "VUID-VkGraphicsPipelineCreateInfo-layout-07987"),
    ] {
        let verdict = wrong.verdict(&gpu);
        assert!(verdict.starts_with("failed") && verdict.contains(rule), "{verdict}");
    }
}
