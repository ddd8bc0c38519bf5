//! What each function does with resources, signatures and descriptor heaps.

use super::bitcode::{
    Bitcode, Body, LlvmInstruction, LlvmType, LlvmTypeId, LlvmValue, Operation, ValueId,
};
use super::codes;
use super::misreads::BufferAccess;
use super::opcodes::*;
use super::resources::{Key, Resources};
use super::signature::Signature;
use crate::model::dxil::{DxilError, RayData};
use crate::model::{Error, Usage};
use crate::spirv::BuiltIn;
use crate::vocabulary::{RegisterClass, Slot};

/// One thing that a function does.
#[derive(Clone, Copy)]
pub(super) enum Action {
    /// Calls the function with this body.
    Call(u32),
    Resource(u32, Usage),
    /// Without a row, the code computes it.
    Element {
        signature: Signature,
        id: u32,
        row: Option<u32>,
        usage: Usage,
    },
    /// Reads a system value that has an opcode of its own.
    SystemValue(BuiltIn),
    ResourceHeap,
    SamplerHeap,
    /// Hands a struct of this type to another ray-tracing shader.
    Send(RayData, LlvmTypeId),
}

/// The actions of each function that has a body.
pub(super) fn actions(
    program: &Bitcode<'_>,
    resources: &Resources,
) -> Result<Vec<Vec<Action>>, Error> {
    let mut tracer = HandleTracer {
        program,
        resources,
        origins: Vec::new(),
        seen: vec![Usage::empty(); resources.infos.len()],
        actions: Vec::new(),
    };
    for id in 0..program.values.len() {
        let origin = tracer.global_behind(ValueId(id as u32), &|id| program.value(id))?;
        tracer.origins.push(origin);
    }
    (0..program.body_count()).map(|index| tracer.trace(&Body::decode(program, index)?)).collect()
}

struct HandleTracer<'a> {
    program: &'a Bitcode<'a>,
    resources: &'a Resources,
    /// By value: the resource that it is, points to or is a handle of.
    origins: Vec<Option<u32>>,
    /// By resource: what the current function is known to do with it.
    seen: Vec<Usage>,
    actions: Vec<Action>,
}

impl HandleTracer<'_> {
    fn trace(&mut self, body: &Body<'_>) -> Result<Vec<Action>, Error> {
        self.origins.truncate(self.program.values.len());
        for id in self.origins.len() as u32..body.next_id().0 {
            self.origins.push(self.global_behind(ValueId(id), &|id| body.value(id))?);
        }
        // A phi can name a handle before it is made, so all are found before any use is judged.
        for instruction in &body.instructions {
            if let Some(result) = instruction.result {
                self.origins[result.index()] = self.origin_of_result(body, instruction)?;
            }
        }
        for instruction in &body.instructions {
            self.judge(body, instruction).map_err(|error| error.at(body.at))?;
        }
        for action in &self.actions {
            if let Action::Resource(resource, _) = *action {
                self.seen[resource as usize] = Usage::empty();
            }
        }
        Ok(std::mem::take(&mut self.actions))
    }

    /// The resource whose global a constant is, or is a cast or an address of.
    fn global_behind<'v>(
        &self,
        id: ValueId,
        value: &dyn Fn(ValueId) -> &'v LlvmValue,
    ) -> Result<Option<u32>, Error> {
        let global = self.program.global_behind(id, value)?;
        Ok(global.and_then(|global| self.resources.find(Key::Global(global))))
    }

    fn origin(&self, id: ValueId) -> Option<u32> {
        *self.origins.get(id.index())?
    }

    fn origin_of_result(
        &self,
        body: &Body<'_>,
        instruction: &LlvmInstruction,
    ) -> Result<Option<u32>, Error> {
        let key = match (gpu_operation(body, instruction), body.operands(instruction)) {
            (Some((CREATE_HANDLE_FOR_LIB | ANNOTATE_HANDLE, &[source, ..])), _) => {
                return Ok(self.origin(source));
            }
            (Some((CREATE_HANDLE, &[class, id, ..])), _) => {
                let class = body.value(class).integer().and_then(codes::class);
                class.zip(body.value(id).integer()).map(|(class, id)| Key::Id(class, id))
            }
            (Some((CREATE_HANDLE_FROM_BINDING, &[binding, ..])), _) => binding_key(body, binding),
            (_, &[source, ..]) if instruction.operation == Operation::Derive => {
                return Ok(self.origin(source));
            }
            _ => return Ok(None),
        };
        match key.and_then(|key| self.resources.find(key)) {
            None => Err(DxilError::UndeclaredResource.at(body.at)),
            found => Ok(found),
        }
    }

    fn judge(&mut self, body: &Body<'_>, instruction: &LlvmInstruction) -> Result<(), DxilError> {
        let operands = body.operands(instruction);
        let made = instruction.result.and_then(|result| self.origin(result));
        let (mut usage, mut access) = (None, BufferAccess::Unknown);
        if let Some((opcode, arguments)) = gpu_operation(body, instruction) {
            self.actions.extend(pipeline_action(body, opcode, arguments));
            self.actions.extend(send_action(self.program, body.value(operands[0]), opcode));
            usage = handle_usage(opcode);
            access = buffer_access(self.program, body, operands[0], opcode, arguments);
        } else if let (Operation::Call, &[callee, ..]) = (instruction.operation, operands)
            && let LlvmValue::Function { body: Some(callee), .. } = *body.value(callee)
        {
            self.actions.push(Action::Call(callee));
        }
        if let Some(resource) = made {
            self.note(resource, Usage::empty());
            return Ok(());
        }
        for &operand in operands {
            let Some(resource) = self.origin(operand) else { continue };
            self.resources.misreads.check(resource, access)?;
            // Where a handle goes out of sight, anything that its class allows may happen to it.
            let allowed = match self.resources.infos[resource as usize].class {
                RegisterClass::UnorderedAccess => Usage::all(),
                _ => Usage::READ | Usage::COMPARE,
            };
            self.note(resource, usage.unwrap_or(Usage::READ | Usage::WRITE) & allowed);
        }
        Ok(())
    }

    fn note(&mut self, resource: u32, usage: Usage) {
        let (seen, usage) = (&mut self.seen[resource as usize], usage | Usage::STATIC);
        if !seen.contains(usage) {
            *seen |= usage;
            self.actions.push(Action::Resource(resource, usage));
        }
    }
}

