//! What each function does with resources, signatures and descriptor heaps.

use super::bitcode::{Bitcode, Body, Instruction, Operation, Value, ValueId};
use super::codes;
use super::resources::{Key, Resources};
use super::signature::Signature;
use crate::model::dxil::DxilError;
use crate::model::{Error, Usage};
use crate::spirv::BuiltIn;
use crate::vocabulary::{RegisterClass, Slot};

// The opcodes that make a handle.
const CREATE_HANDLE: u64 = 57;
const CREATE_HANDLE_FOR_LIBRARY: u64 = 160;
const ANNOTATE_HANDLE: u64 = 216;
const CREATE_HANDLE_FROM_BINDING: u64 = 217;
const CREATE_HANDLE_FROM_HEAP: u64 = 218;

// The opcodes that read a row of a constant buffer and of a `tbuffer`.
const CONSTANT_BUFFER_LOAD_ROW: u64 = 59;
const BUFFER_LOAD: u64 = 68;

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
}

/// The actions of each function that has a body.
pub(super) fn actions(
    program: &Bitcode<'_>,
    resources: &Resources,
) -> Result<Vec<Vec<Action>>, Error> {
    let mut tracer = Tracer {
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

struct Tracer<'a> {
    program: &'a Bitcode<'a>,
    resources: &'a Resources,
    /// By value: the resource that it is, points to or is a handle of.
    origins: Vec<Option<u32>>,
    /// By resource: what the current function is known to do with it.
    seen: Vec<Usage>,
    actions: Vec<Action>,
}

impl Tracer<'_> {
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
        value: &dyn Fn(ValueId) -> &'v Value,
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
        instruction: &Instruction,
    ) -> Result<Option<u32>, Error> {
        let key = match (gpu_operation(body, instruction), body.operands(instruction)) {
            (Some((CREATE_HANDLE_FOR_LIBRARY | ANNOTATE_HANDLE, &[source, ..])), _) => {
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

    fn judge(&mut self, body: &Body<'_>, instruction: &Instruction) -> Result<(), DxilError> {
        let operands = body.operands(instruction);
        let made = instruction.result.and_then(|result| self.origin(result));
        let (mut usage, mut row) = (None, None);
        if let Some((opcode, arguments)) = gpu_operation(body, instruction) {
            self.actions.extend(pipeline_action(body, opcode, arguments));
            usage = handle_usage(opcode);
            if let (CONSTANT_BUFFER_LOAD_ROW | BUFFER_LOAD, &[_, index, ..]) = (opcode, arguments) {
                row = body.value(index).integer();
            }
        } else if let (Operation::Call, &[callee, ..]) = (instruction.operation, operands)
            && let Value::Function { body: Some(callee), .. } = *body.value(callee)
        {
            self.actions.push(Action::Call(callee));
        }
        if let Some(resource) = made {
            self.note(resource, Usage::empty());
            return Ok(());
        }
        for &operand in operands {
            let Some(resource) = self.origin(operand) else { continue };
            self.resources.check_read(resource, row)?;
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
    instruction: &Instruction,
) -> Option<(u64, &'b [ValueId])> {
    match (instruction.operation, body.operands(instruction)) {
        (Operation::Call, [callee, opcode, arguments @ ..])
            if matches!(body.value(*callee), Value::Function { is_operation: true, .. }) =>
        {
            Some((body.value(*opcode).integer()?, arguments))
        }
        _ => None,
    }
}

/// Reads a constant `dx.types.ResBind`: first register, last register, space and class.
fn binding_key(body: &Body<'_>, binding: ValueId) -> Option<Key> {
    let member = |index: usize| match body.value(binding) {
        Value::Aggregate(members) => body.value(*members.get(index)?).integer(),
        Value::Null => Some(0),
        _ => None,
    };
    let class = Some(codes::class(member(3)?)?);
    Some(Key::Register(Slot { set: member(2)? as u32, binding: member(0)? as u32, class }))
}

/// What an operation does with the handles that it is given, if that is known.
fn handle_usage(opcode: u64) -> Option<Usage> {
    Some(match opcode {
        // Constant-buffer loads, Sample*, loads, gathers, TraceRay and TraceRayInline.
        58..=63 | 66 | 68 | 73 | 139 | 157 | 179 | 223 | 303 => Usage::READ,
        // SampleCmp* and TextureGatherCmp.
        64 | 65 | 74 | 224 | 254 | 255 => Usage::READ | Usage::COMPARE,
        // Stores.
        67 | 69 | 140 | 225 | 304 => Usage::WRITE,
        // AtomicBinOp and AtomicCompareExchange.
        78 | 79 => Usage::READ | Usage::WRITE | Usage::ATOMIC,
        // The counter, GetDimensions, sample positions, CalculateLOD and a barrier leave the
        // contents alone.
        70 | 72 | 75 | 81 | 245 => Usage::empty(),
        _ => return None,
    })
}

/// What an operation does with a signature or a heap.
fn pipeline_action(body: &Body<'_>, opcode: u64, arguments: &[ValueId]) -> Option<Action> {
    let constant =
        |index: usize| body.value(*arguments.get(index)?).integer().map(|value| value as u32);
    let (signature, usage) = match opcode {
        // LoadInput, Eval* and AttributeAtVertex.
        4 | 87..=89 | 137 => (Signature::Input, Usage::READ),
        // StoreOutput and StoreVertexOutput.
        5 | 171 => (Signature::Output, Usage::WRITE),
        // LoadOutputControlPoint, LoadPatchConstant.
        103 => (Signature::Output, Usage::READ),
        104 => (Signature::Shared, Usage::READ),
        // StorePatchConstant and StorePrimitiveOutput.
        106 | 172 => (Signature::Shared, Usage::WRITE),
        90 => return Some(Action::SystemValue(BuiltIn::SAMPLE_ID)),
        108 => return Some(Action::SystemValue(BuiltIn::PRIMITIVE_ID)),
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
