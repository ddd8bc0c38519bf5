//! What each instruction in a function can do with a pointer or a handle.

use super::flow::ANY_USE;
use crate::model::Usage;
use crate::spirv::Op;

/// Operands are given by their word, counting the opcode's.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum OpAction {
    /// It has no pointer or handle among its operands.
    None,
    Load,
    Store,
    CopyMemory,
    /// An access chain, with its first index into the pointee.
    Chain(u8),
    UntypedChain(u8),
    /// The result leads to the same variable as word 3.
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

/// Most instructions are looked up here, which is quicker than `classify`.
static COMMON: [OpAction; 256] = tabulate!(classify, OpAction::None, 256);

#[inline(always)]
pub(super) fn action(op: Op) -> OpAction {
    if (op.0 as usize) < COMMON.len() { COMMON[op.0 as usize] } else { classify(op) }
}

/// What decides whether an instruction needs its action. Testing that first spares most
/// instructions a jump that is hard to predict.
#[derive(Clone, Copy)]
pub(super) struct Trigger {
    /// The word that holds the id which must be a handle, or a handle's type. 0 if none does.
    pub word: u8,
    pub always_fires: bool,
}

const ALWAYS: Trigger = Trigger { word: 0, always_fires: true };

static TRIGGERS: [Trigger; 256] = tabulate!(trigger_for, ALWAYS, 256);

#[inline(always)]
pub(super) fn trigger(op: Op) -> Trigger {
    if (op.0 as usize) < TRIGGERS.len() { TRIGGERS[op.0 as usize] } else { ALWAYS }
}

const fn trigger_for(op: Op) -> Trigger {
    let word = match classify(op) {
        OpAction::None => 0,
        OpAction::Load | OpAction::Chain(_) => 3,
        OpAction::Derive
        | OpAction::Reinterpret(_)
        | OpAction::Merge
        | OpAction::Insert
        | OpAction::Phi => 1,
        // A store matters only if its target is a handle, and a variable only if its type is one.
        OpAction::Store | OpAction::Variable => 1,
        OpAction::Use(word, _) => word,
        _ => return ALWAYS,
    };
    Trigger { word, always_fires: false }
}