/// The opcode and the other arguments of a call to a `dx.op` function.
fn gpu_operation<'b>(
    body: &'b Body<'_>,
    instruction: &LlvmInstruction,
) -> Option<(u64, &'b [ValueId])> {
    match (instruction.operation, body.operands(instruction)) {
        (Operation::Call, [callee, opcode, arguments @ ..])
            if matches!(body.value(*callee), LlvmValue::Function { is_operation: true, .. }) =>
        {
            Some((body.value(*opcode).integer()?, arguments))
        }
        _ => None,
    }
}

/// Reads a constant `dx.types.ResBind`: first register, last register, space and class.
fn binding_key(body: &Body<'_>, binding: ValueId) -> Option<Key> {
    let member = |index: usize| match body.value(binding) {
        LlvmValue::Aggregate(members) => body.value(*members.get(index)?).integer(),
        LlvmValue::Null => Some(0),
        _ => None,
    };
    let class = Some(codes::class(member(3)?)?);
    Some(Key::Register(Slot { set: member(2)? as u32, binding: member(0)? as u32, class }))
}

/// What an operation does with the handles that it is given, if that is known.
fn handle_usage(opcode: u64) -> Option<Usage> {
    Some(match opcode {
        CBUFFER_LOAD
        | CBUFFER_LOAD_LEGACY
        | BUFFER_LOAD
        | RAW_BUFFER_LOAD
        | RAW_BUFFER_VECTOR_LOAD => Usage::READ,
        SAMPLE | SAMPLE_BIAS | SAMPLE_LEVEL | SAMPLE_GRAD => Usage::READ,
        TEXTURE_LOAD | TEXTURE_GATHER | TEXTURE_GATHER_RAW => Usage::READ,
        TRACE_RAY | TRACE_RAY_INLINE => Usage::READ,
        SAMPLE_CMP
        | SAMPLE_CMP_LEVEL_ZERO
        | SAMPLE_CMP_LEVEL
        | SAMPLE_CMP_GRAD
        | SAMPLE_CMP_BIAS
        | TEXTURE_GATHER_CMP => Usage::READ | Usage::COMPARE,
        TEXTURE_STORE | TEXTURE_STORE_SAMPLE => Usage::WRITE,
        BUFFER_STORE | RAW_BUFFER_STORE | RAW_BUFFER_VECTOR_STORE => Usage::WRITE,
        ATOMIC_BIN_OP | ATOMIC_COMPARE_EXCHANGE => Usage::READ | Usage::WRITE | Usage::ATOMIC,
        // These leave the contents alone.
        BUFFER_UPDATE_COUNTER
        | GET_DIMENSIONS
        | TEXTURE_2D_MS_GET_SAMPLE_POSITION
        | CALCULATE_LOD
        | BARRIER_BY_MEMORY_HANDLE => Usage::empty(),
        _ => return None,
    })
}

