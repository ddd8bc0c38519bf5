//! Function bodies, as instructions whose operands all name values that exist.

use std::ops::Range;

use super::codes::block::CONSTANTS;
use super::codes::instruction::*;
use super::module::Bitcode;
use super::stream::Item;
use super::types::LlvmType;
use super::values::{LlvmValue, ValueId, read_constants, unrotate};
use crate::model::Error;
use crate::model::dxil::DxilError;

/// What reflection tells apart among instructions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read::dxil) enum Operation {
    /// A load, a cast or an address: the result comes from the first operand.
    Derive,
    /// The operands are the callee and the arguments.
    Call,
    Other,
}

pub(in crate::read::dxil) struct LlvmInstruction {
    pub operation: Operation,
    pub result: Option<ValueId>,
    operands: Range<u32>,
}

/// One function's values and instructions.
pub(in crate::read::dxil) struct Body<'a> {
    bitcode: &'a Bitcode<'a>,
    /// The values that follow the module's.
    locals: Vec<LlvmValue>,
    operands: Vec<ValueId>,
    pub instructions: Vec<LlvmInstruction>,
    /// Where the body begins in the file.
    pub at: usize,
}

/// The fields of an instruction's record, one letter each:
///
/// - `V`: a value, counted back from the next id
/// - `T`: the same, followed by a type if it refers forward
/// - `A`: a value by its id
/// - `S`: a value counted back with a sign
/// - `B`: a basic block
/// - `-`: anything else
///
/// The second string repeats while the record lasts. Without one, the rest holds no values.
struct RecordForm(&'static str, &'static str, Effect);

#[derive(PartialEq)]
enum Effect {
    Result,
    Derived,
    Nothing,
    EndsBlock,
}

fn form(code: u64, len: usize) -> Option<RecordForm> {
    Some(match code {
        BINARY | OLD_COMPARE | COMPARE => RecordForm("TV-", "", Effect::Result),
        CAST => RecordForm("T--", "", Effect::Derived),
        EXTRACT_ELEMENT => RecordForm("TT", "", Effect::Result),
        INSERT_ELEMENT | SELECT => RecordForm("TVT", "", Effect::Result),
        SHUFFLE => RecordForm("TVV", "", Effect::Result),
        RETURN => RecordForm("", "T", Effect::EndsBlock),
        BRANCH if len == 1 => RecordForm("B", "", Effect::EndsBlock),
        BRANCH => RecordForm("BBV", "", Effect::EndsBlock),
        SWITCH => RecordForm("-VB", "AB", Effect::EndsBlock),
        UNREACHABLE => RecordForm("", "", Effect::EndsBlock),
        PHI => RecordForm("-", "SB", Effect::Result),
        ALLOCA => RecordForm("--A-", "", Effect::Result),
        LOAD | ATOMIC_LOAD => RecordForm("T--", "", Effect::Derived),
        EXTRACT_VALUE => RecordForm("T-", "", Effect::Result),
        INSERT_VALUE => RecordForm("TT-", "", Effect::Result),
        FENCE => RecordForm("--", "", Effect::Nothing),
        ATOMIC_MODIFY => RecordForm("TV----", "", Effect::Result),
        ADDRESS => RecordForm("--T", "T", Effect::Derived),
        STORE | ATOMIC_STORE => RecordForm("TT--", "", Effect::Nothing),
        COMPARE_EXCHANGE => RecordForm("TTV---", "", Effect::Result),
        _ => return None,
    })
}

