//! What each instruction in a function can do with a pointer or a handle.

use super::flow::ANY_USE;
use super::survey::is_preamble;
use crate::model::Usage;
use crate::spirv::Op;

/// Operands are given by their word, counting the opcode's.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Action {
    /// It takes neither.
    None,
    Load,
    Store,
    CopyMemory,
    /// An access chain, with its first index into the pointee.
    Chain(u8),
    UntypedChain(u8),
    /// The result means what word 3 means.
    Derive,
    /// The result points into an operand, but its type says nothing about members.
    Reinterpret(u8),
    BufferPointer,
    /// The result may be any of the operands.
    Merge,
    Insert,
    Phi,
    ArrayLength(u8),
    /// It uses one operand.
    Use(u8, Usage),
    /// It uses each operand.
    UseAll(Usage),
    Extended,
    Variable,
    Parameter,
    Call,
    Return,
    BeginFunction,
    EndFunction,
    /// It belongs before the functions.
    Global,
}

/// Most instructions are looked up here, which is quicker than the tests on ranges below.
static COMMON: [Action; 256] = tabulate!(classify, Action::None, 256);

#[inline(always)]
pub(super) fn action(op: Op) -> Action {
    if (op.0 as usize) < COMMON.len() { COMMON[op.0 as usize] } else { classify(op) }
}

/// What decides whether an instruction needs its action. Testing that first spares most
/// instructions a jump that is hard to predict.
#[derive(Clone, Copy)]
pub(super) struct Trigger {
    /// The word that holds the id which must be a handle, or a handle's type.
    pub word: u8,
    pub can_fire: bool,
    pub always_fires: bool,
}

const ALWAYS: Trigger = Trigger { word: 0, can_fire: true, always_fires: true };

static TRIGGERS: [Trigger; 256] = tabulate!(trigger_for, ALWAYS, 256);

#[inline(always)]
pub(super) fn trigger(op: Op) -> Trigger {
    if (op.0 as usize) < TRIGGERS.len() { TRIGGERS[op.0 as usize] } else { ALWAYS }
}

const fn trigger_for(op: Op) -> Trigger {
    let word = match classify(op) {
        Action::None => 0,
        Action::Load | Action::Chain(_) => 3,
        Action::Derive | Action::Reinterpret(_) | Action::Merge | Action::Insert | Action::Phi => 1,
        // A pointer to a handle is one itself, and so is a pointer outside the function.
        Action::Store | Action::Variable => 1,
        Action::Use(word, _) => word,
        _ => return ALWAYS,
    };
    Trigger { word, can_fire: word != 0, always_fires: false }
}

