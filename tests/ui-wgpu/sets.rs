use spirv_reflect::include_shader;
use spirv_reflect::wgpu::WgpuSet;

include_shader!(mod shader = "../fixtures/gpu/sets.comp.spv");
include_shader!(mod table = "../fixtures/gpu/sets-table.comp.spv");

use shader::sets::{Set1, Set1PairOrWords, Set2};

fn left_out(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, other: &wgpu::Sampler) {
    Set2 { other }.wgpu_group(device, layout);
}

fn wrong_kind(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, view: &wgpu::TextureView) {
    Set2 { layers: [view; 2], other: view }.wgpu_group(device, layout);
}

fn other_block(device: &wgpu::Device, layout: &wgpu::BindGroupLayout) {
    let frame = shader::bindings::FRAME.wgpu_buffer(device, &shader::Frame::ZERO);
    let pair = shader::bindings::PAIR.wgpu_buffer(device, &shader::Pair::ZERO);
    Set1 { row: &frame, pair_or_words: Set1PairOrWords::Pair(&pair) }.wgpu_group(device, layout);
}

fn bindless_left_out(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, nearest: &wgpu::Sampler) {
    let texel = table::bindings::TEXEL.wgpu_buffer(device, &table::Texel::ZERO);
    table::sets::Set0 { texel: &texel, nearest }.wgpu_group(device, layout);
}

fn main() {}
