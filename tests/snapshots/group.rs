#![allow(clippy::all, clippy::pedantic, clippy::nursery)]
//! Pipelines that share types and bindings.
#![doc = "
| Constant | Where | What | Stages |
| --- | --- | --- | --- |
| `bindings::CAMERA` | set 0, binding 0 | uniform buffer | vertex, fragment |
| `bindings::LIGHTS` | set 0, binding 1 | read-only storage buffer | fragment, compute |
"]
/// The shader's `Camera`: 80 bytes.
#[repr(C)]
pub struct Camera {
    /// `mat4 viewProjection` at offset 0. Its columns are 16 bytes apart.
    pub view_projection: ::glam::Mat4,
    /// `vec3 eye` at offset 64.
    pub eye: ::glam::Vec3,
    /// Padding.
    pub _pad0: __::Padding<4>,
}
impl Camera {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Camera {}
unsafe impl __::Pod for Camera {}
impl __::Copy for Camera {}
impl __::Clone for Camera { fn clone(&self) -> Self { *self } }
impl __::Default for Camera { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for Camera { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(0, self, other) } }
impl __::Debug for Camera { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(0, self, f) } }
impl __::Generated for Camera { type Members = __members::Camera; }
/// The shader's `Lights`: 16 bytes, and then a `Light` every 48 bytes.
#[repr(C)]
pub struct Lights {
    /// `uint count` at offset 0.
    pub count: u32,
    /// Padding.
    pub _pad0: __::Padding<12>,
}
impl Lights {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Lights {}
unsafe impl __::Pod for Lights {}
impl __::Copy for Lights {}
impl __::Clone for Lights { fn clone(&self) -> Self { *self } }
impl __::Default for Lights { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for Lights { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(1, self, other) } }
impl __::Debug for Lights { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(1, self, f) } }
impl __::Generated for Lights { type Members = __members::Lights; }
/// The shader's `Light`: 48 bytes.
#[repr(C)]
pub struct Light {
    /// `vec3 position` at offset 0.
    pub position: ::glam::Vec3,
    /// `uint kind` at offset 12.
    pub kind: u32,
    /// `vec4 color` at offset 16.
    pub color: ::glam::Vec4,
    /// `Falloff falloff` at offset 32.
    pub falloff: Falloff,
    /// Padding.
    pub _pad0: __::Padding<8>,
}
impl Light {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Light {}
unsafe impl __::Pod for Light {}
impl __::Copy for Light {}
impl __::Clone for Light { fn clone(&self) -> Self { *self } }
impl __::Default for Light { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for Light { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(2, self, other) } }
impl __::Debug for Light { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(2, self, f) } }
impl __::Generated for Light { type Members = __members::Light; }
/// The shader's `Falloff`: 8 bytes.
#[repr(C)]
pub struct Falloff {
    /// `float near` at offset 0.
    pub near: f32,
    /// `float far` at offset 4.
    pub far: f32,
}
impl Falloff {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Falloff {}
unsafe impl __::Pod for Falloff {}
impl __::Copy for Falloff {}
impl __::Clone for Falloff { fn clone(&self) -> Self { *self } }
impl __::Default for Falloff { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for Falloff { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(7, self, other) } }
impl __::Debug for Falloff { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(7, self, f) } }
impl __::Generated for Falloff { type Members = Self; }
/// The shader's `Object`: 64 bytes.
#[repr(C)]
pub struct Object {
    /// `mat3 normalMatrix` at offset 0. Its columns are 16 bytes apart.
    pub normal_matrix: ::glam::Mat3A,
    /// `vec4 offset` at offset 48.
    pub offset: ::glam::Vec4,
}
impl Object {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Object {}
unsafe impl __::Pod for Object {}
impl __::Copy for Object {}
impl __::Clone for Object { fn clone(&self) -> Self { *self } }
impl __::Default for Object { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for Object { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(3, self, other) } }
impl __::Debug for Object { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(3, self, f) } }
impl __::Generated for Object { type Members = Self; }
/// The shader's `Material`: 16 bytes.
#[repr(C)]
pub struct MeshMaterial {
    /// `float roughness` at offset 0.
    pub roughness: f32,
    /// Padding.
    pub _pad0: __::Padding<12>,
}
impl MeshMaterial {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for MeshMaterial {}
unsafe impl __::Pod for MeshMaterial {}
impl __::Copy for MeshMaterial {}
impl __::Clone for MeshMaterial { fn clone(&self) -> Self { *self } }
impl __::Default for MeshMaterial { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for MeshMaterial { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(4, self, other) } }
impl __::Debug for MeshMaterial { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(4, self, f) } }
impl __::Generated for MeshMaterial { type Members = __members::MeshMaterial; }
/// The shader's `Draw`: 8 bytes.
#[repr(C)]
pub struct Draw {
    /// `float scale` at offset 0.
    pub scale: f32,
    /// `uint textureIndex` at offset 4.
    pub texture_index: u32,
}
impl Draw {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Draw {}
unsafe impl __::Pod for Draw {}
impl __::Copy for Draw {}
impl __::Clone for Draw { fn clone(&self) -> Self { *self } }
impl __::Default for Draw { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for Draw { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(5, self, other) } }
impl __::Debug for Draw { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(5, self, f) } }
impl __::Generated for Draw { type Members = Self; }
/// The shader's `Material`: 32 bytes.
#[repr(C)]
pub struct CullMaterial {
    /// `vec4 albedo` at offset 0.
    pub albedo: ::glam::Vec4,
    /// `uint uses` at offset 16.
    pub uses: u32,
    /// Padding.
    pub _pad0: __::Padding<12>,
}
impl CullMaterial {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for CullMaterial {}
unsafe impl __::Pod for CullMaterial {}
impl __::Copy for CullMaterial {}
impl __::Clone for CullMaterial { fn clone(&self) -> Self { *self } }
impl __::Default for CullMaterial { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for CullMaterial { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(6, self, other) } }
impl __::Debug for CullMaterial { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(6, self, f) } }
impl __::Generated for CullMaterial { type Members = __members::CullMaterial; }
static __FIELDS: __::Fields = __::Fields::checked([
    __::size_of::<Camera>(), __::offset_of!(Camera, eye),
    __::size_of::<Lights>(),
    __::size_of::<Light>(), __::offset_of!(Light, kind), __::offset_of!(Light, color), __::offset_of!(Light, falloff),
    __::size_of::<Falloff>(), __::offset_of!(Falloff, far),
    __::size_of::<Object>(), __::offset_of!(Object, offset),
    __::size_of::<MeshMaterial>(),
    __::size_of::<Draw>(), __::offset_of!(Draw, texture_index),
    __::size_of::<CullMaterial>(), __::offset_of!(CullMaterial, uses),
    __::pod_size::<::glam::Mat4>(),
    __::pod_size::<::glam::Vec3>(),
    __::pod_size::<::glam::Vec4>(),
    __::pod_size::<::glam::Mat3A>(),
], [
    80, 64,
    16,
    48, 12, 16, 32,
    8, 4,
    64, 48,
    16,
    8, 4,
    32, 16,
    64,
    12,
    16,
    48,
], "\
Camera view_projection@0:4/16*4/4*f32 eye@64:3/4*f32
Lights count@0:u32
Light position@0:3/4*f32 kind@12:u32 color@16:4/4*f32 falloff@32:#7
Object normal_matrix@0:3/16*3/4*f32 offset@48:4/4*f32
MeshMaterial roughness@0:f32
Draw scale@0:f32 texture_index@4:u32
CullMaterial albedo@0:4/4*f32 uses@16:u32
Falloff near@0:f32 far@4:f32
");
mod __members {
    pub struct Camera { pub view_projection: (), pub eye: () }
    pub struct Lights { pub count: () }
    pub struct Light { pub position: (), pub kind: (), pub color: (), pub falloff: () }
    pub struct MeshMaterial { pub roughness: () }
    pub struct CullMaterial { pub albedo: (), pub uses: () }
}
/// The descriptors.
pub mod bindings {
    use super::__;
    /// `camera` at set 0, binding 0: uniform buffer. Stages: vertex, fragment.
    pub const CAMERA: __::UniformBuffer<super::Camera> = __::UniformBuffer::new(__::LayoutBinding::new("CAMERA", 0, 0, __::DescriptorKind::UniformBuffer, 0x11, 80), 80, 0);
    /// `lights` at set 0, binding 1: read-only storage buffer. Stages: fragment, compute.
    pub const LIGHTS: __::StorageBuffer<super::Lights, super::Light> = __::StorageBuffer::new(__::LayoutBinding::new("LIGHTS", 0, 1, __::DescriptorKind::StorageBuffer, 0x30, 64), 16, 48);
}
const __FILE0_0: &[u8] = ::core::include_bytes!("$CRATE/fixtures/macro/mesh.vert.spv");
const __FILE0_1: &[u8] = ::core::include_bytes!("$CRATE/fixtures/macro/mesh.frag.spv");
const __FILE1_0: &[u8] = ::core::include_bytes!("$CRATE/fixtures/macro/cull.comp.spv");
const __SHADERS: __::Shaders<'_> = (&[(&[("fixtures/macro/mesh.vert.spv", __FILE0_0), ("fixtures/macro/mesh.frag.spv", __FILE0_1)], true, &[]), (&[("fixtures/macro/cull.comp.spv", __FILE1_0)], false, &[])], &[__::Setting::SharedSet(0)]);
pub mod mesh {
//! The interface of `fixtures/macro/mesh.vert.spv`, `fixtures/macro/mesh.frag.spv`.
#![doc = "
| Constant | Where | What | Stages |
| --- | --- | --- | --- |
| `bindings::CAMERA` | set 0, binding 0 | uniform buffer | vertex, fragment |
| `bindings::LIGHTS` | set 0, binding 1 | read-only storage buffer | fragment, compute |
| `bindings::OBJECT` | set 1, binding 0 | uniform buffer | vertex |
| `bindings::MATERIAL` | set 1, binding 1 | uniform buffer | fragment |
| `bindings::TEXTURES` | set 3, binding 0 | combined image sampler, any number of them | fragment |
| `push_constants::DRAW` | offset 0 | 8 bytes | vertex, fragment |
"]
use super::__;
pub use super::Camera;
pub use super::Lights;
pub use super::Light;
pub use super::Falloff;
pub use super::Object;
pub use super::MeshMaterial as Material;
pub use super::Draw;
/// The descriptors.
pub mod bindings {
    use super::__;
    /// `camera` at set 0, binding 0: uniform buffer. Stages: vertex, fragment.
    pub const CAMERA: __::UniformBuffer<super::super::Camera> = __::UniformBuffer::new(__::LayoutBinding::new("CAMERA", 0, 0, __::DescriptorKind::UniformBuffer, 0x11, 80), 80, 0);
    /// `lights` at set 0, binding 1: read-only storage buffer. Stages: fragment, compute.
    pub const LIGHTS: __::StorageBuffer<super::super::Lights, super::super::Light> = __::StorageBuffer::new(__::LayoutBinding::new("LIGHTS", 0, 1, __::DescriptorKind::StorageBuffer, 0x30, 64), 16, 48);
    /// `object` at set 1, binding 0: uniform buffer. Stages: vertex.
    pub const OBJECT: __::UniformBuffer<super::super::Object> = __::UniformBuffer::new(__::LayoutBinding::new("OBJECT", 1, 0, __::DescriptorKind::UniformBuffer, 0x1, 64), 64, 0);
    /// `material` at set 1, binding 1: uniform buffer. Stages: fragment.
    pub const MATERIAL: __::UniformBuffer<super::super::MeshMaterial> = __::UniformBuffer::new(__::LayoutBinding::new("MATERIAL", 1, 1, __::DescriptorKind::UniformBuffer, 0x10, 4), 16, 0);
    /// `textures` at set 3, binding 0: combined image sampler, any number of them. Stages: fragment.
    pub const TEXTURES: __::CombinedImageSampler = __::CombinedImageSampler::new(__::LayoutBinding { count: __::Count::Unbounded, image: __::image(__::Dimension::D2, __::Scalar::F32, 0, 0), array: true, ..__::LayoutBinding::new("TEXTURES", 3, 0, __::DescriptorKind::CombinedImageSampler, 0x10, 0) });
}
/// The push constants.
pub mod push_constants {
    use super::__;
    /// `draw`: 8 bytes at offset 0. Stages: vertex, fragment.
    pub const DRAW: __::PushConstants<super::super::Draw> = __::PushConstants::new(0, 8, 0x11, __::None);
}
/// The descriptor sets and push-constant ranges of all stages.
pub const LAYOUT: __::Layout = __::Layout { sets: &[&[super::bindings::CAMERA.descriptor, super::bindings::LIGHTS.descriptor], &[bindings::OBJECT.descriptor, bindings::MATERIAL.descriptor], &[], &[bindings::TEXTURES.descriptor]], push_constant_ranges: &[__::range(0x11, 0, 8)] };
/// The entry points.
pub mod entry_points {
    use super::__;
    /// The vertex shader `main` in `fixtures/macro/mesh.vert.spv`.
    pub const VERTEX: __::ShaderEntry = __::ShaderEntry::new(c"main", __::Stage::Vertex, super::__CODE0, super::LAYOUT, __::None);
    /// The fragment shader `main` in `fixtures/macro/mesh.frag.spv`.
    pub const FRAGMENT: __::ShaderEntry = __::ShaderEntry::new(c"main", __::Stage::Fragment, super::__CODE1, super::LAYOUT, __::None);
}
/// The vertex buffers.
pub mod vertex {
use super::__;
/// What vertex buffer 0 holds for each vertex: 28 bytes.
#[repr(C)]
pub struct Vertex {
    /// `vec3 position` at location 0, stored as `Float32x3` at offset 0.
    pub position: ::glam::Vec3,
    /// `vec4 color` at location 1, stored as `Float32x4` at offset 12.
    pub color: [f32; 4],
}
impl Vertex {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Vertex {}
unsafe impl __::Pod for Vertex {}
impl __::Copy for Vertex {}
impl __::Clone for Vertex { fn clone(&self) -> Self { *self } }
impl __::Default for Vertex { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for Vertex { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(0, self, other) } }
impl __::Debug for Vertex { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(0, self, f) } }
impl __::Generated for Vertex { type Members = Self; }
/// What vertex buffer 1 holds for each instance: 64 bytes.
#[repr(C)]
pub struct Instance {
    /// `vec4[4] placement` at location 4, stored as `Float32x4` at offset 0.
    pub placement: ::glam::Mat4,
}
impl Instance {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Instance {}
unsafe impl __::Pod for Instance {}
impl __::Copy for Instance {}
impl __::Clone for Instance { fn clone(&self) -> Self { *self } }
impl __::Default for Instance { fn default() -> Self { Self::ZERO } }
impl __::PartialEq for Instance { fn eq(&self, other: &Self) -> bool { __FIELDS.equal(1, self, other) } }
impl __::Debug for Instance { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS.debug(1, self, f) } }
impl __::Generated for Instance { type Members = Self; }
static __FIELDS: __::Fields = __::Fields::checked([
    __::size_of::<Vertex>(), __::offset_of!(Vertex, color),
    __::size_of::<Instance>(),
    __::pod_size::<::glam::Vec3>(),
    __::pod_size::<::glam::Mat4>(),
], [
    28, 12,
    64,
    12,
    64,
], "\
Vertex position@0:3/4*f32 color@12:4/4*f32
Instance placement@0:4/16*4/4*f32
");
impl Vertex {
    /// The location, offset and format of each attribute.
    pub const ATTRIBUTES: &'static [__::VertexAttribute] = &[__::attribute(0, 0, __::VertexFormat::Float32x3, __::None), __::attribute(1, 12, __::VertexFormat::Float32x4, __::None)];
    /// The size of one element of the buffer.
    pub const STRIDE: u32 = 28;
}
/// The buffer that holds `Vertex`.
pub const VERTEX: __::VertexBuffer = __::vertex_buffer(0, Vertex::STRIDE, __::StepMode::Vertex, Vertex::ATTRIBUTES);
impl Instance {
    /// The location, offset and format of each attribute.
    pub const ATTRIBUTES: &'static [__::VertexAttribute] = &[__::attribute(4, 0, __::VertexFormat::Float32x4, __::None), __::attribute(5, 16, __::VertexFormat::Float32x4, __::None), __::attribute(6, 32, __::VertexFormat::Float32x4, __::None), __::attribute(7, 48, __::VertexFormat::Float32x4, __::None)];
    /// The size of one element of the buffer.
    pub const STRIDE: u32 = 64;
}
/// The buffer that holds `Instance`.
pub const INSTANCE: __::VertexBuffer = __::vertex_buffer(1, Instance::STRIDE, __::StepMode::Instance, Instance::ATTRIBUTES);
/// All buffers of the vertex shader.
pub const BUFFERS: &[__::VertexBuffer] = &[VERTEX, INSTANCE];
}
/// The specialization constants that are still open. `Default` gives the shader's values.
#[repr(C)]
pub struct Specialization {
    /// `bool LIT`, with id 0: 0 or 1.
    pub lit: u32,
    /// `float GAMMA`, with id 3.
    pub gamma: f32,
    /// `int BIAS`, with id 4.
    pub bias: i32,
}
impl Specialization {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Specialization {}
unsafe impl __::Pod for Specialization {}
impl __::Copy for Specialization {}
impl __::Clone for Specialization { fn clone(&self) -> Self { *self } }
impl __::Default for Specialization { fn default() -> Self { Self::DEFAULT } }
impl __::PartialEq for Specialization { fn eq(&self, other: &Self) -> bool { __FIELDS2.equal(0, self, other) } }
impl __::Debug for Specialization { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS2.debug(0, self, f) } }
impl __::Generated for Specialization { type Members = Self; }
static __FIELDS2: __::Fields = __::Fields::checked([
    __::size_of::<Specialization>(), __::offset_of!(Specialization, gamma), __::offset_of!(Specialization, bias),
], [
    12, 4, 8,
], "\
Specialization lit@0:u32 gamma@4:f32 bias@8:i32
");
impl __::SpecializationData for Specialization { const MAP_ENTRIES: &'static [__::MapEntry] = Self::MAP_ENTRIES; }
impl Specialization {
    /// The shader's own values.
    pub const DEFAULT: Self = Self { lit: 1, gamma: 2.2, bias: -3, ..Self::ZERO };
    /// Where each constant lies in `bytes`.
    pub const MAP_ENTRIES: &'static [__::MapEntry] = &[__::MapEntry { id: 0, offset: 0, size: 4 }, __::MapEntry { id: 3, offset: 4, size: 4 }, __::MapEntry { id: 4, offset: 8, size: 4 }];
    /// The data for `VkSpecializationInfo`.
    #[must_use]
    pub fn bytes(&self) -> &[u8] { __::bytes_of(self) }
}
/// What a Vulkan device needs.
pub const REQUIREMENTS: __::Requirements = __::requirements(1, 2, &[], &["runtimeDescriptorArray"], &[]);
const __CODE0: &[u32] = &__::words::<494>(super::__FILE0_0);
const __CODE1: &[u32] = &__::words::<617>(super::__FILE0_1);
/// Takes new builds of the same files. Gives the code to use, or how they no longer fit this module.
#[inline]
pub fn reload(files: [&[u8]; 2]) -> __::Reloaded<u32, 2> { __::reload(super::__SHADERS, 0, files) }
}
pub mod cull {
//! The interface of `fixtures/macro/cull.comp.spv`.
#![doc = "
| Constant | Where | What | Stages |
| --- | --- | --- | --- |
| `bindings::CAMERA` | set 0, binding 0 | uniform buffer | vertex, fragment |
| `bindings::LIGHTS` | set 0, binding 1 | read-only storage buffer | fragment, compute |
| `bindings::VISIBLE` | set 1, binding 0 | storage buffer | compute |
| `bindings::MATERIAL` | set 1, binding 1 | storage buffer | compute |
"]
use super::__;
pub use super::Camera;
pub use super::Lights;
pub use super::Light;
pub use super::Falloff;
pub use super::CullMaterial as Material;
/// The descriptors.
pub mod bindings {
    use super::__;
    /// `camera` at set 0, binding 0: uniform buffer. Stages: vertex, fragment.
    pub const CAMERA: __::UniformBuffer<super::super::Camera> = __::UniformBuffer::new(__::LayoutBinding::new("CAMERA", 0, 0, __::DescriptorKind::UniformBuffer, 0x11, 80), 80, 0);
    /// `lights` at set 0, binding 1: read-only storage buffer. Stages: fragment, compute.
    pub const LIGHTS: __::StorageBuffer<super::super::Lights, super::super::Light> = __::StorageBuffer::new(__::LayoutBinding::new("LIGHTS", 0, 1, __::DescriptorKind::StorageBuffer, 0x30, 64), 16, 48);
    /// `visible` at set 1, binding 0: storage buffer. Stages: compute.
    pub const VISIBLE: __::StorageBuffer<(), ::glam::Vec3> = __::StorageBuffer::new(__::LayoutBinding { access: __::Access::ReadWrite, ..__::LayoutBinding::new("VISIBLE", 1, 0, __::DescriptorKind::StorageBuffer, 0x20, 16) }, 0, 16);
    /// `material` at set 1, binding 1: storage buffer. Stages: compute.
    pub const MATERIAL: __::StorageBuffer<super::super::CullMaterial> = __::StorageBuffer::new(__::LayoutBinding { access: __::Access::ReadWrite, ..__::LayoutBinding::new("MATERIAL", 1, 1, __::DescriptorKind::StorageBuffer, 0x20, 32) }, 20, 0);
}
/// The descriptor sets and push-constant ranges of all stages.
pub const LAYOUT: __::Layout = __::Layout { sets: &[&[super::bindings::CAMERA.descriptor, super::bindings::LIGHTS.descriptor], &[bindings::VISIBLE.descriptor, bindings::MATERIAL.descriptor]], push_constant_ranges: &[] };
/// The entry points.
pub mod entry_points {
    use super::__;
    /// The compute shader `main` in `fixtures/macro/cull.comp.spv`.
    pub const COMPUTE: __::ShaderEntry = __::ShaderEntry::new(c"main", __::Stage::Compute, super::SPIRV, super::LAYOUT, __::None);
}
/// The specialization constants that are still open. `Default` gives the shader's values.
#[repr(C)]
pub struct Specialization {
    /// `uint workgroup_size_x`, with id 1.
    pub workgroup_size_x: u32,
}
impl Specialization {
    /// All zeros.
    pub const ZERO: Self = __::zeroed();
}
// SAFETY: each field is `Pod` and of a known size. With the padding fields, those sizes add up to
// the size that `Fields::checked` asserts, so the compiler has added no padding of its own.
unsafe impl __::Zeroable for Specialization {}
unsafe impl __::Pod for Specialization {}
impl __::Copy for Specialization {}
impl __::Clone for Specialization { fn clone(&self) -> Self { *self } }
impl __::Default for Specialization { fn default() -> Self { Self::DEFAULT } }
impl __::PartialEq for Specialization { fn eq(&self, other: &Self) -> bool { __FIELDS2.equal(0, self, other) } }
impl __::Debug for Specialization { fn fmt(&self, f: &mut __::Formatter<'_>) -> __::Formatted { __FIELDS2.debug(0, self, f) } }
impl __::Generated for Specialization { type Members = Self; }
static __FIELDS2: __::Fields = __::Fields::checked([
    __::size_of::<Specialization>(),
], [
    4,
], "\
Specialization workgroup_size_x@0:u32
");
impl __::SpecializationData for Specialization { const MAP_ENTRIES: &'static [__::MapEntry] = Self::MAP_ENTRIES; }
impl Specialization {
    /// The shader's own values.
    pub const DEFAULT: Self = Self { workgroup_size_x: 32, ..Self::ZERO };
    /// Where each constant lies in `bytes`.
    pub const MAP_ENTRIES: &'static [__::MapEntry] = &[__::MapEntry { id: 1, offset: 0, size: 4 }];
    /// The data for `VkSpecializationInfo`.
    #[must_use]
    pub fn bytes(&self) -> &[u8] { __::bytes_of(self) }
    /// The workgroup size of `entry_points::COMPUTE` under these values.
    #[must_use]
    pub const fn workgroup_size(&self) -> [u32; 3] { [self.workgroup_size_x as u32, 1, 1] }
}
/// What a Vulkan device needs.
pub const REQUIREMENTS: __::Requirements = __::requirements(1, 2, &[], &[], &[]);
/// The shader's code.
pub const SPIRV: &[u32] = &__::words::<401>(super::__FILE1_0);
/// Takes new builds of the same files. Gives the code to use, or how they no longer fit this module.
#[inline]
pub fn reload(files: [&[u8]; 1]) -> __::Reloaded<u32, 1> { __::reload(super::__SHADERS, 1, files) }
}
