use bytemuck::{Pod, Zeroable};
use spirv_reflect::{DeviceAddress, include_shader};

macro_rules! plain {
    ($(struct $name:ident { $($field:ident: $ty:ty),* })*) => {$(
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C)]
        struct $name { $($field: $ty),* }
    )*};
}

plain! {
    struct Camera { view: [[f32; 4]; 4] }
    struct GlamCamera { view: glam::Mat4 }
    struct Paint { tint: [f32; 3], glow: [f32; 3] }
    struct Job { paint: DeviceAddress<Paint> }
    struct Argb { a: f32, r: f32, g: f32, b: f32 }
    struct Tone { color: Argb }
    struct Spark { place: [f32; 4], heat: f32 }
    struct Sparks { sparks: DeviceAddress<Spark> }
}

impl From<Argb> for [f32; 4] {
    fn from(Argb { a, r, g, b }: Argb) -> Self {
        [r, g, b, a]
    }
}

include_shader!(mod rows = "../fixtures/macro/own-types.spv", types(Camera = Camera));
include_shader!(mod glam_rows = "../fixtures/macro/own-types.spv", types(Camera = GlamCamera));
include_shader!(mod pointee = "../fixtures/macro/own-types.spv", types(Job = Job));
include_shader!(mod reordered = "../fixtures/macro/own-types.spv", types(Tone = Tone));
include_shader!(mod step = "../fixtures/macro/reference-index.spv", types(Job = Sparks));

// It has glam's method and lends its scalars, but holds rows.
plain! {
    struct Transposed { rows: [[f32; 2]; 2] }
    struct Wide {
        view: [[f32; 4]; 4], basis: [[f32; 4]; 3], affine: [[f32; 4]; 4], spin: Transposed,
        turn: [f32; 4], place: [f32; 3]
    }
}

impl Transposed {
    const fn to_cols_array_2d(&self) -> [[f32; 2]; 2] {
        let [[a, b], [c, d]] = self.rows;
        [[a, c], [b, d]]
    }
}

impl AsRef<[f32; 4]> for Transposed {
    fn as_ref(&self) -> &[f32; 4] {
        bytemuck::cast_ref(self)
    }
}

include_shader!(mod transposed = "../fixtures/macro/math-members.spv", types(Wide = Wide));

plain! {
    struct Range { near: f32, far: f32 }
    struct Swapped { far: f32, near: f32 }
    struct Second { a: Range, b: Swapped, c: Range, d: Range, e: Range }
    struct Fifth { a: Range, b: Range, c: Range, d: Range, e: Swapped }
}

include_shader!(mod second = "../fixtures/macro/math-members.spv", types(Ranges = Second));
include_shader!(mod fifth = "../fixtures/macro/math-members.spv", types(Ranges = Fifth));

// A word is about one type, and must still have the member's size.
plain! {
    struct Short { color: [f32; 2], gap: [u32; 2] }
}

include_shader!(mod other = "../fixtures/macro/own-types.spv", types(Tone = Tone, Tone.color = glam::Vec4));
include_shader!(mod short = "../fixtures/macro/own-types.spv", types(Tone = Short, Tone.color = [f32; 2]));

fn main() {}
