#![allow(clippy::all, clippy::pedantic, clippy::nursery)]
//! The interface of `fixtures/spirv/struct-tail-padding.spv`.
#![doc = "
| Constant | Where | What | Stages |
| --- | --- | --- | --- |
| `bindings::EMITTER` | set 0, binding 0 | storage buffer | compute |
"]
/// The shader's `Emitter`: 48 bytes, and then a `Spark` every 32 bytes.
#[repr(C)]
pub struct Emitter {
    /// `Spark seed` at offset 0.
    pub seed: Spark,
    /// `float rate` at offset 32.
    pub rate: f32,
    /// Padding.
    pub _pad0: __::Padding<12>,
}
impl Emitter {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Emitter {}
unsafe impl __::Pod for Emitter {}
impl __::Copy for Emitter {}
impl __::Clone for Emitter { fn clone(&self) -> Self { *self } }
impl __::Default for Emitter { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for Emitter { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(0, self, other) } }
impl __::Debug for Emitter { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(0, self, f) } }
impl __::Generated for Emitter { type Members = __members::Emitter; }
/// The shader's `Spark`: 32 bytes.
pub type Spark = __user::__T0;
static __FIELDS: __::Fields = __::Fields::checked([
    __::size_of::<Emitter>(), __::offset_of!(Emitter, rate),
], [
    48, 32,
], "\
Emitter seed@0:#1 rate@32:f32
Spark velocity@0:4/4*f32 age@16:f32
");
mod __members {
    pub struct Emitter { pub seed: (), pub rate: () }
}
/// The descriptors.
pub mod bindings {
    use super::__;
    /// `emitter` at set 0, binding 0: storage buffer. Stages: compute.
    pub const EMITTER: __::StorageBuffer<super::Emitter, super::Spark> = __::StorageBuffer::new(__::LayoutBinding { access: __::Access::ReadWrite, ..__::LayoutBinding::new("EMITTER", 0, 0, __::DescriptorKind::StorageBuffer, 0x20, 80) }, 48, 32);
}
/// The descriptor sets and push-constant ranges of all stages.
pub const LAYOUT: __::Layout = __::Layout { sets: &[&[bindings::EMITTER.descriptor]], push_constant_ranges: &[] };
/// The entry points.
pub mod entry_points {
    use super::__;
    /// The compute shader `main` in `fixtures/spirv/struct-tail-padding.spv`.
    pub const COMPUTE: __::ShaderEntry = __::ShaderEntry::new(c"main", __::Stage::Compute, super::SPIRV, super::LAYOUT, __::Some([1, 1, 1]));
}
/// What a Vulkan device needs.
pub const REQUIREMENTS: __::Requirements = __::requirements(1, 1, &[], &[], &[]);
/// The shader's code.
pub const SPIRV: &[u32] = &__::words::<252>(__FILE0_0);
/// Takes new builds of the same files. Gives the code to use, or how they no longer fit this module.
#[inline]
pub fn reload(files: [&[u8]; 1]) -> __::Reloaded<u32, 1> { __::reload_file("fixtures/spirv/struct-tail-padding.spv", __FILE0_0, files) }
const __FILE0_0: &[u8] = ::core::include_bytes!("$CRATE/fixtures/spirv/struct-tail-padding.spv");
const _: () = {
    use __::Otherwise as _;
    let size = __::pod_size::<__user::__T0>();
    let value = __::MaybeUninit::<__user::__T0>::uninit();
    let at = value.as_ptr();
    // SAFETY: each pointer is a field or a first element within `value`, and none is read.
    {
    let (_parent, at) = (at, unsafe { &raw const (*at).velocity });
    ::core::assert!(unsafe { at.byte_offset_from(_parent) } == 0, "`Spark.velocity` must be at offset 0, as in the shader");
    ::core::assert!(__::fits!(vector at, f32, 4), "the type of `Spark.velocity` does not fit the shader's `vec4`; `[f32; 4]` would");
    }
    {
    let (_parent, at) = (at, unsafe { &raw const (*at).age });
    ::core::assert!(unsafe { at.byte_offset_from(_parent) } == 16, "`Spark.age` must be at offset 16, as in the shader");
    ::core::assert!(__::fits!(exactly at, f32), "the type of `Spark.age` does not fit the shader's `float`; `f32` would");
    }
    ::core::assert!(size == 32, "`Spark` must have 32 bytes, as in the shader");
    ::core::assert!(__::alignment(at) <= 16, "`Spark` may be aligned to at most 16 bytes, to lie where the shader has it");
};
