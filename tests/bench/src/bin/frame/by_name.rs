//! Writes by name, beside copies to offsets that are known when the host is built.

use std::hint::black_box;
use std::mem::offset_of;

use spirv_reflect::by_name::Place;
use spirv_reflect::{Module, Program, Source, bytemuck};
use spirv_reflect_bench::timing::mean;

use crate::compare;
use crate::shader::{self, Camera, bindings::CAMERA};

pub fn run() {
    let module = Module::from_words(shader::SPIRV).unwrap();
    let program = Program::link(&[Source { name: "frame", module: &module }], &[]).unwrap();
    let camera = Place::block(&program, "camera").unwrap();
    let block = &mut vec![0; CAMERA.size() as usize];

    crate::heading();
    let (eye, vector) = (camera.handle("eye").unwrap(), [1.0_f32; 3]);
    compare(
        ("A `vec3` through a handle", "a copy"),
        10_000,
        block,
        |block| black_box(&eye).write(block, black_box(&vector)).unwrap(),
        |block| copy(block, offset_of!(Camera, eye), black_box(&vector)),
    );
    let (normal, columns) = (camera.handle("normal").unwrap(), [vector; 3]);
    compare(
        ("A padded `mat3` through a handle", "three copies"),
        10_000,
        block,
        |block| black_box(&normal).write(block, black_box(&columns)).unwrap(),
        |block| {
            for (index, column) in black_box(&columns).iter().enumerate() {
                copy(block, offset_of!(Camera, normal) + 16 * index, column);
            }
        },
    );

    let particles = Place::block(&program, "Particles").unwrap();
    let paths = Vec::from_iter((0..1000).map(|index| format!("[{index}].velocity")));
    let resolve = |path: &String| particles.handle::<[f32; 3]>(path).unwrap().range().start;
    let all = mean(&[paths], |paths| paths.iter().map(resolve).sum::<u64>());
    println!("\nResolving a path such as `[7].velocity`: {:.0?}", all / 1000);
}

fn copy(block: &mut [u8], offset: usize, value: &[f32; 3]) {
    block[offset..][..size_of_val(value)].copy_from_slice(bytemuck::bytes_of(value));
}