const fn classify(op: Op) -> OpAction {
    const MODIFY: Usage = Usage::READ.union(Usage::WRITE);
    match op {
        Op::LINE | Op::NO_LINE | Op::UNDEF => OpAction::None,
        _ if op.is_arithmetic() || op.is_control() || op.is_subgroup_operation() => OpAction::None,
        Op::LOAD => OpAction::Load,
        Op::STORE => OpAction::Store,
        Op::COPY_MEMORY | Op::COPY_MEMORY_SIZED => OpAction::CopyMemory,
        Op::ACCESS_CHAIN | Op::IN_BOUNDS_ACCESS_CHAIN => OpAction::Chain(4),
        Op::PTR_ACCESS_CHAIN | Op::IN_BOUNDS_PTR_ACCESS_CHAIN => OpAction::Chain(5),
        Op::UNTYPED_ACCESS_CHAIN_KHR | Op::UNTYPED_IN_BOUNDS_ACCESS_CHAIN_KHR => {
            OpAction::UntypedChain(5)
        }
        Op::UNTYPED_PTR_ACCESS_CHAIN_KHR | Op::UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN_KHR => {
            OpAction::UntypedChain(6)
        }
        Op::COMPOSITE_EXTRACT | Op::COPY_OBJECT | Op::COPY_LOGICAL | Op::IMAGE => OpAction::Derive,
        Op::IMAGE_TEXEL_POINTER | Op::RAW_ACCESS_CHAIN_NV | Op::BITCAST => OpAction::Reinterpret(3),
        Op::UNTYPED_IMAGE_TEXEL_POINTER_EXT => OpAction::Reinterpret(4),
        Op::BUFFER_POINTER_EXT => OpAction::BufferPointer,
        Op::COMPOSITE_CONSTRUCT | Op::SAMPLED_IMAGE | Op::SELECT => OpAction::Merge,
        Op::COMPOSITE_INSERT => OpAction::Insert,
        Op::PHI => OpAction::Phi,
        Op::ARRAY_LENGTH => OpAction::ArrayLength(3),
        Op::UNTYPED_ARRAY_LENGTH_KHR => OpAction::ArrayLength(4),
        Op::IMAGE_SAMPLE_DREF_IMPLICIT_LOD
        | Op::IMAGE_SAMPLE_DREF_EXPLICIT_LOD
        | Op::IMAGE_SAMPLE_PROJ_DREF_IMPLICIT_LOD
        | Op::IMAGE_SAMPLE_PROJ_DREF_EXPLICIT_LOD
        | Op::IMAGE_DREF_GATHER
        | Op::IMAGE_SPARSE_SAMPLE_DREF_IMPLICIT_LOD
        | Op::IMAGE_SPARSE_SAMPLE_DREF_EXPLICIT_LOD
        | Op::IMAGE_SPARSE_SAMPLE_PROJ_DREF_IMPLICIT_LOD
        | Op::IMAGE_SPARSE_SAMPLE_PROJ_DREF_EXPLICIT_LOD
        | Op::IMAGE_SPARSE_DREF_GATHER => OpAction::Use(3, Usage::READ.union(Usage::COMPARE)),
        Op::IMAGE_FETCH | Op::IMAGE_READ | Op::IMAGE_SPARSE_FETCH | Op::IMAGE_SPARSE_READ => {
            OpAction::Use(3, Usage::READ)
        }
        _ if op.reads_texels() => OpAction::Use(3, Usage::READ.union(Usage::SAMPLE)),
        Op::COOPERATIVE_MATRIX_LOAD_KHR
        | Op::COOPERATIVE_MATRIX_LOAD_NV
        | Op::COOPERATIVE_VECTOR_LOAD_NV
        | Op::TENSOR_READ_ARM => OpAction::Use(3, Usage::READ),
        Op::IMAGE_WRITE
        | Op::COOPERATIVE_MATRIX_STORE_KHR
        | Op::COOPERATIVE_MATRIX_STORE_NV
        | Op::COOPERATIVE_MATRIX_STORE_TENSOR_NV
        | Op::COOPERATIVE_VECTOR_STORE_NV
        | Op::TENSOR_WRITE_ARM => OpAction::Use(1, Usage::WRITE),
        _ if op.is_image_query() => OpAction::Use(3, Usage::empty()),
        Op::TENSOR_QUERY_SIZE_ARM => OpAction::Use(3, Usage::empty()),
        Op::ATOMIC_LOAD => OpAction::Use(3, Usage::ATOMIC.union(Usage::READ)),
        Op::ATOMIC_STORE => OpAction::Use(1, Usage::ATOMIC.union(Usage::WRITE)),
        _ if op.is_core_atomic() => OpAction::Use(3, Usage::ATOMIC.union(MODIFY)),
        Op::ATOMIC_F_ADD_EXT | Op::ATOMIC_F_MIN_EXT | Op::ATOMIC_F_MAX_EXT => {
            OpAction::Use(3, Usage::ATOMIC.union(MODIFY))
        }
        Op::PTR_EQUAL | Op::PTR_NOT_EQUAL | Op::PTR_DIFF | Op::UNTYPED_PREFETCH_KHR => {
            OpAction::UseAll(Usage::empty())
        }
        Op::EMIT_MESH_TASKS_EXT
        | Op::COOPERATIVE_MATRIX_LOAD_TENSOR_NV
        | Op::COOPERATIVE_VECTOR_MATRIX_MUL_NV
        | Op::COOPERATIVE_VECTOR_MATRIX_MUL_ADD_NV => OpAction::UseAll(Usage::READ),
        Op::EXT_INST | Op::EXT_INST_WITH_FORWARD_REFS_KHR => OpAction::Extended,
        Op::VARIABLE | Op::UNTYPED_VARIABLE_KHR => OpAction::Variable,
        Op::FUNCTION_PARAMETER => OpAction::Parameter,
        Op::FUNCTION_CALL => OpAction::Call,
        Op::RETURN_VALUE => OpAction::Return,
        Op::FUNCTION => OpAction::BeginFunction,
        Op::FUNCTION_END => OpAction::EndFunction,
        Op::DECORATION_GROUP => OpAction::Global,
        _ if op.declares_core_type() || op.declares_constant() || op.is_preamble() => {
            OpAction::Global
        }
        _ => OpAction::UseAll(ANY_USE),
    }
}
