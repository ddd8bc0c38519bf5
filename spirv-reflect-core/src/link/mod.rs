//! Checks that shaders fit together, and merges what they declare. `steps` has the order of work.
//!
//! One linker serves `include_shader!`, `reload`, `shader-inspect` and [`Program::link`]. It reports
//! all faults at once. No name, layout or error depends on the order of the files.
//!
//! # Bindings
//!
//! A layout holds every declared binding, used or not. Its stages are those whose module declares
//! it or, in a module with several entry points, those that use it. A slot has one entry with the
//! largest count, and the variables that are used decide its kind:
//!
//! | Used variables in one slot | Result |
//! | --- | --- |
//! | One kind | That kind. Aliases within a module each keep their own constant |
//! | A texture and a sampler | A combined image sampler |
//! | Arrays of several image and buffer kinds | A mutable descriptor |
//! | Anything else | An error. Independent entry points of one module get a layout each instead |
//!
//! An unused declaration never makes a layout illegal, and never makes it need a feature:
//!
//! | Unused declaration | Effect |
//! | --- | --- |
//! | Of a kind that the slot cannot serve | It is left out |
//! | An input attachment outside a fragment shader | It adds no stage |
//! | In a vertex shader, in a slot that any declaration makes writable | It adds no stage |
//! | Writable, where a vertex shader reads the slot and no used one is writable | The slot stays read-only |
//!
//! The variables of two stages in one slot are the same if they have the same name, or if neither
//! is an array or has an alias. Arrays with different names are views of a bindless table, and stay
//! apart. In a shared set, all members must give an image, a sampler or a buffer without a struct
//! the same name, apart from case and underscores, unless [`Setting::Rename`] joins them.
//!
//! # Blocks
//!
//! Stages, and members that share a set, may each declare a part of a block. The result is the
//! union, at every depth. It is an error if one member has two offsets, or if the same bytes have
//! two types. If two stages have different names for the same bytes, the earlier stage's is taken.
//! Between members of a group, or ray-tracing shaders of one stage, that is an error, because it
//! is how permutations look whose `#ifdef` has shifted a member.
//!
//! Push ranges that overlap or share a stage become one range and one struct. Independent entry
//! points share the range and keep their own structs. In DXIL, each root parameter is its own block.
//!
//! # Stages
//!
//! | Between | Must agree |
//! | --- | --- |
//! | SPIR-V stages | Each input's location, component, scalar type, `Patch` and `PerPrimitive` |
//! | HLSL or Slang in SPIR-V | Also, an input has the location of the output with its semantic or name, if there is one |
//! | DXIL stages | Semantic, scalar type, minimum precision and, except after a mesh shader, register |
//! | Task and mesh | The payload's type, or in DXIL its size |
//!
//! A wider vector may feed a narrower one, which in Vulkan requires `maintenance4`. DXC does not
//! mark a fragment input as `PerPrimitive` by itself. Put `[[vk::ext_decorate(5271)]]` on the input,
//! and `[[vk::ext_capability(5283)]]` and `[[vk::ext_extension("SPV_EXT_mesh_shader")]]` on the
//! entry point.
//!
//! A ray payload, callable data or hit attributes that a shader receives must have the type of one
//! that some shader of the list sends. Hit attributes may also be a triangle's. Names may differ,
//! but the same names in another order are an error. DXIL is compared by size, also within each hit
//! group. A list without a ray generation shader is taken for a pipeline library, whose senders
//! are elsewhere.
//!
//! # Root signatures
//!
//! A DXIL pipeline has one root signature, whichever stages carry it, and it must bind every
//! register that a stage uses. Where it binds a register for single stages, each of them may have
//! its own resource there, and equal names become `CONSTANTS_VERTEX` and `CONSTANTS_FRAGMENT`.
//! Without a root signature, a register is one slot for all stages.
//!
//! # Specialization constants
//!
//! A pipeline has one value for each id, so the open constants of one id must agree in name, type
//! and default. If they do not, give one another id, or fix it by name, which affects only its own
//! stage. Two names on one id within a module can only be fixed together, by id.

mod admission;
mod byte_views;
mod choices;
mod constants;
mod contents;
mod declarations;
#[cfg(feature = "dxil")]
mod direct3d;
mod error;
mod facts;
mod faults;
mod flags;
mod given_layout;
mod labels;
mod layouts;
mod linked;
mod member;
mod merger;
mod payloads;
mod push;
mod resources;
mod settings;
mod shaders;
mod slots;
mod stages;
mod steps;
mod usage;
mod varyings;
mod vertex_inputs;

pub use error::{LinkError, LinkErrorKind, LinkErrors, Parties, Party};
pub use flags::FlagFault;
pub use given_layout::Misfit;
pub use linked::{Group, LinkedConstant, LinkedEntry, Program, PushBlock, Resource};
pub use settings::{BindingFact, ConstantKey, Setting, Source, Unit};
pub(crate) use steps::Link;
