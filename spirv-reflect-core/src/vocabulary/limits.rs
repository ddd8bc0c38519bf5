//! Ceilings on input, each far above any real shader. Input past one is refused at once.

/// The size of a module, in bytes.
pub const MODULE_BYTES: usize = 64 << 20;

/// The id bound of a SPIR-V module: the universal limit of the SPIR-V specification.
pub const ID_BOUND: u32 = 4_194_303;

/// How deep arrays and structs may nest.
pub const TYPE_DEPTH: u32 = 255;

/// The members of one struct: the universal limit of the SPIR-V specification.
pub const STRUCT_MEMBERS: u32 = 16_383;

/// The operands of one record in DXIL's bitcode.
pub const DXIL_RECORD_OPERANDS: u64 = 1 << 24;

/// The work of reading DXIL, in steps of one operand decoded or one metadata item visited.
pub const DXIL_STEPS: u64 = 1 << 26;

/// The steps that each byte of a DXIL container allows, on top of [`DXIL_FREE_STEPS`].
pub const DXIL_STEPS_PER_BYTE: u64 = 16;

/// The steps that any DXIL container may take.
pub const DXIL_FREE_STEPS: u64 = 1 << 20;

/// The highest descriptor set or register space in a layout, which is indexed by that number.
pub const SET_NUMBER: u32 = 65_535;

/// The size of a generated struct, in bytes.
pub const HOST_STRUCT_BYTES: u64 = (1 << 31) - 1;

/// The Rust source that one `include_shader!` generates, in bytes, without the shader code.
pub const GENERATED_BYTES: usize = 16 << 20;

/// The calls and uses of variables that are visited to sum up the call trees of all entry points,
/// beyond one for each word of the module.
pub const CALL_TREE_STEPS: u64 = 1 << 23;

/// The variables that entry points list or use, summed over the entry points.
pub const ENTRY_POINT_USES: usize = 1 << 22;

/// The elements, members and columns in the inputs, or in the outputs, of one entry point.
pub const VARYING_PARTS: usize = 1 << 14;

/// The paths and semantics of those parts, in bytes.
pub const VARYING_TEXT_BYTES: usize = 4 << 20;

/// The parts of the inputs and outputs of all entry points whose locations are checked.
pub const CHECKED_VARYING_PARTS: usize = 1 << 16;

/// The faults that one check reports.
pub const FAULTS: usize = 1000;

/// The estimated work of linking one module, in members, bindings and other small pieces.
pub const LINK_STEPS: u64 = 1 << 22;

/// The addresses to follow in a row before two pointees of one name and layout prove to differ.
pub const POINTEE_CHAIN: u32 = 64;

/// The members that one link or one reload compares with those of other declarations.
pub const COMPARED_MEMBERS: usize = 1 << 22;

/// The faults that one link reports. Later ones are left out.
pub const LINK_ERRORS: usize = 100;

/// The files that one source may include.
pub const SOURCE_FILES: usize = 10_000;

/// The size of a source with all that it includes, in bytes.
pub const SOURCE_BYTES: usize = 64 << 20;

/// The places where one source's includes are looked for: its folders times its names.
pub const INCLUDE_PLACES: usize = 1 << 20;

/// The lines of a compiler's messages that an error shows.
pub const COMPILER_MESSAGE_LINES: usize = 200;
