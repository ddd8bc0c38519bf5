mod scene {
    //! Pipelines that share types and bindings.
    //!
    //! | Constant | Where | What | Stages |
    //! | --- | --- | --- | --- |
    //! | `bindings::CAMERA` | set 0, binding 0 | uniform buffer | vertex, fragment |
    //! | `bindings::LIGHTS` | set 0, binding 1 | read-only storage buffer | fragment, compute |
    #![allow(clippy::all, clippy::pedantic, clippy::nursery)]
    use facade::__private as __;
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
    const _: () = {
        ::core::assert!(
            __::size_of:: < Camera > () == 80 && __::fills(80, & [0, 64, 76], &
            [__::size_of:: < ::glam::Mat4 > (), __::size_of:: < ::glam::Vec3 > (),
            __::size_of:: < __::Padding < 4 > > ()]),
            "`Camera` does not have the shader's layout of 80 bytes; glam's `cuda` feature aligns its types further, so turn that off, or remove `math = glam`"
        );
    };
    unsafe impl __::Zeroable for Camera {}
    unsafe impl __::Pod for Camera {}
    impl __::Copy for Camera {}
    impl __::Clone for Camera {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl Camera {
        /// All zeros.
        pub const ZERO: Self = __::zeroed();
    }
    impl __::Default for Camera {
        #[inline]
        fn default() -> Self {
            Self::ZERO
        }
    }
    const _: () = {
        pub struct Camera {
            pub view_projection: ::glam::Mat4,
            pub eye: ::glam::Vec3,
        }
        impl Camera {
            #[inline]
            pub const fn __padded(self) -> self::Camera {
                self::Camera {
                    view_projection: self.view_projection,
                    eye: self.eye,
                    ..__::zeroed()
                }
            }
        }
        #[doc(hidden)]
        impl __::Generated for self::Camera {
            type Members = Camera;
        }
    };
    impl __::PartialEq for Camera {
        #[inline]
        fn eq(&self, other: &Self) -> bool {
            self.view_projection == other.view_projection && self.eye == other.eye
        }
    }
    impl __::Debug for Camera {
        #[inline]
        fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
            let mut f = f.debug_struct("Camera");
            f.field("view_projection", &self.view_projection);
            f.field("eye", &self.eye);
            f.finish()
        }
    }
    /// The shader's `Lights`: 16 bytes, and then a `Light` every 48 bytes.
    #[repr(C)]
    pub struct Lights {
        /// `uint count` at offset 0.
        pub count: u32,
        /// Padding.
        pub _pad0: __::Padding<12>,
    }
    const _: () = {
        ::core::assert!(
            __::size_of:: < Lights > () == 16 && __::fills(16, & [0, 4], & [__::size_of::
            < u32 > (), __::size_of:: < __::Padding < 12 > > ()]),
            "`Lights` does not have the shader's layout of 16 bytes"
        );
    };
    unsafe impl __::Zeroable for Lights {}
    unsafe impl __::Pod for Lights {}
    impl __::Copy for Lights {}
    impl __::Clone for Lights {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl Lights {
        /// All zeros.
        pub const ZERO: Self = __::zeroed();
    }
    impl __::Default for Lights {
        #[inline]
        fn default() -> Self {
            Self::ZERO
        }
    }
    const _: () = {
        pub struct Lights {
            pub count: u32,
        }
        impl Lights {
            #[inline]
            pub const fn __padded(self) -> self::Lights {
                self::Lights {
                    count: self.count,
                    ..__::zeroed()
                }
            }
        }
        #[doc(hidden)]
        impl __::Generated for self::Lights {
            type Members = Lights;
        }
    };
    impl __::PartialEq for Lights {
        #[inline]
        fn eq(&self, other: &Self) -> bool {
            self.count == other.count
        }
    }
    impl __::Debug for Lights {
        #[inline]
        fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
            let mut f = f.debug_struct("Lights");
            f.field("count", &self.count);
            f.finish()
        }
    }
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
    const _: () = {
        ::core::assert!(
            __::size_of:: < Light > () == 48 && __::fills(48, & [0, 12, 16, 32, 40], &
            [__::size_of:: < ::glam::Vec3 > (), __::size_of:: < u32 > (), __::size_of:: <
            ::glam::Vec4 > (), __::size_of:: < Falloff > (), __::size_of:: < __::Padding
            < 8 > > ()]),
            "`Light` does not have the shader's layout of 48 bytes; glam's `cuda` feature aligns its types further, so turn that off, or remove `math = glam`"
        );
    };
    unsafe impl __::Zeroable for Light {}
    unsafe impl __::Pod for Light {}
    impl __::Copy for Light {}
    impl __::Clone for Light {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl Light {
        /// All zeros.
        pub const ZERO: Self = __::zeroed();
    }
    impl __::Default for Light {
        #[inline]
        fn default() -> Self {
            Self::ZERO
        }
    }
    const _: () = {
        pub struct Light {
            pub position: ::glam::Vec3,
            pub kind: u32,
            pub color: ::glam::Vec4,
            pub falloff: self::Falloff,
        }
        impl Light {
            #[inline]
            pub const fn __padded(self) -> self::Light {
                self::Light {
                    position: self.position,
                    kind: self.kind,
                    color: self.color,
                    falloff: self.falloff,
                    ..__::zeroed()
                }
            }
        }
        #[doc(hidden)]
        impl __::Generated for self::Light {
            type Members = Light;
        }
    };
    impl __::PartialEq for Light {
        #[inline]
        fn eq(&self, other: &Self) -> bool {
            self.position == other.position && self.kind == other.kind
                && self.color == other.color && self.falloff == other.falloff
        }
    }
    impl __::Debug for Light {
        #[inline]
        fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
            let mut f = f.debug_struct("Light");
            f.field("position", &self.position);
            f.field("kind", &self.kind);
            f.field("color", &self.color);
            f.field("falloff", &self.falloff);
            f.finish()
        }
    }
    /// The shader's `Falloff`: 8 bytes.
    #[repr(C)]
    pub struct Falloff {
        /// `float near` at offset 0.
        pub near: f32,
        /// `float far` at offset 4.
        pub far: f32,
    }
    const _: () = {
        ::core::assert!(
            __::size_of:: < Falloff > () == 8 && __::fills(8, & [0, 4], & [__::size_of::
            < f32 > (), __::size_of:: < f32 > ()]),
            "`Falloff` does not have the shader's layout of 8 bytes"
        );
    };
    unsafe impl __::Zeroable for Falloff {}
    unsafe impl __::Pod for Falloff {}
    impl __::Copy for Falloff {}
    impl __::Clone for Falloff {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl Falloff {
        /// All zeros.
        pub const ZERO: Self = __::zeroed();
        #[doc(hidden)]
        #[inline]
        pub const fn __padded(self) -> Self {
            self
        }
    }
    impl __::Default for Falloff {
        #[inline]
        fn default() -> Self {
            Self::ZERO
        }
    }
    #[doc(hidden)]
    impl __::Generated for Falloff {
        type Members = Self;
    }
    impl __::PartialEq for Falloff {
        #[inline]
        fn eq(&self, other: &Self) -> bool {
            self.near == other.near && self.far == other.far
        }
    }
    impl __::Debug for Falloff {
        #[inline]
        fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
            let mut f = f.debug_struct("Falloff");
            f.field("near", &self.near);
            f.field("far", &self.far);
            f.finish()
        }
    }
    /// The shader's `Object`: 64 bytes.
    #[repr(C)]
    pub struct Object {
        /// `mat3 normalMatrix` at offset 0. Its columns are 16 bytes apart.
        pub normal_matrix: ::glam::Mat3A,
        /// `vec4 offset` at offset 48.
        pub offset: ::glam::Vec4,
    }
    const _: () = {
        ::core::assert!(
            __::size_of:: < Object > () == 64 && __::fills(64, & [0, 48], &
            [__::size_of:: < ::glam::Mat3A > (), __::size_of:: < ::glam::Vec4 > ()]),
            "`Object` does not have the shader's layout of 64 bytes; glam's `cuda` feature aligns its types further, so turn that off, or remove `math = glam`"
        );
    };
    unsafe impl __::Zeroable for Object {}
    unsafe impl __::Pod for Object {}
    impl __::Copy for Object {}
    impl __::Clone for Object {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl Object {
        /// All zeros.
        pub const ZERO: Self = __::zeroed();
        #[doc(hidden)]
        #[inline]
        pub const fn __padded(self) -> Self {
            self
        }
    }
    impl __::Default for Object {
        #[inline]
        fn default() -> Self {
            Self::ZERO
        }
    }
    #[doc(hidden)]
    impl __::Generated for Object {
        type Members = Self;
    }
    impl __::PartialEq for Object {
        #[inline]
        fn eq(&self, other: &Self) -> bool {
            self.normal_matrix == other.normal_matrix && self.offset == other.offset
        }
    }
    impl __::Debug for Object {
        #[inline]
        fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
            let mut f = f.debug_struct("Object");
            f.field("normal_matrix", &self.normal_matrix);
            f.field("offset", &self.offset);
            f.finish()
        }
    }
    /// The shader's `Material`: 16 bytes.
    #[repr(C)]
    pub struct MeshMaterial {
        /// `float roughness` at offset 0.
        pub roughness: f32,
        /// Padding.
        pub _pad0: __::Padding<12>,
    }
    const _: () = {
        ::core::assert!(
            __::size_of:: < MeshMaterial > () == 16 && __::fills(16, & [0, 4], &
            [__::size_of:: < f32 > (), __::size_of:: < __::Padding < 12 > > ()]),
            "`MeshMaterial` does not have the shader's layout of 16 bytes"
        );
    };
    unsafe impl __::Zeroable for MeshMaterial {}
    unsafe impl __::Pod for MeshMaterial {}
    impl __::Copy for MeshMaterial {}
    impl __::Clone for MeshMaterial {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl MeshMaterial {
        /// All zeros.
        pub const ZERO: Self = __::zeroed();
    }
    impl __::Default for MeshMaterial {
        #[inline]
        fn default() -> Self {
            Self::ZERO
        }
    }
    const _: () = {
        pub struct MeshMaterial {
            pub roughness: f32,
        }
        impl MeshMaterial {
            #[inline]
            pub const fn __padded(self) -> self::MeshMaterial {
                self::MeshMaterial {
                    roughness: self.roughness,
                    ..__::zeroed()
                }
            }
        }
        #[doc(hidden)]
        impl __::Generated for self::MeshMaterial {
            type Members = MeshMaterial;
        }
    };
    impl __::PartialEq for MeshMaterial {
        #[inline]
        fn eq(&self, other: &Self) -> bool {
            self.roughness == other.roughness
        }
    }
    impl __::Debug for MeshMaterial {
        #[inline]
        fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
            let mut f = f.debug_struct("MeshMaterial");
            f.field("roughness", &self.roughness);
            f.finish()
        }
    }
    /// The shader's `Draw`: 8 bytes.
    #[repr(C)]
    pub struct Draw {
        /// `float scale` at offset 0.
        pub scale: f32,
        /// `uint textureIndex` at offset 4.
        pub texture_index: u32,
    }
    const _: () = {
        ::core::assert!(
            __::size_of:: < Draw > () == 8 && __::fills(8, & [0, 4], & [__::size_of:: <
            f32 > (), __::size_of:: < u32 > ()]),
            "`Draw` does not have the shader's layout of 8 bytes"
        );
    };
    unsafe impl __::Zeroable for Draw {}
    unsafe impl __::Pod for Draw {}
    impl __::Copy for Draw {}
    impl __::Clone for Draw {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl Draw {
        /// All zeros.
        pub const ZERO: Self = __::zeroed();
        #[doc(hidden)]
        #[inline]
        pub const fn __padded(self) -> Self {
            self
        }
    }
    impl __::Default for Draw {
        #[inline]
        fn default() -> Self {
            Self::ZERO
        }
    }
    #[doc(hidden)]
    impl __::Generated for Draw {
        type Members = Self;
    }
    impl __::PartialEq for Draw {
        #[inline]
        fn eq(&self, other: &Self) -> bool {
            self.scale == other.scale && self.texture_index == other.texture_index
        }
    }
    impl __::Debug for Draw {
        #[inline]
        fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
            let mut f = f.debug_struct("Draw");
            f.field("scale", &self.scale);
            f.field("texture_index", &self.texture_index);
            f.finish()
        }
    }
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
    const _: () = {
        ::core::assert!(
            __::size_of:: < CullMaterial > () == 32 && __::fills(32, & [0, 16, 20], &
            [__::size_of:: < ::glam::Vec4 > (), __::size_of:: < u32 > (), __::size_of:: <
            __::Padding < 12 > > ()]),
            "`CullMaterial` does not have the shader's layout of 32 bytes; glam's `cuda` feature aligns its types further, so turn that off, or remove `math = glam`"
        );
    };
    unsafe impl __::Zeroable for CullMaterial {}
    unsafe impl __::Pod for CullMaterial {}
    impl __::Copy for CullMaterial {}
    impl __::Clone for CullMaterial {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl CullMaterial {
        /// All zeros.
        pub const ZERO: Self = __::zeroed();
    }
    impl __::Default for CullMaterial {
        #[inline]
        fn default() -> Self {
            Self::ZERO
        }
    }
    const _: () = {
        pub struct CullMaterial {
            pub albedo: ::glam::Vec4,
            pub uses: u32,
        }
        impl CullMaterial {
            #[inline]
            pub const fn __padded(self) -> self::CullMaterial {
                self::CullMaterial {
                    albedo: self.albedo,
                    uses: self.uses,
                    ..__::zeroed()
                }
            }
        }
        #[doc(hidden)]
        impl __::Generated for self::CullMaterial {
            type Members = CullMaterial;
        }
    };
    impl __::PartialEq for CullMaterial {
        #[inline]
        fn eq(&self, other: &Self) -> bool {
            self.albedo == other.albedo && self.uses == other.uses
        }
    }
    impl __::Debug for CullMaterial {
        #[inline]
        fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
            let mut f = f.debug_struct("CullMaterial");
            f.field("albedo", &self.albedo);
            f.field("uses", &self.uses);
            f.finish()
        }
    }
    const _: () = {
        {
            use __::NotPod as _;
            ::core::assert!(
                __::PodProbe:: < ::glam::Mat3A > ::IS_POD,
                "`glam::Mat3A` must be `Pod`; turn on glam's `bytemuck` feature in Cargo.toml"
            );
        }
        ::core::assert!(
            __::size_of:: < ::glam::Mat3A > () == 48,
            "`glam::Mat3A` must have 48 bytes, as in the shader"
        );
        {
            use __::NotPod as _;
            ::core::assert!(
                __::PodProbe:: < ::glam::Mat4 > ::IS_POD,
                "`glam::Mat4` must be `Pod`; turn on glam's `bytemuck` feature in Cargo.toml"
            );
        }
        ::core::assert!(
            __::size_of:: < ::glam::Mat4 > () == 64,
            "`glam::Mat4` must have 64 bytes, as in the shader"
        );
        {
            use __::NotPod as _;
            ::core::assert!(
                __::PodProbe:: < ::glam::Vec3 > ::IS_POD,
                "`glam::Vec3` must be `Pod`; turn on glam's `bytemuck` feature in Cargo.toml"
            );
        }
        ::core::assert!(
            __::size_of:: < ::glam::Vec3 > () == 12,
            "`glam::Vec3` must have 12 bytes, as in the shader"
        );
        {
            use __::NotPod as _;
            ::core::assert!(
                __::PodProbe:: < ::glam::Vec4 > ::IS_POD,
                "`glam::Vec4` must be `Pod`; turn on glam's `bytemuck` feature in Cargo.toml"
            );
        }
        ::core::assert!(
            __::size_of:: < ::glam::Vec4 > () == 16,
            "`glam::Vec4` must have 16 bytes, as in the shader"
        );
    };
    /// The descriptors.
    pub mod bindings {
        use super::__;
        /// `camera` at set 0, binding 0: uniform buffer. Stages: vertex, fragment.
        pub const CAMERA: __::UniformBuffer<super::Camera> = __::UniformBuffer::new(
                __::LayoutBinding {
                    name: "CAMERA",
                    set: 0,
                    binding: 0,
                    kind: __::DescriptorKind::UniformBuffer,
                    stages: __::Stages::VERTEX.union(__::Stages::FRAGMENT),
                    min_size: 80,
                    contents: __::Contents {
                        layout: 1701305525,
                        names: 1034202596,
                    },
                    ..__::LayoutBinding::DEFAULT
                },
                __::BlockSizes {
                    header: 80,
                    element_stride: 0,
                },
            )
            .used_as(__::Usage::STATIC.union(__::Usage::READ));
        /// `lights` at set 0, binding 1: read-only storage buffer. Stages: fragment, compute.
        pub const LIGHTS: __::StorageBuffer<super::Lights, super::Light> = __::StorageBuffer::new(
                __::LayoutBinding {
                    name: "LIGHTS",
                    set: 0,
                    binding: 1,
                    kind: __::DescriptorKind::StorageBuffer,
                    stages: __::Stages::FRAGMENT.union(__::Stages::COMPUTE),
                    min_size: 64,
                    contents: __::Contents {
                        layout: 1090068440,
                        names: 978977309,
                    },
                    ..__::LayoutBinding::DEFAULT
                },
                __::BlockSizes {
                    header: 16,
                    element_stride: 48,
                },
            )
            .used_as(__::Usage::STATIC.union(__::Usage::READ));
    }
    /// A struct for each descriptor set, with a field for each binding.
    pub mod sets {
        use super::__;
        /// Descriptor set 0, for `VkSet`'s `vk_update` and `vk_push`, and `WgpuSet`'s `wgpu_group`.
        #[derive(Clone, Copy, Debug)]
        pub struct Set0<A: __::Api> {
            /// `camera` at set 0, binding 0: uniform buffer. Stages: vertex, fragment.
            pub camera: A::Buffer<__::UniformBuffer<super::Camera>>,
            /// `lights` at set 0, binding 1: read-only storage buffer. Stages: fragment, compute.
            pub lights: A::Buffer<__::StorageBuffer<super::Lights, super::Light>>,
        }
        impl<A: __::Api> __::TypedSet<A> for Set0<A> {
            const NUMBER: u32 = 0u32;
            #[inline]
            fn with_entries<R>(
                &self,
                then: impl __::FnOnce(&mut [A::Entry<'_>]) -> R,
            ) -> R {
                then(
                    &mut [
                        __::Bindable::<
                            A,
                        >::entry(
                            __::from_ref(&self.camera),
                            const {
                                &__::SetTarget::buffer(
                                    super::bindings::CAMERA.descriptor(),
                                    __::BlockSizes {
                                        header: 80,
                                        element_stride: 0,
                                    },
                                )
                            },
                            &mut __::None,
                        ),
                        __::Bindable::<
                            A,
                        >::entry(
                            __::from_ref(&self.lights),
                            const {
                                &__::SetTarget::buffer(
                                    super::bindings::LIGHTS.descriptor(),
                                    __::BlockSizes {
                                        header: 16,
                                        element_stride: 48,
                                    },
                                )
                            },
                            &mut __::None,
                        ),
                    ],
                )
            }
        }
        impl<A: __::Api> __::WholeSet for Set0<A> {}
    }
    pub mod mesh {
        //! The interface of `fixtures/macro/mesh.vert.spv`, `fixtures/macro/mesh.frag.spv`.
        //!
        //! | Constant | Where | What | Stages |
        //! | --- | --- | --- | --- |
        //! | `bindings::CAMERA` | set 0, binding 0 | uniform buffer | vertex, fragment |
        //! | `bindings::LIGHTS` | set 0, binding 1 | read-only storage buffer | fragment, compute |
        //! | `bindings::OBJECT` | set 1, binding 0 | uniform buffer | vertex |
        //! | `bindings::MATERIAL` | set 1, binding 1 | uniform buffer | fragment |
        //! | `bindings::TEXTURES` | set 3, binding 0 | combined image sampler, any number of them | fragment |
        //! | `push_constants::DRAW` | offset 0 | 8 bytes | vertex, fragment |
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
            pub const CAMERA: __::UniformBuffer<super::super::Camera> = __::UniformBuffer::new(
                    __::LayoutBinding {
                        name: "CAMERA",
                        set: 0,
                        binding: 0,
                        kind: __::DescriptorKind::UniformBuffer,
                        stages: __::Stages::VERTEX.union(__::Stages::FRAGMENT),
                        min_size: 80,
                        contents: __::Contents {
                            layout: 1701305525,
                            names: 1034202596,
                        },
                        ..__::LayoutBinding::DEFAULT
                    },
                    __::BlockSizes {
                        header: 80,
                        element_stride: 0,
                    },
                )
                .used_as(__::Usage::STATIC.union(__::Usage::READ));
            /// `lights` at set 0, binding 1: read-only storage buffer. Stages: fragment, compute.
            pub const LIGHTS: __::StorageBuffer<
                super::super::Lights,
                super::super::Light,
            > = __::StorageBuffer::new(
                    __::LayoutBinding {
                        name: "LIGHTS",
                        set: 0,
                        binding: 1,
                        kind: __::DescriptorKind::StorageBuffer,
                        stages: __::Stages::FRAGMENT.union(__::Stages::COMPUTE),
                        min_size: 64,
                        contents: __::Contents {
                            layout: 1090068440,
                            names: 978977309,
                        },
                        ..__::LayoutBinding::DEFAULT
                    },
                    __::BlockSizes {
                        header: 16,
                        element_stride: 48,
                    },
                )
                .used_as(__::Usage::STATIC.union(__::Usage::READ));
            /// `object` at set 1, binding 0: uniform buffer. Stages: vertex.
            pub const OBJECT: __::UniformBuffer<super::super::Object> = __::UniformBuffer::new(
                    __::LayoutBinding {
                        name: "OBJECT",
                        set: 1,
                        binding: 0,
                        kind: __::DescriptorKind::UniformBuffer,
                        stages: __::Stages::VERTEX,
                        min_size: 64,
                        contents: __::Contents {
                            layout: 2294467328,
                            names: 3681399186,
                        },
                        ..__::LayoutBinding::DEFAULT
                    },
                    __::BlockSizes {
                        header: 64,
                        element_stride: 0,
                    },
                )
                .used_as(__::Usage::STATIC.union(__::Usage::READ));
            /// `material` at set 1, binding 1: uniform buffer. Stages: fragment.
            pub const MATERIAL: __::UniformBuffer<super::super::MeshMaterial> = __::UniformBuffer::new(
                    __::LayoutBinding {
                        name: "MATERIAL",
                        set: 1,
                        binding: 1,
                        kind: __::DescriptorKind::UniformBuffer,
                        stages: __::Stages::FRAGMENT,
                        min_size: 4,
                        contents: __::Contents {
                            layout: 2229743630,
                            names: 3338008839,
                        },
                        ..__::LayoutBinding::DEFAULT
                    },
                    __::BlockSizes {
                        header: 16,
                        element_stride: 0,
                    },
                )
                .used_as(__::Usage::STATIC.union(__::Usage::READ));
            /// `textures` at set 3, binding 0: combined image sampler, any number of them. Stages: fragment.
            pub const TEXTURES: __::CombinedImageSampler = __::CombinedImageSampler::new(__::LayoutBinding {
                    name: "TEXTURES",
                    set: 3,
                    binding: 0,
                    kind: __::DescriptorKind::CombinedImageSampler,
                    stages: __::Stages::FRAGMENT,
                    count: __::Count::Unbounded,
                    array: true,
                    image: __::Some(__::ImageInfo {
                        dimension: __::Dimension::D2,
                        arrayed: false,
                        multisampled: false,
                        depth: false,
                        storage: false,
                        format: __::spirv::ImageFormat::UNKNOWN,
                        sample_type: __::Scalar::F32,
                    }),
                    ..__::LayoutBinding::DEFAULT
                })
                .used_as(__::Usage::STATIC.union(__::Usage::READ));
        }
        /// The push constants.
        pub mod push_constants {
            use super::__;
            /// `draw`: 8 bytes at offset 0. Stages: vertex, fragment.
            pub const DRAW: __::PushConstants<super::super::Draw> = __::PushConstants::new(
                __::PushConstantRange {
                    stages: __::Stages::VERTEX.union(__::Stages::FRAGMENT),
                    offset: 0,
                    size: 8,
                },
                __::None,
            );
        }
        /// A struct for each descriptor set, with a field for each binding.
        pub mod sets {
            use super::__;
            pub use super::super::sets::*;
            /// Descriptor set 1, for `VkSet`'s `vk_update` and `vk_push`, and `WgpuSet`'s `wgpu_group`.
            #[derive(Clone, Copy, Debug)]
            pub struct Set1<A: __::Api> {
                /// `object` at set 1, binding 0: uniform buffer. Stages: vertex.
                pub object: A::Buffer<__::UniformBuffer<super::super::Object>>,
                /// `material` at set 1, binding 1: uniform buffer. Stages: fragment.
                pub material: A::Buffer<__::UniformBuffer<super::super::MeshMaterial>>,
            }
            impl<A: __::Api> __::TypedSet<A> for Set1<A> {
                const NUMBER: u32 = 1u32;
                #[inline]
                fn with_entries<R>(
                    &self,
                    then: impl __::FnOnce(&mut [A::Entry<'_>]) -> R,
                ) -> R {
                    then(
                        &mut [
                            __::Bindable::<
                                A,
                            >::entry(
                                __::from_ref(&self.object),
                                const {
                                    &__::SetTarget::buffer(
                                        super::bindings::OBJECT.descriptor(),
                                        __::BlockSizes {
                                            header: 64,
                                            element_stride: 0,
                                        },
                                    )
                                },
                                &mut __::None,
                            ),
                            __::Bindable::<
                                A,
                            >::entry(
                                __::from_ref(&self.material),
                                const {
                                    &__::SetTarget::buffer(
                                        super::bindings::MATERIAL.descriptor(),
                                        __::BlockSizes {
                                            header: 16,
                                            element_stride: 0,
                                        },
                                    )
                                },
                                &mut __::None,
                            ),
                        ],
                    )
                }
            }
            impl<A: __::Api> __::WholeSet for Set1<A> {}
        }
        /// The descriptor sets and push-constant ranges of all stages.
        pub const LAYOUT: __::Layout = __::Layout {
            sets: &[
                &[
                    super::bindings::CAMERA.descriptor(),
                    super::bindings::LIGHTS.descriptor(),
                ],
                &[bindings::OBJECT.descriptor(), bindings::MATERIAL.descriptor()],
                &[],
                &[bindings::TEXTURES.descriptor()],
            ],
            push_constant_ranges: &[
                __::PushConstantRange {
                    stages: __::Stages::VERTEX.union(__::Stages::FRAGMENT),
                    offset: 0,
                    size: 8,
                },
            ],
        };
        /// The entry points.
        pub mod entry_points {
            use super::__;
            /// The vertex shader `main` in `fixtures/macro/mesh.vert.spv`.
            pub const VERTEX: __::ShaderEntry<u32> = __::ShaderEntry::new(
                c"main",
                __::Stage::Vertex,
                super::__CODE0,
                super::LAYOUT,
                __::None,
            );
            /// The fragment shader `main` in `fixtures/macro/mesh.frag.spv`.
            pub const FRAGMENT: __::ShaderEntry<u32> = __::ShaderEntry::new(
                c"main",
                __::Stage::Fragment,
                super::__CODE1,
                super::LAYOUT,
                __::None,
            );
        }
        /// The entry points, for SDL3's GPU API.
        #[derive(Clone, Copy, __::Debug)]
        pub enum Sdl3 {}
        impl Sdl3 {
            /// SDL cannot run this shader.
            #[deprecated(
                note = "SDL cannot run this vertex shader: `CAMERA` (set 0, binding 0) is in the wrong set; SDL has this stage's uniform buffers in set 1\nSDL has no push constants; make `draw` a uniform buffer"
            )]
            pub const VERTEX: __::sdl3::BreaksSdlRules = ::core::panic!(
                "{}",
                "SDL cannot run this vertex shader: `CAMERA` (set 0, binding 0) is in the wrong set; SDL has this stage's uniform buffers in set 1\nSDL has no push constants; make `draw` a uniform buffer"
            );
            /// SDL cannot run this shader.
            #[deprecated(
                note = "SDL cannot run this fragment shader: `TEXTURES` (set 3, binding 0) is in the wrong set; SDL has this stage's sampled textures in set 2\n`CAMERA` (set 0, binding 0) is in the wrong set; SDL has this stage's uniform buffers in set 3\n`MATERIAL` (set 1, binding 1) is in the wrong set; SDL has this stage's uniform buffers in set 3\n`LIGHTS` (set 0, binding 1) is in the wrong set; SDL has this stage's read-only storage buffers in set 2\nSDL has no push constants; make `draw` a uniform buffer"
            )]
            pub const FRAGMENT: __::sdl3::BreaksSdlRules = ::core::panic!(
                "{}",
                "SDL cannot run this fragment shader: `TEXTURES` (set 3, binding 0) is in the wrong set; SDL has this stage's sampled textures in set 2\n`CAMERA` (set 0, binding 0) is in the wrong set; SDL has this stage's uniform buffers in set 3\n`MATERIAL` (set 1, binding 1) is in the wrong set; SDL has this stage's uniform buffers in set 3\n`LIGHTS` (set 0, binding 1) is in the wrong set; SDL has this stage's read-only storage buffers in set 2\nSDL has no push constants; make `draw` a uniform buffer"
            );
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
            const _: () = {
                ::core::assert!(
                    __::size_of:: < Vertex > () == 28 && __::fills(28, & [0, 12], &
                    [__::size_of:: < ::glam::Vec3 > (), __::size_of:: < [f32; 4] > ()]),
                    "`Vertex` does not have the shader's layout of 28 bytes; glam's `cuda` feature aligns its types further, so turn that off, or remove `math = glam`"
                );
            };
            unsafe impl __::Zeroable for Vertex {}
            unsafe impl __::Pod for Vertex {}
            impl __::Copy for Vertex {}
            impl __::Clone for Vertex {
                #[inline]
                fn clone(&self) -> Self {
                    *self
                }
            }
            impl Vertex {
                /// All zeros.
                pub const ZERO: Self = __::zeroed();
                #[doc(hidden)]
                #[inline]
                pub const fn __padded(self) -> Self {
                    self
                }
            }
            impl __::Default for Vertex {
                #[inline]
                fn default() -> Self {
                    Self::ZERO
                }
            }
            #[doc(hidden)]
            impl __::Generated for Vertex {
                type Members = Self;
            }
            impl __::PartialEq for Vertex {
                #[inline]
                fn eq(&self, other: &Self) -> bool {
                    self.position == other.position && self.color == other.color
                }
            }
            impl __::Debug for Vertex {
                #[inline]
                fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
                    let mut f = f.debug_struct("Vertex");
                    f.field("position", &self.position);
                    f.field("color", &self.color);
                    f.finish()
                }
            }
            /// What vertex buffer 1 holds for each instance: 64 bytes.
            #[repr(C)]
            pub struct Instance {
                /// `mat4 placement` at location 4, stored as `Float32x4` at offset 0.
                pub placement: ::glam::Mat4,
            }
            const _: () = {
                ::core::assert!(
                    __::size_of:: < Instance > () == 64 && __::fills(64, & [0], &
                    [__::size_of:: < ::glam::Mat4 > ()]),
                    "`Instance` does not have the shader's layout of 64 bytes; glam's `cuda` feature aligns its types further, so turn that off, or remove `math = glam`"
                );
            };
            unsafe impl __::Zeroable for Instance {}
            unsafe impl __::Pod for Instance {}
            impl __::Copy for Instance {}
            impl __::Clone for Instance {
                #[inline]
                fn clone(&self) -> Self {
                    *self
                }
            }
            impl Instance {
                /// All zeros.
                pub const ZERO: Self = __::zeroed();
                #[doc(hidden)]
                #[inline]
                pub const fn __padded(self) -> Self {
                    self
                }
            }
            impl __::Default for Instance {
                #[inline]
                fn default() -> Self {
                    Self::ZERO
                }
            }
            #[doc(hidden)]
            impl __::Generated for Instance {
                type Members = Self;
            }
            impl __::PartialEq for Instance {
                #[inline]
                fn eq(&self, other: &Self) -> bool {
                    self.placement == other.placement
                }
            }
            impl __::Debug for Instance {
                #[inline]
                fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
                    let mut f = f.debug_struct("Instance");
                    f.field("placement", &self.placement);
                    f.finish()
                }
            }
            const _: () = {
                {
                    use __::NotPod as _;
                    ::core::assert!(
                        __::PodProbe:: < ::glam::Mat4 > ::IS_POD,
                        "`glam::Mat4` must be `Pod`; turn on glam's `bytemuck` feature in Cargo.toml"
                    );
                }
                ::core::assert!(
                    __::size_of:: < ::glam::Mat4 > () == 64,
                    "`glam::Mat4` must have 64 bytes, as in the shader"
                );
                {
                    use __::NotPod as _;
                    ::core::assert!(
                        __::PodProbe:: < ::glam::Vec3 > ::IS_POD,
                        "`glam::Vec3` must be `Pod`; turn on glam's `bytemuck` feature in Cargo.toml"
                    );
                }
                ::core::assert!(
                    __::size_of:: < ::glam::Vec3 > () == 12,
                    "`glam::Vec3` must have 12 bytes, as in the shader"
                );
            };
            impl Vertex {
                /// The location, offset and format of each attribute.
                pub const ATTRIBUTES: &'static [__::VertexAttribute] = &[
                    __::VertexAttribute {
                        location: 0,
                        offset: 0,
                        format: __::VertexFormat::Float32x3,
                        semantic: __::None,
                    },
                    __::VertexAttribute {
                        location: 1,
                        offset: 12,
                        format: __::VertexFormat::Float32x4,
                        semantic: __::None,
                    },
                ];
                /// The size of one element of the buffer.
                pub const STRIDE: u32 = 28;
            }
            /// The buffer that holds `Vertex`.
            pub const VERTEX: __::VertexBuffer = __::VertexBuffer {
                binding: 0,
                stride: Vertex::STRIDE,
                step: __::StepMode::Vertex,
                attributes: Vertex::ATTRIBUTES,
            };
            impl Instance {
                /// The location, offset and format of each attribute.
                pub const ATTRIBUTES: &'static [__::VertexAttribute] = &[
                    __::VertexAttribute {
                        location: 4,
                        offset: 0,
                        format: __::VertexFormat::Float32x4,
                        semantic: __::None,
                    },
                    __::VertexAttribute {
                        location: 5,
                        offset: 16,
                        format: __::VertexFormat::Float32x4,
                        semantic: __::None,
                    },
                    __::VertexAttribute {
                        location: 6,
                        offset: 32,
                        format: __::VertexFormat::Float32x4,
                        semantic: __::None,
                    },
                    __::VertexAttribute {
                        location: 7,
                        offset: 48,
                        format: __::VertexFormat::Float32x4,
                        semantic: __::None,
                    },
                ];
                /// The size of one element of the buffer.
                pub const STRIDE: u32 = 64;
            }
            /// The buffer that holds `Instance`.
            pub const INSTANCE: __::VertexBuffer = __::VertexBuffer {
                binding: 1,
                stride: Instance::STRIDE,
                step: __::StepMode::Instance,
                attributes: Instance::ATTRIBUTES,
            };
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
        const _: () = {
            ::core::assert!(
                __::size_of:: < Specialization > () == 12 && __::fills(12, & [0, 4, 8], &
                [__::size_of:: < u32 > (), __::size_of:: < f32 > (), __::size_of:: < i32
                > ()]), "`Specialization` does not have the shader's layout of 12 bytes"
            );
        };
        unsafe impl __::Zeroable for Specialization {}
        unsafe impl __::Pod for Specialization {}
        impl __::Copy for Specialization {}
        impl __::Clone for Specialization {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }
        impl Specialization {
            /// All zeros.
            #[doc(hidden)]
            #[deprecated = "this drops the shader's own values; use `Specialization::DEFAULT`"]
            pub const ZERO: Self = __::zeroed();
            #[doc(hidden)]
            #[inline]
            pub const fn __padded(self) -> Self {
                self
            }
        }
        impl __::Default for Specialization {
            #[inline]
            fn default() -> Self {
                Self::DEFAULT
            }
        }
        #[doc(hidden)]
        impl __::Generated for Specialization {
            type Members = Self;
        }
        impl __::PartialEq for Specialization {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.lit == other.lit && self.gamma == other.gamma
                    && self.bias == other.bias
            }
        }
        impl __::Debug for Specialization {
            #[inline]
            fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
                let mut f = f.debug_struct("Specialization");
                f.field("lit", &self.lit);
                f.field("gamma", &self.gamma);
                f.field("bias", &self.bias);
                f.finish()
            }
        }
        impl Specialization {
            /// The shader's own values.
            pub const DEFAULT: Self = Self {
                lit: 1,
                gamma: 2.2,
                bias: -3,
                ..__::zeroed()
            };
            /// Where each constant lies in `bytes`.
            pub const MAP_ENTRIES: &'static [__::MapEntry] = &[
                __::MapEntry {
                    id: 0,
                    offset: 0,
                    size: 4,
                },
                __::MapEntry {
                    id: 3,
                    offset: 4,
                    size: 4,
                },
                __::MapEntry {
                    id: 4,
                    offset: 8,
                    size: 4,
                },
            ];
            /// The data for `VkSpecializationInfo`.
            #[must_use]
            pub fn bytes(&self) -> &[u8] {
                __::bytes_of(self)
            }
        }
        impl __::SpecializationData for Specialization {
            const MAP_ENTRIES: &'static [__::MapEntry] = Self::MAP_ENTRIES;
        }
        /// What a Vulkan device needs.
        pub const REQUIREMENTS: __::Requirements = __::Requirements {
            vulkan_version: (1, 2),
            extensions: &[],
            features: &[
                "runtimeDescriptorArray",
                "shaderSampledImageArrayDynamicIndexing",
            ],
            properties: &[],
            unknown: &[],
            shared_memory: __::SharedMemory {
                compute: 0,
                task: 0,
                mesh: 0,
            },
        };
        const __CODE0: &[u32] = &__::words::<494>(super::__FILE0_0);
        const __CODE1: &[u32] = &__::words::<617>(super::__FILE0_1);
        /// Takes new builds of the same files. Gives the code to use, or how they no longer fit this module.
        #[inline]
        pub fn reload(
            files: [&[u8]; 2],
        ) -> __::Result<[__::Vec<u32>; 2], __::ReloadError> {
            super::__build().reload_array(0, files)
        }
        const __ORIGINS: __::Origins = __::Origins {
            build: super::__build,
            member: 0,
            files: &[
                __::Origin::Compiled("$CRATE/fixtures/macro/mesh.vert.spv"),
                __::Origin::Compiled("$CRATE/fixtures/macro/mesh.frag.spv"),
            ],
            held: &[],
            sources: &[],
        };
        /// The entry points, layout, vertex buffers and requirements as one value, which can be reloaded.
        pub const PIPELINE: __::Pipeline<u32> = __::Pipeline::new(
            "mesh",
            &[entry_points::VERTEX, entry_points::FRAGMENT],
            &[0, 1],
            LAYOUT,
            vertex::BUFFERS,
            REQUIREMENTS,
            &__ORIGINS,
        );
    }
    pub mod cull {
        //! The interface of `fixtures/macro/cull.comp.spv`.
        //!
        //! | Constant | Where | What | Stages |
        //! | --- | --- | --- | --- |
        //! | `bindings::CAMERA` | set 0, binding 0 | uniform buffer | vertex, fragment |
        //! | `bindings::LIGHTS` | set 0, binding 1 | read-only storage buffer | fragment, compute |
        //! | `bindings::VISIBLE` | set 1, binding 0 | storage buffer | compute |
        //! | `bindings::MATERIAL` | set 1, binding 1 | storage buffer | compute |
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
            pub const CAMERA: __::UniformBuffer<super::super::Camera> = __::UniformBuffer::new(
                    __::LayoutBinding {
                        name: "CAMERA",
                        set: 0,
                        binding: 0,
                        kind: __::DescriptorKind::UniformBuffer,
                        stages: __::Stages::VERTEX.union(__::Stages::FRAGMENT),
                        min_size: 80,
                        contents: __::Contents {
                            layout: 1701305525,
                            names: 1034202596,
                        },
                        ..__::LayoutBinding::DEFAULT
                    },
                    __::BlockSizes {
                        header: 80,
                        element_stride: 0,
                    },
                )
                .used_as(__::Usage::empty());
            /// `lights` at set 0, binding 1: read-only storage buffer. Stages: fragment, compute.
            pub const LIGHTS: __::StorageBuffer<
                super::super::Lights,
                super::super::Light,
            > = __::StorageBuffer::new(
                    __::LayoutBinding {
                        name: "LIGHTS",
                        set: 0,
                        binding: 1,
                        kind: __::DescriptorKind::StorageBuffer,
                        stages: __::Stages::FRAGMENT.union(__::Stages::COMPUTE),
                        min_size: 64,
                        contents: __::Contents {
                            layout: 1090068440,
                            names: 978977309,
                        },
                        ..__::LayoutBinding::DEFAULT
                    },
                    __::BlockSizes {
                        header: 16,
                        element_stride: 48,
                    },
                )
                .used_as(__::Usage::STATIC.union(__::Usage::READ));
            /// `visible` at set 1, binding 0: storage buffer. Stages: compute.
            pub const VISIBLE: __::StorageBuffer<(), ::glam::Vec3> = __::StorageBuffer::new(
                    __::LayoutBinding {
                        name: "VISIBLE",
                        set: 1,
                        binding: 0,
                        kind: __::DescriptorKind::StorageBuffer,
                        stages: __::Stages::COMPUTE,
                        access: __::Access::ReadWrite,
                        min_size: 16,
                        contents: __::Contents {
                            layout: 1624273723,
                            names: 3191908047,
                        },
                        ..__::LayoutBinding::DEFAULT
                    },
                    __::BlockSizes {
                        header: 0,
                        element_stride: 16,
                    },
                )
                .used_as(__::Usage::STATIC.union(__::Usage::WRITE));
            /// `material` at set 1, binding 1: storage buffer. Stages: compute.
            pub const MATERIAL: __::StorageBuffer<super::super::CullMaterial> = __::StorageBuffer::new(
                    __::LayoutBinding {
                        name: "MATERIAL",
                        set: 1,
                        binding: 1,
                        kind: __::DescriptorKind::StorageBuffer,
                        stages: __::Stages::COMPUTE,
                        access: __::Access::ReadWrite,
                        min_size: 32,
                        contents: __::Contents {
                            layout: 2616418578,
                            names: 3713730567,
                        },
                        ..__::LayoutBinding::DEFAULT
                    },
                    __::BlockSizes {
                        header: 20,
                        element_stride: 0,
                    },
                )
                .used_as(__::Usage::STATIC.union(__::Usage::READ));
        }
        /// A struct for each descriptor set, with a field for each binding.
        pub mod sets {
            use super::__;
            pub use super::super::sets::*;
            /// Descriptor set 1, for `VkSet`'s `vk_update` and `vk_push`, and `WgpuSet`'s `wgpu_group`.
            #[derive(Clone, Copy, Debug)]
            pub struct Set1<A: __::Api> {
                /// `visible` at set 1, binding 0: storage buffer. Stages: compute.
                pub visible: A::Buffer<__::StorageBuffer<(), ::glam::Vec3>>,
                /// `material` at set 1, binding 1: storage buffer. Stages: compute.
                pub material: A::Buffer<__::StorageBuffer<super::super::CullMaterial>>,
            }
            impl<A: __::Api> __::TypedSet<A> for Set1<A> {
                const NUMBER: u32 = 1u32;
                #[inline]
                fn with_entries<R>(
                    &self,
                    then: impl __::FnOnce(&mut [A::Entry<'_>]) -> R,
                ) -> R {
                    then(
                        &mut [
                            __::Bindable::<
                                A,
                            >::entry(
                                __::from_ref(&self.visible),
                                const {
                                    &__::SetTarget::buffer(
                                        super::bindings::VISIBLE.descriptor(),
                                        __::BlockSizes {
                                            header: 0,
                                            element_stride: 16,
                                        },
                                    )
                                },
                                &mut __::None,
                            ),
                            __::Bindable::<
                                A,
                            >::entry(
                                __::from_ref(&self.material),
                                const {
                                    &__::SetTarget::buffer(
                                        super::bindings::MATERIAL.descriptor(),
                                        __::BlockSizes {
                                            header: 20,
                                            element_stride: 0,
                                        },
                                    )
                                },
                                &mut __::None,
                            ),
                        ],
                    )
                }
            }
            impl<A: __::Api> __::WholeSet for Set1<A> {}
        }
        /// The descriptor sets and push-constant ranges of all stages.
        pub const LAYOUT: __::Layout = __::Layout {
            sets: &[
                &[
                    super::bindings::CAMERA.descriptor(),
                    super::bindings::LIGHTS.descriptor(),
                ],
                &[bindings::VISIBLE.descriptor(), bindings::MATERIAL.descriptor()],
            ],
            push_constant_ranges: &[],
        };
        /// The entry points.
        pub mod entry_points {
            use super::__;
            /// The compute shader `main` in `fixtures/macro/cull.comp.spv`.
            pub const COMPUTE: __::ShaderEntry<u32> = __::ShaderEntry::new(
                c"main",
                __::Stage::Compute,
                super::SPIRV,
                super::LAYOUT,
                __::None,
            );
        }
        /// The entry points, for SDL3's GPU API.
        #[derive(Clone, Copy, __::Debug)]
        pub enum Sdl3 {}
        impl Sdl3 {
            /// SDL cannot run this shader.
            #[deprecated(
                note = "SDL cannot run this compute shader: `LIGHTS` (set 0, binding 1) must have the number 0, as SDL numbers a set from 0 without gaps; compilers drop the bindings that a shader does not use"
            )]
            pub const COMPUTE: __::sdl3::BreaksSdlRules = ::core::panic!(
                "{}",
                "SDL cannot run this compute shader: `LIGHTS` (set 0, binding 1) must have the number 0, as SDL numbers a set from 0 without gaps; compilers drop the bindings that a shader does not use"
            );
        }
        /// The specialization constants that are still open. `Default` gives the shader's values.
        #[repr(C)]
        pub struct Specialization {
            /// `uint workgroup_size_x`, with id 1.
            pub workgroup_size_x: u32,
        }
        const _: () = {
            ::core::assert!(
                __::size_of:: < Specialization > () == 4 && __::fills(4, & [0], &
                [__::size_of:: < u32 > ()]),
                "`Specialization` does not have the shader's layout of 4 bytes"
            );
        };
        unsafe impl __::Zeroable for Specialization {}
        unsafe impl __::Pod for Specialization {}
        impl __::Copy for Specialization {}
        impl __::Clone for Specialization {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }
        impl Specialization {
            /// All zeros.
            #[doc(hidden)]
            #[deprecated = "this drops the shader's own values; use `Specialization::DEFAULT`"]
            pub const ZERO: Self = __::zeroed();
            #[doc(hidden)]
            #[inline]
            pub const fn __padded(self) -> Self {
                self
            }
        }
        impl __::Default for Specialization {
            #[inline]
            fn default() -> Self {
                Self::DEFAULT
            }
        }
        #[doc(hidden)]
        impl __::Generated for Specialization {
            type Members = Self;
        }
        impl __::PartialEq for Specialization {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.workgroup_size_x == other.workgroup_size_x
            }
        }
        impl __::Debug for Specialization {
            #[inline]
            fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
                let mut f = f.debug_struct("Specialization");
                f.field("workgroup_size_x", &self.workgroup_size_x);
                f.finish()
            }
        }
        impl Specialization {
            /// The shader's own values.
            pub const DEFAULT: Self = Self {
                workgroup_size_x: 32,
                ..__::zeroed()
            };
            /// Where each constant lies in `bytes`.
            pub const MAP_ENTRIES: &'static [__::MapEntry] = &[
                __::MapEntry {
                    id: 1,
                    offset: 0,
                    size: 4,
                },
            ];
            /// The data for `VkSpecializationInfo`.
            #[must_use]
            pub fn bytes(&self) -> &[u8] {
                __::bytes_of(self)
            }
            /// The workgroup size of `entry_points::COMPUTE` under these values.
            #[must_use]
            pub const fn workgroup_size(&self) -> [u32; 3] {
                [self.workgroup_size_x as u32, 1, 1]
            }
            /// The workgroup size of `entry_points::COMPUTE` under these values.
            /// It fails if an axis would be zero or undefined, as after a division by zero.
            pub fn try_workgroup_size(
                &self,
            ) -> __::Result<[u32; 3], __::SpecializeError> {
                __::workgroup_size(&entry_points::COMPUTE, self)
            }
        }
        impl __::SpecializationData for Specialization {
            const MAP_ENTRIES: &'static [__::MapEntry] = Self::MAP_ENTRIES;
        }
        /// What a Vulkan device needs.
        pub const REQUIREMENTS: __::Requirements = __::Requirements {
            vulkan_version: (1, 2),
            extensions: &[],
            features: &[],
            properties: &[],
            unknown: &[],
            shared_memory: __::SharedMemory {
                compute: 0,
                task: 0,
                mesh: 0,
            },
        };
        /// The shader's code.
        pub const SPIRV: &[u32] = &__::words::<401>(super::__FILE1_0);
        /// Takes new builds of the same files. Gives the code to use, or how they no longer fit this module.
        #[inline]
        pub fn reload(
            files: [&[u8]; 1],
        ) -> __::Result<[__::Vec<u32>; 1], __::ReloadError> {
            super::__build().reload_array(1, files)
        }
        const __ORIGINS: __::Origins = __::Origins {
            build: super::__build,
            member: 1,
            files: &[__::Origin::Compiled("$CRATE/fixtures/macro/cull.comp.spv")],
            held: &[],
            sources: &[],
        };
        /// The entry points, layout, vertex buffers and requirements as one value, which can be reloaded.
        pub const PIPELINE: __::Pipeline<u32> = __::Pipeline::new(
            "cull",
            &[entry_points::COMPUTE],
            &[0],
            LAYOUT,
            &[],
            REQUIREMENTS,
            &__ORIGINS,
        );
    }
    /// The `PIPELINE` of each member, in order.
    pub const PIPELINES: &[__::Pipeline] = &[mesh::PIPELINE, cull::PIPELINE];
    /// What a Vulkan device needs for all members.
    pub const REQUIREMENTS: __::Requirements = __::Requirements {
        vulkan_version: (1, 2),
        extensions: &[],
        features: &["runtimeDescriptorArray", "shaderSampledImageArrayDynamicIndexing"],
        properties: &[],
        unknown: &[],
        shared_memory: __::SharedMemory {
            compute: 0,
            task: 0,
            mesh: 0,
        },
    };
    const __FILE0_0: &[u8] = ::core::include_bytes!(
        "$CRATE/fixtures/macro/mesh.vert.spv"
    );
    const __FILE0_1: &[u8] = ::core::include_bytes!(
        "$CRATE/fixtures/macro/mesh.frag.spv"
    );
    const __FILE1_0: &[u8] = ::core::include_bytes!(
        "$CRATE/fixtures/macro/cull.comp.spv"
    );
    #[inline]
    fn __build() -> __::Build {
        const {
            __::Build {
                members: &[
                    __::BuildMember {
                        files: &[
                            __::BuildFile {
                                name: "fixtures/macro/mesh.vert.spv",
                                bytes: __FILE0_0,
                            },
                            __::BuildFile {
                                name: "fixtures/macro/mesh.frag.spv",
                                bytes: __FILE0_1,
                            },
                        ],
                        pipeline: true,
                        settings: &[],
                    },
                    __::BuildMember {
                        files: &[
                            __::BuildFile {
                                name: "fixtures/macro/cull.comp.spv",
                                bytes: __FILE1_0,
                            },
                        ],
                        pipeline: false,
                        settings: &[],
                    },
                ],
                settings: &[__::Setting::SharedSet(0)],
            }
        }
    }
}
