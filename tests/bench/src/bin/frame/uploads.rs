//! Typed writes and reads of buffers.

use std::hint::black_box;

use encase::{ShaderType, StorageBuffer, UniformBuffer};
use spirv_reflect::{bytemuck, init};

use crate::shader::bindings::{CAMERA, PARTICLES, POINTS};
use crate::{compare, shader};

/// encase takes `[f32; 3]` for an array, so its vectors and matrices need types of their own.
macro_rules! wrappers {
    ($($name:ident($inner:ty))*) => {$(
        #[derive(Clone, Copy)]
        struct $name($inner);
        impl AsRef<$inner> for $name { fn as_ref(&self) -> &$inner { &self.0 } }
        impl AsMut<$inner> for $name { fn as_mut(&mut self) -> &mut $inner { &mut self.0 } }
        impl From<$inner> for $name { fn from(inner: $inner) -> Self { Self(inner) } }
    )*};
}

wrappers!(Vec2([f32; 2]) Vec3([f32; 3]) Mat3([[f32; 3]; 3]) Mat4([[f32; 4]; 4]));
encase::impl_vector!(2, Vec2, f32; using AsRef AsMut From);
encase::impl_vector!(3, Vec3, f32; using AsRef AsMut From);
encase::impl_matrix!(3, 3, Mat3, f32; using AsRef AsMut From);
encase::impl_matrix!(4, 4, Mat4, f32; using AsRef AsMut From);

#[derive(ShaderType)]
struct Camera {
    view: Mat4,
    projection: Mat4,
    normal: Mat3,
    eye: Vec3,
    sun: Vec3,
    exposure: f32,
}

#[derive(ShaderType)]
struct Particle {
    position: Vec3,
    velocity: Vec3,
    mass: f32,
    uv: Vec2,
}

pub fn run() {
    crate::heading();
    block();
    for count in [64, 4096, 1 << 20] {
        points(count);
        particles(count);
    }
}

/// Compares two writes, which must give the same `size` bytes.
fn writes(labels: (&str, &str), size: u64, ours: impl Fn(&mut [u8]), theirs: impl Fn(&mut [u8])) {
    let [mut first, mut second] = [(); 2].map(|()| vec![0; size as usize]);
    ours(&mut first);
    theirs(&mut second);
    assert!(first == second, "{labels:?}");
    compare(labels, repeats(size), &mut first, |dst| ours(dst), |dst| theirs(dst));
}

fn repeats(size: u64) -> u32 {
    (1_u64 << 20).div_ceil(size) as u32
}

fn block() {
    let ours = crate::camera();
    let theirs = Camera {
        view: ours.view.into(),
        projection: ours.projection.into(),
        normal: Mat3(ours.normal.into()),
        eye: ours.eye.into(),
        sun: ours.sun.into(),
        exposure: ours.exposure,
    };
    let (work, size) = (&format!("`write`, {} bytes", CAMERA.size()), CAMERA.size());
    let typed = |dst: &mut [u8]| CAMERA.write(dst, black_box(&ours)).unwrap();
    writes((work, "encase"), size, typed, |dst| {
        UniformBuffer::new(dst).write(black_box(&theirs)).unwrap()
    });
    writes((work, "`copy_from_slice`"), size, typed, |dst| {
        dst[..size_of_val(&ours)].copy_from_slice(bytemuck::bytes_of(black_box(&ours)))
    });
}

fn points(count: usize) {
    let ours = Vec::from_iter((0..count).map(|index| [index as f32, 1.0, 2.0]));
    let theirs = Vec::from_iter(ours.iter().copied().map(Vec3));
    let (work, size) = (&format!("`write_elements`, {count} of `vec3`"), POINTS.size_for(count));
    // The stride is hidden from the optimiser, as it is where a binding is passed around.
    let typed =
        |dst: &mut [u8]| black_box(&POINTS).write_elements(dst, 0, black_box(&ours)).unwrap();
    writes((work, "encase"), size, typed, |dst| {
        StorageBuffer::new(dst).write(black_box(&theirs)).unwrap()
    });
    writes((work, "a loop"), size, typed, |dst| {
        for (slot, &[x, y, z]) in dst.as_chunks_mut::<16>().0.iter_mut().zip(black_box(&ours)) {
            slot.copy_from_slice(bytemuck::bytes_of(&[x, y, z, 0.0]));
        }
    });
    compare(
        (&format!("`read_elements`, {count} of `vec3`"), "encase"),
        repeats(size),
        &mut POINTS.element_bytes(&ours).into_owned(),
        |src| black_box(&POINTS).read_elements(src, count).unwrap(),
        |src| StorageBuffer::new(&src[..]).create::<Vec<Vec3>>().unwrap(),
    );
}

fn particles(count: usize) {
    let (position, velocity, uv) = ([1.0; 3], [2.0; 3], [3.0; 2]);
    let masses = || (0..count).map(|index| index as f32);
    let ours = Vec::from_iter(
        masses().map(|mass| init!(shader::Particle { position, velocity, mass, uv })),
    );
    let (position, velocity, uv) = (position.into(), velocity.into(), uv.into());
    let theirs = Vec::from_iter(masses().map(|mass| Particle { position, velocity, mass, uv }));
    let (work, size) = (&format!("`write_elements`, {count} structs"), PARTICLES.size_for(count));
    let typed = |dst: &mut [u8]| PARTICLES.write_elements(dst, 0, black_box(&ours)).unwrap();
    writes((work, "encase"), size, typed, |dst| {
        StorageBuffer::new(dst).write(black_box(&theirs)).unwrap()
    });
    writes((work, "`copy_from_slice`"), size, typed, |dst| {
        dst.copy_from_slice(bytemuck::cast_slice(black_box(&ours)))
    });
}
