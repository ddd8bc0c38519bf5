pub mod vec3_packing {
    //! The interface of `fixtures/spirv/vec3-packing.spv`.
    //!
    //! | Constant | Where | What | Stages |
    //! | --- | --- | --- | --- |
    //! | `bindings::FOG` | set 0, binding 0 | uniform buffer | fragment |
    #![allow(clippy::all, clippy::pedantic, clippy::nursery)]
    use facade::__private as __;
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
    const _: () = {
        ::core::assert!(
            __::size_of:: < Fog > () == 48 && __::fills(48, & [0, 12, 16, 28, 32, 40], &
            [__::size_of:: < [f32; 3] > (), __::size_of:: < __::Padding < 4 > > (),
            __::size_of:: < [f32; 3] > (), __::size_of:: < f32 > (), __::size_of:: <
            [f32; 2] > (), __::size_of:: < __::Padding < 8 > > ()]),
            "`Fog` does not have the shader's layout of 48 bytes"
        );
    };
    unsafe impl __::Zeroable for Fog {}
    unsafe impl __::Pod for Fog {}
    impl __::Copy for Fog {}
    impl __::Clone for Fog {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl Fog {
        /// All zeros.
        pub const ZERO: Self = __::zeroed();
    }
    impl __::Default for Fog {
        #[inline]
        fn default() -> Self {
            Self::ZERO
        }
    }
    const _: () = {
        pub struct Fog {
            pub tint: [f32; 3],
            pub wind: [f32; 3],
            pub density: f32,
            pub scroll: [f32; 2],
        }
        impl Fog {
            #[inline]
            pub const fn __padded(self) -> self::Fog {
                self::Fog {
                    tint: self.tint,
                    wind: self.wind,
                    density: self.density,
                    scroll: self.scroll,
                    ..__::zeroed()
                }
            }
        }
        #[doc(hidden)]
        impl __::Generated for self::Fog {
            type Members = Fog;
        }
    };
    impl __::PartialEq for Fog {
        #[inline]
        fn eq(&self, other: &Self) -> bool {
            self.tint == other.tint && self.wind == other.wind
                && self.density == other.density && self.scroll == other.scroll
        }
    }
    impl __::Debug for Fog {
        #[inline]
        fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
            let mut f = f.debug_struct("Fog");
            f.field("tint", &self.tint);
            f.field("wind", &self.wind);
            f.field("density", &self.density);
            f.field("scroll", &self.scroll);
            f.finish()
        }
    }
    /// The descriptors.
    pub mod bindings {
        use super::__;
        /// `fog` at set 0, binding 0: uniform buffer. Stages: fragment.
        pub const FOG: __::UniformBuffer<super::Fog> = __::UniformBuffer::new(
                __::LayoutBinding {
                    name: "FOG",
                    set: 0,
                    binding: 0,
                    kind: __::DescriptorKind::UniformBuffer,
                    stages: __::Stages::FRAGMENT,
                    min_size: 48,
                    contents: __::Contents {
                        layout: 59838160,
                        names: 3706203410,
                    },
                    ..__::LayoutBinding::DEFAULT
                },
                __::BlockSizes {
                    header: 48,
                    element_stride: 0,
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
            /// `fog` at set 0, binding 0: uniform buffer. Stages: fragment.
            pub fog: A::Buffer<__::UniformBuffer<super::Fog>>,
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
                            __::from_ref(&self.fog),
                            const {
                                &__::SetTarget::buffer(
                                    super::bindings::FOG.descriptor(),
                                    __::BlockSizes {
                                        header: 48,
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
        impl<A: __::Api> __::WholeSet for Set0<A> {}
    }
    /// The descriptor sets and push-constant ranges of all stages.
    pub const LAYOUT: __::Layout = __::Layout {
        sets: &[&[bindings::FOG.descriptor()]],
        push_constant_ranges: &[],
    };
    /// The entry points.
    pub mod entry_points {
        use super::__;
        /// The fragment shader `main` in `fixtures/spirv/vec3-packing.spv`.
        pub const FRAGMENT: __::ShaderEntry<u32> = __::ShaderEntry::new(
            c"main",
            __::Stage::Fragment,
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
            note = "SDL cannot run this fragment shader: `FOG` (set 0, binding 0) is in the wrong set; SDL has this stage's uniform buffers in set 3"
        )]
        pub const FRAGMENT: __::sdl3::BreaksSdlRules = ::core::panic!(
            "{}",
            "SDL cannot run this fragment shader: `FOG` (set 0, binding 0) is in the wrong set; SDL has this stage's uniform buffers in set 3"
        );
    }
    /// What a Vulkan device needs.
    pub const REQUIREMENTS: __::Requirements = __::Requirements {
        vulkan_version: (1, 1),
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
    pub const SPIRV: &[u32] = &__::words::<255>(__FILE0_0);
    /// Takes new builds of the same files. Gives the code to use, or how they no longer fit this module.
    #[inline]
    pub fn reload(files: [&[u8]; 1]) -> __::Result<[__::Vec<u32>; 1], __::ReloadError> {
        __build().reload_array(0, files)
    }
    const __ORIGINS: __::Origins = __::Origins {
        build: __build,
        member: 0,
        files: &[__::Origin::Compiled("$CRATE/fixtures/spirv/vec3-packing.spv")],
        held: &[],
        sources: &[],
    };
    /// The entry points, layout, vertex buffers and requirements as one value, which can be reloaded.
    pub const PIPELINE: __::Pipeline<u32> = __::Pipeline::new(
        "vec3_packing",
        &[entry_points::FRAGMENT],
        &[0],
        LAYOUT,
        &[],
        REQUIREMENTS,
        &__ORIGINS,
    );
    const __FILE0_0: &[u8] = ::core::include_bytes!(
        "$CRATE/fixtures/spirv/vec3-packing.spv"
    );
    #[inline]
    fn __build() -> __::Build {
        const {
            __::Build {
                members: &[
                    __::BuildMember {
                        files: &[
                            __::BuildFile {
                                name: "fixtures/spirv/vec3-packing.spv",
                                bytes: __FILE0_0,
                            },
                        ],
                        pipeline: false,
                        settings: &[],
                    },
                ],
                settings: &[],
            }
        }
    }
}