impl<'a> Body<'a> {
    /// Decodes one of the [`Bitcode::body_count`] bodies.
    pub fn decode(bitcode: &'a Bitcode<'a>, index: usize) -> Result<Self, Error> {
        let (Some(&block), LlvmType::Function { parameters, .. }) =
            (bitcode.bodies.get(index), &bitcode.types[bitcode.defined[index]])
        else {
            return Err(DxilError::Malformed("a function's definition").at(bitcode.at));
        };
        let stream = &bitcode.stream;
        let mut cursor = stream.enter(block);
        bitcode.budget.spend(parameters.len() * 4, cursor.at)?;
        let room = block.expected_records();
        let mut locals = Vec::with_capacity(room);
        locals.extend(parameters.iter().map(|_| LlvmValue::Other));
        let (operands, instructions) = (Vec::with_capacity(2 * room), Vec::with_capacity(room));
        let mut body = Self { bitcode, locals, operands, instructions, at: cursor.at };

        let (mut blocks, mut ended) = (0, 0);
        while let Some(item) = cursor.next(stream)? {
            let start = body.operands.len() as u32;
            let mut fields = Fields { rest: cursor.operands(), blocks };
            let (operation, effect) = match item {
                Item::Block(block) if block.id == CONSTANTS => {
                    read_constants(stream, block, &bitcode.types, &mut body.locals)?;
                    continue;
                }
                Item::Block(_) | Item::Record(DEBUG_LOCATION | SAME_DEBUG_LOCATION) => continue,
                Item::Record(DECLARE_BLOCKS) => {
                    blocks = fields.take().unwrap_or(0);
                    continue;
                }
                Item::Record(CALL) => (Operation::Call, body.call(&mut fields)),
                Item::Record(code) => {
                    let form = form(code, fields.rest.len())
                        .ok_or_else(|| DxilError::Instruction(code).at(cursor.at))?;
                    let derives = form.2 == Effect::Derived;
                    let operation = if derives { Operation::Derive } else { Operation::Other };
                    (operation, body.plain(form, &mut fields))
                }
            };
            let effect = effect.ok_or_else(|| cursor.malformed("an instruction"))?;
            ended += u64::from(effect == Effect::EndsBlock);
            let result = matches!(effect, Effect::Result | Effect::Derived).then(|| body.next_id());
            if result.is_some() {
                body.locals.push(LlvmValue::Other);
            }
            let operands = start..body.operands.len() as u32;
            body.instructions.push(LlvmInstruction { operation, result, operands });
        }

        let count = body.next_id().0;
        if ended != blocks || blocks == 0 || body.operands.iter().any(|id| id.0 >= count) {
            return Err(DxilError::Malformed("a function's body").at(body.at));
        }
        Ok(body)
    }

    pub fn operands(&self, instruction: &LlvmInstruction) -> &[ValueId] {
        &self.operands[instruction.operands.start as usize..instruction.operands.end as usize]
    }

    pub fn value(&self, id: ValueId) -> &LlvmValue {
        match id.index().checked_sub(self.bitcode.values.len()) {
            Some(local) => self.locals.get(local).unwrap_or(&LlvmValue::Other),
            None => self.bitcode.value(id),
        }
    }

    /// The id after the last one in use.
    pub fn next_id(&self) -> ValueId {
        ValueId((self.bitcode.values.len() + self.locals.len()) as u32)
    }

    fn plain(
        &mut self,
        RecordForm(once, repeated, effect): RecordForm,
        fields: &mut Fields<'_>,
    ) -> Option<Effect> {
        self.take(once, fields)?;
        while !repeated.is_empty() && !fields.rest.is_empty() {
            self.take(repeated, fields)?;
        }
        Some(effect)
    }

    fn call(&mut self, fields: &mut Fields<'_>) -> Option<Effect> {
        const EXPLICIT_TYPE: u64 = 1 << 15;
        let types = &self.bitcode.types;
        let (_attributes, convention) = (fields.take()?, fields.take()?);
        let explicit = if convention & EXPLICIT_TYPE == 0 { None } else { Some(fields.take()?) };
        self.take("T", fields)?;
        let ty = match (explicit, self.value(*self.operands.last()?)) {
            (Some(ty), _) => types.id(ty)?,
            (None, &LlvmValue::Function { ty, .. }) => ty,
            _ => return None,
        };
        let LlvmType::Function { result, parameters } = &types[ty] else { return None };
        for &parameter in parameters {
            let is_value = !matches!(types[parameter], LlvmType::MetadataOrLabel);
            self.take(if is_value { "V" } else { "-" }, fields)?;
        }
        let effect =
            if matches!(types[*result], LlvmType::Void) { Effect::Nothing } else { Effect::Result };
        self.plain(RecordForm("", "T", effect), fields)
    }

    fn take(&mut self, letters: &str, fields: &mut Fields<'_>) -> Option<()> {
        let next = self.next_id().0;
        for &letter in letters.as_bytes() {
            let field = fields.take()?;
            let id = match letter {
                b'V' | b'T' => ValueId(next.wrapping_sub(field as u32)),
                b'S' => ValueId(next.wrapping_sub(unrotate(field) as u32)),
                b'A' => ValueId::new(field),
                b'B' if field >= fields.blocks => return None,
                _ => continue,
            };
            if letter == b'T' && id.0 >= next {
                self.bitcode.types.id(fields.take()?)?;
            }
            self.operands.push(id);
        }
        Some(())
    }
}

/// What is left of an instruction's record.
struct Fields<'r> {
    rest: &'r [u64],
    /// The number of basic blocks in the function.
    blocks: u64,
}

impl Fields<'_> {
    fn take(&mut self) -> Option<u64> {
        let (&first, rest) = self.rest.split_first()?;
        self.rest = rest;
        Some(first)
    }
}
