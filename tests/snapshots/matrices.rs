#![allow(clippy::all, clippy::pedantic, clippy::nursery)]
//! The interface of `fixtures/spirv/hlsl-matrix-flip.spv`.
#![doc = "
| Constant | Where | What | Stages |
| --- | --- | --- | --- |
| `bindings::RIG` | set 0, binding 0 | uniform buffer | vertex |
"]
/// The shader's `Rig`: 112 bytes.
#[repr(C)]
pub struct Rig {
    /// `mat4x3 said_row` at offset 0. It is row-major, and its rows are 16 bytes apart.
    pub said_row: __::RowMajor<[[f32; 4]; 3]>,
    /// `mat4x3 said_col` at offset 48. Its columns are 16 bytes apart.
    pub said_col: __::Strided<[f32; 3], 4, 16, [u32; 15]>,
    /// `float scale` at offset 108.
    pub scale: f32,
}
impl Rig {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Rig {}
unsafe impl __::Pod for Rig {}
impl __::Copy for Rig {}
impl __::Clone for Rig { fn clone(&self) -> Self { *self } }
impl __::Default for Rig { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for Rig { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(0, self, other) } }
impl __::Debug for Rig { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(0, self, f) } }
impl __::Generated for Rig { type Members = Self; }
static __FIELDS: __::Fields = __::Fields::checked([
    __::size_of::<Rig>(), __::offset_of!(Rig, said_col), __::offset_of!(Rig, scale),
], [
    112, 48, 108,
], "\
Rig said_row@0:3/16*4/4*f32 said_col@48:4/16*3/4*f32 scale@108:f32
");
/// The descriptors.
pub mod bindings {
    use super::__;
    /// `Rig` at set 0, binding 0: uniform buffer. Stages: vertex.
    pub const RIG: __::UniformBuffer<super::Rig> = __::UniformBuffer::new(__::LayoutBinding::new("RIG", 0, 0, __::DescriptorKind::UniformBuffer, 0x1, 112), 112, 0);
}
/// The descriptor sets and push-constant ranges of all stages.
pub const LAYOUT: __::Layout = __::Layout { sets: &[&[bindings::RIG.descriptor]], push_constant_ranges: &[] };
/// The entry points.
pub mod entry_points {
    use super::__;
    /// The vertex shader `main` in `fixtures/spirv/hlsl-matrix-flip.spv`.
    pub const VERTEX: __::ShaderEntry = __::ShaderEntry::new(c"main", __::Stage::Vertex, super::SPIRV, super::LAYOUT, __::None);
}
/// What a Vulkan device needs.
pub const REQUIREMENTS: __::Requirements = __::requirements(1, 1, &["VK_EXT_scalar_block_layout"], &["scalarBlockLayout"], &[]);
/// The shader's code.
pub const SPIRV: &[u32] = &__::words::<219>(__FILE0_0);
/// Takes new builds of the same files. Gives the code to use, or how they no longer fit this module.
#[inline]
pub fn reload(files: [&[u8]; 1]) -> __::Reloaded<u32, 1> { __::reload_file("fixtures/spirv/hlsl-matrix-flip.spv", __FILE0_0, files) }
const __FILE0_0: &[u8] = ::core::include_bytes!("$CRATE/fixtures/spirv/hlsl-matrix-flip.spv");
