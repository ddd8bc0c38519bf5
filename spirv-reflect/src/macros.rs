//! The two macros that users call.

/// Compiles or reads shaders at build time, and emits a module of padded structs and typed constants.
///
/// ```
/// use spirv_reflect::include_shader;
///
/// include_shader!("shaders/fog.frag.spv"); // `pub mod fog_frag`
/// include_shader!(pub(crate) mod fog = "shaders/fog.frag.spv", language = glsl);
///
/// assert_eq!(fog::bindings::FOG.binding, 1);
/// assert_eq!(fog::entry_points::FRAGMENT.code, fog_frag::SPIRV);
/// ```
///
/// | Form | Meaning |
/// | --- | --- |
/// | `"a.spv"`, `"a.frag"` | One file, compiled or a source, in a module that is named after it |
/// | `pub mod name = "a.spv"` | Your own name, visibility and attributes |
/// | `pub mod name = ["a.spv", "b.spv"]` | A pipeline, checked and merged |
/// | `pub mod name { mod a = ...; mod b = ...; }` | Pipelines that share types and sets |
/// | `pub mod name = "passes/*"` | A group with a member for each stem in a folder |
///
/// A relative path is tried from the crate root, then from the calling file. It may start with
/// `$OUT_DIR`. Options follow, after commas:
///
/// | Option | Effect |
/// | --- | --- |
/// | `defines(MASKED, LIGHTS = 8)`, `include_dirs("lib")` | For a source's preprocessor |
/// | `target = "vulkan1.3"`, `target = "sm6.6"`, `flags("-O")` | For a source's compiler |
/// | `math = glam`, `math = nalgebra` | Vectors and matrices use that crate's types, where they fit |
/// | `types(Light = crate::Light)` | Use this type in place of a generated one; its layout is checked |
/// | `types(Light.kind = crate::Kind)` | One field takes this type: a newtype, flags, an enum |
/// | `derive(Hash, serde::Serialize)` | Add derives to the generated structs |
/// | `steps(Spark = 32)` | How far apart pointees lie, where the shader's code leaves it open |
/// | `specialize(BANDS = 8)` | Fix a specialization constant, by name or id |
/// | `bindings(A(dynamic), B(count = 64), C(unfilterable))` | Facts that a shader does not hold |
/// | `vertex(Vertex = 0..4, Instance = 4..)` | Split the inputs over buffers by location |
/// | `formats(color = Unorm8x4)` | Store an input in another [`VertexFormat`](crate::VertexFormat) |
/// | `entry_points("vs", "fs")` | Keep only these |
/// | `rename(0:3 = Material)` | Name the block in a slot |
/// | `language = hlsl` | The source's matrix convention, where the module does not tell it |
/// | `stages = all` | More stages see every binding and push constant |
/// | `layout = crate::LAYOUT` | Run under a layout that the engine owns |
/// | `shared(set 0, push_constants)` | Merge these over all members of a group |
///
/// A block can be larger than the stack: make such a one with `bytemuck::zeroed_box`. Types that
/// nest more than about 60 deep may need a higher `#![recursion_limit]`. A generated module allows
/// clippy's `all`, `pedantic` and `nursery` groups within itself, so `deny` those, and do not
/// `forbid` them.
///
/// `cargo doc` shows all that a generated module holds. The repository's `docs/macro.md` is the
/// full reference.
#[macro_export]
macro_rules! include_shader {
    ($($arguments:tt)*) => {
        $crate::__private::include_shader! { $crate $($arguments)* }
    };
}

/// A struct literal for a generated struct that fills in the padding, and nothing else.
///
/// A member that is left out is a compile error that names it, so a member that is added to the
/// shader cannot go unnoticed. It works with `Self` and in constants.
///
/// There is no positional constructor, because reordering two floats in the shader would then swap
/// their values unseen.
///
/// ```
/// use spirv_reflect::{include_shader, init};
///
/// include_shader!(mod fog = "shaders/fog.frag.spv");
///
/// let (tint, wind) = ([0.6, 0.7, 0.8], [1.0, 0.0, 0.0]);
/// let fog = init!(fog::Fog { tint, wind, density: 0.2, bands: [0.1, 0.5, 0.9].into() });
/// assert_eq!(fog.bands[1], 0.5);
///
/// // The other members come from `fog`.
/// let thick = init!(fog::Fog { density: 0.9, ..fog });
/// assert_eq!(thick.wind, wind);
/// ```
#[macro_export]
macro_rules! init {
    ($ty:path { $($member:ident $(: $value:expr)?,)* ..$base:expr }) => {{
        #[allow(clippy::needless_update)]
        let value = $crate::__private::Same::<$ty> { $($member $(: $value)?,)* ..$base };
        value
    }};
    ($ty:path { $($member:ident $(: $value:expr)?),* $(,)? }) => {
        $crate::__private::Members::<$ty> { $($member $(: $value)?),* }.__padded()
    };
}
