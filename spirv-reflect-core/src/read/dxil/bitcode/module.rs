//! The tables of a module.

use super::codes::{block, module, symbol};
use super::metadata::Metadata;
use super::stream::{Cursor, Item, Stream, StreamBlock, index};
use super::types::{LlvmType, LlvmTypeId, Types};
use super::values::{self, LlvmValue, ValueId};
use crate::model::Error;
use crate::model::dxil::DxilError;
use crate::read::dxil::budget::Budget;
use crate::read::dxil::container::Region;

/// The tables of a module. Function bodies are located, and decoded by `Body::decode`.
pub(in crate::read::dxil) struct Bitcode<'a> {
    pub types: Types,
    pub values: Vec<LlvmValue>,
    pub budget: &'a Budget,
    /// Where the bitcode begins in the file.
    pub at: usize,
    pub(super) metadata: Metadata,
    pub(super) stream: Stream<'a>,
    /// The type of each function that has a body.
    pub(super) defined: Vec<LlvmTypeId>,
    pub(super) bodies: Vec<StreamBlock>,
}

impl<'a> Bitcode<'a> {
    pub fn read(region: Region<'a>, budget: &'a Budget) -> Result<Self, Error> {
        let (stream, block) = Stream::open(region, budget)?;
        if block.id != block::MODULE {
            return Err(region.malformed());
        }
        let mut cursor = stream.enter(block);
        let mut bitcode = Self {
            types: Types::default(),
            values: Vec::new(),
            budget,
            at: region.start,
            metadata: Metadata::default(),
            stream,
            defined: Vec::new(),
            bodies: Vec::new(),
        };
        // Version 0, the default, numbers operands differently.
        let mut version = (0, region.start);
        while let Some(item) = cursor.next(&bitcode.stream)? {
            match (item, cursor.operands()) {
                (Item::Block(block), _) => bitcode.read_block(block)?,
                (Item::Record(module::VERSION), &[found, ..]) => version = (found, cursor.at),
                (Item::Record(module::GLOBAL | module::OLD_ALIAS | module::ALIAS), _) => {
                    bitcode.values.push(LlvmValue::Global)
                }
                (Item::Record(module::FUNCTION), _) => bitcode.declare_function(&cursor)?,
                _ => {}
            }
            if version.0 > 1 {
                break;
            }
        }
        if let (found @ (0 | 2..), at) = version {
            return Err(DxilError::Version { of: "the LLVM bitcode", found }.at(at));
        }
        Ok(bitcode)
    }

    /// The number of functions that have a body.
    pub fn body_count(&self) -> usize {
        self.defined.len()
    }

    /// A value outside functions.
    pub fn value(&self, id: ValueId) -> &LlvmValue {
        self.values.get(id.index()).unwrap_or(&LlvmValue::Other)
    }

    /// The global that a value is, or is a constant cast or address of.
    pub fn global_behind<'v>(
        &self,
        mut id: ValueId,
        value: &dyn Fn(ValueId) -> &'v LlvmValue,
    ) -> Result<Option<ValueId>, Error> {
        loop {
            match *value(id) {
                LlvmValue::Derived(source) => id = source,
                LlvmValue::Global => return Ok(Some(id)),
                _ => return Ok(None),
            }
            self.budget.spend(1, self.at)?;
        }
    }

    fn read_block(&mut self, block: StreamBlock) -> Result<(), Error> {
        match block.id {
            block::BLOCK_INFO => self.stream.read_block_info(block),
            block::TYPES => self.types.read(&self.stream, block),
            block::CONSTANTS => {
                values::read_constants(&self.stream, block, &self.types, &mut self.values)
            }
            block::METADATA => self.metadata.read(&self.stream, block, &self.types),
            block::SYMBOLS => self.read_symbols(block),
            block::FUNCTION => {
                self.bodies.push(block);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn declare_function(&mut self, cursor: &Cursor<'_>) -> Result<(), Error> {
        let malformed = || cursor.malformed("a function's declaration");
        let &[ty, _, only_declared, ..] = cursor.operands() else { return Err(malformed()) };
        let mut ty = self.types.id(ty).ok_or_else(malformed)?;
        if let LlvmType::Pointer(pointee) = self.types[ty] {
            ty = pointee;
        }
        let body = (only_declared == 0).then(|| {
            self.defined.push(ty);
            self.defined.len() as u32 - 1
        });
        self.values.push(LlvmValue::Function { ty, body, is_operation: false });
        Ok(())
    }

    fn read_symbols(&mut self, block: StreamBlock) -> Result<(), Error> {
        let mut cursor = self.stream.enter(block);
        while let Some(code) = cursor.next_record(&self.stream)? {
            let (symbol::VALUE, [id, name @ ..]) = (code, cursor.operands()) else { continue };
            match self.values.get_mut(index(*id)) {
                Some(LlvmValue::Function { is_operation, .. }) => {
                    *is_operation = name.starts_with(&b"dx.op.".map(u64::from));
                }
                Some(_) => {}
                None => return Err(cursor.malformed("a symbol")),
            }
        }
        Ok(())
    }
}
