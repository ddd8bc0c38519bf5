//! Function bodies, as instructions whose operands all name values that exist.

use std::ops::Range;

use super::module::{Bitcode, CONSTANTS};
use super::stream::Item;
use super::types::LlvmType;
use super::values::{Value, ValueId, read_constants, unrotate};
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

pub(in crate::read::dxil) struct Instruction {
    pub operation: Operation,
    pub result: Option<ValueId>,
    operands: Range<u32>,
}

/// One function's values and instructions.
pub(in crate::read::dxil) struct Body<'a> {
    bitcode: &'a Bitcode<'a>,
    /// The values that follow the module's.
    locals: Vec<Value>,
    operands: Vec<ValueId>,
    pub instructions: Vec<Instruction>,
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
struct Form(&'static str, &'static str, Effect);

#[derive(PartialEq)]
enum Effect {
    Result,
    Derived,
    Nothing,
    EndsBlock,
}

fn form(code: u64, len: usize) -> Option<Form> {
    Some(match code {
        2 | 9 | 28 => Form("TV-", "", Effect::Result), // binary operation, compare
        3 => Form("T--", "", Effect::Derived),         // cast
        6 => Form("TT", "", Effect::Result),           // extractelement
        7 | 29 => Form("TVT", "", Effect::Result),     // insertelement, select
        8 => Form("TVV", "", Effect::Result),          // shufflevector
        10 => Form("", "T", Effect::EndsBlock),        // ret
        11 if len == 1 => Form("B", "", Effect::EndsBlock), // br
        11 => Form("BBV", "", Effect::EndsBlock),
        12 => Form("-VB", "AB", Effect::EndsBlock), // switch
        15 => Form("", "", Effect::EndsBlock),      // unreachable
        16 => Form("-", "SB", Effect::Result),      // phi
        19 => Form("--A-", "", Effect::Result),     // alloca
        20 | 41 => Form("T--", "", Effect::Derived), // load, atomic load
        26 => Form("T-", "", Effect::Result),       // extractvalue
        27 => Form("TT-", "", Effect::Result),      // insertvalue
        36 => Form("--", "", Effect::Nothing),      // fence
        38 => Form("TV----", "", Effect::Result),   // atomicrmw
        43 => Form("--T", "T", Effect::Derived),    // getelementptr
        44 | 45 => Form("TT--", "", Effect::Nothing), // store, atomic store
        46 => Form("TTV---", "", Effect::Result),   // cmpxchg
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
        let locals = parameters.iter().map(|_| Value::Other).collect();
        let (operands, instructions) = (Vec::new(), Vec::new());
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
                Item::Block(_) | Item::Record(33 | 35) => continue,
                Item::Record(1) => {
                    blocks = fields.take().unwrap_or(0);
                    continue;
                }
                Item::Record(34) => (Operation::Call, body.call(&mut fields)),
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
                body.locals.push(Value::Other);
            }
            let operands = start..body.operands.len() as u32;
            body.instructions.push(Instruction { operation, result, operands });
        }

        let count = body.next_id().0;
        if ended != blocks || blocks == 0 || body.operands.iter().any(|id| id.0 >= count) {
            return Err(DxilError::Malformed("a function's body").at(body.at));
        }
        Ok(body)
    }

    pub fn operands(&self, instruction: &Instruction) -> &[ValueId] {
        &self.operands[instruction.operands.start as usize..instruction.operands.end as usize]
    }

    pub fn value(&self, id: ValueId) -> &Value {
        match id.index().checked_sub(self.bitcode.values.len()) {
            Some(local) => self.locals.get(local).unwrap_or(&Value::Other),
            None => self.bitcode.value(id),
        }
    }

    /// The id after the last one in use.
    pub fn next_id(&self) -> ValueId {
        ValueId((self.bitcode.values.len() + self.locals.len()) as u32)
    }

    fn plain(
        &mut self,
        Form(once, repeated, effect): Form,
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
            (None, &Value::Function { ty, .. }) => ty,
            _ => return None,
        };
        let LlvmType::Function { result, parameters } = &types[ty] else { return None };
        for &parameter in parameters {
            let is_value = !matches!(types[parameter], LlvmType::MetadataOrLabel);
            self.take(if is_value { "V" } else { "-" }, fields)?;
        }
        let effect =
            if matches!(types[*result], LlvmType::Void) { Effect::Nothing } else { Effect::Result };
        self.plain(Form("", "T", effect), fields)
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
