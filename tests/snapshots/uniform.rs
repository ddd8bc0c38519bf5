#![allow(clippy::all, clippy::pedantic, clippy::nursery)]
//! The interface of `fixtures/spirv/vec3-packing.spv`.
#![doc = "
| Constant | Where | What | Stages |
| --- | --- | --- | --- |
| `bindings::FOG` | set 0, binding 0 | uniform buffer | fragment |
"]
/// The shader's `Fog`: 48 bytes.
#[repr(C)]
pub struct Fog {
    /// `vec3 tint` at offset 0.
    pub tint: [f32; 3],
    /// Padding.
    pub _pad0: __::Padding<4>,
    /// `vec3 wind` at offset 16.
    pub wind: [f32; 3],
    /// `float density` at offset 28.
    pub density: f32,
    /// `vec2 scroll` at offset 32.
    pub scroll: [f32; 2],
    /// Padding.
    pub _pad1: __::Padding<8>,
}
impl Fog {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Fog {}
unsafe impl __::Pod for Fog {}
impl __::Copy for Fog {}
impl __::Clone for Fog { fn clone(&self) -> Self { *self } }
impl __::Default for Fog { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for Fog { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(0, self, other) } }
impl __::Debug for Fog { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(0, self, f) } }
impl __::Generated for Fog { type Members = __members::Fog; }
static __FIELDS: __::Fields = __::Fields::checked([
    __::size_of::<Fog>(), __::offset_of!(Fog, wind), __::offset_of!(Fog, density), __::offset_of!(Fog, scroll),
], [
    48, 16, 28, 32,
], "\
Fog tint@0:3/4*f32 wind@16:3/4*f32 density@28:f32 scroll@32:2/4*f32
");
mod __members {
    pub struct Fog { pub tint: (), pub wind: (), pub density: (), pub scroll: () }
}
/// The descriptors.
pub mod bindings {
    use super::__;
    /// `fog` at set 0, binding 0: uniform buffer. Stages: fragment.
    pub const FOG: __::UniformBuffer<super::Fog> = __::UniformBuffer::new(__::LayoutBinding::new("FOG", 0, 0, __::DescriptorKind::UniformBuffer, 0x10, 48), 48, 0);
}
/// The descriptor sets and push-constant ranges of all stages.
pub const LAYOUT: __::Layout = __::Layout { sets: &[&[bindings::FOG.descriptor]], push_constant_ranges: &[] };
/// The entry points.
pub mod entry_points {
    use super::__;
    /// The fragment shader `main` in `fixtures/spirv/vec3-packing.spv`.
    pub const FRAGMENT: __::ShaderEntry = __::ShaderEntry::new(c"main", __::Stage::Fragment, super::SPIRV, super::LAYOUT, __::None);
}
/// What a Vulkan device needs.
pub const REQUIREMENTS: __::Requirements = __::requirements(1, 1, &[], &[], &[]);
/// The shader's code.
pub const SPIRV: &[u32] = &__::words::<255>(__FILE0_0);
/// Takes new builds of the same files. Gives the code to use, or how they no longer fit this module.
#[inline]
pub fn reload(files: [&[u8]; 1]) -> __::Reloaded<u32, 1> { __::reload_file("fixtures/spirv/vec3-packing.spv", __FILE0_0, files) }
const __FILE0_0: &[u8] = ::core::include_bytes!("$CRATE/fixtures/spirv/vec3-packing.spv");
