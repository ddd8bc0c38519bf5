#![allow(clippy::all, clippy::pedantic, clippy::nursery)]
//! The interface of `fixtures/spirv/address-cycle.spv`.
#![doc = "
| Constant | Where | What | Stages |
| --- | --- | --- | --- |
| `push_constants::WALK` | offset 0 | 32 bytes | compute |
"]
/// The shader's `Walk`: 32 bytes.
#[repr(C)]
pub struct Walk {
    /// `uint hops` at offset 0.
    pub hops: u32,
    /// Padding.
    pub _pad0: __::Padding<4>,
    /// `Room*[2] roots` at offset 8, with elements 8 bytes apart.
    pub roots: [__::DeviceAddress<Room>; 2],
    /// `Door* exit` at offset 24.
    pub exit: __::DeviceAddress<Door>,
}
impl Walk {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Walk {}
unsafe impl __::Pod for Walk {}
impl __::Copy for Walk {}
impl __::Clone for Walk { fn clone(&self) -> Self { *self } }
impl __::Default for Walk { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for Walk { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(0, self, other) } }
impl __::Debug for Walk { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(0, self, f) } }
impl __::Generated for Walk { type Members = __members::Walk; }
/// The shader's `Room`: 24 bytes.
#[repr(C)]
pub struct Room {
    /// `uint visits` at offset 0.
    pub visits: u32,
    /// Padding.
    pub _pad0: __::Padding<4>,
    /// `Door* door` at offset 8.
    pub door: __::DeviceAddress<Door>,
    /// `Room* next` at offset 16.
    pub next: __::DeviceAddress<Room>,
}
impl Room {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
    /// Typed reads and writes of a buffer that holds this block.
    pub const BLOCK: __::BlockLayout<Self> = __::BlockLayout::new(24, 0);
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Room {}
unsafe impl __::Pod for Room {}
impl __::Copy for Room {}
impl __::Clone for Room { fn clone(&self) -> Self { *self } }
impl __::Default for Room { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for Room { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(1, self, other) } }
impl __::Debug for Room { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(1, self, f) } }
impl __::Generated for Room { type Members = __members::Room; }
/// The shader's `Door`: 16 bytes.
#[repr(C)]
pub struct Door {
    /// `Room* leads_to` at offset 0.
    pub leads_to: __::DeviceAddress<Room>,
    /// `float width` at offset 8.
    pub width: f32,
    /// Padding.
    pub _pad0: __::Padding<4>,
}
impl Door {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
    /// Typed reads and writes of a buffer that holds this block.
    pub const BLOCK: __::BlockLayout<Self> = __::BlockLayout::new(12, 0);
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Door {}
unsafe impl __::Pod for Door {}
impl __::Copy for Door {}
impl __::Clone for Door { fn clone(&self) -> Self { *self } }
impl __::Default for Door { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for Door { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(2, self, other) } }
impl __::Debug for Door { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(2, self, f) } }
impl __::Generated for Door { type Members = __members::Door; }
static __FIELDS: __::Fields = __::Fields::checked([
    __::size_of::<Walk>(), __::offset_of!(Walk, roots), __::offset_of!(Walk, exit),
    __::size_of::<Room>(), __::offset_of!(Room, door), __::offset_of!(Room, next),
    __::size_of::<Door>(), __::offset_of!(Door, width),
], [
    32, 8, 24,
    24, 8, 16,
    16, 8,
], "\
Walk hops@0:u32 roots@8:2/8*& exit@24:&
Room visits@0:u32 door@8:& next@16:&
Door leads_to@0:& width@8:f32
");
mod __members {
    pub struct Walk { pub hops: (), pub roots: (), pub exit: () }
    pub struct Room { pub visits: (), pub door: (), pub next: () }
    pub struct Door { pub leads_to: (), pub width: () }
}
/// The push constants.
pub mod push_constants {
    use super::__;
    /// `walk`: 32 bytes at offset 0. Stages: compute.
    pub const WALK: __::PushConstants<super::Walk> = __::PushConstants::new(0, 32, 0x20, __::None);
}
/// The descriptor sets and push-constant ranges of all stages.
pub const LAYOUT: __::Layout = __::Layout { sets: &[], push_constant_ranges: &[__::range(0x20, 0, 32)] };
/// The entry points.
pub mod entry_points {
    use super::__;
    /// The compute shader `main` in `fixtures/spirv/address-cycle.spv`.
    pub const COMPUTE: __::ShaderEntry = __::ShaderEntry::new(c"main", __::Stage::Compute, super::SPIRV, super::LAYOUT, __::Some([1, 1, 1]));
}
/// What a Vulkan device needs.
pub const REQUIREMENTS: __::Requirements = __::requirements(1, 2, &[], &["bufferDeviceAddress"], &[]);
/// The shader's code.
pub const SPIRV: &[u32] = &__::words::<362>(__FILE0_0);
/// Takes new builds of the same files. Gives the code to use, or how they no longer fit this module.
#[inline]
pub fn reload(files: [&[u8]; 1]) -> __::Reloaded<u32, 1> { __::reload_file("fixtures/spirv/address-cycle.spv", __FILE0_0, files) }
const __FILE0_0: &[u8] = ::core::include_bytes!("$CRATE/fixtures/spirv/address-cycle.spv");
