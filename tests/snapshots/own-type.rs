pub mod struct_tail_padding {
    //! The interface of `fixtures/spirv/struct-tail-padding.spv`.
    //!
    //! | Constant | Where | What | Stages |
    //! | --- | --- | --- | --- |
    //! | `bindings::EMITTER` | set 0, binding 0 | storage buffer | compute |
    #![allow(clippy::all, clippy::pedantic, clippy::nursery)]
    use facade::__private as __;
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
    const _: () = {
        ::core::assert!(
            __::size_of:: < Emitter > () == 48 && __::fills(48, & [0, 32, 36], &
            [__::size_of:: < Spark > (), __::size_of:: < f32 > (), __::size_of:: <
            __::Padding < 12 > > ()]),
            "`Emitter` does not have the shader's layout of 48 bytes"
        );
    };
    unsafe impl __::Zeroable for Emitter {}
    unsafe impl __::Pod for Emitter {}
    impl __::Copy for Emitter {}
    impl __::Clone for Emitter {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl Emitter {
        /// All zeros.
        pub const ZERO: Self = __::zeroed();
    }
    impl __::Default for Emitter {
        #[inline]
        fn default() -> Self {
            Self::ZERO
        }
    }
    const _: () = {
        pub struct Emitter {
            pub seed: self::Spark,
            pub rate: f32,
        }
        impl Emitter {
            #[inline]
            pub const fn __padded(self) -> self::Emitter {
                self::Emitter {
                    seed: self.seed,
                    rate: self.rate,
                    ..__::zeroed()
                }
            }
        }
        #[doc(hidden)]
        impl __::Generated for self::Emitter {
            type Members = Emitter;
        }
    };
    impl __::PartialEq for Emitter {
        #[inline]
        fn eq(&self, other: &Self) -> bool {
            *__::view::<__declared::Spark, _>(self, 0)
                == *__::view::<__declared::Spark, _>(other, 0) && self.rate == other.rate
        }
    }
    impl __::Debug for Emitter {
        #[inline]
        fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
            let mut f = f.debug_struct("Emitter");
            f.field("seed", &*__::view::<__declared::Spark, _>(self, 0));
            f.field("rate", &self.rate);
            f.finish()
        }
    }
    /// The shader's `Spark`: 32 bytes.
    pub type Spark = __user::__T0;
    mod __declared {
        pub use super::*;
        use super::__;
        /// The shader's `Spark`: 32 bytes.
        #[repr(C)]
        pub struct Spark {
            /// `vec4 velocity` at offset 0.
            pub velocity: [f32; 4],
            /// `float age` at offset 16.
            pub age: f32,
            /// Padding.
            pub _pad0: __::Padding<12>,
        }
        const _: () = {
            ::core::assert!(
                __::size_of:: < Spark > () == 32 && __::fills(32, & [0, 16, 20], &
                [__::size_of:: < [f32; 4] > (), __::size_of:: < f32 > (), __::size_of:: <
                __::Padding < 12 > > ()]),
                "`Spark` does not have the shader's layout of 32 bytes"
            );
        };
        unsafe impl __::Zeroable for Spark {}
        unsafe impl __::Pod for Spark {}
        impl __::Copy for Spark {}
        impl __::Clone for Spark {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }
        impl __::PartialEq for Spark {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.velocity == other.velocity && self.age == other.age
            }
        }
        impl __::Debug for Spark {
            #[inline]
            fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
                let mut f = f.debug_struct("Spark");
                f.field("velocity", &self.velocity);
                f.field("age", &self.age);
                f.finish()
            }
        }
    }
    /// The descriptors.
    pub mod bindings {
        use super::__;
        /// `emitter` at set 0, binding 0: storage buffer. Stages: compute.
        pub const EMITTER: __::StorageBuffer<super::Emitter, super::Spark> = __::StorageBuffer::new(
                __::LayoutBinding {
                    name: "EMITTER",
                    set: 0,
                    binding: 0,
                    kind: __::DescriptorKind::StorageBuffer,
                    stages: __::Stages::COMPUTE,
                    access: __::Access::ReadWrite,
                    min_size: 80,
                    contents: __::Contents {
                        layout: 1859559123,
                        names: 780444722,
                    },
                    ..__::LayoutBinding::DEFAULT
                },
                __::BlockSizes {
                    header: 48,
                    element_stride: 32,
                },
            )
            .used_as(__::Usage::STATIC.union(__::Usage::READ).union(__::Usage::WRITE));
    }
    /// A struct for each descriptor set, with a field for each binding.
    pub mod sets {
        use super::__;
        /// Descriptor set 0, for `VkSet`'s `vk_update` and `vk_push`, and `WgpuSet`'s `wgpu_group`.
        #[derive(Clone, Copy, Debug)]
        pub struct Set0<A: __::Api> {
            /// `emitter` at set 0, binding 0: storage buffer. Stages: compute.
            pub emitter: A::Buffer<__::StorageBuffer<super::Emitter, super::Spark>>,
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
                            __::from_ref(&self.emitter),
                            const {
                                &__::SetTarget::buffer(
                                    super::bindings::EMITTER.descriptor(),
                                    __::BlockSizes {
                                        header: 48,
                                        element_stride: 32,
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
        sets: &[&[bindings::EMITTER.descriptor()]],
        push_constant_ranges: &[],
    };
    /// The entry points.
    pub mod entry_points {
        use super::__;
        /// The compute shader `main` in `fixtures/spirv/struct-tail-padding.spv`.
        pub const COMPUTE: __::ShaderEntry<u32> = __::ShaderEntry::new(
            c"main",
            __::Stage::Compute,
            super::SPIRV,
            super::LAYOUT,
            __::Some([1, 1, 1]),
        );
    }
    /// The entry points, for SDL3's GPU API.
    #[derive(Clone, Copy, __::Debug)]
    pub enum Sdl3 {}
    impl Sdl3 {
        /// SDL cannot run this shader.
        #[deprecated(
            note = "SDL cannot run this compute shader: `EMITTER` (set 0, binding 0) is in the wrong set; SDL has this stage's read-write storage buffers in set 1"
        )]
        pub const COMPUTE: __::sdl3::BreaksSdlRules = ::core::panic!(
            "{}",
            "SDL cannot run this compute shader: `EMITTER` (set 0, binding 0) is in the wrong set; SDL has this stage's read-write storage buffers in set 1"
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
    pub const SPIRV: &[u32] = &__::words::<252>(__FILE0_0);
    /// Takes new builds of the same files. Gives the code to use, or how they no longer fit this module.
    #[inline]
    pub fn reload(files: [&[u8]; 1]) -> __::Result<[__::Vec<u32>; 1], __::ReloadError> {
        __build().reload_array(0, files)
    }
    const __ORIGINS: __::Origins = __::Origins {
        build: __build,
        member: 0,
        files: &[__::Origin::Compiled("$CRATE/fixtures/spirv/struct-tail-padding.spv")],
        held: &[],
        sources: &[],
    };
    /// The entry points, layout, vertex buffers and requirements as one value, which can be reloaded.
    pub const PIPELINE: __::Pipeline<u32> = __::Pipeline::new(
        "struct_tail_padding",
        &[entry_points::COMPUTE],
        &[0],
        LAYOUT,
        &[],
        REQUIREMENTS,
        &__ORIGINS,
    );
    const __FILE0_0: &[u8] = ::core::include_bytes!(
        "$CRATE/fixtures/spirv/struct-tail-padding.spv"
    );
    #[inline]
    fn __build() -> __::Build {
        const {
            __::Build {
                members: &[
                    __::BuildMember {
                        files: &[
                            __::BuildFile {
                                name: "fixtures/spirv/struct-tail-padding.spv",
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
    #[allow(dead_code, unused_imports, unused_qualifications)]
    mod __user {
        pub(super) use super::super::*;
        pub type __T0 = crate::Spark;
        pub const __T0_IS_POD: bool = {
            use super::__::NotPod as _;
            super::__::PodProbe::<__T0>::IS_POD
        };
    }
    #[allow(deprecated)]
    const _: () = {
        use __::fit::{Otherwise as _, OtherwiseFirst as _, Unmarked as _};
        {
            use __::NotPod as _;
            ::core::assert!(
                __::PodProbe:: < __user::__T0 > ::IS_POD,
                "`Spark` must be `Pod` to be copied to a shader; derive `bytemuck::Pod`"
            );
        }
        let part_0 = __::fit::of::<__user::__T0>();
        let (part_1, offset) = unsafe { __::fits!(part_0.velocity) };
        ::core::assert!(
            offset == 0, "`Spark.velocity` must be at offset 0, as in the shader"
        );
        ::core::assert!(
            __::fits!(part_1 has the bytes of[f32; 4]) || __::fits!(part_1 is a point
            of[f32; 4]),
            "the type of `Spark.velocity` is not shown to have the bytes of the shader's `vec4`; use `[f32; 4]`, or vouch for it with `types(Spark.velocity = ...)`"
        );
        let (part_2, offset) = unsafe { __::fits!(part_0.age) };
        ::core::assert!(
            offset == 16, "`Spark.age` must be at offset 16, as in the shader"
        );
        ::core::assert!(
            __::fits!(part_2 has the bytes of f32),
            "the type of `Spark.age` is not shown to have the bytes of the shader's `float`; use `f32`, or vouch for it with `types(Spark.age = ...)`"
        );
        ::core::assert!(
            part_0.size() == 32, "`Spark` must have 32 bytes, as in the shader"
        );
        ::core::assert!(
            part_0.alignment() <= 16,
            "`Spark` may be aligned to at most 16 bytes, to lie where the shader has it"
        );
    };
}
