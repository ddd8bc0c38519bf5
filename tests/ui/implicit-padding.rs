use spirv_reflect::bytemuck::Pod;
use spirv_reflect::{RowMajor, Strided};

/// Three bytes of implicit padding follow the `u8`.
#[derive(Clone, Copy)]
#[repr(C)]
struct Gappy(u32, u8);

fn pod<T: Pod>() {}

fn main() {
    pod::<Strided<Gappy, 2>>();
    pod::<Strided<u32, 1, 8, Gappy>>();
    pod::<RowMajor<Gappy>>();
}
