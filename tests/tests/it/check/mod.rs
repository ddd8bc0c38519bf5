//! Checks, device requirements, and files that are not shaders.

mod corpus;
mod costly;
mod device;
mod files;
mod folders;
mod layouts;
mod manual;
mod requirements;
mod rules;
mod set_allocations;
mod small_device;
