pub mod hlsl_matrix_flip {
    //! The interface of `fixtures/spirv/hlsl-matrix-flip.spv`.
    //!
    //! | Constant | Where | What | Stages |
    //! | --- | --- | --- | --- |
    //! | `bindings::RIG` | set 0, binding 0 | uniform buffer | vertex |
    #![allow(clippy::all, clippy::pedantic, clippy::nursery)]
    use facade::__private as __;
    /// The shader's `Rig`: 112 bytes.
    #[repr(C)]
    pub struct Rig {
        /// `row_major float3x4 said_row` at offset 0. It is row-major, and its rows are 16 bytes apart.
        pub said_row: __::RowMajor<[[f32; 4]; 3]>,
        /// `float3x4 said_col` at offset 48. Its columns are 16 bytes apart.
        pub said_col: __::Strided<[f32; 3], 4, 16, [u32; 15]>,
        /// `float scale` at offset 108.
        pub scale: f32,
    }
    const _: () = {
        ::core::assert!(
            __::size_of:: < Rig > () == 112 && __::fills(112, & [0, 48, 108], &
            [__::size_of:: < __::RowMajor < [[f32; 4]; 3] > > (), __::size_of:: <
            __::Strided < [f32; 3], 4, 16, [u32; 15] > > (), __::size_of:: < f32 > ()]),
            "`Rig` does not have the shader's layout of 112 bytes"
        );
    };
    unsafe impl __::Zeroable for Rig {}
    unsafe impl __::Pod for Rig {}
    impl __::Copy for Rig {}
    impl __::Clone for Rig {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl Rig {
        /// All zeros.
        pub const ZERO: Self = __::zeroed();
        #[doc(hidden)]
        #[inline]
        pub const fn __padded(self) -> Self {
            self
        }
    }
    impl __::Default for Rig {
        #[inline]
        fn default() -> Self {
            Self::ZERO
        }
    }
    #[doc(hidden)]
    impl __::Generated for Rig {
        type Members = Self;
    }
    impl __::PartialEq for Rig {
        #[inline]
        fn eq(&self, other: &Self) -> bool {
            self.said_row == other.said_row && self.said_col == other.said_col
                && self.scale == other.scale
        }
    }
    impl __::Debug for Rig {
        #[inline]
        fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
            let mut f = f.debug_struct("Rig");
            f.field("said_row", &self.said_row);
            f.field("said_col", &self.said_col);
            f.field("scale", &self.scale);
            f.finish()
        }
    }
    /// The descriptors.
    pub mod bindings {
        use super::__;
        /// `Rig` at set 0, binding 0: uniform buffer. Stages: vertex.
        pub const RIG: __::UniformBuffer<super::Rig> = __::UniformBuffer::new(
                __::LayoutBinding {
                    name: "RIG",
                    set: 0,
                    binding: 0,
                    kind: __::DescriptorKind::UniformBuffer,
                    stages: __::Stages::VERTEX,
                    min_size: 112,
                    contents: __::Contents {
                        layout: 2716124986,
                        names: 1196090500,
                    },
                    ..__::LayoutBinding::DEFAULT
                },
                __::BlockSizes {
                    header: 112,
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
            /// `Rig` at set 0, binding 0: uniform buffer. Stages: vertex.
            pub rig: A::Buffer<__::UniformBuffer<super::Rig>>,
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
                            __::from_ref(&self.rig),
                            const {
                                &__::SetTarget::buffer(
                                    super::bindings::RIG.descriptor(),
                                    __::BlockSizes {
                                        header: 112,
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
        sets: &[&[bindings::RIG.descriptor()]],
        push_constant_ranges: &[],
    };
    /// The entry points.
    pub mod entry_points {
        use super::__;
        /// The vertex shader `main` in `fixtures/spirv/hlsl-matrix-flip.spv`.
        pub const VERTEX: __::ShaderEntry<u32> = __::ShaderEntry::new(
            c"main",
            __::Stage::Vertex,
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
            note = "SDL cannot run this vertex shader: `RIG` (set 0, binding 0) is in the wrong set; SDL has this stage's uniform buffers in set 1"
        )]
        pub const VERTEX: __::sdl3::BreaksSdlRules = ::core::panic!(
            "{}",
            "SDL cannot run this vertex shader: `RIG` (set 0, binding 0) is in the wrong set; SDL has this stage's uniform buffers in set 1"
        );
    }
    /// What a Vulkan device needs.
    pub const REQUIREMENTS: __::Requirements = __::Requirements {
        vulkan_version: (1, 1),
        extensions: &["VK_EXT_scalar_block_layout"],
        features: &["scalarBlockLayout"],
        properties: &[],
        unknown: &[],
        shared_memory: __::SharedMemory {
            compute: 0,
            task: 0,
            mesh: 0,
        },
    };
    /// The shader's code.
    pub const SPIRV: &[u32] = &__::words::<219>(__FILE0_0);
    /// Takes new builds of the same files. Gives the code to use, or how they no longer fit this module.
    #[inline]
    pub fn reload(files: [&[u8]; 1]) -> __::Result<[__::Vec<u32>; 1], __::ReloadError> {
        __build().reload_array(0, files)
    }
    const __ORIGINS: __::Origins = __::Origins {
        build: __build,
        member: 0,
        files: &[__::Origin::Compiled("$CRATE/fixtures/spirv/hlsl-matrix-flip.spv")],
        held: &[],
        sources: &[],
    };
    /// The entry points, layout, vertex buffers and requirements as one value, which can be reloaded.
    pub const PIPELINE: __::Pipeline<u32> = __::Pipeline::new(
        "hlsl_matrix_flip",
        &[entry_points::VERTEX],
        &[0],
        LAYOUT,
        &[],
        REQUIREMENTS,
        &__ORIGINS,
    );
    const __FILE0_0: &[u8] = ::core::include_bytes!(
        "$CRATE/fixtures/spirv/hlsl-matrix-flip.spv"
    );
    #[inline]
    fn __build() -> __::Build {
        const {
            __::Build {
                members: &[
                    __::BuildMember {
                        files: &[
                            __::BuildFile {
                                name: "fixtures/spirv/hlsl-matrix-flip.spv",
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
