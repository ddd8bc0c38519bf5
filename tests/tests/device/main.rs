//! The tests in which a Vulkan device is the judge.

mod gpu;
mod layouts;
