//! Metadata: the strings, values and lists in which DXIL describes a shader.

use std::ops::Range;

use super::codes::metadata::*;
use super::stream::{Stream, StreamBlock, text};
use super::types::{LlvmTypeId, Types};
use super::values::ValueId;
use crate::model::Error;

#[derive(Default)]
pub(super) struct Metadata {
    /// Each with its place in the file.
    pub entries: Vec<(Stored, u32)>,
    /// The items of all lists: an entry's position plus one, or zero for null.
    items: Vec<u32>,
    pub strings: String,
    pub named: Vec<(String, Range<u32>)>,
}

pub(super) enum Stored {
    Text(Range<u32>),
    Value(LlvmTypeId, ValueId),
    List(Range<u32>),
    DebugInfo,
}

impl Metadata {
    pub fn read(
        &mut self,
        stream: &Stream<'_>,
        block: StreamBlock,
        types: &Types,
    ) -> Result<(), Error> {
        let mut cursor = stream.enter(block);
        let mut name = String::new();
        let room = block.expected_records();
        self.entries.reserve(room);
        self.items.reserve(2 * room);
        self.strings.reserve(4 * room);
        while let Some(code) = cursor.next_record(stream)? {
            let entry = match (code, cursor.operands()) {
                (STRING, bytes) => {
                    let start = self.strings.len() as u32;
                    self.strings.push_str(&text(bytes));
                    Stored::Text(start..self.strings.len() as u32)
                }
                (VALUE, operands) => {
                    match (operands, operands.first().and_then(|&ty| types.id(ty))) {
                        (&[_, value], Some(ty)) => Stored::Value(ty, ValueId::new(value)),
                        _ => return Err(cursor.malformed("a metadata value")),
                    }
                }
                (NODE | DISTINCT_NODE, items) => Stored::List(self.store(items, 0)),
                (NAME, bytes) => {
                    name = text(bytes);
                    continue;
                }
                (NAMED_NODE, items) => {
                    let items = self.store(items, 1);
                    self.named.push((std::mem::take(&mut name), items));
                    continue;
                }
                (KIND, _) => continue,
                _ => Stored::DebugInfo,
            };
            self.entries.push((entry, cursor.at as u32));
        }
        Ok(())
    }

    fn store(&mut self, items: &[u64], bias: u64) -> Range<u32> {
        let start = self.items.len() as u32;
        self.items
            .extend(items.iter().map(|item| item.saturating_add(bias).min(u32::MAX.into()) as u32));
        start..self.items.len() as u32
    }

    pub fn items(&self, range: &Range<u32>) -> &[u32] {
        &self.items[range.start as usize..range.end as usize]
    }
}