const fn classify(op: Op) -> Action {
    const MODIFY: Usage = Usage::READ.union(Usage::WRITE);
    match op {
        // Arithmetic, conversions, comparisons, branches and subgroup operations.
        Op(77..=79 | 109..=116 | 126..=168 | 170..=225 | 246..=253 | 255 | 333..=366)
        | Op::LINE
        | Op::NO_LINE
        | Op::UNDEF => Action::None,
        Op::LOAD => Action::Load,
        Op::STORE => Action::Store,
        Op::COPY_MEMORY | Op::COPY_MEMORY_SIZED => Action::CopyMemory,
        Op::ACCESS_CHAIN | Op::IN_BOUNDS_ACCESS_CHAIN => Action::Chain(4),
        Op::PTR_ACCESS_CHAIN | Op::IN_BOUNDS_PTR_ACCESS_CHAIN => Action::Chain(5),
        Op::UNTYPED_ACCESS_CHAIN_KHR | Op::UNTYPED_IN_BOUNDS_ACCESS_CHAIN_KHR => {
            Action::UntypedChain(5)
        }
        Op::UNTYPED_PTR_ACCESS_CHAIN_KHR | Op::UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN_KHR => {
            Action::UntypedChain(6)
        }
        Op::COMPOSITE_EXTRACT | Op::COPY_OBJECT | Op::COPY_LOGICAL | Op::IMAGE => Action::Derive,
        Op::IMAGE_TEXEL_POINTER | Op::RAW_ACCESS_CHAIN_NV | Op::BITCAST => Action::Reinterpret(3),
        Op::UNTYPED_IMAGE_TEXEL_POINTER_EXT => Action::Reinterpret(4),
        Op::BUFFER_POINTER_EXT => Action::BufferPointer,
        Op::COMPOSITE_CONSTRUCT | Op::SAMPLED_IMAGE | Op::SELECT => Action::Merge,
        Op::COMPOSITE_INSERT => Action::Insert,
        Op::PHI => Action::Phi,
        Op::ARRAY_LENGTH => Action::ArrayLength(3),
        Op::UNTYPED_ARRAY_LENGTH_KHR => Action::ArrayLength(4),
        Op::IMAGE_SAMPLE_DREF_IMPLICIT_LOD
        | Op::IMAGE_SAMPLE_DREF_EXPLICIT_LOD
        | Op::IMAGE_SAMPLE_PROJ_DREF_IMPLICIT_LOD
        | Op::IMAGE_SAMPLE_PROJ_DREF_EXPLICIT_LOD
        | Op::IMAGE_DREF_GATHER
        | Op::IMAGE_SPARSE_SAMPLE_DREF_IMPLICIT_LOD
        | Op::IMAGE_SPARSE_SAMPLE_DREF_EXPLICIT_LOD
        | Op::IMAGE_SPARSE_SAMPLE_PROJ_DREF_IMPLICIT_LOD
        | Op::IMAGE_SPARSE_SAMPLE_PROJ_DREF_EXPLICIT_LOD
        | Op::IMAGE_SPARSE_DREF_GATHER => Action::Use(3, Usage::READ.union(Usage::COMPARE)),
        // The other ways to sample, fetch, gather and read an image, dense and sparse.
        Op(87..=98 | 305..=314)
        | Op::IMAGE_SPARSE_READ
        | Op::COOPERATIVE_MATRIX_LOAD_KHR
        | Op::COOPERATIVE_MATRIX_LOAD_NV
        | Op::COOPERATIVE_VECTOR_LOAD_NV
        | Op::TENSOR_READ_ARM => Action::Use(3, Usage::READ),
        Op::IMAGE_WRITE
        | Op::COOPERATIVE_MATRIX_STORE_KHR
        | Op::COOPERATIVE_MATRIX_STORE_NV
        | Op::COOPERATIVE_MATRIX_STORE_TENSOR_NV
        | Op::COOPERATIVE_VECTOR_STORE_NV
        | Op::TENSOR_WRITE_ARM => Action::Use(1, Usage::WRITE),
        // The image queries.
        Op(101..=107) | Op::TENSOR_QUERY_SIZE_ARM => Action::Use(3, Usage::empty()),
        Op::ATOMIC_LOAD => Action::Use(3, Usage::ATOMIC.union(Usage::READ)),
        Op::ATOMIC_STORE => Action::Use(1, Usage::ATOMIC.union(Usage::WRITE)),
        // The atomics that read and write.
        Op(229..=242) | Op::ATOMIC_F_ADD_EXT | Op::ATOMIC_F_MIN_EXT | Op::ATOMIC_F_MAX_EXT => {
            Action::Use(3, Usage::ATOMIC.union(MODIFY))
        }
        Op::PTR_EQUAL | Op::PTR_NOT_EQUAL | Op::PTR_DIFF | Op::UNTYPED_PREFETCH_KHR => {
            Action::UseAll(Usage::empty())
        }
        Op::EMIT_MESH_TASKS_EXT
        | Op::COOPERATIVE_MATRIX_LOAD_TENSOR_NV
        | Op::COOPERATIVE_VECTOR_MATRIX_MUL_NV
        | Op::COOPERATIVE_VECTOR_MATRIX_MUL_ADD_NV => Action::UseAll(Usage::READ),
        Op::EXT_INST | Op::EXT_INST_WITH_FORWARD_REFS_KHR => Action::Extended,
        Op::VARIABLE | Op::UNTYPED_VARIABLE_KHR => Action::Variable,
        Op::FUNCTION_PARAMETER => Action::Parameter,
        Op::FUNCTION_CALL => Action::Call,
        Op::RETURN_VALUE => Action::Return,
        Op::FUNCTION => Action::BeginFunction,
        Op::FUNCTION_END => Action::EndFunction,
        // Types and constants.
        Op(19..=52) | Op::DECORATION_GROUP => Action::Global,
        _ if is_preamble(op) => Action::Global,
        _ => Action::UseAll(ANY_USE),
    }
}