fn buffer_access(
    program: &Bitcode<'_>,
    body: &Body<'_>,
    callee: ValueId,
    opcode: u64,
    arguments: &[ValueId],
) -> BufferAccess {
    let (offset, mask) = match (opcode, arguments) {
        (CBUFFER_LOAD_LEGACY | BUFFER_LOAD, &[_, row, ..]) => {
            return BufferAccess::Row(body.value(row).integer());
        }
        (RAW_BUFFER_LOAD | RAW_BUFFER_STORE, &[_, _, offset, .., mask, _alignment]) => {
            (offset, mask)
        }
        _ => return BufferAccess::Other,
    };
    let is_single = body.value(mask).integer().is_none_or(|mask| mask == 1);
    match moved_scalar(program, body.value(callee)) {
        Some(scalar @ (LlvmType::Float(16) | LlvmType::Integer(16))) if is_single => {
            BufferAccess::Narrow {
                is_float: matches!(scalar, LlvmType::Float(_)),
                offset: body.value(offset).integer(),
            }
        }
        _ => BufferAccess::Other,
    }
}

/// The type of the values that a raw load returns in a struct, or that a raw store takes after
/// its opcode, handle, index and offset.
fn moved_scalar<'a>(program: &'a Bitcode<'_>, function: &LlvmValue) -> Option<&'a LlvmType> {
    let &LlvmValue::Function { ty, .. } = function else { return None };
    let LlvmType::Function { result, parameters } = &program.types[ty] else { return None };
    let scalar = program.types.members(*result).first().or(parameters.get(4))?;
    Some(&program.types[*scalar])
}

/// The operations that run other shaders take the address of a struct last. Besides `TraceRay`,
/// those of hit objects send payloads.
fn send_action(program: &Bitcode<'_>, function: &LlvmValue, opcode: u64) -> Option<Action> {
    let &LlvmValue::Function { ty, .. } = function else { return None };
    let LlvmType::Function { parameters, .. } = &program.types[ty] else { return None };
    let LlvmType::Pointer(sent) = program.types[*parameters.last()?] else { return None };
    let kind = match opcode {
        REPORT_HIT => RayData::Attributes,
        CALL_SHADER => RayData::Callable,
        _ => RayData::Payload,
    };
    Some(Action::Send(kind, sent))
}

/// What an operation does with a signature or a heap.
fn pipeline_action(body: &Body<'_>, opcode: u64, arguments: &[ValueId]) -> Option<Action> {
    let constant =
        |index: usize| body.value(*arguments.get(index)?).integer().map(|value| value as u32);
    let (signature, usage) = match opcode {
        LOAD_INPUT | EVAL_SNAPPED | EVAL_SAMPLE_INDEX | EVAL_CENTROID | ATTRIBUTE_AT_VERTEX => {
            (Signature::Input, Usage::READ)
        }
        STORE_OUTPUT | STORE_VERTEX_OUTPUT => (Signature::Output, Usage::WRITE),
        LOAD_OUTPUT_CONTROL_POINT => (Signature::Output, Usage::READ),
        LOAD_PATCH_CONSTANT => (Signature::Shared, Usage::READ),
        STORE_PATCH_CONSTANT | STORE_PRIMITIVE_OUTPUT => (Signature::Shared, Usage::WRITE),
        SAMPLE_INDEX => return Some(Action::SystemValue(BuiltIn::SAMPLE_ID)),
        PRIMITIVE_ID => return Some(Action::SystemValue(BuiltIn::PRIMITIVE_ID)),
        CREATE_HANDLE_FROM_HEAP if constant(1) == Some(1) => return Some(Action::SamplerHeap),
        CREATE_HANDLE_FROM_HEAP => return Some(Action::ResourceHeap),
        _ => return None,
    };
    Some(Action::Element {
        signature,
        id: constant(0)?,
        row: constant(1),
        usage: usage | Usage::STATIC,
    })
}
