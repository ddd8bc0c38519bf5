use bytemuck::{CheckedBitPattern, NoUninit};
use spirv_reflect::include_shader;

#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Plain { A, B }

#[derive(Clone, Copy, NoUninit, CheckedBitPattern)]
#[repr(u8)]
pub enum Narrow { A, B }

include_shader!(mod not_pod = "../fixtures/macro/material.spv", types(Object.place = [char; 3]));
include_shader!(mod not_checked = "../fixtures/macro/material.spv", types(Object.kind = Plain));
include_shader!(mod narrow = "../fixtures/macro/material.spv", types(Object.kind = Narrow));
include_shader!(mod aligned = "../fixtures/macro/material-scalar.spv", types(Material.base_color = glam::Vec4));

fn main() {}
