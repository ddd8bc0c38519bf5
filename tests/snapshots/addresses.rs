pub mod address_cycle {
    //! The interface of `fixtures/spirv/address-cycle.spv`.
    //!
    //! | Constant | Where | What | Stages |
    //! | --- | --- | --- | --- |
    //! | `push_constants::WALK` | offset 0 | 32 bytes | compute |
    #![allow(clippy::all, clippy::pedantic, clippy::nursery)]
    use facade::__private as __;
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
    const _: () = {
        ::core::assert!(
            __::size_of:: < Walk > () == 32 && __::fills(32, & [0, 4, 8, 24], &
            [__::size_of:: < u32 > (), __::size_of:: < __::Padding < 4 > > (),
            __::size_of:: < [__::DeviceAddress < Room >; 2] > (), __::size_of:: <
            __::DeviceAddress < Door > > ()]),
            "`Walk` does not have the shader's layout of 32 bytes"
        );
    };
    unsafe impl __::Zeroable for Walk {}
    unsafe impl __::Pod for Walk {}
    impl __::Copy for Walk {}
    impl __::Clone for Walk {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl Walk {
        /// All zeros.
        pub const ZERO: Self = __::zeroed();
    }
    impl __::Default for Walk {
        #[inline]
        fn default() -> Self {
            Self::ZERO
        }
    }
    const _: () = {
        pub struct Walk {
            pub hops: u32,
            pub roots: [__::DeviceAddress<self::Room>; 2],
            pub exit: __::DeviceAddress<self::Door>,
        }
        impl Walk {
            #[inline]
            pub const fn __padded(self) -> self::Walk {
                self::Walk {
                    hops: self.hops,
                    roots: self.roots,
                    exit: self.exit,
                    ..__::zeroed()
                }
            }
        }
        #[doc(hidden)]
        impl __::Generated for self::Walk {
            type Members = Walk;
        }
    };
    impl __::PartialEq for Walk {
        #[inline]
        fn eq(&self, other: &Self) -> bool {
            self.hops == other.hops && self.roots == other.roots
                && self.exit == other.exit
        }
    }
    impl __::Debug for Walk {
        #[inline]
        fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
            let mut f = f.debug_struct("Walk");
            f.field("hops", &self.hops);
            f.field("roots", &self.roots);
            f.field("exit", &self.exit);
            f.finish()
        }
    }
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
    const _: () = {
        ::core::assert!(
            __::size_of:: < Room > () == 24 && __::fills(24, & [0, 4, 8, 16], &
            [__::size_of:: < u32 > (), __::size_of:: < __::Padding < 4 > > (),
            __::size_of:: < __::DeviceAddress < Door > > (), __::size_of:: <
            __::DeviceAddress < Room > > ()]),
            "`Room` does not have the shader's layout of 24 bytes"
        );
    };
    unsafe impl __::Zeroable for Room {}
    unsafe impl __::Pod for Room {}
    impl __::Copy for Room {}
    impl __::Clone for Room {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl Room {
        /// All zeros.
        pub const ZERO: Self = __::zeroed();
        /// Typed reads and writes of a buffer that holds this block.
        pub const BLOCK: __::BlockLayout<Self> = __::BlockSizes {
            header: 24,
            element_stride: 0,
        }
            .layout();
    }
    impl __::Default for Room {
        #[inline]
        fn default() -> Self {
            Self::ZERO
        }
    }
    const _: () = {
        pub struct Room {
            pub visits: u32,
            pub door: __::DeviceAddress<self::Door>,
            pub next: __::DeviceAddress<self::Room>,
        }
        impl Room {
            #[inline]
            pub const fn __padded(self) -> self::Room {
                self::Room {
                    visits: self.visits,
                    door: self.door,
                    next: self.next,
                    ..__::zeroed()
                }
            }
        }
        #[doc(hidden)]
        impl __::Generated for self::Room {
            type Members = Room;
        }
    };
    impl __::PartialEq for Room {
        #[inline]
        fn eq(&self, other: &Self) -> bool {
            self.visits == other.visits && self.door == other.door
                && self.next == other.next
        }
    }
    impl __::Debug for Room {
        #[inline]
        fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
            let mut f = f.debug_struct("Room");
            f.field("visits", &self.visits);
            f.field("door", &self.door);
            f.field("next", &self.next);
            f.finish()
        }
    }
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
    const _: () = {
        ::core::assert!(
            __::size_of:: < Door > () == 16 && __::fills(16, & [0, 8, 12], &
            [__::size_of:: < __::DeviceAddress < Room > > (), __::size_of:: < f32 > (),
            __::size_of:: < __::Padding < 4 > > ()]),
            "`Door` does not have the shader's layout of 16 bytes"
        );
    };
    unsafe impl __::Zeroable for Door {}
    unsafe impl __::Pod for Door {}
    impl __::Copy for Door {}
    impl __::Clone for Door {
        #[inline]
        fn clone(&self) -> Self {
            *self
        }
    }
    impl Door {
        /// All zeros.
        pub const ZERO: Self = __::zeroed();
        /// Typed reads and writes of a buffer that holds this block.
        pub const BLOCK: __::BlockLayout<Self> = __::BlockSizes {
            header: 12,
            element_stride: 0,
        }
            .layout();
    }
    impl __::Default for Door {
        #[inline]
        fn default() -> Self {
            Self::ZERO
        }
    }
    const _: () = {
        pub struct Door {
            pub leads_to: __::DeviceAddress<self::Room>,
            pub width: f32,
        }
        impl Door {
            #[inline]
            pub const fn __padded(self) -> self::Door {
                self::Door {
                    leads_to: self.leads_to,
                    width: self.width,
                    ..__::zeroed()
                }
            }
        }
        #[doc(hidden)]
        impl __::Generated for self::Door {
            type Members = Door;
        }
    };
    impl __::PartialEq for Door {
        #[inline]
        fn eq(&self, other: &Self) -> bool {
            self.leads_to == other.leads_to && self.width == other.width
        }
    }
    impl __::Debug for Door {
        #[inline]
        fn fmt(&self, f: &mut __::fmt::Formatter<'_>) -> __::fmt::Result {
            let mut f = f.debug_struct("Door");
            f.field("leads_to", &self.leads_to);
            f.field("width", &self.width);
            f.finish()
        }
    }
    /// The push constants.
    pub mod push_constants {
        use super::__;
        /// `walk`: 32 bytes at offset 0. Stages: compute.
        pub const WALK: __::PushConstants<super::Walk> = __::PushConstants::new(
            __::PushConstantRange {
                stages: __::Stages::COMPUTE,
                offset: 0,
                size: 32,
            },
            __::None,
        );
    }
    /// The descriptor sets and push-constant ranges of all stages.
    pub const LAYOUT: __::Layout = __::Layout {
        sets: &[],
        push_constant_ranges: &[
            __::PushConstantRange {
                stages: __::Stages::COMPUTE,
                offset: 0,
                size: 32,
            },
        ],
    };
    /// The entry points.
    pub mod entry_points {
        use super::__;
        /// The compute shader `main` in `fixtures/spirv/address-cycle.spv`.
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
            note = "SDL cannot run this compute shader: SDL has no push constants; make `walk` a uniform buffer"
        )]
        pub const COMPUTE: __::sdl3::BreaksSdlRules = ::core::panic!(
            "{}",
            "SDL cannot run this compute shader: SDL has no push constants; make `walk` a uniform buffer"
        );
    }
    /// What a Vulkan device needs.
    pub const REQUIREMENTS: __::Requirements = __::Requirements {
        vulkan_version: (1, 2),
        extensions: &[],
        features: &["bufferDeviceAddress"],
        properties: &[],
        unknown: &[],
        shared_memory: __::SharedMemory {
            compute: 0,
            task: 0,
            mesh: 0,
        },
    };
    /// The shader's code.
    pub const SPIRV: &[u32] = &__::words::<362>(__FILE0_0);
    /// Takes new builds of the same files. Gives the code to use, or how they no longer fit this module.
    #[inline]
    pub fn reload(files: [&[u8]; 1]) -> __::Result<[__::Vec<u32>; 1], __::ReloadError> {
        __build().reload_array(0, files)
    }
    const __ORIGINS: __::Origins = __::Origins {
        build: __build,
        member: 0,
        files: &[__::Origin::Compiled("$CRATE/fixtures/spirv/address-cycle.spv")],
        held: &[],
        sources: &[],
    };
    /// The entry points, layout, vertex buffers and requirements as one value, which can be reloaded.
    pub const PIPELINE: __::Pipeline<u32> = __::Pipeline::new(
        "address_cycle",
        &[entry_points::COMPUTE],
        &[0],
        LAYOUT,
        &[],
        REQUIREMENTS,
        &__ORIGINS,
    );
    const __FILE0_0: &[u8] = ::core::include_bytes!(
        "$CRATE/fixtures/spirv/address-cycle.spv"
    );
    #[inline]
    fn __build() -> __::Build {
        const {
            __::Build {
                members: &[
                    __::BuildMember {
                        files: &[
                            __::BuildFile {
                                name: "fixtures/spirv/address-cycle.spv",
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
