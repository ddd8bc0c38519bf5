//! The harness itself: other device tests mean nothing unless a validation message fails them.

use ash::vk;
use spirv_reflect_examples::{Gpu, Picture};

#[test]
#[ignore = "needs a Vulkan device"]
fn a_picture_survives_the_round_trip_without_a_message() {
    let gpu = Gpu::validated().unwrap();
    let picture = Picture::from_fn(5, 3, |x, y| [x as u8, y as u8, 7, 255]);
    // SAFETY: nothing is drawn.
    assert_eq!(unsafe { gpu.render(&picture, |_| {}) }.unwrap(), picture);
}

#[test]
#[ignore = "needs a Vulkan device"]
#[should_panic = "the validation layers reported 1 problems"]
fn a_validation_message_fails_the_run() {
    let gpu = Gpu::validated().unwrap();
    // SAFETY: the default sampler is valid. Leaking it breaks a rule, but harms nothing.
    unsafe { gpu.device.create_sampler(&vk::SamplerCreateInfo::default(), None) }.unwrap();
}
